//! Preserves the player's position across reloads of a level.
//!
//! A partially written file can load without the floor under the player, who then falls. So every
//! reload restores the last position that the user chose, and not the current one.

use glam::DVec3;

use crate::game::{Game, MoveInput, Player};

/// The player before the first reload since the user last moved, and that level's origin.
#[derive(Default)]
pub(super) struct PlayerAnchor(Option<(Player, DVec3)>);

impl PlayerAnchor {
    /// Moves the player of `reloaded_game` to the anchor, in the file's coordinates.
    pub fn restore_player(&mut self, previous_game: &Game, reloaded_game: &mut Game) {
        let current = &previous_game.player;
        let (anchored, origin) =
            self.0.get_or_insert_with(|| (current.clone(), previous_game.get_level().origin));
        // A respawn after a fall can reset the orientation. Any other change is mouse look.
        if previous_game.falls == 0 {
            (anchored.yaw, anchored.pitch) = (current.yaw, current.pitch);
        }
        let mut player = anchored.clone();
        player.feet =
            (*origin - reloaded_game.get_level().origin + player.feet.as_dvec3()).as_vec3();
        reloaded_game.teleport_player(player);
    }

    /// Clears the anchor once the user walks or flies. Input during a fall does not count.
    pub fn handle_move_input(&mut self, move_input: MoveInput, game: &Game) {
        let is_moving =
            move_input != MoveInput { sprint: move_input.sprint, ..MoveInput::default() };
        // Until the first step, `grounded` refers to the previous level.
        if is_moving && game.get_time_s() > 0.0 && (game.player.grounded || game.player.flying) {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::Vec3;

    use super::*;
    use crate::level::Level;

    #[test]
    fn restore_player_preserves_file_coordinates() {
        let create_game =
            |origin| Game::new(Arc::new(Level { origin, ..Level::new_placeholder() }));
        let mut previous = create_game(DVec3::new(500_000.0, 0.0, 4_000_000.0));
        previous.player.feet = Vec3::new(1.125, 2.0, 3.0);
        let mut reloaded = create_game(DVec3::new(500_100.0, 0.0, 3_999_000.0));
        PlayerAnchor::default().restore_player(&previous, &mut reloaded);
        assert_eq!(reloaded.player.feet, Vec3::new(-98.875, 2.0, 1003.0));
    }
}
