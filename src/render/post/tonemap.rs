//! Adds the bloom and tonemaps HDR color to 8-bit sRGB.

use encase::ShaderType;

use crate::{
    gpu::{DrawArgs, Gpu, ScreenPass, ScreenShader, Target, TargetPool, TextureAccess},
    render::settings::TonemapSettings,
};

#[derive(Debug, Default, ShaderType)]
struct TonemapUniforms {
    exposure: f32,
    vignette: f32,
}

pub(crate) struct TonemapPass {
    pass: ScreenPass,
    targets: TargetPool,
}

impl TonemapPass {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = &[TextureAccess::Load, TextureAccess::Sample];
        let shader = ScreenShader { inputs, ..ScreenShader::filter("post/tonemap") };
        Self { pass: ScreenPass::new(gpu, shader), targets: TargetPool::new(gpu, "tonemap") }
    }

    /// Returns dithered sRGB, with luma in alpha for FXAA.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &TonemapSettings,
        color: &Target,
        bloom: Option<&Target>,
    ) -> Target {
        let output = self.targets.acquire(encoder, color.size, wgpu::TextureFormat::Rgba8Unorm);
        let uniforms =
            TonemapUniforms { exposure: settings.exposure.exp2(), vignette: settings.vignette };
        let entry_point =
            if bloom.is_some() { "tonemap_with_bloom" } else { "tonemap_without_bloom" };
        let inputs = [&color.view, &bloom.unwrap_or(color).view];
        let args = DrawArgs::new(&inputs).with_uniforms(&uniforms).with_entry_point(entry_point);
        self.pass.draw(encoder, args.with_target(&output));
        output
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::render::shaders::assert_uniform_layout::<TonemapUniforms>("post/tonemap");
}
