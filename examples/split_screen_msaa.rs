//! Two views with 4x MSAA, recorded into the host's own render pass in one submit. Writes
//! `split_screen_msaa.png`.
//!
//! `cargo run --example split_screen_msaa --no-default-features`

mod common;

use common::blocks::Blocks;
use scanwave::{
    effects::scan::{Frustum, Pulse, Scan, ScanInput, ScanSettings},
    glam::{UVec2, Vec3, camera::rh},
    gpu::{PassDesc, Rect, Target},
    wgpu,
};

const SIZE: UVec2 = UVec2::new(1280, 540);
const SAMPLE_COUNT: u32 = 4;
/// Each player's viewport and camera position.
const VIEWS: [(Rect, Vec3); 2] = [
    (Rect::new(0, 0, 636, 540), Vec3::new(14.0, 26.0, 56.0)),
    (Rect::new(644, 0, 636, 540), Vec3::new(-24.0, 12.0, 9.0)),
];

fn main() -> common::Result<()> {
    let gpu = common::open_gpu()?;
    let blocks = Blocks::new(&gpu.device, SIZE, common::FORMAT, SAMPLE_COUNT);
    let resolved = Target::new(&gpu, "resolved", SIZE, common::FORMAT);
    let mut scan = Scan::new(&gpu);
    let (settings, pulses) = (ScanSettings::default(), [Pulse::new(Vec3::ZERO, 0.65)]);
    let mut encoder = gpu.encoder();

    let mut scene_pass = blocks.begin_pass(&mut encoder);
    let prepared_views = VIEWS.map(|(viewport, eye)| {
        let (origin, size) = (viewport.origin.as_vec2(), viewport.size.as_vec2());
        let clip_from_view =
            rh::proj::directx::perspective_infinite_reverse(1.0, size.x / size.y, 0.5);
        let view_from_world = rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
        scene_pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        blocks.render(&mut scene_pass, clip_from_view * view_from_world);

        // Once for each view. `PassDesc` describes the render pass that it will be recorded into.
        let frustum = Frustum::new(clip_from_view, view_from_world.inverse());
        let input = ScanInput { frustum: &frustum, depth: &blocks.depth_view, pulses: &pulses };
        let pass = PassDesc {
            color_format: common::FORMAT,
            depth_format: None,
            sample_count: SAMPLE_COUNT,
            viewport,
        };
        scan.prepare(&settings, input, &pass)
    });
    drop(scene_pass);

    // A pass that does not write depth, such as the one for transparent objects. It also resolves.
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &blocks.color.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: Some(&resolved.view),
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Discard },
        })],
        ..Default::default()
    });
    for prepared in &prepared_views {
        prepared.render(&mut pass);
    }
    drop(pass);

    common::submit_and_save(&gpu, encoder, &resolved, "split_screen_msaa.png")
}
