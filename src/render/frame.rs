//! A plain description of one frame. The window, every command and the tests render these.

use std::sync::Arc;

use super::{
    camera::Camera, post::PostProcessSettings, settings::SceneSettings, view_mode::ViewMode,
};
use crate::effects::{
    glass::{GlassSettings, Panel},
    mask::MaskTexture,
    scan::Pulse,
};

/// Every setting that affects the image.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VisualSettings {
    pub scene: SceneSettings,
    pub effects: PostProcessSettings,
    pub glass: GlassSettings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScannableState {
    /// Whether it has been picked up.
    pub hidden: bool,
    /// The opacity of its x-ray, from 0 to 1.
    pub reveal: f32,
}

/// The input of the scene's passes. While it is unchanged, their output is reused.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneSnapshot {
    pub view: ViewMode,
    pub camera: Camera,
    /// Oldest first.
    pub pulses: Vec<Pulse>,
    /// Indexed like `Level::scannables`.
    pub scannables: Vec<ScannableState>,
    /// Indexed like `Level::instances`.
    pub masked_instances: Arc<[bool]>,
    pub mask_texture: MaskTexture,
    pub settings: SceneSettings,
}

/// Everything that the renderer needs besides the level.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub scene: SceneSnapshot,
    pub effects: PostProcessSettings,
    pub panels: Vec<Panel>,
    pub glass: GlassSettings,
}

impl Frame {
    /// Whether it has parts that are drawn only on the displayed image, and have no linear values.
    pub fn has_overlays(&self) -> bool {
        !self.panels.is_empty() || self.scene.view == ViewMode::Frustum
    }
}
