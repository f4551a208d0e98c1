//! The plaza: circular paving, a ruined colonnade and a central monument.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3, Vec3Swizzles, vec3};

use crate::{
    layout::{self, PLAZA, PLAZA_RADIUS_M},
    masonry::{MARBLE, build_column_segment},
    material::Material,
    math::{align_x_axis, azimuth_to_direction},
    mesh::Mesh,
    palette,
    props::armillary,
    scene::Scene,
};

const COLUMN_COUNT: usize = 20;
const COLUMN_INTACT_FRACTIONS: [f32; COLUMN_COUNT] = [
    0.3, 0.0, 1.0, 0.0, 0.4, 1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.7, 1.0, 0.0, 0.5,
    0.2,
];

pub fn add_plaza(scene: &mut Scene) {
    MARBLE.add_circular_paving(scene, PLAZA, PLAZA_RADIUS_M, 1.5);
    add_colonnade(scene);
    add_monument(scene);
}

fn add_colonnade(scene: &mut Scene) {
    let compute_column_base = |index: usize| {
        let azimuth = TAU * index as f32 / COLUMN_COUNT as f32 + 0.07;
        PLAZA + azimuth_to_direction(azimuth) * (PLAZA_RADIUS_M - 2.0)
    };
    for (index, intact_fraction) in COLUMN_INTACT_FRACTIONS.into_iter().enumerate() {
        if intact_fraction == 0.0 {
            continue;
        }
        let (base, next_base) = (compute_column_base(index), compute_column_base(index + 1));
        let height_m = MARBLE.add_column(scene, base, 0.66, intact_fraction);
        if intact_fraction < 1.0 {
            add_fallen_segments(scene, base, base - PLAZA);
        } else if COLUMN_INTACT_FRACTIONS[(index + 1) % COLUMN_COUNT] == 1.0 {
            // Two stacked beams span each pair of intact columns.
            for (size, y_m) in [(vec3(0.1, 1.0, 1.3), 0.5), (vec3(0.2, 0.4, 1.8), 1.18)] {
                let size = size + Vec3::X * base.distance(next_base);
                let center = base.midpoint(next_base) + Vec3::Y * (height_m + y_m);
                MARBLE.add_block(scene, size, align_x_axis(next_base - base), center);
            }
        }
    }
}

/// Adds up to three column segments in a row, except on a path or in line with the stairs.
fn add_fallen_segments(scene: &mut Scene, column_base: Vec3, outward: Vec3) {
    let direction = Quat::from_rotation_y(scene.rng.sample_f32(-0.6..0.6)) * outward.normalize();
    for index in 0..3 {
        let distance_m = 3.6 + 1.7 * index as f32;
        let xz = (column_base + direction * distance_m + scene.rng.sample_cube() * 0.3).xz();
        if layout::compute_path_distance_m(xz) > 3.0 && xz.x.abs() > 3.5 {
            let rotation = align_x_axis(direction + scene.rng.sample_cube() * 0.4)
                * Quat::from_rotation_z(-FRAC_PI_2);
            let segment = build_column_segment(0.6, 1.35)
                .translate_by(Vec3::NEG_Y * 0.67)
                .rotate_by(rotation)
                .translate_by(scene.sample_footprint(xz, 0.7).base + Vec3::Y * 0.45);
            scene.add_object(Material::Stone, palette::PALE_STONE, segment);
        }
    }
}

fn add_monument(scene: &mut Scene) {
    for (index, radius_m) in [4.6, 3.8, 3.0].into_iter().enumerate() {
        let profile = [(radius_m, -0.2), (radius_m, 0.3), (radius_m - 0.05, 0.35), (0.0, 0.35)];
        let step =
            Mesh::revolve_profile(&profile, 16).translate_by(PLAZA + Vec3::Y * 0.33 * index as f32);
        scene.add_object(Material::Stone, palette::STONE, step);
    }
    let profile = [(1.3, 0.9), (1.2, 1.4), (0.6, 1.9), (0.45, 2.9), (0.8, 3.3), (0.0, 3.3)];
    let pedestal = Mesh::revolve_profile(&profile, 8).translate_by(PLAZA);
    scene.add_object(Material::Stone, palette::PALE_STONE, pedestal);
    armillary::add_armillary(scene, PLAZA + Vec3::Y * 6.2, 3.1);
}
