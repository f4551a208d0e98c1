//! A new stack effect, run after a shipped one. Writes `stack_effect.png`.
//!
//! `cargo run --example stack_effect --no-default-features [IMAGE]`

mod common;

use scanwave::{
    effects::{
        greyscale::{Greyscale, GreyscaleSettings},
        stack::{Effect, Stack},
    },
    gpu::{Draw, ScreenPass, ScreenShader, Target},
    wgpu,
};

const SHADER: &str = "
    @group(0) @binding(0) var<uniform> block_px: f32;
    @group(0) @binding(2) var source: texture_2d<f32>;

    @fragment
    fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
        return textureLoad(source, vec2i(floor(pixel.xy / block_px) * block_px), 0);
    }
";

struct Pixelate(ScreenPass);

impl Effect for Pixelate {
    /// The side of a block, in pixels.
    type Settings = f32;

    fn is_on(block_px: &f32) -> bool {
        *block_px > 1.0
    }

    fn apply(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        block_px: &f32,
        input: &Target,
        output: &Target,
    ) {
        self.0.draw(encoder, Draw::new(block_px, &[&input.view], output));
    }
}

fn main() -> common::Result<()> {
    let gpu = common::gpu()?;
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module =
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let mut pixelate =
        Pixelate(ScreenPass::with_module(&gpu, ScreenShader::filter("pixelate"), module));

    let (mut stack, mut encoder, picture) =
        (Stack::new(&gpu), gpu.encoder(), common::picture(&gpu)?);
    let half_grey = GreyscaleSettings { amount: 0.5, ..Default::default() };
    let picture = stack.run(&mut encoder, &mut Greyscale::new(&gpu), &half_grey, picture);
    let picture = stack.run(&mut encoder, &mut pixelate, &8.0, picture);

    let shown = Target::new(&gpu, "shown", picture.size, common::FORMAT);
    wgpu::util::TextureBlitter::new(&gpu.device, shown.format).copy(
        &gpu.device,
        &mut encoder,
        &picture.view,
        &shown.view,
    );
    common::submit_and_save(&gpu, encoder, &shown, "stack_effect.png")
}
