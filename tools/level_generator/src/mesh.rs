//! Indexed triangle meshes and their primitives. They have no normals, so they are flat-shaded.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use rapier3d::parry::transformation::convex_hull;

use crate::math::azimuth_to_direction;

#[derive(Clone, Default)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn transform_by(mut self, transform: Affine3A) -> Self {
        for position in &mut self.positions {
            *position = transform.transform_point3(*position);
        }
        self
    }

    pub fn rotate_by(self, rotation: Quat) -> Self {
        self.transform_by(Affine3A::from_quat(rotation))
    }

    pub fn scale_by(self, scale: Vec3) -> Self {
        self.transform_by(Affine3A::from_scale(scale))
    }

    pub fn translate_by(self, translation: Vec3) -> Self {
        self.transform_by(Affine3A::from_translation(translation))
    }

    pub fn build_convex_hull(points: &[Vec3]) -> Self {
        let (positions, triangles) = convex_hull(points);
        Self { positions, triangles }
    }

    /// Centered on the origin. `bevel_m` is clamped to a third of the smallest dimension.
    pub fn build_beveled_box(size: Vec3, bevel_m: f32) -> Self {
        let bevel_m = bevel_m.min(size.min_element() / 3.0);
        let corner_signs = (0..8).map(|bits| {
            Vec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }))
        });
        let bevel_corner =
            |sign: Vec3| Vec3::AXES.map(|axis| sign * (size / 2.0 - (Vec3::ONE - axis) * bevel_m));
        Self::build_convex_hull(&corner_signs.flat_map(bevel_corner).collect::<Vec<_>>())
    }

    /// Extrudes the convex XZ polygon `outline` downward from y = 0 and bevels its top edges.
    pub fn extrude_polygon(outline: &[Vec2], thickness_m: f32, bevel_m: f32) -> Self {
        let centroid = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let build_ring = |inset_m: f32, y: f32| {
            outline.iter().map(move |&corner| {
                let xz = corner.move_towards(centroid, inset_m);
                vec3(xz.x, y, xz.y)
            })
        };
        let points: Vec<_> = build_ring(3.0 * bevel_m, 0.0)
            .chain(build_ring(0.0, -bevel_m))
            .chain(build_ring(0.0, -thickness_m))
            .collect();
        Self::build_convex_hull(&points)
    }

    /// Joins `rings` of equal vertex count, each counterclockwise as seen from the next, with
    /// quads. If `is_closed`, the last vertex of each ring connects to its first.
    pub fn loft_rings(rings: &[Vec<Vec3>], is_closed: bool) -> Self {
        let stride = rings[0].len() as u32;
        let mut triangles = Vec::new();
        for ring_index in 0..rings.len() as u32 - 1 {
            for segment_index in 0..stride - u32::from(!is_closed) {
                let current = ring_index * stride + segment_index;
                let next = ring_index * stride + (segment_index + 1) % stride;
                triangles.push([current, next, next + stride]);
                triangles.push([current, next + stride, current + stride]);
            }
        }
        let positions = rings.concat();
        // A ring of radius 0 caps an end and makes one triangle of each adjacent quad degenerate.
        triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|index| positions[index as usize]);
            (b - a).cross(c - a).length_squared() > 0.0
        });
        Self { positions, triangles }
    }

    /// Builds a surface of revolution (a lathe) about Y. `profile` lists (radius, y) from bottom
    /// to top.
    pub fn revolve_profile(profile: &[(f32, f32)], segment_count: u16) -> Self {
        let build_ring = |&(radius_m, y): &(f32, f32)| {
            sample_unit_circle(segment_count)
                .map(|direction| direction * radius_m + Vec3::Y * y)
                .collect()
        };
        Self::loft_rings(&profile.iter().map(build_ring).collect::<Vec<_>>(), true)
    }

    /// Sweeps a circle along `path`, a list of (center, radius), with parallel transport frames.
    pub fn build_tube(path: &[(Vec3, f32)], segment_count: u16) -> Self {
        let (mut frame, mut rings) = (Quat::IDENTITY, Vec::new());
        for (index, &(center, radius_m)) in path.iter().enumerate() {
            let tangent = path[(index + 1).min(path.len() - 1)].0 - path[index.saturating_sub(1)].0;
            frame =
                Quat::from_rotation_arc((frame * Vec3::Y).normalize(), tangent.normalize()) * frame;
            rings.push(
                sample_unit_circle(segment_count)
                    .map(|direction| center + frame * direction * radius_m)
                    .collect(),
            );
        }
        Self::loft_rings(&rings, true)
    }

    /// A ring about Y whose rectangular cross section is `height_m` high and half as wide.
    pub fn build_hoop(outer_radius_m: f32, height_m: f32, segment_count: u16) -> Self {
        let half_height_m = height_m / 2.0;
        let inner_radius_m = outer_radius_m - half_height_m;
        let profile = [
            (inner_radius_m, -half_height_m),
            (outer_radius_m, -half_height_m),
            (outer_radius_m, half_height_m),
            (inner_radius_m, half_height_m),
            (inner_radius_m, -half_height_m),
        ];
        Self::revolve_profile(&profile, segment_count)
    }

    /// A UV sphere centered on the origin.
    pub fn build_sphere(radius_m: f32, segment_count: u16) -> Self {
        let row_count = segment_count / 2;
        let compute_profile_point = |row: u16| {
            let polar_angle = TAU / 2.0 * f32::from(row) / f32::from(row_count);
            // The sine of π is not exactly 0 in `f32`, which would leave the pole open.
            let ring_radius_m = if row == row_count { 0.0 } else { polar_angle.sin() * radius_m };
            (ring_radius_m, -polar_angle.cos() * radius_m)
        };
        let profile: Vec<_> = (0..=row_count).map(compute_profile_point).collect();
        Self::revolve_profile(&profile, segment_count)
    }
}

fn sample_unit_circle(point_count: u16) -> impl Iterator<Item = Vec3> {
    (0..point_count)
        .map(move |index| azimuth_to_direction(TAU * f32::from(index) / f32::from(point_count)))
}
