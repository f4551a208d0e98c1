//! JSON lines for each frame under `RUST_LOG=scanwave=debug`, for bug reports and the window tests.

use glam::UVec2;

use crate::app::state::AppState;

/// Logs the text that the UI paints in this frame, as a JSON array.
pub(super) fn log_ui_text(output: &egui::FullOutput) {
    let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(shape) => Some(shape.galley.text()),
        _ => None,
    });
    log::debug!("text {}", serde_json::Value::from_iter(texts));
}

pub(super) fn log_frame(state: &AppState, size: UVec2, scale: f32, is_inspector_open: bool) {
    let AppState { game, pause, view_mode: view, .. } = state;
    let pulse_origins = game.scanner.get_pulses().map(|pulse| pulse.origin.to_array());
    log::debug!(
        "frame {}",
        serde_json::json!({
            "size": size.to_array(),
            "scale": scale,
            "time_s": game.get_time_s(),
            "eye": game.player.get_eye().to_array(),
            "origin": game.get_level().origin.to_array(),
            "yaw": game.player.yaw,
            "pulses": Vec::from_iter(pulse_origins),
            "triangles": game.get_level().count_triangles(),
            "pause": pause.progress,
            "panel": is_inspector_open,
            "view": format!("{view:?}"),
        })
    );
}
