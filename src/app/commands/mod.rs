//! The commands that need no window. They are native-only, and do not read the saved settings.

mod animation_writer;
mod bench;
mod camera_path;
mod check;
mod frame_directory;
mod headless;
mod output;
mod record;
mod render;
mod settings;

pub(super) use bench::run_bench;
pub(super) use check::run_check;
pub(super) use record::run_record;
pub(super) use render::run_render;
pub(super) use settings::run_settings;
