//! Startup for the commands that render.

use anyhow::Result;

use crate::{
    app::{
        config::SettingsStore, frame_renderer::FrameRenderer, gpu_context::GpuContext,
        launch_options::LaunchOptions, platform::print_to_stderr, shader_loader, state::AppState,
    },
    level::Progress,
    render::{PreparedLevel, ViewMode},
};

/// Loads the settings and the level in parallel with the GPU's initialization. Commands do not
/// advance the game, so a pulse with no age in `options` is frozen at `default_pulse_age_s`.
pub(super) fn create_headless_app(
    options: &LaunchOptions,
    default_pulse_age_s: f32,
) -> Result<(AppState, FrameRenderer)> {
    let load_level = || options.level.open_level(&Progress::default()).map(PreparedLevel::new);
    let (settings_store, (prepared_level, gpu_context)) = rayon::join(
        || SettingsStore::from_options(&options.settings),
        || rayon::join(load_level, GpuContext::new_headless),
    );
    let (settings_store, prepared_level, mut gpu_context) =
        (settings_store?, prepared_level?, gpu_context?);
    let level = &prepared_level.level;
    level.warnings.iter().for_each(|warning| print_to_stderr(&format!("warning: {warning}")));
    if let Some(directory) = &options.shader_directory {
        gpu_context.gpu.shaders = shader_loader::load_shaders(directory)?;
    }

    let mut view = options.view;
    if let Some(pulse) = &mut view.pulse {
        pulse.frozen_age_s.get_or_insert(default_pulse_age_s);
    }
    if !matches!(view.mode, ViewMode::Final | ViewMode::Scene) {
        view.pause_progress = 0.0;
    }
    let mut state = AppState::new(level.clone(), settings_store);
    state.settings_store.fit_to_level(&state.game)?;
    state.apply_view_options(&view)?;
    Ok((state, FrameRenderer::new_headless(gpu_context, &prepared_level)?))
}
