//! The options of every job.

use crate::options::{OptionValue, Value, options};
use crate::report::Format;
use crate::{Backend, Context, Error, Result};

options! {
    pub(super) struct Running {
        /// How to print results. The default is table.
        pub format: Option<Format>,
        /// Seed of every simulation and resampling.
        seed: u64,
        /// Threads to use. Results do not depend on it. The default is one for each core.
        threads: Option<usize>,
        /// Refuse work that needs more, as in 512M or 4G. The default is 3/4 of what is available.
        #[option(value = "SIZE")]
        max_memory: Option<Size>,
        /// Force a kernel: auto, avx512, avx2, sse4.2, neon or scalar.
        #[option(value = "NAME")]
        backend: Option<Backend>,
    }
}

impl Running {
    pub(super) fn applied_to(&self, context: Context) -> Result<Context> {
        let mut context = context.with_seed(self.seed);
        if let Some(threads) = self.threads {
            context = context.with_threads(threads)?;
        }
        if let Some(backend) = self.backend {
            context = context.with_backend(backend);
        }
        if let Some(Size(bytes)) = self.max_memory {
            context = context.with_max_memory(bytes);
        }
        Ok(context)
    }
}

/// Bytes. K, M, G and T are powers of 1,024, with or without `B` or `iB`.
#[derive(Clone, Copy)]
struct Size(u64);

impl OptionValue for Size {
    fn from_value(value: Value) -> Result<Self> {
        let given = value.into_text()?;
        let text = given.trim().to_ascii_uppercase();
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit = text[number.len()..].trim_end_matches('B').trim_end_matches('I');
        let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
        match (number.trim().parse::<f64>(), power) {
            (Ok(number), Some(power)) if number > 0.0 => {
                Ok(Self((number * 1024f64.powi(power as i32)) as u64))
            }
            _ => Err(Error::Request(format!(
                "\"{given}\" is not a size. Give one such as 512M or 4G."
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_the_usual_units() {
        let size = |text: &str| Some(Size::from_value(Value::Text(text.into())).ok()?.0);
        assert_eq!(["512M", "1.5 GiB", "1000"].map(size), [512 << 20, 3 << 29, 1000].map(Some));
        assert_eq!(["lots", "-1G"].map(size), [None, None]);
    }
}
