//! The sky's gradient, then the stars and the moon as quads, all on the far plane.

use super::layouts::{
    DEPTH_FORMAT, create_depth_state, create_environment_layout, create_view_layout,
};
use crate::gpu::{Gpu, HDR_FORMAT};

const STAR_COUNT: u32 = 2400;

pub(super) struct SkyPass {
    gradient: wgpu::RenderPipeline,
    stars: wgpu::RenderPipeline,
    moon: wgpu::RenderPipeline,
}

impl SkyPass {
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu.create_shader_module("scene/sky", &[]);
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("sky"),
            bind_group_layouts: &[
                Some(&create_view_layout(gpu)),
                Some(&create_environment_layout(gpu)),
            ],
            immediate_size: 0,
        });
        let create_pipeline = |name: &str, blend| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(&format!("{name}_vertex")),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(&format!("{name}_fragment")),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..HDR_FORMAT.into() })],
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: Some(create_depth_state(
                    DEPTH_FORMAT,
                    false,
                    wgpu::CompareFunction::GreaterEqual,
                )),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let premultiplied = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        Self {
            gradient: create_pipeline("gradient", None),
            stars: create_pipeline("star", premultiplied),
            moon: create_pipeline("moon", premultiplied),
        }
    }

    /// Follows the opaque phase, so that the depth test rejects covered pixels.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        for (pipeline, quad_count) in
            [(&self.gradient, 1), (&self.stars, STAR_COUNT), (&self.moon, 1)]
        {
            pass.set_pipeline(pipeline);
            pass.draw(0..4, 0..quad_count);
        }
    }
}
