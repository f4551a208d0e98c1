//! The application's state, without the window and the GPU. Every frame is built from it.

use std::{f32::consts::TAU, sync::Arc};

use anyhow::{Result, ensure};
use glam::{DVec3, UVec2, Vec3};

use super::{
    config::{Settings, SettingsStore},
    launch_options::{PulseOptions, PulseOrigin, ViewOptions},
};
use crate::{
    effects::scan::Pulse,
    game::{Game, MoveInput, Pause, Player},
    level::Level,
    render::{Camera, Frame, ScannableState, SceneSnapshot, ViewMode},
    settings::{Choice, Layer, Value, apply_layers},
    ui::{Screen, UiState, layout::Layout},
};

const PING_PONG_PERIOD_S: f32 = 4.0;
/// The limits of `scan.front_glow` and `scan.spin` while `display.reduced_motion` is on.
const REDUCED_MOTION_MAX_FRONT_GLOW: f32 = 0.8;
const REDUCED_MOTION_MAX_SPIN_DEGREES_S: f32 = 60.0;

#[derive(Clone, Copy)]
pub(super) enum PlayerAction {
    Scan,
    ScanAtAim,
    Jump,
    ToggleFlying,
    Respawn,
}

pub struct AppState {
    pub game: Game,
    pub settings_store: SettingsStore,
    pub view_mode: ViewMode,
    pub pause: Pause,
    /// The content of the glass panels while paused.
    pub screen: Screen,
    /// The elapsed time of the blur's ping-pong animation, or `None` if it is off.
    pub ping_pong_time_s: Option<f32>,
    /// A pulse of constant age that replaces the game's pulses.
    pub frozen_pulse: Option<Pulse>,
}

impl AppState {
    pub fn new(level: Arc<Level>, settings_store: SettingsStore) -> Self {
        Self {
            game: Game::new(level),
            settings_store,
            view_mode: ViewMode::Final,
            pause: Pause::default(),
            screen: Screen::Menu,
            ping_pong_time_s: None,
            frozen_pulse: None,
        }
    }

    /// Sets the camera pose, the view mode, the menu and the pulse. Call it after the level is set.
    pub(super) fn apply_view_options(&mut self, options: &ViewOptions) -> Result<()> {
        let spawn = self.game.get_spawn().clone();
        let level_origin = self.game.get_level().origin;
        let to_level = |position: DVec3| (position - level_origin).as_vec3();
        if options.has_camera_pose() {
            let eye = options.camera_position.map_or(spawn.get_eye(), to_level);
            let forward = options
                .look_at
                .map_or(spawn.get_rotation() * Vec3::NEG_Z, |target| to_level(target) - eye);
            ensure!(
                forward != Vec3::ZERO,
                "the camera position equals the look-at point; change --camera or --look-at"
            );
            let is_flying = spawn.flying || options.camera_position.is_some();
            self.game.teleport_player(Player::from_eye(eye, forward, is_flying));
        }
        self.view_mode = options.mode;
        self.pause =
            Pause { progress: options.pause_progress, opening: options.pause_progress > 0.0 };
        if let Some(PulseOptions { origin, frozen_age_s }) = options.pulse {
            let pulse = self.game.create_pulse(match origin {
                PulseOrigin::Spawn => spawn.get_scan_origin(),
                PulseOrigin::Position(position) => to_level(position),
            });
            match frozen_age_s {
                Some(age_s) => self.freeze_pulse(Some(Pulse { age_s, ..pulse })),
                None => self.game.scanner.fire(pulse),
            }
        }
        Ok(())
    }

    /// Has no effect while the menu is open.
    pub(super) fn apply_player_action(&mut self, action: PlayerAction) {
        if self.pause.opening {
            return;
        }
        if matches!(action, PlayerAction::Scan | PlayerAction::ScanAtAim) {
            self.frozen_pulse = None;
        }
        let (game, settings) = (&mut self.game, self.settings_store.get_game_settings());
        match action {
            PlayerAction::Scan => game.emit_scan(settings),
            PlayerAction::ScanAtAim => game.scan_at_aim(settings),
            PlayerAction::Jump => game.player.jump(),
            PlayerAction::ToggleFlying => game.player.toggle_flying(),
            PlayerAction::Respawn => game.respawn(),
        }
    }

    pub(super) fn restart_game(&mut self) {
        self.game.restart();
        (self.frozen_pulse, self.pause.opening) = (None, false);
    }

    /// Moves by `offset` in the list of views, and wraps around.
    pub(super) fn cycle_view(&mut self, offset: isize) {
        let index = (self.view_mode as isize + offset).rem_euclid(ViewMode::ALL.len() as isize);
        self.view_mode = ViewMode::ALL[index as usize];
    }

    /// Freezes the newest pulse, or a new one at the player, at `age_s`. `None` unfreezes it.
    pub(super) fn scrub_pulse(&mut self, age_s: Option<f32>) {
        let game = &self.game;
        let newest_pulse = game.scanner.get_pulses().last();
        let pulse = newest_pulse.unwrap_or(game.create_pulse(game.player.get_scan_origin()));
        self.freeze_pulse(age_s.map(|age_s| Pulse { age_s, ..pulse }));
    }

    /// Whether the frame can change without input.
    pub(super) fn is_animating(&self) -> bool {
        !self.pause.is_at_rest() || self.ping_pong_time_s.is_some()
    }

    /// Advances by `elapsed_s` of wall-clock time. Game time stops while paused.
    pub fn advance_time(&mut self, elapsed_s: f32, move_input: MoveInput) {
        if !self.pause.is_paused() {
            let was_finished = self.game.quest.finished_at_s.is_some();
            self.game.advance_time(elapsed_s, move_input, self.settings_store.get_game_settings());
            if !was_finished && self.game.quest.finished_at_s.is_some() {
                (self.screen, self.pause.opening) = (Screen::Ending, true);
            }
        }
        self.pause.advance_time(elapsed_s);
        if !self.pause.is_paused() {
            self.screen = Screen::Menu;
        }
        self.ping_pong_time_s = self.ping_pong_time_s.map(|time_s| time_s + elapsed_s);
        self.freeze_pulse(self.frozen_pulse);
    }

    /// Replaces all pulses with `pulse`, at constant age. With `None`, a frozen pulse resumes.
    pub fn freeze_pulse(&mut self, pulse: Option<Pulse>) {
        self.frozen_pulse = pulse;
        if let Some(pulse) = pulse {
            let level = self.game.get_level().clone();
            self.game.scanner.replay(
                pulse,
                self.settings_store.get_game_settings(),
                &level.scannables,
            );
        }
    }

    pub fn build_layout(&self, size: UVec2) -> Layout {
        let is_slide_enabled = !self.settings_store.get_settings().display.reduced_motion;
        Layout::new(self.screen, self.pause.sample_tracks(), is_slide_enabled, size)
    }

    pub fn build_frame(&self, size: UVec2) -> Frame {
        let Settings { visual, camera: projection, reveal, .. } = self.build_layered_settings();
        let (game, level) = (&self.game, self.game.get_level());
        let get_scannable_state = |index: usize| ScannableState {
            hidden: game.quest.taken[index],
            reveal: if game.quest.found[index] {
                0.0
            } else {
                game.scanner.get_reveal(index, &reveal)
            },
        };
        let scene = SceneSnapshot {
            view: self.view_mode,
            camera: Camera {
                eye: game.get_interpolated_eye(),
                rotation: game.player.get_rotation(),
                projection,
            },
            pulses: self
                .frozen_pulse
                .map_or_else(|| game.get_interpolated_pulses().collect(), |pulse| vec![pulse]),
            scannables: (0..level.scannables.len()).map(get_scannable_state).collect(),
            mask_texture: self.settings_store.get_game_settings().mask_texture.clone(),
            masked_instances: game.get_masked_instances(self.settings_store.get_game_settings()),
            settings: visual.scene,
        };
        Frame {
            scene,
            effects: visual.effects,
            panels: self.build_layout(size).build_glass_panels(),
            glass: visual.glass,
        }
    }

    /// Omits the HUD, the inspector, notifications and load progress, which only the window has.
    pub fn build_ui_state<'a>(&'a self, frame: &'a Frame, layout: &'a Layout) -> UiState<'a> {
        UiState {
            frame,
            game: &self.game,
            charge: self.game.get_charge(self.settings_store.get_game_settings()),
            pause: self.pause,
            layout,
            fields: self.settings_store.get_fields(),
            is_hud_visible: false,
            inspector: None,
            key_labels: None,
            notifications: &[],
            load_progress: None,
        }
    }

    /// Applies the override layers for reduced motion, the ping-pong animation and the menu.
    fn build_layered_settings(&self) -> Settings {
        let settings = self.settings_store.get_settings();
        let (menu, scan) = (&settings.menu, &settings.visual.scene.scan);
        let create_layer = |priority, weight, numbers: &[(&'static str, f32)]| Layer {
            priority,
            weight,
            overrides: numbers.iter().map(|&(key, number)| (key, Value::Number(number))).collect(),
        };
        let compute_ping_pong_weight =
            |time_s: f32| (1.0 - (TAU * time_s / PING_PONG_PERIOD_S).cos()) / 2.0;
        let reduced_motion = [
            ("scan.front_glow", scan.front_glow.min(REDUCED_MOTION_MAX_FRONT_GLOW)),
            (
                "scan.spin",
                scan.spin
                    .clamp(-REDUCED_MOTION_MAX_SPIN_DEGREES_S, REDUCED_MOTION_MAX_SPIN_DEGREES_S),
            ),
        ];
        let paused = [
            ("blur.amount", menu.blur),
            ("greyscale.amount", menu.greyscale),
            ("greyscale.darken", menu.darken),
        ];
        let layers = vec![
            create_layer(0, u8::from(settings.display.reduced_motion).into(), &reduced_motion),
            create_layer(
                1,
                self.ping_pong_time_s.map_or(0.0, compute_ping_pong_weight),
                &[("blur.amount", 1.0)],
            ),
            create_layer(2, self.pause.sample_tracks().blur, &paused),
        ];
        apply_layers(settings, layers).expect("every layer has valid keys and values in range")
    }
}
