//! The effective settings. Each of these sources overrides those before it:
//! the defaults, fitted to the level; the saved settings; the preset; `--set`; the user's edits.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glam::UVec2;

use super::{
    file, level_defaults, presets,
    save_state::SaveState,
    settings::{Edits, Overrides, Settings, is_preset_key},
};
use crate::{
    app::{launch_options::SettingsOptions, platform},
    effects::mask::MaskTexture,
    game::{Game, GameSettings},
    level::read_image,
    settings::{Field, SettingsReflect, Value},
};

#[derive(Clone, Default)]
struct Sources {
    defaults: Settings,
    saved: Overrides,
    preset: Option<Overrides>,
    arguments: Overrides,
    edits: Edits,
}

impl Sources {
    fn resolve_settings(&self) -> Result<Settings> {
        // A preset replaces every saved visual setting, including those that it does not list.
        let saved =
            self.saved.iter().filter(|(key, _)| self.preset.is_none() || !is_preset_key(key));
        let overrides = saved.chain(self.preset.iter().flatten()).chain(&self.arguments);
        let unedited = overrides
            .filter(|(key, _)| !self.edits.contains_key(key))
            .map(|(key, value)| (key, value));
        let edited = self.edits.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        let mut settings = self.defaults.clone();
        for (key, value) in unedited.chain(edited) {
            settings.set_value(key, value)?;
        }
        Ok(settings)
    }
}

/// The effective settings and the image in `mask.texture`. A failed update changes neither.
pub struct SettingsStore {
    sources: Sources,
    settings: Settings,
    fields: Vec<Field>,
    default_fields: Vec<Field>,
    mask_texture: MaskTexture,
    save_state: SaveState,
    /// The name or path that `sources.preset` was loaded from.
    launch_preset_name: Option<String>,
}

impl Default for SettingsStore {
    fn default() -> Self {
        let fields = Settings::default().fields();
        Self {
            sources: Sources::default(),
            settings: Settings::default(),
            default_fields: fields.clone(),
            fields,
            mask_texture: MaskTexture::generated(),
            save_state: SaveState::default(),
            launch_preset_name: None,
        }
    }
}

impl SettingsStore {
    pub(in crate::app) fn from_options(options: &SettingsOptions) -> Result<Self> {
        let parse_assignment = |(key, text): &(String, String)| file::parse_argument(key, text);
        let mut arguments: Overrides =
            options.assignments.iter().map(parse_assignment).collect::<Result<_>>()?;
        arguments.extend(options.fov_degrees.map(|fov| ("camera.fov".into(), Value::Number(fov))));
        let preset = options.preset.as_deref().map(presets::load_preset).transpose()?;
        let mut settings_store =
            Self { launch_preset_name: options.preset.clone(), ..Self::default() };
        settings_store
            .update_sources(|sources| (sources.preset, sources.arguments) = (preset, arguments))?;
        Ok(settings_store)
    }

    fn update_sources(&mut self, modify: impl FnOnce(&mut Sources)) -> Result<()> {
        let mut sources = self.sources.clone();
        modify(&mut sources);
        let settings = sources.resolve_settings()?;
        let texture_path = &settings.mask_source.texture;
        if *texture_path != self.settings.mask_source.texture {
            self.mask_texture = load_mask_texture(texture_path)?;
        }
        let (old_edits, new_edits) = (&self.sources.edits, &sources.edits);
        self.save_state.restored_keys.retain(|key| old_edits.get(key) == new_edits.get(key));
        (self.fields, self.default_fields) = (settings.fields(), sources.defaults.fields());
        (self.sources, self.settings) = (sources, settings);
        Ok(())
    }

    /// Recomputes the defaults for `level`.
    pub fn fit_to_level(&mut self, game: &Game) -> Result<()> {
        self.update_sources(|sources| {
            sources.defaults = level_defaults::compute_level_defaults(game)
        })
    }

    /// Applies the valid entries of `path`, if it exists, and returns the error messages.
    pub fn load_saved_settings(&mut self, path: &Path) -> Vec<String> {
        let parsed = if platform::file_exists(path) {
            file::read_file(path)
        } else {
            Ok(Default::default())
        };
        let file::ParsedSettings { overrides, mut errors } = match parsed {
            Ok(parsed) => parsed,
            Err(error) => {
                return vec![format!(
                    "{error:#}\nThe file is not modified, and no setting is saved until the error is fixed."
                )];
            }
        };
        // Apply the other keys first, so that a missing `mask.texture` file does not discard them.
        let without_texture =
            overrides.iter().filter(|(key, _)| key != "mask.texture").cloned().collect();
        for saved in [without_texture, overrides] {
            errors.extend(
                self.update_sources(|sources| sources.saved = saved)
                    .err()
                    .map(|error| format!("{error:#}")),
            );
        }
        errors
    }

    /// Writes the edits to `path`, if they have changed since the last save.
    pub fn save_edits(&mut self, path: &Path) -> Result<()> {
        if !self.has_unsaved_edits() {
            return Ok(());
        }
        let Sources { edits, saved, defaults, .. } = &self.sources;
        self.save_state.save_edits(path, edits, saved, defaults)
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.sources.edits != self.save_state.saved_edits
    }

    /// Sets `key` to `value`, or resets it for `None`.
    pub fn edit_setting(&mut self, key: &str, value: Option<Value>) -> Result<()> {
        self.update_sources(|sources| _ = sources.edits.insert(key.into(), value))
    }

    pub fn get_edits(&self) -> &Edits {
        &self.sources.edits
    }

    /// Replaces all edits, for undo and redo.
    pub fn restore_edits(&mut self, edits: Edits) -> Result<()> {
        let changed_keys: Vec<String> = edits
            .iter()
            .filter(|(key, value)| self.sources.edits.get(*key) != Some(value))
            .map(|(key, _)| key.clone())
            .collect();
        self.update_sources(|sources| sources.edits = edits)?;
        self.save_state.restored_keys.extend(changed_keys);
        Ok(())
    }

    /// Replaces all visual settings with a preset's, as edits.
    pub fn load_preset(&mut self, name_or_file: &str) -> Result<()> {
        let preset =
            presets::load_preset(name_or_file)?.into_iter().map(|(key, value)| (key, Some(value)));
        let resets: Vec<_> = self
            .fields
            .iter()
            .filter(|field| is_preset_key(&field.key))
            .map(|field| (field.key.clone(), None))
            .collect();
        self.update_sources(|sources| sources.edits.extend(resets.into_iter().chain(preset)))
    }

    /// Reloads the `--preset` file and returns its name. Changed entries override earlier edits.
    pub fn reload_launch_preset(&mut self) -> Result<String> {
        let name = self.launch_preset_name.clone().context("no preset was given at launch")?;
        let preset = presets::load_preset(&name)?;
        self.update_sources(|sources| {
            let old_preset = sources.preset.replace(preset.clone()).unwrap_or_default();
            for (key, _) in preset.iter().filter(|entry| !old_preset.contains(entry)) {
                sources.edits.remove(key);
            }
        })?;
        Ok(name)
    }

    /// Saves the non-default visual settings as the preset `name`, and returns the file's path.
    pub fn save_preset(&self, name: &str) -> Result<PathBuf> {
        let changed = self
            .fields
            .iter()
            .filter(|field| is_preset_key(&field.key) && !self.default_fields.contains(field));
        let fields = changed.map(|field| Field {
            value: file::make_path_absolute(&field.key, field.value.clone()),
            ..field.clone()
        });
        presets::save_preset(name, &fields.collect::<Vec<_>>())
    }

    /// Whether `--preset` or `--set` sets a key that has no edit, and so is not saved.
    pub fn has_overrides(&self) -> bool {
        let mut overrides = self.sources.preset.iter().flatten().chain(&self.sources.arguments);
        overrides.any(|(key, _)| !self.sources.edits.contains_key(key))
    }

    /// Converts the effective settings to edits, so that they are saved.
    pub fn keep_overrides(&mut self) -> Result<()> {
        let pairs = self.fields.iter().zip(&self.default_fields);
        let edits = pairs.map(|(field, default)| {
            (field.key.clone(), (field != default).then(|| field.value.clone()))
        });
        let edits = edits.collect();
        self.update_sources(|sources| sources.edits = edits)
    }

    /// Returns the paths of the `--preset` file and of `mask.texture`, where they are set.
    pub fn list_input_files(&self) -> Vec<PathBuf> {
        let preset = self.launch_preset_name.as_deref().and_then(presets::find_preset_file);
        let texture = &self.settings.mask_source.texture;
        preset.into_iter().chain((!texture.is_empty()).then(|| texture.into())).collect()
    }

    pub fn get_settings(&self) -> &Settings {
        &self.settings
    }

    pub fn get_fields(&self) -> &[Field] {
        &self.fields
    }

    /// Returns the defaults for the level, in the order of [`Self::get_fields`].
    pub fn get_default_fields(&self) -> &[Field] {
        &self.default_fields
    }

    pub fn get_game_settings(&self) -> GameSettings<'_> {
        let Settings { player, visual, .. } = &self.settings;
        GameSettings {
            player,
            scan: &visual.scene.scan,
            mask: &visual.scene.mask,
            mask_texture: &self.mask_texture,
            mask_materials: &self.settings.mask_source.materials,
            reveal: &self.settings.reveal,
        }
    }
}

fn load_mask_texture(path: &str) -> Result<MaskTexture> {
    if path.is_empty() {
        return Ok(MaskTexture::generated());
    }
    let image = read_image(path.as_ref(), MaskTexture::MAX_DIMENSION)?.into_rgba32f();
    Ok(MaskTexture::from_image(UVec2::from(image.dimensions()), bytemuck::cast_slice(&image)))
}
