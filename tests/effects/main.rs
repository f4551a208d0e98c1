//! The library's tests. They do not need the game: `cargo test --no-default-features`.

mod allocations;
mod blur;
mod image_views;
mod mask;
mod reconstruction;
mod scan_views;
mod settings;
mod support;
