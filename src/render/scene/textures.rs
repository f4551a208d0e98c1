//! The level's images as mipmapped textures, and their samplers.

use std::collections::HashMap;

use image::RgbaImage;
use wgpu::TextureFormat;

use super::alpha_texture::{apply_alpha_test, premultiply_alpha};
use crate::{
    gpu::{DrawArgs, Gpu, Rect, ScreenPass, ScreenShader, Target},
    level::{Filter, SamplerDesc, Wrap},
};

/// A `lod_max_clamp` that selects mip level 0 but, unlike 0, still applies the minification filter.
const BASE_LEVEL_LOD_CLAMP: f32 = 0.25;

/// What an image's texels mean, which decides how its mipmaps are generated.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Encoding {
    Linear,
    OpaqueSrgb,
    BlendedSrgb,
    AlphaTestedSrgb { min_alpha: u8 },
}

/// Uploads each image on first use.
pub(super) struct TextureUploader<'a> {
    gpu: &'a Gpu,
    images: &'a [RgbaImage],
    views: HashMap<(Option<usize>, Encoding), wgpu::TextureView>,
    samplers: HashMap<SamplerDesc, wgpu::Sampler>,
    mipmap_pass: ScreenPass,
}

impl<'a> TextureUploader<'a> {
    pub fn new(gpu: &'a Gpu, images: &'a [RgbaImage]) -> Self {
        Self {
            gpu,
            images,
            views: HashMap::new(),
            samplers: HashMap::new(),
            mipmap_pass: ScreenPass::new(gpu, ScreenShader::filter("scene/mipmap")),
        }
    }

    /// Without an `image`, returns a placeholder for the unused binding.
    pub fn get_view(&mut self, image: Option<usize>, encoding: Encoding) -> wgpu::TextureView {
        if !self.views.contains_key(&(image, encoding)) {
            let (images, placeholder) = (self.images, RgbaImage::new(1, 1));
            let texture =
                self.upload_image(image.map_or(&placeholder, |index| &images[index]), encoding);
            self.views.insert((image, encoding), texture.create_view(&Default::default()));
        }
        self.views[&(image, encoding)].clone()
    }

    pub fn get_sampler(&mut self, desc: SamplerDesc) -> wgpu::Sampler {
        let [address_mode_u, address_mode_v] = desc.wrap.map(|wrap| match wrap {
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        });
        let [mag_filter, min_filter] =
            [desc.mag_filter, desc.min_filter].map(|filter| match filter {
                Filter::Linear => wgpu::FilterMode::Linear,
                Filter::Nearest => wgpu::FilterMode::Nearest,
            });
        let defaults = wgpu::SamplerDescriptor::default();
        let descriptor = wgpu::SamplerDescriptor {
            label: Some("material"),
            address_mode_u,
            address_mode_v,
            mag_filter,
            min_filter,
            mipmap_filter: match desc.mipmap {
                Some(Filter::Linear) => wgpu::MipmapFilterMode::Linear,
                _ => wgpu::MipmapFilterMode::Nearest,
            },
            lod_max_clamp: desc.mipmap.map_or(BASE_LEVEL_LOD_CLAMP, |_| defaults.lod_max_clamp),
            ..defaults
        };
        self.samplers
            .entry(desc)
            .or_insert_with(|| self.gpu.device.create_sampler(&descriptor))
            .clone()
    }

    fn upload_image(&mut self, image: &RgbaImage, encoding: Encoding) -> wgpu::Texture {
        use wgpu::TextureUsages as Usages;
        let Gpu { device, queue, .. } = self.gpu;
        let size = wgpu::Extent3d {
            width: image.width(),
            height: image.height(),
            depth_or_array_layers: 1,
        };
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("material"),
            size,
            mip_level_count: size.max_mips(wgpu::TextureDimension::D2),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: if encoding == Encoding::Linear {
                TextureFormat::Rgba8Unorm
            } else {
                TextureFormat::Rgba8UnormSrgb
            },
            usage: Usages::TEXTURE_BINDING | Usages::COPY_DST | Usages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * size.width),
            ..Default::default()
        };
        let write_base_level =
            |image: &RgbaImage| queue.write_texture(texture.as_image_copy(), image, layout, size);
        match encoding {
            Encoding::Linear | Encoding::OpaqueSrgb => write_base_level(image),
            Encoding::BlendedSrgb => write_base_level(&premultiply_alpha(image)),
            Encoding::AlphaTestedSrgb { min_alpha } => {
                write_base_level(&apply_alpha_test(image, min_alpha))
            }
        }
        self.generate_mipmaps(&texture);
        // Level 0 keeps its original alpha, which gives a smooth edge when it is magnified.
        if let Encoding::AlphaTestedSrgb { .. } = encoding {
            write_base_level(&premultiply_alpha(image));
        }
        texture
    }

    /// Sampling the previous mip level averages sRGB texels in linear space.
    fn generate_mipmaps(&mut self, texture: &wgpu::Texture) {
        let create_mip_view = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let mut encoder = self.gpu.encoder();
        for mip_level in 1..texture.mip_level_count() {
            let size = texture.size().mip_level_size(mip_level, texture.dimension());
            let target = Target::from_view(create_mip_view(mip_level), texture.format());
            let target = target.with_viewport(Rect::new(0, 0, size.width, size.height));
            self.mipmap_pass.draw(
                &mut encoder,
                DrawArgs::new(&[&create_mip_view(mip_level - 1)]).with_target(&target),
            );
        }
        self.gpu.queue.submit([encoder.finish()]);
    }
}
