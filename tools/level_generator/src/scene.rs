//! The objects, lights and markers generated so far, and height queries against the terrain.

use glam::{Vec2, Vec3, vec3};
use rapier3d::parry::{
    query::{Ray, RayCast},
    shape::TriMesh,
};

use crate::{material::Material, mesh::Mesh, random::Rng};

const DEFAULT_MIN_AO_FACTOR: f32 = 0.22;

/// A world-space mesh with its material and vertex attributes.
pub struct Object {
    pub mesh: Mesh,
    pub material: Material,
    pub vertex_colors: Vec<Vec3>,
    /// Per vertex, from 0 to 1. Baked for `Material::Hall` only, and otherwise empty.
    pub sky_visibility: Vec<f32>,
    /// The factor by which the AO bake scales the color of a fully occluded vertex.
    pub min_ao_factor: f32,
    /// Objects with the same label are exported as one `scannable` node.
    pub relic_label: Option<&'static str>,
}

pub struct PointLight {
    pub color: Vec3,
    pub position: Vec3,
    pub intensity_cd: f32,
    pub range_m: f32,
}

/// A named glTF node without a mesh.
pub struct Marker {
    pub name: String,
    pub position: Vec3,
    pub forward: Vec3,
    pub hint: Option<&'static str>,
}

/// The terrain height under an object's footprint.
pub struct Footprint {
    /// The footprint's center at the lowest sampled height, so that the object does not float.
    pub base: Vec3,
    /// The highest sampled height minus the lowest.
    pub height_range_m: f32,
}

pub struct Scene {
    pub objects: Vec<Object>,
    pub lights: Vec<PointLight>,
    pub markers: Vec<Marker>,
    pub rng: Rng,
    pub seed: u64,
    pub terrain_collider: Option<TriMesh>,
}

impl Scene {
    pub fn new(seed: u64) -> Self {
        Self {
            objects: Vec::new(),
            lights: Vec::new(),
            markers: Vec::new(),
            rng: Rng::from_seed(seed),
            seed,
            terrain_collider: None,
        }
    }

    /// Adds `mesh` in `base_color`, with a random variation of brightness and color temperature.
    pub fn add_object(&mut self, material: Material, base_color: Vec3, mesh: Mesh) -> &mut Object {
        let red_shift = self.rng.sample_f32(-0.05..0.05);
        let brightness = self.rng.sample_f32(0.82..1.15);
        let color = base_color * brightness * vec3(1.0 + red_shift, 1.0, 1.0 - red_shift);
        let vertex_colors = vec![color; mesh.positions.len()];
        self.objects.push_mut(Object {
            mesh,
            material,
            vertex_colors,
            sky_visibility: Vec::new(),
            min_ao_factor: DEFAULT_MIN_AO_FACTOR,
            relic_label: None,
        })
    }

    pub fn add_marker(
        &mut self,
        name: &str,
        position: Vec3,
        forward: Vec3,
        hint: Option<&'static str>,
    ) {
        self.markers.push(Marker { name: name.into(), position, forward, hint });
    }

    /// Returns the point on the terrain mesh at `xz`. It uses a ray cast because the triangles
    /// deviate from the height function between vertices.
    pub fn project_onto_terrain(&self, xz: Vec2) -> Vec3 {
        const RAY_ORIGIN_Y_M: f32 = 1000.0;
        let collider = self.terrain_collider.as_ref().expect("`add_terrain` runs first");
        let ray = Ray::new(vec3(xz.x, RAY_ORIGIN_Y_M, xz.y), Vec3::NEG_Y);
        let hit_distance_m = collider.cast_local_ray(&ray, f32::MAX, false);
        ray.point_at(hit_distance_m.unwrap_or_else(|| panic!("{xz} is outside the terrain mesh")))
    }

    /// Samples the terrain height at `center` and at four points `radius_m` from it.
    pub fn sample_footprint(&self, center: Vec2, radius_m: f32) -> Footprint {
        let heights_m = [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]
            .map(|direction| self.project_onto_terrain(center + direction * radius_m).y);
        let min_m = heights_m.into_iter().fold(f32::MAX, f32::min);
        let max_m = heights_m.into_iter().fold(f32::MIN, f32::max);
        Footprint { base: vec3(center.x, min_m, center.y), height_range_m: max_m - min_m }
    }
}
