//! Collision with the level's current state: without the mask's holes and the collected scannables.

use std::sync::Arc;

use glam::Vec3;
use rapier3d::{
    control::{CharacterLength, KinematicCharacterController},
    parry::{
        query::{DefaultQueryDispatcher, PointQuery},
        shape::{Capsule, Triangle},
    },
    prelude::{ColliderBuilder, ColliderSet, Pose, QueryFilter, QueryPipeline, RigidBodySet},
};

use super::{
    collision::{self, Collision, RayHit},
    settings::{GameSettings, STEP_S},
};
use crate::level::{Aabb, Level};

/// The gap that the body keeps from walls.
const SKIN_WIDTH_M: f32 = 0.02;

pub(super) struct CollisionQuery<'a> {
    pub level: &'a Level,
    pub collision: &'a Collision,
    pub game_settings: GameSettings<'a>,
    /// Indexed by instance.
    pub masked: Arc<[bool]>,
    /// Indexed by scannable.
    pub taken: &'a [bool],
}

impl CollisionQuery<'_> {
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, max_distance_m: f32) -> Option<RayHit> {
        let is_solid = |hit: &RayHit| self.is_solid(hit.instance, hit.point, hit.normal);
        self.collision.cast_ray(origin, direction, max_distance_m, is_solid)
    }

    /// Whether a masked surface, or a hole in one, is within `max_distance_m` below `point`.
    pub fn is_over_mask(&self, point: Vec3, max_distance_m: f32) -> bool {
        self.collision
            .cast_ray(point, Vec3::NEG_Y, max_distance_m, |hit| self.masked[hit.instance])
            .is_some()
    }

    /// The CPU reads the same texture as the shader, so collision matches the image.
    fn is_solid(&self, instance: usize, point: Vec3, normal: Vec3) -> bool {
        let GameSettings { mask, mask_texture, .. } = self.game_settings;
        let instance_data = &self.level.instances[instance];
        let alpha = || mask_texture.alpha(mask, point, normal);
        !instance_data.scannable.is_some_and(|scannable| self.taken[scannable])
            && (!self.masked[instance] || alpha() >= mask.threshold)
    }

    /// Returns the displacement of a capsule at `center` after `motion`, with collide-and-slide.
    pub fn slide(&self, body: &Capsule, center: Vec3, motion: Vec3, ignores_masked: bool) -> Vec3 {
        let half_size = Vec3::splat(body.radius) + Vec3::Y * body.half_height();
        let half_extents = half_size + motion.length() + 2.0 * SKIN_WIDTH_M;
        let (mut colliders, mut aabbs) = (ColliderSet::new(), Vec::new());
        let region = Aabb { min: center - half_extents, max: center + half_extents };
        self.collision.visit_triangles(region, |instance, vertices| {
            // Relative to the body, which keeps the solver precise far from the origin.
            let [a, b, c] = vertices.map(|vertex| vertex - center);
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { return };
            let nearest = Triangle::new(a, b, c).project_local_point(Vec3::ZERO, true).point;
            let is_ignored = ignores_masked && self.masked[instance];
            if !is_ignored && self.is_solid(instance, center + nearest, normal) {
                colliders.insert(ColliderBuilder::triangle(a, b, c));
                aabbs.push(Aabb::from_iter([a, b, c]));
            }
        });
        if aabbs.is_empty() {
            return motion;
        }

        let queries = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &collision::build_bvh(aabbs.into_iter()),
            bodies: &RigidBodySet::new(),
            colliders: &colliders,
            filter: QueryFilter::new(),
        };
        let slope_limit = self.game_settings.scan.slope_limit.to_radians();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN_WIDTH_M),
            max_slope_climb_angle: slope_limit,
            min_slope_slide_angle: slope_limit,
            snap_to_ground: None,
            ..Default::default()
        };
        let move_body = |position: Vec3, translation: Vec3| {
            let pose = Pose::from_translation(position);
            controller.move_shape(STEP_S, &queries, body, &pose, translation, drop).translation
        };
        // The controller resolves penetration only for a zero translation.
        let depenetration = move_body(Vec3::ZERO, Vec3::ZERO);
        depenetration + move_body(depenetration, motion)
    }
}
