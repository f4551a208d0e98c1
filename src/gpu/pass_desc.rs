//! The properties of a render pass that a pipeline and its uniforms depend on.

use glam::UVec2;

/// A rectangle in pixels, from the top left of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The top left corner.
    pub origin: UVec2,
    /// The width and height.
    pub size: UVec2,
}

impl Rect {
    /// Creates a rectangle from its top left corner and its size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { origin: UVec2::new(x, y), size: UVec2::new(width, height) }
    }

    pub(super) fn set_as_viewport(self, pass: &mut wgpu::RenderPass<'_>) {
        let (origin, size) = (self.origin.as_vec2(), self.size.as_vec2());
        pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
    }
}

/// Describes the render pass that an effect will be recorded into. It has one color attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassDesc {
    /// The format of the color attachment.
    pub color_format: wgpu::TextureFormat,
    /// The format of the depth attachment, if there is one. No effect writes to it.
    pub depth_format: Option<wgpu::TextureFormat>,
    /// The MSAA sample count of the attachments.
    pub sample_count: u32,
    /// The region that the view occupies.
    pub viewport: Rect,
}
