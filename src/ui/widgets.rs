//! The widgets of the menu and the ending.

use egui::{Align2, Key, Painter, Pos2, Rect, Response, Sense, Stroke, WidgetInfo, vec2};

use super::{state::UiState, theme};

/// The padding between a panel's edge and its content.
pub const MARGIN: f32 = 40.0;
/// A row's highlight extends this far beyond the content on each side.
const ROW_OVERHANG: f32 = 16.0;
/// Above this count, the relic counter shows numbers instead of icons.
const MAX_DIAMONDS: usize = 12;

/// Paints the content of one glass panel, with one opacity for all of it.
pub struct PanelPainter<'a> {
    pub painter: Painter,
    /// The panel's rectangle, inset by [`MARGIN`].
    pub content: Rect,
    ui: &'a egui::Ui,
    /// False while the menu is closing.
    is_interactive: bool,
}

impl<'a> PanelPainter<'a> {
    pub fn new(ui: &'a egui::Ui, state: &UiState<'_>, panel_index: usize) -> Self {
        let mut painter = ui.painter().clone();
        painter.set_opacity(state.pause.sample_tracks().text);
        let content = state.layout.panel_rects[panel_index].shrink(MARGIN);
        Self { painter, content, ui, is_interactive: state.pause.opening }
    }

    /// Converts an offset from the content's top left corner to a screen position.
    pub fn get_position(&self, x: f32, y: f32) -> Pos2 {
        self.content.min + vec2(x, y)
    }

    pub fn get_row_rect(&self, top: f32, height: f32) -> Rect {
        Rect::from_min_size(self.get_position(0.0, top), vec2(self.content.width(), height))
    }

    pub fn paint_heading(&self, overline: &str, title: &str) {
        theme::OVERLINE.paint(
            &self.painter,
            self.get_position(1.0, 0.0),
            Align2::LEFT_TOP,
            overline,
            theme::CYAN,
        );
        theme::TITLE.paint(
            &self.painter,
            self.get_position(0.0, 18.0),
            Align2::LEFT_TOP,
            title,
            theme::TEXT,
        );
        self.paint_separator(78.0);
    }

    pub fn paint_separator(&self, y: f32) {
        self.painter.hline(
            self.content.x_range(),
            self.get_position(0.0, y).y,
            Stroke::new(1.0, theme::get_scrim_color(0.16)),
        );
    }

    /// Returns the number of presses of any of `keys` since the previous frame.
    pub fn count_key_presses(&self, keys: &[Key]) -> i32 {
        let accepts_keys = self.is_interactive && !self.ui.ctx().egui_wants_keyboard_input();
        let is_press = |event: &&egui::Event| match **event {
            egui::Event::Key { key, physical_key, pressed: true, .. } => {
                // W, A, S and D stand for positions, as they do in the game.
                let is_letter = key.name().len() == 1;
                keys.contains(&physical_key.filter(|_| is_letter).unwrap_or(key))
            }
            _ => false,
        };
        let count_presses = |input: &egui::InputState| input.events.iter().filter(is_press).count();
        if accepts_keys { self.ui.input::<usize>(count_presses) as i32 } else { 0 }
    }

    pub fn is_confirm_pressed(&self) -> bool {
        self.count_key_presses(&[Key::Enter, Key::Space]) > 0
    }

    /// Moves `selected_index` by the up and down keys, and wraps around at `row_count`.
    pub fn update_selection(&self, selected_index: &mut usize, row_count: usize) {
        let steps = self.count_key_presses(&[Key::ArrowDown, Key::S])
            - self.count_key_presses(&[Key::ArrowUp, Key::W]);
        *selected_index = (*selected_index as i32 + steps).rem_euclid(row_count as i32) as usize;
    }

    /// Adds an interactive row. `highlight` is the opacity of its selection highlight, from 0 to 1.
    pub fn show_row(&self, row_rect: Rect, label: &str, highlight: f32) -> Response {
        let rect = row_rect.expand2(vec2(ROW_OVERHANG, 0.0));
        // Not focusable, because egui would move its own focus with the arrow keys.
        let sense = if self.is_interactive { Sense::CLICK | Sense::DRAG } else { Sense::hover() };
        let response = self.ui.interact(rect, self.ui.scope_id().with(label), sense);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, label));
        self.painter.rect_filled(
            rect.shrink2(vec2(0.0, 2.0)),
            9.0,
            theme::get_scrim_color(0.09 * highlight),
        );
        let indicator =
            Rect::from_center_size(rect.left_center() + vec2(1.5, 0.0), vec2(3.0, 18.0));
        self.painter.rect_filled(indicator, 1.5, theme::CYAN.gamma_multiply(highlight));
        response
    }

    /// A stationary pointer does not select, so that it does not override the keyboard's selection.
    pub fn is_pointer_selecting(&self, response: &Response) -> bool {
        let has_moved = self.ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        (response.hovered() && has_moved) || response.clicked() || response.dragged()
    }

    /// Adds a column of buttons from `top` down, and returns the index of the clicked one.
    pub fn show_buttons(
        &self,
        top: f32,
        labels: &[&str],
        selected_index: &mut usize,
        highlight: f32,
    ) -> Option<usize> {
        const BUTTON_HEIGHT: f32 = 48.0;
        let mut clicked = None;
        for (index, label) in labels.iter().enumerate() {
            let row_rect = self.get_row_rect(top + BUTTON_HEIGHT * index as f32, BUTTON_HEIGHT);
            let is_selected = index == *selected_index;
            let response =
                self.show_row(row_rect, label, if is_selected { highlight } else { 0.0 });
            let color = if is_selected { theme::TEXT } else { theme::MUTED };
            theme::ITEM.paint(
                &self.painter,
                row_rect.left_center(),
                Align2::LEFT_CENTER,
                label,
                color,
            );
            if self.is_pointer_selecting(&response) && !is_selected {
                *selected_index = index;
                self.ui.ctx().request_repaint();
            }
            clicked = clicked.or(response.clicked().then_some(index));
        }
        clicked
    }
}

/// Paints one icon per relic, starting at `left_center`.
pub fn paint_relic_counter(painter: &Painter, left_center: Pos2, radius: f32, state: &UiState<'_>) {
    let (found_count, total_count) = (state.game.quest.count_found(), state.game.quest.found.len());
    let get_center = |index: usize| left_center + vec2(radius * (0.72 + 2.3 * index as f32), 0.0);
    if total_count > MAX_DIAMONDS {
        theme::paint_diamond(painter, get_center(0), radius, true, theme::GOLD);
        theme::BODY.paint(
            painter,
            get_center(1),
            Align2::LEFT_CENTER,
            &format!("{found_count} / {total_count}"),
            theme::TEXT,
        );
        return;
    }
    for index in 0..total_count {
        let color = if index < found_count { theme::GOLD } else { theme::get_scrim_color(0.55) };
        theme::paint_diamond(painter, get_center(index), radius, index < found_count, color);
    }
}
