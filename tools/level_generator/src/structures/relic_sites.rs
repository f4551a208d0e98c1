//! The five small ruins around the outdoor relics, and the rubble near them and the plaza.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec3, Vec3Swizzles, vec3};

use crate::{
    layout::{ANNEX, COTTAGE, PLAZA, SHRINE, STONE_CIRCLE, WATCH_POST},
    masonry::{FIELDSTONE, MARBLE},
    material::Material,
    math::azimuth_to_direction,
    mesh::Mesh,
    palette,
    props::rocks,
    scene::Scene,
};

/// Walls start below the terrain surface, so that no gap is visible under them.
const FOUNDATION_OFFSET: Vec3 = vec3(0.0, -0.3, 0.0);

pub fn add_relic_sites(scene: &mut Scene) {
    add_watch_post(scene);
    add_annex(scene);
    add_cottage(scene);
    add_stone_circle(scene);
    add_shrine(scene);
    for center in [WATCH_POST, COTTAGE, ANNEX] {
        rocks::add_rubble(scene, center.xz(), 9.5, 0.7, 26);
    }
    rocks::add_rubble(scene, PLAZA.xz(), 25.0, 0.8, 90);
}

/// Returns the height of a ruined circular wall: 0 at the door, about `max_height_m` opposite it.
fn compute_wall_height_m(azimuth: f32, door_azimuth: f32, max_height_m: f32) -> f32 {
    let angle_to_door = ((azimuth - door_azimuth + 3.0 * PI) % TAU - PI).abs();
    if angle_to_door < 0.4 {
        0.0
    } else {
        max_height_m * (0.3 + 0.7 * angle_to_door / PI) + 0.7 * (azimuth * 4.0).sin()
    }
}

/// The door faces east.
fn add_watch_post(scene: &mut Scene) {
    let has_block = |azimuth, y_m| y_m < compute_wall_height_m(azimuth, FRAC_PI_2, 8.0);
    FIELDSTONE.add_circular_wall(scene, WATCH_POST + FOUNDATION_OFFSET, 3.8, 9.0, has_block);
    FIELDSTONE.add_circular_paving(scene, WATCH_POST, 3.3, 1.1);
}

/// The door faces west.
fn add_annex(scene: &mut Scene) {
    let wall_style = FIELDSTONE.with_block_size(1.6, 0.9, 0.9);
    let has_block = |azimuth, y_m| y_m < compute_wall_height_m(azimuth, -FRAC_PI_2, 13.0);
    wall_style.add_circular_wall(scene, ANNEX + FOUNDATION_OFFSET, 5.5, 14.0, has_block);
    FIELDSTONE.add_circular_paving(scene, ANNEX, 4.8, 1.2);
}

fn add_cottage(scene: &mut Scene) {
    FIELDSTONE.add_circular_paving(scene, COTTAGE, 4.0, 0.9);
    let to_world = |x: f32, z: f32| COTTAGE + FOUNDATION_OFFSET + vec3(x, 0.0, z);
    for (start, end, heights_m) in [
        (to_world(-4.5, 3.5), to_world(4.5, 3.5), [4.4, 2.6]),
        (to_world(-4.2, 3.2), to_world(-4.2, -3.2), [4.6, 3.0]),
        (to_world(4.2, 3.2), to_world(4.2, -3.2), [2.8, 1.4]),
        (to_world(-4.5, -3.5), to_world(-1.9, -3.5), [3.0, 2.4]),
        (to_world(1.9, -3.5), to_world(4.5, -3.5), [2.4, 1.2]),
    ] {
        FIELDSTONE.add_ruined_wall(scene, start, end, heights_m);
    }
    let [door_start, door_end] = [-1.6, 1.6].map(|x| to_world(x, -3.5) - FOUNDATION_OFFSET);
    MARBLE.with_block_size(0.6, 0.5, 0.9).add_archway(scene, door_start, door_end, 2.0);
}

fn add_stone_circle(scene: &mut Scene) {
    for index in 0..9 {
        let azimuth = 1.7 + TAU * index as f32 / 9.0;
        let base = STONE_CIRCLE + azimuth_to_direction(azimuth) * 6.8;
        let scale = vec3(1.2, scene.rng.sample_f32(2.6..4.4), 0.8);
        let stone = rocks::build_rock_mesh(&mut scene.rng, 22)
            .scale_by(scale)
            .rotate_by(Quat::from_rotation_y(azimuth))
            .translate_by(base + Vec3::Y * scale.y * 0.45);
        scene.add_object(Material::Stone, palette::STONE, stone);
    }
}

fn add_shrine(scene: &mut Scene) {
    MARBLE.add_circular_paving(scene, SHRINE, 4.8, 1.2);
    let [column_height_m, ..] = [0, 1, 2, 3, 4, 5].map(|index| {
        let base = SHRINE + azimuth_to_direction(0.48 + TAU * index as f32 / 6.0) * 3.6;
        MARBLE.add_column(scene, base, 0.36, 1.0)
    });
    let dome_profile = [
        (0.0, 1.6),
        (3.0, 0.0),
        (4.2, 0.0),
        (4.3, 0.6),
        (3.8, 0.7),
        (3.4, 1.9),
        (2.3, 3.0),
        (0.3, 3.6),
        (0.0, 5.0),
    ];
    let dome = Mesh::revolve_profile(&dome_profile, 12)
        .translate_by(SHRINE + Vec3::Y * (column_height_m - 0.03));
    scene.add_object(Material::Stone, palette::COPPER, dome);
}
