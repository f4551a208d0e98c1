//! The list of items on the left panel. The right panel shows the selected item's page.

use egui::{Align2, Key};

use super::{controls, options, progress};
use crate::ui::{action::Action, state::UiState, theme, widgets::PanelPainter};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    Settings,
    Controls,
    Restart,
    Quit,
}

const ITEMS: [(Item, &str); 5] = [
    (Item::Resume, "Resume"),
    (Item::Settings, "Settings"),
    (Item::Controls, "Controls"),
    (Item::Restart, "Restart"),
    (Item::Quit, "Quit"),
];

#[derive(Default)]
pub struct Menu {
    selected_index: usize,
    /// The selected row of the settings page, while that page has the keyboard focus.
    focused_option: Option<usize>,
}

impl Menu {
    pub fn show(&mut self, ui: &egui::Ui, state: &UiState<'_>, actions: &mut Vec<Action>) {
        let (list, page) = (PanelPainter::new(ui, state, 0), PanelPainter::new(ui, state, 1));
        let had_page_focus = self.focused_option.is_some();
        if !had_page_focus {
            list.update_selection(&mut self.selected_index, ITEMS.len());
        }
        list.paint_heading("SCANWAVE", "Paused");
        let highlight = if had_page_focus { 0.4 } else { 1.0 };
        let clicked = list.show_buttons(
            96.0,
            &ITEMS.map(|(_, label)| label),
            &mut self.selected_index,
            highlight,
        );
        let help = format!("Arrows and Enter  ·  {} goes back", state.get_key_label("pause"));
        theme::SMALL.paint(
            &list.painter,
            list.content.left_bottom(),
            Align2::LEFT_BOTTOM,
            &help,
            theme::MUTED,
        );

        let item = ITEMS[self.selected_index].0;
        self.focused_option.take_if(|_| item != Item::Settings);
        match item {
            Item::Settings => options::show_page(&page, state, &mut self.focused_option, actions),
            Item::Controls => controls::show_page(&page, state),
            _ => progress::show_page(&page, state),
        }

        let is_entering_page =
            item == Item::Settings && list.count_key_presses(&[Key::ArrowRight, Key::D]) > 0;
        if clicked.is_some() || (!had_page_focus && (list.is_confirm_pressed() || is_entering_page))
        {
            match item {
                Item::Resume => actions.push(Action::Resume),
                Item::Settings => self.focused_option = Some(0),
                Item::Controls => {}
                Item::Restart => actions.push(Action::Restart),
                Item::Quit => actions.push(Action::Quit),
            }
            ui.ctx().request_repaint();
        }
    }

    pub fn close_page(&mut self) -> bool {
        self.focused_option.take().is_some()
    }
}
