//! Scales an image to the output, which holds 8-bit sRGB.

use crate::{
    gpu::{DrawArgs, Gpu, ScreenPass, ScreenShader, Target},
    render::frame_encoder::FrameEncoder,
};

pub(crate) struct PresentPass(ScreenPass);

impl PresentPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(ScreenPass::new(gpu, ScreenShader::filter("post/present")))
    }

    /// Also encodes the linear `image` as sRGB, and dithers it.
    pub fn draw_linear(&mut self, encoder: &mut FrameEncoder, image: &Target, output: &Target) {
        let inputs = [&image.view];
        self.0.draw(
            encoder,
            DrawArgs::new(&inputs).with_entry_point("present_linear").with_target(output),
        );
        encoder.end_timing_scope("present");
    }

    pub fn draw_encoded(&mut self, encoder: &mut FrameEncoder, image: &Target, output: &Target) {
        let inputs = [&image.view];
        self.0.draw(
            encoder,
            DrawArgs::new(&inputs).with_entry_point("present_encoded").with_target(output),
        );
    }
}
