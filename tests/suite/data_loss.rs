//! Saves, output files and interrupted commands preserve the user's data.

use std::{
    collections::BTreeMap,
    fs,
    os::unix::{fs::symlink, process::ExitStatusExt},
    path::{Path, PathBuf},
    process::Command,
};

use scanwave::{
    app::config::{Edits, SettingsStore, file},
    settings::Value,
};
use serde_json::json;
use tempfile::TempDir;

use crate::support::{
    GltfFile, WindowFixture, assert_contains_all, create_command, run_command,
    run_expecting_failure, wait_until,
};

const RECORD_ARGUMENTS: &str = "record level.obj --size 16x9 --fps 10 --scan spawn";

struct SettingsFile {
    directory: TempDir,
    path: PathBuf,
}

impl SettingsFile {
    fn new(content: impl AsRef<[u8]>) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("settings.toml");
        fs::write(&path, content).unwrap();
        Self { directory, path }
    }

    fn load_store(&self) -> SettingsStore {
        let mut store = SettingsStore::default();
        assert_eq!(store.load_saved_settings(&self.path), [""; 0]);
        store
    }

    fn save_number(&self, store: &mut SettingsStore, key: &str, number: Option<f32>) {
        store.edit_setting(key, number.map(Value::Number)).unwrap();
        store.save_edits(&self.path).unwrap();
    }

    /// Restores `edits` as undo and redo do, and saves.
    fn save_restored_edits(&self, store: &mut SettingsStore, edits: &Edits) {
        store.restore_edits(edits.clone()).unwrap();
        store.save_edits(&self.path).unwrap();
    }

    fn replace_text(&self, old_text: &str, new_text: &str) {
        assert_contains_all(&self.read_text(), &[old_text]);
        fs::write(&self.path, self.read_text().replace(old_text, new_text)).unwrap();
    }

    fn read_text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

/// Contains `level.obj`, which uses `level.mtl` and `art/floor.png`.
fn create_level_directory() -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    let obj = "mtllib level.mtl\nusemtl m\nv 0 0 0\nv 0 0 9\nv 9 0 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    fs::write(directory.path().join("level.obj"), obj).unwrap();
    fs::write(directory.path().join("level.mtl"), "newmtl m\nmap_Kd art/floor.png\n").unwrap();
    fs::create_dir(directory.path().join("art")).unwrap();
    image::RgbImage::new(2, 2).save(directory.path().join("art/floor.png")).unwrap();
    directory
}

/// Runs the binary with a file size limit of 0, so that every write fails as on a full disk.
fn create_full_disk_command(directory: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$@\""]);
    command.arg(env!("CARGO_BIN_EXE_scanwave")).current_dir(directory);
    command.env("XDG_CONFIG_HOME", directory).env("XDG_RUNTIME_DIR", directory);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Returns every entry below `directory`, with the content of each file.
fn read_tree(directory: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut tree = BTreeMap::new();
    for path in directory.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()) {
        tree.extend(read_tree(&path));
        tree.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    tree
}

#[test]
fn preset_load_changes_only_differing_keys_and_preserves_comments() {
    let settings = SettingsFile::new(
        "# notes\nversion = 2\n[scan]\n# slower\nspeed = 30 # was 62\nbars = 100 # default\n\
        lead_color = [\n  1, # red\n  0, 0,\n] # end\n\n[fog]\n# tuned\nhaze = 0.01\n",
    );
    let mut store = settings.load_store();
    store.load_preset("survey").unwrap();
    store.save_edits(&settings.path).unwrap();
    assert_eq!(
        settings.read_text(),
        "# notes\nversion = 2\n[scan]\n# slower\n# was 62\nbars = 100 # default\n\
        # red\n# end\n\n[fog]\n# tuned\n"
    );
}

#[test]
fn save_edits_each_table_syntax_in_place() {
    let number = Some(9.0);
    for (text, number, expected) in [
        ("", number, "\n[scan]\nspeed = 9.0\n"),
        ("[scan] # a", number, "[scan] # a\nspeed = 9.0"),
        ("[scan]\nbars = 1 # a\n[fog]\n", number, "[scan]\nbars = 1 # a\nspeed = 9.0\n[fog]\n"),
        ("[scan]\n'speed'=0x9\n", number, "[scan]\n'speed'=0x9\n"),
        ("scan.bars = 1\n[fog]\n", number, "scan.bars = 1\nscan.speed = 9.0\n[fog]\n"),
        ("scan.speed = 1 # a\nfog.haze = 0\n", None, "# a\nfog.haze = 0\n"),
        ("scan = {}", number, "scan = { speed = 9.0 }"),
        ("scan = { bars = 1 }", number, "scan = { bars = 1, speed = 9.0 }"),
        ("scan = { speed = 1, bars = 1 } # a", None, "scan = { bars = 1 } # a"),
        ("scan = { bars = 1, speed = 1 } # a", None, "scan = { bars = 1 } # a"),
        ("scan = {\n speed = 1, # a\n bars = 1,\n}", None, "scan = {\n # a\n bars = 1,\n}"),
    ] {
        let settings = SettingsFile::new(format!("version = 2\n{text}"));
        settings.save_number(&mut settings.load_store(), "scan.speed", number);
        assert_eq!(settings.read_text(), format!("version = 2\n{expected}"));
    }
}

#[test]
fn save_preserves_line_endings_and_encoding() {
    let text = "\u{feff}version = 2\r\n[scan]\r\nspeed = 30 # é\r\nbars = 5\r\n\n# end";
    let expected = text.replace("30", "9.0").replace("bars = 5", "width = 3.0");
    let encoders: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encoders {
        let settings = SettingsFile::new(encode(text));
        let mut store = settings.load_store();
        for (key, number) in
            [("scan.speed", Some(9.0)), ("scan.bars", None), ("scan.width", Some(3.0))]
        {
            settings.save_number(&mut store, key, number);
        }
        assert_eq!(fs::read(&settings.path).unwrap(), encode(&expected));
    }
}

#[test]
fn external_edit_survives_save_undo_and_preset_load() {
    let settings = SettingsFile::new("version = 2\n[scan]\nspeed = 30\n");
    let mut store = settings.load_store();
    settings.save_number(&mut store, "scan.speed", Some(8.0));
    let first_edits = store.get_edits().clone();
    settings.save_number(&mut store, "scan.speed", Some(9.0));
    settings.replace_text("9.0", "50\nbars = 7");
    let expected = settings.read_text();
    settings.save_number(&mut store, "scan.width", Some(3.0));
    assert_eq!(settings.read_text(), format!("{expected}width = 3.0\n"));
    for edits in [first_edits, Edits::new()] {
        settings.save_restored_edits(&mut store, &edits);
        assert_eq!(settings.read_text(), expected);
    }
    store.load_preset("survey").unwrap();
    store.save_edits(&settings.path).unwrap();
    assert_eq!(settings.read_text(), "version = 2\n[scan]\nbars = 7\n");
}

#[test]
fn undo_restores_overwritten_external_value() {
    let settings = SettingsFile::new("version = 2\n[scan]\nspeed = 30\n");
    let mut store = settings.load_store();
    settings.replace_text("30", "50");
    settings.save_number(&mut store, "scan.speed", Some(9.0));
    let redo_edits = store.get_edits().clone();
    for (edits, expected) in [(Edits::new(), "speed = 50"), (redo_edits, "speed = 9")] {
        settings.save_restored_edits(&mut store, &edits);
        assert_contains_all(&settings.read_text(), &[expected]);
    }
}

#[test]
fn undo_restores_relative_texture_path() {
    let text = "version = 2\n[mask]\ntexture = \"noise.png\"\n";
    let settings = SettingsFile::new(text);
    image::RgbImage::new(2, 2).save(settings.path.with_file_name("noise.png")).unwrap();
    let mut store = settings.load_store();
    settings.save_number(&mut store, "mask.texture", None);
    settings.save_restored_edits(&mut store, &Edits::new());
    assert_eq!(settings.read_text(), text);
}

#[test]
fn concurrent_instances_preserve_all_edits() {
    let settings = &SettingsFile::new("");
    let keys = ["scan.speed", "scan.width", "scan.range", "scan.bars"];
    std::thread::scope(|scope| {
        for key in keys {
            scope.spawn(move || {
                let mut store = settings.load_store();
                for number in (1..=15_u8).map(f32::from) {
                    settings.save_number(&mut store, key, Some(number));
                    let saved = file::read_file(&settings.path).unwrap().overrides;
                    assert!(saved.contains(&(key.into(), Value::Number(number))), "{saved:?}");
                }
            });
        }
    });
}

#[test]
fn save_creates_target_of_dangling_symlink() {
    let settings = SettingsFile::new("");
    let get_path = |name| settings.directory.path().join(name);
    fs::remove_file(&settings.path).unwrap();
    symlink("link.toml", &settings.path).unwrap();
    symlink("dotfiles/target.toml", get_path("link.toml")).unwrap();
    settings.save_number(&mut settings.load_store(), "scan.speed", Some(9.0));
    assert!(settings.path.is_symlink() && get_path("link.toml").is_symlink());
    let saved = fs::read_to_string(get_path("dotfiles/target.toml")).unwrap();
    assert_contains_all(&saved, &["speed = 9"]);
}

#[test]
fn out_argument_rejects_every_alias_of_input() {
    let directory = create_level_directory();
    let get_path = |name| directory.path().join(name);
    run_command(directory.path(), &format!("{RECORD_ARGUMENTS} --duration 0.2 --out art"))
        .success();
    fs::write(get_path("art/preset.toml"), "[scan]\nspeed = 3").unwrap();
    symlink("art", get_path("alias")).unwrap();
    symlink("../level.obj", get_path("art/level.gif")).unwrap();
    symlink("preset.toml", get_path("art/preset.apng")).unwrap();
    fs::hard_link(get_path("level.mtl"), get_path("art/material.png")).unwrap();
    let expected = read_tree(&get_path("art"));
    for arguments in [
        "render --out art/floor.png",
        "render --out absent/../alias/floor.png",
        "render --out art/material.png",
        "render --out art/frame-000001.png --set mask.texture=alias/frame-000001.png",
        "record --duration 0.1 --out art/level.gif",
        "record --duration 0.1 --out art/preset.apng --preset art/preset.toml",
        "record --duration 0.1 --out alias --set mask.texture=art/frame-000001.png",
    ] {
        let arguments = format!("{arguments} level.obj --size 16x9");
        assert_contains_all(&run_expecting_failure(directory.path(), &arguments, 1), &["input"]);
        assert_eq!(read_tree(&get_path("art")), expected, "{arguments}");
    }
}

#[test]
fn record_replaces_earlier_frames_and_preserves_other_files() {
    let directory = create_level_directory();
    let output_directory = directory.path().join("art");
    let mut expected: Vec<_> = read_tree(&output_directory).into_keys().collect();
    run_command(directory.path(), &format!("{RECORD_ARGUMENTS} --duration 0.5 --out art"))
        .success();
    let copy_path = output_directory.join("frame-000004 copy.png");
    fs::copy(output_directory.join("frame-000004.png"), &copy_path).unwrap();
    fs::remove_file(output_directory.join("frame-000000.png")).unwrap();
    expected.extend([output_directory.join("frame-000000.png"), copy_path]);
    let arguments = format!("{RECORD_ARGUMENTS} --duration 0.1 --out art");
    for _ in 0..2 {
        run_command(directory.path(), &arguments).success();
        assert_eq!(Vec::from_iter(read_tree(&output_directory).into_keys()), expected);
    }

    image::RgbImage::new(2, 2).save(output_directory.join("frame-000007.png")).unwrap();
    let expected = read_tree(&output_directory);
    let message = run_expecting_failure(directory.path(), &arguments, 1);
    assert_contains_all(&message, &["frame-000007.png"]);
    assert_eq!(read_tree(&output_directory), expected);
}

#[test]
fn interrupted_record_preserves_earlier_clip_and_leaves_no_temporary_file() {
    let directory = create_level_directory();
    let output_directory = directory.path().join("art");
    for (out, signal) in [("art/clip.gif", 2), ("art/clip.apng", 15), ("art", 2), ("art", 15)] {
        let arguments = format!("{RECORD_ARGUMENTS} --out {out} --duration");
        run_command(directory.path(), &format!("{arguments} 0.2")).success();
        let expected = read_tree(&output_directory);
        let mut command = create_command(directory.path());
        let mut child = command.args(arguments.split(' ')).arg("600").spawn().unwrap();
        wait_until(|| {
            let has_started = output_directory.read_dir().unwrap().count() > expected.len();
            has_started.then_some(()).ok_or("no new file".into())
        });
        let kill_command = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill_command]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(read_tree(&output_directory), expected, "--out {out}");
    }
}

#[test]
fn failed_record_preserves_earlier_clip() {
    let directory = create_level_directory();
    let arguments = format!("{RECORD_ARGUMENTS} --duration 0.2 --out art");
    run_command(directory.path(), &arguments).success();
    let expected = read_tree(directory.path());
    let command = create_full_disk_command(directory.path());
    let assert = assert_cmd::Command::from_std(command).args(arguments.split(' ')).assert().code(1);
    assert_contains_all(&String::from_utf8_lossy(&assert.get_output().stderr), &["too large"]);
    assert_eq!(read_tree(directory.path()), expected);
}

#[test]
fn failed_screenshot_leaves_no_file() {
    let directory = create_level_directory();
    let output_directory = directory.path().join("art");
    fs::write(output_directory.join("scanwave-001.png"), "earlier").unwrap();
    let expected = read_tree(&output_directory);
    let command = create_full_disk_command(&output_directory);
    let fixture = WindowFixture::launch(command, "../level.obj --size 160x90", "vulkan");
    fixture.run_xdotool("key F12");
    fixture.wait_for_log_line("cannot write");
    assert_eq!(read_tree(&output_directory), expected);
}

#[test]
fn out_argument_rejects_texture_that_level_references_but_does_not_draw() {
    let directory = create_level_directory();
    fs::write(directory.path().join("level.mtl"), "newmtl m\nmap_Ks art/floor.png\n").unwrap();
    let mut file =
        GltfFile::new_with_shapes().with_value("/images", json!([{"uri": "art/floor.png"}]));
    file.add_box([0.0; 3], [1.0; 3], json!({}));
    fs::write(directory.path().join("level.glb"), file.to_glb()).unwrap();
    for level_name in ["level.obj", "level.glb"] {
        let arguments = format!("render {level_name} --size 16x9 --out art/floor.png");
        assert_contains_all(&run_expecting_failure(directory.path(), &arguments, 1), &["input"]);
    }
}

#[test]
fn directory_does_not_shadow_preset() {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir_all(directory.path().join("scanwave/presets")).unwrap();
    fs::write(directory.path().join("scanwave/presets/slow.toml"), "[scan]\nspeed = 3").unwrap();
    for (name, expected_text) in [("classic", "speed = 50.0"), ("slow", "speed = 3.0")] {
        fs::create_dir(directory.path().join(name)).unwrap();
        let assert = run_command(directory.path(), &format!("settings --preset {name}")).success();
        let output = String::from_utf8_lossy(&assert.get_output().stdout);
        assert_contains_all(&output, &[expected_text]);
    }
}
