//! Presets: named sets of visual settings, either embedded or saved by the user.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result, ensure};

use super::{
    file,
    settings::{Edits, Overrides, Settings, find_override, is_preset_key},
};
use crate::{
    app::platform,
    effects::scan::ScanSettings,
    settings::{Field, SettingsReflect},
};

pub const BUILT_IN_NAMES: [&str; 4] = ["survey", "classic", "sonar", "radar"];

/// Returns the overrides of a built-in preset, a saved preset or a TOML file.
pub fn load_preset(name_or_file: &str) -> Result<Overrides> {
    let text = match name_or_file {
        "survey" => "",
        "classic" => return Ok(build_classic_preset()),
        "sonar" => include_str!("../../../assets/presets/sonar.toml"),
        "radar" => include_str!("../../../assets/presets/radar.toml"),
        _ => {
            let describe_error = || {
                format!(
                    "unknown preset {name_or_file}; expected a TOML file or one of {}",
                    list_names().join(", ")
                )
            };
            return file::read_file(&find_preset_file(name_or_file).with_context(describe_error)?)?
                .into_overrides();
        }
    };
    file::parse_toml(text, name_or_file)?.into_overrides()
}

/// Derived from [`ScanSettings::classic`], which the effects-only build also has.
fn build_classic_preset() -> Overrides {
    let mut settings = Settings::default();
    let defaults = settings.fields();
    settings.visual.scene.scan = ScanSettings::classic();
    settings.reveal.reveal_time = 0.0;
    // The classic speed and width are fixed, so they must override the level's scaled defaults.
    let is_level_independent =
        |field: &Field| ["scan.speed", "scan.width"].contains(&field.key.as_str());
    let fields = settings
        .fields()
        .into_iter()
        .filter(|field| !defaults.contains(field) || is_level_independent(field));
    fields.map(|field| (field.key, field.value)).collect()
}

/// Returns `None` for a built-in or unknown preset. A file takes precedence over a saved preset.
pub fn find_preset_file(name_or_file: &str) -> Option<PathBuf> {
    let candidates = get_user_preset_path(name_or_file).into_iter().chain([name_or_file.into()]);
    let is_file = |path: &PathBuf| platform::file_exists(path) && !platform::is_directory(path);
    candidates.rev().find(|path| !BUILT_IN_NAMES.contains(&name_or_file) && is_file(path))
}

fn get_user_preset_directory() -> Option<PathBuf> {
    Some(platform::get_config_directory()?.join("presets"))
}

fn get_user_preset_path(name: &str) -> Option<PathBuf> {
    Some(get_user_preset_directory()?.join(format!("{name}.toml")))
}

/// Returns the built-in presets' names, then the saved presets' names in sorted order.
pub fn list_names() -> Vec<String> {
    let files = get_user_preset_directory().map(|directory| platform::list_files(&directory));
    let get_name =
        |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".toml")?.to_owned());
    let mut saved: Vec<String> = files.into_iter().flatten().filter_map(get_name).collect();
    saved.sort();
    BUILT_IN_NAMES.map(String::from).into_iter().chain(saved).collect()
}

/// Saves `fields` as the preset `name`, and returns the file's path.
pub fn save_preset(name: &str, fields: &[Field]) -> Result<PathBuf> {
    ensure!(
        !BUILT_IN_NAMES.contains(&name.to_lowercase().as_str()),
        "{name} is built in; choose another name"
    );
    let is_valid =
        name.chars().all(|character| character.is_alphanumeric() || " -_".contains(character));
    ensure!(
        is_valid,
        "invalid preset name {name:?}; expected only letters, digits, spaces, - and _"
    );
    let path =
        get_user_preset_path(name).context("there is no home directory to save presets in")?;
    if platform::file_exists(&path) {
        file::update_file(&path, |on_disk| compute_preset_changes(on_disk, fields))?;
    } else {
        platform::write_atomically(&path, |writer| {
            Ok(writer.write_all(file::format_commented_toml(fields).as_bytes())?)
        })?;
    }
    Ok(path)
}

/// Returns the changes that turn the visual settings in `on_disk` into `fields`.
fn compute_preset_changes(on_disk: &Overrides, fields: &[Field]) -> Edits {
    let removals = on_disk.iter().map(|(key, _)| (key.clone(), None));
    let values = fields.iter().map(|field| (field.key.clone(), Some(field.value.clone())));
    let mut changes: Edits = removals.chain(values).collect();
    changes
        .retain(|key, value| is_preset_key(key) && value.as_ref() != find_override(on_disk, key));
    changes
}
