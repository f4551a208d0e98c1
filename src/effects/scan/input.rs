//! The per-view input of the scan.

use super::{frustum::Frustum, pulse::Pulse};
use crate::gpu::{ScreenShader, TextureAccess};

/// The camera, the depth buffer and the pulses of one view.
#[derive(Clone, Copy)]
pub struct ScanInput<'a> {
    /// The camera that rendered the depth buffer.
    pub frustum: &'a Frustum,
    /// The depth buffer, with `TEXTURE_BINDING` usage and any sample count. It has the size of the
    /// color texture, so the same viewport applies to both.
    pub depth: &'a wgpu::TextureView,
    /// The pulses. Of those that are live, the last [`MAX_PULSES`](super::MAX_PULSES) are drawn.
    pub pulses: &'a [Pulse],
}

impl ScanInput<'_> {
    pub(super) fn get_depth_sample_count(&self) -> u32 {
        self.depth.texture().sample_count()
    }
}

/// Describes a shader that draws the frustum's quad and reads the depth buffer.
pub(super) fn describe_shader(
    name: &'static str,
    features: &'static [&'static str],
) -> ScreenShader {
    let inputs: &[_] = match features.contains(&"MULTISAMPLED") {
        true => &[TextureAccess::LoadMultisampled],
        false => &[TextureAccess::Load],
    };
    ScreenShader { features, inputs, has_vertex_stage: true, ..ScreenShader::filter(name) }
}
