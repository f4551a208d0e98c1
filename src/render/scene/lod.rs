//! Levels of detail (LOD). meshoptimizer simplifies each cluster several times, and a view draws
//! the coarsest LOD whose screen-space error is below a tolerance.

use glam::{Vec3, Vec4};
use meshopt::{SimplifyOptions, VertexDataAdapter};

use crate::level::{Aabb, Mesh};

/// Each LOD's error limit, as a fraction of the cluster's diagonal.
const ERROR_FRACTIONS: [f32; 9] = [0.001, 0.002, 0.004, 0.0065, 0.01, 0.016, 0.028, 0.05, 0.1];
/// A LOD keeps at least this fraction of the previous LOD's triangles.
const MIN_TRIANGLE_RATIO: f32 = 0.3;
/// A LOD that keeps more than this fraction is discarded, to save memory.
const MAX_TRIANGLE_RATIO: f32 = 0.85;
const MIN_TRIANGLES: usize = 16;
/// The error weights of the normal, both UV sets and the color, relative to the position.
const ATTRIBUTE_WEIGHTS: [f32; 11] = [0.25, 0.25, 0.25, 1.0, 1.0, 1.0, 1.0, 0.35, 0.35, 0.35, 0.35];

pub(super) struct LodLevel {
    pub triangles: Vec<[u32; 3]>,
    /// The simplification error, in mesh units.
    pub error: f32,
}

pub(super) struct Simplifier<'a> {
    positions: &'a [Vec3],
    attributes: Vec<[f32; ATTRIBUTE_WEIGHTS.len()]>,
    locks: Vec<bool>,
}

impl<'a> Simplifier<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        let attributes = |index: usize| {
            let [x, y, z] = mesh.normals.get(index).copied().unwrap_or_default().into();
            let [[u, v], [s, t]] =
                mesh.uvs.each_ref().map(|uvs| uvs.get(index).copied().unwrap_or_default().into());
            // The square root approximates perceptual color difference.
            let [r, g, b, a] = mesh
                .colors
                .get(index)
                .map_or(Vec4::ONE, |color| color.max(Vec4::ZERO).sqrt())
                .into();
            [x, y, z, u, v, s, t, r, g, b, a]
        };
        let element_count = mesh.positions.len();
        Self {
            positions: &mesh.positions,
            attributes: (0..element_count).map(attributes).collect(),
            locks: vec![false; element_count],
        }
    }

    /// Returns `triangles` as LOD 0, followed by successively coarser LODs.
    pub fn build_lod_chain(&self, triangles: &[[u32; 3]]) -> Vec<LodLevel> {
        let positions =
            triangles.as_flattened().iter().map(|&index| self.positions[index as usize]);
        let size = Aabb::from_iter(positions).get_size().length();
        let mut chain = vec![LodLevel { triangles: triangles.into(), error: 0.0 }];
        for fraction in ERROR_FRACTIONS {
            chain.extend(self.simplify_lod(&chain[chain.len() - 1], fraction * size));
        }
        chain
    }

    fn simplify_lod(&self, finer: &LodLevel, max_error: f32) -> Option<LodLevel> {
        let element_count = Some(finer.triangles.len())
            .filter(|&element_count| element_count > MIN_TRIANGLES)?
            as f32;
        // Locked borders prevent cracks between adjacent clusters.
        let options = SimplifyOptions::LockBorder
            | SimplifyOptions::Prune
            | SimplifyOptions::Sparse
            | SimplifyOptions::Permissive
            | SimplifyOptions::ErrorClamped
            | SimplifyOptions::ErrorAbsolute;
        let mut error = 0.0;
        let indices = meshopt::simplify_with_attributes_and_locks(
            finer.triangles.as_flattened(),
            &VertexDataAdapter::new(bytemuck::cast_slice(self.positions), size_of::<Vec3>(), 0)
                .ok()?,
            self.attributes.as_flattened(),
            &ATTRIBUTE_WEIGHTS,
            size_of_val(&ATTRIBUTE_WEIGHTS),
            &self.locks,
            3 * (element_count * MIN_TRIANGLE_RATIO) as usize,
            max_error,
            options,
            Some(&mut error),
        );
        let triangles = indices.as_chunks().0.to_vec();
        let is_worthwhile =
            !triangles.is_empty() && triangles.len() as f32 <= element_count * MAX_TRIANGLE_RATIO;
        // The errors are root mean squares, so they add as squares.
        is_worthwhile.then_some(LodLevel { triangles, error: finer.error.hypot(error) })
    }
}
