//! Owns every GPU resource that depends on the level.

use anyhow::Result;
use glam::UVec2;
use wgpu::LoadOp;

use super::{
    environment::Environment,
    instances::Instances,
    layouts::{CLEAR_DEPTH, DEPTH_FORMAT, ENVIRONMENT_GROUP, VIEW_GROUP, create_depth_attachment},
    mesh_pass::MeshPass,
    pipeline_key::{Phase, ShadingMode},
    prepared_level::PreparedLevel,
    shadows::Shadows,
    sky::SkyPass,
    view::RenderView,
};
use crate::{
    gpu::{Gpu, HDR_FORMAT, Target},
    level::Aabb,
    render::frame::SceneSnapshot,
};

#[derive(Clone)]
pub(crate) struct SceneTargets {
    pub color: Target,
    pub depth: Target,
}

impl SceneTargets {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            color: Target::new(gpu, "scene color", size, HDR_FORMAT),
            depth: Target::new(gpu, "scene depth", size, DEPTH_FORMAT),
        }
    }
}

pub struct SceneRenderer {
    instances: Instances,
    camera_view: RenderView,
    shadows: Shadows,
    environment: Environment,
    mesh_pass: MeshPass,
    sky_pass: SkyPass,
}

impl SceneRenderer {
    /// Uploads `level`.
    pub fn new(gpu: &Gpu, level: &PreparedLevel) -> Result<Self> {
        let shadows = Shadows::new(gpu, level.level.bounds);
        Ok(Self {
            instances: Instances::new(level.clone()),
            camera_view: RenderView::new(gpu),
            environment: Environment::new(gpu, &level.level, &shadows.array_view),
            shadows,
            mesh_pass: MeshPass::new(gpu, level)?,
            sky_pass: SkyPass::new(gpu),
        })
    }

    pub(crate) fn get_level_bounds(&self) -> Aabb {
        self.instances.level.bounds
    }

    /// Culls, selects LODs within `max_lod_error_px`, and uploads the frame's uniforms.
    pub(crate) fn prepare(&mut self, scene: &SceneSnapshot, size: UVec2, max_lod_error_px: f32) {
        let eye = scene.camera.eye;
        let has_mask_changed =
            self.mesh_pass.update_mask(&scene.mask_texture, &scene.settings.mask);
        let have_instances_changed = self.instances.update(scene);
        if has_mask_changed || have_instances_changed {
            self.shadows.invalidate();
        }
        self.shadows.update_cascades(eye, &scene.settings.light);
        self.camera_view.prepare_camera_view(
            &self.instances,
            &scene.camera,
            size,
            max_lod_error_px,
        );
        self.environment.update(&scene.settings, eye, self.shadows.get_gpu_cascades(eye));
    }

    pub(crate) fn draw_shadows(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.shadows.draw(encoder, &self.instances, &mut self.mesh_pass);
    }

    pub(crate) fn clear_and_draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &SceneTargets,
        phases: &[Phase],
        shading: ShadingMode,
    ) {
        let depth = create_depth_attachment(&targets.depth.view, CLEAR_DEPTH);
        let load = LoadOp::Clear(wgpu::Color::TRANSPARENT);
        self.record_phases(
            &mut targets.color.begin_pass_with(encoder, "scene", load, Some(depth)),
            phases,
            shading,
        );
    }

    /// Draws over the content of `targets`. If `phases` have no draw call, it records nothing.
    pub(crate) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &SceneTargets,
        phases: &[Phase],
        shading: ShadingMode,
    ) {
        if phases.iter().any(|&phase| !self.camera_view.draw_list.get_draws(phase).is_empty()) {
            let depth = create_depth_attachment(&targets.depth.view, LoadOp::Load);
            let mut pass =
                targets.color.begin_pass_with(encoder, "after scan", LoadOp::Load, Some(depth));
            self.record_phases(&mut pass, phases, shading);
        }
    }

    fn record_phases(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        phases: &[Phase],
        shading: ShadingMode,
    ) {
        pass.set_bind_group(VIEW_GROUP, &self.camera_view.bind_group, &[]);
        pass.set_bind_group(ENVIRONMENT_GROUP, &self.environment.bind_group, &[]);
        let draw_list = &self.camera_view.draw_list;
        for &phase in phases {
            match phase {
                Phase::Sky => self.sky_pass.render(pass),
                Phase::XRay => self.mesh_pass.render(pass, draw_list, phase, ShadingMode::XRay),
                _ => self.mesh_pass.render(pass, draw_list, phase, shading),
            }
        }
    }
}
