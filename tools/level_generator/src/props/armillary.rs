//! Armillary spheres: concentric hoops on a tilted axle.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use crate::{
    material::Material,
    mesh::Mesh,
    palette,
    scene::{PointLight, Scene},
};

/// Adds the frame, with an emissive sphere and a point light at its `center`.
pub fn add_armillary(scene: &mut Scene, center: Vec3, radius_m: f32) {
    for mesh in build_armillary_frame(radius_m, radius_m * 0.09, 28) {
        scene.add_object(Material::Metal, palette::BRONZE, mesh.translate_by(center));
    }
    let sphere = Mesh::build_sphere(radius_m * 0.13, 10);
    scene.add_object(Material::Flame, Vec3::ZERO, sphere.translate_by(center));
    scene.lights.push(PointLight {
        color: palette::FLAME,
        position: center,
        intensity_cd: 800.0,
        range_m: 8.0 + 5.0 * radius_m,
    });
}

/// Returns four hoops and the axle, centered on the origin.
pub fn build_armillary_frame(radius_m: f32, hoop_height_m: f32, segment_count: u16) -> [Mesh; 5] {
    let tilt = Quat::from_rotation_z(0.45);
    let build_hoop = |radius_scale: f32, rotation: Quat| {
        Mesh::build_hoop(radius_m * radius_scale, hoop_height_m, segment_count).rotate_by(rotation)
    };
    let axle_profile = [(0.0, -1.15), (0.025, -1.0), (0.025, 1.1), (0.07, 1.12), (0.0, 1.4)];
    [
        build_hoop(1.0, Quat::from_rotation_x(FRAC_PI_2)),
        build_hoop(0.96, tilt),
        build_hoop(0.93, tilt * Quat::from_rotation_y(0.5) * Quat::from_rotation_z(FRAC_PI_2)),
        build_hoop(0.9, Quat::from_rotation_x(0.5) * Quat::from_rotation_z(-0.3)),
        Mesh::revolve_profile(&axle_profile, 5).scale_by(Vec3::splat(radius_m)).rotate_by(tilt),
    ]
}
