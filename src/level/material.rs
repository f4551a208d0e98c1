//! Metallic-roughness materials, as glTF defines them.

use glam::{Affine2, Vec3, Vec4};

/// Colors are linear.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Matched against the patterns of `mask.materials`.
    pub name: String,
    pub base_color: Vec4,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    pub emissive: Vec3,
    /// Scales x and y of the tangent-space normal.
    pub normal_scale: f32,
    /// The weight of the occlusion texture, from 0 to 1.
    pub occlusion_strength: f32,
    /// The fraction of light that passes through: `KHR_materials_transmission`.
    pub transmission: f32,
    pub alpha: AlphaMode,
    pub double_sided: bool,
    /// Outputs the base color without lighting.
    pub unlit: bool,
    /// Indexed by [`TextureSlot`].
    pub textures: [Option<TextureRef>; TextureSlot::ALL.len()],
}

impl Default for Material {
    /// A rough mid-gray dielectric, for geometry without a material.
    fn default() -> Self {
        Self {
            name: String::new(),
            base_color: Vec3::splat(0.5).extend(1.0),
            metallic: 0.0,
            roughness: 0.9,
            emissive: Vec3::ZERO,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            transmission: 0.0,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
            textures: Default::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    Opaque,
    /// Fragments with alpha below this cutoff are discarded.
    Cutout(f32),
    Blend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureSlot {
    /// sRGB color and alpha.
    BaseColor,
    /// Roughness in green, metalness in blue.
    MetallicRoughness,
    /// A tangent-space normal.
    Normal,
    /// Ambient occlusion in red.
    Occlusion,
    /// sRGB emissive color.
    Emissive,
    /// Transmission in red.
    Transmission,
}

impl TextureSlot {
    /// In the order of [`Material::textures`].
    pub const ALL: [Self; 6] = [
        Self::BaseColor,
        Self::MetallicRoughness,
        Self::Normal,
        Self::Occlusion,
        Self::Emissive,
        Self::Transmission,
    ];

    /// Whether the image holds sRGB color, as opposed to linear data.
    pub fn is_color(self) -> bool {
        matches!(self, Self::BaseColor | Self::Emissive)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TextureRef {
    /// Indexes [`super::Level::images`].
    pub image: usize,
    /// Indexes [`super::Mesh::uvs`].
    pub uv_set: usize,
    /// Applied to the UVs before sampling.
    pub transform: Affine2,
    pub sampler: SamplerDesc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SamplerDesc {
    pub mag_filter: Filter,
    pub min_filter: Filter,
    /// The filter between mip levels. `None` samples only level 0.
    pub mipmap: Option<Filter>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
}

impl Default for SamplerDesc {
    fn default() -> Self {
        let filter = Filter::Linear;
        Self {
            mag_filter: filter,
            min_filter: filter,
            mipmap: Some(filter),
            wrap: Default::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    #[default]
    Linear,
    Nearest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}
