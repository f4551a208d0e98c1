//! One playthrough of a level, advanced in fixed steps.

use std::{cell::RefCell, sync::Arc};

use glam::Vec3;

use super::{
    collision::Collision,
    collision_query::CollisionQuery,
    fall_recovery::FallRecovery,
    hints::{Hint, Hints},
    player::{MoveInput, Player},
    quest::Quest,
    scanner::Scanner,
    settings::{GameSettings, STEP_S},
    spawn::{find_spawn, measure_view_distance_m},
};
use crate::{
    effects::scan::Pulse,
    level::{Level, Marker},
};

/// Elapsed time beyond this, as after a stall, is discarded.
const MAX_CATCH_UP_S: f32 = 1.0;
const FIRST_PULSE_AT_S: f32 = 0.8;
const HINT_RADIUS_M: f32 = 8.0;
/// The duration of the fade from black after a respawn.
const FADE_IN_S: f32 = 0.6;

pub struct Game {
    pub player: Player,
    pub scanner: Scanner,
    pub quest: Quest,
    pub hints: Hints,
    /// The number of respawns after a fall.
    pub falls: u32,
    level: Arc<Level>,
    collision: Arc<Collision>,
    spawn: Player,
    fall_recovery: FallRecovery,
    /// The indices of the markers whose hint has not been enqueued.
    pending_hint_markers: Vec<usize>,
    /// The last result of `get_masked_instances`, and the `mask.materials` that it was computed for.
    mask_cache: RefCell<(Arc<[bool]>, Vec<String>)>,
    step_count: u32,
    /// Elapsed time that has not been simulated yet.
    accumulator_s: f64,
    previous_eye: Vec3,
    scanned_at_s: Option<f32>,
    respawned_at_s: Option<f32>,
}

impl Game {
    pub fn new(level: Arc<Level>) -> Self {
        let collision = Arc::new(Collision::new(level.clone()));
        let spawn = find_spawn(&level, &collision);
        Self::from_spawn(level, collision, spawn)
    }

    pub fn restart(&mut self) {
        *self = Self::from_spawn(self.level.clone(), self.collision.clone(), self.spawn.clone());
    }

    fn from_spawn(level: Arc<Level>, collision: Arc<Collision>, spawn: Player) -> Self {
        let mut hints = Hints::default();
        hints.enqueue(if spawn.flying { Hint::Fly } else { Hint::Move });
        hints.enqueue(Hint::Scan);
        Self {
            player: spawn.clone(),
            scanner: Scanner::new(level.scannables.len()),
            quest: Quest::new(&level),
            hints,
            falls: 0,
            pending_hint_markers: (0..level.markers.len())
                .filter(|&index| {
                    level.markers[index].hint.is_some()
                        && !level.markers[index].has_name(Marker::GOAL)
                })
                .collect(),
            mask_cache: RefCell::new((level.find_masked_instances(&[]).into(), Vec::new())),
            level,
            collision,
            previous_eye: spawn.get_eye(),
            spawn,
            fall_recovery: FallRecovery::default(),
            step_count: 0,
            accumulator_s: 0.0,
            scanned_at_s: None,
            respawned_at_s: None,
        }
    }

    /// Runs as many steps as fit into `elapsed_s` plus the accumulator.
    pub fn advance_time(
        &mut self,
        elapsed_s: f32,
        move_input: MoveInput,
        game_settings: GameSettings<'_>,
    ) {
        /// Frames that add up to a whole step may be this much shorter, from rounding.
        const EPSILON_S: f64 = 1e-5;
        self.accumulator_s += f64::from(elapsed_s.min(MAX_CATCH_UP_S));
        while self.accumulator_s + EPSILON_S >= f64::from(STEP_S) {
            self.accumulator_s -= f64::from(STEP_S);
            self.step(move_input, game_settings);
        }
    }

    fn step(&mut self, move_input: MoveInput, game_settings: GameSettings<'_>) {
        self.step_count += 1;
        let time_s = self.get_time_s();
        self.previous_eye = self.player.get_eye();
        let (mut player, mut fall_recovery) =
            (self.player.clone(), std::mem::take(&mut self.fall_recovery));
        player.step(move_input, &self.create_query(game_settings));
        let has_respawned =
            fall_recovery.update(&mut player, &self.spawn, &self.create_query(game_settings));
        (self.player, self.fall_recovery) = (player, fall_recovery);
        if has_respawned {
            self.falls += 1;
            self.teleport_player(self.player.clone());
            self.respawned_at_s = Some(time_s);
            self.hints.enqueue(Hint::Fell);
        }

        if self.step_count == (FIRST_PULSE_AT_S / STEP_S) as u32 && self.scanned_at_s.is_none() {
            // The automatic first pulse does not start the cooldown.
            self.scanner.fire(self.create_pulse(self.player.get_scan_origin()));
        }
        self.scanner.step(STEP_S, game_settings, &self.level.scannables);
        let body_center = self.player.feet.midpoint(self.player.get_eye());
        let found = self.quest.step(
            &self.level,
            if self.player.flying { self.player.get_eye() } else { body_center },
            time_s,
        );
        self.enqueue_hints(found);
        self.hints.step(STEP_S);
    }

    fn enqueue_hints(&mut self, found: Option<usize>) {
        if self.scanner.get_ping_count() > 0 && self.quest.count_found() == 0 {
            self.hints.enqueue(Hint::Revealed);
        }
        if let Some(index) = found {
            let label = self.level.scannables[index].label.clone();
            self.hints.enqueue(Hint::Found(label, self.quest.count_found()));
            if let Some(goal) =
                self.level.find_marker(Marker::GOAL).filter(|_| self.quest.has_all())
            {
                self.hints.enqueue(goal.hint.clone().map_or(Hint::Goal, Hint::Place));
            }
        }
        let (markers, feet) = (&self.level.markers, self.player.feet);
        let is_near = |index: &mut usize| markers[*index].position.distance(feet) < HINT_RADIUS_M;
        for index in self.pending_hint_markers.extract_if(.., is_near) {
            self.hints.enqueue(Hint::Place(markers[index].hint.clone().unwrap_or_default()));
        }
    }

    fn create_query<'a>(&'a self, game_settings: GameSettings<'a>) -> CollisionQuery<'a> {
        let Self { level, collision, quest, .. } = self;
        let masked = self.get_masked_instances(game_settings);
        CollisionQuery { level, collision, game_settings, masked, taken: &quest.taken }
    }

    /// Returns, for each instance of the level, whether the mask applies to it.
    pub fn get_masked_instances(&self, game_settings: GameSettings<'_>) -> Arc<[bool]> {
        let (masked, patterns) = &mut *self.mask_cache.borrow_mut();
        if patterns != game_settings.mask_materials {
            *patterns = game_settings.mask_materials.to_vec();
            *masked = self.level.find_masked_instances(patterns).into();
        }
        masked.clone()
    }

    /// Scans from the player, if the scan has recharged.
    pub fn emit_scan(&mut self, game_settings: GameSettings<'_>) {
        self.scan_from(self.player.get_scan_origin(), game_settings);
    }

    /// Scans from the point aimed at. Aiming at the sky does nothing.
    pub fn scan_at_aim(&mut self, game_settings: GameSettings<'_>) {
        let forward = self.player.get_rotation() * Vec3::NEG_Z;
        if let Some(hit) =
            self.create_query(game_settings).cast_ray(self.player.get_eye(), forward, f32::MAX)
        {
            self.scan_from(hit.point, game_settings);
        }
    }

    fn scan_from(&mut self, origin: Vec3, game_settings: GameSettings<'_>) {
        if self.get_charge(game_settings) == 1.0 {
            self.scanned_at_s = Some(self.get_time_s());
            self.scanner.fire(self.create_pulse(origin));
        }
    }

    /// Returns a pulse with the player's heading.
    pub fn create_pulse(&self, origin: Vec3) -> Pulse {
        Pulse { origin, heading: self.player.get_heading(), age_s: 0.0 }
    }

    /// Returns the player to the spawn. Quest progress is kept.
    pub fn respawn(&mut self) {
        self.fall_recovery = FallRecovery::default();
        self.teleport_player(self.spawn.clone());
        self.respawned_at_s = Some(self.get_time_s());
    }

    /// Replaces the player, without interpolation.
    pub fn teleport_player(&mut self, player: Player) {
        self.previous_eye = player.get_eye();
        self.player = player;
    }

    pub fn get_level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn get_collision(&self) -> &Arc<Collision> {
        &self.collision
    }

    pub fn get_spawn(&self) -> &Player {
        &self.spawn
    }

    /// Returns how far most lines of sight from the spawn reach, up to `max_distance_m`.
    pub fn measure_view_distance_m(&self, max_distance_m: f32) -> f32 {
        measure_view_distance_m(&self.level, &self.collision, &self.spawn, max_distance_m)
    }

    pub fn get_time_s(&self) -> f32 {
        self.step_count as f32 * STEP_S
    }

    /// Returns the cooldown's progress, from 0 to 1.
    pub fn get_charge(&self, game_settings: GameSettings<'_>) -> f32 {
        self.scanned_at_s.map_or(1.0, |at_s| {
            ((self.get_time_s() - at_s) / game_settings.player.recharge).min(1.0)
        })
    }

    /// Returns the opacity of the fade from black after a respawn.
    pub fn get_fade_alpha(&self) -> f32 {
        self.respawned_at_s
            .map_or(0.0, |at_s| (1.0 - (self.get_time_s() - at_s) / FADE_IN_S).max(0.0))
    }

    /// Interpolates the last two steps, so that motion is smooth at any frame rate.
    pub fn get_interpolated_eye(&self) -> Vec3 {
        self.previous_eye.lerp(self.player.get_eye(), self.accumulator_s as f32 / STEP_S)
    }

    /// Returns the pulses, aged by the time since the last step.
    pub fn get_interpolated_pulses(&self) -> impl Iterator<Item = Pulse> {
        let accumulator_s = self.accumulator_s.max(0.0) as f32;
        self.scanner
            .get_pulses()
            .map(move |pulse| Pulse { age_s: pulse.age_s + accumulator_s, ..pulse })
    }
}
