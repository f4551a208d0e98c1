//! The menu, the HUD and the inspector, which players know as the tuning panel. They read a
//! [`UiState`] and return [`Action`]s.
//!
//! Positions and sizes are in points. An image is [`layout::HEIGHT_POINTS`] high.

mod action;
mod bidi;
mod ending;
mod hud;
mod inspector;
mod labels;
pub mod layout;
mod menu;
mod root;
mod state;
mod status;
mod theme;
mod widgets;

pub use action::Action;
pub use layout::Screen;
pub use root::Ui;
pub use state::{InspectorView, Notification, UiState};
pub use theme::install_theme;
