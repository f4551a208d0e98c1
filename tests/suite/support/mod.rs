//! Shared fixtures: commands, headless rendering and level files.

mod gltf_file;
mod window_fixture;

use std::{path::Path, sync::Arc};

use glam::{UVec2, Vec3};
pub use gltf_file::GltfFile;
use image::{Rgba32FImage, RgbaImage};
use scanwave::{
    app::{
        AppState, FrameRenderer, GpuContext,
        config::{SettingsStore, file},
    },
    effects::scan::Pulse,
    game::Player,
    level::{Level, Progress},
    render::{PreparedLevel, ViewMode},
};
pub use window_fixture::{WindowFixture, wait_until};

pub fn get_repository_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Returns a command for the binary, with `directory` as its working and configuration directory.
pub fn create_command(directory: &Path) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_scanwave"));
    command
        .current_dir(directory)
        .env("XDG_CONFIG_HOME", directory)
        .env("XDG_RUNTIME_DIR", directory);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs the binary with arguments that contain no spaces.
pub fn run_command(directory: &Path, arguments: &str) -> assert_cmd::assert::Assert {
    assert_cmd::Command::from(create_command(directory)).args(arguments.split_whitespace()).assert()
}

/// Asserts the exit `code`, and returns the standard error output.
pub fn run_expecting_failure(directory: &Path, arguments: &str, code: i32) -> String {
    String::from_utf8_lossy(&run_command(directory, arguments).code(code).get_output().stderr)
        .into()
}

pub fn open_level(path: &Path) -> anyhow::Result<Level> {
    Level::open(Some(path), Default::default(), &Progress::default())
}

pub fn load_level_bytes(name: &str, bytes: &[u8]) -> anyhow::Result<Level> {
    Level::from_bytes(bytes, Path::new(name), Default::default(), &Progress::default())
}

pub fn load_built_in_level() -> Arc<Level> {
    static LEVEL: std::sync::LazyLock<Arc<Level>> = std::sync::LazyLock::new(|| {
        Arc::new(Level::open(None, Default::default(), &Progress::default()).unwrap())
    });
    LEVEL.clone()
}

pub fn create_app_state(level: impl Into<Arc<Level>>) -> AppState {
    let mut state = AppState::new(level.into(), SettingsStore::default());
    state.settings_store.fit_to_level(&state.game).unwrap();
    state
}

/// Applies `key=value` pairs as `--set` would.
pub fn apply_settings(state: &mut AppState, pairs: &str) {
    for (key, text) in pairs.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        let (key, value) = file::parse_argument(key, text).unwrap();
        state.settings_store.edit_setting(&key, Some(value)).unwrap();
    }
}

/// An app state and a headless renderer.
pub struct RenderFixture {
    pub state: AppState,
    pub frame_renderer: FrameRenderer,
}

impl RenderFixture {
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let level = level.into();
        let frame_renderer = FrameRenderer::new_headless(
            GpuContext::new_headless().unwrap(),
            &PreparedLevel::new(level.clone()),
        )
        .unwrap();
        Self { state: create_app_state(level), frame_renderer }
    }

    pub fn set_camera(&mut self, eye: Vec3, target: Vec3) -> &mut Self {
        self.state.game.teleport_player(Player::from_eye(eye, target - eye, true));
        self
    }

    pub fn apply_settings(&mut self, pairs: &str) -> &mut Self {
        apply_settings(&mut self.state, pairs);
        self
    }

    pub fn freeze_pulse(&mut self, origin: Vec3, age_s: f32) -> &mut Self {
        self.state.freeze_pulse(Some(Pulse::new(origin, age_s)));
        self
    }

    pub fn render_linear_image(&mut self, view: ViewMode, size: UVec2) -> Rgba32FImage {
        self.state.view_mode = view;
        self.frame_renderer.render_linear_image(&self.state, size).unwrap()
    }

    pub fn render_image(&mut self, view: ViewMode, size: UVec2) -> RgbaImage {
        self.state.view_mode = view;
        self.frame_renderer.render_image(&self.state, size).unwrap()
    }
}

pub fn get_rgb(pixel: &image::Rgba<f32>) -> Vec3 {
    Vec3::from_slice(&pixel.0)
}

/// The fraction of pixels in which some channel differs by more than `tolerance` out of 255.
pub fn compute_changed_fraction(one: &RgbaImage, other: &RgbaImage, tolerance: u8) -> f32 {
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > tolerance)
    };
    one.pixels().zip(other.pixels()).filter(differs).count() as f32 / one.pixels().len() as f32
}

#[track_caller]
pub fn assert_contains_all(text: &str, fragments: &[&str]) {
    for fragment in fragments {
        assert!(text.contains(fragment), "{fragment:?} is not in {text:?}");
    }
}
