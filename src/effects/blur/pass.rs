//! Runs the filter steps of a blur method.

use super::{
    comparison,
    filter_step::FilterStep,
    gaussian,
    settings::{BlurMethod, BlurSettings},
};
use crate::{
    effects::stack::Effect,
    gpu::{
        Blitter, DrawArgs, Gpu, HDR_FORMAT, PassDesc, PreparedPass, ScreenPass, ScreenShader,
        Target, TargetPool,
    },
};

/// The blur pass. One instance serves any number of views, formats and sample counts.
pub struct Blur {
    gaussian_pass: ScreenPass,
    comparison_pass: ScreenPass,
    targets: TargetPool,
    blitter: Blitter,
}

impl Blur {
    /// Creates the pass. Each pipeline is compiled on first use.
    pub fn new(gpu: &Gpu) -> Self {
        let address_mode = wgpu::AddressMode::MirrorRepeat;
        let create_pass = |name| {
            ScreenPass::new(gpu, ScreenShader { address_mode, ..ScreenShader::filter(name) })
        };
        Self {
            gaussian_pass: create_pass("blur/gaussian"),
            comparison_pass: create_pass("blur/comparison"),
            targets: TargetPool::new(gpu, "blur"),
            blitter: Blitter::new(gpu),
        }
    }

    /// Records every step except the last into `encoder`, and prepares the last for the caller's
    /// render pass, whose viewport has the size of `input`.
    ///
    /// `input` may be multisampled or have a viewport.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        method: BlurMethod,
        sigma_px: f32,
        input: &Target,
        pass: &PassDesc,
    ) -> PreparedPass {
        let size = input.size;
        let (screen_pass, steps) = match method {
            // A filtered tap would round the values.
            _ if sigma_px == 0.0 => return self.blitter.prepare(encoder, input, pass),
            BlurMethod::Gaussian => (
                &mut self.gaussian_pass,
                gaussian::plan_steps(sigma_px, size, pass.viewport.origin),
            ),
            BlurMethod::FiveTap => {
                (&mut self.comparison_pass, comparison::plan_five_tap(sigma_px, size))
            }
            BlurMethod::Cross => {
                (&mut self.comparison_pass, comparison::plan_cross(sigma_px, size))
            }
            BlurMethod::DualKawase => {
                (&mut self.comparison_pass, comparison::plan_dual_kawase(sigma_px, size))
            }
        };
        let mut prepare_step = |step: &FilterStep, source: Target, pass: &PassDesc| {
            let inputs = [&source.view];
            let args =
                DrawArgs { uniform_bytes: step.uniform_bytes.clone(), ..DrawArgs::new(&inputs) };
            screen_pass.prepare(args.with_entry_point(step.entry_point), pass).with_source(source)
        };
        let (last_step, inner_steps) = steps.split_last().expect("every method has a step");
        let mut source = self.blitter.extract_viewport(encoder, input);
        for step in inner_steps {
            let target = self.targets.acquire(encoder, step.output_size, HDR_FORMAT);
            prepare_step(step, source, &target.get_pass_desc()).draw(encoder, "blur", &target);
            source = target;
        }
        prepare_step(last_step, source, pass)
    }

    /// Blurs `input` into `output`, which has the same size.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        method: BlurMethod,
        sigma_px: f32,
        input: &Target,
        output: &Target,
    ) {
        let prepared = self.prepare(encoder, method, sigma_px, input, &output.get_pass_desc());
        prepared.draw(encoder, "blur", output);
    }
}

impl Effect for Blur {
    type Settings = BlurSettings;

    fn is_on(settings: &BlurSettings) -> bool {
        settings.sigma * settings.amount > 0.0
    }

    fn apply(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &BlurSettings,
        input: &Target,
        output: &Target,
    ) {
        let sigma_px = settings.compute_sigma_px(input.size.y) * settings.amount;
        self.draw(encoder, settings.method, sigma_px, input, output);
    }
}
