//! One setting's row: its name, an editor for its type, and a reset button.

use std::ops::RangeInclusive;

use egui::{Button, ComboBox, DragValue, Slider, SliderClamping, TextEdit, vec2};

use crate::{
    settings::{Field, Kind, Value},
    ui::{action::Action, theme},
};

const NAME_WIDTH: f32 = 118.0;
const EDITOR_WIDTH: f32 = 190.0;
const SLIDER_WIDTH: f32 = 104.0;
/// A slider is logarithmic if the range's maximum exceeds the default by this ratio.
const LOGARITHMIC_RANGE_RATIO: f32 = 30.0;

pub(super) fn to_sentence_case(name: &str) -> String {
    let (first, rest) = name.split_at(1);
    first.to_uppercase() + &rest.replace('_', " ")
}

pub(super) fn show_row(
    ui: &mut egui::Ui,
    field: &Field,
    default: &Field,
    actions: &mut Vec<Action>,
) {
    let is_changed = field.value != default.value;
    let mut value = field.value.clone();
    ui.horizontal(|ui| {
        show_cell(ui, NAME_WIDTH, |ui| {
            let color = if is_changed { theme::CYAN } else { theme::MUTED };
            let valid_values = field.kind.describe(field.range.as_ref(), field.unit);
            let tooltip = format!("{}\n\n{}: {valid_values}", field.help, field.key);
            ui.colored_label(color, to_sentence_case(field.get_name())).on_hover_text(tooltip);
        });
        show_cell(ui, EDITOR_WIDTH, |ui| show_editor(ui, field, default, &mut value));
        let reset = ui.add_visible(is_changed, Button::new("reset").small());
        if reset.accessible_name(format!("Reset {}", field.key)).clicked() {
            actions.push(Action::Reset(field.key.clone()));
        }
    });
    if value != field.value {
        actions.push(Action::Set(field.key.clone(), value));
    }
}

fn show_cell(ui: &mut egui::Ui, width: f32, content: impl FnOnce(&mut egui::Ui)) {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(width, ui.spacing().interact_size.y), layout, |ui| {
        ui.set_min_width(width);
        content(ui);
    });
}

fn show_editor(ui: &mut egui::Ui, field: &Field, default: &Field, value: &mut Value) {
    let range = field.range.clone().unwrap_or(0.0..=1.0);
    let unit = format!(" {}", field.unit);
    match (field.kind, value) {
        (_, Value::Bool(is_enabled)) => _ = ui.checkbox(is_enabled, "").accessible_name(&field.key),
        (_, Value::Number(number)) => {
            show_slider(ui, number, range, default.value.get_numbers()[0], unit.trim_end())
                .accessible_name(&field.key);
        }
        (Kind::Color, Value::Numbers(channels)) => {
            let mut color = [channels[0], channels[1], channels[2]];
            if ui.color_edit_button_rgb(&mut color).accessible_name(&field.key).changed() {
                *channels = color.map(|channel| channel.clamp(0.0, 1.0)).into();
            }
        }
        (_, Value::Numbers(numbers)) => {
            for number in numbers {
                ui.add(
                    DragValue::new(number)
                        .range(range.clone())
                        .speed(0.001)
                        .suffix(unit.trim_end()),
                )
                .accessible_name(&field.key);
            }
        }
        (Kind::Choice(names), Value::Text(selected_name)) => {
            ComboBox::from_id_salt("choice")
                .selected_text(&*selected_name)
                .show_ui(ui, |ui| {
                    for name in names {
                        ui.selectable_value(selected_name, (*name).into(), *name);
                    }
                })
                .response
                .accessible_name(&field.key);
        }
        (_, Value::Text(text)) => {
            *text = edit_text(ui, &field.key, text.clone()).unwrap_or(text.clone())
        }
        (Kind::Order(names), Value::List(order)) => edit_order(ui, names, order),
        (_, Value::List(names)) => {
            if let Some(text) = edit_text(ui, &field.key, names.join(", ")) {
                *names = text
                    .split(',')
                    .map(str::trim)
                    .filter(|name| !name.is_empty())
                    .map(String::from)
                    .collect();
            }
        }
    }
}

fn show_slider(
    ui: &mut egui::Ui,
    number: &mut f32,
    range: RangeInclusive<f32>,
    default: f32,
    unit: &str,
) -> egui::Response {
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    let is_logarithmic = *range.end()
        > LOGARITHMIC_RANGE_RATIO * if default == 0.0 { 1000.0 } else { default.abs() };
    let slider = Slider::new(number, range).logarithmic(is_logarithmic).smallest_positive(1e-4);
    // `SliderClamping::Always` would also round a value that the user has not edited.
    ui.add(slider.clamping(SliderClamping::Edits).suffix(unit))
}

/// Returns the edited text only when the field loses the focus, because a partial path is invalid.
fn edit_text(ui: &mut egui::Ui, key: &str, stored: String) -> Option<String> {
    let id = ui.scope_id().with("draft");
    let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(stored.clone());
    let response = ui
        .add(TextEdit::singleline(&mut draft).desired_width(EDITOR_WIDTH - 8.0))
        .accessible_name(key);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    (response.lost_focus() && draft != stored).then_some(draft)
}

/// Clicking a name removes it from `order`, or appends it.
fn edit_order(ui: &mut egui::Ui, names: &[&str], order: &mut Vec<String>) {
    for name in names {
        let index = order.iter().position(|listed| listed == name);
        let label = index.map_or((*name).into(), |index| format!("{}. {name}", index + 1));
        if ui.selectable_label(index.is_some(), label).clicked() {
            match index {
                Some(index) => _ = order.remove(index),
                None => order.push((*name).into()),
            }
        }
    }
}
