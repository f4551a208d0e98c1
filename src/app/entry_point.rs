//! Parses the command line, then runs the window or a command.

use std::process::ExitCode;

use clap::Parser;

use super::{
    cli::{Cli, Command},
    commands,
    platform::{self, Instant},
    window,
};

/// The exit code is 2 for a usage error, and 1 for invalid input or a missing GPU adapter.
pub fn run_cli() -> ExitCode {
    let process_start = Instant::now();
    platform::init_logging();
    let cli = Cli::parse();
    let result = match cli.command {
        None => window::run_window(cli.view_args.to_launch_options()),
        Some(Command::Render(args)) => commands::run_render(&args),
        Some(Command::Record(args)) => commands::run_record(&args),
        Some(Command::Check(args)) => commands::run_check(&args),
        Some(Command::Bench(args)) => commands::run_bench(&args, process_start),
        Some(Command::Settings(args)) => commands::run_settings(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            platform::print_to_stderr(&format!("scanwave: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
