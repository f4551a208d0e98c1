//! Selects the scan's shader for a view, and records it.

use std::collections::HashMap;

use wgpu::{BlendComponent, BlendFactor, CompareFunction};

use super::{
    classic::ClassicUniforms,
    input::{ScanInput, describe_shader},
    settings::{ScanSettings, ScanStyle},
    survey::SurveyUniforms,
    uniforms::ScanUniforms,
};
use crate::gpu::{DrawArgs, Gpu, PassDesc, PreparedPass, ScreenPass, Target};

/// Premultiplied: the shader's alpha darkens the scene and its color is added. The target's alpha
/// is preserved.
const BLEND: wgpu::BlendState = wgpu::BlendState {
    color: BlendComponent::OVER,
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
};

/// The scan pass. One instance serves any number of views, formats and sample counts.
pub struct Scan {
    gpu: Gpu,
    /// By style, and by whether depth is multisampled.
    passes: HashMap<(ScanStyle, bool), ScreenPass>,
    /// GL cannot test against a depth buffer that the shader reads.
    supports_read_only_depth: bool,
}

impl Scan {
    /// Creates the pass. Each pipeline is compiled on first use.
    pub fn new(gpu: &Gpu) -> Self {
        let supports_read_only_depth = gpu.device.adapter_info().backend != wgpu::Backend::Gl;
        Self { gpu: gpu.clone(), passes: HashMap::new(), supports_read_only_depth }
    }

    /// Prepares one view for the caller's render pass. With no live pulse, the result is empty.
    ///
    /// If `input.depth` is also that pass's depth attachment, attach it read-only.
    pub fn prepare(
        &mut self,
        settings: &ScanSettings,
        input: ScanInput<'_>,
        pass: &PassDesc,
    ) -> PreparedPass {
        self.prepare_with_depth_test(settings, input, pass, CompareFunction::Always)
    }

    /// Blends the live pulses onto `color`, in a new render pass. With none, it records nothing.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &ScanSettings,
        input: ScanInput<'_>,
        color: &Target,
    ) {
        // The quad lies on the far plane, so a NotEqual test rejects the sky before shading.
        let depth = Some(input.depth).filter(|depth| self.can_attach_depth(depth, color));
        let depth_format = depth.map(|depth| depth.texture().format());
        let pass = PassDesc { depth_format, ..color.get_pass_desc() };
        let prepared =
            self.prepare_with_depth_test(settings, input, &pass, CompareFunction::NotEqual);
        if !prepared.is_empty() {
            let read_only_depth = depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: None,
                stencil_ops: None,
            });
            prepared.render(&mut color.begin_pass_with(
                encoder,
                "scan",
                wgpu::LoadOp::Load,
                read_only_depth,
            ));
        }
    }

    fn prepare_with_depth_test(
        &mut self,
        settings: &ScanSettings,
        input: ScanInput<'_>,
        pass: &PassDesc,
        depth_compare: CompareFunction,
    ) -> PreparedPass {
        let Some(scan) = ScanUniforms::new(settings, &input, pass.viewport) else {
            return PreparedPass::default();
        };
        let entry_point = match input.get_depth_sample_count() {
            // One pulse is the usual case, and its entry point has no loop.
            1 if scan.pulse_count == 1 => "shade_one_pulse",
            1 => "shade_all_pulses",
            sample_count if sample_count == pass.sample_count => "shade_sample",
            _ => "average_samples",
        };
        let inputs = [input.depth];
        let args =
            DrawArgs { entry_point, depth_compare, ..DrawArgs::new(&inputs) }.with_blend(BLEND);
        let args = match settings.style {
            ScanStyle::Classic => {
                args.with_uniforms(&ClassicUniforms::new(settings, scan, pass.viewport.size))
            }
            ScanStyle::Survey => {
                args.with_uniforms(&SurveyUniforms::new(settings, scan, pass.viewport.size))
            }
        };
        self.get_pass(settings.style, input.get_depth_sample_count() > 1).prepare(args, pass)
    }

    fn get_pass(&mut self, style: ScanStyle, is_multisampled: bool) -> &mut ScreenPass {
        let shader = match (style, is_multisampled) {
            (ScanStyle::Classic, false) => describe_shader("scan/classic", &[]),
            (ScanStyle::Survey, false) => describe_shader("scan/survey", &[]),
            (ScanStyle::Classic, true) => describe_shader("scan/multisampled", &["MULTISAMPLED"]),
            (ScanStyle::Survey, true) => {
                describe_shader("scan/multisampled", &["MULTISAMPLED", "SURVEY"])
            }
        };
        self.passes
            .entry((style, is_multisampled))
            .or_insert_with(|| ScreenPass::new(&self.gpu, shader))
    }

    /// Depth may also be given as a color texture, or as one aspect of a depth-stencil texture.
    fn can_attach_depth(&self, depth: &wgpu::TextureView, color: &Target) -> bool {
        let depth = depth.texture();
        self.supports_read_only_depth
            && depth.format().has_depth_aspect()
            && !depth.format().has_stencil_aspect()
            && depth.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            && depth.sample_count() == color.view.texture().sample_count()
    }
}
