//! How unlikely it is that two people make up the same stretch.
//!
//! A fixed-share mixture of experts predicts each symbol from those before it in the stretch: repeat
//! what came some steps back, keep stepping as before, favour what was frequent, or guess. Weight
//! moves to whichever expert has lately been right. The bits that the mixture still needs are the
//! stretch's information. It uses nothing but the stretch, so that copies cannot make each other
//! look ordinary.

/// The share of those bits that counts. The rest stands for habits that the experts do not know.
pub(super) const COUNTED_SHARE: f64 = 0.7;
/// What it takes to say where an edit is and of which kind.
pub(super) const EDIT_BITS: f64 = 7.0;

const LAGS: usize = 20;
/// The lags, then: the last step again, one up, one down.
const EXPERTS: usize = LAGS + 3;
/// How sure an expert is of its prediction.
const CONFIDENCE: f64 = 0.9;
/// The weight that returns to the starting weights after each symbol, so that experts can take turns.
const SWITCH_RATE: f64 = 0.05;

/// Whether a stretch holds `needed` bits. `edits` are the positions in it where the copy differs.
pub(super) fn holds_bits(symbols: &[u8], edits: &[usize], size: usize, needed: f64) -> bool {
    let mut mixture = Mixture::new(size);
    let needed = needed + EDIT_BITS * edits.len() as f64;
    let mut bits = 0.0;
    (0..symbols.len()).any(|at| {
        let own = -mixture.learn(&symbols[..at], symbols[at]).log2();
        if edits.binary_search(&at).is_err() {
            bits += own;
        }
        COUNTED_SHARE * bits.min((at + 1) as f64 * (size as f64).log2()) >= needed
    })
}

struct Mixture {
    size: usize,
    counts: [f64; 64],
    /// For the experts, then for frequencies and for guessing.
    weights: [f64; EXPERTS + 2],
    prior: [f64; EXPERTS + 2],
}

impl Mixture {
    fn new(size: usize) -> Self {
        // Short lags and plain counting are the likelier habits.
        let expert = |expert: usize| if expert < LAGS { 0.06 / (expert + 1) as f64 } else { 0.05 };
        let mut prior: [f64; EXPERTS + 2] = std::array::from_fn(expert);
        prior[EXPERTS] = 0.2;
        prior[EXPERTS + 1] = 1.0 - prior[..=EXPERTS].iter().sum::<f64>();
        Self { size, counts: [0.0; 64], weights: prior, prior }
    }

    /// The probability that the mixture gave to `next`, from which it then learns.
    fn learn(&mut self, before: &[u8], next: u8) -> f64 {
        let (size, next) = (self.size, usize::from(next));
        let back = |lag: usize| before.len().checked_sub(lag).map(|at| usize::from(before[at]));
        let guess = 1.0 / size as f64;
        for (expert, weight) in self.weights[..EXPERTS].iter_mut().enumerate() {
            let prediction = match expert.checked_sub(LAGS) {
                None => back(expert + 1),
                Some(0) => back(1).zip(back(2)).map(|(last, other)| 2 * last + size - other),
                Some(1) => back(1).map(|last| last + 1),
                Some(_) => back(1).map(|last| last + size - 1),
            };
            let hit = prediction.map(|symbol| f64::from(u8::from(symbol % size == next)));
            *weight *= hit.map_or(guess, |hit| CONFIDENCE * hit + (1.0 - CONFIDENCE) * guess);
        }
        self.weights[EXPERTS] *= (self.counts[next] + 2.0 * guess) / (before.len() as f64 + 2.0);
        self.weights[EXPERTS + 1] *= guess;
        self.counts[next] += 1.0;
        let probability: f64 = self.weights.iter().sum();
        for (weight, prior) in self.weights.iter_mut().zip(self.prior) {
            *weight = (1.0 - SWITCH_RATE) * *weight / probability + SWITCH_RATE * prior;
        }
        probability
    }
}
