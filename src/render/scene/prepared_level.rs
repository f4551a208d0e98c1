//! The level's triangles as they are drawn: meshes split into clusters, each with a LOD chain.

use std::{ops::Range, sync::Arc};

use rayon::prelude::*;

use super::{
    clusters::split_into_clusters,
    lod::{LodLevel, Simplifier},
};
use crate::level::{Aabb, Level, Mesh};

/// A level with its LODs. Building one is slow but needs no GPU, so any thread can do it.
#[derive(Clone)]
pub struct PreparedLevel {
    pub level: Arc<Level>,
    pub(super) geometry: Arc<Geometry>,
}

impl PreparedLevel {
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let level = level.into();
        Self { geometry: Arc::new(Geometry::new(&level.meshes)), level }
    }
}

/// The geometry of one draw call: one LOD of one cluster.
pub(super) struct ClusterLod {
    pub material: usize,
    pub indices: Range<u32>,
    /// The simplification error, in mesh units.
    error: f32,
    pub first_vertex: u32,
}

impl ClusterLod {
    pub fn get_triangle_count(&self) -> usize {
        self.indices.len() / 3
    }
}

/// The unit of culling and LOD selection.
pub(super) struct Cluster {
    /// In mesh space.
    pub bounds: Aabb,
    /// Indexes `Geometry::lods`, finest first.
    lods: Range<usize>,
}

pub(super) struct Geometry {
    /// Indexed by mesh.
    pub clusters: Vec<Vec<Cluster>>,
    pub lods: Vec<ClusterLod>,
    /// Indices into the concatenated vertices of all meshes.
    pub indices: Vec<u32>,
}

impl Geometry {
    fn new(meshes: &[Mesh]) -> Self {
        let build_lod_chains = |mesh: &Mesh| -> Vec<Vec<LodLevel>> {
            let simplifier = Simplifier::new(mesh);
            split_into_clusters(mesh)
                .par_iter()
                .map(|triangles| simplifier.build_lod_chain(triangles))
                .collect()
        };
        let chains_by_mesh: Vec<_> = meshes.par_iter().map(build_lod_chains).collect();

        let (mut clusters, mut lods, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        let mut first_vertex = 0;
        for (mesh, chains) in meshes.iter().zip(chains_by_mesh) {
            let add_cluster = |chain: Vec<LodLevel>| {
                let vertex_indices = chain[0].triangles.as_flattened().iter();
                let bounds = vertex_indices.map(|&index| mesh.positions[index as usize]).collect();
                let first_lod = lods.len();
                for LodLevel { triangles, error } in chain {
                    let first_index = indices.len() as u32;
                    indices
                        .extend(triangles.as_flattened().iter().map(|index| index + first_vertex));
                    let indices = first_index..indices.len() as u32;
                    lods.push(ClusterLod { material: mesh.material, indices, error, first_vertex });
                }
                Cluster { bounds, lods: first_lod..lods.len() }
            };
            clusters.push(chains.into_iter().map(add_cluster).collect());
            first_vertex += mesh.positions.len() as u32;
        }
        Self { clusters, lods, indices }
    }

    /// Returns the index of the coarsest LOD of `cluster` whose error is at most `max_error`.
    pub fn select_lod(&self, cluster: &Cluster, max_error: f32) -> usize {
        let simplified = &self.lods[cluster.lods.clone()][1..];
        cluster.lods.start + simplified.partition_point(|lod| lod.error <= max_error)
    }

    /// Returns the triangles of `lod`, as indices into its mesh.
    pub fn get_triangles(&self, lod: &ClusterLod) -> impl Iterator<Item = [usize; 3]> {
        let (triangles, _) =
            self.indices[lod.indices.start as usize..lod.indices.end as usize].as_chunks();
        triangles.iter().map(|triangle| triangle.map(|index| (index - lod.first_vertex) as usize))
    }
}
