//! A device, a host renderer and image comparison.

#[path = "../../examples/common/blocks.rs"]
pub mod blocks;

use scanwave::{
    effects::scan::{Frustum, Pulse},
    glam::{Mat4, UVec2, Vec3, Vec4, camera::rh},
    gpu::{Gpu, HDR_FORMAT, Rect, Target, read_pixels},
    wgpu,
};

pub type Image = Vec<Vec4>;

pub const ONE_8_BIT_STEP: f32 = 1.0 / 255.0;

/// Opens a device with WebGPU's default limits. A validation error panics.
pub fn open_gpu() -> Gpu {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    Gpu::new(&device, &queue)
}

#[derive(Clone, Copy)]
pub struct Camera {
    pub clip_from_view: Mat4,
    pub view_from_world: Mat4,
}

impl Camera {
    /// Looks from `eye` at the origin.
    pub fn new(eye: Vec3, size: UVec2) -> Self {
        let aspect = size.x as f32 / size.y as f32;
        Self {
            clip_from_view: rh::proj::directx::perspective_infinite_reverse(1.0, aspect, 0.5),
            view_from_world: rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y),
        }
    }

    pub fn compute_frustum(&self) -> Frustum {
        Frustum::new(self.clip_from_view, self.view_from_world.inverse())
    }

    pub fn render_blocks(
        &self,
        blocks: &blocks::Blocks,
        pass: &mut wgpu::RenderPass<'_>,
        viewport: Rect,
    ) {
        let (origin, size) = (viewport.origin.as_vec2(), viewport.size.as_vec2());
        pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        blocks.render(pass, self.clip_from_view * self.view_from_world);
    }
}

pub fn create_pulses() -> [Pulse; 1] {
    [Pulse::new(Vec3::new(1.0, 0.5, -2.0), 0.5)]
}

/// Submits `encoder`, resolves `target` if it is multisampled, and reads its viewport.
pub fn submit_and_read(gpu: &Gpu, mut encoder: wgpu::CommandEncoder, target: &Target) -> Image {
    let mut readable = target.clone();
    if target.view.texture().sample_count() > 1 {
        readable = Target::new(gpu, "resolved", target.get_texture_size(), target.format);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.view,
                depth_slice: None,
                resolve_target: Some(&readable.view),
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
    }
    gpu.queue.submit([encoder.finish()]);
    let pixels = read_pixels(gpu, &readable.with_viewport(target.get_viewport())).unwrap();
    pixels.into_iter().map(Vec4::from_array).collect()
}

pub fn read_image(gpu: &Gpu, target: &Target) -> Image {
    submit_and_read(gpu, gpu.encoder(), target)
}

pub fn create_hdr_target(gpu: &Gpu, size: UVec2) -> Target {
    Target::new(gpu, "test", size, HDR_FORMAT)
}

/// Returns each pixel's largest channel difference, after clamping to the displayable range.
pub fn compute_errors(actual: &[Vec4], expected: &[Vec4]) -> Vec<f32> {
    assert_eq!(actual.len(), expected.len());
    assert!(actual.iter().all(|pixel| pixel.is_finite()));
    let clamp = |pixel: &Vec4| pixel.min(Vec4::ONE);
    actual.iter().zip(expected).map(|(a, b)| (clamp(a) - clamp(b)).abs().max_element()).collect()
}

pub fn count_differing_pixels(actual: &[Vec4], expected: &[Vec4]) -> usize {
    compute_errors(actual, expected).into_iter().filter(|&error| error > ONE_8_BIT_STEP).count()
}

#[track_caller]
pub fn assert_images_match(actual: &[Vec4], expected: &[Vec4], case: &str) {
    let max_error = compute_errors(actual, expected).into_iter().fold(0.0, f32::max);
    let count = count_differing_pixels(actual, expected);
    assert!(count == 0, "{case}: {count} pixels differ, by up to {}/255", max_error * 255.0);
}
