//! The scan's settings.

use crate::settings::{Rgb, choice, settings};

choice! {
    /// Which shader draws the scan.
    pub enum ScanStyle {
        /// A bright front with lines, outlines and slope marks behind it: `scan/survey.wgsl`.
        Survey = "survey",
        /// The well-known three-color ring with bars: `scan/classic.wgsl`.
        Classic = "classic",
    }
}

settings! {
    /// The scan's motion and appearance. The default is the `survey` preset.
    pub struct ScanSettings {
        /// Which shader draws the scan.
        style: ScanStyle = ScanStyle::Survey;
        /// The front's mean speed over its range.
        speed: f32 = 62.0, 0.01..=5000.0, "m/s";
        /// The radius grows as time to this power: 1 is a constant speed, and more accelerates.
        easing: f32 = 1.08, 0.25..=4.0;
        /// The maximum distance from the origin.
        range: f32 = 240.0, 0.01..=20000.0, "m";
        /// The last fraction of the range, over which the scan fades out.
        fade: f32 = 0.3, 0.0..=1.0;
        /// The width of the ring behind the front.
        width: f32 = 20.0, 0.001..=1000.0, "m";
        /// The angle that the scan covers; 360 is a full circle.
        cone: f32 = 360.0, 1.0..=360.0, "°";
        /// The fraction of the cone over which its sides fade.
        cone_softness: f32 = 0.3, 0.0..=1.0;
        /// The cone's angular velocity, clockwise from above.
        spin: f32 = 0.0, -720.0..=720.0, "°/s";
        /// Scales all the light that the scan adds.
        intensity: f32 = 1.0, 0.0..=8.0;
        /// The front's color.
        lead_color: Rgb = Rgb(0.2, 0.8, 1.0), 0.0..=1.0;
        /// The ring's color just behind the front.
        mid_color: Rgb = Rgb(0.0, 0.4, 0.95), 0.0..=1.0;
        /// The color of the trail and its lines.
        trail_color: Rgb = Rgb(0.03, 0.58, 1.0), 0.0..=1.0;
        /// Classic: the color of the horizontal bars.
        bar_color: Rgb = Rgb(0.0, 0.29, 0.27), 0.0..=1.0;
        /// Classic: bars per screen height.
        bars: f32 = 100.0, 1.0..=400.0;
        /// Survey: the thickness of the bright front. On screen it is at least one line wide.
        front_width: f32 = 0.22, 0.0..=10.0, "m";
        /// Survey: the front's emissive intensity. Above 1 it blooms.
        front_glow: f32 = 7.0, 0.0..=40.0;
        /// Survey: how much the band behind the front darkens the scene.
        shade: f32 = 0.8, 0.0..=1.0;
        /// Survey: how long the trail lasts after the front has passed.
        trail_time: f32 = 4.5, 0.01..=30.0, "s";
        /// Survey: the intensity of the fill light on surfaces in the trail.
        trail_glow: f32 = 0.03, 0.0..=2.0;
        /// Survey: the width of lines on screen, at a height of 1080 pixels.
        line_width: f32 = 1.7, 0.5..=8.0, "px";
        /// Survey: the intensity of the distance lines.
        distance_lines: f32 = 0.55, 0.0..=4.0;
        /// Survey: the spacing of distance lines.
        distance_spacing: f32 = 5.0, 0.01..=500.0, "m";
        /// Survey: the intensity of the height contours.
        contours: f32 = 0.16, 0.0..=4.0;
        /// Survey: the vertical spacing of contours.
        contour_spacing: f32 = 1.5, 0.01..=500.0, "m";
        /// Survey: the intensity of silhouettes and creases.
        outlines: f32 = 0.5, 0.0..=4.0;
        /// Survey: the intensity of the slope marks: a dot is walkable, a triangle steep and a
        /// cross impassable.
        marks: f32 = 1.0, 0.0..=4.0;
        /// Survey: the spacing of slope marks.
        mark_spacing: f32 = 1.25, 0.01..=100.0, "m";
        /// Survey: the color of marks on steep ground.
        steep_color: Rgb = Rgb(1.0, 0.75, 0.3), 0.0..=1.0;
        /// Survey: the color of marks on impassable ground.
        impassable_color: Rgb = Rgb(1.0, 0.07, 0.06), 0.0..=1.0;
        /// Survey: the steepest walkable slope, by which marks are graded. The game's player uses it too.
        slope_limit: f32 = 45.0, 5.0..=80.0, "°";
    }
}

impl ScanSettings {
    /// Returns the `classic` preset: a ring 10 m wide at a constant 50 m/s.
    pub fn classic() -> Self {
        Self {
            style: ScanStyle::Classic,
            speed: 50.0,
            easing: 1.0,
            range: 300.0,
            width: 10.0,
            lead_color: Rgb(1.0, 1.0, 1.0),
            mid_color: Rgb(0.19, 0.33, 0.0),
            trail_color: Rgb(0.0, 1.0, 0.96),
            ..Self::default()
        }
    }

    /// Returns the time that the front takes to cover the range.
    pub fn get_travel_time_s(&self) -> f32 {
        self.range / self.speed
    }

    pub(super) fn is_full_circle(&self) -> bool {
        self.cone >= 360.0
    }
}
