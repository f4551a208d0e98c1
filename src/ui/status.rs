//! Notifications and the progress bar, on the top layer.

use egui::{Align2, Id, LayerId, Order, Rect, vec2};

use super::{state::UiState, theme};

pub(super) fn paint_status(ui: &egui::Ui, state: &UiState<'_>) {
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("status")));
    let screen = ui.ctx().content_rect();
    let mut position = screen.left_top() + vec2(24.0, 116.0);
    for notification in state.notifications {
        let color = if notification.is_error { theme::RED } else { theme::TEXT };
        position.y = theme::SMALL
            .paint_with_background(&painter, position, Align2::LEFT_TOP, &notification.text, color)
            .bottom()
            + 6.0;
    }
    if let Some(fraction) = state.load_progress {
        let track = Rect::from_center_size(screen.center() + vec2(0.0, 200.0), vec2(320.0, 3.0));
        let label_position = track.center_top() - vec2(0.0, 12.0);
        theme::OVERLINE.paint_with_background(
            &painter,
            label_position,
            Align2::CENTER_BOTTOM,
            "LOADING",
            theme::TEXT,
        );
        painter.rect_filled(track, 1.5, theme::get_scrim_color(0.25));
        painter.rect_filled(
            track.with_max_x(track.left() + track.width() * fraction),
            1.5,
            theme::CYAN,
        );
    }
}
