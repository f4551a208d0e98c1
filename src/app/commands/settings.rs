//! `scanwave settings`

use anyhow::Result;

use super::output::print_to_stdout;
use crate::{
    app::{
        cli::SettingsArgs,
        config::{SettingsStore, file},
    },
    game::Game,
    level::Progress,
};

pub(in crate::app) fn run_settings(args: &SettingsArgs) -> Result<()> {
    let mut settings_store = SettingsStore::from_options(&args.overrides.to_settings_options())?;
    let source = args.level.to_level_source();
    if source.path.is_some() {
        settings_store.fit_to_level(&Game::new(source.open_level(&Progress::default())?.into()))?;
    }
    print_to_stdout(&file::format_commented_toml(settings_store.get_fields()))
}
