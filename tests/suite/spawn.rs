//! The first view of a level, and the scan that is fitted to it.

use glam::{Vec3, Vec3Swizzles, vec3};
use scanwave::{
    app::AppState,
    effects::scan::{Pulse, ScanSettings},
    game::{MoveInput, STEP_S},
};
use serde_json::json;

use crate::support::{GltfFile, apply_settings, create_app_state, load_built_in_level};

fn create_ground(size_m: f32) -> GltfFile {
    let mut file = GltfFile::new_with_shapes();
    file.add_node(json!({"mesh": GltfFile::SQUARE, "scale": [size_m, 1.0, size_m]}));
    file
}

/// A closed box with its floor at height 0. Its faces point outwards and are double-sided.
fn create_closed_room(size: [f32; 3]) -> GltfFile {
    let mut file = GltfFile::new_with_shapes().with_value("/materials/0/doubleSided", json!(true));
    file.add_box([0.0, size[1] / 2.0, 0.0], size, json!({}));
    file
}

/// Returns the distance to the first surface in the view direction.
fn measure_forward_distance_m(state: &AppState) -> Option<f32> {
    let spawn = state.game.get_spawn();
    let hit =
        state
            .game
            .get_collision()
            .cast_ray(spawn.get_eye(), spawn.get_heading(), f32::MAX, |_| true);
    hit.map(|hit| hit.distance_m)
}

#[test]
fn spawn_faces_village_in_corner_of_large_ground() {
    let (mut file, center) = (create_ground(2800.0), vec3(950.0, 0.0, -960.0));
    for index in 0..16_u8 {
        let offset = vec3(f32::from(index % 4) - 1.5, 0.2, f32::from(index / 4) - 1.5) * 15.0;
        file.add_box((center + offset).into(), [8.0, 6.0, 8.0], json!({}));
    }
    let state = create_app_state(file.to_level());
    let spawn = state.game.get_spawn();
    assert!(
        !spawn.flying && spawn.feet.y.abs() < 0.01 && spawn.feet.distance(center) < 45.0,
        "{spawn:?}"
    );
    assert!(
        state.game.get_level().instances[1..]
            .iter()
            .all(|house| house.bounds.compute_distance_to(spawn.get_eye()) > 0.7)
    );
    assert!(measure_forward_distance_m(&state).is_some_and(|distance_m| distance_m > 5.0));
}

#[test]
fn spawn_is_inside_closed_corridor_and_faces_along_it() {
    let mut state = create_app_state(create_closed_room([4.0, 3.0, 40.0]).to_level());
    assert!(measure_forward_distance_m(&state).unwrap() > 15.0);
    state.advance_time(0.5, MoveInput::default());
    let player = &state.game.player;
    assert!(
        player.grounded && player.feet.y.abs() < 0.05 && player.feet.x.abs() < 2.0,
        "{player:?}"
    );
}

#[test]
fn camera_is_spawn_unless_inside_solid() {
    for (position, is_spawn) in [(vec3(8.0, 5.0, 6.0), false), (vec3(8.0, 5.0, 12.0), true)] {
        for is_double_sided in [false, true] {
            let mut file =
                create_ground(40.0).with_value("/materials/0/doubleSided", json!(is_double_sided));
            file.add_box([8.0, 4.5, 6.0], [8.0, 9.0, 8.0], json!({}));
            let camera = file.add_item(
                "cameras",
                json!({"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.1}}),
            );
            file.add_node(json!({"camera": camera, "translation": position.to_array()}));
            let eye = create_app_state(file.to_level()).game.get_spawn().get_eye();
            assert_eq!(eye.distance(position) < 0.01, is_spawn);
            assert!(
                (eye.xz() - glam::vec2(8.0, 6.0)).abs().max_element() > 4.0,
                "{eye} is in the block"
            );
        }
    }
}

#[test]
fn common_marker_names_are_accepted_in_any_case() {
    let find_spawn_x = |names: &[&str]| {
        let mut file = create_ground(40.0);
        for (x, name) in (11..).zip(names) {
            file.add_node(json!({"name": name, "translation": [x, 0, 0]}));
        }
        create_app_state(file.to_level()).game.get_spawn().feet.x
    };
    for name in
        ["spawn", "SpawnPoint", "player_start", "PlayerStart.001", "SPAWN.002", "Player Spawn"]
    {
        assert_eq!(find_spawn_x(&["EnemySpawn", name]), 12.0, "{name}");
    }
    assert_eq!(find_spawn_x(&["PlayerStart", "Spawn.001", "Spawn"]), 13.0);
}

#[test]
fn default_scan_takes_one_to_three_seconds_to_sweep_room() {
    for size in [[5.0, 3.0, 4.0], [12.0, 3.0, 10.0], [30.0, 8.0, 22.0]] {
        let state = create_app_state(create_closed_room(size).to_level());
        let (scan, spawn) = (state.settings_store.get_game_settings().scan, state.game.get_spawn());
        let corners = state.game.get_level().bounds.get_corners();
        let is_swept = |age_s| {
            corners
                .iter()
                .all(|&corner| Pulse::new(spawn.feet, age_s).covers_point(scan, corner, Vec3::Y))
        };
        assert!(!spawn.flying && !is_swept(1.2) && is_swept(3.0), "{size:?}: {scan:?}");
        assert!(scan.width < size[0] / 2.0, "{size:?}: width {}", scan.width);
    }
    assert_eq!(
        *create_app_state(load_built_in_level()).settings_store.get_game_settings().scan,
        ScanSettings::default()
    );
}

#[test]
fn frozen_pulse_reveals_same_scannables_as_simulated_pulse() {
    let (mut file, mut random) = (GltfFile::new_floor(400.0), fastrand::Rng::with_seed(2));
    for _ in 0..200 {
        file.add_box(
            [random.f32() * 300.0 - 150.0, 0.5, random.f32() * 300.0 - 150.0],
            [1.0; 3],
            json!({"scannable": true}),
        );
    }
    for pairs in ["scan.cone=360", "scan.cone=100", "scan.cone=40 scan.spin=90"] {
        let [mut simulated, mut frozen] = [(); 2].map(|()| create_app_state(file.to_level()));
        [&mut simulated, &mut frozen].into_iter().for_each(|state| apply_settings(state, pairs));
        simulated.game.emit_scan(simulated.settings_store.get_game_settings());
        // One replay step is then one simulation step.
        (0..240).for_each(|_| simulated.advance_time(STEP_S, MoveInput::default()));
        frozen.freeze_pulse(simulated.game.scanner.get_pulses().next());
        let [expected, actual] = [&simulated, &frozen].map(|state| {
            let reveal = state.settings_store.get_game_settings().reveal;
            (0..200).map(|index| state.game.scanner.get_reveal(index, reveal)).collect::<Vec<_>>()
        });
        assert!(expected.iter().filter(|&&reveal| reveal > 0.0).count() > 30, "{pairs}");
        assert!(expected.iter().zip(&actual).all(|(a, b)| (a - b).abs() < 0.01), "{pairs}");
    }
}

/// Quadratic work here would run for minutes.
#[test]
fn thirty_thousand_hints_are_queued_in_order() {
    let mut file = GltfFile::new_floor(20.0);
    for index in 0..30_000 {
        file.add_node(json!({"name": "Hint", "extras": {"hint": format!("hint {index}")}}));
    }
    let (mut state, mut texts) = (create_app_state(file.to_level()), Vec::new());
    for _ in 0..20 {
        state.advance_time(1.0, MoveInput::default());
        if let Some((scanwave::game::Hint::Place(text), _)) = state.game.hints.get_current() {
            texts.push(text.clone());
        }
    }
    texts.dedup();
    assert_eq!(texts[..3], ["hint 0", "hint 1", "hint 2"]);
}
