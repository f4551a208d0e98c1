//! Linux, macOS and Windows.

mod dialog;
mod files;
mod fonts;
mod keyboard;
mod logging;
mod staging;
mod tasks;
mod temporary;
mod watcher;

pub use dialog::pick_file;
pub use files::{
    file_exists, get_config_directory, is_directory, is_same_file, list_files, lock_for_update,
    make_path_absolute, read_file, resolve_symlinks, write_atomically, write_numbered_file,
};
pub use fonts::install_system_fonts;
pub use keyboard::query_keyboard_layout;
pub use logging::{init_logging, print_to_stderr};
pub use staging::StagingDirectory;
pub use tasks::{Task, block_on, spawn_detached};
pub use watcher::FileWatcher;
