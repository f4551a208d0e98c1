//! The scan, added to a renderer that knows nothing about it. Writes `bare_scan.png`.
//!
//! `cargo run --example bare_scan --no-default-features`

mod common;

use common::blocks::Blocks;
use scanwave::{
    effects::scan::{Frustum, Pulse, Scan, ScanInput, ScanSettings},
    glam::{UVec2, Vec3, camera::rh},
    gpu::{Gpu, Target},
};

const SIZE: UVec2 = UVec2::new(960, 540);

fn main() -> common::Result<()> {
    let Gpu { device, queue, .. } = common::open_gpu()?;
    let aspect = SIZE.x as f32 / SIZE.y as f32;
    let clip_from_view = rh::proj::directx::perspective_infinite_reverse(1.0, aspect, 0.5);
    let view_from_world = rh::view::look_at_mat4(Vec3::new(14.0, 22.0, 52.0), Vec3::ZERO, Vec3::Y);

    let mut encoder = device.create_command_encoder(&Default::default());
    let blocks = Blocks::new(&device, SIZE, common::FORMAT, 1);
    blocks.render(&mut blocks.begin_pass(&mut encoder), clip_from_view * view_from_world);
    let Blocks { color, depth_view, .. } = blocks;

    // Once, at the start.
    let gpu = Gpu::new(&device, &queue);
    let mut scan = Scan::new(&gpu);
    let settings = ScanSettings::default();

    // Each frame, after the opaque geometry. A pulse is an origin and an age in seconds.
    let frustum = Frustum::new(clip_from_view, view_from_world.inverse());
    let pulses = [Pulse::new(Vec3::ZERO, 0.65)];
    let input = ScanInput { frustum: &frustum, depth: &depth_view, pulses: &pulses };
    scan.draw(&mut encoder, &settings, input, &Target::from(&color));

    common::submit_and_save(&gpu, encoder, &Target::from(&color), "bare_scan.png")
}
