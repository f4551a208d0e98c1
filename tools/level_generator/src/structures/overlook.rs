//! The overlook: the raised circular platform at the spawn point.

use glam::{Vec3, Vec3Swizzles, vec3};

use crate::{
    layout::OVERLOOK,
    masonry::{FIELDSTONE, MARBLE},
    material::Material,
    mesh::Mesh,
    palette,
    props::lanterns,
    scene::Scene,
};

pub fn add_overlook(scene: &mut Scene) {
    FIELDSTONE.add_circular_paving(scene, OVERLOOK, 5.6, 0.8);
    let foundation = Mesh::revolve_profile(&[(5.6, -0.5), (5.6, -0.1), (0.0, -0.1)], 24);
    scene.add_object(Material::Stone, palette::DARK_STONE, foundation.translate_by(OVERLOOK));
    // The retaining wall ends at floor level at the azimuths of the path and the stairs.
    let compute_wall_height_m = |azimuth: f32| match azimuth {
        _ if (azimuth + 1.45).abs() < 0.45 || azimuth.abs() > 2.75 => 7.0,
        _ if azimuth.abs() > 2.4 => 7.6,
        _ => 8.0 + 0.3 * (azimuth * 3.0).sin(),
    };
    FIELDSTONE.add_circular_wall(scene, OVERLOOK - Vec3::Y * 6.92, 5.75, 9.0, |azimuth, y_m| {
        y_m < compute_wall_height_m(azimuth)
    });
    let pillar_style = FIELDSTONE.with_block_size(1.5, 0.8, 1.5);
    for (offset, intact_fraction) in
        [(vec3(-11.0, -4.6, -18.0), 1.0), (vec3(-9.4, -7.4, -20.4), 0.5)]
    {
        let column_base = OVERLOOK + offset;
        let pillar_base = scene.sample_footprint(column_base.xz(), 1.0).base - Vec3::Y * 0.3;
        pillar_style.add_pillar(scene, pillar_base, column_base.y, Vec3::X);
        MARBLE.add_column(scene, column_base, 0.45, intact_fraction);
    }
    MARBLE.add_archway(
        scene,
        OVERLOOK + vec3(-8.5, 0.0, -1.3),
        OVERLOOK + vec3(-8.2, 0.0, 3.3),
        2.6,
    );
    lanterns::add_post_lantern(scene, OVERLOOK + vec3(3.9, 0.0, -2.6), Vec3::NEG_X);
}
