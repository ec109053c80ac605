//! The instruction set that the kernels run on, chosen at run time.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

use crate::{Error, Result};

/// An instruction set that this processor supports. All backends give the same pattern scores.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static str,
    level: Level,
}

impl Backend {
    /// The fastest backend of this processor.
    pub fn best() -> Self {
        Self::available()[0]
    }

    /// Every backend of this processor, fastest first. The last is always `scalar`.
    pub fn available() -> Vec<Self> {
        #[allow(unused_variables)]
        let detected = Level::new();
        let candidates = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", detected.as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", detected.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", detected.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", detected.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", detected.as_wasm_simd128().map(Level::WasmSimd128)),
            ("scalar", Some(Level::fallback())),
        ];
        candidates
            .into_iter()
            .filter_map(|(name, level)| Some(Self { name, level: level? }))
            .collect()
    }

    /// The name that `--backend` takes.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub(crate) fn level(self) -> Level {
        self.level
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::best());
        }
        let available = Self::available();
        let found = available.iter().find(|backend| backend.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|backend| backend.name).collect();
            Error::Request(format!(
                "this processor has no backend \"{name}\". Choose auto, {}.",
                names.join(", ")
            ))
        })
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
