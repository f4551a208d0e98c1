//! The observatory tower: three stories, a slit dome and a telescope.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec3, vec3};

use crate::{
    layout::TOWER,
    masonry::{FIELDSTONE, MARBLE, MasonryStyle},
    material::Material,
    math::azimuth_to_direction,
    mesh::Mesh,
    palette,
    props::armillary,
    scene::{PointLight, Scene},
};

struct Story {
    radius_m: f32,
    height_m: f32,
    window_count: u8,
}

const STORIES: [Story; 3] = [
    Story { radius_m: 11.5, height_m: 13.5, window_count: 0 },
    Story { radius_m: 9.0, height_m: 16.5, window_count: 8 },
    Story { radius_m: 7.6, height_m: 12.0, window_count: 8 },
];
const WALL_STYLE: MasonryStyle = FIELDSTONE.with_block_size(2.9, 1.5, 1.4);
const TRIM_STYLE: MasonryStyle = MARBLE.with_block_size(1.1, 0.9, 1.9);
const DOME_RADIUS_M: f32 = 9.2;
const DOME_Y_SCALE: f32 = 1.08;
/// Chosen so that the telescope is seen in profile from the spawn point.
const SLIT_AZIMUTH: f32 = 1.25;

pub fn add_tower(scene: &mut Scene) {
    FIELDSTONE.add_circular_paving(scene, TOWER, 18.0, 2.0);
    let mut story_base = TOWER;
    for Story { radius_m, height_m, window_count } in STORIES {
        let has_block = |azimuth: f32, y_m: f32| {
            let is_doorway = story_base == TOWER && azimuth.abs() < 0.22 && y_m < 7.0;
            !is_doorway
        };
        let wall_base = story_base - Vec3::Y * 0.1;
        WALL_STYLE.add_circular_wall(scene, wall_base, radius_m, height_m, has_block);
        for index in 0..window_count {
            // `height_m` serves as an arbitrary phase that differs between stories.
            let azimuth = TAU * (f32::from(index) + 0.5) / f32::from(window_count) + height_m;
            let axis_point = story_base + Vec3::Y * height_m * 0.4;
            add_window(scene, axis_point, radius_m, azimuth, index % 3 != 1);
        }
        story_base.y += height_m;
        add_cornice(scene, story_base, radius_m);
    }
    for index in 0..8 {
        add_buttress(scene, TAU * (index as f32 + 0.5) / 8.0);
    }
    let door = TOWER + Vec3::Z * (STORIES[0].radius_m + 0.2);
    let door_style = TRIM_STYLE.with_block_size(2.3, 1.3, 2.6);
    door_style.add_archway(scene, door - Vec3::X * 3.3, door + Vec3::X * 3.3, 4.2);
    let dome_center = story_base + Vec3::Y * 0.6;
    add_dome(scene, dome_center);
    add_telescope(scene, dome_center);

    let altar_profile = [(1.5, 0.0), (1.4, 0.4), (0.8, 0.6), (0.7, 1.1), (1.2, 1.4), (0.0, 1.45)];
    let altar = Mesh::revolve_profile(&altar_profile, 6).translate_by(TOWER);
    scene.add_object(Material::Stone, palette::PALE_STONE, altar);
    armillary::add_armillary(scene, TOWER + Vec3::Y * 3.1, 1.7);
    scene.lights.push(PointLight {
        color: palette::FLAME,
        position: door + vec3(0.0, 4.0, 4.5),
        intensity_cd: 600.0,
        range_m: 20.0,
    });
}

/// Adds the overhanging disk that caps a story of `radius_m`.
fn add_cornice(scene: &mut Scene, center: Vec3, radius_m: f32) {
    let profile = [
        (0.0, -0.9),
        (radius_m + 0.5, -0.9),
        (radius_m + 1.0, -0.3),
        (radius_m + 1.7, 0.0),
        (radius_m + 1.8, 0.5),
        (radius_m + 1.6, 0.7),
        (0.0, 1.2),
    ];
    let cornice = Mesh::revolve_profile(&profile, 24).translate_by(center);
    scene.add_object(Material::Stone, palette::PALE_STONE, cornice);
}

/// `axis_point` is on the tower's axis, at the height of the sill.
fn add_window(scene: &mut Scene, axis_point: Vec3, radius_m: f32, azimuth: f32, is_lit: bool) {
    let rotation = Quat::from_rotation_y(azimuth);
    let sill = axis_point + azimuth_to_direction(azimuth) * (radius_m + 0.62);
    let outline =
        [(-0.6, 0.0), (0.6, 0.0), (0.6, 3.2), (0.35, 3.8), (0.0, 4.0), (-0.35, 3.8), (-0.6, 3.2)];
    let points: Vec<Vec3> =
        outline.into_iter().flat_map(|(x, y)| [vec3(x, y, -0.3), vec3(x, y, 0.25)]).collect();
    let (material, color) =
        if is_lit { (Material::Flame, Vec3::ZERO) } else { (Material::Metal, palette::IRON) };
    let pane = Mesh::build_convex_hull(&points).rotate_by(rotation).translate_by(sill);
    scene.add_object(material, color, pane);
    let half_width = rotation * Vec3::X * 0.85;
    let frame_style = TRIM_STYLE.with_block_size(0.55, 1.1, 0.9);
    frame_style.add_archway(scene, sill - half_width, sill + half_width, 3.2);
    TRIM_STYLE.add_block(scene, vec3(2.6, 0.4, 1.2), rotation, sill - Vec3::Y * 0.2);
}

fn add_buttress(scene: &mut Scene, azimuth: f32) {
    let Story { radius_m, height_m, .. } = STORIES[0];
    let outward = azimuth_to_direction(azimuth);
    let base = TOWER + outward * (radius_m + 1.5) - Vec3::Y * 0.3;
    let style = WALL_STYLE.with_block_size(2.4, 1.9, 1.7);
    style.add_pillar(scene, base, TOWER.y + height_m + 2.5, outward);
    let pinnacle = Mesh::revolve_profile(&[(1.4, 0.0), (1.5, 0.4), (0.9, 0.7), (0.0, 6.0)], 4)
        .rotate_by(Quat::from_rotation_y(azimuth + PI / 4.0))
        .translate_by(base.with_y(TOWER.y + height_m + 2.4));
    scene.add_object(Material::Stone, palette::PALE_STONE, pinnacle);
}

/// Adds ribs along the meridians, a panel between each pair and a spire at the top.
fn add_dome(scene: &mut Scene, center: Vec3) {
    const PANEL_COUNT: u8 = 14;
    const ROW_COUNT: u8 = 7;
    const SLIT_HALF_ANGLE: f32 = 0.3;
    let build_meridian = |rib_index: u8, radius_m: f32| -> Vec<Vec3> {
        let azimuth = SLIT_AZIMUTH
            + SLIT_HALF_ANGLE
            + (TAU - 2.0 * SLIT_HALF_ANGLE) * f32::from(rib_index) / f32::from(PANEL_COUNT);
        let compute_point = |row: u8| {
            let elevation = FRAC_PI_2 * 0.97 * f32::from(row) / f32::from(ROW_COUNT);
            let (sin, cos) = elevation.sin_cos();
            center + (azimuth_to_direction(azimuth) * cos + Vec3::Y * sin * DOME_Y_SCALE) * radius_m
        };
        (0..=ROW_COUNT).map(compute_point).collect()
    };
    for index in 0..=PANEL_COUNT {
        let rib_path: Vec<_> =
            build_meridian(index, DOME_RADIUS_M).into_iter().map(|point| (point, 0.24)).collect();
        scene.add_object(Material::Metal, palette::BRONZE, Mesh::build_tube(&rib_path, 4));
        if index == PANEL_COUNT {
            break;
        }
        // Some panels are truncated, so that the sky is visible between the ribs.
        let intact_row_count = match index {
            8 | 10 => 3,
            1 | 2 | 9 => 2,
            _ => ROW_COUNT.into(),
        };
        // The outer and inner faces have opposite winding.
        for (rib_indices, radius_m) in
            [([index + 1, index], DOME_RADIUS_M), ([index, index + 1], DOME_RADIUS_M - 0.15)]
        {
            let edges = rib_indices
                .map(|rib_index| build_meridian(rib_index, radius_m)[..=intact_row_count].to_vec());
            scene.add_object(Material::Metal, palette::COPPER, Mesh::loft_rings(&edges, false));
        }
    }
    let spire_profile =
        [(0.0, -0.3), (1.1, -0.2), (0.5, 0.5), (0.2, 1.4), (0.5, 1.9), (0.12, 2.4), (0.0, 6.0)];
    let spire = Mesh::revolve_profile(&spire_profile, 8)
        .translate_by(center + Vec3::Y * DOME_RADIUS_M * DOME_Y_SCALE);
    scene.add_object(Material::Metal, palette::BRONZE, spire);
}

/// Adds the telescope, its mount and the light inside the dome.
fn add_telescope(scene: &mut Scene, base: Vec3) {
    let barrel_profile = [
        (0.0, -4.0),
        (0.7, -4.0),
        (0.8, 1.0),
        (1.1, 1.1),
        (1.15, 8.0),
        (1.45, 8.1),
        (1.5, 14.5),
        (1.8, 14.6),
        (1.8, 16.0),
        (1.5, 16.0),
        (0.0, 15.4),
    ];
    let barrel = Mesh::revolve_profile(&barrel_profile, 12)
        .rotate_by(Quat::from_rotation_y(SLIT_AZIMUTH) * Quat::from_rotation_x(0.92))
        .translate_by(base + Vec3::Y * 3.0);
    scene.add_object(Material::Metal, palette::BRONZE, barrel);
    let mount = Mesh::revolve_profile(&[(2.0, 0.0), (0.9, 3.0), (0.0, 3.4)], 8).translate_by(base);
    scene.add_object(Material::Metal, palette::IRON, mount);
    scene.lights.push(PointLight {
        color: palette::FLAME,
        position: base + vec3(0.0, 3.5, 2.5),
        intensity_cd: 700.0,
        range_m: 12.0,
    });
}
