//! The flags that every command takes.

use crate::{Backend, Context, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command", next_display_order = 900)]
pub(super) struct GlobalArgs {
    /// How to print results
    #[arg(long, global = true, value_enum, ignore_case = true, default_value = "table")]
    pub format: Format,
    /// Seed of every simulation and resampling
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
    /// Refuse work that needs more, as in 512M or 4G [default: 3/4 of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,
    /// Force a kernel: auto, avx512, avx2, sse4.2, neon or scalar
    #[arg(long, global = true, value_name = "NAME", default_value = "auto")]
    backend: Backend,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    #[value(alias = "text")]
    Table,
    Json,
    Csv,
}

impl GlobalArgs {
    pub(super) fn context(&self) -> Result<Context> {
        let mut context = Context::default().with_seed(self.seed).with_backend(self.backend);
        if let Some(threads) = self.threads {
            context = context.with_threads(threads)?;
        }
        if let Some(bytes) = self.max_memory {
            context = context.with_max_memory(bytes);
        }
        Ok(context)
    }
}

pub(crate) fn parse_size(text: &str) -> std::result::Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err("give a size such as 512M or 4G"),
    }
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_take_the_usual_units() {
        assert_eq!(parse_size("512M"), Ok(512 << 20));
        assert_eq!(parse_size("1.5 GiB"), Ok(3 << 29));
        assert_eq!(parse_size("1000"), Ok(1000));
        assert!(parse_size("lots").is_err() && parse_size("-1G").is_err());
    }
}
