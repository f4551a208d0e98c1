//! Loads `settings.toml`, and saves the user's edits to it after a delay.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};

use crate::app::{
    config::SettingsStore,
    platform::{self, Instant},
};

const DEBOUNCE_DELAY: Duration = Duration::from_millis(500);

pub(super) struct SettingsAutosave {
    /// `None` if there is no home directory.
    path: Option<PathBuf>,
    deadline: Option<Instant>,
}

impl SettingsAutosave {
    pub fn new() -> Self {
        let path =
            platform::get_config_directory().map(|directory| directory.join("settings.toml"));
        Self { path, deadline: None }
    }

    /// Applies the file's valid entries. The error lists the invalid ones.
    pub fn load_settings(&self, settings_store: &mut SettingsStore) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let errors = settings_store.load_saved_settings(path);
        ensure!(errors.is_empty(), "{}", errors.join("\n"));
        Ok(())
    }

    pub fn schedule_save(&mut self) {
        self.deadline = Some(Instant::now() + DEBOUNCE_DELAY);
    }

    pub fn get_deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub fn is_save_due(&self) -> bool {
        self.deadline.is_some_and(|deadline| deadline <= Instant::now())
    }

    pub fn save_settings(&mut self, settings_store: &mut SettingsStore) -> Result<()> {
        self.deadline = None;
        if !settings_store.has_unsaved_edits() {
            return Ok(());
        }
        let path = self.path.as_ref().context("there is no home directory");
        path.and_then(|path| settings_store.save_edits(path)).context("cannot save the settings")
    }
}
