//! The game's settings, and the sources of their values.

pub mod file;
mod keys;
mod level_defaults;
mod migration;
pub mod presets;
mod save_state;
mod settings;
mod store;
mod toml_editor;

pub use keys::{Key, KeySettings};
pub use settings::{ControlSettings, Edits, Settings};
pub use store::SettingsStore;
