//! Colors and text styles. Cyan is reserved for the scan, gold for relics and red for danger.

use egui::{
    Align2, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Shape, Stroke, TextFormat,
    text::{ByteIndex, LayoutJob, LayoutSection},
    vec2,
};

use super::bidi::split_visual_runs;

pub const TEXT: Color32 = Color32::from_rgb(238, 242, 252);
pub const MUTED: Color32 = Color32::from_rgb(172, 184, 216);
pub const CYAN: Color32 = Color32::from_rgb(120, 230, 248);
pub const GOLD: Color32 = Color32::from_rgb(255, 205, 112);
pub const RED: Color32 = Color32::from_rgb(255, 138, 122);
pub const BACKGROUND: Color32 = Color32::from_rgb(11, 14, 30);

/// In points.
#[derive(Clone, Copy)]
pub struct TextStyle {
    font_size: f32,
    letter_spacing: f32,
}

pub const DISPLAY: TextStyle = TextStyle { font_size: 64.0, letter_spacing: 2.0 };
pub const TITLE: TextStyle = TextStyle { font_size: 38.0, letter_spacing: 1.0 };
pub const ITEM: TextStyle = TextStyle { font_size: 22.0, letter_spacing: 0.6 };
pub const BODY: TextStyle = TextStyle { font_size: 16.5, letter_spacing: 0.2 };
pub const SMALL: TextStyle = TextStyle { font_size: 13.5, letter_spacing: 0.3 };
/// For uppercase text.
pub const OVERLINE: TextStyle = TextStyle { font_size: 12.0, letter_spacing: 3.5 };

impl TextStyle {
    pub fn create_layout_job(self, text: &str, color: Color32) -> LayoutJob {
        let mut job = LayoutJob::default();
        for run in split_visual_runs(text) {
            let format = TextFormat {
                font_id: FontId::proportional(self.font_size),
                // Letter spacing would disconnect Arabic letters.
                extra_letter_spacing: if run.is_rtl { 0.0 } else { self.letter_spacing },
                color,
                ..Default::default()
            };
            // `LayoutJob::append` merges sections of equal format, which would shape them together.
            let start = ByteIndex(job.text.len());
            job.text += &run.text;
            job.sections.push(LayoutSection::new(start..ByteIndex(job.text.len()), format));
        }
        job
    }

    pub fn paint(
        self,
        painter: &Painter,
        position: Pos2,
        anchor: Align2,
        text: &str,
        color: Color32,
    ) -> Rect {
        let galley = painter.layout_job(self.create_layout_job(text, color));
        let rect = anchor.anchor_size(position, galley.size());
        painter.galley(rect.min, galley, color);
        rect
    }

    /// The dark background keeps the text legible over any part of the scene.
    pub fn paint_with_background(
        self,
        painter: &Painter,
        position: Pos2,
        anchor: Align2,
        text: &str,
        color: Color32,
    ) -> Rect {
        const MAX_WIDTH: f32 = 640.0;
        let mut job = self.create_layout_job(text, color);
        job.wrap.max_width = MAX_WIDTH;
        let galley = painter.layout_job(job);
        let padding = vec2(self.font_size * 0.8, self.font_size * 0.4);
        let background = anchor.anchor_size(position, galley.size() + 2.0 * padding);
        painter.rect_filled(background, self.font_size * 0.5, BACKGROUND.gamma_multiply(0.66));
        painter.galley(background.min + padding, galley, color);
        background
    }
}

pub fn get_scrim_color(opacity: f32) -> Color32 {
    TEXT.gamma_multiply(opacity)
}

/// The icon of a relic. It is filled once the relic is found.
pub fn paint_diamond(
    painter: &Painter,
    center: Pos2,
    radius: f32,
    is_filled: bool,
    color: Color32,
) {
    let corners = [(0.0, -1.0), (0.72, 0.0), (0.0, 1.0), (-0.72, 0.0)];
    let points = corners.map(|(x, y)| center + vec2(x, y) * radius).into();
    let fill = if is_filled { color } else { Color32::TRANSPARENT };
    painter.add(Shape::convex_polygon(points, fill, Stroke::new(1.2, color)));
}

/// Formats `time_s` as `m:ss`.
pub fn format_duration(time_s: f32) -> String {
    format!("{}:{:02}", time_s as u32 / 60, time_s as u32 % 60)
}

pub fn install_theme(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        let visuals = &mut style.visuals;
        visuals.panel_fill = BACKGROUND.gamma_multiply(0.94);
        visuals.window_fill = Color32::from_rgb(20, 25, 48);
        visuals.extreme_bg_color = Color32::from_rgb(6, 8, 18);
        visuals.selection.bg_fill = Color32::from_rgb(26, 116, 146);
        visuals.selection.stroke.color = TEXT;
        visuals.slider_trailing_fill = true;
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = MUTED;
        widgets.noninteractive.bg_stroke.color = get_scrim_color(0.1);
        for (state, fill) in [
            (&mut widgets.inactive, Color32::from_rgb(34, 42, 72)),
            (&mut widgets.hovered, Color32::from_rgb(50, 62, 102)),
            (&mut widgets.active, Color32::from_rgb(62, 78, 126)),
            (&mut widgets.open, Color32::from_rgb(50, 62, 102)),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
            state.fg_stroke.color = TEXT;
            state.corner_radius = CornerRadius::same(4);
        }
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.interaction.selectable_labels = false;
    });
}
