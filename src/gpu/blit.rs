//! Unfiltered copies between targets, across formats, sample counts and viewports.

use super::{
    context::Gpu,
    draw::DrawArgs,
    pass_desc::PassDesc,
    prepared_pass::PreparedPass,
    screen_pass::{ScreenPass, ScreenShader, TextureAccess},
    target::{HDR_FORMAT, Target},
    target_pool::TargetPool,
};

pub(crate) struct Blitter {
    pass: ScreenPass,
    targets: TargetPool,
}

impl Blitter {
    pub fn new(gpu: &Gpu) -> Self {
        let shader =
            ScreenShader { inputs: &[TextureAccess::Load], ..ScreenShader::filter("blit") };
        Self { pass: ScreenPass::new(gpu, shader), targets: TargetPool::new(gpu, "blit") }
    }

    /// Prepares a copy of `source` to the viewport of `pass`, which has the same size.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        source: &Target,
        pass: &PassDesc,
    ) -> PreparedPass {
        let source = self.resolve_msaa(encoder, source);
        let offset_px = source.get_viewport().origin.as_ivec2() - pass.viewport.origin.as_ivec2();
        let inputs = [&source.view];
        let prepared = self.pass.prepare(DrawArgs::new(&inputs).with_uniforms(&offset_px), pass);
        prepared.with_source(source)
    }

    /// Returns the viewport of `source` as a whole single-sampled texture, copying it only if it
    /// is not one. A filter then needs no offset, and cannot read a neighboring view.
    pub fn extract_viewport(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        source: &Target,
    ) -> Target {
        if source.size == source.get_texture_size() {
            return self.resolve_msaa(encoder, source);
        }
        let copy = self.targets.acquire(encoder, source.size, HDR_FORMAT);
        self.prepare(encoder, source, &copy.get_pass_desc()).draw(encoder, "blit", &copy);
        copy
    }

    fn resolve_msaa(&mut self, encoder: &mut wgpu::CommandEncoder, source: &Target) -> Target {
        if source.view.texture().sample_count() == 1 {
            return source.clone();
        }
        let resolved = self.targets.acquire(encoder, source.get_texture_size(), source.format);
        let attachment = wgpu::RenderPassColorAttachment {
            resolve_target: Some(&resolved.view),
            ..source.get_attachment(wgpu::LoadOp::Load)
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("MSAA resolve"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        resolved.with_viewport(source.get_viewport())
    }
}
