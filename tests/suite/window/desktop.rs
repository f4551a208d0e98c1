//! Pointer devices, keyboard layouts, the file dialog and standard error.

use std::{fs, io::IoSlice, os::unix::fs::PermissionsExt};

use x11rb::{
    connection::RequestConnection,
    protocol::{xfixes::ConnectionExt, xproto::MOTION_NOTIFY_EVENT},
};

use super::create_level_directory;
use crate::support::{WindowFixture, create_command, wait_until};

const RADIANS_PER_COUNT: f64 = 0.0018;

/// Sends an XTEST `FakeInput` request with a position, as a VNC server does. `xdotool mousemove`
/// warps the cursor instead.
fn move_absolute_pointer(fixture: &WindowFixture, x: i16, y: i16) {
    const FAKE_INPUT_OPCODE: u8 = 2;
    let (connection, _) = x11rb::connect(Some(fixture.get_display())).unwrap();
    let extension = connection.extension_information("XTEST").unwrap().unwrap();
    let mut request = [0; 36];
    request[..2].copy_from_slice(&[extension.major_opcode, FAKE_INPUT_OPCODE]);
    request[2..4].copy_from_slice(&(36_u16 / 4).to_ne_bytes());
    request[4] = MOTION_NOTIFY_EVENT;
    request[24..28].copy_from_slice([x, y].map(i16::to_ne_bytes).as_flattened());
    connection
        .send_request_without_reply(&[IoSlice::new(&request)], vec![])
        .unwrap()
        .check()
        .unwrap();
}

fn wait_for_cursor_visibility(fixture: &WindowFixture, expected: bool) {
    let (connection, _) = x11rb::connect(Some(fixture.get_display())).unwrap();
    connection.xfixes_query_version(4, 0).unwrap().reply().unwrap();
    wait_until(|| {
        let pixels = connection.xfixes_get_cursor_image().unwrap().reply().unwrap().cursor_image;
        let is_visible = pixels.iter().any(|argb| argb >> 24 != 0);
        (is_visible == expected).then_some(()).ok_or(format!("cursor is_visible = {is_visible}"))
    });
}

/// Returns a window that has captured the pointer at (200, 100).
fn launch_with_captured_pointer(directory: &tempfile::TempDir) -> WindowFixture {
    let fixture = WindowFixture::launch(
        create_command(directory.path()),
        "level.glb --size 400x200",
        "vulkan",
    );
    fixture.run_xdotool("windowmove --sync WINDOW 0 0 mousemove 200 100");
    fixture.wait_for_later_frame();
    fixture.run_xdotool("click 1");
    wait_for_cursor_visibility(&fixture, false);
    fixture.wait_for_later_frame();
    fixture
}

/// Asserts that `move_pointer` turns the view to the right by `expected_counts`.
#[track_caller]
fn assert_turn(fixture: &WindowFixture, expected_counts: f64, move_pointer: impl FnOnce()) {
    let start = fixture.wait_for_later_frame()["yaw"].clone();
    move_pointer();
    fixture.wait_for_frame(|frame| frame["yaw"] != start);
    let end = fixture.wait_for_later_frame()["yaw"].as_f64().unwrap();
    let counts = (start.as_f64().unwrap() - end) / RADIANS_PER_COUNT;
    assert!(
        (counts - expected_counts).abs() < 0.1,
        "turned by {counts}, expected {expected_counts}"
    );
}

#[test]
fn relative_motion_counts_once_and_continues_at_window_edge() {
    let directory = create_level_directory();
    let fixture = launch_with_captured_pointer(&directory);
    for (step_counts, step_count) in [(10, 5), (-40, 1), (100, 6), (-3, 4)] {
        let arguments = format!("mousemove_relative -- {step_counts} 0 ").repeat(step_count);
        assert_turn(&fixture, f64::from(step_counts) * step_count as f64, || {
            _ = fixture.run_xdotool(&arguments)
        });
    }
}

#[test]
fn absolute_pointer_turns_view_like_mouse() {
    let directory = create_level_directory();
    let fixture = launch_with_captured_pointer(&directory);
    for (x, expected_counts) in [(201, 1.0), (301, 100.0), (101, -200.0)] {
        assert_turn(&fixture, expected_counts, || move_absolute_pointer(&fixture, x, 100));
    }
    assert_turn(&fixture, -20.0, || _ = fixture.run_xdotool("mousemove_relative -- -20 0"));
    assert_turn(&fixture, 9.0, || _ = fixture.run_xdotool("mousemove 90 100"));
    assert_turn(&fixture, -9.0, || _ = fixture.run_xdotool("mousemove_relative -- -9 0"));
    assert_turn(&fixture, 69.0, || move_absolute_pointer(&fixture, 150, 100));
    // At the edge, the view turns farther than the window's width allows.
    move_absolute_pointer(&fixture, 399, 100);
    fixture.wait_for_frame(|frame| frame["yaw"].as_f64() < Some(-800.0 * RADIANS_PER_COUNT));
}

#[test]
fn cursor_is_hidden_after_resume() {
    let directory = create_level_directory();
    let fixture = launch_with_captured_pointer(&directory);
    fixture.run_xdotool("key Escape");
    fixture.wait_for_frame(|frame| frame["pause"] == 1.0);
    wait_for_cursor_visibility(&fixture, true);
    // The grab moves the cursor back into the window, where egui applies its icon again.
    fixture.run_xdotool("mousemove 700 500 key Tab");
    fixture.wait_for_frame(|frame| frame["panel"] == true);
    fixture.run_xdotool("key Tab key Escape");
    fixture.wait_for_frame(|frame| frame["pause"] == 0.0);
    fixture.run_xdotool("mousemove_relative -- -20 -20");
    fixture.wait_for_later_frame();
    wait_for_cursor_visibility(&fixture, false);
}

#[test]
fn key_labels_and_menu_keys_follow_keyboard_layout() {
    let directory = create_level_directory();
    // With `--pause`, game time stops, so the first hint cannot expire.
    let arguments = "level.glb --size 320x180 --pause 1";
    let fixture = WindowFixture::launch_with_layout(
        create_command(directory.path()),
        arguments,
        "vulkan",
        "fr",
    );
    // Keycode 25 is `KeyW`, which moves up: from Resume through Quit and Restart to Controls.
    fixture.run_xdotool("key 25 key 25 key 25");
    fixture.wait_for_ui_text("Z");
    fixture.run_xdotool("key Escape");
    fixture.wait_for_ui_text("Z Q S D to walk");
    fixture.set_keyboard_layout("us,fr");
    fixture.run_xdotool("key 25");
    fixture.wait_for_frame(|frame| frame["pause"] == 0.0);
    fixture.run_xdotool("key Escape");
    fixture.wait_for_ui_text("W");
}

#[test]
fn missing_file_dialog_shows_alternatives_and_cancel_is_silent() {
    let directory = create_level_directory();
    let mut command = create_command(directory.path());
    let missing_bus = format!("unix:path={}/bus", directory.path().display());
    command.env("PATH", directory.path()).env("DBUS_SESSION_BUS_ADDRESS", missing_bus);
    let zenity = directory.path().join("zenity");
    // The first call cancels, and the second picks a file.
    let script = "#!/bin/sh\n[ -e canceled ] && echo picked.obj && exit\n: > canceled\nexit 1\n";
    fs::write(&zenity, script).unwrap();
    fs::set_permissions(&zenity, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(directory.path().join("picked.obj"), "v 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 2 3\n")
        .unwrap();
    let fixture = WindowFixture::launch(command, "level.glb --size 320x180", "vulkan");

    let messages = fixture.get_messages();
    fixture.run_xdotool("key o");
    wait_until(|| {
        fs::metadata(directory.path().join("canceled")).map_err(|error| error.to_string())
    });
    fixture.wait_for_later_frame();
    assert_eq!(fixture.get_messages(), messages);
    fixture.run_xdotool("key o");
    fixture.wait_for_frame(|frame| frame["triangles"] == 1);

    fs::remove_file(zenity).unwrap();
    fixture.run_xdotool("key o");
    fixture.wait_for_ui_text("no file dialog is available");
    fixture.wait_for_log_line("Drop a level file on this window");
}

#[test]
fn unwritable_stderr_does_not_panic() {
    let directory = create_level_directory();
    let obj = "mtllib missing.mtl\nv 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 2 3\n";
    fs::write(directory.path().join("warning.obj"), obj).unwrap();
    let create_failing_command = |arguments: &str| {
        let mut command = create_command(directory.path());
        command.args(arguments.split_whitespace()).env("RUST_LOG", "scanwave=debug");
        command.stderr(fs::File::create("/dev/full").unwrap());
        command
    };
    assert_eq!(create_failing_command("check missing.obj").status().unwrap().code(), Some(1));
    let mut render = create_failing_command("render warning.obj --size 16x16 --out out.png");
    assert_eq!(render.status().unwrap().code(), Some(0));

    // The fixture only provides the display. The second window prints the warning, then sets its
    // title and handles F12.
    let fixture = WindowFixture::launch(
        create_command(directory.path()),
        "level.glb --size 16x16 --pause 1",
        "vulkan",
    );
    let mut game = create_failing_command("warning.obj --size 64x64")
        .env("DISPLAY", fixture.get_display())
        .spawn()
        .unwrap();
    let exit_status = wait_until(|| {
        let exit_status = game.try_wait().unwrap();
        if exit_status.is_some() || directory.path().join("scanwave-001.png").exists() {
            return Ok(exit_status);
        }
        let mut xdotool = std::process::Command::new("xdotool");
        xdotool.args("search --name warning.obj windowfocus key --window 0 F12".split(' '));
        Err(format!("{:?}", xdotool.env("DISPLAY", fixture.get_display()).output()))
    });
    _ = (game.kill(), game.wait());
    assert_eq!(exit_status, None);
}
