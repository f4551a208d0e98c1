//! World-anchored labels with the name and distance of revealed scannables and of the goal.

use egui::{Align2, Painter, Rect, Stroke, vec2};
use glam::Vec3;

use super::{bidi::isolate_direction, state::UiState, theme};
use crate::{level::Marker, render::ViewMode};

/// Only the nearest are shown, so that labels do not cover a dense level.
const MAX_LABELS: usize = 8;
const LEADER_LINE_LENGTH: f32 = 22.0;
const MAX_LABEL_CHARS: usize = 40;

struct Label<'a> {
    name: &'a str,
    top: Vec3,
    distance_m: f32,
    opacity: f32,
}

pub(super) fn paint_labels(painter: &Painter, state: &UiState<'_>) {
    let scene = &state.frame.scene;
    if scene.view != ViewMode::Final {
        return;
    }
    let screen = painter.ctx().content_rect();
    let size = glam::vec2(screen.width(), screen.height()).ceil().as_uvec2().max(glam::UVec2::ONE);
    let on_screen = collect_labels(state).into_iter().filter_map(|label| {
        let uv = scene.camera.project_to_uv(size, label.top)?;
        let position = screen.lerp_inside(vec2(uv.x, uv.y));
        screen.contains(position).then_some((label, position))
    });

    let mut occupied_rects: Vec<Rect> = Vec::new();
    for (label, position) in on_screen.take(MAX_LABELS) {
        let mut painter = painter.clone();
        painter.multiply_opacity(label.opacity);
        let name: String = label.name.chars().take(MAX_LABEL_CHARS).collect();
        let text = format!("{}  ·  {:.0} m", isolate_direction(&name), label.distance_m);
        let extent = painter.layout_job(theme::SMALL.create_layout_job(&text, theme::GOLD)).size()
            + vec2(26.0, 14.0);
        // A label that overlaps a nearer one moves above it.
        let margin = (extent.x / 2.0).min(screen.width() / 2.0);
        let mut anchor = egui::pos2(
            position.x.clamp(margin, screen.width() - margin),
            position.y - LEADER_LINE_LENGTH,
        );
        let get_rect = |anchor| Align2::CENTER_BOTTOM.anchor_size(anchor, extent);
        while let Some(other) =
            occupied_rects.iter().find(|other| other.intersects(get_rect(anchor)))
        {
            anchor.y = other.top() - 1.0;
        }
        occupied_rects.push(get_rect(anchor));
        painter.line_segment(
            [position - vec2(0.0, 12.0), anchor],
            Stroke::new(1.0, theme::GOLD.gamma_multiply(0.6)),
        );
        theme::paint_diamond(&painter, position - vec2(0.0, 8.0), 4.0, true, theme::GOLD);
        theme::SMALL.paint_with_background(
            &painter,
            anchor,
            Align2::CENTER_BOTTOM,
            &text,
            theme::GOLD,
        );
    }
}

/// Returns the labels sorted by distance, nearest first.
fn collect_labels<'a>(state: &UiState<'a>) -> Vec<Label<'a>> {
    let (level, scene, quest) = (state.game.get_level(), &state.frame.scene, &state.game.quest);
    let create_label = |name, top: Vec3, opacity| Label {
        name,
        top,
        distance_m: top.distance(scene.camera.eye),
        opacity,
    };
    let revealed = level
        .scannables
        .iter()
        .zip(&scene.scannables)
        .filter(|(_, scannable_state)| scannable_state.reveal > 0.0);
    let mut labels: Vec<_> = revealed
        .map(|(scannable, scannable_state)| {
            create_label(
                &scannable.label,
                scannable.bounds.get_center().with_y(scannable.bounds.max.y),
                scannable_state.reveal,
            )
        })
        .collect();
    let goal = level
        .find_marker(Marker::GOAL)
        .filter(|_| quest.has_all() && quest.finished_at_s.is_none());
    labels.extend(goal.map(|goal| create_label("Goal", goal.position, 1.0)));
    labels.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
    labels
}
