//! Textures that passes draw into and read from.

use glam::UVec2;

use super::{
    context::Gpu,
    lease::Lease,
    pass_desc::{PassDesc, Rect},
};

/// Linear HDR color. Every WebGPU adapter can render to it, blend it and filter it.
pub const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// A texture view, or a viewport within one. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// The texture view.
    pub view: wgpu::TextureView,
    /// The view's format.
    pub format: wgpu::TextureFormat,
    /// The width and height of the viewport in pixels. By default it is the whole texture.
    pub size: UVec2,
    origin: UVec2,
    scissor: Option<Rect>,
    /// Present if the texture belongs to a `TargetPool`.
    pub(super) lease: Option<Lease>,
}

impl From<&wgpu::Texture> for Target {
    fn from(texture: &wgpu::Texture) -> Self {
        Self::from_view(texture.create_view(&Default::default()), texture.format())
    }
}

impl Target {
    /// Creates a single-sampled texture for rendering, binding and, unless it is depth, copying.
    pub fn new(gpu: &Gpu, label: &str, size: UVec2, format: wgpu::TextureFormat) -> Self {
        use wgpu::TextureUsages as Usages;
        let mut usage = Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING;
        usage.set(Usages::COPY_SRC | Usages::COPY_DST, !format.has_depth_aspect());
        Self::from(&gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }))
    }

    /// Wraps an existing `view` that has `format`, such as an sRGB view or one array layer.
    pub fn from_view(view: wgpu::TextureView, format: wgpu::TextureFormat) -> Self {
        let size = UVec2::new(view.texture().width(), view.texture().height());
        Self { view, format, size, origin: UVec2::ZERO, scissor: None, lease: None }
    }

    /// Returns the `viewport` region of the texture. Effects treat it as the whole image.
    pub fn with_viewport(&self, viewport: Rect) -> Self {
        Self { origin: viewport.origin, size: viewport.size, ..self.clone() }
    }

    /// Returns a target that discards writes outside `scissor`, in the texture's pixels.
    pub fn with_scissor(&self, scissor: Rect) -> Self {
        Self { scissor: Some(scissor), ..self.clone() }
    }

    /// Returns the region of the texture that this target covers.
    pub fn get_viewport(&self) -> Rect {
        Rect { origin: self.origin, size: self.size }
    }

    /// Returns the size of the whole texture in pixels.
    pub fn get_texture_size(&self) -> UVec2 {
        UVec2::new(self.view.texture().width(), self.view.texture().height())
    }

    /// Returns the size of one texel in texture coordinates.
    pub fn get_texel_size_uv(&self) -> glam::Vec2 {
        self.get_texture_size().as_vec2().recip()
    }

    /// Describes the render pass that [`Self::begin_pass`] begins.
    pub fn get_pass_desc(&self) -> PassDesc {
        PassDesc {
            color_format: self.format,
            depth_format: None,
            sample_count: self.view.texture().sample_count(),
            viewport: self.get_viewport(),
        }
    }

    /// Uploads tightly packed rows of texels to the viewport.
    pub fn write(&self, gpu: &Gpu, bytes: &[u8]) {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / self.size.y),
            ..Default::default()
        };
        let (destination, extent) = self.get_copy_region();
        gpu.queue.write_texture(destination, bytes, layout, extent);
    }

    /// Begins a render pass that preserves the content, with the viewport and the scissor set.
    pub fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
    ) -> wgpu::RenderPass<'a> {
        self.begin_pass_with(encoder, label, wgpu::LoadOp::Load, None)
    }

    pub(crate) fn begin_pass_with<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
        load: wgpu::LoadOp<wgpu::Color>,
        depth_stencil_attachment: Option<wgpu::RenderPassDepthStencilAttachment<'_>>,
    ) -> wgpu::RenderPass<'a> {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &[Some(self.get_attachment(load))],
            depth_stencil_attachment,
            ..Default::default()
        });
        self.get_viewport().set_as_viewport(&mut pass);
        if let Some(Rect { origin, size }) = self.scissor {
            pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
        }
        pass
    }

    pub(super) fn get_attachment(
        &self,
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> wgpu::RenderPassColorAttachment<'_> {
        wgpu::RenderPassColorAttachment {
            view: &self.view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        }
    }

    pub(super) fn get_copy_region(&self) -> (wgpu::TexelCopyTextureInfo<'_>, wgpu::Extent3d) {
        let origin = wgpu::Origin3d { x: self.origin.x, y: self.origin.y, z: 0 };
        let UVec2 { x: width, y: height } = self.size;
        (
            wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        )
    }

    /// Whether neither the viewport nor the scissor excludes any texel.
    pub(super) fn is_whole_texture(&self) -> bool {
        self.size == self.get_texture_size() && self.scissor.is_none()
    }
}
