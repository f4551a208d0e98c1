//! The game's window under Xvfb, driven by xdotool.

#[cfg(target_os = "linux")]
mod desktop;
mod reload;

use std::fs;

use glam::Vec3;
use serde_json::{Value, json};

use crate::support::{GltfFile, WindowFixture, assert_contains_all, create_command, wait_until};

fn create_level_directory() -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("level.glb"), GltfFile::new_floor(400.0).to_glb()).unwrap();
    directory
}

fn parse_point(value: &Value) -> Vec3 {
    Vec3::from_array(serde_json::from_value(value.clone()).unwrap())
}

fn get_newest_pulse_origin(frame: &Value) -> Option<Vec3> {
    frame["pulses"].as_array()?.last().map(parse_point)
}

fn assert_window_handles_input(backend: &str) {
    let directory = create_level_directory();
    let mut fixture = WindowFixture::launch(
        create_command(directory.path()),
        "level.glb --size 320x180 --set player.recharge=0",
        backend,
    );
    fixture.run_xdotool("keydown w");
    fixture.wait_for_frame(|frame| parse_point(&frame["eye"]).z < -3.0);
    fixture.run_xdotool("keyup w key q");
    fixture.wait_for_frame(|frame| {
        get_newest_pulse_origin(frame).is_some_and(|origin| origin.z < -3.0)
    });

    fixture.run_xdotool("mousemove --window WINDOW 160 90 click 1");
    fixture.wait_for_later_frame();
    fixture.run_xdotool("mousemove_relative 60 60");
    fixture.wait_for_frame(|frame| frame["yaw"].as_f64() < Some(-0.05));
    fixture.run_xdotool("click 1");
    fixture.wait_for_frame(|frame| {
        get_newest_pulse_origin(frame).is_some_and(|origin| origin.x > 0.3)
    });

    fixture.run_xdotool("key Tab");
    let before = fixture.wait_for_frame(|frame| frame["panel"] == true);
    fixture.run_xdotool(
        "mousemove --window WINDOW 270 100 mousedown 1 mousemove_relative 20 9 mouseup 1",
    );
    assert_eq!(fixture.wait_for_later_frame()["yaw"], before["yaw"]);
    fixture.run_xdotool("key Tab key v");
    fixture.wait_for_frame(|frame| frame["panel"] == false && frame["view"] == "Scene");

    fixture.run_xdotool("key Escape");
    let paused = fixture.wait_for_frame(|frame| frame["pause"] == 1.0);
    // An idle menu renders no frames.
    wait_until(|| {
        let frame_count = fixture.get_frame_count();
        std::thread::sleep(std::time::Duration::from_millis(400));
        (fixture.get_frame_count() == frame_count)
            .then_some(())
            .ok_or("frames are still being rendered".into())
    });
    assert_eq!(fixture.wait_for_frame(|_| true)["time_s"], paused["time_s"]);
    fixture.run_xdotool("key Return");
    fixture.wait_for_frame(|frame| frame["pause"] == 0.0 && frame["time_s"] != paused["time_s"]);

    for [width, height] in [[401, 233], [1, 1], [300, 200]] {
        fixture.run_xdotool(&format!("windowsize WINDOW {width} {height}"));
        fixture.wait_for_frame(|frame| frame["size"] == json!([width, height]));
    }
    assert!(fixture.quit_from_menu().success());
}

#[test]
fn window_handles_input_on_vulkan() {
    assert_window_handles_input("vulkan");
}

#[test]
fn window_handles_input_on_gl() {
    assert_window_handles_input("gl");
}

#[test]
fn focus_loss_pauses_and_releases_keys() {
    let directory = create_level_directory();
    let fixture = WindowFixture::launch(
        create_command(directory.path()),
        "level.glb --size 160x90",
        "vulkan",
    );
    fixture.run_xdotool("keydown w");
    fixture.wait_for_frame(|frame| parse_point(&frame["eye"]).z < -1.0);
    fixture.run_xdotool(
        "windowunmap --sync WINDOW keyup w windowmap --sync WINDOW windowfocus --sync WINDOW",
    );
    let paused = fixture.wait_for_frame(|frame| frame["pause"] == 1.0);
    fixture.run_xdotool("key Escape");
    let resumed = fixture.wait_for_frame(|frame| {
        frame["time_s"].as_f64() > paused["time_s"].as_f64().map(|time_s| time_s + 1.0)
    });
    assert!(parse_point(&resumed["eye"]).distance(parse_point(&paused["eye"])) < 0.5);
}

#[test]
fn hot_reload_applies_valid_files_and_rejects_invalid_ones() {
    let directory = create_level_directory();
    let write_file =
        |name: &str, bytes: &[u8]| fs::write(directory.path().join(name), bytes).unwrap();
    let shader = include_str!("../../shaders/greyscale.wgsl");
    fs::create_dir(directory.path().join("shaders")).unwrap();
    write_file("shaders/greyscale.wgsl", shader.as_bytes());
    write_file("preset.toml", b"");
    let arguments = "level.glb --size 160x90 --shaders shaders --preset preset.toml --camera 5,6,7";
    let fixture = WindowFixture::launch(create_command(directory.path()), arguments, "vulkan");

    let mut edited_level = GltfFile::new_floor(400.0);
    edited_level.add_box([0.0, 0.0, -9.0], [1.0; 3], json!({}));
    write_file("level.glb", &edited_level.to_glb()[..300]);
    fixture.wait_for_log_line("cannot open");
    assert_eq!(fixture.wait_for_later_frame()["triangles"], 2);
    write_file("level.glb", &edited_level.to_glb());
    let reloaded = fixture.wait_for_frame(|frame| frame["triangles"] == 14);
    assert!(parse_point(&reloaded["eye"]).distance(Vec3::new(5.0, 6.0, 7.0)) < 1e-3);

    write_file("shaders/greyscale.wgsl", format!("\n\nfn fn\n{shader}").as_bytes());
    fixture.wait_for_log_line("greyscale.wgsl:3");
    fixture.wait_for_later_frame();
    write_file("shaders/greyscale.wgsl", shader.as_bytes());
    fixture.wait_for_log_line("Loaded the shaders");
    write_file("preset.toml", b"[scan]\nspeed = 5");
    fixture.wait_for_log_line("Reloaded preset.toml");
}

#[test]
fn autosave_omits_overrides_and_screenshot_preserves_existing_file() {
    let directory = create_level_directory();
    let settings = directory.path().join("scanwave/settings.toml");
    fs::create_dir(settings.parent().unwrap()).unwrap();
    fs::write(&settings, "# user comment\n[keys]\nforward = \"KeyI\"\n").unwrap();
    fs::write(directory.path().join("scanwave-001.png"), "existing").unwrap();
    let mut fixture = WindowFixture::launch(
        create_command(directory.path()),
        "level.glb --size 160x90 --set scan.speed=7",
        "vulkan",
    );
    fixture.run_xdotool("keydown i");
    fixture.wait_for_frame(|frame| parse_point(&frame["eye"]).z < -1.0);
    fixture.run_xdotool("keyup i key F12");
    fixture.wait_for_log_line("scanwave-002.png");
    assert_eq!(
        image::image_dimensions(directory.path().join("scanwave-002.png")).unwrap(),
        (160, 90)
    );
    assert_eq!(fs::read(directory.path().join("scanwave-001.png")).unwrap(), b"existing");

    fixture.run_xdotool("key F11");
    assert!(fixture.quit_from_menu().success());
    let saved = fs::read_to_string(settings).unwrap();
    assert_contains_all(&saved, &["# user comment", "KeyI", "fullscreen = true", "version = 2"]);
    assert!(!saved.contains("speed"));
}
