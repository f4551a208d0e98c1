//! Maps a debug view's raw values, such as meters, to colors.

use crate::{
    gpu::{DrawArgs, Gpu, HDR_FORMAT, ScreenPass, ScreenShader, Target, TargetPool, TextureAccess},
    render::view_mode::ViewMode,
};

pub(super) struct DebugViewPass {
    float_pass: ScreenPass,
    uint_pass: ScreenPass,
    targets: TargetPool,
}

impl DebugViewPass {
    pub fn new(gpu: &Gpu) -> Self {
        let create_pass = |features, inputs| {
            ScreenPass::new(
                gpu,
                ScreenShader { features, inputs, ..ScreenShader::filter("debug/debug_view") },
            )
        };
        Self {
            float_pass: create_pass(&[], &[TextureAccess::Load]),
            uint_pass: create_pass(&["UINT_INPUT"], &[TextureAccess::LoadUint]),
            targets: TargetPool::new(gpu, "debug view"),
        }
    }

    /// Returns an image in linear color, which is `raw` itself if `view` holds color.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: ViewMode,
        raw: Target,
    ) -> Target {
        let entry_point = match view {
            ViewMode::Depth | ViewMode::Uv | ViewMode::Rays | ViewMode::Mask => "show_values",
            ViewMode::LinearDepth => "show_linear_depth",
            ViewMode::WorldPosition => "show_position",
            ViewMode::Distance => "show_distance",
            ViewMode::Normals => "show_normal",
            _ => return raw,
        };
        let image = self.targets.acquire(encoder, raw.size, HDR_FORMAT);
        let pass = if raw.format == wgpu::TextureFormat::Rgba32Uint {
            &mut self.uint_pass
        } else {
            &mut self.float_pass
        };
        pass.draw(
            encoder,
            DrawArgs::new(&[&raw.view]).with_entry_point(entry_point).with_target(&image),
        );
        image
    }
}
