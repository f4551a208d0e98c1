//! A fragment shader run over a viewport: the shared half of every effect.
//!
//! In bind group 0, the shader finds its uniforms at `@binding(0)`, a bilinear sampler at
//! `@binding(1)` and its input textures from `@binding(2)` on.

use std::collections::HashMap;

use wgpu::{BindingResource, BindingType};

use super::{
    binding::{Binding, create_bind_group, create_bind_group_layout},
    cache::Cache,
    context::Gpu,
    draw::{Draw, DrawArgs},
    pass_desc::PassDesc,
    prepared_pass::{PreparedDraw, PreparedPass},
    uniform::UniformPool,
};

/// How a shader reads one of its input textures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureAccess {
    /// Through the sampler.
    Sample,
    /// With `textureLoad`. Declare depth as `texture_2d<f32>` too, which also compiles on GL.
    Load,
    /// With `textureLoad` from a `texture_2d<u32>`.
    LoadUint,
    /// With `textureLoad` from a `texture_multisampled_2d<f32>`.
    LoadMultisampled,
}

/// Describes the shader of a [`ScreenPass`].
#[derive(Clone, Copy, Debug)]
pub struct ScreenShader {
    /// Its name in [`Shaders`](super::Shaders), or only a label for [`ScreenPass::with_module`].
    pub name: &'static str,
    /// The WESL `@if` features to link it with.
    pub features: &'static [&'static str],
    /// Its input textures.
    pub inputs: &'static [TextureAccess],
    /// Whether it has a `vertex` entry point for a four-vertex triangle strip. If not, it covers
    /// the viewport and receives `@location(0) uv: vec2f`.
    pub has_vertex_stage: bool,
    /// The sampler's address mode.
    pub address_mode: wgpu::AddressMode,
}

impl ScreenShader {
    /// Describes an image filter: it covers the viewport and samples one input, clamped to edge.
    pub const fn filter(name: &'static str) -> Self {
        Self {
            name,
            features: &[],
            inputs: &[TextureAccess::Sample],
            has_vertex_stage: false,
            address_mode: wgpu::AddressMode::ClampToEdge,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineKey {
    entry_point: &'static str,
    blend: Option<wgpu::BlendState>,
    depth_compare: wgpu::CompareFunction,
    color_format: wgpu::TextureFormat,
    depth_format: Option<wgpu::TextureFormat>,
    sample_count: u32,
}

struct CachedBindGroup {
    uniform_buffer: wgpu::Buffer,
    inputs: Vec<wgpu::TextureView>,
    bind_group: wgpu::BindGroup,
}

/// A screen shader with its pipelines and bind groups, which are created on first use and shared
/// by all views.
pub struct ScreenPass {
    gpu: Gpu,
    shader: ScreenShader,
    vertex_module: Option<wgpu::ShaderModule>,
    fragment_module: Option<wgpu::ShaderModule>,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pipelines: HashMap<PipelineKey, wgpu::RenderPipeline>,
    bind_groups: Cache<CachedBindGroup>,
    uniforms: UniformPool,
    /// A tile-based GPU skips loading a cleared attachment; a CPU rasterizer pays for the clear.
    may_clear_target: bool,
}

impl ScreenPass {
    /// Creates a pass for one of `gpu.shaders`.
    pub fn new(gpu: &Gpu, shader: ScreenShader) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let textures = shader.inputs.iter().map(|&access| BindingType::Texture {
            sample_type: match access {
                TextureAccess::LoadUint => wgpu::TextureSampleType::Uint,
                _ => wgpu::TextureSampleType::Float { filterable: access == TextureAccess::Sample },
            },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: access == TextureAccess::LoadMultisampled,
        });
        let types = [uniform, Binding::SAMPLER].into_iter().chain(textures);
        Self {
            gpu: gpu.clone(),
            shader,
            vertex_module: None,
            fragment_module: None,
            layout: create_bind_group_layout(&gpu.device, shader.name, types),
            sampler: gpu.create_bilinear_sampler(shader.address_mode),
            pipelines: HashMap::new(),
            bind_groups: Cache::new(),
            uniforms: UniformPool::new(gpu, shader.name),
            may_clear_target: !shader.has_vertex_stage
                && gpu.device.adapter_info().device_type != wgpu::DeviceType::Cpu,
        }
    }

    /// Creates a pass for the caller's own shader `module`.
    pub fn with_module(gpu: &Gpu, shader: ScreenShader, module: wgpu::ShaderModule) -> Self {
        // The module may discard fragments, which must keep the target's content.
        Self { fragment_module: Some(module), may_clear_target: false, ..Self::new(gpu, shader) }
    }

    /// Uploads the uniforms of one draw call, for a render pass that matches `pass`.
    pub fn prepare(&mut self, args: DrawArgs<'_>, pass: &PassDesc) -> PreparedPass {
        let PassDesc { color_format, depth_format, sample_count, viewport } = *pass;
        let DrawArgs { entry_point, blend, depth_compare, .. } = args;
        let key = PipelineKey {
            entry_point,
            blend,
            depth_compare,
            color_format,
            depth_format,
            sample_count,
        };
        if !self.pipelines.contains_key(&key) {
            let pipeline = self.create_pipeline(key);
            self.pipelines.insert(key, pipeline);
        }
        let (slot_index, uniform_lease) = self.uniforms.upload(&args.uniform_bytes);
        PreparedPass::from_draw(PreparedDraw {
            pipeline: self.pipelines[&key].clone(),
            bind_group: self.get_bind_group(args.inputs),
            uniform_offset: self.uniforms.get_offset(slot_index) as u32,
            uniform_lease,
            submit_signal: self.bind_groups.get_submit_signal(),
            vertex_count: if self.shader.has_vertex_stage { 4 } else { 3 },
            viewport,
            clears_target: blend.is_none() && self.may_clear_target,
        })
    }

    /// Prepares one draw call and records it in a render pass of its own.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, Draw { args, target }: Draw<'_>) {
        self.prepare(args, &target.get_pass_desc()).draw(encoder, self.shader.name, target);
    }

    fn get_bind_group(&mut self, inputs: &[&wgpu::TextureView]) -> wgpu::BindGroup {
        let uniform_buffer = self.uniforms.get_buffer();
        let is_match = |cached: &CachedBindGroup| {
            cached.uniform_buffer == *uniform_buffer
                && cached.inputs.iter().eq(inputs.iter().copied())
        };
        let create = || {
            let resources = [self.uniforms.get_binding(0), BindingResource::Sampler(&self.sampler)]
                .into_iter()
                .chain(inputs.iter().map(|view| BindingResource::TextureView(view)));
            CachedBindGroup {
                uniform_buffer: uniform_buffer.clone(),
                inputs: inputs.iter().copied().cloned().collect(),
                bind_group: create_bind_group(
                    &self.gpu.device,
                    self.shader.name,
                    &self.layout,
                    resources,
                ),
            }
        };
        self.bind_groups.get_or_insert_with(is_match, create).bind_group.clone()
    }

    fn create_pipeline(&mut self, key: PipelineKey) -> wgpu::RenderPipeline {
        let (gpu, shader) = (&self.gpu, self.shader);
        let fragment_module = self
            .fragment_module
            .get_or_insert_with(|| gpu.create_shader_module(shader.name, shader.features));
        let vertex_module =
            self.vertex_module.get_or_insert_with(|| match shader.has_vertex_stage {
                true => fragment_module.clone(),
                false => gpu.create_shader_module("fullscreen", &[]),
            });
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(shader.name),
            bind_group_layouts: &[Some(&self.layout)],
            immediate_size: 0,
        });
        let color_target = wgpu::ColorTargetState { blend: key.blend, ..key.color_format.into() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(shader.name),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: vertex_module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: fragment_module,
                entry_point: Some(key.entry_point),
                compilation_options: Default::default(),
                targets: &[Some(color_target)],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: key.depth_format.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(key.depth_compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: key.sample_count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
