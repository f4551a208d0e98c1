//! Uniform random sampling from a seeded generator.

use std::{f32::consts::TAU, ops::Range};

use glam::{Vec2, Vec3};

pub struct Rng(fastrand::Rng);

impl Rng {
    pub fn from_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn sample_f32(&mut self, range: Range<f32>) -> f32 {
        range.start + self.0.f32() * (range.end - range.start)
    }

    pub fn sample_u8(&mut self, range: Range<u8>) -> u8 {
        self.0.u8(range)
    }

    /// Returns true with the given `probability`.
    pub fn sample_bool(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    /// Returns a point in the cube from -1 to 1.
    pub fn sample_cube(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.sample_f32(-1.0..1.0)))
    }

    /// Returns a point in a disk. The square root makes the density uniform by area.
    pub fn sample_disk(&mut self, center: Vec2, radius_m: f32) -> Vec2 {
        center + Vec2::from_angle(self.sample_f32(0.0..TAU)) * radius_m * self.0.f32().sqrt()
    }
}
