//! The per-view half of an effect: draw calls whose resources are uploaded and reserved.

use super::{cache::SubmitSignal, lease::Lease, pass_desc::Rect, target::Target};

#[derive(Clone, Debug)]
pub(super) struct PreparedDraw {
    pub pipeline: wgpu::RenderPipeline,
    pub bind_group: wgpu::BindGroup,
    pub uniform_offset: u32,
    pub uniform_lease: Lease,
    pub submit_signal: SubmitSignal,
    pub vertex_count: u32,
    pub viewport: Rect,
    /// Whether a pass that begins with this draw clears its target instead of loading it.
    pub clears_target: bool,
}

/// The draw calls of one effect for one view, as returned by its `prepare`.
///
/// It borrows nothing, and any number can exist at once. The default draws nothing.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is drawn until `render` is called"]
pub struct PreparedPass {
    draws: Vec<PreparedDraw>,
    /// Pooled textures that the draws read.
    sources: Vec<Target>,
}

impl PreparedPass {
    pub(super) fn from_draw(draw: PreparedDraw) -> Self {
        Self { draws: vec![draw], sources: Vec::new() }
    }

    /// Keeps the pooled target `source` reserved, so that another view cannot overwrite it.
    pub fn with_source(mut self, source: Target) -> Self {
        self.sources.push(source);
        self
    }

    /// Whether [`Self::render`] would record nothing.
    pub fn is_empty(&self) -> bool {
        self.draws.is_empty()
    }

    /// Records the draw calls into `pass`, which must match the `PassDesc` given to `prepare`.
    ///
    /// It sets the pipeline, bind group 0 and the viewport. The caller's scissor applies.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        for draw in &self.draws {
            draw.viewport.set_as_viewport(pass);
            pass.set_pipeline(&draw.pipeline);
            pass.set_bind_group(0, &draw.bind_group, &[draw.uniform_offset]);
            pass.draw(0..draw.vertex_count, 0..1);

            let (lease, submit_signal) = (draw.uniform_lease.clone(), draw.submit_signal.clone());
            pass.on_submitted_work_done(move || {
                drop(lease);
                submit_signal.notify();
            });
        }
    }

    /// Records the draw calls, if there are any, into a new render pass on `target`.
    pub(crate) fn draw(&self, encoder: &mut wgpu::CommandEncoder, label: &str, target: &Target) {
        let Some(first_draw) = self.draws.first() else { return };
        let load = match first_draw.clears_target && target.is_whole_texture() {
            true => wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            false => wgpu::LoadOp::Load,
        };
        self.render(&mut target.begin_pass_with(encoder, label, load, None));
    }
}

impl FromIterator<Self> for PreparedPass {
    fn from_iter<Passes: IntoIterator<Item = Self>>(passes: Passes) -> Self {
        passes.into_iter().fold(Self::default(), |mut merged, pass| {
            merged.draws.extend(pass.draws);
            merged.sources.extend(pass.sources);
            merged
        })
    }
}
