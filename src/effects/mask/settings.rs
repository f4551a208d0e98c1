//! The mask's settings.

use glam::Vec2;

use crate::settings::{Rgb, choice, settings};

choice! {
    /// How a texel becomes alpha.
    pub enum AlphaSource {
        /// Its luminance.
        Grey = "grey",
        /// Its alpha channel.
        Alpha = "alpha",
        /// `saturate(length(rgb))`, which is already opaque at grey 0.577.
        Length = "length",
    }
}

choice! {
    /// How alpha becomes opacity, in the WGSL function `mask_opacity`.
    pub enum MaskMode {
        /// Alpha testing: below the threshold there is a hole, with an emissive rim.
        Cut = "cut",
        /// Alpha blending.
        Fade = "fade",
    }
}

choice! {
    /// How world positions map to texture coordinates.
    pub enum Projection {
        /// For any surface and any up axis. The generated noise is a 3D texture, and an image is
        /// projected triplanarly.
        World = "world",
        /// Along Z only, for 2D tile maps.
        Xy = "xy",
    }
}

settings! {
    /// The mask's pattern and rim.
    pub struct MaskSettings {
        /// Repetitions of the texture per meter.
        tiling: Vec2 = Vec2::splat(0.05), -64.0..=64.0, "1/m";
        /// The offset of the pattern, in repetitions.
        offset: Vec2 = Vec2::ZERO, -64.0..=64.0;
        /// Alpha below this is a hole.
        threshold: f32 = 0.42, 0.0..=1.0;
        /// How a texel becomes alpha.
        source: AlphaSource = AlphaSource::Grey;
        /// Whether low alpha cuts holes or fades the surface.
        mode: MaskMode = MaskMode::Cut;
        /// The texture projection: for any surface, or planar for 2D tile maps.
        projection: Projection = Projection::World;
        /// The width of the emissive rim, in alpha above the threshold.
        rim_width: f32 = 0.035, 0.0..=0.5;
        /// The rim's color.
        rim_color: Rgb = Rgb(1.0, 0.085, 0.03), 0.0..=1.0;
        /// The rim's emissive intensity. Above 1 it blooms.
        rim_glow: f32 = 4.0, 0.0..=40.0;
    }
}
