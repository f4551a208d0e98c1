//! A stand-in for your renderer: a field of blocks. It does not use scanwave.

use scanwave::{
    glam::{Mat4, UVec2},
    wgpu::{self, TextureUsages, util::DeviceExt},
};

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const SHADER: &str = "
    @group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

    const BLOCKS_PER_AXIS = 48u;
    const BLOCK_SIZE_M = 4.0;
    const MAX_HEIGHT_M = 9.0;
    const BASE_COLOR = vec3f(0.05, 0.06, 0.1);
    // For each axis, one bit for each of the 14 vertices of a cube's triangle strip.
    const STRIP_BITS = vec3u(0x287au, 0x02afu, 0x31e3u);

    struct VertexOutput {
        @builtin(position) clip: vec4f,
        @location(0) height: f32,
    }

    @vertex
    fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) block: u32) -> VertexOutput {
        let corner = vec3f((STRIP_BITS >> vec3u(index)) & vec3u(1u));
        let cell = vec2f(vec2u(block % BLOCKS_PER_AXIS, block / BLOCKS_PER_AXIS)) - f32(BLOCKS_PER_AXIS / 2u);
        let wave = sin(cell.x) * sin(cell.y + sin(cell.x));
        let height = corner.y * max(wave * wave * wave, 0.0);
        let ground = (cell + corner.xz) * BLOCK_SIZE_M;
        return VertexOutput(clip_from_world * vec4f(ground.x, height * MAX_HEIGHT_M, ground.y, 1.0), height);
    }

    @fragment
    fn fragment(in: VertexOutput) -> @location(0) vec4f {
        return vec4f(BASE_COLOR * (0.5 + in.height), 1.0);
    }
";

/// The renderer and its attachments. It uses reversed Z.
pub struct Blocks {
    pub color: wgpu::Texture,
    pub depth_view: wgpu::TextureView,
    device: wgpu::Device,
    pipeline: wgpu::RenderPipeline,
}

impl Blocks {
    pub fn new(
        device: &wgpu::Device,
        size: UVec2,
        format: wgpu::TextureFormat,
        sample_count: u32,
    ) -> Self {
        let create_texture = |format, usage| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: Some("blocks"),
                size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            })
        };
        // The scan's only requirement: the depth buffer can be bound as a texture.
        let depth = create_texture(DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING);
        Self {
            color: create_texture(format, TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING),
            depth_view: depth.create_view(&Default::default()),
            device: device.clone(),
            pipeline: create_pipeline(device, format, sample_count),
        }
    }

    /// Begins a pass that clears color and depth.
    pub fn begin_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("blocks"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    ..Default::default()
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth_view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    ..Default::default()
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, clip_from_world: Mat4) {
        let camera = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("camera"),
            contents: bytemuck::bytes_of(&clip_from_world),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let bind_group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("camera"),
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }],
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bind_group, &[]);
        pass.draw(0..14, 0..48 * 48);
    }
}

fn create_pipeline(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    sample_count: u32,
) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("blocks"),
        layout: None,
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
            targets: &[Some(format.into())],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: sample_count, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
