//! Connects the window's components. A frame is input → game → UI → pixels → actions.

use std::time::Duration;

use anyhow::{Result, anyhow};
use glam::{UVec2, Vec2};
use winit::{event::WindowEvent, event_loop::EventLoopProxy, window::Window};

use super::{
    autosave::SettingsAutosave,
    dynamic_resolution::DynamicResolution,
    edit_history::EditHistory,
    frame_log::{log_frame, log_ui_text},
    frame_pacer::FramePacer,
    hot_reload::HotReload,
    input_map::{InputAction, InputContext, InputMap, map_mouse_motion},
    inspector::InspectorState,
    key_labels::KeyLabels,
    level_loader::LevelLoader,
    mouse_look::MouseLook,
    notifications::{Notifications, Topic},
    screenshot::save_screenshot,
    shader_reloader::ShaderReloader,
    surface::Surface,
    user_event::{UserEvent, WatchTarget},
    window_ui::WindowUi,
};
use crate::{
    app::{
        config::{SettingsStore, presets},
        frame_renderer::{FrameRenderer, UiDrawData},
        gpu_context::GpuContext,
        launch_options::LaunchOptions,
        platform::{self, Instant},
        state::{AppState, PlayerAction},
    },
    gpu::Target,
    render::{Frame, FrameEncoder},
    settings::Value,
    ui::{Action, UiState},
};

/// The delay after a frame for which the surface had no texture, as when the window is minimized.
const ACQUIRE_RETRY_DELAY: Duration = Duration::from_millis(100);

pub(super) struct WindowApp {
    state: AppState,
    frame_renderer: FrameRenderer,
    surface: Surface,
    ui: WindowUi,
    input_map: InputMap,
    mouse_look: MouseLook,
    key_labels: KeyLabels,
    pacer: FramePacer,
    dynamic_resolution: DynamicResolution,
    inspector: InspectorState,
    history: EditHistory,
    autosave: SettingsAutosave,
    notifications: Notifications,
    level_loader: LevelLoader,
    hot_reload: HotReload,
    /// `None` without `--shaders`.
    shader_reloader: Option<ShaderReloader>,
    proxy: EventLoopProxy<UserEvent>,
    is_screenshot_requested: bool,
    is_exit_requested: bool,
}

impl WindowApp {
    pub fn new(
        surface: Surface,
        gpu_context: GpuContext,
        options: &LaunchOptions,
        mut settings_store: SettingsStore,
        level_loader: LevelLoader,
        proxy: EventLoopProxy<UserEvent>,
    ) -> Result<Self> {
        let (autosave, mut notifications) = (SettingsAutosave::new(), Notifications::default());
        if let Err(error) = autosave.load_settings(&mut settings_store) {
            notifications.show_error(Topic::Settings, &error);
        }
        let mut hot_reload = HotReload::new(proxy.clone());
        let preset_file = options.settings.preset.as_deref().and_then(presets::find_preset_file);
        hot_reload.set_paths(WatchTarget::Preset, preset_file.as_slice());
        hot_reload.set_paths(WatchTarget::Shaders, options.shader_directory.as_slice());

        let placeholder = level_loader.get_prepared_level();
        let frame_renderer = FrameRenderer::new(gpu_context, placeholder, surface.get_format())?;
        let mut app = Self {
            state: AppState::new(placeholder.level.clone(), settings_store),
            ui: WindowUi::new(frame_renderer.egui_context.clone(), surface.get_window()),
            inspector: InspectorState::new(frame_renderer.gpu_context.get_adapter_name()),
            frame_renderer,
            surface,
            input_map: InputMap::default(),
            mouse_look: MouseLook::default(),
            key_labels: KeyLabels::new(),
            pacer: FramePacer::new(),
            dynamic_resolution: DynamicResolution::default(),
            history: EditHistory::new(),
            autosave,
            notifications,
            level_loader,
            hot_reload,
            shader_reloader: options.shader_directory.clone().map(ShaderReloader::new),
            proxy,
            is_screenshot_requested: false,
            is_exit_requested: false,
        };
        app.update_level()?;
        app.reload_target(WatchTarget::Shaders);
        Ok(app)
    }

    pub fn get_window(&self) -> &Window {
        self.surface.get_window()
    }

    pub fn is_exit_requested(&self) -> bool {
        self.is_exit_requested
    }

    pub fn get_frame_deadline(&self) -> Option<Instant> {
        let deadlines = [
            self.pacer.get_deadline(),
            self.autosave.get_deadline(),
            self.hot_reload.get_deadline(),
            self.notifications.get_deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn save_settings(&mut self) {
        if let Err(error) = self.autosave.save_settings(&mut self.state.settings_store) {
            self.notifications.show_error(Topic::Settings, &error);
        }
    }

    pub fn handle_window_event(&mut self, event: &WindowEvent) -> Result<()> {
        if self.ui.queue_event(self.surface.get_window(), event) {
            self.pacer.request_redraw();
        }
        self.key_labels.handle_event(event);
        self.mouse_look.handle_window_event(event, self.surface.is_mouse_captured());
        match event {
            WindowEvent::RedrawRequested => self.render_frame()?,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_exit_requested = true,
            WindowEvent::DroppedFile(path) => {
                self.handle_user_event(UserEvent::LevelPicked(path.clone()));
            }
            _ => self.handle_input_event(event),
        }
        let should_capture =
            self.input_map.should_capture_mouse(self.state.pause.opening, self.inspector.is_open());
        self.surface.set_mouse_captured(should_capture, self.mouse_look.is_absolute());
        Ok(())
    }

    pub fn handle_mouse_motion(&mut self, raw_value: Vec2) {
        if self.surface.is_mouse_captured() {
            self.mouse_look.record_raw_value(raw_value, self.surface.is_raw_motion_duplicated());
        }
    }

    pub fn handle_user_event(&mut self, event: UserEvent) {
        match event {
            UserEvent::FileChanged(target) => self.hot_reload.schedule_reload(target),
            UserEvent::DialogFailed(error) => {
                let error =
                    anyhow!("{error}\nDrop a level file on this window, or run `scanwave FILE`.");
                self.notifications.show_error(Topic::Level, &error);
                self.pacer.request_redraw();
            }
            UserEvent::LevelPicked(path) => {
                self.level_loader.load_level(path);
                self.pacer.request_redraw();
            }
        }
    }

    fn render_frame(&mut self) -> Result<()> {
        self.run_due_work()?;
        self.advance_state();
        let size = self.surface.get_size();
        let Some(texture) = self.surface.acquire_texture(&self.frame_renderer.gpu_context, size)?
        else {
            self.pacer.schedule_redraw(ACQUIRE_RETRY_DELAY);
            return self.handle_gpu_errors();
        };
        let mut frame = self.state.build_frame(size);
        self.dynamic_resolution.apply_scale(&mut frame.scene);
        let (ui_draw_data, actions) = self.run_ui(&frame, size);

        let is_timed = self.inspector.take_timing_request();
        let mut encoder = FrameEncoder::new(&self.frame_renderer.gpu_context.gpu, is_timed);
        let target = Target::from(&texture.texture);
        self.frame_renderer.draw_frame(&mut encoder, &frame, &ui_draw_data, &target);
        self.inspector.record_pass_times(encoder.submit());
        self.surface.present_texture(&self.frame_renderer.gpu_context, texture);

        if std::mem::take(&mut self.is_screenshot_requested) {
            let result =
                save_screenshot(&mut self.frame_renderer, &self.state, &ui_draw_data, size);
            let message = result.map(|path| format!("Saved {}", path.display()));
            self.notifications.show_result(Topic::Screenshot, message);
            self.pacer.reset_clock();
        }
        log_frame(&self.state, size, self.dynamic_resolution.get_scale(), self.inspector.is_open());
        actions.into_iter().for_each(|action| self.handle_action(action));
        // Waiting for the button's release makes one drag a single undo step and a single write.
        if !self.ui.is_pointer_down()
            && self.history.record_edits(self.state.settings_store.get_edits())
        {
            self.autosave.schedule_save();
        }
        self.handle_gpu_errors()
    }

    fn run_due_work(&mut self) -> Result<()> {
        for target in self.hot_reload.take_due_targets() {
            self.reload_target(target);
        }
        self.update_level()?;
        if self.autosave.is_save_due() {
            self.save_settings();
        }
        self.notifications.remove_expired();
        self.surface.set_fullscreen(self.state.settings_store.get_settings().display.fullscreen);
        Ok(())
    }

    fn advance_state(&mut self) {
        let elapsed_s = self.pacer.begin_frame();
        if let Some(elapsed_s) = elapsed_s
            && !self.state.pause.is_paused()
        {
            self.dynamic_resolution.record_frame_time(elapsed_s * 1e3);
            self.inspector.record_frame_time(elapsed_s * 1e3);
        }
        let elapsed_s = elapsed_s.unwrap_or(0.0);
        let settings = self.state.settings_store.get_settings();
        let motion = self.mouse_look.take_motion(
            self.surface.get_grab_mode(),
            self.surface.get_size(),
            elapsed_s,
        );
        if self.surface.is_mouse_captured() && !self.state.pause.is_paused() {
            self.state.game.player.turn(map_mouse_motion(motion, &settings.controls));
        }
        let move_input = self.input_map.get_move_input(&settings.keys);
        self.state.advance_time(elapsed_s, move_input);
        if !self.state.pause.is_paused() {
            self.level_loader.player_anchor.handle_move_input(move_input, &self.state.game);
        }
    }

    /// Also schedules the next frame, which depends on the UI's animations.
    fn run_ui(&mut self, frame: &Frame, size: UVec2) -> (UiDrawData, Vec<Action>) {
        let gpu = &self.frame_renderer.gpu_context.gpu;
        self.inspector.update_ring_profile(gpu, &frame.scene.settings.scan);
        let layout = self.state.build_layout(size);
        let inspector = self.inspector.build_view(&self.state, &self.history);
        let ui_state = UiState {
            is_hud_visible: self.level_loader.has_active_level(),
            inspector: inspector.as_ref(),
            notifications: &self.notifications.list_visible(),
            key_labels: Some(self.key_labels.get_labels()),
            load_progress: self.level_loader.get_progress(),
            ..self.state.build_ui_state(frame, &layout)
        };
        let mut output = self.ui.run_frame(
            self.surface.get_window(),
            size,
            ui_state,
            self.surface.is_mouse_captured(),
        );
        log_ui_text(&output.egui_output);
        if self.state.is_animating() || ui_state.load_progress.is_some() {
            self.pacer.request_redraw();
        } else {
            self.pacer.schedule_redraw(output.repaint_delay);
            self.pacer.reset_clock();
        }
        (self.frame_renderer.tessellate_ui(&mut output.egui_output), output.actions)
    }

    fn handle_input_event(&mut self, event: &WindowEvent) {
        let settings = self.state.settings_store.get_settings();
        let context = InputContext {
            keys: &settings.keys,
            is_typing: self.ui.is_typing(),
            is_menu_open: self.state.pause.opening,
            is_inspector_open: self.inspector.is_open(),
            is_pointer_over_ui: self.ui.is_pointer_over_ui(),
            is_mouse_captured: self.surface.is_mouse_captured(),
        };
        let Some(action) = self.input_map.map_event(event, &context) else { return };
        match action {
            InputAction::Pause => self.state.pause.opening = true,
            InputAction::TogglePause => {
                self.key_labels.query_layout();
                if !self.ui.close_menu_page() {
                    self.state.pause.opening ^= true;
                }
            }
            InputAction::ToggleInspector => self.inspector.toggle_open(),
            InputAction::ToggleFullscreen => {
                let value = Value::Bool(!settings.display.fullscreen);
                self.handle_action(Action::Set("display.fullscreen".into(), value));
            }
            InputAction::TakeScreenshot => self.is_screenshot_requested = true,
            InputAction::OpenLevel => self.handle_action(Action::OpenLevel),
            InputAction::CycleView(offset) => self.state.cycle_view(offset),
            InputAction::Player(action) => {
                if matches!(action, PlayerAction::Respawn | PlayerAction::ToggleFlying) {
                    self.level_loader.player_anchor.clear();
                }
                self.state.apply_player_action(action);
            }
        }
    }

    fn handle_action(&mut self, action: Action) {
        self.pacer.request_redraw();
        if let Err(error) = self.apply_action(action) {
            self.notifications.show_error(Topic::Settings, &error);
        }
    }

    fn apply_action(&mut self, action: Action) -> Result<()> {
        let state = &mut self.state;
        match action {
            Action::Resume => state.pause.opening = false,
            Action::Restart => {
                self.level_loader.player_anchor.clear();
                state.restart_game();
            }
            Action::Quit => self.is_exit_requested = true,
            Action::Set(key, value) => state.settings_store.edit_setting(&key, Some(value))?,
            Action::Reset(key) => state.settings_store.edit_setting(&key, None)?,
            Action::Undo => self.history.undo_edit(&mut state.settings_store)?,
            Action::Redo => self.history.redo_edit(&mut state.settings_store)?,
            Action::LoadPreset(name) => state.settings_store.load_preset(&name)?,
            Action::SavePreset(name) => {
                let path = state.settings_store.save_preset(&name)?;
                self.inspector.refresh_preset_names();
                self.notifications.show_info(Topic::Settings, &format!("Saved {}", path.display()));
            }
            Action::KeepOverrides => state.settings_store.keep_overrides()?,
            Action::OpenLevel => self.open_level_dialog(),
            Action::ShowView(view) => state.view_mode = view,
            Action::Scrub(age_s) => state.scrub_pulse(age_s),
            Action::PingPong(is_enabled) => state.ping_pong_time_s = is_enabled.then_some(0.0),
        }
        Ok(())
    }

    fn open_level_dialog(&mut self) {
        let proxy = self.proxy.clone();
        let on_result = move |result: Result<_>| {
            _ = proxy
                .send_event(result.map_or_else(UserEvent::DialogFailed, UserEvent::LevelPicked));
        };
        platform::pick_file("Open a level", "Levels", &["glb", "gltf", "obj"], on_result);
    }

    /// Fails only if the first level fails to load. A later failure becomes a notification.
    fn update_level(&mut self) -> Result<()> {
        match self.level_loader.activate_loaded_level(&mut self.state, &mut self.frame_renderer) {
            Ok(None) => {}
            Ok(Some(level)) => {
                self.hot_reload.set_paths(WatchTarget::Level, &level.files);
                self.surface.set_title(self.level_loader.get_active_path());
                let warnings = level.warnings.iter().map(|warning| format!("warning: {warning}"));
                self.notifications.show_info(Topic::Level, &Vec::from_iter(warnings).join("\n"));
            }
            Err(error) if !self.level_loader.has_active_level() => return Err(error),
            Err(error) => self.notifications.show_error(Topic::Level, &error),
        }
        Ok(())
    }

    fn reload_target(&mut self, target: WatchTarget) {
        match target {
            WatchTarget::Level => self.level_loader.reload_level(),
            WatchTarget::Preset => {
                let result = self.state.settings_store.reload_launch_preset();
                let message = result.map(|name| format!("Reloaded {name}"));
                self.notifications.show_result(Topic::Settings, message);
            }
            WatchTarget::Shaders => {
                let Some(reloader) = &mut self.shader_reloader else { return };
                let level = self.level_loader.get_prepared_level();
                let result = reloader.reload_shaders(&mut self.frame_renderer, level, &self.state);
                self.inspector.reset_ring_profile();
                let message = result.map(|()| "Loaded the shaders".into());
                self.notifications.show_result(Topic::Shaders, message);
            }
        }
    }

    /// A GPU error is fatal, unless there is a shader reload to roll back.
    fn handle_gpu_errors(&mut self) -> Result<()> {
        let Err(error) = self.frame_renderer.gpu_context.check_errors() else { return Ok(()) };
        let level = self.level_loader.get_prepared_level();
        if let Some(reloader) = &mut self.shader_reloader
            && reloader.roll_back_shaders(&mut self.frame_renderer, level)?
        {
            self.inspector.reset_ring_profile();
            self.notifications.show_error(Topic::Shaders, &error);
            self.pacer.request_redraw();
            return Ok(());
        }
        Err(error)
    }
}
