//! Image effects that run in sequence on pooled ping-pong targets.

use crate::gpu::{Blitter, Gpu, HDR_FORMAT, PassDesc, PreparedPass, Target, TargetPool};

/// A settings struct plus a pass.
pub trait Effect {
    /// The effect's parameters. [`settings!`](crate::settings::settings) can declare them.
    type Settings;

    /// Whether `settings` change the image.
    fn is_on(settings: &Self::Settings) -> bool;

    /// Fills `output` from `input`. Both are whole single-sampled textures of the same size, with
    /// linear color.
    fn apply(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &Self::Settings,
        input: &Target,
        output: &Target,
    );
}

/// Owns the temporary targets of a sequence of effects. One instance serves any number of views.
pub struct Stack {
    targets: TargetPool,
    blitter: Blitter,
}

impl Stack {
    /// Creates the stack. It allocates no texture until an effect is on.
    pub fn new(gpu: &Gpu) -> Self {
        Self { targets: TargetPool::new(gpu, "effect stack"), blitter: Blitter::new(gpu) }
    }

    /// Applies `effect` to `image`, which may be multisampled or have a viewport. An effect that is
    /// off records nothing and returns `image`.
    ///
    /// The result is reserved until it is dropped or passed to the next `run`.
    pub fn run<E: Effect>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        effect: &mut E,
        settings: &E::Settings,
        image: Target,
    ) -> Target {
        if !E::is_on(settings) {
            return image;
        }
        let input = self.blitter.extract_viewport(encoder, &image);
        let output = self.targets.acquire(encoder, input.size, HDR_FORMAT);
        effect.apply(encoder, settings, &input, &output);
        output
    }

    /// Prepares a copy of `image`, the last result of [`Self::run`], for the caller's render pass.
    /// The viewport of `pass` has the size of `image`.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        image: &Target,
        pass: &PassDesc,
    ) -> PreparedPass {
        self.blitter.prepare(encoder, image, pass)
    }

    /// Copies `image` to `output`, which has the same size, in a new render pass. If they are the
    /// same target because every effect was off, it records nothing.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, image: &Target, output: &Target) {
        if (&image.view, image.get_viewport()) != (&output.view, output.get_viewport()) {
            self.prepare(encoder, image, &output.get_pass_desc()).draw(
                encoder,
                "effect stack",
                output,
            );
        }
    }
}
