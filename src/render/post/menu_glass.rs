//! The menu's glass panels, and the blur behind them.

use crate::{
    effects::{
        blur::{Blur, BlurSettings},
        glass::{Glass, GlassSettings, Panel},
    },
    gpu::{Gpu, HDR_FORMAT, Target, TargetPool},
    render::frame_encoder::FrameEncoder,
};

pub(crate) struct MenuGlass {
    blur: Blur,
    glass: Glass,
    targets: TargetPool,
}

impl MenuGlass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            blur: Blur::new(gpu),
            glass: Glass::new(gpu),
            targets: TargetPool::new(gpu, "glass backdrop"),
        }
    }

    /// Draws `panels` over `output`, which already shows the linear `image`.
    pub fn draw(
        &mut self,
        encoder: &mut FrameEncoder,
        glass: &GlassSettings,
        blur: &BlurSettings,
        panels: &[Panel],
        image: &Target,
        output: &Target,
    ) {
        if !panels.is_empty() {
            let blurred = self.draw_blur(encoder, blur, image);
            self.glass.draw(encoder, glass, panels, &blurred, output);
            encoder.end_timing_scope("glass");
        }
    }

    /// Returns `image` blurred by the full `blur.sigma`.
    pub fn draw_blur(
        &mut self,
        encoder: &mut FrameEncoder,
        settings: &BlurSettings,
        image: &Target,
    ) -> Target {
        let blurred = self.targets.acquire(encoder, image.size, HDR_FORMAT);
        self.blur.draw(
            encoder,
            settings.method,
            settings.compute_sigma_px(image.size.y),
            image,
            &blurred,
        );
        encoder.end_timing_scope("blur");
        blurred
    }
}
