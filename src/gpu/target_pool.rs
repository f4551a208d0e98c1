//! Temporary render targets, reused between passes, views and frames.

use glam::UVec2;

use super::{cache::Cache, context::Gpu, lease::Lease, target::Target};

/// Creates targets on demand, and frees those that have been unused for several submits.
pub struct TargetPool {
    gpu: Gpu,
    label: &'static str,
    targets: Cache<Target>,
}

impl TargetPool {
    /// Creates an empty pool. `label` names its textures in a graphics debugger.
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self { gpu: gpu.clone(), label, targets: Cache::new() }
    }

    /// Returns a target with undefined content, for use in `encoder`. The pool does not return it
    /// again until the caller has dropped it and all its clones.
    pub fn acquire(
        &mut self,
        encoder: &wgpu::CommandEncoder,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> Target {
        let submit_signal = self.targets.get_submit_signal();
        encoder.on_submitted_work_done(move || submit_signal.notify());
        let is_available = |target: &Target| {
            (target.size, target.format) == (size, format)
                && target.lease.as_ref().is_some_and(Lease::is_free)
        };
        let create = || {
            let mut target = Target::new(&self.gpu, self.label, size, format);
            target.lease = Some(Lease::default());
            target
        };
        self.targets.get_or_insert_with(is_available, create).clone()
    }
}
