//! Software occlusion culling, with no depth buffer and no frame of latency.
//!
//! Clusters are visited front to back. Before each is tested, the large clusters that lie entirely
//! in front of it are rasterized into a [`CoverageBuffer`]. If that covers the cluster's screen
//! rectangle, the cluster is occluded. Occluders use the same LOD as the GPU, so nothing visible is
//! culled.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{Affine3A, Mat3A, UVec2, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4Swizzles};

use super::{coverage_buffer::CoverageBuffer, instances::Instances, visibility::VisibleCluster};
use crate::{level::Aabb, render::camera::Camera};

/// Larger frames are tested at this height, so a gap narrower than one such pixel may be missed.
const MAX_HEIGHT_PX: u32 = 720;
/// An occluder's rectangle covers at least this fraction of the screen, in total and per triangle.
const MIN_OCCLUDER_AREA: f32 = 0.002;
const MIN_AREA_PER_TRIANGLE: f32 = 1e-5;
/// The budget is one occluder triangle per this many culled in the last frame, plus one per this
/// many in the frustum. A scene with little occlusion therefore costs little.
const CULLED_PER_OCCLUDER_TRIANGLE: usize = 8;
const TESTED_PER_OCCLUDER_TRIANGLE: usize = 40;
const MAX_OCCLUDER_TRIANGLES: usize = 30_000;

#[derive(Default)]
pub(super) struct OcclusionCuller {
    coverage: CoverageBuffer,
    /// The bits of each cluster's minimum depth, which sort like the depth, and its index.
    sorted_clusters: Vec<(u32, u32)>,
    /// The same with the maximum depth, for occluders that are not yet rasterized.
    pending_occluders: BinaryHeap<Reverse<(u32, u32)>>,
    visible_clusters: Vec<VisibleCluster>,
    culled_triangle_count: usize,
}

impl OcclusionCuller {
    /// Removes the occluded elements of `clusters`.
    pub fn cull_clusters(
        &mut self,
        instances: &Instances,
        camera: &Camera,
        size: UVec2,
        clusters: &mut Vec<VisibleCluster>,
    ) {
        let projection = ScreenProjection::new(camera, size);
        let count_triangles = |cluster: &VisibleCluster| {
            instances.geometry.lods[cluster.lod_index as usize].get_triangle_count()
        };
        let mut triangle_budget = (clusters.iter().map(count_triangles).sum::<usize>()
            / TESTED_PER_OCCLUDER_TRIANGLE
            + std::mem::take(&mut self.culled_triangle_count) / CULLED_PER_OCCLUDER_TRIANGLE)
            .min(MAX_OCCLUDER_TRIANGLES);
        self.coverage.clear(projection.size);
        self.pending_occluders.clear();
        self.sorted_clusters.clear();
        let min_depths = clusters
            .iter()
            .map(|cluster| projection.compute_depth_range(cluster.bounds).x.to_bits());
        self.sorted_clusters.extend(min_depths.zip(0..));
        self.sorted_clusters.sort_unstable();

        for &(min_depth, index) in &self.sorted_clusters {
            while let Some(&Reverse((max_depth, occluder_index))) = self.pending_occluders.peek()
                && max_depth <= min_depth
            {
                self.pending_occluders.pop();
                rasterize_occluder(
                    &mut self.coverage,
                    instances,
                    &projection,
                    &clusters[occluder_index as usize],
                );
            }
            let cluster = &clusters[index as usize];
            let triangle_count = count_triangles(cluster);
            let (min_px, max_px) = projection.compute_screen_rect(cluster.bounds);
            if self.coverage.is_rect_occluded(min_px, max_px) {
                self.culled_triangle_count += triangle_count;
                continue;
            }
            self.visible_clusters.push(*cluster);

            let pipeline = instances.get_batch_key(cluster.instance_index).pipeline;
            let area = ((max_px - min_px) / projection.size.as_vec2()).element_product();
            let is_large =
                area > MIN_OCCLUDER_AREA.max(MIN_AREA_PER_TRIANGLE * triangle_count as f32);
            if is_large && !pipeline.can_discard() && triangle_count <= triangle_budget {
                triangle_budget -= triangle_count;
                let max_depth = projection.compute_depth_range(cluster.bounds).y.to_bits();
                self.pending_occluders.push(Reverse((max_depth, index)));
            }
        }
        clusters.clear();
        clusters.append(&mut self.visible_clusters);
    }
}

fn rasterize_occluder(
    coverage: &mut CoverageBuffer,
    instances: &Instances,
    projection: &ScreenProjection,
    occluder: &VisibleCluster,
) {
    let instance = instances.get_instance(occluder.instance_index);
    let pipeline = instances.get_batch_key(occluder.instance_index).pipeline;
    let eye_from_mesh = Affine3A::from_translation(-projection.eye) * instance.world_from_mesh;
    let screen_from_mesh = Affine3A::from_mat3(projection.screen_from_eye.into()) * eye_from_mesh;
    let (geometry, positions) =
        (&instances.geometry, &instances.level.meshes[instance.mesh].positions);
    for triangle in geometry.get_triangles(&geometry.lods[occluder.lod_index as usize]) {
        let [a, b, c] =
            triangle.map(|index| screen_from_mesh.transform_point3a(positions[index].into()));
        if pipeline.double_sided || !pipeline.flip_winding {
            coverage.rasterize_triangle([a, b, c], projection.near_m);
        }
        if pipeline.double_sided || pipeline.flip_winding {
            coverage.rasterize_triangle([a, c, b], projection.near_m);
        }
    }
}

/// The camera's projection to the coverage buffer's homogeneous coordinates.
struct ScreenProjection {
    eye: Vec3,
    forward: Vec3,
    near_m: f32,
    size: UVec2,
    screen_from_eye: Mat3A,
}

impl ScreenProjection {
    fn new(camera: &Camera, frame_size: UVec2) -> Self {
        let size = (frame_size * MAX_HEIGHT_PX / frame_size.y).clamp(UVec2::ONE, frame_size);
        let [x, y, w] = [0, 1, 3].map(|row| camera.clip_from_eye(frame_size).row(row).xyz());
        let half_size = size.as_vec2() / 2.0;
        let rows = [(x + w) * half_size.x, (y + w) * half_size.y, w].map(Vec3A::from);
        let screen_from_eye = Mat3A::from_cols(rows[0], rows[1], rows[2]).transpose();
        Self { eye: camera.eye, forward: w, near_m: camera.projection.near, size, screen_from_eye }
    }

    /// Returns the minimum and maximum view depth of `bounds`, clamped to the near plane.
    fn compute_depth_range(&self, bounds: Aabb) -> Vec2 {
        let half_extent = self.forward.abs().dot(bounds.get_size()) / 2.0;
        (self.forward.dot(bounds.get_center() - self.eye) + Vec2::new(-half_extent, half_extent))
            .max(Vec2::splat(self.near_m))
    }

    /// Returns the corners of the rectangle around `bounds`: the whole screen if it crosses the near plane.
    fn compute_screen_rect(&self, bounds: Aabb) -> (Vec2, Vec2) {
        let screen_size = self.size.as_vec2();
        if self.compute_depth_range(bounds).x <= self.near_m {
            return (Vec2::ZERO, screen_size);
        }
        let project = |corner: Vec3| {
            let point = self.screen_from_eye * Vec3A::from(corner - self.eye);
            Vec3::from(point / point.z)
        };
        let Aabb { min, max } = bounds.get_corners().map(project).into_iter().collect();
        (min.xy().clamp(Vec2::ZERO, screen_size), max.xy().clamp(Vec2::ZERO, screen_size))
    }
}
