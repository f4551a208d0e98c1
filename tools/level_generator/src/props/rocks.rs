//! Rocks and rubble.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec3};

use crate::{layout, material::Material, mesh::Mesh, palette, random::Rng, scene::Scene};

/// Returns the convex hull of `point_count` random points, with a radius of about 1.
pub fn build_rock_mesh(rng: &mut Rng, point_count: u8) -> Mesh {
    // The mean of the projections onto a sphere and a cube gives an angular silhouette.
    let points: Vec<Vec3> = (0..point_count)
        .map(|_| rng.sample_cube())
        .map(|point| point.normalize().midpoint(point / point.abs().max_element()) * 0.9)
        .collect();
    Mesh::build_convex_hull(&points)
}

pub fn add_rock(scene: &mut Scene, base: Vec3, radius_m: f32) {
    let scale = vec3(1.1, scene.rng.sample_f32(0.6..1.15), 0.85) * radius_m;
    let rotation =
        Quat::from_rotation_z(0.25) * Quat::from_rotation_y(scene.rng.sample_f32(0.0..TAU));
    let mesh = build_rock_mesh(&mut scene.rng, (11.0 + 6.0 * radius_m) as u8)
        .scale_by(scale)
        .rotate_by(rotation)
        .translate_by(base + Vec3::Y * scale.y * 0.25);
    scene.add_object(Material::Stone, palette::ROCK * 1.15, mesh);
}

/// Adds up to `max_count` partly buried blocks in a disk, outside the scatter exclusion zone.
pub fn add_rubble(
    scene: &mut Scene,
    center: Vec2,
    radius_m: f32,
    block_size_m: f32,
    max_count: u8,
) {
    for _ in 0..max_count {
        let xz = scene.rng.sample_disk(center, radius_m);
        if layout::compute_clearance_m(xz) > block_size_m / 2.0 {
            let size = vec3(1.5, 0.8, 1.0) * block_size_m * scene.rng.sample_f32(0.5..1.1);
            let rotation = Quat::from_scaled_axis(scene.rng.sample_cube() * vec3(0.4, 3.0, 0.4));
            let base = scene.sample_footprint(xz, size.z / 2.0).base;
            let mesh = Mesh::build_beveled_box(size, block_size_m * 0.08)
                .rotate_by(rotation)
                .translate_by(base + Vec3::Y * size.y * 0.15);
            scene.add_object(Material::Stone, palette::STONE, mesh);
        }
    }
}
