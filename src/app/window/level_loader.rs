//! Loads levels in the background, and owns the active one.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;

use super::player_anchor::PlayerAnchor;
use crate::{
    app::{
        frame_renderer::FrameRenderer,
        launch_options::{LaunchOptions, LevelSource, ViewOptions},
        platform::{self, Task},
        state::AppState,
    },
    game::Game,
    level::{Level, Progress},
    render::{PreparedLevel, SceneRenderer},
};

/// Most levels load within this time, so their window opens without a progress bar.
const FIRST_LEVEL_TIMEOUT: Duration = Duration::from_secs(1);

struct LoadedLevel {
    /// Has an absolute path, which stays valid if the working directory is deleted and recreated.
    source: LevelSource,
    prepared_level: PreparedLevel,
}

struct LevelLoadTask {
    task: Task<LoadedLevel>,
    progress: Arc<Progress>,
}

impl LevelLoadTask {
    fn spawn(source: LevelSource) -> Self {
        let progress = Arc::<Progress>::default();
        let task_progress = progress.clone();
        let task = Task::spawn(move || {
            let prepared_level = PreparedLevel::new(source.open_level(&task_progress)?);
            let path = source.path.as_deref().map(platform::make_path_absolute);
            Ok(LoadedLevel { source: LevelSource { path, ..source }, prepared_level })
        });
        Self { task, progress }
    }
}

pub(super) struct LevelLoader {
    pub player_anchor: PlayerAnchor,
    launch_source: LevelSource,
    launch_view: ViewOptions,
    load_task: Option<LevelLoadTask>,
    /// Loaded, but not yet activated.
    pending_level: Option<LoadedLevel>,
    active_level: Option<LoadedLevel>,
    /// Drawn until a level is active. It has only the sky.
    placeholder: PreparedLevel,
}

impl LevelLoader {
    /// Starts loading `options.level`.
    pub fn new(options: &LaunchOptions) -> Self {
        Self {
            player_anchor: PlayerAnchor::default(),
            launch_source: options.level.clone(),
            launch_view: options.view,
            load_task: Some(LevelLoadTask::spawn(options.level.clone())),
            pending_level: None,
            active_level: None,
            placeholder: PreparedLevel::new(Level::new_placeholder()),
        }
    }

    /// Blocks for up to [`FIRST_LEVEL_TIMEOUT`]. Loading continues after a timeout.
    pub fn wait_for_first_level(&mut self) -> Result<()> {
        self.poll_task(FIRST_LEVEL_TIMEOUT)
    }

    /// Starts loading `path`, and discards any load in progress.
    pub fn load_level(&mut self, path: PathBuf) {
        // `--scale` and `--up` apply only to the file on the command line.
        let source = match self.launch_source.path.as_ref() == Some(&path) {
            true => self.launch_source.clone(),
            false => LevelSource { path: Some(path), import: Default::default() },
        };
        self.load_task = Some(LevelLoadTask::spawn(source));
    }

    pub fn reload_level(&mut self) {
        if let Some(active) = &self.active_level {
            self.load_task = Some(LevelLoadTask::spawn(active.source.clone()));
        }
    }

    /// If a level has finished loading, activates and returns it. On a loading or upload error,
    /// the previous level stays active.
    pub fn activate_loaded_level(
        &mut self,
        state: &mut AppState,
        frame_renderer: &mut FrameRenderer,
    ) -> Result<Option<Arc<Level>>> {
        self.poll_task(Duration::ZERO)?;
        let Some(loaded) = self.pending_level.take() else { return Ok(None) };
        let level = loaded.prepared_level.level.clone();
        let scene_renderer =
            SceneRenderer::new(&frame_renderer.gpu_context.gpu, &loaded.prepared_level)?;
        frame_renderer.gpu_context.check_errors()?;
        let game = Game::new(level.clone());
        state.settings_store.fit_to_level(&game)?;
        frame_renderer.renderer.replace_scene(scene_renderer);

        let previous_game = std::mem::replace(&mut state.game, game);
        let collision = state.game.get_collision().clone();
        platform::spawn_detached(move || collision.build_all());
        match &self.active_level {
            None => state.apply_view_options(&self.launch_view)?,
            Some(active) if active.source.path == loaded.source.path => {
                self.player_anchor.restore_player(&previous_game, &mut state.game);
            }
            Some(_) => self.player_anchor.clear(),
        }
        self.active_level = Some(loaded);
        Ok(Some(level))
    }

    pub fn has_active_level(&self) -> bool {
        self.active_level.is_some()
    }

    pub fn get_active_path(&self) -> Option<&Path> {
        self.active_level.as_ref()?.source.path.as_deref()
    }

    /// Returns the active level, or the placeholder if there is none.
    pub fn get_prepared_level(&self) -> &PreparedLevel {
        self.active_level.as_ref().map_or(&self.placeholder, |active| &active.prepared_level)
    }

    /// Returns a fraction from 0 to 1 while a level is loading.
    pub fn get_progress(&self) -> Option<f32> {
        Some(self.load_task.as_ref()?.progress.get_fraction())
    }

    fn poll_task(&mut self, timeout: Duration) -> Result<()> {
        if let Some(LevelLoadTask { task, .. }) = &mut self.load_task
            && let Some(result) = task.take_result(timeout)
        {
            self.load_task = None;
            self.pending_level = Some(result?);
        }
        Ok(())
    }
}
