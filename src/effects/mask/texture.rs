//! The mask's texture, and the CPU equivalent of `mask_alpha` in `shaders/mask.wgsl`.

use std::sync::Arc;

use glam::{IVec3, UVec2, UVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use half::f16;

use super::{
    noise,
    settings::{AlphaSource, MaskSettings, Projection},
};

const REC709_LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
const TRIPLANAR_SHARPNESS: f32 = 8.0;

/// How `mask_alpha` maps a position to texture coordinates. The WGSL constants have this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Lookup {
    #[default]
    Volume,
    Triplanar,
    Xy,
}

/// A 3D noise texture, or an image with a depth of one texel. Cloning is cheap, and only clones
/// compare equal.
#[derive(Clone, Debug)]
pub struct MaskTexture {
    pub(super) size: UVec3,
    pub(super) texels: Arc<[[f16; 4]]>,
}

impl PartialEq for MaskTexture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.texels, &other.texels)
    }
}

impl MaskTexture {
    /// The largest width or height of an image: WebGPU's baseline limit for 3D textures.
    pub const MAX_DIMENSION: u32 = 2048;

    /// Generates fractal noise that tiles on all three axes. Alpha holds a different pattern.
    pub fn generated() -> Self {
        let dimension = noise::DIMENSION;
        let noise: Vec<f16> = noise::generate_volume().into_iter().map(f16::from_f32).collect();
        let texels = (0..noise.len()).map(|index| {
            let (x, y, z) =
                (index % dimension, index / dimension % dimension, index / (dimension * dimension));
            let (grey, rotated) = (noise[index], noise[y + dimension * (z + dimension * x)]);
            [grey, grey, grey, rotated]
        });
        Self { size: UVec3::splat(dimension as u32), texels: texels.collect() }
    }

    /// Converts an image, row by row from the top. Values are used as stored, without sRGB decoding.
    ///
    /// # Panics
    /// If `pixels` does not fill `size`, or a dimension is 0 or above [`Self::MAX_DIMENSION`].
    pub fn from_image(size: UVec2, pixels: &[[f32; 4]]) -> Self {
        assert!(size.min_element() > 0 && size.max_element() <= Self::MAX_DIMENSION);
        assert_eq!(pixels.len(), size.element_product() as usize);
        let texels = pixels.iter().map(|pixel| pixel.map(f16::from_f32));
        Self { size: size.extend(1), texels: texels.collect() }
    }

    /// Returns the mask's alpha, before the threshold, on a surface at `world` with a unit `normal`.
    pub fn alpha(&self, settings: &MaskSettings, world: Vec3, normal: Vec3) -> f32 {
        let sample_plane = |plane: Vec2, depth: f32| {
            self.sample_trilinear((plane * settings.tiling + settings.offset).extend(depth))
        };
        let texel = match self.select_lookup(settings) {
            Lookup::Volume => sample_plane(world.xz(), world.y * settings.tiling.x),
            Lookup::Xy => sample_plane(world.xy(), 0.0),
            Lookup::Triplanar => {
                let weights = normal.abs().powf(TRIPLANAR_SHARPNESS);
                let sum = sample_plane(world.zy(), 0.0) * weights.x
                    + sample_plane(world.xz(), 0.0) * weights.y
                    + sample_plane(world.xy(), 0.0) * weights.z;
                sum / weights.element_sum()
            }
        };
        match settings.source {
            AlphaSource::Grey => texel.truncate().dot(REC709_LUMINANCE),
            AlphaSource::Alpha => texel.w,
            AlphaSource::Length => texel.truncate().length().min(1.0),
        }
    }

    pub(crate) fn select_lookup(&self, settings: &MaskSettings) -> Lookup {
        match settings.projection {
            Projection::Xy => Lookup::Xy,
            Projection::World if self.size.z > 1 => Lookup::Volume,
            Projection::World => Lookup::Triplanar,
        }
    }

    /// Emulates a sampler with linear filtering and the repeat address mode.
    fn sample_trilinear(&self, uvw: Vec3) -> Vec4 {
        let size = self.size.as_ivec3();
        // Texel centers are at half-integer coordinates.
        let position = uvw.fract_gl() * self.size.as_vec3() - 0.5;
        noise::interpolate_trilinear(position.fract_gl(), |corner: IVec3| {
            let coordinates = (position.floor().as_ivec3() + corner).rem_euclid(size);
            let texel = self.texels
                [(coordinates.x + size.x * (coordinates.y + size.y * coordinates.z)) as usize];
            Vec4::from_array(texel.map(f16::to_f32))
        })
    }
}
