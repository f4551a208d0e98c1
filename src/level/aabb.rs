//! Axis-aligned bounding boxes.

use glam::{Affine3A, Vec3};

/// The default is empty: it contains nothing and adds nothing to a union.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Default for Aabb {
    fn default() -> Self {
        Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY }
    }
}

impl FromIterator<Vec3> for Aabb {
    fn from_iter<Points: IntoIterator<Item = Vec3>>(points: Points) -> Self {
        let include_point = |bounds: Self, point| bounds.union(Self { min: point, max: point });
        points.into_iter().fold(Self::default(), include_point)
    }
}

impl Aabb {
    /// Returns the cube with half extent `radius`.
    pub fn from_center(center: Vec3, radius: f32) -> Self {
        Self { min: center - radius, max: center + radius }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn get_center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn get_size(self) -> Vec3 {
        self.max - self.min
    }

    /// Returns the AABB of the transformed box.
    pub fn transform_by(self, transform: Affine3A) -> Self {
        let center = transform.transform_point3(self.get_center());
        let half_extents = transform.matrix3.abs() * (self.get_size() / 2.0);
        Self { min: center - half_extents, max: center + half_extents }
    }

    /// Boxes that only touch also intersect.
    pub fn intersects(self, other: Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    /// Returns 0 if `point` is inside.
    pub fn compute_distance_to(self, point: Vec3) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }

    pub fn get_corners(self) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            let is_max = glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            Vec3::select(is_max, self.max, self.min)
        })
    }
}
