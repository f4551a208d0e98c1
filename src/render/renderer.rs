//! Routes a frame to the main path or to a debug view.

use anyhow::Result;
use glam::UVec2;

use super::{
    debug::DebugRenderer,
    frame::Frame,
    frame_encoder::FrameEncoder,
    main_path::MainPath,
    scene::{PreparedLevel, SceneRenderer},
    view_mode::ViewMode,
};
use crate::gpu::{Gpu, Target};

pub struct Renderer {
    gpu: Gpu,
    main_path: MainPath,
    /// Exists only while a debug view is shown.
    debug: Option<DebugRenderer>,
}

impl Renderer {
    /// Uploads `level`. `gpu.shaders` must include the game's shaders.
    pub fn new(gpu: &Gpu, level: &PreparedLevel) -> Result<Self> {
        let main_path = MainPath::new(gpu, SceneRenderer::new(gpu, level)?);
        Ok(Self { gpu: gpu.clone(), main_path, debug: None })
    }

    /// Switches to another level, and keeps the pipelines and targets that do not depend on it.
    pub fn replace_scene(&mut self, scene: SceneRenderer) {
        self.main_path.replace_scene(scene);
        self.debug = None;
    }

    /// Draws `frame` for display. `output` has a non-sRGB 8-bit `Unorm` format.
    pub fn draw(&mut self, encoder: &mut FrameEncoder, frame: &Frame, output: &Target) {
        match self.select_path(frame.scene.view) {
            (main_path, None) => main_path.draw(encoder, frame, output),
            (main_path, Some(debug)) => debug.draw(encoder, main_path, frame, output),
        }
    }

    /// Draws the linear values of `frame`, without overlays.
    pub fn draw_raw(&mut self, encoder: &mut FrameEncoder, frame: &Frame, size: UVec2) -> Target {
        match self.select_path(frame.scene.view) {
            (main_path, None) => main_path.draw_linear(encoder, frame, size),
            (main_path, Some(debug)) => debug.draw_raw(encoder, main_path, frame, size),
        }
    }

    /// Returns the scene's HDR color from the last frame of this `size`, before post-processing.
    pub fn get_hdr_target(&mut self, size: UVec2) -> Target {
        self.main_path.get_scene_targets(size).color
    }

    fn select_path(&mut self, view: ViewMode) -> (&mut MainPath, Option<&mut DebugRenderer>) {
        match view {
            ViewMode::Final => self.debug = None,
            _ => _ = self.debug.get_or_insert_with(|| DebugRenderer::new(&self.gpu)),
        }
        (&mut self.main_path, self.debug.as_mut())
    }
}
