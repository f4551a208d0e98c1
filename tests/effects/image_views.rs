//! Blur, glass and the stack with several views in one submit, viewports and MSAA.

use half::f16;
use scanwave::{
    effects::{
        blur::{Blur, BlurMethod, BlurSettings},
        glass::{Glass, GlassSettings, Panel},
        greyscale::{Greyscale, GreyscaleSettings},
        stack::Stack,
    },
    glam::{UVec2, Vec2, Vec3, uvec2},
    gpu::{Gpu, HDR_FORMAT, PreparedPass, Rect, Target},
    settings::Choice,
    wgpu,
};

use crate::support::{
    assert_images_match, blocks::Blocks, count_differing_pixels, create_hdr_target, open_gpu,
    read_image,
};

const ATLAS_SIZE: UVec2 = uvec2(200, 131);
/// Two adjacent views of the same size, and one of another.
const VIEWPORTS: [Rect; 3] =
    [Rect::new(0, 0, 97, 64), Rect::new(97, 3, 97, 64), Rect::new(11, 70, 120, 61)];

/// Creates an image of random colored blocks.
pub fn create_input(gpu: &Gpu, size: UVec2, seed: u64) -> Target {
    let get_texel = |index: u32| {
        let block = u64::from(index % size.x / 9 * 1000 + index / size.x / 7);
        let mut random = fastrand::Rng::with_seed(seed << 32 | block);
        [random.f32(), random.f32(), random.f32(), 1.0].map(f16::from_f32)
    };
    let texels: Vec<_> = (0..size.element_product()).map(get_texel).collect();
    let target = create_hdr_target(gpu, size);
    target.write(gpu, bytemuck::cast_slice(&texels));
    target
}

/// An effect whose parameters depend on the view's index.
trait ViewEffect {
    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
        output: &Target,
    );
    fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
        output: &Target,
    ) -> PreparedPass;
}

/// Draws all views between two shared textures in one submit, and compares each with the same view
/// drawn alone between two textures of its own.
fn assert_views_are_independent<E: ViewEffect>(
    gpu: &Gpu,
    max_input_sample_count: u32,
    create_effect: impl Fn() -> E,
) {
    let inputs: Vec<_> = (0..)
        .zip(VIEWPORTS)
        .map(|(seed, viewport)| create_input(gpu, viewport.size, seed))
        .collect();
    for (sample_count, uses_host_pass) in [(1, false), (1, true), (4, false), (4, true)] {
        let [input_atlas, output_atlas] = [sample_count.min(max_input_sample_count), sample_count]
            .map(|count| {
                Target::from(&Blocks::new(&gpu.device, ATLAS_SIZE, HDR_FORMAT, count).color)
            });
        let (mut effect, mut encoder, mut prepared_views) =
            (create_effect(), gpu.encoder(), Vec::new());
        for (input, viewport) in inputs.iter().zip(VIEWPORTS) {
            Stack::new(gpu).draw(&mut encoder, input, &input_atlas.with_viewport(viewport));
        }
        for (index, viewport) in VIEWPORTS.into_iter().enumerate() {
            let [input, output] =
                [&input_atlas, &output_atlas].map(|atlas| atlas.with_viewport(viewport));
            match uses_host_pass {
                true => prepared_views.push(effect.prepare(&mut encoder, index, &input, &output)),
                false => effect.draw(&mut encoder, index, &input, &output),
            }
        }
        let mut pass = output_atlas.begin_pass(&mut encoder, "host");
        prepared_views.into_iter().for_each(|prepared| prepared.render(&mut pass));
        drop(pass);
        gpu.queue.submit([encoder.finish()]);

        for (index, (input, viewport)) in inputs.iter().zip(VIEWPORTS).enumerate() {
            let (output, mut encoder) = (create_hdr_target(gpu, viewport.size), gpu.encoder());
            create_effect().draw(&mut encoder, index, input, &output);
            gpu.queue.submit([encoder.finish()]);
            let expected = read_image(gpu, &output);
            assert!(expected.iter().filter(|pixel| pixel.truncate() != Vec3::ZERO).count() > 1000);
            let case = format!("view {index}, {sample_count}x, host pass {uses_host_pass}");
            assert_images_match(
                &read_image(gpu, &output_atlas.with_viewport(viewport)),
                &expected,
                &case,
            );
        }
    }
}

struct BlurEffect(Blur, BlurMethod, [f32; 3]);

impl ViewEffect for BlurEffect {
    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
        output: &Target,
    ) {
        self.0.draw(encoder, self.1, self.2[view_index], input, output);
    }

    fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
        output: &Target,
    ) -> PreparedPass {
        self.0.prepare(encoder, self.1, self.2[view_index], input, &output.get_pass_desc())
    }
}

#[test]
fn blur_views_are_independent() {
    let gpu = open_gpu();
    for &method in BlurMethod::ALL {
        assert_views_are_independent(&gpu, 4, || {
            BlurEffect(Blur::new(&gpu), method, [8.0, 9.0, 2.0])
        });
    }
    assert_views_are_independent(&gpu, 4, || {
        BlurEffect(Blur::new(&gpu), BlurMethod::Gaussian, [0.0, 0.0, 30.0])
    });
}

struct GlassEffect(Glass);

/// The second panel and its refraction extend beyond the viewport.
fn create_panels(view_index: usize) -> [Panel; 2] {
    [Vec2::new(30.0 + 5.0 * view_index as f32, 30.0), Vec2::new(90.0, 55.0)]
        .map(|centre_px| Panel { centre_px, size_px: Vec2::new(44.0, 36.0), opacity: 0.9 })
}

impl ViewEffect for GlassEffect {
    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
        output: &Target,
    ) {
        self.0.draw(
            encoder,
            &GlassSettings { refraction: 300.0, ..Default::default() },
            &create_panels(view_index),
            input,
            output,
        );
    }

    fn prepare(
        &mut self,
        _: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
        output: &Target,
    ) -> PreparedPass {
        self.0.prepare(
            &GlassSettings { refraction: 300.0, ..Default::default() },
            &create_panels(view_index),
            input,
            &output.get_pass_desc(),
        )
    }
}

#[test]
fn glass_views_are_independent() {
    let gpu = open_gpu();
    assert_views_are_independent(&gpu, 1, || GlassEffect(Glass::new(&gpu)));
}

pub struct StackEffects(Stack, Greyscale, Blur);

impl StackEffects {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Stack::new(gpu), Greyscale::new(gpu), Blur::new(gpu))
    }

    pub fn run(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
    ) -> Target {
        let greyscale = GreyscaleSettings { amount: 0.2 + 0.3 * view_index as f32, darken: 0.1 };
        let image = self.0.run(encoder, &mut self.1, &greyscale, input.clone());
        let image = self.0.run(
            encoder,
            &mut self.2,
            &BlurSettings { sigma: 100.0, amount: 1.0, ..Default::default() },
            image,
        );
        self.0.run(encoder, &mut self.1, &greyscale, image)
    }
}

impl ViewEffect for StackEffects {
    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
        output: &Target,
    ) {
        let image = self.run(encoder, view_index, input);
        self.0.draw(encoder, &image, output);
    }

    fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view_index: usize,
        input: &Target,
        output: &Target,
    ) -> PreparedPass {
        let image = self.run(encoder, view_index, input);
        self.0.prepare(encoder, &image, &output.get_pass_desc())
    }
}

#[test]
fn stack_views_are_independent() {
    let gpu = open_gpu();
    assert_views_are_independent(&gpu, 4, || StackEffects::new(&gpu));
}

/// More draws than the uniform buffer initially has slots, and every result is still held.
#[test]
fn stack_results_survive_200_later_runs_in_one_submit() {
    let gpu = open_gpu();
    let input = create_input(&gpu, uvec2(20, 10), 1);
    let (mut stack, mut greyscale, mut encoder) =
        (Stack::new(&gpu), Greyscale::new(&gpu), gpu.encoder());
    let run = |step: u8| {
        let settings = GreyscaleSettings { amount: 0.0, darken: f32::from(step) / 200.0 };
        (1.0 - settings.darken, stack.run(&mut encoder, &mut greyscale, &settings, input.clone()))
    };
    let results: Vec<_> = (0..=200).map(run).collect();
    gpu.queue.submit([encoder.finish()]);
    let original = read_image(&gpu, &input);
    for (brightness, result) in results {
        let expected: Vec<_> =
            original.iter().map(|pixel| (pixel * brightness).with_w(1.0)).collect();
        assert_images_match(
            &read_image(&gpu, &result),
            &expected,
            &format!("brightness {brightness}"),
        );
    }
}

#[test]
fn scissor_preserves_pixels_outside_opaque_draw() {
    let (gpu, size, scissor) = (open_gpu(), uvec2(40, 30), Rect::new(5, 7, 20, 10));
    let [input, output] = [1, 2].map(|seed| create_input(&gpu, size, seed));
    let (before, mut encoder) = (read_image(&gpu, &output), gpu.encoder());
    Blur::new(&gpu).draw(
        &mut encoder,
        BlurMethod::Gaussian,
        4.0,
        &input,
        &output.with_scissor(scissor),
    );
    gpu.queue.submit([encoder.finish()]);
    assert_eq!(count_differing_pixels(&read_image(&gpu, &output), &before), 20 * 10);
}
