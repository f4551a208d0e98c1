//! Finds a position to stand in a level that has no spawn marker.
//!
//! Candidates lie in front of sampled wall triangles, so they concentrate where the geometry is dense,
//! on the side that its faces are seen from. Each is scored by what horizontal rays see from it.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::{
    collision::{Collision, RayHit},
    player::{EYE_HEIGHT_M, Player},
};
use crate::level::Level;

const SAMPLE_COUNT: u64 = 512;
const MAX_WALL_SAMPLE_COUNT: usize = 96;
const WALL_OFFSETS_M: [f32; 3] = [1.2, 4.0, 12.0];
const MAX_WALL_NORMAL_Y: f32 = 0.7;
const MIN_FLOOR_NORMAL_Y: f32 = 0.95;
const MIN_HEADROOM_M: f32 = 2.0;
const MIN_CLEARANCE_M: f32 = 0.8;
const RAY_COUNT: usize = 24;
/// Anything farther, such as a sky dome, adds nothing to a score.
const MAX_VIEW_DISTANCE_M: f32 = 60.0;
/// The back of a double-sided wall may be a room's inside, but more often is a hollow solid's.
const BACK_FACE_WEIGHT: f32 = 0.15;
/// Of the rays from inside an interior, at least this fraction hits a wall.
const MIN_INTERIOR_HIT_FRACTION: f32 = 0.85;
/// The weights of the rays around a view direction, which span about its field of view.
const VIEW_WEIGHTS: [f32; 5] = [0.4, 0.7, 1.0, 0.7, 0.4];

struct SurfaceSample {
    position: Vec3,
    normal: Vec3,
    is_double_sided: bool,
}

struct Candidate {
    eye: Vec3,
    forward: Vec3,
    score: f32,
    is_interior: bool,
}

pub(super) fn find_standing_position(level: &Level, collision: &Collision) -> Option<Player> {
    let samples = sample_triangles(level);
    let walls: Vec<_> =
        samples.iter().filter(|sample| sample.normal.y.abs() < MAX_WALL_NORMAL_Y).collect();
    let wall_points =
        walls.iter().step_by(walls.len().div_ceil(MAX_WALL_SAMPLE_COUNT).max(1)).flat_map(|wall| {
            let sides = [1.0, -1.0].into_iter().take(1 + usize::from(wall.is_double_sided));
            sides.flat_map(|side| {
                WALL_OFFSETS_M.map(|offset_m| {
                    wall.position + wall.normal.with_y(0.0).normalize() * side * offset_m
                })
            })
        });
    let floor_points = samples
        .iter()
        .filter(|sample| sample.normal.y >= MIN_FLOOR_NORMAL_Y)
        .map(|floor| floor.position);

    let find_best = |points: &mut dyn Iterator<Item = Vec3>| {
        let candidates =
            points.filter_map(|point| evaluate_candidate(level, collision, &walls, point));
        // A narrow level is a model to look at from outside, unless it has an interior.
        let candidates =
            candidates.filter(|candidate| candidate.is_interior || !level.is_single_model());
        candidates.max_by(|a, b| a.score.total_cmp(&b.score))
    };
    let best = find_best(&mut wall_points.into_iter())
        .or_else(|| find_best(&mut floor_points.into_iter()))?;
    Some(Player::from_eye(best.eye, best.forward, false))
}

/// Returns up to [`SAMPLE_COUNT`] triangles of the level, evenly distributed by count, not by area.
fn sample_triangles(level: &Level) -> Vec<SurfaceSample> {
    let total_count = level.count_triangles();
    let sample_count = SAMPLE_COUNT.min(total_count);
    // Jitter keeps the stride from aliasing with a repeated mesh.
    let get_index = |sample: u64| {
        let jitter = (sample as f64 * std::f64::consts::GOLDEN_RATIO).fract();
        ((sample as f64 + jitter) * total_count as f64 / sample_count as f64) as u64
    };
    let mut indices = (0..sample_count).map(get_index).peekable();
    let (mut samples, mut first_index) = (Vec::new(), 0);
    for instance in &level.instances {
        let (mesh, transform) = (&level.meshes[instance.mesh], instance.world_from_mesh);
        while let Some(index) =
            indices.next_if(|index| index - first_index < mesh.triangles.len() as u64)
        {
            let triangle = mesh.triangles[(index - first_index) as usize];
            let [a, b, c] =
                triangle.map(|vertex| transform.transform_point3(mesh.positions[vertex as usize]));
            let normal =
                ((b - a).cross(c - a) * transform.matrix3.determinant().signum()).try_normalize();
            let is_double_sided = level.get_material(instance).double_sided;
            samples.extend(normal.map(|normal| SurfaceSample {
                position: (a + b + c) / 3.0,
                normal,
                is_double_sided,
            }));
        }
        first_index += mesh.triangles.len() as u64;
    }
    samples
}

/// Scores the floor below `point`. Returns `None` if the player cannot stand there.
fn evaluate_candidate(
    level: &Level,
    collision: &Collision,
    walls: &[&SurfaceSample],
    point: Vec3,
) -> Option<Candidate> {
    let cast_ray = |origin, direction, max_distance_m| {
        collision.cast_ray(origin, direction, max_distance_m, |_| true)
    };
    let is_visible = |hit: &RayHit| {
        hit.is_front || level.get_material(&level.instances[hit.instance]).double_sided
    };
    let floor = cast_ray(point + Vec3::Y * MIN_CLEARANCE_M, Vec3::NEG_Y, f32::MAX)?;
    let eye = floor.point + Vec3::Y * EYE_HEIGHT_M;
    let ceiling = cast_ray(floor.point + Vec3::Y * MIN_CLEARANCE_M, Vec3::Y, MAX_VIEW_DISTANCE_M);
    let has_headroom = ceiling.is_none_or(|hit| hit.point.y - floor.point.y >= MIN_HEADROOM_M);
    if floor.normal.y < MIN_FLOOR_NORMAL_Y || !is_visible(&floor) || !has_headroom {
        return None;
    }

    let get_direction =
        |index: usize| Quat::from_rotation_y(TAU * index as f32 / RAY_COUNT as f32) * Vec3::NEG_Z;
    let (mut values, mut hit_count, mut culled_count) = ([0.0; RAY_COUNT], 0, 0);
    for (index, value) in values.iter_mut().enumerate() {
        let direction = get_direction(index);
        // Without a floor all around, this is a ledge.
        cast_ray(eye + direction * MIN_CLEARANCE_M, Vec3::NEG_Y, MIN_HEADROOM_M)?;
        let Some(hit) = cast_ray(eye, direction, MAX_VIEW_DISTANCE_M) else { continue };
        if hit.distance_m < MIN_CLEARANCE_M {
            return None;
        }
        hit_count += 1;
        culled_count += usize::from(!is_visible(&hit));
        *value = hit.distance_m.sqrt() * if hit.is_front { 1.0 } else { BACK_FACE_WEIGHT };
    }
    // Mostly culled back faces: this is inside a solid.
    if 2 * culled_count > hit_count {
        return None;
    }

    // Where no ray hits anything, the view faces the level's center.
    let to_center = (level.bounds.get_center() - eye).normalize_or_zero();
    let score_direction = |index: usize| {
        let first_index = index + RAY_COUNT - VIEW_WEIGHTS.len() / 2;
        let weighted = (first_index..)
            .zip(VIEW_WEIGHTS)
            .map(|(index, weight)| weight * values[index % RAY_COUNT]);
        weighted.sum::<f32>() + BACK_FACE_WEIGHT * to_center.dot(get_direction(index))
    };
    let forward_index =
        (0..RAY_COUNT).max_by(|&a, &b| score_direction(a).total_cmp(&score_direction(b)))?;
    let nearby_wall_count =
        walls.iter().filter(|wall| wall.position.distance(eye) < MAX_VIEW_DISTANCE_M).count();
    let mean_value = values.iter().sum::<f32>() / RAY_COUNT as f32;
    Some(Candidate {
        eye,
        forward: get_direction(forward_index),
        score: mean_value * score_direction(forward_index) * (1 + nearby_wall_count) as f32,
        is_interior: ceiling.is_some()
            && hit_count as f32 >= MIN_INTERIOR_HIT_FRACTION * RAY_COUNT as f32,
    })
}
