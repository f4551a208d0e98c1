//! Sorts the triangles within a transparent cluster back to front, so that its layers blend in order.

use glam::{Affine3A, Vec3};

use super::instances::Instances;

/// The budget of one frame. The clusters beyond it, which are the farthest, keep their stored order.
const MAX_TRIANGLE_COUNT: usize = 32_768;
/// A sorted cluster cannot share a draw call.
const MAX_CLUSTER_COUNT: usize = 256;
/// A quad cannot overlap itself.
const MIN_TRIANGLE_COUNT: usize = 3;

#[derive(Default)]
pub(super) struct TriangleSorter {
    indices: Vec<u32>,
    cluster_count: usize,
    /// The triangles of the current cluster, with their sort keys.
    triangles: Vec<(u32, [u32; 3])>,
}

impl TriangleSorter {
    pub fn clear(&mut self) {
        self.indices.clear();
        self.cluster_count = 0;
    }

    /// Appends the sorted indices of one LOD of one instance, and returns their start and end.
    pub fn sort_triangles(
        &mut self,
        instances: &Instances,
        eye: Vec3,
        instance_index: u32,
        lod_index: u32,
    ) -> Option<(u32, u32)> {
        let lod = &instances.geometry.lods[lod_index as usize];
        let remaining_count = MAX_TRIANGLE_COUNT - self.indices.len() / 3;
        if !(MIN_TRIANGLE_COUNT..=remaining_count).contains(&lod.get_triangle_count())
            || self.cluster_count == MAX_CLUSTER_COUNT
        {
            return None;
        }
        let instance = instances.get_instance(instance_index);
        let eye_from_mesh = Affine3A::from_translation(-eye) * instance.world_from_mesh;
        let positions = &instances.level.meshes[instance.mesh].positions;
        self.triangles.clear();
        self.triangles.extend(instances.geometry.get_triangles(lod).map(|triangle| {
            // The two triangles of a quad have the same bounds, so they stay together.
            let [a, b, c] = triangle.map(|index| positions[index]);
            let center = a.min(b).min(c).midpoint(a.max(b).max(c));
            let distance_squared = eye_from_mesh.transform_point3(center).length_squared();
            (!distance_squared.to_bits(), triangle.map(|index| index as u32 + lod.first_vertex))
        }));
        self.triangles.sort_unstable();
        let start = self.indices.len() as u32;
        self.indices.extend(self.triangles.iter().flat_map(|(_, triangle)| triangle));
        self.cluster_count += 1;
        Some((start, self.indices.len() as u32))
    }

    pub fn get_indices(&self) -> &[u32] {
        &self.indices
    }
}
