//! The uniforms and the draw list of one view: the camera's, or a shadow cascade's.

use encase::ShaderType;
use glam::{Mat4, UVec2, Vec2, Vec3};

use super::{
    draw_list::{DrawList, PhaseItem, compute_depth_key},
    frustum_culling::FrustumPlanes,
    instances::Instances,
    layouts::create_view_layout,
    occlusion_culling::OcclusionCuller,
    pipeline_key::{BatchKey, Phase},
    visibility::VisibleCluster,
};
use crate::{
    gpu::{Gpu, create_bind_group, create_uniform_buffer, encode_uniform},
    render::camera::Camera,
};

#[derive(Debug, Default, ShaderType)]
struct ViewUniforms {
    clip_from_eye: Mat4,
    eye: Vec3,
    size_px: Vec2,
}

pub(super) struct RenderView {
    pub bind_group: wgpu::BindGroup,
    pub draw_list: DrawList,
    queue: wgpu::Queue,
    uniform_buffer: wgpu::Buffer,
    occlusion_culler: OcclusionCuller,
    clusters: Vec<VisibleCluster>,
    items: Vec<PhaseItem>,
}

impl RenderView {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform_buffer =
            create_uniform_buffer(&gpu.device, "view", ViewUniforms::min_size().get());
        let resources = [uniform_buffer.as_entire_binding()];
        Self {
            bind_group: create_bind_group(&gpu.device, "view", &create_view_layout(gpu), resources),
            draw_list: DrawList::new(gpu),
            queue: gpu.queue.clone(),
            uniform_buffer,
            occlusion_culler: OcclusionCuller::default(),
            clusters: Vec::new(),
            items: Vec::new(),
        }
    }

    /// Builds the draw list of `camera`, with a LOD error of up to `max_error_px`.
    pub fn prepare_camera_view(
        &mut self,
        instances: &Instances,
        camera: &Camera,
        size: UVec2,
        max_error_px: f32,
    ) {
        let eye = camera.eye;
        let uniforms = ViewUniforms {
            clip_from_eye: camera.clip_from_eye(size),
            eye,
            size_px: size.as_vec2(),
        };
        let pixel_size_at_1_m =
            2.0 * (camera.projection.fov.to_radians() / 2.0).tan() / size.y as f32;
        self.cull_clusters(instances, &uniforms, |distance_m| {
            max_error_px * pixel_size_at_1_m * distance_m
        });

        // X-ray items are visible through walls, so they are listed before occlusion culling.
        let is_revealed = |cluster: &&VisibleCluster| {
            instances.get_scannable_state(instances.get_instance(cluster.instance_index)).reveal
                > 0.0
        };
        let revealed = self.clusters.iter().filter(is_revealed);
        self.items
            .extend(revealed.map(|cluster| PhaseItem::new(instances, cluster, Phase::XRay, 0)));

        self.occlusion_culler.cull_clusters(instances, camera, size, &mut self.clusters);
        for cluster in &self.clusters {
            let BatchKey { pipeline, phase, opaque_fragment_phase, .. } =
                instances.get_batch_key(cluster.instance_index);
            let distance_m = cluster.bounds.get_center().distance(eye);
            let depth_key =
                compute_depth_key(pipeline.is_transparent() || pipeline.mask_fade, distance_m);
            let phases = opaque_fragment_phase.into_iter().chain([phase]);
            self.items
                .extend(phases.map(|phase| PhaseItem::new(instances, cluster, phase, depth_key)));
        }
        self.draw_list.rebuild(instances, eye, &mut self.items);
    }

    /// Builds the draw list of a shadow cascade. Every caster is in the opaque phase.
    pub fn prepare_shadow_view(
        &mut self,
        instances: &Instances,
        center: Vec3,
        clip_from_center: Mat4,
        texel_size_m: f32,
    ) {
        let uniforms =
            ViewUniforms { clip_from_eye: clip_from_center, eye: center, size_px: Vec2::ZERO };
        self.cull_clusters(instances, &uniforms, |_| texel_size_m);
        let is_caster = |cluster: &&VisibleCluster| {
            instances.get_batch_key(cluster.instance_index).casts_shadow
        };
        let casters = self.clusters.iter().filter(is_caster);
        self.items
            .extend(casters.map(|cluster| PhaseItem::new(instances, cluster, Phase::Opaque, 0)));
        self.draw_list.rebuild(instances, center, &mut self.items);
    }

    /// Uploads `uniforms` and finds the clusters in their frustum. `get_max_error_m` maps a
    /// cluster's distance to its LOD tolerance.
    fn cull_clusters(
        &mut self,
        instances: &Instances,
        uniforms: &ViewUniforms,
        get_max_error_m: impl Fn(f32) -> f32,
    ) {
        self.queue.write_buffer(&self.uniform_buffer, 0, &encode_uniform(uniforms));
        self.clusters.clear();
        self.items.clear();
        let (eye, planes) = (uniforms.eye, FrustumPlanes::from_matrix(uniforms.clip_from_eye));
        for (instance_index, instance) in (0..).zip(&instances.level.instances) {
            if !planes.intersects_aabb(eye, instance.bounds)
                || instances.get_scannable_state(instance).hidden
            {
                continue;
            }
            let transform = instance.world_from_mesh;
            let axes = [transform.x_axis, transform.y_axis, transform.z_axis];
            let max_scale = Vec3::from(axes.map(|axis| axis.length_squared())).max_element().sqrt();
            let clusters = &instances.geometry.clusters[instance.mesh];
            let is_single_cluster = clusters.len() == 1;
            for cluster in clusters {
                let bounds = if is_single_cluster {
                    instance.bounds
                } else {
                    cluster.bounds.transform_by(transform)
                };
                if is_single_cluster || planes.intersects_aabb(eye, bounds) {
                    let max_error = get_max_error_m(bounds.compute_distance_to(eye)) / max_scale;
                    let lod_index = instances.geometry.select_lod(cluster, max_error) as u32;
                    self.clusters.push(VisibleCluster { instance_index, lod_index, bounds });
                }
            }
        }
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::render::shaders::assert_uniform_layout::<ViewUniforms>("scene/mesh");
}
