//! The menu's initial page: the quest's progress, and a legend of the scan's slope markers.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};

use crate::{
    level::Marker,
    settings::Rgb,
    ui::{
        state::UiState,
        theme,
        widgets::{PanelPainter, paint_relic_counter},
    },
};

type PaintMarker = fn(&Painter, Pos2, Color32);

pub(super) fn show_page(page: &PanelPainter<'_>, state: &UiState<'_>) {
    let (painter, quest) = (&page.painter, &state.game.quest);
    let (title, objective) =
        match (quest.found.len(), state.game.get_level().find_marker(Marker::GOAL)) {
            (0, _) => ("Free roam".into(), "There is nothing to find here. Look around."),
            (total_count, goal) => (
                format!("{} of {total_count} found", quest.count_found()),
                match goal {
                    _ if quest.finished_at_s.is_some() => "All done. Stay as long as you like.",
                    Some(_) if quest.has_all() => "Bring them to the marked goal.",
                    _ => "A scan shows what is hidden in gold, even through walls.",
                },
            ),
        };
    page.paint_heading("EXPEDITION", &title);
    let time = theme::format_duration(state.game.get_time_s());
    theme::ITEM.paint(
        painter,
        page.get_position(page.content.width(), 46.0),
        Align2::RIGHT_CENTER,
        &time,
        theme::MUTED,
    );
    paint_relic_counter(painter, page.get_position(0.0, 122.0), 15.0, state);
    theme::BODY.paint(
        painter,
        page.get_position(0.0, 172.0),
        Align2::LEFT_CENTER,
        objective,
        theme::TEXT,
    );

    page.paint_separator(212.0);
    theme::OVERLINE.paint(
        painter,
        page.get_position(1.0, 234.0),
        Align2::LEFT_TOP,
        "READING THE GROUND",
        theme::CYAN,
    );
    let scan = &state.frame.scene.settings.scan;
    let legend: [(PaintMarker, _, _, _); 3] = [
        (paint_dot, scan.trail_color, "Walkable", "Sure footing"),
        (paint_triangle, scan.steep_color, "Steep", "You can still climb it"),
        (paint_cross, scan.impassable_color, "Impassable", "Find another way"),
    ];
    for (row, (paint_marker, Rgb(red, green, blue), name, description)) in
        legend.into_iter().enumerate()
    {
        let y = 284.0 + 38.0 * row as f32;
        paint_marker(
            painter,
            page.get_position(10.0, y),
            egui::Rgba::from_rgb(red, green, blue).into(),
        );
        theme::BODY.paint(
            painter,
            page.get_position(36.0, y),
            Align2::LEFT_CENTER,
            name,
            theme::TEXT,
        );
        theme::BODY.paint(
            painter,
            page.get_position(170.0, y),
            Align2::LEFT_CENTER,
            description,
            theme::MUTED,
        );
    }
}

fn paint_dot(painter: &Painter, center: Pos2, color: Color32) {
    painter.circle_filled(center, 4.0, color);
}

fn paint_triangle(painter: &Painter, center: Pos2, color: Color32) {
    let corners = [vec2(0.0, -7.0), vec2(7.0, 5.5), vec2(-7.0, 5.5)].map(|corner| center + corner);
    painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
}

fn paint_cross(painter: &Painter, center: Pos2, color: Color32) {
    for diagonal in [vec2(5.5, 5.5), vec2(5.5, -5.5)] {
        painter.line_segment([center - diagonal, center + diagonal], Stroke::new(2.2, color));
    }
}
