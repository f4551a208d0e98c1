//! The reconstruction and the ring, against exact geometry.

use glam::{DQuat, DVec2, DVec3, UVec2, Vec3, dvec3, vec3};
use scanwave::render::ViewMode;
use serde_json::json;

use crate::support::{
    GltfFile, RenderFixture, compute_changed_fraction, get_rgb, load_built_in_level,
};

const SIZE: UVec2 = UVec2::new(161, 90);
const WORLD_OFFSETS: [DVec3; 2] = [DVec3::ZERO, dvec3(10_000.0, 300.0, -10_000.0)];

/// Returns a pixel's center, from −1 to 1 with y up.
fn compute_ndc(x: u32, y: u32) -> DVec2 {
    ((UVec2::new(x, y).as_dvec2() + 0.5) / SIZE.as_dvec2() * 2.0 - 1.0) * DVec2::new(1.0, -1.0)
}

/// Intersects the ray of a 60° camera's pixel with the horizontal plane at `height`.
fn intersect_floor(eye: DVec3, target: DVec3, height: f64, ndc: DVec2) -> Option<DVec3> {
    let forward = (target - eye).normalize();
    let right = forward.cross(DVec3::Y).normalize();
    let view_offset =
        ndc * 30_f64.to_radians().tan() * DVec2::new(f64::from(SIZE.x) / f64::from(SIZE.y), 1.0);
    let ray = forward + right * view_offset.x + right.cross(forward) * view_offset.y;
    let distance = (height - eye.y) / ray.y;
    (distance > 0.0).then(|| eye + ray * distance)
}

#[test]
fn rendered_positions_match_ray_plane_hits() {
    for (offset, is_rebased) in
        [(WORLD_OFFSETS[0], false), (WORLD_OFFSETS[1], false), (WORLD_OFFSETS[1], true)]
    {
        let mut floor =
            GltfFile::new_floor(400.0).with_value("/nodes/0/translation", json!(offset.to_array()));
        if !is_rebased {
            // Hidden geometry at the origin keeps the level in the file's coordinates.
            floor.add_box([0.0, -2.0, 0.0], [1.0; 3], json!({}));
            floor.add_node(json!({"name": "Spawn"}));
        }
        let level = floor.to_level();
        let origin = level.origin;
        assert_eq!(origin != DVec3::ZERO, is_rebased);
        let (eye, target) = (offset + dvec3(3.0, 6.0, 8.0), offset + dvec3(-4.0, 1.0, -9.0));
        let positions = RenderFixture::new(level)
            .set_camera((eye - origin).as_vec3(), (target - origin).as_vec3())
            .render_linear_image(ViewMode::WorldPosition, SIZE);
        let mut compared_count = 0;
        for (x, y, pixel) in positions.enumerate_pixels() {
            match intersect_floor(eye, target, offset.y, compute_ndc(x, y)) {
                None => assert_eq!(pixel[3], 0.0, "sky at {x},{y}"),
                Some(hit) if hit.distance(offset) < 150.0 => {
                    let error = get_rgb(pixel).as_dvec3().distance(hit) / hit.distance(eye);
                    assert!(pixel[3] == 1.0 && error < 1e-3, "{error} at {x},{y} near {offset}");
                    compared_count += 1;
                }
                Some(_) => {}
            }
        }
        assert!(compared_count > 8000, "{compared_count}");
    }
}

#[test]
fn classic_ring_matches_formula_from_random_cameras() {
    let mut fixture = RenderFixture::new(GltfFile::new_floor(600.0).to_level());
    fixture.state.settings_store.load_preset("classic").unwrap();
    fixture.apply_settings("scan.bar_color=0,0,0");
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..12 {
        let mut sample_symmetric = |half_range: f64| (random.f64() - 0.5) * 2.0 * half_range;
        let (origin, age_s) = (
            dvec3(sample_symmetric(20.0), 0.0, sample_symmetric(20.0)),
            0.8 + sample_symmetric(0.5),
        );
        let radius = 50.0 * age_s;
        let target =
            origin + DQuat::from_rotation_y(sample_symmetric(3.0)) * DVec3::X * (radius - 4.0);
        let eye = target
            + dvec3(sample_symmetric(25.0), 9.0 + sample_symmetric(6.0), sample_symmetric(25.0));
        let radiance = fixture
            .set_camera(eye.as_vec3(), target.as_vec3())
            .freeze_pulse(origin.as_vec3(), age_s as f32)
            .render_linear_image(ViewMode::Scan, SIZE);

        let mut ring_pixel_count = 0;
        for (x, y, pixel) in radiance.enumerate_pixels() {
            let distance = intersect_floor(eye, target, 0.0, compute_ndc(x, y))
                .map_or(f64::MAX, |hit| hit.distance(origin));
            let t = (1.0 - (radius - distance) / 10.0) as f32;
            if !(-0.005..1.005).contains(&t) {
                assert_eq!(get_rgb(pixel), Vec3::ZERO, "light at {distance} m with R = {radius}");
            } else if (0.01..0.89).contains(&t) {
                let edge = vec3(0.19, 0.33, 0.0).lerp(Vec3::ONE, t.powi(25));
                let expected = t * vec3(0.0, 1.0, 0.96).lerp(edge, t);
                assert!(
                    get_rgb(pixel).abs_diff_eq(expected, 0.01),
                    "{pixel:?} for {expected} at t = {t}"
                );
                ring_pixel_count += 1;
            }
        }
        assert!(ring_pixel_count > 100, "{ring_pixel_count}");
    }
}

#[test]
fn survey_skips_sky_no_scan_objects_and_outside_of_cone() {
    let mut file = GltfFile::new_floor(600.0);
    file.add_box([0.0, 1.0, -10.0], [3.0, 2.0, 1.0], json!({"no_scan": 1}));
    let mut fixture = RenderFixture::new(file.to_level());
    fixture
        .set_camera(vec3(0.0, 9.0, 14.0), vec3(0.0, 0.0, -14.0))
        .apply_settings("scan.cone=90 scan.easing=1 scan.speed=30")
        .freeze_pulse(Vec3::ZERO, 1.0);
    let (radiance, positions) = (
        fixture.render_linear_image(ViewMode::Scan, SIZE),
        fixture.render_linear_image(ViewMode::WorldPosition, SIZE),
    );
    let (mut lit_count, mut block_pixel_count) = (0, 0);
    for (radiance, position) in radiance.pixels().zip(positions.pixels()) {
        let (is_sky, point) = (position[3] == 0.0, get_rgb(position));
        let is_block = point.y > 0.05;
        if is_sky || is_block || point.length() > 30.1 || point.x.abs() > 0.1 - point.z {
            assert_eq!(get_rgb(radiance), Vec3::ZERO, "at {point}");
        }
        lit_count += usize::from(radiance[2] > 0.002);
        block_pixel_count += usize::from(is_block);
    }
    assert!(lit_count > 1000 && block_pixel_count > 30, "{lit_count} {block_pixel_count}");
}

#[test]
fn marks_grade_slopes_by_slope_limit() {
    let classify_brightest_mark = |degrees: f32, limit: u32| {
        let tilt = glam::Quat::from_rotation_x(degrees.to_radians());
        let mut fixture = RenderFixture::new(
            GltfFile::new_floor(60.0)
                .with_value("/nodes/0/rotation", json!(tilt.to_array()))
                .to_level(),
        );
        fixture.apply_settings(
            "scan.distance_lines=0 scan.contours=0 scan.outlines=0 scan.trail_glow=0",
        );
        fixture
            .apply_settings(&format!("scan.slope_limit={limit}"))
            .set_camera(tilt * vec3(0.0, 3.0, 0.5), Vec3::ZERO)
            .freeze_pulse(Vec3::ZERO, 1.0);
        let radiance = fixture.render_linear_image(ViewMode::Scan, SIZE);
        let brightest = radiance
            .pixels()
            .map(get_rgb)
            .max_by(|a, b| a.length().total_cmp(&b.length()))
            .unwrap();
        match brightest / brightest.max_element() {
            Vec3 { z: 1.0, .. } => "walkable",
            Vec3 { y: 0.5.., .. } => "steep",
            _ => "impassable",
        }
    };
    assert_eq!(
        [10.0, 43.0, 47.0].map(|degrees| classify_brightest_mark(degrees, 45)),
        ["walkable", "steep", "impassable"]
    );
    assert_eq!(classify_brightest_mark(47.0, 50), "steep");
}

#[test]
fn opening_scan_changes_only_pixels_behind_front() {
    let (mut fixture, size) = (RenderFixture::new(load_built_in_level()), UVec2::new(640, 360));
    // Bloom, FXAA and LODs would move light across the front, and x-rays through it.
    fixture.apply_settings(
        "bloom.intensity=0 render.antialias=false render.simplify=0 scan.reveal_time=0",
    );
    let before = fixture.render_image(ViewMode::Final, size);
    let origin = fixture.state.game.player.get_scan_origin();
    let after = fixture.freeze_pulse(origin, 1.5).render_image(ViewMode::Final, size);
    let positions = fixture.render_linear_image(ViewMode::WorldPosition, size);
    // The default scan: 240 m at a mean speed of 62 m/s, with an easing exponent of 1.08.
    let radius_m = 240.0 * (1.5 * 62.0 / 240.0_f32).powf(1.08);

    let (mut front_count, mut cyan_count) = (0, 0);
    for ((before, after), position) in before.pixels().zip(after.pixels()).zip(positions.pixels()) {
        let behind_front_m = radius_m - get_rgb(position).distance(origin);
        if position[3] == 0.0 || behind_front_m < -0.01 {
            assert_eq!(before, after, "{behind_front_m} m behind the front");
        } else if (0.3..0.7).contains(&behind_front_m) {
            front_count += 1;
            cyan_count += u32::from(after[2] > 150 && after[2] > after[0] && after[1] > before[1]);
        }
    }
    assert!(
        front_count > 100 && cyan_count > front_count * 9 / 10,
        "{cyan_count} of {front_count}"
    );
    let changed_fraction = compute_changed_fraction(&before, &after, 12);
    assert!(changed_fraction > 0.2, "{changed_fraction}");
}
