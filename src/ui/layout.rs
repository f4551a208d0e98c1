//! The glass panels' rectangles. The renderer draws the glass, and the UI draws its content.

use egui::{Rect, Vec2, vec2};
use glam::UVec2;

use crate::{effects::glass::Panel, game::PauseTracks};

/// The height of an image in points, unless it would then be narrower than `MIN_WIDTH_POINTS`.
pub const HEIGHT_POINTS: f32 = 720.0;
const MIN_WIDTH_POINTS: f32 = 960.0;
/// The lower limit for text layout.
const MIN_PIXELS_PER_POINT: f32 = 0.2;

const LIST_SIZE: Vec2 = vec2(330.0, 456.0);
const PAGE_SIZE: Vec2 = vec2(520.0, 456.0);
const ENDING_SIZE: Vec2 = vec2(520.0, 456.0);
const GAP: f32 = 20.0;
/// A panel starts this far off screen, so that its shadow is hidden too.
const SHADOW_MARGIN: f32 = 60.0;
const ENDING_SLIDE_DISTANCE: f32 = 60.0;

pub fn compute_pixels_per_point(size: UVec2) -> f32 {
    (size.y as f32 / HEIGHT_POINTS).min(size.x as f32 / MIN_WIDTH_POINTS).max(MIN_PIXELS_PER_POINT)
}

/// The content of the glass panels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Screen {
    #[default]
    Menu,
    Ending,
}

/// The panels in one frame of the pause animation.
pub struct Layout {
    pub screen: Screen,
    /// In points: the menu's list and page, or the ending's single panel.
    pub panel_rects: Vec<Rect>,
    opacity: f32,
    pixels_per_point: f32,
}

impl Layout {
    /// Unless `is_slide_enabled`, the panels fade in at their final positions.
    pub fn new(screen: Screen, tracks: PauseTracks, is_slide_enabled: bool, size: UVec2) -> Self {
        let pixels_per_point = compute_pixels_per_point(size);
        let screen_center = egui::pos2(size.x as f32, size.y as f32) / (2.0 * pixels_per_point);
        let remaining_fraction = if is_slide_enabled { 1.0 - tracks.slide } else { 0.0 };
        let (panel_rects, is_faded) = match screen {
            Screen::Menu => {
                let compute_rect = |size: Vec2, other_size: Vec2, direction: f32| {
                    let final_offset = (other_size.x + GAP) / 2.0;
                    let initial_offset = screen_center.x + size.x / 2.0 + SHADOW_MARGIN;
                    let offset =
                        direction * egui::lerp(final_offset..=initial_offset, remaining_fraction);
                    Rect::from_center_size(screen_center + vec2(offset, 0.0), size)
                };
                (
                    vec![
                        compute_rect(LIST_SIZE, PAGE_SIZE, -1.0),
                        compute_rect(PAGE_SIZE, LIST_SIZE, 1.0),
                    ],
                    !is_slide_enabled,
                )
            }
            Screen::Ending => {
                let center = screen_center + vec2(0.0, ENDING_SLIDE_DISTANCE * remaining_fraction);
                (vec![Rect::from_center_size(center, ENDING_SIZE)], true)
            }
        };
        let opacity = if is_faded || tracks.slide == 0.0 { tracks.slide } else { 1.0 };
        Self { screen, panel_rects, opacity, pixels_per_point }
    }

    /// Returns the visible panels in pixels, for the glass pass.
    pub fn build_glass_panels(&self) -> Vec<Panel> {
        let to_pixels = |points: Vec2| glam::vec2(points.x, points.y) * self.pixels_per_point;
        let create_panel = |rect: &Rect| Panel {
            centre_px: to_pixels(rect.center().to_vec2()),
            size_px: to_pixels(rect.size()),
            opacity: self.opacity,
        };
        self.panel_rects.iter().filter(|_| self.opacity > 0.0).map(create_panel).collect()
    }
}
