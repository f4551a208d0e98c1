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
    /// The size of a block, in pixels.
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
    let gpu = common::open_gpu()?;
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module =
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let mut pixelate =
        Pixelate(ScreenPass::with_module(&gpu, ScreenShader::filter("pixelate"), module));

    let (mut stack, mut encoder, image) =
        (Stack::new(&gpu), gpu.encoder(), common::load_image(&gpu)?);
    let desaturate = GreyscaleSettings { amount: 0.5, ..Default::default() };
    let image = stack.run(&mut encoder, &mut Greyscale::new(&gpu), &desaturate, image);
    let image = stack.run(&mut encoder, &mut pixelate, &8.0, image);

    let output = Target::new(&gpu, "output", image.size, common::FORMAT);
    stack.draw(&mut encoder, &image, &output);
    common::submit_and_save(&gpu, encoder, &output, "stack_effect.png")
}
