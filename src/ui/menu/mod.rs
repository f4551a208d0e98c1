//! The pause menu and its pages.

mod controls;
mod options;
mod pause_menu;
mod progress;

pub(super) use pause_menu::Menu;
