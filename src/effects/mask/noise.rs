//! Fractal gradient noise (Perlin, "An Image Synthesizer", 1985) on a periodic lattice, so that
//! the volume tiles seamlessly.

use std::ops::{Add, Mul};

use glam::{IVec3, Vec3};

/// Texels along each axis of the volume.
pub(super) const DIMENSION: usize = 64;
/// Lattice cells per axis and amplitude, from the lowest frequency to the highest.
const OCTAVES: [(i32, f32); 3] = [(6, 0.72), (13, 0.3), (29, 0.15)];
/// Gradient noise is zero at every lattice point, so texels are offset from them.
const LATTICE_OFFSET: f32 = 0.37;

/// Returns values from 0 to 1 with a mean of 0.5. The x coordinate varies fastest.
pub(super) fn generate_volume() -> Vec<f32> {
    let mut values = vec![0.5; DIMENSION.pow(3)];
    for (cell_count, weight) in OCTAVES {
        let gradients: Vec<Vec3> = (0..cell_count.pow(3))
            .map(|index| hash_to_gradient((index * DIMENSION as i32 + cell_count) as u32))
            .collect();
        for (index, value) in values.iter_mut().enumerate() {
            let texel =
                [index % DIMENSION, index / DIMENSION % DIMENSION, index / (DIMENSION * DIMENSION)];
            let position = Vec3::from(texel.map(|coordinate| coordinate as f32))
                * cell_count as f32
                / DIMENSION as f32
                + LATTICE_OFFSET;
            *value += weight * evaluate_gradient_noise(position, cell_count, &gradients);
        }
    }
    values.iter().map(|value| value.clamp(0.0, 1.0)).collect()
}

fn evaluate_gradient_noise(position: Vec3, cell_count: i32, gradients: &[Vec3]) -> f32 {
    let cell = position.as_ivec3();
    let fraction = position - cell.as_vec3();
    let eased = fraction * fraction * (3.0 - 2.0 * fraction);
    interpolate_trilinear(eased, |corner| {
        let coordinate = cell + corner;
        let coordinate = IVec3::select(
            coordinate.cmpge(IVec3::splat(cell_count)),
            coordinate - cell_count,
            coordinate,
        );
        gradients[(coordinate.x + cell_count * (coordinate.y + cell_count * coordinate.z)) as usize]
            .dot(fraction - corner.as_vec3())
    })
}

/// Returns a pseudorandom unit vector.
fn hash_to_gradient(seed: u32) -> Vec3 {
    let mut bits = seed.wrapping_mul(0x9e37_79b1);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    }
    let [_, x, y, z] = bits.to_le_bytes().map(|byte| f32::from(byte) - 127.5);
    Vec3::new(x, y, z).normalize()
}

/// Interpolates the values at the corners of a unit cube.
pub(super) fn interpolate_trilinear<T>(fraction: Vec3, corner: impl Fn(IVec3) -> T) -> T
where
    T: Add<Output = T> + Mul<f32, Output = T>,
{
    let mix = |from: T, to: T, weight: f32| from * (1.0 - weight) + to * weight;
    let edge = |y, z| mix(corner(IVec3::new(0, y, z)), corner(IVec3::new(1, y, z)), fraction.x);
    let face = |z| mix(edge(0, z), edge(1, z), fraction.y);
    mix(face(0), face(1), fraction.z)
}
