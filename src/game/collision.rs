//! Ray casts and AABB queries against the level's triangles.
//!
//! A two-level BVH: one over the instances, and one for each mesh, in mesh space, built on first use.

use std::{
    cell::Cell,
    sync::{Arc, OnceLock},
};

use glam::Vec3;
use rapier3d::parry::{
    bounding_volume::Aabb as ParryAabb,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{Ray, RayCast},
    shape::Triangle,
};
use rayon::prelude::*;

use crate::level::{Aabb, Level};

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    pub point: Vec3,
    /// The normal of the side that was hit.
    pub normal: Vec3,
    /// Whether that is the triangle's front face.
    pub is_front: bool,
    pub distance_m: f32,
    /// Indexes [`Level::instances`].
    pub instance: usize,
}

pub struct Collision {
    level: Arc<Level>,
    instances: OnceLock<Bvh>,
    meshes: Vec<OnceLock<Bvh>>,
}

impl Collision {
    pub fn new(level: Arc<Level>) -> Self {
        let meshes = level.meshes.iter().map(|_| OnceLock::new()).collect();
        Self { level, instances: OnceLock::new(), meshes }
    }

    /// Builds every BVH now, so that approaching a dense mesh causes no stall.
    pub fn build_all(&self) {
        (0..self.meshes.len()).into_par_iter().for_each(|mesh| _ = self.get_mesh_bvh(mesh));
    }

    /// Returns the nearest hit that `filter` accepts, along a unit `direction`. If it rejects an
    /// instance's nearest hit, the ray passes through all of that instance.
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        max_distance_m: f32,
        filter: impl Fn(&RayHit) -> bool,
    ) -> Option<RayHit> {
        let nearest = Cell::new(None);
        self.get_instance_bvh().cast_ray(
            &Ray::new(origin, direction),
            max_distance_m,
            |instance, nearest_m| {
                let hit =
                    self.cast_ray_at_instance(instance as usize, origin, direction, nearest_m);
                let hit = hit.filter(|hit| hit.distance_m < nearest_m && filter(hit))?;
                nearest.set(Some(hit));
                Some(hit.distance_m)
            },
        );
        nearest.get()
    }

    fn cast_ray_at_instance(
        &self,
        instance: usize,
        origin: Vec3,
        direction: Vec3,
        max_distance_m: f32,
    ) -> Option<RayHit> {
        let instance_data = &self.level.instances[instance];
        let mesh_from_world = instance_data.world_from_mesh.inverse();
        // The direction keeps its scale, so distances along the ray stay in meters.
        let ray = Ray::new(
            mesh_from_world.transform_point3(origin),
            mesh_from_world.transform_vector3(direction),
        );
        if !ray.dir.is_finite() {
            return None;
        }
        let (index, distance_m) = self.get_mesh_bvh(instance_data.mesh).cast_ray(
            &ray,
            max_distance_m,
            |index, nearest_m| {
                Triangle::from(self.get_vertices(instance_data.mesh, index))
                    .cast_local_ray(&ray, nearest_m, false)
            },
        )?;
        let to_world = |vertex| instance_data.world_from_mesh.transform_vector3(vertex);
        let [a, b, c] = self.get_vertices(instance_data.mesh, index).map(to_world);
        let normal = (b - a).cross(c - a).try_normalize()?;
        let side = -normal.dot(direction).signum();
        let is_front = side * instance_data.world_from_mesh.matrix3.determinant() > 0.0;
        let point = origin + direction * distance_m;
        Some(RayHit { point, normal: normal * side, is_front, distance_m, instance })
    }

    /// Calls `visit` with the instance and world vertices of each triangle that may intersect `region`.
    pub fn visit_triangles(&self, region: Aabb, mut visit: impl FnMut(usize, [Vec3; 3])) {
        for instance in self.get_instance_bvh().intersect_aabb(&to_parry_aabb(region)) {
            let instance_data = &self.level.instances[instance as usize];
            let mesh_from_world = instance_data.world_from_mesh.inverse();
            let region = to_parry_aabb(region.transform_by(mesh_from_world));
            for index in self.get_mesh_bvh(instance_data.mesh).intersect_aabb(&region) {
                let to_world = |vertex| instance_data.world_from_mesh.transform_point3(vertex);
                visit(
                    instance as usize,
                    self.get_vertices(instance_data.mesh, index).map(to_world),
                );
            }
        }
    }

    fn get_vertices(&self, mesh: usize, triangle: u32) -> [Vec3; 3] {
        let mesh = &self.level.meshes[mesh];
        mesh.triangles[triangle as usize].map(|vertex| mesh.positions[vertex as usize])
    }

    fn get_instance_bvh(&self) -> &Bvh {
        let aabbs = self.level.instances.iter().map(|instance| instance.bounds);
        self.instances.get_or_init(|| build_bvh(aabbs))
    }

    fn get_mesh_bvh(&self, mesh: usize) -> &Bvh {
        let count = self.level.meshes[mesh].triangles.len() as u32;
        let aabbs = (0..count).map(|index| Aabb::from_iter(self.get_vertices(mesh, index)));
        self.meshes[mesh].get_or_init(|| build_bvh(aabbs))
    }
}

pub(super) fn build_bvh(aabbs: impl Iterator<Item = Aabb>) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, aabbs.map(to_parry_aabb).enumerate())
}

fn to_parry_aabb(bounds: Aabb) -> ParryAabb {
    ParryAabb::new(bounds.min, bounds.max)
}
