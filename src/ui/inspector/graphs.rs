//! The graphs of the ring's radial profile and of the frame time.

use egui::{Align2, Color32, Painter, Rect, Sense, Shape, Stroke, vec2};

use crate::ui::{
    state::{InspectorView, UiState},
    theme,
};

const CHANNEL_COLORS: [Color32; 3] =
    [theme::RED, Color32::from_rgb(130, 235, 150), Color32::from_rgb(120, 170, 255)];
/// The frame time at 30 frames per second, drawn as a reference line.
const BUDGET_MS: f32 = 1000.0 / 30.0;
/// A pass below this duration had no work, and is not listed.
const MIN_PASS_MS: f32 = 0.05;

pub(super) fn show_ring_profile(ui: &mut egui::Ui, profile: &[[f32; 4]]) {
    let (painter, rect) = allocate_canvas(ui, 64.0);
    for (channel, color) in CHANNEL_COLORS.into_iter().enumerate() {
        // The Reinhard curve fits both the HDR front and the dim trail into the graph.
        plot_curve(
            &painter,
            rect,
            profile.iter().map(|radiance| radiance[channel] / (radiance[channel] + 0.5)),
            color,
        );
    }
    theme::SMALL.paint(
        &painter,
        rect.left_top(),
        Align2::LEFT_TOP,
        "Ring profile, from back to front",
        theme::MUTED,
    );
}

pub(super) fn show_frame_times(
    ui: &mut egui::Ui,
    state: &UiState<'_>,
    inspector: &InspectorView<'_>,
) {
    let (painter, rect) = allocate_canvas(ui, 44.0);
    let axis_max_ms = inspector.frame_times_ms.iter().copied().fold(BUDGET_MS, f32::max) * 1.5;
    painter.hline(
        rect.x_range(),
        rect.bottom() - rect.height() * BUDGET_MS / axis_max_ms,
        Stroke::new(1.0, theme::get_scrim_color(0.15)),
    );
    plot_curve(
        &painter,
        rect,
        inspector.frame_times_ms.iter().map(|frame_ms| frame_ms / axis_max_ms),
        theme::CYAN,
    );
    let (last_ms, scale) =
        (inspector.frame_times_ms.last().unwrap_or(&0.0), state.frame.scene.settings.render.scale);
    let summary = format!("{last_ms:.1} ms at {:.0}% scale", scale * 100.0);
    theme::SMALL.paint(&painter, rect.left_top(), Align2::LEFT_TOP, &summary, theme::TEXT);

    let passes: Vec<_> =
        inspector.pass_times.iter().filter(|pass| pass.total_ms >= MIN_PASS_MS).collect();
    let (painter, rect) = allocate_canvas(ui, 62.0);
    for (index, pass) in passes.iter().enumerate() {
        let cell_size = vec2(rect.width() / 3.0, rect.height() / 4.0);
        let position = rect.min + cell_size * vec2((index / 4) as f32, (index % 4) as f32);
        let font = egui::FontId::proportional(11.5);
        painter.text(position, Align2::LEFT_TOP, pass.name, font.clone(), theme::MUTED);
        painter.text(
            position + vec2(cell_size.x - 8.0, 0.0),
            Align2::RIGHT_TOP,
            format!("{:.1}", pass.total_ms),
            font,
            theme::TEXT,
        );
    }
    ui.small(format!("Milliseconds per pass on {}", inspector.adapter_name));
}

fn allocate_canvas(ui: &mut egui::Ui, height: f32) -> (Painter, Rect) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    painter.rect_filled(response.rect, 4.0, ui.visuals().extreme_bg_color);
    (painter, response.rect.shrink(4.0))
}

/// Plots evenly spaced `heights`, each from 0 to 1.
fn plot_curve(
    painter: &Painter,
    rect: Rect,
    heights: impl ExactSizeIterator<Item = f32>,
    color: Color32,
) {
    let last_index = heights.len().max(2) as f32 - 1.0;
    // An edited shader can output any value, and egui panics on NaN.
    let points = heights
        .map(|height| if height.is_nan() { 0.0 } else { height.clamp(0.0, 1.0) })
        .enumerate()
        .map(|(index, height)| rect.lerp_inside(vec2(index as f32 / last_index, 1.0 - height)));
    painter.add(Shape::line(points.collect(), Stroke::new(1.2, color)));
}
