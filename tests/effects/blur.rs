//! The blur against a Gaussian that is computed on the CPU.

use glam::{UVec2, uvec2};
use half::f16;
use scanwave::{
    effects::blur::{Blur, BlurMethod},
    gpu::{Gpu, HDR_FORMAT, Target, read_pixels},
    settings::Choice,
};

struct BlurFixture {
    gpu: Gpu,
    blur: Blur,
}

impl BlurFixture {
    fn new() -> Self {
        let gpu = crate::support::open_gpu();
        Self { blur: Blur::new(&gpu), gpu }
    }

    fn blur_image(
        &mut self,
        method: BlurMethod,
        sigma: f32,
        size: UVec2,
        image: &[f32],
    ) -> Vec<f32> {
        let [input, output] =
            ["in", "out"].map(|label| Target::new(&self.gpu, label, size, HDR_FORMAT));
        let texels: Vec<_> = image.iter().map(|&grey| [f16::from_f32(grey); 4]).collect();
        input.write(&self.gpu, bytemuck::cast_slice(&texels));
        let mut encoder = self.gpu.encoder();
        self.blur.draw(&mut encoder, method, sigma, &input, &output);
        self.gpu.queue.submit([encoder.finish()]);
        read_pixels(&self.gpu, &output).unwrap().iter().map(|pixel| pixel[1]).collect()
    }
}

/// Hard-edged blocks from black to white, under thin lines and noise.
fn create_test_image(size: UVec2) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(11);
    let blocks: Vec<f32> = (0..64).map(|_| random.f32()).collect();
    let grey = |index: u32| {
        let (x, y) = (index % size.x, index / size.x);
        let block = blocks[(x / 47 % 8 + y / 31 % 8 * 8) as usize];
        let value = if x % 53 == 0 || y % 41 == 7 { 1.0 } else { 0.9 * block + 0.1 * random.f32() };
        f16::from_f32(value).to_f32()
    };
    (0..size.element_product()).map(grey).collect()
}

/// Blurs along the rows with mirrored edges, and transposes.
fn blur_rows(image: &[f32], width: usize, sigma: f32) -> Vec<f32> {
    let radius = (sigma * 5.0).ceil() as isize;
    let kernel: Vec<f32> =
        (-radius..=radius).map(|offset| (-0.5 * (offset as f32 / sigma).powi(2)).exp()).collect();
    let (weight_sum, height) = (kernel.iter().sum::<f32>(), image.len() / width);
    let mirror_index = |x: isize| {
        let x = x.rem_euclid(2 * width as isize) as usize;
        x.min(2 * width - 1 - x)
    };
    let mut transposed = vec![0.0; image.len()];
    for (y, row) in image.chunks(width).enumerate() {
        let padded: Vec<f32> =
            (-radius..width as isize + radius).map(|x| row[mirror_index(x)]).collect();
        for (x, window) in padded.windows(kernel.len()).enumerate() {
            transposed[x * height + y] =
                window.iter().zip(&kernel).map(|(value, weight)| value * weight).sum::<f32>()
                    / weight_sum;
        }
    }
    transposed
}

/// Returns the largest difference, in 8-bit steps.
fn compute_max_error(actual: &[f32], expected: &[f32]) -> f32 {
    assert!(actual.iter().all(|value| value.is_finite()));
    actual.iter().zip(expected).map(|(a, b)| (a - b).abs() * 255.0).fold(0.0, f32::max)
}

#[test]
fn gaussian_blur_matches_cpu_reference() {
    let mut fixture = BlurFixture::new();
    for size in [uvec2(320, 192), uvec2(333, 187), uvec2(37, 5), uvec2(1, 1)] {
        let test_image = create_test_image(size);
        for sigma in [
            0.2, 0.5, 1.0, 2.0, 3.0, 3.1, 4.5, 6.2, 7.0, 9.0, 12.4, 13.0, 16.0, 24.7, 25.0, 33.0,
            48.0,
        ] {
            let expected =
                blur_rows(&blur_rows(&test_image, size.x as usize, sigma), size.y as usize, sigma);
            let error = compute_max_error(
                &fixture.blur_image(BlurMethod::Gaussian, sigma, size, &test_image),
                &expected,
            );
            println!("σ = {sigma} at {size}: {error:.2}/255");
            assert!(error < 1.5, "σ = {sigma} at {size}: {error}/255");
        }
    }
}

#[test]
fn gaussian_blur_is_continuous_across_pyramid_levels() {
    let (mut fixture, size) = (BlurFixture::new(), uvec2(161, 97));
    let test_image = create_test_image(size);
    // Steps of 0.5% cross every change of level, wherever it lies.
    let sigmas = std::iter::successors(Some(2.0_f32), |sigma| Some(sigma * 1.005))
        .take_while(|&sigma| sigma < 50.0);
    let images: Vec<_> = sigmas
        .map(|sigma| (sigma, fixture.blur_image(BlurMethod::Gaussian, sigma, size, &test_image)))
        .collect();
    for pair in images.windows(2) {
        let difference = compute_max_error(&pair[0].1, &pair[1].1);
        assert!(difference < 1.5, "{difference}/255 at σ = {}", pair[1].0);
    }
}

#[test]
fn every_method_preserves_zero_sigma_and_constant_color() {
    let (mut fixture, size) = (BlurFixture::new(), uvec2(77, 45));
    let (test_image, constant) = (create_test_image(size), vec![0.625; 77 * 45]);
    for &method in BlurMethod::ALL {
        assert_eq!(fixture.blur_image(method, 0.0, size, &test_image), test_image, "{method:?}");
        for sigma in [1.0, 5.0, 30.0, 128.0] {
            let change =
                compute_max_error(&fixture.blur_image(method, sigma, size, &constant), &constant);
            assert!(change < 0.5, "{method:?} at σ = {sigma}: {change}");
        }
    }
}
