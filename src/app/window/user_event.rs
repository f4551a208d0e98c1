//! Events that other threads send to the event loop.

use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WatchTarget {
    Level,
    Preset,
    Shaders,
}

pub(super) enum UserEvent {
    FileChanged(WatchTarget),
    LevelPicked(PathBuf),
    DialogFailed(anyhow::Error),
}
