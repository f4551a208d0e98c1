//! A view with MSAA, or one of several in a submit, matches the same view drawn alone.

use scanwave::{
    effects::scan::{Frustum, Pulse, Scan, ScanInput, ScanSettings},
    glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4, uvec2, vec2, vec3},
    gpu::{Gpu, HDR_FORMAT, PassDesc, Rect, Target},
    wgpu,
};

use crate::support::{
    Camera, Image, ONE_8_BIT_STEP, assert_images_match,
    blocks::{Blocks, DEPTH_FORMAT},
    compute_errors, count_differing_pixels, create_hdr_target, create_pulses, open_gpu, read_image,
    submit_and_read,
};

const SIZE: UVec2 = uvec2(320, 200);
const WHOLE: Rect = Rect { origin: UVec2::ZERO, size: SIZE };
const EYES: [Vec3; 2] = [vec3(14.0, 16.0, 42.0), vec3(-24.0, 11.0, 9.0)];
/// WebGPU's sample positions for 4x MSAA, from a pixel's top left.
const SAMPLE_POSITIONS: [Vec2; 4] =
    [vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875)];

fn get_presets() -> [ScanSettings; 2] {
    [ScanSettings::default(), ScanSettings::classic()]
}

fn draw_alone(
    gpu: &Gpu,
    settings: &ScanSettings,
    camera: Camera,
    pulses: &[Pulse],
    sample_count: u32,
) -> Image {
    let (blocks, mut encoder) =
        (Blocks::new(&gpu.device, SIZE, HDR_FORMAT, sample_count), gpu.encoder());
    camera.render_blocks(&blocks, &mut blocks.begin_pass(&mut encoder), WHOLE);
    let input = ScanInput { frustum: &camera.compute_frustum(), depth: &blocks.depth_view, pulses };
    let color = Target::from(&blocks.color);
    Scan::new(gpu).draw(&mut encoder, settings, input, &color);
    submit_and_read(gpu, encoder, &color)
}

/// Returns `camera`, shifted so that each pixel's center sees what is at `position` in that pixel.
fn jitter_camera(camera: Camera, position: Vec2) -> Camera {
    let offset_ndc = (position - 0.5) * vec2(-2.0, 2.0) / SIZE.as_vec2();
    Camera {
        clip_from_view: Mat4::from_translation(offset_ndc.extend(0.0)) * camera.clip_from_view,
        ..camera
    }
}

/// Returns the raw depth at each of the four sample positions, from four single-sampled renders.
fn render_sample_depths(gpu: &Gpu, camera: Camera) -> [Vec<f32>; 4] {
    use scanwave::effects::scan::{ScanDebugMode, ScanDebugPass};
    let blocks = Blocks::new(&gpu.device, SIZE, HDR_FORMAT, 1);
    let output = Target::new(gpu, "depth", SIZE, wgpu::TextureFormat::Rgba32Float);
    SAMPLE_POSITIONS.map(|position| {
        let mut encoder = gpu.encoder();
        jitter_camera(camera, position).render_blocks(
            &blocks,
            &mut blocks.begin_pass(&mut encoder),
            WHOLE,
        );
        let input = ScanInput {
            frustum: &camera.compute_frustum(),
            depth: &blocks.depth_view,
            pulses: &[],
        };
        ScanDebugPass::new(gpu).draw(&mut encoder, ScanDebugMode::Depth, input, &output);
        submit_and_read(gpu, encoder, &output).iter().map(|pixel| pixel.x).collect()
    })
}

/// Returns whether each pixel is within `radius_px` of a silhouette or a crease. Raw depth is linear
/// on a plane, so these are the pixels where its second difference is not zero.
fn find_edges(gpu: &Gpu, camera: Camera, radius_px: isize) -> Vec<bool> {
    let depths = render_sample_depths(gpu, camera);
    let width = SIZE.x as isize;
    let is_edge = |index: isize| {
        depths.iter().any(|depth| {
            let load = |index: isize| depth.get(index as usize).copied().unwrap_or(-1.0);
            [1, width].iter().any(|step| {
                (load(index - step) + load(index + step) - 2.0 * load(index)).abs()
                    > 1e-4 * load(index).abs()
            })
        })
    };
    let offsets = || {
        (-radius_px..=radius_px).flat_map(|y| (-radius_px..=radius_px).map(move |x| y * width + x))
    };
    (0..SIZE.element_product() as isize)
        .map(|index| offsets().any(|offset| is_edge(index + offset)))
        .collect()
}

#[test]
fn views_in_one_submit_match_views_drawn_alone() {
    let (gpu, pulses) = (open_gpu(), create_pulses());
    let cameras = EYES.map(|eye| Camera::new(eye, SIZE));
    for (settings, sample_count) in
        get_presets().iter().flat_map(|settings| [(settings, 1), (settings, 4)])
    {
        let (mut scan, mut encoder) = (Scan::new(&gpu), gpu.encoder());
        let targets = cameras.map(|camera| {
            let blocks = Blocks::new(&gpu.device, SIZE, HDR_FORMAT, sample_count);
            camera.render_blocks(&blocks, &mut blocks.begin_pass(&mut encoder), WHOLE);
            let input = ScanInput {
                frustum: &camera.compute_frustum(),
                depth: &blocks.depth_view,
                pulses: &pulses,
            };
            scan.draw(&mut encoder, settings, input, &Target::from(&blocks.color));
            Target::from(&blocks.color)
        });
        gpu.queue.submit([encoder.finish()]);
        for (target, camera) in targets.iter().zip(cameras) {
            let expected = draw_alone(&gpu, settings, camera, &pulses, sample_count);
            let unscanned = draw_alone(&gpu, settings, camera, &[], sample_count);
            assert!(count_differing_pixels(&expected, &unscanned) > 3000);
            assert_images_match(
                &read_image(&gpu, target),
                &expected,
                &format!("{:?}, {sample_count}x", settings.style),
            );
        }
    }
}

#[test]
fn split_screen_matches_views_drawn_alone() {
    let (gpu, pulses) = (open_gpu(), create_pulses());
    let views = [(EYES[0], uvec2(0, 0)), (EYES[1], uvec2(SIZE.x, 26))]
        .map(|(eye, origin)| (Camera::new(eye, SIZE), Rect { origin, size: SIZE }));
    for (settings, sample_count) in
        get_presets().iter().flat_map(|settings| [(settings, 1), (settings, 4)])
    {
        for uses_host_pass in [false, true] {
            let blocks = Blocks::new(
                &gpu.device,
                SIZE * uvec2(2, 1) + uvec2(0, 26),
                HDR_FORMAT,
                sample_count,
            );
            let (mut scan, mut encoder, color) =
                (Scan::new(&gpu), gpu.encoder(), Target::from(&blocks.color));
            let mut pass = blocks.begin_pass(&mut encoder);
            views
                .iter()
                .for_each(|(camera, viewport)| camera.render_blocks(&blocks, &mut pass, *viewport));
            drop(pass);

            let mut prepared_views = Vec::new();
            for (camera, viewport) in views {
                let input = ScanInput {
                    frustum: &camera.compute_frustum(),
                    depth: &blocks.depth_view,
                    pulses: &pulses,
                };
                let pass = PassDesc {
                    depth_format: Some(DEPTH_FORMAT),
                    viewport,
                    ..color.get_pass_desc()
                };
                match uses_host_pass {
                    true => prepared_views.push(scan.prepare(settings, input, &pass)),
                    false => {
                        scan.draw(&mut encoder, settings, input, &color.with_viewport(viewport))
                    }
                }
            }
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &color.view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &blocks.depth_view,
                    depth_ops: None,
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            prepared_views.into_iter().for_each(|prepared| prepared.render(&mut pass));
            drop(pass);
            gpu.queue.submit([encoder.finish()]);

            for (camera, viewport) in views {
                let case = format!(
                    "{:?}, {sample_count}x, host pass {uses_host_pass}, {viewport:?}",
                    settings.style
                );
                let expected = draw_alone(&gpu, settings, camera, &pulses, sample_count);
                assert_images_match(
                    &read_image(&gpu, &color.with_viewport(viewport)),
                    &expected,
                    &case,
                );
            }
        }
    }
}

#[test]
fn msaa_matches_single_sampled_view_away_from_edges() {
    let (gpu, pulses) = (open_gpu(), create_pulses());
    for camera in EYES.map(|eye| Camera::new(eye, SIZE)) {
        let is_edge = find_edges(&gpu, camera, 1);
        let mask_edges = |image: Image| -> Image {
            image
                .into_iter()
                .zip(&is_edge)
                .map(|(pixel, &is_edge)| if is_edge { Vec4::ZERO } else { pixel })
                .collect()
        };
        for settings in &get_presets() {
            let [expected, actual] =
                [1, 4].map(|count| mask_edges(draw_alone(&gpu, settings, camera, &pulses, count)));
            let unscanned = mask_edges(draw_alone(&gpu, settings, camera, &[], 1));
            assert!(count_differing_pixels(&expected, &unscanned) > 1000);
            assert_images_match(&actual, &expected, &format!("{:?}", settings.style));
        }
    }
}

/// A wide ring is smooth, so four jittered renders give the right color at every silhouette.
#[test]
fn msaa_silhouettes_match_supersampling() {
    let (gpu, camera) = (open_gpu(), Camera::new(vec3(-24.0, 6.0, 9.0), SIZE));
    let settings = ScanSettings {
        width: 200.0,
        range: 1000.0,
        bar_color: scanwave::settings::Rgb(0.0, 0.0, 0.0),
        ..ScanSettings::classic()
    };
    let pulses = [Pulse::new(vec3(-24.0, 6.0, 9.0), 4.0)];
    let render_light = |camera, sample_count| {
        let [scanned, unscanned] = [&pulses[..], &[]]
            .map(|pulses| draw_alone(&gpu, &settings, camera, pulses, sample_count));
        scanned
            .iter()
            .zip(unscanned)
            .map(|(scanned, unscanned)| scanned - unscanned)
            .collect::<Image>()
    };
    let samples = SAMPLE_POSITIONS.map(|position| render_light(jitter_camera(camera, position), 1));
    let expected: Image = (0..samples[0].len())
        .map(|index| samples.iter().map(|image| image[index]).sum::<Vec4>() / 4.0)
        .collect();

    // The same depth buffer, with a color target that is already resolved.
    let (blocks, mut encoder) = (Blocks::new(&gpu.device, SIZE, HDR_FORMAT, 4), gpu.encoder());
    camera.render_blocks(&blocks, &mut blocks.begin_pass(&mut encoder), WHOLE);
    let input = ScanInput {
        frustum: &camera.compute_frustum(),
        depth: &blocks.depth_view,
        pulses: &pulses,
    };
    let resolved = create_hdr_target(&gpu, SIZE);
    Scan::new(&gpu).draw(&mut encoder, &settings, input, &resolved);

    let count_errors = |image: &Image| {
        compute_errors(image, &expected)
            .into_iter()
            .filter(|&error| error > 2.0 * ONE_8_BIT_STEP)
            .count()
    };
    let aliased_count = count_errors(&render_light(camera, 1));
    assert!(aliased_count > 500, "only {aliased_count} pixels are on a silhouette");
    for actual in [render_light(camera, 4), submit_and_read(&gpu, encoder, &resolved)] {
        // Vertices snap to the subpixel grid differently when the camera is jittered.
        assert!(
            count_errors(&actual) < aliased_count / 50,
            "{} of {aliased_count}",
            count_errors(&actual)
        );
    }
}

#[test]
fn scissor_limits_scan_without_moving_it() {
    let (gpu, pulses, settings) = (open_gpu(), create_pulses(), ScanSettings::default());
    let (camera, scissor) = (Camera::new(EYES[0], SIZE), Rect::new(101, 63, 120, 71));
    let (blocks, mut encoder) = (Blocks::new(&gpu.device, SIZE, HDR_FORMAT, 1), gpu.encoder());
    camera.render_blocks(&blocks, &mut blocks.begin_pass(&mut encoder), WHOLE);
    let input = ScanInput {
        frustum: &camera.compute_frustum(),
        depth: &blocks.depth_view,
        pulses: &pulses,
    };
    let color = Target::from(&blocks.color);
    Scan::new(&gpu).draw(&mut encoder, &settings, input, &color.with_scissor(scissor));

    let [scanned, mut expected] =
        [&pulses[..], &[]].map(|pulses| draw_alone(&gpu, &settings, camera, pulses, 1));
    for y in 63..63 + 71 {
        let row = y * SIZE.x as usize + 101..y * SIZE.x as usize + 101 + 120;
        expected[row.clone()].copy_from_slice(&scanned[row]);
    }
    assert_images_match(&submit_and_read(&gpu, encoder, &color), &expected, "scissor");
}

#[test]
fn z_up_world_matches_same_scene_with_y_up() {
    let (gpu, camera) = (open_gpu(), Camera::new(EYES[0], SIZE));
    let settings = ScanSettings { cone: 120.0, spin: 40.0, ..Default::default() };
    let z_up_from_y_up = Mat4::from_cols(Vec4::X, Vec4::Z, Vec4::NEG_Y, Vec4::W);
    assert!(Quat::from_mat4(&z_up_from_y_up).mul_vec3(Vec3::Y).abs_diff_eq(Vec3::Z, 1e-6));
    let draw_z_up = |up: Vec3| {
        let (blocks, mut encoder) = (Blocks::new(&gpu.device, SIZE, HDR_FORMAT, 1), gpu.encoder());
        camera.render_blocks(&blocks, &mut blocks.begin_pass(&mut encoder), WHOLE);
        let frustum =
            Frustum::new(camera.clip_from_view, z_up_from_y_up * camera.view_from_world.inverse())
                .with_up(up);
        let pulses = create_pulses()
            .map(|pulse| Pulse::new(z_up_from_y_up.transform_point3(pulse.origin), pulse.age_s));
        let input = ScanInput { frustum: &frustum, depth: &blocks.depth_view, pulses: &pulses };
        Scan::new(&gpu).draw(&mut encoder, &settings, input, &Target::from(&blocks.color));
        submit_and_read(&gpu, encoder, &Target::from(&blocks.color))
    };
    let expected = draw_alone(&gpu, &settings, camera, &create_pulses(), 1);
    assert_images_match(&draw_z_up(Vec3::Z), &expected, "+Z up");
    assert!(count_differing_pixels(&draw_z_up(Vec3::Y), &expected) > 500);

    // After 0.5 s the cone points 20° from +Y towards +X, and is 60° wide on each side.
    let is_covered = |degrees: f32| {
        let point = Quat::from_rotation_z(-degrees.to_radians()) * vec3(0.0, 10.0, 4.0);
        Pulse::new(Vec3::ZERO, 0.5).covers_point(&settings, point, Vec3::Z)
    };
    assert_eq!([-42.0, -38.0, 78.0, 82.0].map(is_covered), [false, true, true, false]);
}
