//! FXAA on the tonemapped image.

use encase::ShaderType;
use glam::Vec2;

use crate::gpu::{DrawArgs, Gpu, HDR_FORMAT, ScreenPass, ScreenShader, Target, TargetPool};

/// An edge with less contrast than this, in luma, is not filtered.
const MIN_EDGE_CONTRAST: f32 = 0.03;

#[derive(Debug, Default, ShaderType)]
struct FxaaUniforms {
    texel_size_uv: Vec2,
    min_contrast: f32,
}

pub(crate) struct FxaaPass {
    pass: ScreenPass,
    targets: TargetPool,
}

impl FxaaPass {
    pub fn new(gpu: &Gpu) -> Self {
        let pass = ScreenPass::new(gpu, ScreenShader::filter("post/fxaa"));
        Self { pass, targets: TargetPool::new(gpu, "FXAA") }
    }

    /// An `output` in `HDR_FORMAT` receives linear color, and any other sRGB. Without `is_enabled`,
    /// the pass only converts.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        is_enabled: bool,
        tonemapped: &Target,
        output: &Target,
    ) {
        let uniforms = FxaaUniforms {
            texel_size_uv: tonemapped.get_texel_size_uv(),
            min_contrast: if is_enabled { MIN_EDGE_CONTRAST } else { f32::MAX },
        };
        let entry_point = if output.format == HDR_FORMAT { "write_linear" } else { "write_srgb" };
        let inputs = [&tonemapped.view];
        let args = DrawArgs::new(&inputs).with_uniforms(&uniforms).with_entry_point(entry_point);
        self.pass.draw(encoder, args.with_target(output));
    }

    pub fn draw_to_pooled(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        is_enabled: bool,
        tonemapped: &Target,
        format: wgpu::TextureFormat,
    ) -> Target {
        let output = self.targets.acquire(encoder, tonemapped.size, format);
        self.draw(encoder, is_enabled, tonemapped, &output);
        output
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::render::shaders::assert_uniform_layout::<FxaaUniforms>("post/fxaa");
}
