//! Dead trees, pines and grass.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use crate::{material::Material, math::azimuth_to_direction, mesh::Mesh, palette, scene::Scene};

/// The number of recursive branch levels above a dead tree's trunk.
const MAX_BRANCH_DEPTH: u8 = 3;

pub fn add_dead_tree(scene: &mut Scene, xz: Vec2, height_m: f32) {
    let base = scene.sample_footprint(xz, 0.5).base - Vec3::Y * 0.3;
    let direction = (scene.rng.sample_cube() * 0.2).with_y(1.0).normalize();
    add_branch(scene, base, direction, height_m * 0.5, height_m * 0.04, MAX_BRANCH_DEPTH);
}

/// Adds a tube of three segments and, recursively, `remaining_depth` levels of child branches.
fn add_branch(
    scene: &mut Scene,
    start: Vec3,
    mut direction: Vec3,
    length_m: f32,
    radius_m: f32,
    remaining_depth: u8,
) {
    /// (index into the parent's path, lateral direction weight, length scale) of each child.
    const CHILDREN: [(usize, f32, f32); 3] = [(3, 0.35, 0.68), (3, -0.8, 0.55), (2, 1.3, 0.45)];
    let radius_scales = if remaining_depth == 0 { [0.7, 0.4, 0.0] } else { [0.8, 0.7, 0.6] };
    let is_trunk = remaining_depth == MAX_BRANCH_DEPTH;
    let mut path = vec![(start, radius_m * if is_trunk { 1.35 } else { 1.0 })];
    for radius_scale in radius_scales {
        path.push((path[path.len() - 1].0 + direction * length_m / 3.0, radius_m * radius_scale));
        direction = (direction + scene.rng.sample_cube() * 0.33 + Vec3::Y * 0.12).normalize();
    }
    let mesh = Mesh::build_tube(&path, 3 + u16::from(remaining_depth));
    scene.add_object(Material::Vegetation, palette::BARK, mesh);
    let Some(child_depth) = remaining_depth.checked_sub(1) else { return };
    let lateral = direction.cross(scene.rng.sample_cube()).normalize();
    let child_count = if child_depth > 0 { 3 } else { 2 };
    for &(path_index, lateral_weight, length_scale) in &CHILDREN[..child_count] {
        let (joint, joint_radius_m) = path[path_index];
        let child_direction =
            (direction + lateral * lateral_weight + scene.rng.sample_cube() * 0.25).normalize();
        add_branch(
            scene,
            joint - child_direction * joint_radius_m / 2.0,
            child_direction,
            length_m * length_scale,
            joint_radius_m * (0.3 + length_scale),
            child_depth,
        );
    }
}

/// Adds a stack of cones, with fewer of them far from the origin.
pub fn add_pine(scene: &mut Scene, xz: Vec2) {
    let base = scene.sample_footprint(xz, 0.4).base;
    let height_m = scene.rng.sample_f32(5.0..12.5);
    let cone_count: u8 = if xz.length() < 110.0 { 5 } else { 3 };
    let cone_height = 0.86 / f32::from(cone_count);
    // The profile has unit height and starts with the trunk.
    let mut profile = vec![(0.025, -0.05), (0.02, 0.17)];
    for index in 0..cone_count {
        let height_fraction = f32::from(index) / f32::from(cone_count);
        let bottom_radius = 0.2 * (1.0 - height_fraction * 0.85);
        let top_radius = if index + 1 == cone_count { 0.0 } else { bottom_radius * 0.42 };
        let y = 0.14 + cone_height * f32::from(index);
        profile.extend([(bottom_radius, y - 0.02), (top_radius, y + cone_height)]);
    }
    let mut mesh = Mesh::revolve_profile(&profile, 5);
    for position in mesh.positions.iter_mut().filter(|position| position.xz().length() > 0.03) {
        *position += scene.rng.sample_cube() * 0.018;
    }
    let rotation = Quat::from_scaled_axis(scene.rng.sample_cube() * 0.04)
        * Quat::from_rotation_y(scene.rng.sample_f32(0.0..TAU));
    let mesh = mesh.scale_by(Vec3::splat(height_m)).rotate_by(rotation).translate_by(base);
    scene.add_object(Material::Vegetation, palette::PINE, mesh);
}

/// Adds six single-triangle blades, short enough to pass under the player's collider.
pub fn add_grass_tuft(scene: &mut Scene, xz: Vec2) {
    let mut mesh = Mesh::default();
    for blade_index in 0..6 {
        let direction = azimuth_to_direction(scene.rng.sample_f32(0.0..TAU));
        let root_offset = direction.xz() * scene.rng.sample_f32(0.0..0.22);
        let root = scene.project_onto_terrain(xz + root_offset) - Vec3::Y * 0.03;
        let half_width = direction.cross(Vec3::Y) * 0.045;
        let tip_offset = direction * scene.rng.sample_f32(0.05..0.25)
            + Vec3::Y * scene.rng.sample_f32(0.22..0.46);
        mesh.positions.extend([root - half_width, root + half_width, root + tip_offset]);
        mesh.triangles.push([0, 1, 2].map(|corner| 3 * blade_index + corner));
    }
    let object = scene.add_object(Material::Vegetation, palette::GRASS * 1.3, mesh);
    for [_, _, tip_color] in object.vertex_colors.as_chunks_mut().0 {
        *tip_color = palette::PATH;
    }
}
