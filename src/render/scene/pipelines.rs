//! One mesh pipeline for each combination of features in use. The features are WGSL `override`
//! constants, so the compiler removes the code that a material does not need.

use std::{cell::OnceCell, collections::HashMap};

use wgpu::CompareFunction::{Always, Greater};

use super::{
    draw_list::INSTANCE_LAYOUT,
    gpu_scene::{TANGENT_LAYOUT, VERTEX_LAYOUT},
    layouts::{self, DEPTH_FORMAT, SHADOW_FORMAT, create_depth_state},
    pipeline_key::{PipelineKey, ShadingMode},
};
use crate::{
    effects::mask::NoiseMask,
    gpu::{Gpu, HDR_FORMAT},
};

const MULTIPLY: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::Dst,
    dst_factor: wgpu::BlendFactor::Zero,
    operation: wgpu::BlendOperation::Add,
};
const MULTIPLY_BLEND: wgpu::BlendState = wgpu::BlendState { color: MULTIPLY, alpha: MULTIPLY };

pub(super) struct PipelineCache {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    /// An `override` cannot add a vertex attribute, so stored tangents need a module of their own.
    tangent_module: OnceCell<wgpu::ShaderModule>,
    layout: wgpu::PipelineLayout,
    shadow_layout: wgpu::PipelineLayout,
    cache: HashMap<(PipelineKey, ShadingMode), wgpu::RenderPipeline>,
}

impl PipelineCache {
    pub fn new(gpu: &Gpu) -> Self {
        let view = layouts::create_view_layout(gpu);
        let (material, mask) = (layouts::create_material_layout(gpu), NoiseMask::layout(gpu));
        let create_layout = |environment| {
            gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some("mesh"),
                bind_group_layouts: &[Some(&view), environment, Some(&material), Some(&mask)],
                immediate_size: 0,
            })
        };
        let environment = layouts::create_environment_layout(gpu);
        Self {
            gpu: gpu.clone(),
            tangent_module: OnceCell::new(),
            module: gpu.create_shader_module("scene/mesh", &[]),
            layout: create_layout(Some(&environment)),
            // The environment holds the shadow maps, which cannot be bound while they are attached.
            shadow_layout: create_layout(None),
            cache: HashMap::new(),
        }
    }

    pub fn get_or_create(
        &mut self,
        key: PipelineKey,
        shading: ShadingMode,
    ) -> &wgpu::RenderPipeline {
        // Features that the shading mode ignores are cleared, so that materials share pipelines.
        let key = match shading {
            ShadingMode::Shadow if !key.can_discard() => PipelineKey::default(),
            ShadingMode::XRay => PipelineKey {
                flat_shaded: key.flat_shaded,
                flip_winding: key.flip_winding,
                ..Default::default()
            },
            _ => key,
        };
        if !self.cache.contains_key(&(key, shading)) {
            self.cache.insert((key, shading), self.create_pipeline(key, shading));
        }
        &self.cache[&(key, shading)]
    }

    fn create_pipeline(&self, key: PipelineKey, shading: ShadingMode) -> wgpu::RenderPipeline {
        let is_shadow = shading == ShadingMode::Shadow;
        let fragment_entry_point = match shading {
            ShadingMode::Lit => Some("shade_lit"),
            ShadingMode::TransmissionTint => Some("tint_background"),
            ShadingMode::Shadow => key.can_discard().then_some("test_shadow_alpha"),
            ShadingMode::XRay => Some("shade_x_ray"),
            ShadingMode::Black => Some("show_black"),
            ShadingMode::Normals => Some("show_normal"),
            ShadingMode::MaskAlpha => Some("show_mask_alpha"),
        };
        let blend = match shading {
            ShadingMode::Lit if !key.is_transparent() && !key.mask_fade => None,
            ShadingMode::Lit | ShadingMode::XRay => {
                Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)
            }
            ShadingMode::TransmissionTint => Some(MULTIPLY_BLEND),
            _ => None,
        };
        let writes_depth = blend.is_none() || !key.is_transparent() || key.opaque_fragments;
        let buffers = [Some(VERTEX_LAYOUT), Some(INSTANCE_LAYOUT), Some(TANGENT_LAYOUT)];
        let create_tangent_module = || self.gpu.create_shader_module("scene/mesh", &["TANGENTS"]);
        let (module, buffers) = match key.stored_tangents {
            true => (self.tangent_module.get_or_init(create_tangent_module), &buffers[..]),
            false => (&self.module, &buffers[..2]),
        };
        let color_targets = [Some(wgpu::ColorTargetState { blend, ..HDR_FORMAT.into() })];
        // A hole in a thick tile exposes its back faces.
        let draws_back_faces = key.double_sided || key.mask_cut || is_shadow;
        let constants = key.get_overrides();
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("mesh"),
            layout: Some(if is_shadow { &self.shadow_layout } else { &self.layout }),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(fragment_entry_point.map_or("vertex_depth_only", |_| "vertex")),
                compilation_options: compilation_options.clone(),
                buffers,
            },
            fragment: fragment_entry_point.map(|entry_point| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options,
                targets: if is_shadow { &[] } else { &color_targets },
            }),
            primitive: wgpu::PrimitiveState {
                front_face: if key.flip_winding {
                    wgpu::FrontFace::Cw
                } else {
                    wgpu::FrontFace::Ccw
                },
                cull_mode: (!draws_back_faces).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(match shading {
                ShadingMode::Shadow => create_depth_state(SHADOW_FORMAT, true, Greater),
                ShadingMode::XRay => create_depth_state(DEPTH_FORMAT, false, Always),
                _ => create_depth_state(DEPTH_FORMAT, writes_depth, Greater),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
