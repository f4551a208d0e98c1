//! The blur's settings.

use crate::{
    effects::REFERENCE_HEIGHT_PX,
    settings::{choice, settings},
};

choice! {
    /// The blur algorithm.
    pub enum BlurMethod {
        /// Downsamples, convolves with a small Gaussian and upsamples.
        Gaussian = "gaussian",
        /// Five taps per axis, with variable spacing. High frequencies pass between the taps.
        FiveTap = "five-tap",
        /// 21 taps on two diagonals. It leaves X-shaped ghosting.
        Cross = "cross",
        /// Five taps to downsample and eight to upsample. Its σ changes in discrete steps.
        DualKawase = "dual-kawase",
    }
}

settings! {
    /// The blur's method and strength, as a stack effect.
    pub struct BlurSettings {
        /// The algorithm. Each approximates the same σ as closely as it can.
        method: BlurMethod = BlurMethod::Gaussian;
        /// The standard deviation of the blur behind the glass, at a height of 1080 pixels.
        sigma: f32 = 30.0, 0.0..=128.0, "px";
        /// The fraction of σ by which the whole frame is blurred. The pause menu raises it.
        amount: f32 = 0.0, 0.0..=1.0;
    }
}

impl BlurSettings {
    /// Returns `sigma` in the pixels of an image that is `height_px` high.
    pub fn compute_sigma_px(&self, height_px: u32) -> f32 {
        self.sigma * height_px as f32 / REFERENCE_HEIGHT_PX
    }
}
