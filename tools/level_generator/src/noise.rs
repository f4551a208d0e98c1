//! 2D OpenSimplex2 noise and ridged multifractal noise.

use fastnoise_lite::{FastNoiseLite, NoiseType};
use glam::Vec2;

pub struct Noise(FastNoiseLite);

impl Noise {
    pub fn from_seed(seed: u64) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(1.0));
        Self(noise)
    }

    /// Returns one octave, from -1 to 1. `wavelength_m` also offsets the domain, which
    /// decorrelates the octaves.
    pub fn sample_simplex(&self, xz: Vec2, wavelength_m: f32) -> f32 {
        self.0.get_noise_2d(xz.x / wavelength_m + wavelength_m, xz.y / wavelength_m)
    }

    /// Returns three ridged octaves, each weighted by the one below it, from 0 to 1.
    pub fn sample_ridged(&self, xz: Vec2, wavelength_m: f32) -> f32 {
        let sample_octave = |frequency: f32| {
            (1.0 - self.sample_simplex(xz, wavelength_m / frequency).abs()).powi(2)
        };
        sample_octave(1.0) * (0.62 + sample_octave(2.3) * (0.26 + 0.12 * sample_octave(5.1)))
    }
}
