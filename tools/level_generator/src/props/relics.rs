//! The six collectible relics and their pedestals. Each relic is modeled with its base at y = 0.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, vec3};

use super::armillary::build_armillary_frame;
use crate::{
    layout, material::Material, math::azimuth_to_direction, mesh::Mesh, palette, scene::Scene,
};

const PEDESTAL_HEIGHT_M: f32 = 0.95;
const PEDESTAL_PROFILE: [(f32, f32); 7] = [
    (0.5, -0.3),
    (0.48, 0.2),
    (0.3, 0.32),
    (0.26, 0.75),
    (0.42, 0.88),
    (0.4, PEDESTAL_HEIGHT_M),
    (0.0, PEDESTAL_HEIGHT_M),
];

pub fn add_relics(scene: &mut Scene) {
    for (label, position, meshes) in [
        ("Spyglass", layout::WATCH_POST, build_spyglass()),
        ("Star stone", layout::STONE_CIRCLE, build_star_stone()),
        ("Hourglass", layout::COTTAGE, build_hourglass()),
        ("Astrolabe", layout::HALL_RELIC, build_astrolabe()),
        ("Moon lens", layout::SHRINE, build_moon_lens()),
        ("Orrery", layout::ANNEX, build_orrery()),
    ] {
        let material =
            if position == layout::HALL_RELIC { Material::Hall } else { Material::Stone };
        let pedestal = Mesh::revolve_profile(&PEDESTAL_PROFILE, 8).translate_by(position);
        scene.add_object(material, palette::PALE_STONE, pedestal);
        for mesh in meshes {
            let mesh = mesh.translate_by(position + Vec3::Y * PEDESTAL_HEIGHT_M);
            scene.add_object(Material::Gold, Vec3::ONE, mesh).relic_label = Some(label);
        }
    }
}

fn build_stand() -> Mesh {
    Mesh::revolve_profile(&[(0.22, 0.0), (0.2, 0.05), (0.04, 0.12), (0.035, 0.3), (0.0, 0.32)], 8)
}

fn build_spyglass() -> Vec<Mesh> {
    let barrel_profile = [
        (0.0, -0.45),
        (0.05, -0.45),
        (0.05, -0.2),
        (0.075, -0.2),
        (0.08, 0.15),
        (0.11, 0.15),
        (0.125, 0.55),
        (0.0, 0.52),
    ];
    let barrel = Mesh::revolve_profile(&barrel_profile, 8)
        .rotate_by(Quat::from_rotation_x(1.0))
        .translate_by(Vec3::Y * 0.36);
    vec![build_stand(), barrel]
}

fn build_star_stone() -> Vec<Mesh> {
    let build_spike = |index: u8| {
        Mesh::revolve_profile(&[(0.11, 0.0), (0.0, 0.42)], 4)
            .rotate_by(Quat::from_rotation_x(PI * f32::from(index) / 4.0))
            .translate_by(Vec3::Y * 0.6)
    };
    (0..8).map(build_spike).chain([build_stand()]).collect()
}

fn build_hourglass() -> Vec<Mesh> {
    let body_profile = [
        (0.28, 0.0),
        (0.28, 0.07),
        (0.2, 0.07),
        (0.2, 0.2),
        (0.03, 0.42),
        (0.2, 0.64),
        (0.2, 0.77),
        (0.28, 0.77),
        (0.28, 0.84),
        (0.0, 0.84),
    ];
    let build_post = |index: u8| {
        Mesh::revolve_profile(&[(0.018, 0.0), (0.018, 0.8)], 4)
            .translate_by(azimuth_to_direction(2.1 * f32::from(index)) * 0.24)
    };
    (0..3).map(build_post).chain([Mesh::revolve_profile(&body_profile, 8)]).collect()
}

fn build_astrolabe() -> Vec<Mesh> {
    build_armillary_frame(0.36, 0.08, 16)
        .into_iter()
        .chain([Mesh::build_sphere(0.15, 8)])
        .map(|mesh| mesh.translate_by(Vec3::Y * 0.64))
        .chain([build_stand()])
        .collect()
}

fn build_moon_lens() -> Vec<Mesh> {
    let rotation = Quat::from_rotation_y(0.6) * Quat::from_rotation_x(FRAC_PI_2);
    let lens = Mesh::build_sphere(0.27, 12).scale_by(vec3(1.0, 0.3, 1.0));
    vec![
        build_stand(),
        lens.rotate_by(rotation).translate_by(Vec3::Y * 0.6),
        Mesh::build_hoop(0.34, 0.07, 16).rotate_by(rotation).translate_by(Vec3::Y * 0.63),
    ]
}

fn build_orrery() -> Vec<Mesh> {
    let build_planet = |index: u8| {
        let offset =
            azimuth_to_direction(2.3 * f32::from(index)) * (0.24 + 0.07 * f32::from(index));
        let arm_path = [
            (Vec3::Y * 0.22, 0.014),
            (offset + Vec3::Y * 0.25, 0.014),
            (offset + Vec3::Y * 0.5, 0.014),
        ];
        let planet = Mesh::build_sphere(0.065, 8).translate_by(offset + Vec3::Y * 0.54);
        [Mesh::build_tube(&arm_path, 4), planet]
    };
    let sun = Mesh::build_sphere(0.16, 10).translate_by(Vec3::Y * 0.45);
    (0..4).flat_map(build_planet).chain([build_stand(), sun]).collect()
}
