//! The ending screen, with the completion time.

use egui::Align2;

use super::{
    action::Action,
    state::UiState,
    theme,
    widgets::{PanelPainter, paint_relic_counter},
};

#[derive(Default)]
pub(super) struct Ending {
    selected_index: usize,
}

impl Ending {
    pub fn show(&mut self, ui: &egui::Ui, state: &UiState<'_>, actions: &mut Vec<Action>) {
        let panel = PanelPainter::new(ui, state, 0);
        panel.paint_heading("EXPEDITION COMPLETE", "Everything is found");
        let time = theme::format_duration(state.game.quest.finished_at_s.unwrap_or_default());
        theme::DISPLAY.paint(
            &panel.painter,
            panel.get_position(0.0, 132.0),
            Align2::LEFT_CENTER,
            &time,
            theme::GOLD,
        );
        paint_relic_counter(&panel.painter, panel.get_position(2.0, 190.0), 11.0, state);
        panel.paint_separator(222.0);

        let choices = [
            ("Keep exploring", Action::Resume),
            ("Play again", Action::Restart),
            ("Quit", Action::Quit),
        ];
        panel.update_selection(&mut self.selected_index, choices.len());
        let clicked = panel.show_buttons(
            238.0,
            &choices.each_ref().map(|(label, _)| *label),
            &mut self.selected_index,
            1.0,
        );
        // The ending opens during play, so ignore keys until it is fully open: Space also jumps.
        let confirmed =
            (state.pause.is_at_rest() && panel.is_confirm_pressed()).then_some(self.selected_index);
        actions.extend(clicked.or(confirmed).map(|index| choices[index].1.clone()));
    }
}
