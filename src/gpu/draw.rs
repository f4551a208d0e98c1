//! The arguments of one [`ScreenPass`](super::ScreenPass) draw call.

use encase::{ShaderType, internal::WriteInto};

use super::{target::Target, uniform::encode_uniform};

/// The shader inputs and the blend state of a draw call.
#[derive(Clone, Debug)]
pub struct DrawArgs<'a> {
    /// The fragment entry point. The default is `fragment`.
    pub entry_point: &'static str,
    /// The content of the uniform buffer at `@binding(0)`.
    pub uniform_bytes: Vec<u8>,
    /// The textures from `@binding(2)` on.
    pub inputs: &'a [&'a wgpu::TextureView],
    /// The default, `None`, replaces the target's content.
    pub blend: Option<wgpu::BlendState>,
    /// The depth test, if the render pass has a depth attachment. The default is `Always`.
    pub depth_compare: wgpu::CompareFunction,
}

impl<'a> DrawArgs<'a> {
    /// Creates arguments for a shader without uniforms.
    pub fn new(inputs: &'a [&'a wgpu::TextureView]) -> Self {
        Self {
            entry_point: "fragment",
            uniform_bytes: Vec::new(),
            inputs,
            blend: None,
            depth_compare: wgpu::CompareFunction::Always,
        }
    }

    /// Sets the uniforms from a struct that encase lays out.
    pub fn with_uniforms(self, uniforms: &(impl ShaderType + WriteInto)) -> Self {
        Self { uniform_bytes: encode_uniform(uniforms), ..self }
    }

    /// Sets the fragment entry point.
    pub fn with_entry_point(self, entry_point: &'static str) -> Self {
        Self { entry_point, ..self }
    }

    /// Sets the blend state.
    pub fn with_blend(self, blend: wgpu::BlendState) -> Self {
        Self { blend: Some(blend), ..self }
    }

    /// Sets the target, for [`ScreenPass::draw`](super::ScreenPass::draw).
    pub fn with_target(self, target: &'a Target) -> Draw<'a> {
        Draw { args: self, target }
    }
}

/// A draw call and its target.
#[derive(Clone, Debug)]
pub struct Draw<'a> {
    /// The shader inputs and the blend state.
    pub args: DrawArgs<'a>,
    /// The texture region to write.
    pub target: &'a Target,
}

impl<'a> Draw<'a> {
    /// Runs the entry point `fragment` and replaces the content of `target`. `uniforms` must
    /// already have WGSL's memory layout.
    pub fn new(
        uniforms: &impl bytemuck::Pod,
        inputs: &'a [&'a wgpu::TextureView],
        target: &'a Target,
    ) -> Self {
        let uniform_bytes = bytemuck::bytes_of(uniforms).to_vec();
        DrawArgs { uniform_bytes, ..DrawArgs::new(inputs) }.with_target(target)
    }
}
