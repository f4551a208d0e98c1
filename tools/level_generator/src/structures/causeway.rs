//! The causeway: a suspension bridge over the chasm, with a deck of noise-masked tiles.

use glam::{Quat, Vec3, vec2, vec3};

use crate::{
    layout::{
        CAUSEWAY_COLUMN_COUNT as COLUMN_COUNT, CAUSEWAY_HALF_WIDTH_M as HALF_WIDTH_M,
        CAUSEWAY_NORTH, CAUSEWAY_SOUTH, CAUSEWAY_TILE_SIZE_M as TILE_SIZE_M,
    },
    masonry::FIELDSTONE,
    material::Material,
    mesh::Mesh,
    palette,
    props::lanterns,
    scene::Scene,
};

const PYLON_HEIGHT_M: f32 = 9.0;
const CABLE_SAG_M: f32 = 7.0;
const CABLE_SEGMENT_COUNT: u8 = 12;

pub fn add_causeway(scene: &mut Scene) {
    add_deck(scene);
    add_abutment(scene, CAUSEWAY_SOUTH, 1.0);
    add_abutment(scene, CAUSEWAY_NORTH, -1.0);
    for x_sign in [-1.0, 1.0] {
        add_cable(scene, x_sign);
    }
}

fn add_deck(scene: &mut Scene) {
    let row_count = (CAUSEWAY_SOUTH.distance(CAUSEWAY_NORTH) / TILE_SIZE_M).round() as u8;
    for row in 0..row_count {
        for column in 0..COLUMN_COUNT {
            let offset = vec3(
                (f32::from(column) + 0.5) * TILE_SIZE_M - HALF_WIDTH_M,
                scene.rng.sample_f32(-0.1..-0.08),
                -(f32::from(row) + 0.5) * TILE_SIZE_M,
            );
            let tile = Mesh::build_beveled_box(vec3(TILE_SIZE_M, 0.26, TILE_SIZE_M), 0.04)
                .rotate_by(Quat::from_rotation_y(scene.rng.sample_f32(-0.01..0.01)))
                .translate_by(CAUSEWAY_SOUTH + offset);
            let is_border = column == 0 || column + 1 == COLUMN_COUNT;
            let color = if is_border { palette::DARK_STONE } else { palette::STONE };
            scene.add_object(Material::Causeway, color, tile);
        }
    }
}

/// Adds the wall, paving and pylons at `deck_end`. `z_sign` points away from the chasm.
fn add_abutment(scene: &mut Scene, deck_end: Vec3, z_sign: f32) {
    let to_world = |x: f32, y: f32, z: f32| deck_end + vec3(x, y, z * z_sign);
    let wall_style = FIELDSTONE.with_block_size(2.0, 1.2, 2.4);
    wall_style.add_wall(scene, to_world(-7.0, -7.3, 1.1), to_world(7.0, -7.3, 1.1), 7.2);
    for row in 0..4_u8 {
        for column in 0..COLUMN_COUNT {
            let corner = vec2(
                f32::from(column) * TILE_SIZE_M - HALF_WIDTH_M,
                f32::from(row) * TILE_SIZE_M * z_sign,
            );
            let outline = [(0.0, 0.0), (1.0, 0.0), (1.0, z_sign), (0.0, z_sign)]
                .map(|(x, z)| corner + vec2(x, z) * TILE_SIZE_M);
            if row < 3 || scene.rng.sample_bool(0.6) {
                FIELDSTONE.add_paving_tile(scene, &outline, deck_end);
            }
        }
    }
    let pylon_top_y_m = deck_end.y + PYLON_HEIGHT_M;
    for x_sign in [-1.0, 1.0] {
        let base = to_world(x_sign * (HALF_WIDTH_M + 0.9), -0.3, 1.0);
        FIELDSTONE.with_block_size(1.3, 0.9, 1.3).add_pillar(scene, base, pylon_top_y_m, Vec3::X);
        let cap_profile = [(0.0, 0.0), (1.2, 0.0), (1.25, 0.3), (0.85, 0.45), (0.0, 2.2)];
        let cap = Mesh::revolve_profile(&cap_profile, 4)
            .rotate_by(Quat::from_rotation_y(0.785))
            .translate_by(base.with_y(pylon_top_y_m));
        scene.add_object(Material::Stone, palette::PALE_STONE, cap);
        let lantern_mount = base + vec3(-x_sign * 0.6, 3.9, 0.0);
        lanterns::add_hanging_lantern(scene, lantern_mount, Vec3::NEG_X * x_sign);
    }
}

/// Adds the parabolic main cable on side `x_sign`, with a hanger at each interior vertex.
fn add_cable(scene: &mut Scene, x_sign: f32) {
    let offset = Vec3::X * x_sign * (HALF_WIDTH_M + 0.9);
    let (start, end) = (CAUSEWAY_SOUTH + Vec3::Z + offset, CAUSEWAY_NORTH - Vec3::Z + offset);
    let compute_cable_point = |index: u8| {
        let t = f32::from(index) / f32::from(CABLE_SEGMENT_COUNT);
        start.lerp(end, t) + Vec3::Y * (PYLON_HEIGHT_M - 0.5 - CABLE_SAG_M * 4.0 * t * (1.0 - t))
    };
    let cable_path: Vec<_> =
        (0..=CABLE_SEGMENT_COUNT).map(|index| (compute_cable_point(index), 0.11)).collect();
    scene.add_object(Material::Metal, palette::IRON, Mesh::build_tube(&cable_path, 5));
    for top in (1..CABLE_SEGMENT_COUNT).map(compute_cable_point) {
        let bottom = top.with_y(start.y - 0.1);
        let hanger_path =
            [(top, 0.05), (bottom + Vec3::Y * 0.4, 0.05), (bottom - Vec3::X * x_sign, 0.05)];
        scene.add_object(Material::Metal, palette::IRON, Mesh::build_tube(&hanger_path, 4));
        let joint = Mesh::build_sphere(0.2, 6).translate_by(top);
        scene.add_object(Material::Metal, palette::BRONZE, joint);
    }
}
