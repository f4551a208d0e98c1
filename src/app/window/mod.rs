//! The interactive game. `window_app.rs` has the frame, and connects the other modules.

mod autosave;
mod dynamic_resolution;
mod edit_history;
mod event_loop;
mod frame_log;
mod frame_pacer;
mod hot_reload;
mod input_map;
mod inspector;
mod key_labels;
mod level_loader;
mod mouse_look;
mod notifications;
mod player_anchor;
mod ring_profile;
mod screenshot;
mod shader_reloader;
mod surface;
mod user_event;
mod window_app;
mod window_ui;

pub(super) use event_loop::run_window;
