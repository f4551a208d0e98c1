//! Lanterns, each with one point light.

use std::f32::consts::PI;

use glam::{Vec3, Vec3Swizzles};

use crate::{
    layout,
    material::Material,
    math::azimuth_to_direction,
    mesh::Mesh,
    palette,
    scene::{PointLight, Scene},
};

const INTENSITY_CD: f32 = 300.0;
const RANGE_M: f32 = 11.0;
/// A path lantern is skipped if an existing light is within this distance.
const MIN_SPACING_M: f32 = 15.0;

/// Adds at most one lantern beside each segment of `layout::PATHS`.
pub fn add_path_lanterns(scene: &mut Scene) {
    for &[start, end] in layout::PATHS.iter().flat_map(|path| path.array_windows()) {
        let to_path = (end - start).cross(Vec3::Y).normalize();
        let base = scene.sample_footprint((start.lerp(end, 0.7) - to_path * 2.6).xz(), 0.3).base;
        if scene.lights.iter().all(|light| light.position.distance(base) > MIN_SPACING_M) {
            add_post_lantern(scene, base, to_path);
        }
    }
}

/// `arm_direction` is a horizontal unit vector.
pub fn add_post_lantern(scene: &mut Scene, base: Vec3, arm_direction: Vec3) {
    let plinth = Mesh::revolve_profile(&[(0.3, -0.5), (0.28, 0.25), (0.15, 0.42), (0.0, 0.42)], 6);
    scene.add_object(Material::Stone, palette::STONE, plinth.translate_by(base));
    let top = base + (scene.rng.sample_cube() * 0.06).with_y(2.75);
    let post = Mesh::build_tube(&[(base, 0.06), (top, 0.04)], 6);
    scene.add_object(Material::Metal, palette::IRON, post);
    add_hanging_lantern(scene, top, arm_direction);
}

/// Adds a semicircular arm from `mount` along `arm_direction`, with a lantern at its end.
pub fn add_hanging_lantern(scene: &mut Scene, mount: Vec3, arm_direction: Vec3) {
    let arm_path = [0, 1, 2, 3, 4, 5, 6].map(|index: u8| {
        let angle = PI * f32::from(index) / 6.0;
        let offset = (arm_direction * (1.0 - angle.cos()) + Vec3::Y * angle.sin()) * 0.34;
        (mount + offset, 0.04 - 0.003 * f32::from(index))
    });
    scene.add_object(Material::Metal, palette::IRON, Mesh::build_tube(&arm_path, 5));
    let [.., (hook, _)] = arm_path;
    let top_cap =
        Mesh::revolve_profile(&[(0.0, -0.2), (0.24, -0.2), (0.07, -0.06), (0.0, 0.03)], 6);
    scene.add_object(Material::Metal, palette::IRON, top_cap.translate_by(hook));
    let glass = Mesh::revolve_profile(&[(0.11, -0.56), (0.16, -0.2)], 6);
    scene.add_object(Material::Flame, Vec3::ZERO, glass.translate_by(hook));
    let bottom_cap =
        Mesh::revolve_profile(&[(0.0, -0.68), (0.14, -0.58), (0.14, -0.55), (0.0, -0.55)], 6);
    scene.add_object(Material::Metal, palette::IRON, bottom_cap.translate_by(hook));
    for bar_index in 0..6 {
        let direction = azimuth_to_direction(PI * bar_index as f32 / 3.0);
        let bar_path = [
            (hook + direction * 0.12 - Vec3::Y * 0.56, 0.012),
            (hook + direction * 0.17 - Vec3::Y * 0.2, 0.012),
        ];
        scene.add_object(Material::Metal, palette::IRON, Mesh::build_tube(&bar_path, 3));
    }
    scene.lights.push(PointLight {
        color: palette::FLAME,
        position: hook - Vec3::Y * 0.4,
        intensity_cd: INTENSITY_CD,
        range_m: RANGE_M,
    });
}
