//! The inspector's controls other than the settings' rows.

use std::collections::BTreeSet;

use crate::{
    settings::Value,
    ui::{
        action::Action,
        state::{InspectorView, UiState},
    },
};

pub(super) fn show_pulse_scrubber(
    ui: &mut egui::Ui,
    state: &UiState<'_>,
    inspector: &InspectorView<'_>,
    actions: &mut Vec<Action>,
) {
    let scene = &state.frame.scene;
    let lifetime_s = scene.settings.scan.get_travel_time_s() + scene.settings.scan.trail_time;
    let mut is_frozen = inspector.frozen_age_s.is_some();
    let mut age_s = inspector
        .frozen_age_s
        .or(scene.pulses.last().map(|pulse| pulse.age_s))
        .unwrap_or(lifetime_s / 10.0);
    ui.horizontal(|ui| {
        let is_toggled = ui.checkbox(&mut is_frozen, "Freeze a pulse").changed();
        ui.spacing_mut().slider_width = 150.0;
        let slider =
            egui::Slider::new(&mut age_s, 0.0..=lifetime_s).clamping(egui::SliderClamping::Edits);
        let is_dragged =
            ui.add(slider.suffix(" s").max_decimals(2)).accessible_name("Age").changed();
        if is_toggled || is_dragged {
            actions.push(Action::Scrub((is_frozen || is_dragged).then_some(age_s)));
        }
    });
}

pub(super) fn show_ping_pong_toggle(
    ui: &mut egui::Ui,
    inspector: &InspectorView<'_>,
    actions: &mut Vec<Action>,
) {
    let mut is_on = inspector.is_ping_pong_enabled;
    if ui.checkbox(&mut is_on, "Ping-pong the blur").changed() {
        actions.push(Action::PingPong(is_on));
    }
}

pub(super) fn show_material_list(
    ui: &mut egui::Ui,
    state: &UiState<'_>,
    actions: &mut Vec<Action>,
) {
    let materials = state.game.get_level().materials.iter().map(|material| &material.name);
    let names = Vec::from_iter(materials.filter(|name| !name.is_empty()).collect::<BTreeSet<_>>());
    let Some(Value::List(listed)) = state.get_value("mask.materials") else { return };
    ui.label("This level's materials to mask:");
    let list = egui::ScrollArea::vertical()
        .id_salt("materials")
        .max_height(160.0)
        .auto_shrink([false, true]);
    list.show_rows(ui, ui.spacing().interact_size.y, names.len(), |ui, rows| {
        for &name in &names[rows] {
            let mut is_listed = listed.contains(name);
            if ui.checkbox(&mut is_listed, name).changed() {
                let others = listed.iter().filter(|other| *other != name);
                let patterns = others.chain(is_listed.then_some(name)).cloned().collect();
                actions.push(Action::Set("mask.materials".into(), Value::List(patterns)));
            }
        }
    });
}
