//! Culling and levels of detail preserve the image.

use glam::{UVec2, Vec3};
use image::Rgba;
use scanwave::{game::RayHit, level::AlphaMode, render::ViewMode};

use crate::support::{RenderFixture, compute_changed_fraction, get_rgb, load_built_in_level};

const SIZE: UVec2 = UVec2::new(320, 180);

/// Cameras along the tour, and behind walls and pillars where much is occluded.
fn list_cameras() -> Vec<(Vec3, Vec3)> {
    let level = load_built_in_level();
    let tour = level
        .find_markers_by_prefix("Tour")
        .into_iter()
        .map(|marker| (marker.position, marker.forward));
    let occluded_views = [
        (Vec3::new(50.0, 4.7, 39.0), Vec3::new(-0.3, 0.0, -1.0)),
        (Vec3::new(13.5, 6.0, 64.5), Vec3::new(1.0, 0.0, -1.0)),
        (Vec3::new(0.0, 5.5, 36.0), Vec3::new(0.3, 0.0, -1.0)),
    ];
    tour.chain(occluded_views).collect()
}

#[test]
fn culling_keeps_nearest_ray_hit() {
    let mut fixture = RenderFixture::new(load_built_in_level());
    fixture.apply_settings("mask.threshold=0");
    for (eye, forward) in list_cameras() {
        let positions = fixture
            .set_camera(eye, eye + forward)
            .render_linear_image(ViewMode::WorldPosition, SIZE);
        let rays = fixture.render_linear_image(ViewMode::Rays, SIZE);
        let (collision, level) =
            (fixture.state.game.get_collision(), fixture.state.game.get_level());
        // No visible surface may lie between the eye and the rendered position.
        let has_nearer_hit = |(position, ray): &(&Rgba<f32>, &Rgba<f32>)| {
            let (direction, far_m) = get_rgb(ray).normalize_and_length();
            let distance_m =
                if position[3] == 0.0 { far_m } else { get_rgb(position).distance(eye) };
            let is_visible = |hit: &RayHit| {
                let material = level.get_material(&level.instances[hit.instance]);
                hit.is_front && material.alpha == AlphaMode::Opaque
            };
            collision.cast_ray(eye, direction, 0.95 * distance_m, is_visible).is_some()
        };
        let missing_count = positions.pixels().zip(rays.pixels()).filter(has_nearer_hit).count();
        // The rasterizer snaps vertices to 1/256 of a pixel, so it may differ on a silhouette.
        assert!(
            missing_count < positions.pixels().len() / 1000,
            "{missing_count} pixels from {eye}"
        );
    }
}

#[test]
fn lod_changes_under_one_percent_of_pixels() {
    let (mut fixture, size) = (RenderFixture::new(load_built_in_level()), 2 * SIZE);
    for (eye, forward) in list_cameras() {
        let [original, simplified] = ["render.simplify=0", "render.simplify=1"].map(|setting| {
            fixture
                .set_camera(eye, eye + forward)
                .apply_settings(setting)
                .render_image(ViewMode::Final, size)
        });
        let fraction = compute_changed_fraction(&original, &simplified, 24);
        assert!(original != simplified && fraction < 0.01, "{fraction} from {eye}");
    }
}
