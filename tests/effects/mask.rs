//! The mask in a host's own pipeline, against the CPU lookup.

use scanwave::{
    effects::mask::{MaskMode, MaskSettings, MaskTexture, NoiseMask},
    glam::{UVec2, Vec2, Vec3, uvec2},
    gpu::{Gpu, HDR_FORMAT, Rect, Target},
    wgpu,
};

use crate::support::{Image, blocks::Blocks, open_gpu, read_image};

const SIZE: UVec2 = uvec2(64, 48);
const METERS_PER_PIXEL: f32 = 0.125;

/// Draws a floor from above. Red is the mask's alpha, green its rim's light, and alpha its opacity.
const SHADER: &str = "
    import package::fullscreen::{clip_from_uv, get_quad_corner};
    import package::mask::{Mask, mask_alpha, mask_opacity, mask_rim};

    @group(0) @binding(0) var<uniform> mask: Mask;
    @group(0) @binding(1) var mask_sampler: sampler;
    @group(0) @binding(2) var mask_texture: texture_3d<f32>;

    @vertex
    fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return clip_from_uv(2.0 * get_quad_corner(index));
    }

    @fragment
    fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
        let world = vec3f(pixel.x, 8.0, pixel.y) * 0.125;
        let alpha = mask_alpha(mask, mask_texture, mask_sampler, world, vec3f(0.0, 1.0, 0.0));
        return vec4f(alpha, mask.rim_light.g * mask_rim(mask, alpha), 1.0, mask_opacity(mask, alpha));
    }
";

pub struct MaskHost {
    mask: NoiseMask,
    pipeline: wgpu::RenderPipeline,
    target: Target,
}

impl MaskHost {
    /// With MSAA, it uses alpha to coverage.
    pub fn new(gpu: &Gpu, sample_count: u32) -> Self {
        let mut shaders = gpu.shaders.clone();
        shaders.insert("host", SHADER.into());
        let source = wgpu::ShaderSource::Wgsl(shaders.link("host").unwrap().into());
        let module =
            &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&NoiseMask::layout(gpu))],
            ..Default::default()
        });
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(HDR_FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState {
                count: sample_count,
                alpha_to_coverage_enabled: sample_count > 1,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        });
        let mask = NoiseMask::new(gpu, &MaskTexture::generated(), &MaskSettings::default());
        Self {
            mask,
            pipeline,
            target: Target::from(&Blocks::new(&gpu.device, SIZE, HDR_FORMAT, sample_count).color),
        }
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &MaskSettings,
        scissor: Rect,
    ) {
        let prepared = self.mask.prepare(settings);
        let mut pass = self.target.with_scissor(scissor).begin_pass(encoder, "mask");
        pass.set_pipeline(&self.pipeline);
        prepared.bind(&mut pass, 0);
        pass.draw(0..3, 0..1);
    }

    pub fn render_image(&mut self, gpu: &Gpu, settings: &MaskSettings) -> Image {
        let mut encoder = gpu.encoder();
        self.draw(&mut encoder, settings, self.target.get_viewport());
        gpu.queue.submit([encoder.finish()]);
        read_image(gpu, &self.target)
    }

    fn compute_cpu_alpha(&self, settings: &MaskSettings, pixel_index: u32) -> f32 {
        let pixel = uvec2(pixel_index % SIZE.x, pixel_index / SIZE.x).as_vec2() + 0.5;
        self.mask.get_texture().alpha(
            settings,
            Vec3::new(pixel.x, 8.0, pixel.y) * METERS_PER_PIXEL,
            Vec3::Y,
        )
    }
}

#[test]
fn each_draw_in_one_submit_uses_own_settings() {
    let gpu = open_gpu();
    let (mut host, mut encoder) = (MaskHost::new(&gpu, 1), gpu.encoder());
    // Two draws per row: more than the uniform buffer initially has slots.
    let get_settings = |strip: u32| MaskSettings {
        offset: Vec2::splat(0.07 * strip as f32),
        ..Default::default()
    };
    let strip_width = SIZE.x / 2;
    for strip in 0..2 * SIZE.y {
        host.draw(
            &mut encoder,
            &get_settings(strip),
            Rect::new(strip % 2 * strip_width, strip / 2, strip_width, 1),
        );
    }
    gpu.queue.submit([encoder.finish()]);
    for (index, pixel) in (0..).zip(read_image(&gpu, &host.target)) {
        let expected = host.compute_cpu_alpha(&get_settings(index / strip_width), index);
        assert!(
            (pixel.x - expected).abs() < 0.003,
            "pixel {index}: {}, expected {expected}",
            pixel.x
        );
    }
}

#[test]
fn opacity_fades_or_cuts_with_antialiased_edge() {
    let gpu = open_gpu();
    let fade = MaskSettings { mode: MaskMode::Fade, ..Default::default() };
    assert!(
        MaskHost::new(&gpu, 1).render_image(&gpu, &fade).iter().all(|pixel| pixel.w == pixel.x)
    );

    let (mut host, cut) = (MaskHost::new(&gpu, 4), MaskSettings::default());
    let mut counts = [0; 3];
    for (index, pixel) in (0..).zip(host.render_image(&gpu, &cut)) {
        // Blue is the fraction of samples that were written.
        let margin = host.compute_cpu_alpha(&cut, index) - cut.threshold;
        assert!(
            margin.abs() < 0.05 || pixel.z == f32::from(margin > 0.0),
            "pixel {index}: {pixel}"
        );
        counts[usize::from(pixel.z > 0.0) + usize::from(pixel.z == 1.0)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 30), "empty, partial and full pixels: {counts:?}");
}
