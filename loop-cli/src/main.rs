//! The `loop` binary.

fn main() -> std::process::ExitCode {
    loop_cli::run(std::env::args_os()).into()
}
