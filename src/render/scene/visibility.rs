//! The result of frustum culling and LOD selection.

use crate::level::Aabb;

#[derive(Clone, Copy)]
pub(super) struct VisibleCluster {
    pub instance_index: u32,
    /// Indexes `Geometry::lods`.
    pub lod_index: u32,
    /// In world space.
    pub bounds: Aabb,
}
