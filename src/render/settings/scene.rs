//! Groups the settings that invalidate the cached image of the scene.

use glam::UVec2;

use super::environment::{FogSettings, LightSettings, SkySettings};
use crate::{
    effects::{bloom::BloomSettings, mask::MaskSettings, scan::ScanSettings},
    settings::{Rgb, settings},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneSettings {
    pub scan: ScanSettings,
    pub x_ray: XRaySettings,
    pub mask: MaskSettings,
    pub light: LightSettings,
    pub sky: SkySettings,
    pub fog: FogSettings,
    pub bloom: BloomSettings,
    pub tone: TonemapSettings,
    pub render: RenderSettings,
}

settings! {
    /// Part of the `scan` section.
    pub struct XRaySettings {
        /// The color in which revealed scannables show through walls.
        reveal_color: Rgb = Rgb(1.0, 0.58, 0.1), 0.0..=1.0;
    }
}

settings! {
    pub struct TonemapSettings {
        /// The exposure compensation.
        exposure: f32 = 0.0, -8.0..=8.0, "stops";
        /// How much the corners are darkened.
        vignette: f32 = 0.3, 0.0..=1.0;
    }
}

settings! {
    pub struct RenderSettings {
        /// The scene's resolution as a fraction of the output's. The UI stays at full resolution.
        scale: f32 = 1.0, 0.25..=2.0;
        /// Dynamic resolution: the window lowers the scale to hold 30 frames a second.
        adapt: bool = true;
        /// The largest screen-space error of a mesh LOD.
        simplify: f32 = 1.0, 0.0..=16.0, "px";
        /// Whether edges are anti-aliased, with FXAA.
        antialias: bool = true;
    }
}

impl RenderSettings {
    /// Returns `output_size` times `scale`, within the device's `max_dimension`.
    pub(crate) fn compute_scaled_size(&self, output_size: UVec2, max_dimension: u32) -> UVec2 {
        let scale = self.scale.min(max_dimension as f32 / output_size.max_element() as f32);
        (output_size.as_vec2() * scale)
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(max_dimension))
    }
}
