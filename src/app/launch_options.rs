//! What to load and show at startup, independent of how it was specified.

use std::path::PathBuf;

use anyhow::Result;
use glam::{DVec3, UVec2};

use crate::{
    level::{ImportOptions, Level, Progress},
    render::ViewMode,
};

pub struct LaunchOptions {
    pub level: LevelSource,
    pub settings: SettingsOptions,
    pub view: ViewOptions,
    pub size_px: Option<UVec2>,
    /// A directory of WGSL files that replace the embedded ones.
    pub shader_directory: Option<PathBuf>,
}

impl LaunchOptions {
    pub fn get_size_px(&self) -> UVec2 {
        self.size_px.unwrap_or(UVec2::new(1280, 720))
    }
}

#[derive(Clone)]
pub struct LevelSource {
    /// `None` selects the built-in level.
    pub path: Option<PathBuf>,
    pub import: ImportOptions,
}

impl LevelSource {
    pub fn open_level(&self, progress: &Progress) -> Result<Level> {
        Level::open(self.path.as_deref(), self.import, progress)
    }
}

pub struct SettingsOptions {
    /// A preset's name, or the path of a TOML file.
    pub preset: Option<String>,
    /// Keys with unparsed values, applied in order.
    pub assignments: Vec<(String, String)>,
    pub fov_degrees: Option<f32>,
}

/// Positions are in the level file's coordinates, which include `Level::origin`.
#[derive(Clone, Copy)]
pub struct ViewOptions {
    pub mode: ViewMode,
    pub camera_position: Option<DVec3>,
    pub look_at: Option<DVec3>,
    /// The progress of the menu's opening animation, from 0 to 1.
    pub pause_progress: f32,
    pub pulse: Option<PulseOptions>,
}

impl ViewOptions {
    pub fn has_camera_pose(&self) -> bool {
        self.camera_position.is_some() || self.look_at.is_some()
    }
}

#[derive(Clone, Copy)]
pub struct PulseOptions {
    pub origin: PulseOrigin,
    /// With `None`, the pulse starts at age 0 and advances with the game.
    pub frozen_age_s: Option<f32>,
}

#[derive(Clone, Copy)]
pub enum PulseOrigin {
    Spawn,
    Position(DVec3),
}
