//! The terrain mesh: a Delaunay triangulation of jittered height samples, with vertex colors.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rapier3d::parry::shape::TriMesh;

use crate::{
    heightfield::compute_height_m, layout, material::Material, math::smoothstep, mesh::Mesh,
    noise::Noise, palette, random::Rng, scene::Scene,
};

/// Concentric levels of detail around the origin: (outer radius, vertex spacing).
const LOD_RINGS_M: [(f32, f32); 5] =
    [(118.0, 1.9), (190.0, 4.4), (420.0, 9.0), (1000.0, 30.0), (2600.0, 170.0)];

struct SamplePoint {
    xz: Vec2,
    spacing_m: f32,
}

pub fn add_terrain(scene: &mut Scene) -> Result<()> {
    let noise = Noise::from_seed(scene.seed);
    let samples = generate_sample_points(&mut scene.rng);
    let positions: Vec<_> = samples
        .iter()
        .map(|&SamplePoint { xz, .. }| vec3(xz.x, compute_height_m(&noise, xz), xz.y))
        .collect();
    let triangles = triangulate_points(&samples);
    let vertex_colors = positions
        .iter()
        .zip(&samples)
        .map(|(&position, sample)| compute_vertex_color(&noise, position, sample.spacing_m))
        .collect();
    let collider = TriMesh::new(positions.clone(), triangles.clone());
    scene.terrain_collider = Some(collider.context("cannot build the terrain collider")?);
    scene.add_object(Material::Terrain, Vec3::ONE, Mesh { positions, triangles }).vertex_colors =
        vertex_colors;
    Ok(())
}

/// Fills each of `LOD_RINGS_M` with a jittered, staggered grid.
fn generate_sample_points(rng: &mut Rng) -> Vec<SamplePoint> {
    let (mut samples, mut inner_radius_m) = (Vec::new(), 0.0);
    for (outer_radius_m, spacing_m) in LOD_RINGS_M {
        let max_index = (outer_radius_m / spacing_m) as i32 + 1;
        for row in -max_index..=max_index {
            for column in -max_index..=max_index {
                let grid_xz = vec2(column as f32 + 0.5 * (row & 1) as f32, row as f32) * spacing_m;
                if (inner_radius_m..outer_radius_m).contains(&grid_xz.length()) {
                    let xz = grid_xz + rng.sample_cube().xz() * spacing_m * 0.3;
                    samples.push(SamplePoint { xz, spacing_m });
                }
            }
        }
        inner_radius_m = outer_radius_m + spacing_m / 2.0;
    }
    samples
}

fn triangulate_points(samples: &[SamplePoint]) -> Vec<[u32; 3]> {
    let points: Vec<_> = samples
        .iter()
        .map(|SamplePoint { xz, .. }| delaunator::Point { x: xz.x.into(), y: xz.y.into() })
        .collect();
    let indices = delaunator::triangulate(&points).triangles;
    indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|index| index as u32)).collect()
}

/// Blends vegetation, rock by slope, dirt by distance to a path and snow by height.
fn compute_vertex_color(noise: &Noise, position: Vec3, spacing_m: f32) -> Vec3 {
    let xz = position.xz();
    let sample_noise = |wavelength_m: f32| noise.sample_simplex(xz, wavelength_m);
    let compute_central_difference = |axis: Vec2| {
        let offset = axis * spacing_m / 2.0;
        compute_height_m(noise, xz + offset) - compute_height_m(noise, xz - offset)
    };
    let slope = Vec2::from_array(Vec2::AXES.map(compute_central_difference)).length() / spacing_m;
    let heather_weight = smoothstep(-0.1, 0.5, sample_noise(27.0) + 0.4 * sample_noise(6.0));
    let strata_brightness = 1.0 + 0.22 * (position.y * 1.1 + 2.0 * sample_noise(31.0)).sin();
    let path_distance_m = layout::compute_path_distance_m(xz) + 0.6 * sample_noise(3.0);
    let color = palette::GRASS
        .lerp(palette::HEATHER, heather_weight)
        .lerp(palette::ROCK * strata_brightness, smoothstep(0.45, 0.85, slope))
        .lerp(palette::PATH, 0.8 * smoothstep(2.8, 0.9, path_distance_m))
        .lerp(palette::SNOW, smoothstep(85.0, 125.0, position.y + 18.0 * sample_noise(70.0)));
    color * (1.0 + 0.14 * sample_noise(2.3))
}
