//! Bloom: a wide blur of the brightest pixels, added to the image.
//!
//! The image is prefiltered at quarter resolution, downsampled several times and accumulated on the
//! way back up. The result is a sum of blurs, with a narrow core and a wide, faint tail.

use encase::ShaderType;
use glam::{UVec2, Vec2};

use crate::{
    gpu::{Blitter, DrawArgs, Gpu, HDR_FORMAT, ScreenPass, ScreenShader, Target, TargetPool},
    settings::settings,
};

/// The pyramid ends near this height, so the bloom radius is proportional to the image height.
const MIN_LEVEL_HEIGHT_PX: u32 = 8;

settings! {
    /// The strength and the radius of the bloom.
    pub struct BloomSettings {
        /// The fraction of the bright light that is scattered; 0 turns bloom off.
        intensity: f32 = 0.55, 0.0..=4.0;
        /// The brightness around which pixels start to bloom.
        threshold: f32 = 0.7, 0.0..=8.0;
        /// The fraction of the bloom that each pyramid level passes to the next wider one.
        spread: f32 = 0.62, 0.0..=1.0;
    }
}

#[derive(Debug, Default, ShaderType)]
struct BloomUniforms {
    texel_size_uv: Vec2,
    threshold: f32,
    weight: f32,
}

/// The bloom pass.
pub struct Bloom {
    pass: ScreenPass,
    targets: TargetPool,
    blitter: Blitter,
}

impl Bloom {
    /// Creates the pass.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pass: ScreenPass::new(gpu, ScreenShader::filter("bloom")),
            targets: TargetPool::new(gpu, "bloom"),
            blitter: Blitter::new(gpu),
        }
    }

    /// Returns the bloom of `input` at quarter resolution, to be upsampled and added to it, or
    /// `None` if bloom is off.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &BloomSettings,
        input: &Target,
    ) -> Option<Target> {
        if settings.intensity == 0.0 {
            return None;
        }
        let input = self.blitter.extract_viewport(encoder, input);
        let quarter_size = input.size.map(|dimension| dimension.div_ceil(4));
        let mut acquire_level = |level: u32| {
            self.targets.acquire(encoder, (quarter_size >> level).max(UVec2::ONE), HDR_FORMAT)
        };
        let output = acquire_level(0);
        let last_level = (quarter_size.y / MIN_LEVEL_HEIGHT_PX).max(1).ilog2();
        let levels: Vec<Target> = (0..=last_level).map(acquire_level).collect();

        let mut filter = |entry_point, source: &Target, target: &Target, weight, blend| {
            let texel_size_uv = source.get_texel_size_uv();
            let uniforms = BloomUniforms { texel_size_uv, threshold: settings.threshold, weight };
            let inputs = [&source.view];
            let args = DrawArgs { entry_point, blend, ..DrawArgs::new(&inputs) };
            self.pass.draw(encoder, args.with_uniforms(&uniforms).with_target(target));
        };
        filter("prefilter_bloom", &input, &levels[0], 1.0, None);
        for [larger, smaller] in levels.array_windows() {
            filter("resample_bloom", larger, smaller, 1.0, None);
        }
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        for [larger, smaller] in levels.array_windows().rev() {
            filter("resample_bloom", smaller, larger, settings.spread, blend);
        }
        filter("resample_bloom", &levels[0], &output, settings.intensity, None);
        Some(output)
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::gpu::assert_uniform_layout::<BloomUniforms>(&Default::default(), "bloom");
}
