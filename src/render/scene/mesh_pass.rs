//! Records the draw calls of a draw list.

use anyhow::Result;

use super::{
    draw_list::DrawList,
    gpu_scene::GpuScene,
    layouts::{MASK_GROUP, MATERIAL_GROUP},
    pipeline_key::{Phase, ShadingMode},
    pipelines::PipelineCache,
    prepared_level::PreparedLevel,
};
use crate::{
    effects::mask::{MaskSettings, MaskTexture, NoiseMask, PreparedMask},
    gpu::Gpu,
};

pub(super) struct MeshPass {
    gpu: Gpu,
    scene: GpuScene,
    pipelines: PipelineCache,
    mask: Option<NoiseMask>,
    prepared_mask: Option<(MaskSettings, PreparedMask)>,
}

impl MeshPass {
    pub fn new(gpu: &Gpu, level: &PreparedLevel) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            scene: GpuScene::new(gpu, level)?,
            pipelines: PipelineCache::new(gpu),
            mask: None,
            prepared_mask: None,
        })
    }

    /// Uploads `texture` and `settings` if they have changed, and returns whether they have.
    pub fn update_mask(&mut self, texture: &MaskTexture, settings: &MaskSettings) -> bool {
        let has_texture_changed = self.mask.take_if(|mask| mask.get_texture() != texture).is_some();
        let mask = self.mask.get_or_insert_with(|| NoiseMask::new(&self.gpu, texture, settings));
        let has_changed = has_texture_changed
            || self.prepared_mask.as_ref().is_none_or(|(uploaded, _)| uploaded != settings);
        if has_changed {
            self.prepared_mask = Some((settings.clone(), mask.prepare(settings)));
        }
        has_changed
    }

    /// The caller binds the view and, unless `shading` is `Shadow`, the environment.
    pub fn render(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        draw_list: &DrawList,
        phase: Phase,
        shading: ShadingMode,
    ) {
        let (draws @ [_, ..], Some((_, mask))) = (draw_list.get_draws(phase), &self.prepared_mask)
        else {
            return;
        };
        self.scene.bind_vertices(pass);
        draw_list.bind_instances(pass);
        mask.bind(pass, MASK_GROUP);
        let (mut bound_pipeline, mut bound_material, mut bound_is_sorted) = (None, None, None);
        for draw in draws {
            if bound_is_sorted.replace(draw.is_sorted) != Some(draw.is_sorted) {
                let indices = if draw.is_sorted {
                    draw_list.get_sorted_indices()
                } else {
                    self.scene.get_indices()
                };
                pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
            }
            if bound_material.replace(draw.material) != Some(draw.material) {
                pass.set_bind_group(MATERIAL_GROUP, &self.scene.materials[draw.material], &[]);
            }
            let is_tinting = shading == ShadingMode::Lit
                && phase == Phase::Transparent
                && draw.pipeline.transmissive;
            for shading in
                is_tinting.then_some(ShadingMode::TransmissionTint).into_iter().chain([shading])
            {
                if bound_pipeline.replace((draw.pipeline, shading))
                    != Some((draw.pipeline, shading))
                {
                    pass.set_pipeline(self.pipelines.get_or_create(draw.pipeline, shading));
                }
                pass.draw_indexed(draw.indices.clone(), 0, draw.instances.clone());
            }
        }
    }
}
