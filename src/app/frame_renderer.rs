//! Draws a frame and the UI over it, for the window, the commands and the tests.

use anyhow::{Context, Result, anyhow};
use glam::{UVec2, Vec3};
use image::{ImageBuffer, Pixel, Rgba32FImage, RgbaImage};

use super::{gpu_context::GpuContext, platform, state::AppState};
use crate::{
    gpu::{Target, read_bytes, read_pixels},
    render::{Frame, FrameEncoder, PreparedLevel, Renderer, ViewMode},
    ui::{self, Ui, layout},
};

pub struct FrameRenderer {
    pub gpu_context: GpuContext,
    pub renderer: Renderer,
    pub egui_context: egui::Context,
    egui_renderer: egui_wgpu::Renderer,
    format: wgpu::TextureFormat,
    offscreen_target: Option<Target>,
}

/// One frame of tessellated UI.
#[derive(Default)]
pub struct UiDrawData {
    primitives: Vec<egui::ClippedPrimitive>,
    pixels_per_point: f32,
}

impl FrameRenderer {
    pub fn new_headless(gpu_context: GpuContext, prepared_level: &PreparedLevel) -> Result<Self> {
        Self::new(gpu_context, prepared_level, wgpu::TextureFormat::Rgba8Unorm)
    }

    /// `format` is the output format: `Rgba8Unorm` or `Bgra8Unorm`.
    pub fn new(
        gpu_context: GpuContext,
        prepared_level: &PreparedLevel,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        let gpu = &gpu_context.gpu;
        let egui_context = egui::Context::default();
        ui::install_theme(&egui_context);
        platform::install_system_fonts(&egui_context);
        Ok(Self {
            renderer: Renderer::new(gpu, prepared_level)?,
            egui_context,
            egui_renderer: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
            format,
            offscreen_target: None,
            gpu_context,
        })
    }

    /// Consumes the shapes and texture updates in `output`, but not its platform output.
    pub fn tessellate_ui(&mut self, output: &mut egui::FullOutput) -> UiDrawData {
        let gpu = &self.gpu_context.gpu;
        for (id, deltas) in &output.textures_delta.set {
            deltas.iter().for_each(|delta| {
                self.egui_renderer.update_texture(&gpu.device, &gpu.queue, *id, delta)
            });
        }
        output.textures_delta.free.iter().for_each(|id| self.egui_renderer.free_texture(id));
        output.textures_delta.clear();
        let pixels_per_point = output.pixels_per_point;
        let primitives =
            self.egui_context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point);
        UiDrawData { primitives, pixels_per_point }
    }

    /// Records the passes of `frame`, then the UI pass.
    pub fn draw_frame(
        &mut self,
        encoder: &mut FrameEncoder,
        frame: &Frame,
        ui_draw_data: &UiDrawData,
        output: &Target,
    ) {
        self.renderer.draw(encoder, frame, output);
        if ui_draw_data.primitives.is_empty() {
            return;
        }
        let (gpu, UiDrawData { primitives, pixels_per_point }) =
            (&self.gpu_context.gpu, ui_draw_data);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: output.size.into(),
            pixels_per_point: *pixels_per_point,
        };
        self.egui_renderer.update_buffers(&gpu.device, &gpu.queue, encoder, primitives, &screen);
        self.egui_renderer.render(
            &mut output.begin_pass(encoder, "ui").forget_lifetime(),
            primitives,
            &screen,
        );
        encoder.end_timing_scope("ui");
    }

    /// Records `state` with the menu and the labels, but without the HUD and the inspector.
    pub fn draw_offscreen(
        &mut self,
        encoder: &mut FrameEncoder,
        state: &AppState,
        size: UVec2,
    ) -> Target {
        let (frame, layout) = (state.build_frame(size), state.build_layout(size));
        let pixels_per_point = layout::compute_pixels_per_point(size);
        let points = egui::vec2(size.x as f32, size.y as f32) / pixels_per_point;
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points)),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let mut output = self
            .egui_context
            .run_ui(input, |ui| _ = Ui::default().show(ui, state.build_ui_state(&frame, &layout)));
        let ui_draw_data = self.tessellate_ui(&mut output);
        let target = self.get_offscreen_target(size);
        self.draw_frame(encoder, &frame, &ui_draw_data, &target);
        target
    }

    /// Returns a cached target in the output format.
    pub fn get_offscreen_target(&mut self, size: UVec2) -> Target {
        self.offscreen_target.take_if(|target| target.size != size);
        let create_target = || Target::new(&self.gpu_context.gpu, "offscreen", size, self.format);
        self.offscreen_target.get_or_insert_with(create_target).clone()
    }

    /// Renders and reads back the displayed sRGB image.
    pub fn render_image(&mut self, state: &AppState, size: UVec2) -> Result<RgbaImage> {
        let mut encoder = FrameEncoder::new(&self.gpu_context.gpu, false);
        let target = self.draw_offscreen(&mut encoder, state, size);
        encoder.submit();
        self.read_image(&target)
    }

    /// Reads back a target from [`Self::get_offscreen_target`].
    pub fn read_image(&self, target: &Target) -> Result<RgbaImage> {
        self.gpu_context.check_errors()?;
        let mut bytes =
            read_bytes(&self.gpu_context.gpu, target).map_err(|error| anyhow!(error))?;
        if self.format == wgpu::TextureFormat::Bgra8Unorm {
            bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        create_image(target.size, bytes)
    }

    /// Renders and reads back the view's linear values, ignoring `render.scale`.
    pub fn render_linear_image(&mut self, state: &AppState, size: UVec2) -> Result<Rgba32FImage> {
        let mut frame = state.build_frame(size);
        if frame.has_overlays() {
            // Glass, text and the frustum gizmo exist only in the displayed image.
            let mut displayed =
                image::DynamicImage::from(self.render_image(state, size)?).into_rgba32f();
            for pixel in displayed.pixels_mut() {
                pixel.0[..3]
                    .iter_mut()
                    .for_each(|value| *value = egui::ecolor::linear_from_gamma(*value));
            }
            return Ok(displayed);
        }
        frame.scene.settings.render.scale = 1.0;
        let mut encoder = FrameEncoder::new(&self.gpu_context.gpu, false);
        let target = self.renderer.draw_raw(&mut encoder, &frame, size);
        encoder.submit();
        self.gpu_context.check_errors()?;
        let mut pixels =
            read_pixels(&self.gpu_context.gpu, &target).map_err(|error| anyhow!(error))?;
        if state.view_mode == ViewMode::WorldPosition {
            let origin = state.game.get_level().origin;
            for [position @ .., _] in pixels.iter_mut().filter(|[.., alpha]| *alpha > 0.0) {
                *position = (origin + Vec3::from(*position).as_dvec3()).as_vec3().into();
            }
        }
        create_image(size, pixels.into_flattened())
    }
}

fn create_image<P: Pixel>(
    size: UVec2,
    samples: Vec<P::Subpixel>,
) -> Result<ImageBuffer<P, Vec<P::Subpixel>>> {
    let (UVec2 { x: width, y: height }, sample_count) = (size, samples.len());
    ImageBuffer::from_raw(width, height, samples).with_context(|| {
        format!("readback returned {sample_count} samples, too few for a {width}x{height} image")
    })
}
