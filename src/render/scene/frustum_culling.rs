//! Frustum culling.

use glam::{Mat4, Vec3, Vec4};

use crate::level::Aabb;

/// The six planes of a view's frustum, camera-relative and facing inwards.
pub(super) struct FrustumPlanes([Vec4; 6]);

impl FrustumPlanes {
    /// Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes", 2001.
    pub fn from_matrix(clip_from_eye: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_eye.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// Conservative: false only if `bounds` is entirely outside one plane.
    pub fn intersects_aabb(&self, eye: Vec3, bounds: Aabb) -> bool {
        let center = (bounds.get_center() - eye).extend(1.0);
        let half_extents = (bounds.get_size() / 2.0).extend(0.0);
        self.0.iter().all(|plane| plane.dot(center) + plane.abs().dot(half_extents) >= 0.0)
    }
}
