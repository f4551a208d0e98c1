//! The menu and the inspector, driven by simulated egui input.

use egui::Key;
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use glam::UVec2;
use scanwave::{
    app::AppState,
    game::Pause,
    settings::Value,
    ui::{Action, InspectorView, Screen, Ui, UiState},
};

use crate::support::{GltfFile, create_app_state};

const SIZE: UVec2 = UVec2::new(1280, 720);

struct UiFixture {
    state: AppState,
    ui: Ui,
    is_inspector_open: bool,
    ring_profile: Vec<[f32; 4]>,
    actions: Vec<Action>,
}

fn create_harness(is_inspector_open: bool, screen: Screen) -> Harness<'static, UiFixture> {
    let mut state = create_app_state(GltfFile::new_floor(20.0).to_level());
    state.screen = screen;
    state.pause =
        if is_inspector_open { Pause::default() } else { Pause { progress: 1.0, opening: true } };
    let show_ui = |ui: &mut egui::Ui, fixture: &mut UiFixture| {
        let state = &mut fixture.state;
        let (frame, layout, presets) =
            (state.build_frame(SIZE), state.build_layout(SIZE), ["sonar".into()]);
        let defaults = state.settings_store.get_default_fields();
        let inspector_view = InspectorView {
            defaults,
            preset_names: &presets,
            can_undo: true,
            ring_profile: &fixture.ring_profile,
            ..Default::default()
        };
        let inspector = fixture.is_inspector_open.then_some(&inspector_view);
        for action in
            fixture.ui.show(ui, UiState { inspector, ..state.build_ui_state(&frame, &layout) })
        {
            match action {
                Action::Set(key, value) => {
                    state.settings_store.edit_setting(&key, Some(value)).unwrap()
                }
                Action::Reset(key) => state.settings_store.edit_setting(&key, None).unwrap(),
                other => fixture.actions.push(other),
            }
        }
    };
    let state = UiFixture {
        state,
        ui: Ui::default(),
        is_inspector_open,
        ring_profile: Vec::new(),
        actions: Vec::new(),
    };
    Harness::builder().with_size(egui::vec2(1280.0, 720.0)).build_ui_state(show_ui, state)
}

fn press_keys(harness: &mut Harness<'_, UiFixture>, keys: &[Key]) {
    for &key in keys {
        harness.key_press(key);
        harness.run();
    }
}

fn click_labels(harness: &mut Harness<'_, UiFixture>, labels: &[&str]) {
    for label in labels {
        harness.get_by_label(label).click();
        harness.run();
    }
}

fn get_edits(harness: &Harness<'_, UiFixture>) -> Vec<(String, Value)> {
    let edits = harness.state().state.settings_store.get_edits().clone();
    edits.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

#[test]
fn menu_handles_keyboard_input() {
    use Key::{ArrowDown, ArrowRight, Enter};
    let mut harness = create_harness(false, Screen::Menu);
    press_keys(&mut harness, &[Enter, ArrowDown, Enter, ArrowDown, Enter, ArrowDown, ArrowRight]);
    let expected = [
        ("camera.fov".into(), Value::Number(65.0)),
        ("controls.invert_y".into(), Value::Bool(true)),
    ];
    assert_eq!(get_edits(&harness), expected);
    assert!(harness.state_mut().ui.close_page());
    press_keys(&mut harness, &[ArrowDown, ArrowDown, Enter, ArrowDown, Enter]);
    assert_eq!(harness.state().actions, [Action::Resume, Action::Restart, Action::Quit]);
}

#[test]
fn menu_and_ending_handle_mouse_input() {
    let mut menu = create_harness(false, Screen::Menu);
    click_labels(
        &mut menu,
        &["Settings", "Reduced motion and flashing", "Controls", "Restart", "Resume"],
    );
    assert_eq!(get_edits(&menu), [("display.reduced_motion".into(), Value::Bool(true))]);
    assert_eq!(menu.state().actions, [Action::Restart, Action::Resume]);

    let mut ending = create_harness(false, Screen::Ending);
    click_labels(&mut ending, &["Play again"]);
    assert_eq!(ending.state().actions, [Action::Restart]);
}

#[test]
fn inspector_edits_and_resets_setting() {
    let mut harness = create_harness(true, Screen::Menu);
    assert_eq!(get_edits(&harness), []);
    harness.get_by_role_and_label(egui::accesskit::Role::Slider, "scan.speed").click();
    harness.run();
    assert!(matches!(&get_edits(&harness)[..], [(key, _)] if key == "scan.speed"));
    click_labels(&mut harness, &["Reset scan.speed"]);
    assert_eq!(get_edits(&harness), []);
}

#[test]
fn inspector_plots_non_finite_ring_profile() {
    let mut harness = create_harness(true, Screen::Menu);
    let samples = [0.0, f32::NAN, f32::INFINITY, -0.5, 1.0];
    harness.state_mut().ring_profile = samples.map(|sample| [sample; 4]).into();
    harness.run();
    let curves = harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Path(path) if path.points.len() == samples.len() => Some(&path.points),
        _ => None,
    });
    let are_curves_finite = curves.map(|points| points.iter().all(|point| point.is_finite()));
    assert_eq!(Vec::from_iter(are_curves_finite), [true; 3]);
}

#[test]
fn inspector_tools_return_expected_actions() {
    let mut harness = create_harness(true, Screen::Menu);
    click_labels(
        &mut harness,
        &["Undo", "Load preset", "sonar", "Freeze a pulse", "Frame time", "Scan"],
    );
    click_labels(&mut harness, &["Blur", "Ping-pong the blur", "Mask", "Stone"]);
    assert!(matches!(
        &harness.state().actions[..],
        [Action::Undo, Action::LoadPreset(name), Action::Scrub(Some(_)), Action::PingPong(true)] if name == "sonar"
    ));
    assert_eq!(get_edits(&harness), [("mask.materials".into(), Value::List(vec!["Stone".into()]))]);
    assert!(harness.get_by_label("Redo").accesskit_node().is_disabled());
}
