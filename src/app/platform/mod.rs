//! Time, tasks, files and dialogs. Outside this module, only `commands` calls the operating system.
//!
//! A platform is a sibling of `native` that exports the same names, selected here by `cfg`.

mod native;

pub use native::*;
pub use web_time::Instant;
