//! The HUD: crosshair, recharge indicator, relic counter, hint and debug view caption.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Painter, Shape, Stroke, vec2};

use super::{bidi::isolate_direction, state::UiState, theme, widgets::paint_relic_counter};
use crate::{game::Hint, render::ViewMode, settings::Choice};

const RING_RADIUS: f32 = 11.0;
const RING_SEGMENT_COUNT: u8 = 40;

pub(super) fn paint_hud(painter: &Painter, state: &UiState<'_>) {
    let screen = painter.ctx().content_rect();
    painter.rect_filled(screen, 0.0, Color32::BLACK.gamma_multiply(state.game.get_fade_alpha()));
    painter.circle(
        screen.center(),
        1.6,
        theme::get_scrim_color(0.8),
        Stroke::new(1.0, theme::BACKGROUND.gamma_multiply(0.4)),
    );

    let ring_center = screen.left_bottom() + vec2(44.0, -44.0);
    let get_arc_point = |segment: u8| {
        let angle = TAU * state.charge * f32::from(segment) / f32::from(RING_SEGMENT_COUNT);
        ring_center + vec2(angle.sin(), -angle.cos()) * RING_RADIUS
    };
    let color = if state.charge == 1.0 { theme::CYAN } else { theme::MUTED };
    painter.circle(
        ring_center,
        RING_RADIUS,
        theme::BACKGROUND.gamma_multiply(0.4),
        Stroke::new(1.0, theme::get_scrim_color(0.2)),
    );
    painter.add(Shape::line(
        (0..=RING_SEGMENT_COUNT).map(get_arc_point).collect(),
        Stroke::new(1.8, color),
    ));
    painter.circle_filled(ring_center, 3.0, color);
    paint_relic_counter(painter, ring_center + vec2(28.0, 0.0), 8.0, state);

    if let Some((hint, opacity)) = state.game.hints.get_current() {
        let mut hint_painter = painter.clone();
        hint_painter.multiply_opacity(opacity);
        let position = screen.center_bottom() - vec2(0.0, 90.0);
        theme::BODY.paint_with_background(
            &hint_painter,
            position,
            Align2::CENTER_CENTER,
            &format_hint(hint, state),
            theme::TEXT,
        );
    }
    let view = state.frame.scene.view;
    if view != ViewMode::Final {
        let position = screen.left_top() + vec2(24.0, 24.0);
        let name = theme::OVERLINE.paint_with_background(
            painter,
            position,
            Align2::LEFT_TOP,
            &view.name().to_uppercase(),
            theme::CYAN,
        );
        theme::BODY.paint_with_background(
            painter,
            name.left_bottom() + vec2(0.0, 4.0),
            Align2::LEFT_TOP,
            view.get_caption(),
            theme::TEXT,
        );
    }
}

fn format_hint(hint: &Hint, state: &UiState<'_>) -> String {
    let get_label = |name| state.get_key_label(name);
    let move_keys = ["forward", "left", "back", "right"].map(get_label).join(" ");
    match hint {
        Hint::Move => format!("{move_keys} to walk.  Click to look around with the mouse."),
        Hint::Fly => format!(
            "{move_keys} to fly, {} and {} for height.  Click to look around.",
            get_label("jump"),
            get_label("descend")
        ),
        Hint::Scan => {
            format!(
                "{} scans from where you are.  A click scans from where you aim.",
                get_label("scan")
            )
        }
        Hint::Revealed => "What the scan shows in gold is yours to find.".into(),
        Hint::Found(label, count) => {
            let label = isolate_direction(label);
            format!("{label} found:  {count} of {}.", state.game.quest.found.len())
        }
        Hint::Goal => "That is all of them.  Bring them to the goal.".into(),
        Hint::Fell => "You fell, and are back on safe ground.".into(),
        Hint::Place(text) => text.clone(),
    }
}
