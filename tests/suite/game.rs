//! The simulation, driven by scripted input.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use scanwave::{
    app::AppState,
    effects::scan::MAX_PULSES,
    game::{MoveInput, Pause, Player, STEP_S},
    ui::Screen,
};
use serde_json::json;

use crate::support::{GltfFile, apply_settings, create_app_state, load_built_in_level};

const FORWARD: MoveInput = MoveInput { walk: Vec2::Y, rise: 0.0, sprint: false };

fn hold_input(state: &mut AppState, move_input: MoveInput, time_s: f32) {
    (0..(time_s / STEP_S).round() as u32).for_each(|_| state.advance_time(STEP_S, move_input));
}

fn get_feet(state: &AppState) -> Vec3 {
    state.game.player.feet
}

/// Turns towards `goal` and holds the forward key until it is reached or the game ends.
fn walk_to(state: &mut AppState, goal: Vec3, name: &str) {
    let deadline_s = state.game.get_time_s() + 3.0 + get_feet(state).distance(goal);
    while get_feet(state).xz().distance(goal.xz()) > 0.3 && !state.pause.is_paused() {
        assert!(
            state.game.get_time_s() < deadline_s,
            "stuck at {} on the way to {name}",
            get_feet(state)
        );
        let direction = (goal - get_feet(state)).with_y(0.0);
        state.game.player.look_along(direction);
        let before = get_feet(state);
        state.advance_time(STEP_S, FORWARD);
        assert!(
            get_feet(state).distance(before) < 1.0,
            "moved from {before} to {} before {name}",
            get_feet(state)
        );
    }
}

#[test]
fn built_in_level_route_reaches_ending() {
    let level = load_built_in_level();
    assert!(level.count_triangles() >= 150_000 && level.scannables.len() == 6);
    let mut state = create_app_state(level.clone());
    for marker in level.find_markers_by_prefix("Route") {
        assert_eq!(state.game.quest.finished_at_s, None);
        state.game.emit_scan(state.settings_store.get_game_settings());
        walk_to(&mut state, marker.position, &marker.name);
    }
    hold_input(&mut state, MoveInput::default(), 1.0);
    let game = &state.game;
    assert_eq!((game.quest.count_found(), game.falls), (6, 0));
    assert!(state.screen == Screen::Ending && state.pause.is_at_rest());
    let time_s = game.quest.finished_at_s.unwrap();
    println!("the shortest route takes {time_s:.0} s");
    assert!((120.0..300.0).contains(&time_s), "{time_s}");
}

/// Safe ground around the spawn, and beyond it a masked floor with a position where `is_match` accepts
/// the mask's alpha minus its threshold everywhere within half a meter.
fn spawn_on_masked_floor(is_match: impl Fn(f32) -> bool) -> AppState {
    let mut file = GltfFile::new_floor(6.0);
    file.add_box([0.0, -0.1, -24.0], [40.0, 0.2, 40.0], json!({"noise_mask": true}));
    let mut state = create_app_state(file.to_level());
    hold_input(&mut state, MoveInput::default(), 0.2);
    let game_settings = state.settings_store.get_game_settings();
    let mut grid = (0..3600_u16).map(|index| {
        vec3(f32::from(index % 60) / 2.0 - 15.0, 0.0, f32::from(index / 60) / -2.0 - 8.0)
    });
    let sample_neighborhood = |center: Vec3| {
        (0..25_u8).map(move |index| {
            center + vec3(f32::from(index % 5) - 2.0, 0.0, f32::from(index / 5) - 2.0) / 4.0
        })
    };
    let margin = |point| {
        game_settings.mask_texture.alpha(game_settings.mask, point, Vec3::Y)
            - game_settings.mask.threshold
    };
    let position =
        grid.find(|&center| sample_neighborhood(center).map(margin).all(&is_match)).unwrap();
    state.game.teleport_player(Player::from_eye(position + Vec3::Y * 1.7, Vec3::NEG_Z, false));
    state
}

#[test]
fn player_falls_through_wide_hole_and_respawns() {
    let mut state = spawn_on_masked_floor(|margin| margin < 0.0);
    hold_input(&mut state, MoveInput::default(), 0.7);
    assert!(get_feet(&state).y < -2.0);
    hold_input(&mut state, MoveInput::default(), 2.0);
    assert_eq!(state.game.falls, 1);
    assert!(get_feet(&state).length() < 0.1 && state.game.player.grounded);
}

#[test]
fn collision_follows_mask_threshold() {
    let mut state = spawn_on_masked_floor(|margin| margin > 0.0);
    hold_input(&mut state, MoveInput::default(), 2.0);
    assert!(get_feet(&state).y.abs() < 0.01 && state.game.player.grounded);
    apply_settings(&mut state, "mask.threshold=1");
    hold_input(&mut state, MoveInput::default(), 0.7);
    assert!(get_feet(&state).y < -2.0);
}

fn create_relic_level() -> AppState {
    let mut file = GltfFile::new_floor(200.0);
    file.add_box([0.0, 0.0, -40.0], [1.0; 3], json!({"scannable": "Orb"}));
    let mut state = create_app_state(file.to_level());
    apply_settings(&mut state, "scan.easing=1 scan.speed=20 player.recharge=0");
    state
}

#[test]
fn pulse_pings_once_when_front_arrives() {
    let mut state = create_relic_level();
    for pulse in 0..2 {
        state.game.emit_scan(state.settings_store.get_game_settings());
        let mut advance_by = |time_s| {
            hold_input(&mut state, MoveInput::default(), time_s);
            (
                state.game.scanner.get_ping_count() - pulse,
                state.game.scanner.get_reveal(0, state.settings_store.get_game_settings().reveal),
            )
        };
        assert_eq!(advance_by(1.95), (0, 0.0));
        assert_eq!(advance_by(0.1).0, 1);
        assert_eq!(advance_by(8.0), (1, 1.0));
        assert_eq!(advance_by(2.0), (1, 0.0));
    }
}

#[test]
fn ninth_pulse_replaces_oldest() {
    let mut state = create_relic_level();
    for _ in 0..9 {
        state.game.emit_scan(state.settings_store.get_game_settings());
        hold_input(&mut state, MoveInput::default(), 0.1);
    }
    let tenths: Vec<_> =
        state.game.scanner.get_pulses().map(|pulse| (pulse.age_s * 10.0).round()).collect();
    assert_eq!(tenths, [8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
    hold_input(&mut state, MoveInput::default(), 3.0);
    assert_eq!(state.game.scanner.get_ping_count(), MAX_PULSES);
}

#[test]
fn first_pulse_is_automatic_and_aimed_scan_starts_at_hit() {
    let mut state = create_relic_level();
    hold_input(&mut state, MoveInput::default(), 1.0);
    assert_eq!(state.game.scanner.get_pulses().count(), 1);
    state.game.player.look_along(vec3(3.0, -1.65, 0.0));
    state.game.scan_at_aim(state.settings_store.get_game_settings());
    assert!(state.game.scanner.get_pulses().last().unwrap().origin.distance(Vec3::X * 3.0) < 0.01);
}

#[test]
fn player_climbs_only_within_step_and_slope_limits() {
    let measure_final_height = |obstacle: serde_json::Value| {
        let mut file = GltfFile::new_floor(100.0);
        file.add_node(obstacle);
        let mut state = create_app_state(file.to_level());
        hold_input(&mut state, FORWARD, 2.0);
        get_feet(&state).y
    };
    let step = |height: f32| json!({"mesh": 0, "translation": [0, 0, -22], "scale": [40, 2.0 * height, 40]});
    let slope = |degrees: f32| {
        let tilt = Quat::from_rotation_x(degrees.to_radians()).to_array();
        json!({"mesh": 1, "translation": [0, 0, -2], "rotation": tilt, "scale": [40, 1, 40]})
    };
    assert!((measure_final_height(step(0.4)) - 0.4).abs() < 0.01);
    assert!(measure_final_height(step(0.8)).abs() < 0.01);
    assert!(measure_final_height(slope(43.0)) > 3.0);
    assert!(measure_final_height(slope(47.0)) < 0.3);
}

#[test]
fn movement_is_independent_of_frame_rate() {
    let [slow, fast] = [15_u16, 240].map(|rate| {
        let mut file = GltfFile::new_floor(100.0);
        file.add_box([0.0, 0.4, -9.0], [9.0, 0.8, 14.0], json!({}));
        let mut state = create_app_state(file.to_level());
        for frame in 0..rate * 2 {
            if frame == rate / 15 {
                state.game.player.jump();
            }
            state.advance_time(f32::from(rate).recip(), MoveInput { sprint: true, ..FORWARD });
        }
        get_feet(&state)
    });
    assert_eq!(slow, fast);
    assert!((slow.y - 0.8).abs() < 0.01 && slow.z < -10.0, "{slow}");
}

#[test]
fn pause_animation_is_continuous_and_frame_rate_independent() {
    let sample_tracks = |pause: Pause| {
        vec3(pause.sample_tracks().blur, pause.sample_tracks().slide, pause.sample_tracks().text)
    };
    let [slow, fast] = [15_u16, 240].map(|rate| {
        let mut pause = Pause::default();
        [(true, 5), (false, 2), (true, 15), (false, 15)].map(|(opening, fifteenths)| {
            let before = sample_tracks(pause);
            pause.opening = opening;
            assert_eq!(sample_tracks(pause), before);
            for _ in 0..fifteenths * rate / 15 {
                let before = sample_tracks(pause);
                pause.advance_time(f32::from(rate).recip());
                assert!(sample_tracks(pause).abs_diff_eq(before, 10.0 / f32::from(rate)));
            }
            sample_tracks(pause)
        })
    });
    assert!(
        slow.iter().zip(fast).all(|(slow, fast)| slow.abs_diff_eq(fast, 1e-4)),
        "{slow:?} {fast:?}"
    );
    assert!(slow[0].min_element() > 0.0 && slow[0].max_element() < 1.0);
    assert_eq!(
        [slow[2], slow[3], fast[2], fast[3]],
        [Vec3::ONE, Vec3::ZERO, Vec3::ONE, Vec3::ZERO]
    );
}

#[test]
fn game_time_stops_while_paused() {
    let mut state = create_relic_level();
    hold_input(&mut state, FORWARD, 1.0);
    let before = (get_feet(&state), state.game.get_time_s());
    state.pause.opening = true;
    hold_input(&mut state, FORWARD, 2.0);
    assert_eq!((get_feet(&state), state.game.get_time_s()), before);
}
