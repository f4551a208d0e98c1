//! The game's simulation, on a fixed time step. It uses no GPU and no window.

mod collision;
mod collision_query;
mod fall_recovery;
mod hints;
mod pause;
mod player;
mod quest;
mod scanner;
mod settings;
mod simulation;
mod spawn;
mod standing_search;

pub use collision::{Collision, RayHit};
pub use hints::{Hint, Hints};
pub use pause::{Pause, PauseTracks};
pub use player::{EYE_HEIGHT_M, MoveInput, Player};
pub use quest::Quest;
pub use scanner::Scanner;
pub use settings::{GameSettings, PlayerSettings, RevealSettings, STEP_S};
pub use simulation::Game;
