//! The rock spires in the chasm and the red point lights below them.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::{
    layout,
    material::Material,
    mesh::Mesh,
    palette,
    scene::{PointLight, Scene},
};

/// Spires are placed only where the terrain is below this height.
const MAX_BASE_Y_M: f32 = -4.0;
/// Minimum distance from the causeway's axis, so that a falling player cannot land on a spire.
const CAUSEWAY_CLEARANCE_M: f32 = 6.5;
const MIN_SPACING_M: f32 = 3.2;
const PLACEMENT_ATTEMPTS: u32 = 320;

/// Relative to the causeway's center.
const LIGHT_OFFSETS: [Vec3; 4] = [
    vec3(-19.0, -8.0, -2.0),
    vec3(-9.0, -9.0, -6.0),
    vec3(9.0, -8.0, -6.0),
    vec3(19.0, -8.0, -1.0),
];

pub fn populate_chasm(scene: &mut Scene) {
    let center = layout::CAUSEWAY_SOUTH.midpoint(layout::CAUSEWAY_NORTH);
    scene.lights.extend(LIGHT_OFFSETS.map(|offset| PointLight {
        color: palette::EMBER,
        position: center + offset,
        intensity_cd: 800.0,
        range_m: 15.0,
    }));
    let mut accepted_positions: Vec<Vec2> = Vec::new();
    for _ in 0..PLACEMENT_ATTEMPTS {
        // The quartic term concentrates the samples near the causeway, where they are visible.
        let sample = scene.rng.sample_cube().xz();
        let xz = center.xz() + sample * vec2(30.0 + 45.0 * sample.x.powi(4), 15.0);
        let base = scene.sample_footprint(xz, 1.5).base;
        if base.y < MAX_BASE_Y_M
            && (xz.x - center.x).abs() > CAUSEWAY_CLEARANCE_M
            && accepted_positions.iter().all(|other| other.distance(xz) > MIN_SPACING_M)
        {
            accepted_positions.push(xz);
            let tip_y_m = scene.rng.sample_f32(-4.0..4.0);
            add_spire(scene, base - Vec3::Y * 2.0, tip_y_m);
        }
    }
}

/// Adds a stepped cone that is too steep to stand on.
fn add_spire(scene: &mut Scene, base: Vec3, tip_y_m: f32) {
    /// (depth below the tip, radius) of each ring.
    const RINGS_M: [(f32, f32); 7] =
        [(14.0, 2.1), (9.5, 1.9), (8.6, 1.45), (5.0, 1.3), (4.1, 0.9), (1.4, 0.65), (0.0, 0.0)];
    let height_m = tip_y_m - base.y;
    let radius_scale = scene.rng.sample_f32(0.7..1.25);
    let rings = RINGS_M.iter().filter(|(depth_m, _)| *depth_m < height_m);
    let profile: Vec<_> = std::iter::once((3.0 * radius_scale, 0.0))
        .chain(rings.map(|(depth_m, radius_m)| (radius_m * radius_scale, height_m - depth_m)))
        .collect();
    let mut mesh = Mesh::revolve_profile(&profile, 6);
    for position in mesh.positions.iter_mut().filter(|position| position.xz() != Vec2::ZERO) {
        *position += scene.rng.sample_cube() * vec3(0.2, 0.5, 0.2);
    }
    let rotation = Quat::from_rotation_y(scene.rng.sample_f32(0.0..TAU));
    let mesh = mesh.rotate_by(rotation).translate_by(base);
    scene.add_object(Material::Stone, palette::STONE, mesh).min_ao_factor = 0.6;
}
