//! glTF materials and their textures. Only those in use are read.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::{
    self, Index,
    texture::{MagFilter, MinFilter, WrappingMode},
    validation::Checked::Valid,
};
use serde::Deserialize;

use super::{
    buffers::{Buffers, UriSource},
    document::{parse_extension, resolve_index},
    extras::Tags,
};
use crate::level::{
    AlphaMode, Filter, Material, SamplerDesc, TextureRef, Wrap, builder::LevelBuilder,
};

/// F0: the reflectance of a dielectric at normal incidence.
const DIELECTRIC_REFLECTANCE: f32 = 0.04;

/// The parts that glTF's three kinds of texture info have in common.
struct TextureInfo<'a> {
    texture: Index<json::Texture>,
    uv_set: u32,
    extensions: Option<&'a serde_json::Map<String, serde_json::Value>>,
}

macro_rules! texture_info {
    ($info:expr) => {
        $info.as_ref().map(|info| TextureInfo {
            texture: info.index,
            uv_set: info.tex_coord,
            extensions: info.extensions.as_ref().map(|extensions| &extensions.others),
        })
    };
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextureTransform {
    offset: [f32; 2],
    rotation: f32,
    scale: Option<[f32; 2]>,
    tex_coord: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transmission {
    transmission_factor: f32,
    transmission_texture: Option<json::texture::Info>,
}

pub(super) struct Materials<'a> {
    buffers: &'a Buffers<'a>,
    materials: HashMap<Option<usize>, (usize, Tags)>,
    images: HashMap<usize, Option<usize>>,
}

impl<'a> Materials<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self { buffers, materials: HashMap::new(), images: HashMap::new() }
    }

    /// Returns the material's index in the level, and its tags.
    pub fn get_or_convert(
        &mut self,
        index: Option<Index<json::Material>>,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<(usize, Tags)> {
        let key = index.map(|index| index.value());
        if !self.materials.contains_key(&key) {
            let (material, tags) = match index {
                Some(index) => {
                    let json = resolve_index(&self.buffers.document.materials, index)?;
                    (self.convert_material(json, builder)?, Tags::from_extras(&json.extras))
                }
                None => Default::default(),
            };
            self.materials.insert(key, (builder.level.materials.len(), tags));
            builder.level.materials.push(material);
        }
        Ok(self.materials[&key].clone())
    }

    fn convert_material(
        &mut self,
        json: &json::Material,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<Material> {
        let (pbr, extensions) = (&json.pbr_metallic_roughness, json.extensions.as_ref());
        let emissive_strength =
            extensions.and_then(|extensions| extensions.emissive_strength.as_ref());
        let transmission: Transmission = parse_extension(
            extensions.map(|extensions| &extensions.others),
            "KHR_materials_transmission",
        )?
        .unwrap_or_default();
        let mut material = Material {
            transmission: transmission.transmission_factor.clamp(0.0, 1.0),
            name: json.name.clone().unwrap_or_default(),
            base_color: pbr.base_color_factor.0.into(),
            metallic: pbr.metallic_factor.0,
            roughness: pbr.roughness_factor.0,
            emissive: Vec3::from(json.emissive_factor.0)
                * emissive_strength.map_or(1.0, |extension| extension.emissive_strength.0),
            normal_scale: json.normal_texture.as_ref().map_or(1.0, |info| info.scale),
            occlusion_strength: json.occlusion_texture.as_ref().map_or(1.0, |info| info.strength.0),
            alpha: match json.alpha_mode {
                Valid(json::material::AlphaMode::Mask) => {
                    AlphaMode::Cutout(json.alpha_cutoff.unwrap_or_default().0)
                }
                Valid(json::material::AlphaMode::Blend) => AlphaMode::Blend,
                _ => AlphaMode::Opaque,
            },
            double_sided: json.double_sided,
            unlit: extensions.is_some_and(|extensions| extensions.unlit.is_some()),
            textures: Default::default(),
        };
        let mut texture_infos = [
            texture_info!(pbr.base_color_texture),
            texture_info!(pbr.metallic_roughness_texture),
            texture_info!(json.normal_texture),
            texture_info!(json.occlusion_texture),
            texture_info!(json.emissive_texture),
            texture_info!(transmission.transmission_texture),
        ];
        if let Some(specular_glossiness) =
            extensions.and_then(|extensions| extensions.pbr_specular_glossiness.as_ref())
        {
            approximate_specular_glossiness(&mut material, specular_glossiness);
            [texture_infos[0], texture_infos[1]] =
                [texture_info!(specular_glossiness.diffuse_texture), None];
        }
        let factors = Vec4::new(
            material.metallic,
            material.roughness,
            material.normal_scale,
            material.occlusion_strength,
        );
        ensure!(
            factors.is_finite() && material.base_color.is_finite() && material.emissive.is_finite(),
            "a factor of the material \"{}\" is not finite; correct it and re-export the file",
            material.name
        );
        for (slot, texture_info) in material.textures.iter_mut().zip(texture_infos) {
            *slot = texture_info
                .map(|texture_info| self.convert_texture(&texture_info, builder))
                .transpose()?
                .flatten();
        }
        Ok(material)
    }

    fn convert_texture(
        &mut self,
        texture_info: &TextureInfo<'_>,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<Option<TextureRef>> {
        let document = self.buffers.document;
        let texture = resolve_index(&document.textures, texture_info.texture)?;
        let Some(image) = self.load_image(texture, builder)? else { return Ok(None) };
        let sampler =
            texture.sampler.map(|index| resolve_index(&document.samplers, index)).transpose()?;
        let TextureTransform { offset, rotation, scale, tex_coord } =
            parse_extension(texture_info.extensions, "KHR_texture_transform")?.unwrap_or_default();
        let uv_set = tex_coord.unwrap_or(texture_info.uv_set) as usize;
        if uv_set > 1 {
            builder.add_warning("textures on a third or later UV set are skipped");
            return Ok(None);
        }
        // The angle is counter-clockwise on the image, whose v points down.
        let scale = scale.map_or(Vec2::ONE, Vec2::from);
        let transform = Affine2::from_scale_angle_translation(scale, -rotation, offset.into());
        Ok(Some(TextureRef {
            image,
            uv_set,
            transform,
            sampler: sampler.map(read_sampler).unwrap_or_default(),
        }))
    }

    fn load_image(
        &mut self,
        texture: &json::Texture,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<Option<usize>> {
        #[derive(Deserialize)]
        struct TextureExtension {
            source: Index<json::Image>,
        }
        let others = texture.extensions.as_ref().map(|extensions| &extensions.others);
        let extension_source = parse_extension::<TextureExtension>(others, "EXT_texture_webp")?
            .or(parse_extension(others, "KHR_texture_basisu")?)
            .or(parse_extension(others, "EXT_texture_avif")?);
        // The `gltf` crate writes an absent source as the largest index.
        let core_source = Some(texture.source).filter(|source| source.value() != u32::MAX as usize);
        let Some(index) = core_source.or(extension_source.map(|extension| extension.source)) else {
            return Ok(None);
        };
        if let Some(&image_index) = self.images.get(&index.value()) {
            return Ok(image_index);
        }
        let image = resolve_index(&self.buffers.document.images, index)?;
        let name = image.name.clone().unwrap_or_else(|| format!("in image {index}"));
        let image_index = match (image.buffer_view, image.uri.as_deref().map(UriSource::from_uri)) {
            (Some(view), _) => {
                Some(builder.queue_image(name, self.buffers.get_view(view)?.to_vec()))
            }
            (None, Some(Ok(UriSource::Embedded(bytes)))) => Some(builder.queue_image(name, bytes)),
            (None, Some(Ok(UriSource::File(reference)))) => {
                builder.queue_image_file(&builder.directory.clone(), &reference)
            }
            (None, Some(Err(error))) => {
                builder.warn_unreadable_texture(&name, &error);
                None
            }
            (None, None) => {
                builder.add_warning(format!("the texture {name} is missing"));
                None
            }
        };
        self.images.insert(index.value(), image_index);
        Ok(image_index)
    }
}

fn read_sampler(sampler: &json::texture::Sampler) -> SamplerDesc {
    let is_nearest = sampler.mag_filter == Some(Valid(MagFilter::Nearest));
    let (min_filter, mipmap) = match sampler.min_filter {
        Some(Valid(MinFilter::Nearest)) => (Filter::Nearest, None),
        Some(Valid(MinFilter::Linear)) => (Filter::Linear, None),
        Some(Valid(MinFilter::NearestMipmapNearest)) => (Filter::Nearest, Some(Filter::Nearest)),
        Some(Valid(MinFilter::LinearMipmapNearest)) => (Filter::Linear, Some(Filter::Nearest)),
        Some(Valid(MinFilter::NearestMipmapLinear)) => (Filter::Nearest, Some(Filter::Linear)),
        _ => (Filter::Linear, Some(Filter::Linear)),
    };
    SamplerDesc {
        min_filter,
        mipmap,
        mag_filter: if is_nearest { Filter::Nearest } else { Filter::Linear },
        wrap: [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        }),
    }
}

/// Estimates `metallic` as the specular fraction of the reflectance. The
/// specular-glossiness texture has no counterpart, so a material with one becomes a dielectric
/// with half the glossiness.
fn approximate_specular_glossiness(
    material: &mut Material,
    specular_glossiness: &json::extensions::material::PbrSpecularGlossiness,
) {
    let (diffuse, specular) = (
        Vec4::from(specular_glossiness.diffuse_factor.0),
        Vec3::from(specular_glossiness.specular_factor.0),
    );
    material.base_color = diffuse;
    (material.metallic, material.roughness) =
        (0.0, 1.0 - specular_glossiness.glossiness_factor.0 / 2.0);
    if specular_glossiness.specular_glossiness_texture.is_none() {
        material.roughness = 1.0 - specular_glossiness.glossiness_factor.0;
        if specular_glossiness.diffuse_texture.is_none() {
            let excess_specular = (specular.max_element() - DIELECTRIC_REFLECTANCE).max(0.0);
            material.metallic = excess_specular
                / (excess_specular + diffuse.truncate().max_element()).max(f32::EPSILON);
            material.base_color = diffuse.lerp(specular.extend(diffuse.w), material.metallic);
        }
    }
}
