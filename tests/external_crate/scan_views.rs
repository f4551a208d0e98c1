//! The library's tests for one view, MSAA and split screen, compiled as a user's crate.

#[path = "../effects/scan_views.rs"]
mod scan_views;
#[allow(dead_code, reason = "the other test modules use the rest")]
#[path = "../effects/support.rs"]
mod support;
