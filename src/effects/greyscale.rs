//! Desaturates the image: the smallest example of a stack effect.

use encase::ShaderType;

use super::stack::Effect;
use crate::{
    gpu::{DrawArgs, Gpu, ScreenPass, ScreenShader, Target},
    settings::settings,
};

settings! {
    /// How much the image is desaturated and darkened.
    pub struct GreyscaleSettings {
        /// The fraction of the saturation that is removed.
        amount: f32 = 0.0, 0.0..=1.0;
        /// The fraction of the brightness that is removed.
        darken: f32 = 0.0, 0.0..=1.0;
    }
}

#[derive(Debug, Default, ShaderType)]
struct GreyscaleUniforms {
    amount: f32,
    brightness: f32,
}

/// The greyscale pass. Run it with [`Stack::run`](super::stack::Stack::run).
pub struct Greyscale(ScreenPass);

impl Greyscale {
    /// Creates the pass.
    pub fn new(gpu: &Gpu) -> Self {
        Self(ScreenPass::new(gpu, ScreenShader::filter("greyscale")))
    }
}

impl Effect for Greyscale {
    type Settings = GreyscaleSettings;

    fn is_on(settings: &GreyscaleSettings) -> bool {
        settings.amount > 0.0 || settings.darken > 0.0
    }

    fn apply(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &GreyscaleSettings,
        input: &Target,
        output: &Target,
    ) {
        let uniforms =
            GreyscaleUniforms { amount: settings.amount, brightness: 1.0 - settings.darken };
        self.0.draw(
            encoder,
            DrawArgs::new(&[&input.view]).with_uniforms(&uniforms).with_target(output),
        );
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::gpu::assert_uniform_layout::<GreyscaleUniforms>(&Default::default(), "greyscale");
}
