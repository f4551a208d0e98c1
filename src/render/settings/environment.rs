//! The settings of the directional and ambient lights, the sky and the fog.

use glam::{Vec2, Vec3};

use crate::settings::{Rgb, settings};

settings! {
    /// The directional light is the moon.
    pub struct LightSettings {
        /// The directional light's azimuth, clockwise from −Z.
        azimuth: f32 = 16.0, -180.0..=180.0, "°";
        /// The directional light's elevation above the horizon.
        elevation: f32 = 15.5, -90.0..=90.0, "°";
        /// The directional light's color.
        color: Rgb = Rgb(0.56, 0.72, 1.0), 0.0..=1.0;
        /// The directional light's intensity.
        intensity: f32 = 2.3, 0.0..=20.0;
        /// The color of the ambient light from above.
        ambient_color: Rgb = Rgb(0.3, 0.48, 1.0), 0.0..=1.0;
        /// The intensity of the ambient light.
        ambient: f32 = 0.34, 0.0..=8.0;
        /// Scales the level's point and spot lights.
        lamps: f32 = 1.0, 0.0..=100.0;
        /// Whether the directional light casts shadows.
        shadows: bool = true;
        /// The distance from the camera up to which shadows are drawn.
        shadow_distance: f32 = 190.0, 1e-4..=1e6, "m";
    }
}

settings! {
    pub struct SkySettings {
        /// The sky's color at the zenith.
        zenith_color: Rgb = Rgb(0.008, 0.012, 0.055), 0.0..=1.0;
        /// The color of the afterglow on the horizon.
        afterglow_color: Rgb = Rgb(1.0, 0.36, 0.1), 0.0..=1.0;
        /// The intensity of the afterglow, which also lights the surfaces that face it.
        afterglow: f32 = 1.5, 0.0..=8.0;
        /// The afterglow's azimuth, clockwise from −Z.
        afterglow_azimuth: f32 = -32.0, -180.0..=180.0, "°";
        /// The moon's angular diameter.
        moon_size: f32 = 8.5, 0.1..=40.0, "°";
        /// The brightness of the moon and its halo.
        moon: f32 = 1.0, 0.0..=8.0;
        /// The brightness of the stars.
        stars: f32 = 1.0, 0.0..=8.0;
    }
}

settings! {
    /// Uniform distance fog (haze) plus exponential height fog (mist).
    pub struct FogSettings {
        /// The color of the fog, and of the sky near the horizon.
        color: Rgb = Rgb(0.06, 0.125, 0.31), 0.0..=1.0;
        /// The density of the uniform distance fog.
        haze: f32 = 0.0013, 0.0..=1000.0, "1/m";
        /// The density of the height fog at `mist_height`.
        mist: f32 = 0.009, 0.0..=1000.0, "1/m";
        /// The height fog's reference height.
        mist_height: f32 = 0.0, -1e9..=1e9, "m";
        /// The height over which the height fog's density falls by a factor of e.
        mist_depth: f32 = 5.0, 1e-5..=1e6, "m";
    }
}

impl LightSettings {
    /// Returns the unit vector towards the directional light.
    pub(crate) fn compute_direction(&self) -> Vec3 {
        let (sin_elevation, cos_elevation) = self.elevation.to_radians().sin_cos();
        let horizontal = azimuth_to_xz(self.azimuth) * cos_elevation;
        Vec3::new(horizontal.x, sin_elevation, horizontal.y)
    }
}

impl SkySettings {
    pub(crate) fn compute_afterglow_direction_xz(&self) -> Vec2 {
        azimuth_to_xz(self.afterglow_azimuth)
    }
}

fn azimuth_to_xz(azimuth_degrees: f32) -> Vec2 {
    Vec2::from_angle(azimuth_degrees.to_radians()).rotate(Vec2::NEG_Y)
}
