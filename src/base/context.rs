//! What all long work shares: threads, memory cap, backend, seed, progress and cancellation.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock, mpsc};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::memory::{self, Cap};
use super::notice::option;
use super::words;
use crate::{Backend, Error, Result};

/// The generator behind everything seeded. Its stream is the same on every platform.
pub(crate) type Rng = Xoshiro256PlusPlus;

type Listener = Arc<dyn Fn(&str) + Send + Sync>;

/// Hears how long work is going. Stages come one at a time.
pub trait Progress: Send + Sync {
    /// A stage of `total` steps begins.
    fn start(&self, label: &str, total: u64);
    /// Some more steps are done. Called from any thread.
    fn advance(&self, steps: u64);
    /// The stage has ended, finished or not.
    fn finish(&self);
}

/// How a job may run. Clones share their threads and their cancellation.
///
/// Results depend on the seed, and never on the number of threads or the memory cap.
#[derive(Clone)]
pub struct Context {
    /// `None` stands for rayon's global pool.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    asked_memory: Option<u64>,
    cap: Arc<OnceLock<Cap>>,
    backend: Backend,
    seed: u64,
    progress: Option<Arc<dyn Progress>>,
    listener: Option<Listener>,
    in_stage: Arc<AtomicBool>,
    cancelled: Arc<AtomicBool>,
}

impl Default for Context {
    /// All cores, three quarters of the available memory, the fastest backend and seed 0.
    fn default() -> Self {
        Self {
            pool: Arc::default(),
            asked_memory: None,
            cap: Arc::default(),
            backend: Backend::best(),
            seed: 0,
            progress: None,
            listener: None,
            in_stage: Arc::default(),
            cancelled: Arc::default(),
        }
    }
}

impl Context {
    /// Works on this many threads; 0 means one for each core. Under a `ulimit` it may take fewer.
    pub fn with_threads(mut self, threads: usize) -> Result<Self> {
        const MAX_THREADS: usize = 1024;
        if threads > MAX_THREADS {
            return Err(Error::Limit(format!(
                "{threads} threads is past the limit of {MAX_THREADS}. Ask for fewer."
            )));
        }
        self.pool = Arc::new(Some(start_pool(threads)?).into());
        Ok(self)
    }

    /// Refuses work that would need more than this many bytes.
    pub fn with_max_memory(mut self, bytes: u64) -> Self {
        (self.asked_memory, self.cap) = (Some(bytes), Arc::default());
        self
    }

    /// Forces a backend.
    pub fn with_backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    /// Seeds every simulation, shuffle and resampling.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Reports progress to `progress`.
    pub fn with_progress(mut self, progress: Arc<dyn Progress>) -> Self {
        self.progress = Some(progress);
        self
    }

    /// Passes notices to `listener` as they arise.
    #[doc(hidden)]
    pub fn with_listener(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Tells the user at once, if a front end listens.
    pub(crate) fn tell(&self, notice: &str) {
        if let Some(listener) = &self.listener {
            listener(notice);
        }
    }

    /// Makes running and later jobs on this context or a clone return [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The backend in use.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The seed in use.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A generator of its own for each `(purpose, index)`, so that threads need not share one.
    pub(crate) fn rng(&self, purpose: &str, index: u64) -> Rng {
        let words = purpose.bytes().map(u64::from).chain([index]);
        Rng::seed_from_u64(words.fold(self.seed, |state, word| {
            let mixed = (state ^ (state >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            mixed.rotate_left(29).wrapping_add(word).wrapping_add(1)
        }))
    }

    /// Runs `work` so that the rayon iterators inside it use this context's threads.
    #[doc(hidden)]
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        // Through a trait object, so that rayon's hand-over is compiled once and not for each caller.
        let (mut work, mut result) = (Some(work), None);
        let run: &mut (dyn FnMut() + Send) = &mut || result = work.take().map(|work| work());
        match self.pool() {
            Some(pool) => pool.install(run),
            None => run(),
        }
        result.expect("the work has run")
    }

    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get_or_init(|| memory::max_threads().and_then(|_| start_pool(0).ok())).as_ref()
    }

    fn cap(&self) -> Cap {
        // The threads take their memory first.
        self.pool();
        *self.cap.get_or_init(|| Cap::new(self.asked_memory))
    }

    pub(crate) fn max_memory(&self) -> u64 {
        self.cap().bytes
    }

    /// Call before a large allocation. `what` is the subject of "… needs 3 GiB".
    pub(crate) fn ensure_memory(&self, bytes: u64, what: &str) -> Result<()> {
        if bytes <= self.max_memory() {
            return Ok(());
        }
        let [needed, limit] = [bytes, self.max_memory()].map(words::bytes);
        let excess = match needed == limit {
            true => "more memory than".into(),
            false => format!("about {needed} of memory, past"),
        };
        Err(Error::Limit(format!(
            "{what} needs {excess} the limit of {limit}. \
             Raise {} if the machine has more, or use less data.",
            self.cap().set_by.map_or(option("max-memory").to_string(), String::from)
        )))
    }

    /// A matrix of zeros, row after row, if it fits.
    pub(crate) fn matrix(&self, rows: usize, columns: usize) -> Result<Vec<f64>> {
        let what = format!("an array of {} × {}", words::grouped(rows), words::grouped(columns));
        self.ensure_memory((rows as u64).saturating_mul(8 * columns as u64), &what)?;
        Ok(vec![0.0; rows * columns])
    }

    pub(crate) fn threads(&self) -> usize {
        self.install(rayon::current_num_threads)
    }

    pub(crate) fn ensure_running(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Begins a stage of `total` steps. A stage inside another one is not shown.
    pub(crate) fn stage(&self, label: &str, total: u64) -> Stage<'_> {
        let progress = self.progress.as_deref().filter(|_| !self.in_stage.swap(true, Relaxed));
        if let Some(progress) = progress {
            progress.start(label, total);
        }
        Stage { context: self, progress }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Context");
        fields.field("backend", &self.backend.name()).field("seed", &self.seed);
        fields.finish_non_exhaustive()
    }
}

/// A stretch of long work. It ends when dropped.
pub(crate) struct Stage<'a> {
    context: &'a Context,
    progress: Option<&'a dyn Progress>,
}

impl Stage<'_> {
    /// Counts finished steps, and fails if the job was cancelled.
    pub(crate) fn advance(&self, steps: u64) -> Result<()> {
        if let Some(progress) = self.progress {
            progress.advance(steps);
        }
        self.context.ensure_running()
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        if let Some(progress) = self.progress {
            progress.finish();
            self.context.in_stage.store(false, Relaxed);
        }
    }
}

fn start_pool(threads: usize) -> Result<ThreadPool> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let fitting =
        memory::max_threads().map(|most| most.min(if threads > 0 { threads } else { cores() }));
    // A thread's first allocation reserves its arena, which must happen before the cap is measured.
    let (allocated, started) = mpsc::channel();
    let pool = ThreadPoolBuilder::new()
        .num_threads(fitting.unwrap_or(threads))
        .start_handler(move |index| drop(allocated.send(Box::new(index))))
        .build();
    let pool = pool.map_err(|reason| {
        Error::Limit(format!("cannot start {threads} threads ({reason}). Ask for fewer."))
    })?;
    started.iter().take(fitting.unwrap_or(0)).for_each(drop);
    Ok(pool)
}
