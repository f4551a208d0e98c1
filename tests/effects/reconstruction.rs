//! The reconstruction against exact geometry, for every depth convention.

use glam::{DQuat, DVec2, DVec3, Mat4, UVec2, Vec3, camera::rh::proj::directx as project, dvec3};
use scanwave::{
    effects::scan::{Frustum, ScanDebugMode, ScanDebugPass, ScanInput},
    gpu::{Target, read_pixels},
};

const SIZE: UVec2 = UVec2::new(161, 90);
const WORLD_OFFSETS: [DVec3; 2] = [DVec3::ZERO, dvec3(10_000.0, 300.0, -10_000.0)];

/// Returns a pixel's center, from −1 to 1 with y up.
fn compute_ndc(x: u32, y: u32) -> DVec2 {
    ((UVec2::new(x, y).as_dvec2() + 0.5) / SIZE.as_dvec2() * 2.0 - 1.0) * DVec2::new(1.0, -1.0)
}

#[test]
fn reconstruction_matches_plane_for_every_projection() {
    let (near, far, fov) = (0.5, 500.0, 1.0_f32);
    let half = (fov / 2.0).tan();
    // Each with its window at distance 1 (left, right, bottom, top), and its far plane's depth.
    let (centered, off_axis) = ([-1.6 * half, 1.6 * half, -half, half], [-0.2, 1.1, -0.7, 0.3]);
    let [left, right, bottom, top] = off_axis.map(|edge| edge * near);
    let cameras = [
        ("standard", project::perspective(fov, 1.6, near, far), centered, 1.0),
        ("reversed", project::perspective(fov, 1.6, far, near), centered, 0.0),
        ("infinite", project::perspective_infinite(fov, 1.6, near), centered, 1.0),
        ("infinite reversed", project::perspective_infinite_reverse(fov, 1.6, near), centered, 0.0),
        ("off-axis", project::frustum(left, right, bottom, top, near, far), off_axis, 1.0),
        (
            "orthographic",
            project::orthographic(-9.0, 7.0, -4.0, 5.0, near, far),
            [-9.0, 7.0, -4.0, 5.0],
            1.0,
        ),
        (
            "orthographic reversed",
            project::orthographic(-9.0, 7.0, -4.0, 5.0, far, near),
            [-9.0, 7.0, -4.0, 5.0],
            0.0,
        ),
    ];
    let gpu = crate::support::open_gpu();
    let mut debug_pass = ScanDebugPass::new(&gpu);
    let depth = Target::new(&gpu, "depth", SIZE, wgpu::TextureFormat::R32Float);
    let output = Target::new(&gpu, "positions", SIZE, wgpu::TextureFormat::Rgba32Float);
    let rotation = DQuat::from_euler(glam::EulerRot::YXZ, 2.0, -0.4, 0.3);
    let (normal, plane_distance) = (dvec3(0.3, 0.5, 1.0), 30.0);

    for ((name, clip_from_view, window, sky_depth), eye) in
        cameras.iter().flat_map(|camera| WORLD_OFFSETS.map(|eye| (*camera, eye)))
    {
        let [left, right, bottom, top] = window.map(f64::from);
        let compute_view_hit = |index: u32| {
            let fraction = (compute_ndc(index % SIZE.x, index / SIZE.x) + 1.0) / 2.0;
            let window_point = dvec3(
                left + (right - left) * fraction.x,
                bottom + (top - bottom) * fraction.y,
                0.0,
            );
            let (start, ray) = match name.starts_with("orthographic") {
                true => (window_point, DVec3::NEG_Z),
                false => (DVec3::ZERO, window_point - DVec3::Z),
            };
            // The top row is left as sky.
            (index >= SIZE.x)
                .then(|| start - ray * (plane_distance + normal.dot(start)) / normal.dot(ray))
        };
        let hits: Vec<_> = (0..SIZE.element_product()).map(compute_view_hit).collect();
        let project_depth = |hit: DVec3| clip_from_view.as_dmat4().project_point3(hit).z as f32;
        let depths: Vec<f32> =
            hits.iter().map(|hit| hit.map_or(sky_depth, project_depth)).collect();
        depth.write(&gpu, bytemuck::cast_slice(&depths));

        let frustum = Frustum::new(
            clip_from_view,
            Mat4::from_rotation_translation(rotation.as_quat(), eye.as_vec3()),
        );
        let mut encoder = gpu.encoder();
        debug_pass.draw(
            &mut encoder,
            ScanDebugMode::WorldPosition,
            ScanInput { frustum: &frustum, depth: &depth.view, pulses: &[] },
            &output,
        );
        gpu.queue.submit([encoder.finish()]);
        for (pixel, hit) in read_pixels(&gpu, &output).unwrap().iter().zip(hits) {
            assert_eq!(pixel[3] == 1.0, hit.is_some(), "{name}");
            if let Some(hit) = hit {
                let error = Vec3::from_slice(pixel).as_dvec3().distance(eye + rotation * hit)
                    / hit.length();
                assert!(error < 1e-3, "{name} at {eye}: {error}");
            }
        }
    }
}
