//! Respawns a player who has fallen too far on the last safe ground.

use glam::Vec3;

use super::{
    collision_query::CollisionQuery,
    player::{Player, is_walkable},
};

/// Safe ground is unmasked and walkable this far in every direction, so it is never an edge.
const MARGIN_M: f32 = 0.9;

#[derive(Default)]
pub(super) struct FallRecovery {
    safe_position: Option<Vec3>,
    last_ground_height_m: Option<f32>,
}

impl FallRecovery {
    /// Call it after each step. Returns whether the player has respawned.
    pub fn update(
        &mut self,
        player: &mut Player,
        spawn: &Player,
        query: &CollisionQuery<'_>,
    ) -> bool {
        if player.flying {
            self.last_ground_height_m = None;
            return false;
        }
        if player.grounded {
            self.last_ground_height_m = Some(player.feet.y);
            let is_new =
                self.safe_position.is_none_or(|safe| safe.distance(player.feet) > MARGIN_M);
            if is_new && is_safe(player.feet, query) {
                self.safe_position = Some(player.feet);
            }
        }
        let fell_from_m = self.last_ground_height_m.unwrap_or(query.level.bounds.min.y);
        let has_fallen = player.feet.y < fell_from_m - query.game_settings.player.fall_limit;
        if has_fallen {
            *player = match self.safe_position {
                Some(feet) => player.with_position(feet),
                // If the player has never been grounded, walking from the spawn would repeat the fall.
                None => Player::from_eye(
                    spawn.get_eye(),
                    spawn.get_rotation() * Vec3::NEG_Z,
                    spawn.flying || self.last_ground_height_m.is_none(),
                ),
            };
            self.last_ground_height_m = None;
        }
        has_fallen
    }
}

fn is_safe(feet: Vec3, query: &CollisionQuery<'_>) -> bool {
    [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(|side| {
        let above = feet + (side + Vec3::Y) * MARGIN_M;
        let ground = query.cast_ray(above, Vec3::NEG_Y, 2.0 * MARGIN_M);
        ground.is_some_and(|hit| is_walkable(&hit, query) && !query.masked[hit.instance])
    })
}
