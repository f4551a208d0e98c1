//! The settings page: the subset of the settings that players need.

use egui::{Align2, Key, Rect, Response, pos2, vec2};

use crate::{
    settings::Value,
    ui::{action::Action, state::UiState, theme, widgets::PanelPainter},
};

/// A slider over the commonly used part of a setting's range.
struct Slider {
    min: f32,
    max: f32,
    step: f32,
    format_value: fn(f32) -> String,
}

const OPTIONS: [(&str, &str, Option<Slider>); 6] = [
    (
        "Mouse sensitivity",
        "controls.sensitivity",
        Some(Slider {
            min: 0.1,
            max: 3.0,
            step: 0.1,
            format_value: |factor| format!("{factor:.1}×"),
        }),
    ),
    ("Invert Y", "controls.invert_y", None),
    (
        "Field of view",
        "camera.fov",
        Some(Slider {
            min: 40.0,
            max: 110.0,
            step: 5.0,
            format_value: |angle| format!("{angle:.0}°"),
        }),
    ),
    (
        "Render scale",
        "render.scale",
        Some(Slider {
            min: 0.25,
            max: 2.0,
            step: 0.05,
            format_value: |fraction| format!("{:.0}%", fraction * 100.0),
        }),
    ),
    ("Full screen", "display.fullscreen", None),
    ("Reduced motion and flashing", "display.reduced_motion", None),
];
const ROW_HEIGHT: f32 = 42.0;
const TRACK_WIDTH: f32 = 150.0;
const VALUE_WIDTH: f32 = 62.0;

pub(super) fn show_page(
    page: &PanelPainter<'_>,
    state: &UiState<'_>,
    selected_index: &mut Option<usize>,
    actions: &mut Vec<Action>,
) {
    page.paint_heading("SAVED AS YOU GO", "Settings");
    if let Some(selected_index) = selected_index {
        page.update_selection(selected_index, OPTIONS.len());
    }
    for (index, (label, key, slider)) in OPTIONS.iter().enumerate() {
        let row_rect = page.get_row_rect(94.0 + ROW_HEIGHT * index as f32, ROW_HEIGHT);
        let is_selected = *selected_index == Some(index);
        let response = page.show_row(row_rect, label, if is_selected { 1.0 } else { 0.0 });
        if page.is_pointer_selecting(&response) && selected_index.replace(index) != Some(index) {
            response.ctx.request_repaint();
        }
        theme::BODY.paint(
            &page.painter,
            row_rect.left_center(),
            Align2::LEFT_CENTER,
            label,
            theme::TEXT,
        );

        let steps = page.count_key_presses(&[Key::ArrowRight, Key::D])
            - page.count_key_presses(&[Key::ArrowLeft, Key::A]);
        let steps = if is_selected { steps } else { 0 };
        let new_value = match (state.get_value(key), slider) {
            (Some(&Value::Number(number)), Some(slider)) => {
                slider.show(page, row_rect, &response, number, steps).map(Value::Number)
            }
            (Some(&Value::Bool(is_on)), _) => {
                paint_toggle(page, row_rect, is_on);
                let is_toggled =
                    response.clicked() || steps != 0 || (is_selected && page.is_confirm_pressed());
                is_toggled.then_some(Value::Bool(!is_on))
            }
            _ => None,
        };
        actions.extend(new_value.map(|value| Action::Set((*key).into(), value)));
    }
    let help = format!(
        "{} opens the tuning panel, which has every setting.",
        state.get_key_label("panel")
    );
    theme::SMALL.paint(
        &page.painter,
        page.content.left_bottom(),
        Align2::LEFT_BOTTOM,
        &help,
        theme::MUTED,
    );
}

impl Slider {
    fn show(
        &self,
        page: &PanelPainter<'_>,
        row_rect: Rect,
        row: &Response,
        number: f32,
        steps: i32,
    ) -> Option<f32> {
        let (painter, range) = (&page.painter, self.min..=self.max);
        let end = row_rect.right_center() - vec2(VALUE_WIDTH, 0.0);
        let track = Align2::RIGHT_CENTER.anchor_size(end, vec2(TRACK_WIDTH, 4.0));
        let knob = pos2(egui::remap_clamp(number, range.clone(), track.x_range()), end.y);
        painter.rect_filled(track, 2.0, theme::get_scrim_color(0.2));
        painter.rect_filled(track.with_max_x(knob.x), 2.0, theme::CYAN);
        painter.circle_filled(knob, 7.0, theme::TEXT);
        theme::BODY.paint(
            painter,
            row_rect.right_center(),
            Align2::RIGHT_CENTER,
            &(self.format_value)(number),
            theme::MUTED,
        );

        let is_on_track = |pointer: &egui::Pos2| track.x_range().expand(16.0).contains(pointer.x);
        let target_value = match row.interact_pointer_pos().filter(is_on_track) {
            Some(pointer) => egui::remap(pointer.x, track.x_range(), range),
            None if steps != 0 => number + self.step * steps as f32,
            None => return None,
        };
        let steps_per_unit = self.step.recip();
        Some(((target_value * steps_per_unit).round() / steps_per_unit).clamp(self.min, self.max))
            .filter(|&new| new != number)
    }
}

fn paint_toggle(page: &PanelPainter<'_>, row_rect: Rect, is_on: bool) {
    let track = Align2::RIGHT_CENTER.anchor_size(row_rect.right_center(), vec2(42.0, 22.0));
    let (direction, fill, knob) = match is_on {
        true => (1.0, theme::CYAN, theme::BACKGROUND),
        false => (-1.0, theme::get_scrim_color(0.2), theme::TEXT),
    };
    page.painter.rect_filled(track, 11.0, fill);
    page.painter.circle_filled(track.center() + vec2(10.0 * direction, 0.0), 7.5, knob);
}
