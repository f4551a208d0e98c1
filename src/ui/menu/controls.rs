//! The page that lists the current key bindings.

use egui::{Align2, Rect, Stroke, StrokeKind, vec2};

use crate::ui::{state::UiState, theme, widgets::PanelPainter};

/// Each row's label and its names in `keys.*`. An empty list stands for the left mouse button.
const BINDING_ROWS: [(&str, &[&str]); 14] = [
    ("Move", &["forward", "left", "back", "right"]),
    ("Sprint", &["sprint"]),
    ("Jump", &["jump"]),
    ("Scan", &["scan"]),
    ("Scan where you aim", &[]),
    ("Fly", &["fly"]),
    ("Fly lower", &["descend"]),
    ("Pause", &["pause"]),
    ("Tuning panel", &["panel"]),
    ("Next view", &["next_view"]),
    ("Respawn", &["respawn"]),
    ("Open a level", &["open"]),
    ("Full screen", &["fullscreen"]),
    ("Screenshot", &["screenshot"]),
];
const COLUMN_GAP: f32 = 36.0;

pub(super) fn show_page(page: &PanelPainter<'_>, state: &UiState<'_>) {
    let painter = &page.painter;
    page.paint_heading("KEYBOARD AND MOUSE", "Controls");
    let width = (page.content.width() - COLUMN_GAP) / 2.0;
    let row_count = BINDING_ROWS.len() / 2;
    for (index, (label, keys)) in BINDING_ROWS.into_iter().enumerate() {
        let start = page.get_position(
            (index / row_count) as f32 * (width + COLUMN_GAP),
            112.0 + 35.0 * (index % row_count) as f32,
        );
        theme::BODY.paint(painter, start, Align2::LEFT_CENTER, label, theme::TEXT);
        let key_labels = keys.iter().rev().map(|key| state.get_key_label(key));
        let mut right = start + vec2(width, 0.0);
        for key_label in key_labels.chain(keys.is_empty().then(|| "Click".into())) {
            let text = painter.layout_job(theme::SMALL.create_layout_job(&key_label, theme::TEXT));
            let size = vec2((text.size().x + 14.0).max(25.0), 25.0);
            let key: Rect = Align2::RIGHT_CENTER.anchor_size(right, size);
            painter.rect(
                key,
                6.0,
                theme::get_scrim_color(0.08),
                Stroke::new(1.0, theme::get_scrim_color(0.25)),
                StrokeKind::Inside,
            );
            painter.galley(key.center() - text.size() / 2.0, text, theme::TEXT);
            right.x -= size.x + 4.0;
        }
    }
    let help = "Change them in the tuning panel, or under [keys] in the settings file.";
    theme::SMALL.paint(
        painter,
        page.content.left_bottom(),
        Align2::LEFT_BOTTOM,
        help,
        theme::MUTED,
    );
}
