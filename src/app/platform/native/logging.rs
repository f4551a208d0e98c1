//! Standard error and the `log` backend.

use std::io::Write;

use log::{LevelFilter, Log, Metadata, Record};

use super::dialog;

/// Writes one line. Unlike `eprintln!`, it does not panic if standard error is full or closed.
pub fn print_to_stderr(text: &str) {
    _ = writeln!(std::io::stderr(), "{text}");
}

/// Installs a logger that prints what `RUST_LOG` selects, by default nothing.
pub fn init_logging() {
    let environment = env_logger::Env::new().default_filter_or("off");
    let logger = env_logger::Builder::from_env(environment).build();
    log::set_max_level(logger.filter().max(LevelFilter::Error));
    _ = log::set_logger(Box::leak(Box::new(Logger(logger))));
}

/// Passes each record to the dialog module before `RUST_LOG` filters it.
struct Logger(env_logger::Logger);

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        self.0.enabled(metadata)
    }

    fn log(&self, record: &Record<'_>) {
        dialog::detect_dialog_failure(record);
        self.0.log(record);
    }

    fn flush(&self) {
        self.0.flush();
    }
}
