//! A steady frame creates no GPU object. wgpu's API trace reports each creation.

use std::cell::RefCell;

use scanwave::{
    effects::{
        bloom::Bloom,
        blur::{Blur, BlurMethod},
        glass::{Glass, Panel},
        mask::MaskSettings,
        scan::{Scan, ScanInput},
    },
    glam::{Vec2, Vec3, uvec2},
    gpu::{HDR_FORMAT, Rect, Target},
};

use crate::{
    image_views::StackEffects,
    mask::MaskHost,
    support::{Camera, blocks::Blocks, create_hdr_target, create_pulses, open_gpu},
};

thread_local! {
    /// Per thread, because tests run in parallel.
    static CREATED_OBJECTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct CreationLogger;

impl log::Log for CreationLogger {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("wgpu_core::device")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata())
            && let Some(call) = record.args().to_string().strip_prefix("Device::create_")
            && !call.starts_with("command_encoder")
        {
            let object = call.split(['(', ' ']).next().unwrap();
            CREATED_OBJECTS.with_borrow_mut(|objects| objects.push(object.into()));
        }
    }

    fn flush(&self) {}
}

#[test]
fn steady_frames_with_ping_pong_inputs_create_no_gpu_objects() {
    log::set_logger(&CreationLogger).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    let gpu = open_gpu();
    let (size, viewports) = (uvec2(96, 40), [Rect::new(0, 0, 56, 40), Rect::new(56, 0, 40, 40)]);
    let attachments = [1, 4].map(|sample_count| {
        let blocks = Blocks::new(&gpu.device, size, HDR_FORMAT, sample_count);
        (Target::from(&blocks.color), blocks.depth_view, create_hdr_target(&gpu, size))
    });
    let (mut scan, mut blur, mut glass) = (Scan::new(&gpu), Blur::new(&gpu), Glass::new(&gpu));
    let (mut bloom, mut stack, mut mask) =
        (Bloom::new(&gpu), StackEffects::new(&gpu), MaskHost::new(&gpu, 1));
    CREATED_OBJECTS.take();

    let mut draw_frame = |frame_index: usize| {
        let ((color, depth, blurred), time_s) =
            (&attachments[frame_index % 2], frame_index as f32 / 60.0);
        let mut encoder = gpu.encoder();
        for (view_index, viewport) in viewports.into_iter().enumerate() {
            let [color, blurred] = [color, blurred].map(|target| target.with_viewport(viewport));
            let frustum = Camera::new(Vec3::splat(10.0 + time_s), viewport.size).compute_frustum();
            let panel = Panel {
                centre_px: Vec2::splat(20.0 + time_s),
                size_px: Vec2::splat(20.0),
                opacity: 1.0,
            };
            mask.draw(
                &mut encoder,
                &MaskSettings { offset: Vec2::splat(time_s), ..Default::default() },
                Rect::new(0, 0, 8, 8),
            );
            scan.draw(
                &mut encoder,
                &Default::default(),
                ScanInput { frustum: &frustum, depth, pulses: &create_pulses() },
                &color,
            );
            let image = stack.run(&mut encoder, view_index, &color);
            bloom.draw(&mut encoder, &Default::default(), &image);
            blur.draw(&mut encoder, BlurMethod::Gaussian, 8.0 + time_s, &image, &blurred);
            glass.draw(&mut encoder, &Default::default(), &[panel; 2], &blurred, &color);
        }
        gpu.queue.submit([encoder.finish()]);
        // Up to three frames are in flight.
        if frame_index % 3 == 2 {
            gpu.wait_idle().unwrap();
        }
    };

    (0..6).for_each(&mut draw_frame);
    let warm_up_objects = CREATED_OBJECTS.take();
    for object in ["buffer", "texture", "bind_group", "render_pipeline"] {
        assert!(warm_up_objects.contains(&object.into()), "wgpu's trace reported no {object}");
    }
    (6..100).for_each(&mut draw_frame);
    assert_eq!(CREATED_OBJECTS.take(), [""; 0]);
}
