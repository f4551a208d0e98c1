//! Hot reload of files that are incomplete, invalid or deleted.

use std::fs;

use glam::DVec3;
use serde_json::Value;

use super::{create_level_directory, parse_point};
use crate::support::{WindowFixture, create_command};

/// Returns an OBJ square of two triangles with a side of 40 m.
fn format_square([x, y, z]: [i32; 3]) -> String {
    let corners = [(-20, -20), (-20, 20), (20, 20), (20, -20)];
    let vertices = corners.map(|(dx, dz)| format!("v {} {y} {}\n", x + dx, z + dz));
    vertices.concat() + "f -4 -3 -2 -1\n"
}

fn get_eye_in_file(frame: &Value) -> DVec3 {
    let origin: Option<[f64; 3]> = serde_json::from_value(frame["origin"].clone()).unwrap();
    DVec3::from(origin.unwrap_or_default()) + parse_point(&frame["eye"]).as_dvec3()
}

#[test]
fn hot_reload_follows_recreated_directory() {
    let root = tempfile::tempdir().unwrap();
    let (outer, directory) = (root.path().join("export"), root.path().join("export/a/b"));
    let write_level = |square_count: i32| {
        fs::create_dir_all(&directory).unwrap();
        let squares = (0..square_count).map(|index| format_square([40 * index, 0, 0]));
        fs::write(directory.join("level.obj"), String::from_iter(squares)).unwrap();
    };
    write_level(1);
    let mut command = create_command(root.path());
    command.current_dir(&directory);
    let fixture = WindowFixture::launch(command, "level.obj --size 160x90", "vulkan");
    let write_and_wait = |square_count| {
        write_level(square_count);
        fixture.wait_for_frame(|frame| frame["triangles"] == 2 * square_count);
    };

    fs::remove_dir_all(&outer).unwrap();
    fixture.wait_for_log_line("cannot open");
    write_and_wait(2);
    fs::remove_dir_all(&directory).unwrap();
    write_and_wait(3);
    fs::rename(&directory, root.path().join("backup")).unwrap();
    write_and_wait(4);
    write_and_wait(5);
}

#[test]
fn partial_obj_does_not_move_player() {
    let directory = tempfile::tempdir().unwrap();
    let write_level = |text: &str| fs::write(directory.path().join("level.obj"), text).unwrap();
    let floor = format_square([0, 0, 0]) + &format_square([40, 0, 0]);
    write_level(&floor);
    let fixture = WindowFixture::launch(
        create_command(directory.path()),
        "level.obj --size 160x90",
        "vulkan",
    );
    let prefix = format_square([200, -3, 0]);
    let wait_for_rest = || {
        let time_s = fixture.wait_for_later_frame()["time_s"].as_f64().unwrap();
        get_eye_in_file(
            &fixture.wait_for_frame(|frame| frame["time_s"].as_f64() > Some(time_s + 1.0)),
        )
    };
    // The second iteration checks that walking between reloads is preserved.
    for _ in 0..2 {
        let start = wait_for_rest();
        fixture.run_xdotool("keydown w");
        fixture.wait_for_frame(|frame| get_eye_in_file(frame).distance(start) > 0.5);
        fixture.run_xdotool("keyup w");
        let expected = wait_for_rest();

        write_level(&prefix);
        fixture.wait_for_frame(|frame| {
            frame["triangles"] == 2 && get_eye_in_file(frame).distance(expected) > 5.0
        });
        write_level(&(prefix.clone() + &floor));
        let actual = get_eye_in_file(&fixture.wait_for_frame(|frame| frame["triangles"] == 6));
        assert!(actual.distance(expected) < 0.01, "eye is at {actual}, expected {expected}");
    }
}

#[test]
fn repeated_invalid_shaders_are_rolled_back() {
    let directory = create_level_directory();
    let path = directory.path().join("shaders/greyscale.wgsl");
    let shader = include_str!("../../../shaders/greyscale.wgsl");
    // This compiles, but fails pipeline validation when the pause menu first uses the pass.
    let invalid_shader = shader.replace("@binding(2)", "@binding(9)");
    assert_ne!(invalid_shader, shader);
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, &invalid_shader).unwrap();
    let arguments = "level.glb --size 160x90 --shaders shaders";
    let mut fixture = WindowFixture::launch(create_command(directory.path()), arguments, "vulkan");
    fixture.wait_for_log_line("shaders");
    for _ in 0..10 {
        fs::write(&path, &invalid_shader).unwrap();
        fixture.wait_for_log_line("Loaded the shaders");
    }
    assert!(fixture.quit_from_menu().success());
    fixture.wait_for_log_line("the GPU reported an error");
}
