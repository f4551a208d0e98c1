//! Settings in files, in arguments, and at the limits of their ranges.

use std::fs;

use glam::{UVec2, Vec3, vec3};
use scanwave::{
    app::config::{Settings, SettingsStore, file},
    game::{MoveInput, Pause},
    render::ViewMode,
    settings::{Field, Kind, Layer, SettingsReflect, Value, apply_layers},
};
use serde_json::json;

use crate::support::{
    GltfFile, RenderFixture, assert_contains_all, run_command, run_expecting_failure,
};

/// Returns the minimum and the maximum of a numeric setting, or edge cases of another type.
fn list_extreme_values(field: &Field) -> Vec<Value> {
    let limits = field.range.iter().flat_map(|range| [*range.start(), *range.end()]);
    let to_strings = |names: &[&str]| names.iter().map(|name| name.to_string()).collect::<Vec<_>>();
    match field.kind {
        Kind::Bool => vec![Value::Bool(false), Value::Bool(true)],
        Kind::Number => limits.map(Value::Number).collect(),
        Kind::Pair | Kind::Color => limits
            .map(|limit| Value::Numbers(vec![limit; field.value.get_numbers().len()]))
            .collect(),
        Kind::Choice(all) => to_strings(all).into_iter().map(Value::Text).collect(),
        Kind::Order(all) => {
            vec![Value::List(vec![]), Value::List(to_strings(all).into_iter().rev().collect())]
        }
        Kind::Path => vec![Value::Text("C:\\my \"art\"\\007 é.png".into())],
        Kind::Key => vec![Value::Text("ArrowUp".into())],
        Kind::List => vec![Value::List(to_strings(&["1", "true", "Tile, *"]))],
    }
}

#[test]
fn every_setting_round_trips_through_toml() {
    for value_index in 0..4 {
        let mut settings = Settings::default();
        for field in settings.fields() {
            let values = [list_extreme_values(&field), vec![field.value]].concat();
            settings.set_value(&field.key, &values[value_index % values.len()]).unwrap();
        }
        let mut reloaded = Settings::default();
        for (key, value) in
            file::parse_toml(&file::format_commented_toml(&settings.fields()), "file")
                .unwrap()
                .into_overrides()
                .unwrap()
        {
            assert_eq!(
                file::parse_argument(&key, &file::to_toml(&value).to_string()).unwrap().1,
                value
            );
            reloaded.set_value(&key, &value).unwrap();
        }
        assert_eq!(reloaded, settings);
    }
}

#[test]
fn range_limits_produce_no_nan() {
    let mut file = GltfFile::new_floor(60.0);
    file.add_box([2.0, 1.0, -6.0], [2.0; 3], json!({"noise_mask": true}));
    file.add_box([-2.0, 1.0, -6.0], [1.0; 3], json!({"scannable": true}));
    let (mut fixture, size) = (RenderFixture::new(file.to_level()), UVec2::new(32, 18));
    for field in Settings::default()
        .fields()
        .iter()
        .filter(|field| !matches!(field.kind, Kind::Path | Kind::Key))
    {
        for value in list_extreme_values(field) {
            for preset in
                ["survey", "classic"].iter().take(if field.get_section() == "scan" { 2 } else { 1 })
            {
                fixture.state.settings_store.restore_edits(Default::default()).unwrap();
                fixture.state.settings_store.load_preset(preset).unwrap();
                fixture
                    .apply_settings("blur.amount=0.5 greyscale.amount=0.5")
                    .set_camera(vec3(0.0, 1.7, 0.0), vec3(0.0, 1.0, -6.0));
                fixture.state.settings_store.edit_setting(&field.key, Some(value.clone())).unwrap();
                fixture.state.pause = Pause::default();
                fixture
                    .state
                    .advance_time(0.05, MoveInput { walk: glam::Vec2::Y, ..Default::default() });
                fixture.freeze_pulse(Vec3::ZERO, 0.25);
                let displayed = fixture.render_linear_image(ViewMode::Final, size);
                // The tonemapped 8-bit target cannot hold a NaN, so check the HDR target too.
                let hdr_target = fixture.frame_renderer.renderer.get_hdr_target(size);
                let radiance = scanwave::gpu::read_pixels(
                    &fixture.frame_renderer.gpu_context.gpu,
                    &hdr_target,
                )
                .unwrap()
                .concat();
                assert!(
                    radiance.iter().chain(displayed.iter()).all(|number| number.is_finite()),
                    "{} = {value:?}",
                    field.key
                );
                if ["glass", "menu", "render"].contains(&field.get_section()) {
                    fixture.state.pause = Pause { progress: 1.0, opening: true };
                    assert!(
                        fixture
                            .render_image(ViewMode::Final, size)
                            .pixels()
                            .any(|pixel| pixel[2] > 0)
                    );
                }
            }
        }
    }
}

#[test]
fn settings_errors_report_line_and_expected_value() {
    let directory = tempfile::tempdir().unwrap();
    for (text, expected_texts) in [
        ("[scan]\n\nspead = 3", &["line 3", "scan.spead", "did you mean scan.speed"][..]),
        ("[blur]\nsigma = 200", &["line 2", "from 0 to 128 px"]),
        ("[blur]\nsigma = nan", &["line 2", "from 0 to 128 px"]),
        ("[blur]\nmethod = \"box\"", &["line 2", "gaussian, five-tap"]),
        ("[scan]\nspeed = 1\n[oops", &["line 3", "not valid TOML"]),
        ("version = 3", &["line 1", "update scanwave"]),
    ] {
        fs::write(directory.path().join("preset.toml"), text).unwrap();
        assert_contains_all(
            &run_expecting_failure(directory.path(), "settings --preset preset.toml", 1),
            &[&["preset.toml"], expected_texts].concat(),
        );
    }
}

#[test]
fn crlf_and_byte_order_mark_do_not_change_settings() {
    let directory = tempfile::tempdir().unwrap();
    let print_settings = |arguments| {
        String::from_utf8(
            run_command(directory.path(), arguments).success().get_output().stdout.clone(),
        )
        .unwrap()
    };
    let text = print_settings("settings --preset sonar --set mask.offset=-1,2");
    fs::write(
        directory.path().join("preset.toml"),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    )
    .unwrap();
    assert_eq!(print_settings("settings --preset preset.toml"), text);
    assert_ne!(print_settings("settings"), text);
}

#[test]
fn save_preserves_unparsable_settings_file() {
    let directory = tempfile::tempdir().unwrap();
    let (path, text) = (directory.path().join("settings.toml"), "[scan]\nspeed = = 3\n");
    fs::write(&path, text).unwrap();
    let mut settings_store = SettingsStore::default();
    assert_contains_all(
        &settings_store.load_saved_settings(&path).concat(),
        &["settings.toml, line 2"],
    );
    settings_store.edit_setting("scan.speed", Some(Value::Number(9.0))).unwrap();
    assert!(settings_store.save_edits(&path).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn layers_blend_in_order_of_priority() {
    let create_layer = |priority, weight, amount| Layer {
        priority,
        weight,
        overrides: vec![("blur.amount", Value::Number(amount))],
    };
    let blended = apply_layers(
        &Settings::default(),
        vec![create_layer(2, 0.5, 0.0), create_layer(1, 0.5, 1.0), create_layer(3, 0.0, 1.0)],
    );
    assert_eq!(blended.unwrap().visual.effects.blur.amount, 0.25);
}
