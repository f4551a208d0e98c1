//! The window, the commands and the settings files.
//!
//! The window and the commands both describe a frame with an [`AppState`] and draw it with a
//! [`FrameRenderer`].

// These macros panic if the stream is full or closed.
#![warn(clippy::print_stderr, clippy::print_stdout)]

mod cli;
mod commands;
pub mod config;
mod entry_point;
mod frame_renderer;
mod gpu_context;
mod launch_options;
mod platform;
pub mod shader_loader;
mod state;
mod window;

pub use entry_point::run_cli;
pub use frame_renderer::{FrameRenderer, UiDrawData};
pub use gpu_context::GpuContext;
pub use state::AppState;
