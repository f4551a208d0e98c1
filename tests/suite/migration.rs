//! Files and arguments of settings format version 1 keep their meaning.

use std::{collections::BTreeMap, fs};

use scanwave::{app::config::SettingsStore, settings::Value};

use crate::support::{
    assert_contains_all, get_repository_root, run_command, run_expecting_failure,
};

/// Every key of version 1, each with a value other than its default.
const VERSION_1_FILE: &str = include_str!("../version-1.toml");

/// Parses TOML into `section.name` keys and formatted values, without the project's own reader.
fn flatten_toml(text: &str) -> BTreeMap<String, String> {
    let document: toml_edit::DocumentMut = text.parse().unwrap();
    let sections = document.iter().filter_map(|(name, item)| Some((name, item.as_table()?)));
    let entries = sections.flat_map(|(section, table)| {
        table.iter().map(move |(name, item)| (format!("{section}.{name}"), item.to_string()))
    });
    entries.collect()
}

fn print_settings(arguments: &str) -> BTreeMap<String, String> {
    let directory = tempfile::tempdir().unwrap();
    let text =
        VERSION_1_FILE.replace("docs/", &format!("{}/docs/", get_repository_root().display()));
    fs::write(directory.path().join("old.toml"), text).unwrap();
    let output = run_command(directory.path(), arguments).success().get_output().stdout.clone();
    flatten_toml(
        &String::from_utf8(output)
            .unwrap()
            .replace(&format!("{}/", get_repository_root().display()), ""),
    )
}

#[test]
fn version_1_file_gives_same_value_for_every_key() {
    let (defaults, actual) =
        (print_settings("settings"), print_settings("settings --preset old.toml"));
    let expected = flatten_toml(VERSION_1_FILE);
    assert_eq!(expected.len(), 124);
    for (old_key, value) in expected {
        let key = old_key.replace("colour", "color");
        assert_ne!(defaults[&key], value, "{old_key} has its default value in the fixture");
        assert_eq!(actual[&key], value, "{old_key}");
    }
}

#[test]
fn set_argument_accepts_version_1_key() {
    let actual = print_settings("settings --set scan.lead_colour=1,0,0");
    assert_eq!(actual["scan.lead_color"].trim(), "[1.0, 0.0, 0.0]");
}

#[test]
fn version_2_file_rejects_version_1_key() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("new.toml"), "version = 2\n[fog]\ncolour = [1, 0, 0]").unwrap();
    let message = run_expecting_failure(directory.path(), "settings --preset new.toml", 1);
    assert_contains_all(&message, &["line 3", "did you mean fog.color"]);
}

#[test]
fn save_upgrades_version_1_file_and_preserves_comments() {
    let old_text = "# header\nversion = 1 # format\n# dotted\nfog.colour = [0.5, 0.5, 0.5]\n\
        light = { colour = [1, 1, 0], ambient = 1 }\n\n[scan]\n# above\n\
        lead_colour = [1, 0, 0] # beside\n\"width\" = 3\nspeed = 5.0\n";
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("settings.toml");
    fs::write(&path, old_text).unwrap();
    let mut settings_store = SettingsStore::default();
    assert_eq!(settings_store.load_saved_settings(&path), [""; 0]);
    settings_store.edit_setting("scan.speed", Some(Value::Number(9.0))).unwrap();
    settings_store.save_edits(&path).unwrap();
    let expected =
        old_text.replace("colour", "color").replace("= 1 #", "= 2 #").replace("5.0", "9.0");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}
