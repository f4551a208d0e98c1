//! Bakes ray-traced ambient occlusion (AO) into the vertex colors.

use anyhow::{Context, Result};
use glam::{Quat, Vec3};
use rapier3d::parry::{
    query::{Ray, RayCast},
    shape::TriMesh,
};
use rayon::prelude::*;

use crate::{
    material::Material,
    math::azimuth_to_direction,
    mesh::Mesh,
    scene::{Object, Scene},
};

const RAYS_PER_VERTEX: u8 = 40;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// Hits beyond this distance do not darken a vertex.
const AO_RADIUS_M: f32 = 7.0;
/// Longer than the hall's diagonal, so that a ray that misses has left the building.
const HALL_RAY_LENGTH_M: f32 = 45.0;
/// Offset of the ray origin along the normal, which prevents self-intersection.
const NORMAL_BIAS_M: f32 = 0.04;
/// The miss fraction at which a hall vertex receives full ambient light.
const OUTDOOR_MISS_FRACTION: f32 = 0.3;

struct OcclusionSample {
    /// The mean distance-weighted visibility within `AO_RADIUS_M`: 0 is fully occluded.
    visibility: f32,
    /// The fraction of rays that hit nothing.
    miss_fraction: f32,
}

/// Relics neither cast nor receive occlusion, because the player removes them.
pub fn bake_ambient_occlusion(scene: &mut Scene) -> Result<()> {
    let is_static = |object: &Object| object.relic_label.is_none();
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for Object { mesh, .. } in scene.objects.iter().filter(|object| is_static(object)) {
        let base_vertex = positions.len() as u32;
        triangles.extend(
            mesh.triangles.iter().map(|triangle| triangle.map(|index| index + base_vertex)),
        );
        positions.extend(&mesh.positions);
    }
    let occluders = TriMesh::new(positions, triangles).context("cannot build the occluder BVH")?;
    scene
        .objects
        .par_iter_mut()
        .filter(|object| is_static(object))
        .for_each(|object| bake_object(object, &occluders));
    Ok(())
}

fn bake_object(object: &mut Object, occluders: &TriMesh) {
    let is_hall = object.material == Material::Hall;
    let ray_length_m = if is_hall { HALL_RAY_LENGTH_M } else { AO_RADIUS_M };
    let vertices = object.mesh.positions.par_iter().zip(compute_vertex_normals(&object.mesh));
    let samples: Vec<_> = vertices
        .map(|(&position, normal)| trace_hemisphere(occluders, position, normal, ray_length_m))
        .collect();
    for (color, OcclusionSample { visibility, .. }) in object.vertex_colors.iter_mut().zip(&samples)
    {
        *color *= object.min_ao_factor + (1.0 - object.min_ao_factor) * visibility * visibility;
    }
    if is_hall {
        object.sky_visibility = samples
            .iter()
            .map(|sample| (sample.miss_fraction / OUTDOOR_MISS_FRACTION).min(1.0))
            .collect();
    }
}

fn trace_hemisphere(
    occluders: &TriMesh,
    position: Vec3,
    normal: Vec3,
    ray_length_m: f32,
) -> OcclusionSample {
    let world_from_tangent = Quat::from_rotation_arc(Vec3::Y, normal);
    let (mut visibility_sum, mut miss_count) = (0.0, 0.0);
    for ray_index in 0..RAYS_PER_VERTEX {
        // Cosine-weighted sampling: a Fibonacci spiral on the disk, projected onto the hemisphere.
        let radius_squared = (f32::from(ray_index) + 0.5) / f32::from(RAYS_PER_VERTEX);
        let direction = azimuth_to_direction(GOLDEN_ANGLE * f32::from(ray_index))
            * radius_squared.sqrt()
            + Vec3::Y * (1.0 - radius_squared).sqrt();
        let ray = Ray::new(position + normal * NORMAL_BIAS_M, world_from_tangent * direction);
        let hit = occluders.cast_local_ray(&ray, ray_length_m, false);
        visibility_sum += hit.map_or(1.0, |distance_m| (distance_m / AO_RADIUS_M).min(1.0).sqrt());
        miss_count += f32::from(hit.is_none());
    }
    OcclusionSample {
        visibility: visibility_sum / f32::from(RAYS_PER_VERTEX),
        miss_fraction: miss_count / f32::from(RAYS_PER_VERTEX),
    }
}

/// Area-weighted, so that a large face outweighs the adjacent bevels.
fn compute_vertex_normals(mesh: &Mesh) -> Vec<Vec3> {
    let mut normal_sums = vec![Vec3::ZERO; mesh.positions.len()];
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        for &index in triangle {
            normal_sums[index as usize] += (b - a).cross(c - a);
        }
    }
    normal_sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
}
