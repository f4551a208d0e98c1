//! Runs the UI in egui, with input from the window.

use std::time::Duration;

use egui::{Event, ViewportId};
use glam::UVec2;
use winit::{event::WindowEvent, keyboard::KeyCode, window::Window};

use crate::ui::{Action, Ui, UiState, layout};

pub(super) struct UiOutput {
    pub egui_output: egui::FullOutput,
    pub actions: Vec<Action>,
    /// The time until the UI needs another frame, or `Duration::MAX` if it is idle.
    pub repaint_delay: Duration,
}

pub(super) struct WindowUi {
    ui: Ui,
    egui_state: egui_winit::State,
    deferred_events: Vec<Event>,
}

impl WindowUi {
    pub fn new(context: egui::Context, window: &Window) -> Self {
        let egui_state =
            egui_winit::State::new(context, ViewportId::ROOT, window, None, None, None);
        Self { ui: Ui::default(), egui_state, deferred_events: Vec::new() }
    }

    /// Queues `event` for the next frame, and returns whether it requires a redraw.
    pub fn queue_event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::RedrawRequested => false,
            // Tab would move egui's focus into the inspector, which would then consume every key.
            WindowEvent::KeyboardInput { event, .. }
                if event.physical_key == KeyCode::Tab && !self.is_typing() =>
            {
                true
            }
            _ => self.egui_state.on_window_event(window, event).repaint,
        }
    }

    pub fn run_frame(
        &mut self,
        window: &Window,
        size: UVec2,
        state: UiState<'_>,
        is_mouse_captured: bool,
    ) -> UiOutput {
        let context = self.egui_state.egui_ctx().clone();
        let zoom_factor = layout::compute_pixels_per_point(size) / window.scale_factor() as f32;
        context.options_mut(|options| options.zoom_factor = zoom_factor);
        let mut input = self.egui_state.take_egui_input(window);
        input.events.splice(..0, self.deferred_events.drain(..));
        if state.pause.opening {
            self.defer_key_events(&mut input.events);
        }

        let mut actions = Vec::new();
        let mut egui_output = context.run_ui(input, |ui| actions.extend(self.ui.show(ui, state)));
        let mut platform_output = std::mem::take(&mut egui_output.platform_output);
        if is_mouse_captured {
            // egui-winit makes the cursor visible whenever it applies any other icon.
            platform_output.cursor_icon = egui::CursorIcon::None;
        }
        self.egui_state.handle_platform_output(window, platform_output);
        let repaint_delay = match egui_output.viewport_output.get(&ViewportId::ROOT) {
            _ if !self.deferred_events.is_empty() => Duration::ZERO,
            Some(viewport) => viewport.repaint_delay,
            None => Duration::MAX,
        };
        UiOutput { egui_output, actions, repaint_delay }
    }

    /// Returns whether a page of the menu was open.
    pub fn close_menu_page(&mut self) -> bool {
        self.ui.close_page()
    }

    pub fn is_typing(&self) -> bool {
        self.egui_state.egui_ctx().egui_wants_keyboard_input()
    }

    pub fn is_pointer_over_ui(&self) -> bool {
        let context = self.egui_state.egui_ctx();
        context.egui_wants_pointer_input()
            || context.is_pointer_over_egui()
            || context.any_popup_open()
    }

    pub fn is_pointer_down(&self) -> bool {
        self.egui_state.egui_ctx().input(|input| input.pointer.any_down())
    }

    /// Moves the events after the first key press to the next frame. The menu counts key presses
    /// per frame, so it would lose the order of several presses in one slow frame.
    fn defer_key_events(&mut self, events: &mut Vec<Event>) {
        let is_key_press = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
        if let Some(index) = events.iter().position(is_key_press) {
            self.deferred_events = events.split_off(index + 1);
        }
    }
}
