//! The `scanwave` binary.

fn main() -> std::process::ExitCode {
    scanwave::app::run_cli()
}
