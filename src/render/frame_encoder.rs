//! One frame's command encoder, which can also time the passes recorded into it.

use std::ops::{Deref, DerefMut};

use web_time::Instant;

use crate::gpu::Gpu;

#[derive(Clone, Copy, Debug)]
pub struct PassTime {
    pub name: &'static str,
    /// From the start of recording until the GPU has finished.
    pub total_ms: f32,
    /// The part of `total_ms` before the submit.
    pub recording_ms: f32,
}

/// Dereferences to the command encoder.
pub struct FrameEncoder {
    gpu: Gpu,
    encoder: wgpu::CommandEncoder,
    scope_start: Option<Instant>,
    pass_times: Vec<PassTime>,
}

impl FrameEncoder {
    /// With `is_timed`, each pass is submitted and awaited separately. That works on every adapter,
    /// and adds one round trip per pass.
    pub fn new(gpu: &Gpu, is_timed: bool) -> Self {
        Self {
            gpu: gpu.clone(),
            encoder: gpu.encoder(),
            scope_start: is_timed.then(Instant::now),
            pass_times: Vec::new(),
        }
    }

    /// If timing is enabled, submits the commands recorded since the previous call, blocks until
    /// the GPU is idle and records the duration under `name`.
    pub fn end_timing_scope(&mut self, name: &'static str) {
        let Some(start) = self.scope_start else { return };
        let get_elapsed_ms = || start.elapsed().as_secs_f32() * 1e3;
        let recording_ms = get_elapsed_ms();
        self.gpu.queue.submit([std::mem::replace(&mut self.encoder, self.gpu.encoder()).finish()]);
        if self.gpu.wait_idle().is_ok() {
            self.pass_times.push(PassTime { name, total_ms: get_elapsed_ms(), recording_ms });
        }
        self.scope_start = Some(Instant::now());
    }

    /// Submits the remaining commands, and returns the pass times if timing is enabled.
    pub fn submit(self) -> Vec<PassTime> {
        self.gpu.queue.submit([self.encoder.finish()]);
        self.pass_times
    }
}

impl Deref for FrameEncoder {
    type Target = wgpu::CommandEncoder;

    fn deref(&self) -> &Self::Target {
        &self.encoder
    }
}

impl DerefMut for FrameEncoder {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.encoder
    }
}
