//! The `cogprint` command.

fn main() -> std::process::ExitCode {
    cogprint::cli::run(std::env::args_os()).into()
}
