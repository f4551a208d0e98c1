//! The unlit hall. A partition wall behind each door occludes the sky from the interior.

use glam::{Quat, Vec3, vec2, vec3};

use crate::{
    layout::{HALL, HALL_HALF_SIZE},
    masonry::MasonryStyle,
    material::Material,
    mesh::Mesh,
    palette,
    props::lanterns,
    scene::Scene,
};

const WALL_STYLE: MasonryStyle = MasonryStyle {
    material: Material::Hall,
    color: palette::STONE,
    block_size: vec3(2.0, 1.0, 1.0),
};
const TRIM_STYLE: MasonryStyle = WALL_STYLE.with_color(palette::PALE_STONE);
const BUTTRESS_STYLE: MasonryStyle =
    MasonryStyle { material: Material::Stone, ..WALL_STYLE.with_block_size(1.5, 1.3, 1.1) };
const WALL_HEIGHT_M: f32 = 8.0;
const ROOF_HEIGHT_M: f32 = 4.0;
const DOOR_HALF_WIDTH_M: f32 = 1.9;
const DOOR_HEIGHT_M: f32 = 5.0;
const TILE_SIZE_M: f32 = 2.0;

pub fn add_hall(scene: &mut Scene) {
    let [half_width_m, half_length_m] = HALL_HALF_SIZE.to_array();
    for sign in [-1.0, 1.0] {
        let x = sign * half_width_m;
        let [start, end] = [-half_length_m - 0.5, half_length_m + 0.5].map(|z| to_world(x, 0.0, z));
        WALL_STYLE.add_wall(scene, start, end, WALL_HEIGHT_M);
        for index in -3..=3 {
            let base = to_world(x + sign * 1.1, -0.5, index as f32 * 5.4);
            BUTTRESS_STYLE.add_pillar(scene, base, HALL.y + WALL_HEIGHT_M - 1.5, Vec3::X);
        }
        add_gable_wall(scene, to_world(0.0, 0.0, sign * half_length_m), sign);
        let [partition_start, partition_end] =
            [x, -sign * 3.0].map(|x| to_world(x, 0.0, sign * 11.0));
        WALL_STYLE.add_wall(scene, partition_start, partition_end, WALL_HEIGHT_M);
        add_roof_half(scene, sign);
    }
    add_interior(scene);
    add_floor(scene);
}

/// The local origin is 0.2 m below the center of the floor, at the base of the walls.
fn to_world(x: f32, y: f32, z: f32) -> Vec3 {
    HALL + vec3(x, y - 0.2, z)
}

/// Adds four arches on columns, with stone benches beside them.
fn add_interior(scene: &mut Scene) {
    let arch_style = TRIM_STYLE.with_block_size(0.7, 0.6, 0.9);
    for z in [-6.5, -2.2, 2.2, 6.5] {
        let bases = [-2.9, 2.9].map(|x| to_world(x, 0.2, z));
        let [start, end] =
            bases.map(|base| base + Vec3::Y * arch_style.add_column(scene, base, 0.4, 1.0));
        arch_style.add_arch(scene, start, end, 1.0);
        // The northeast quadrant is left free for the relic.
        for x in [-5.9, 5.9].into_iter().filter(|x| *x < 0.0 || z > 0.0) {
            WALL_STYLE.add_block(scene, vec3(2.2, 0.9, 1.1), Quat::IDENTITY, to_world(x, 0.6, z));
            let rotation = Quat::from_rotation_y(z / 40.0);
            WALL_STYLE.add_block(scene, vec3(2.5, 0.25, 1.35), rotation, to_world(x, 1.15, z));
        }
    }
}

fn add_floor(scene: &mut Scene) {
    let tile_counts = (2.0 * HALL_HALF_SIZE / TILE_SIZE_M).as_u16vec2();
    for row in 0..tile_counts.y {
        for column in 0..tile_counts.x {
            let corner = vec2(column.into(), row.into()) * TILE_SIZE_M - HALL_HALF_SIZE;
            let outline = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(x, z)| corner + vec2(x, z) * TILE_SIZE_M);
            WALL_STYLE.add_paving_tile(scene, &outline, HALL);
        }
    }
}

/// Adds an end wall with its door and a lantern. The exterior is in the direction `z_sign`.
fn add_gable_wall(scene: &mut Scene, base_center: Vec3, z_sign: f32) {
    let wall_to_world = |x: f32, y: f32| base_center + vec3(x, y, 0.0);
    let mut add_section = |start_x: f32, end_x: f32, y: f32, height_m: f32| {
        WALL_STYLE.add_wall(scene, wall_to_world(start_x, y), wall_to_world(end_x, y), height_m);
    };
    let half_width_m = HALL_HALF_SIZE.x - 0.4;
    for x_sign in [-1.0, 1.0] {
        add_section(x_sign * DOOR_HALF_WIDTH_M, x_sign * half_width_m, 0.0, DOOR_HEIGHT_M);
    }
    add_section(-half_width_m, half_width_m, DOOR_HEIGHT_M, WALL_HEIGHT_M - DOOR_HEIGHT_M);
    for row in 0..ROOF_HEIGHT_M as u8 {
        let row_half_width_m = HALL_HALF_SIZE.x * (1.0 - (f32::from(row) + 0.1) / ROOF_HEIGHT_M);
        add_section(-row_half_width_m, row_half_width_m, WALL_HEIGHT_M + f32::from(row), 1.0);
    }
    let frame_offset = Vec3::Z * z_sign * 0.6 + Vec3::Y * 0.2;
    TRIM_STYLE.with_block_size(1.0, 0.75, 1.2).add_archway(
        scene,
        wall_to_world(-DOOR_HALF_WIDTH_M - 0.2, 0.0) + frame_offset,
        wall_to_world(DOOR_HALF_WIDTH_M + 0.2, 0.0) + frame_offset,
        2.9,
    );
    let lantern_base = wall_to_world(5.0 * z_sign, 0.1) + Vec3::Z * z_sign * 6.5;
    lanterns::add_post_lantern(scene, lantern_base, Vec3::NEG_X * z_sign);
}

/// Adds rows of overlapping slabs from the eaves on side `x_sign` to the ridge.
fn add_roof_half(scene: &mut Scene, x_sign: f32) {
    const ROW_COUNT: u8 = 4;
    const SLABS_PER_ROW: u8 = 9;
    let eaves = HALL + vec3(x_sign * (HALL_HALF_SIZE.x + 1.2), WALL_HEIGHT_M - 0.5, 0.0);
    let to_ridge = HALL + Vec3::Y * (WALL_HEIGHT_M + ROOF_HEIGHT_M + 0.3) - eaves;
    let slab_length_m = 2.0 * HALL_HALF_SIZE.y / f32::from(SLABS_PER_ROW);
    let size = vec3(to_ridge.length() / f32::from(ROW_COUNT) + 0.5, 0.45, slab_length_m + 0.1);
    let rotation = Quat::from_rotation_z((to_ridge.y / to_ridge.x).atan() * 0.85);
    let slab_style = WALL_STYLE.with_color(palette::DARK_STONE * 0.8);
    for row in 0..ROW_COUNT {
        let row_center = eaves + to_ridge * (f32::from(row) + 0.5) / f32::from(ROW_COUNT);
        for index in 0..SLABS_PER_ROW {
            let offset =
                Vec3::Z * (f32::from(index) - f32::from(SLABS_PER_ROW - 1) / 2.0) * slab_length_m;
            slab_style.add_block(scene, size, rotation, row_center + offset);
        }
    }
    if x_sign > 0.0 {
        let ridge = Mesh::build_beveled_box(vec3(1.0, 0.9, 2.0 * HALL_HALF_SIZE.y + 1.4), 0.2);
        scene.add_object(Material::Hall, palette::STONE, ridge.translate_by(eaves + to_ridge));
    }
}
