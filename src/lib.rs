//! Three real-time effects for any wgpu renderer.
//!
//! | Effect | Start at |
//! |---|---|
//! | A scan ring drawn from the depth buffer alone | [`effects::scan`] |
//! | A world-space noise mask that breaks tiles | [`effects::mask`] |
//! | Frosted glass over a true Gaussian blur | [`effects::glass`], [`effects::blur`] |
//!
//! Depend on this crate with `default-features = false`. The default `app` feature adds the game
//! that demonstrates the effects.

#![warn(missing_docs)]

pub mod effects;
pub mod gpu;
pub mod settings;

// The game's modules are public for the binary and the integration tests. They are not API.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod game;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod level;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod render;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod ui;

// Only `tests/suite` uses these, which Cargo's `unused_dependencies` lint cannot see.
#[cfg(feature = "app-tests")]
use {assert_cmd as _, egui_kittest as _, nv_flip as _, proptest as _};
pub use {encase, glam, wgpu};
