//! Draws the UI's layers from back to front.

use super::{
    action::Action, ending::Ending, hud, inspector::InspectorPanel, labels, layout::Screen,
    menu::Menu, state::UiState, status,
};

/// The state that persists between frames: selections and text input.
#[derive(Default)]
pub struct Ui {
    menu: Menu,
    ending: Ending,
    inspector_panel: InspectorPanel,
}

impl Ui {
    pub fn show(&mut self, ui: &mut egui::Ui, state: UiState<'_>) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut hud_painter = ui.painter().clone();
        hud_painter.set_opacity(1.0 - state.pause.sample_tracks().blur);
        labels::paint_labels(&hud_painter, &state);
        if state.is_hud_visible {
            hud::paint_hud(&hud_painter, &state);
        }
        match state.layout.screen {
            _ if !state.pause.is_paused() => (self.menu, self.ending) = Default::default(),
            Screen::Menu => self.menu.show(ui, &state, &mut actions),
            Screen::Ending => self.ending.show(ui, &state, &mut actions),
        }
        if let Some(inspector) = state.inspector {
            self.inspector_panel.show(ui, &state, inspector, &mut actions);
        }
        status::paint_status(ui, &state);
        actions
    }

    /// Returns the keyboard focus from the menu's page to its list, and whether a page had it.
    pub fn close_page(&mut self) -> bool {
        self.menu.close_page()
    }
}
