//! Replaces the renderer's shaders with those in the `--shaders` directory, and rolls back on error.

use std::path::PathBuf;

use anyhow::Result;
use glam::UVec2;

use crate::{
    app::{frame_renderer::FrameRenderer, platform, shader_loader, state::AppState},
    gpu::Shaders,
    render::{FrameEncoder, PreparedLevel, Renderer},
};

const MAX_HISTORY_LENGTH: usize = 8;

pub(super) struct ShaderReloader {
    directory: PathBuf,
    /// The shaders that reloads have replaced, oldest first. Any of them can be invalid, except the
    /// first, which is the embedded set.
    history: Vec<Shaders>,
}

impl ShaderReloader {
    pub fn new(directory: PathBuf) -> Self {
        // A relative path stops resolving if the working directory is deleted and recreated.
        let directory = platform::make_path_absolute(&directory);
        Self { directory, history: Vec::new() }
    }

    /// Changes `frame_renderer` only if the new shaders draw a test frame without a GPU error.
    pub fn reload_shaders(
        &mut self,
        frame_renderer: &mut FrameRenderer,
        level: &PreparedLevel,
        state: &AppState,
    ) -> Result<()> {
        let mut gpu = frame_renderer.gpu_context.gpu.clone();
        gpu.shaders = shader_loader::load_shaders(&self.directory)?;
        // A pending GPU error would otherwise be attributed to the active shaders.
        let mut renderer = Renderer::new(&gpu, level)
            .inspect_err(|_| _ = frame_renderer.gpu_context.check_errors())?;
        let target = frame_renderer.get_offscreen_target(UVec2::ONE);
        let mut encoder = FrameEncoder::new(&gpu, false);
        renderer.draw(&mut encoder, &state.build_frame(target.size), &target);
        encoder.submit();
        frame_renderer.gpu_context.check_errors()?;

        let previous_gpu = std::mem::replace(&mut frame_renderer.gpu_context.gpu, gpu);
        self.history.push(previous_gpu.shaders);
        if self.history.len() > MAX_HISTORY_LENGTH {
            self.history.remove(1);
        }
        frame_renderer.renderer = renderer;
        Ok(())
    }

    /// Restores the previous shaders, and returns whether there were any. The test frame does not
    /// run every pass, so a reloaded shader can still fail pipeline validation in a later frame.
    pub fn roll_back_shaders(
        &mut self,
        frame_renderer: &mut FrameRenderer,
        level: &PreparedLevel,
    ) -> Result<bool> {
        let Some(shaders) = self.history.pop() else { return Ok(false) };
        frame_renderer.gpu_context.gpu.shaders = shaders;
        frame_renderer.renderer = Renderer::new(&frame_renderer.gpu_context.gpu, level)?;
        Ok(true)
    }
}
