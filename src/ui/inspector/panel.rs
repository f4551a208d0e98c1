//! The inspector's side panel: toolbar, presets, view picker and one section per settings group.

use egui::{Button, CollapsingHeader, ComboBox, Key, KeyboardShortcut, Modifiers, RichText};

use super::{field, graphs, tools};
use crate::{
    render::ViewMode,
    settings::Choice,
    ui::{
        action::Action,
        state::{InspectorView, UiState},
        theme,
    },
};

const WIDTH: f32 = 392.0;

#[derive(Default)]
pub struct InspectorPanel {
    preset_name: String,
}

impl InspectorPanel {
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        state: &UiState<'_>,
        inspector: &InspectorView<'_>,
        actions: &mut Vec<Action>,
    ) {
        let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(12.0);
        egui::Panel::right("tuning").exact_size(WIDTH).resizable(false).frame(frame).show(
            ui,
            |ui| {
                show_toolbar(ui, inspector, actions);
                self.show_presets(ui, inspector, actions);
                show_view_picker(ui, state.frame.scene.view, actions);
                ui.separator();
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    CollapsingHeader::new("Frame time").default_open(true).show_unindented(
                        ui,
                        |ui| {
                            graphs::show_frame_times(ui, state, inspector);
                        },
                    );
                    show_sections(ui, state, inspector, actions);
                });
            },
        );
    }

    fn show_presets(
        &mut self,
        ui: &mut egui::Ui,
        inspector: &InspectorView<'_>,
        actions: &mut Vec<Action>,
    ) {
        ui.horizontal(|ui| {
            ui.menu_button("Load preset", |ui| {
                for name in inspector.preset_names {
                    if ui.button(name).clicked() {
                        actions.push(Action::LoadPreset(name.clone()));
                    }
                }
            });
            ui.add(
                egui::TextEdit::singleline(&mut self.preset_name)
                    .hint_text("preset name")
                    .desired_width(150.0),
            );
            let name = self.preset_name.trim();
            let is_existing =
                inspector.preset_names.iter().any(|preset| preset.eq_ignore_ascii_case(name));
            let save = Button::new(if is_existing { "Replace preset" } else { "Save preset" });
            if ui.add_enabled(!name.is_empty(), save).clicked() {
                actions.push(Action::SavePreset(name.into()));
            }
        });
        if inspector.has_overrides
            && ui.button("Keep the command line's settings for next time").clicked()
        {
            actions.push(Action::KeepOverrides);
        }
    }
}

fn show_toolbar(ui: &mut egui::Ui, inspector: &InspectorView<'_>, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.label(theme::OVERLINE.create_layout_job("TUNING", theme::CYAN));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button("Open level…").clicked() {
                actions.push(Action::OpenLevel);
            }
            // Redo is checked first, because the undo shortcut also matches while Shift is held.
            for (label, is_enabled, modifiers, action) in [
                ("Redo", inspector.can_redo, Modifiers::COMMAND | Modifiers::SHIFT, Action::Redo),
                ("Undo", inspector.can_undo, Modifiers::COMMAND, Action::Undo),
            ] {
                let shortcut = KeyboardShortcut::new(modifiers, Key::Z);
                let is_shortcut_pressed = !ui.ctx().egui_wants_keyboard_input()
                    && ui.input_mut(|input| input.consume_shortcut(&shortcut));
                let button = ui.add_enabled(is_enabled, Button::new(label));
                if button.on_hover_text(ui.ctx().format_shortcut(&shortcut)).clicked()
                    || is_shortcut_pressed
                {
                    actions.push(action);
                }
            }
        });
    });
}

fn show_view_picker(ui: &mut egui::Ui, current: ViewMode, actions: &mut Vec<Action>) {
    ComboBox::from_label("View").selected_text(current.name()).height(400.0).show_ui(ui, |ui| {
        for &view in ViewMode::ALL {
            if ui
                .selectable_label(view == current, view.name())
                .on_hover_text(view.get_caption())
                .clicked()
            {
                actions.push(Action::ShowView(view));
            }
        }
    });
}

fn show_sections(
    ui: &mut egui::Ui,
    state: &UiState<'_>,
    inspector: &InspectorView<'_>,
    actions: &mut Vec<Action>,
) {
    let fields: Vec<_> = state.fields.iter().zip(inspector.defaults).collect();
    for group in fields.chunk_by(|(a, _), (b, _)| a.get_section() == b.get_section()) {
        let section = group[0].0.get_section();
        let title = RichText::new(field::to_sentence_case(section)).color(theme::TEXT);
        CollapsingHeader::new(title).default_open(section == "scan").show_unindented(ui, |ui| {
            match section {
                "scan" => {
                    graphs::show_ring_profile(ui, inspector.ring_profile);
                    tools::show_pulse_scrubber(ui, state, inspector, actions);
                }
                "blur" => tools::show_ping_pong_toggle(ui, inspector, actions),
                _ => {}
            }
            for (field, default) in group {
                ui.push_id(&field.key, |ui| field::show_row(ui, field, default, actions));
            }
            if section == "mask" {
                tools::show_material_list(ui, state, actions);
            }
        });
    }
}
