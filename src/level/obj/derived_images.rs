//! Converts MTL's opacity and height maps to the images that a metallic-roughness material uses.

use std::collections::HashMap;

use anyhow::Result;
use glam::{I64Vec3, Vec3};
use image::{Pixel, Rgba, RgbaImage, imageops};

use crate::level::builder::LevelBuilder;

/// Caches indices into `Level::images`, so that materials share each derived image.
#[derive(Default)]
pub(super) struct DerivedImages {
    by_color_and_opacity: HashMap<(Option<usize>, usize), usize>,
    by_bump_image: HashMap<usize, usize>,
}

impl DerivedImages {
    /// Returns an image with the RGB of `color`, or white, and with `opacity` as its alpha.
    pub fn merge_opacity(
        &mut self,
        color: Option<usize>,
        opacity: usize,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<usize> {
        if let Some(&index) = self.by_color_and_opacity.get(&(color, opacity)) {
            return Ok(index);
        }
        let [a, b] = [color.unwrap_or(opacity), opacity].map(|index| &builder.level.images[index]);
        let (width, height) = (a.width().max(b.width()), a.height().max(b.height()));
        builder.reserve_pixels((width, height))?;

        let images = &mut builder.level.images;
        let resize =
            |index: usize| imageops::resize(&images[index], width, height, imageops::Triangle);
        let mut merged =
            color.map_or_else(|| RgbaImage::from_pixel(width, height, Rgba([u8::MAX; 4])), resize);
        let has_alpha = images[opacity].pixels().any(|texel| texel[3] < u8::MAX);
        for (texel, opacity) in merged.pixels_mut().zip(resize(opacity).pixels()) {
            texel[3] = if has_alpha { opacity[3] } else { opacity.to_luma()[0] };
        }
        images.push(merged);
        self.by_color_and_opacity.insert((color, opacity), images.len() - 1);
        Ok(images.len() - 1)
    }

    /// Returns `bump` itself if it is a normal map, and otherwise treats it as a height map.
    pub fn convert_to_normal_map(
        &mut self,
        bump: usize,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<usize> {
        if let Some(&index) = self.by_bump_image.get(&bump) {
            return Ok(index);
        }
        let mut index = bump;
        if !is_normal_map(&builder.level.images[bump]) {
            builder.reserve_pixels(builder.level.images[bump].dimensions())?;
            let images = &mut builder.level.images;
            index = images.len();
            images.push(differentiate_height_map(&images[bump]));
        }
        self.by_bump_image.insert(bump, index);
        Ok(index)
    }
}

/// Tangent-space normals point along +Z on average, so their image is predominantly blue.
fn is_normal_map(image: &RgbaImage) -> bool {
    const MIN_MEAN_BLUE_EXCESS: i64 = 16;
    let to_rgb = |&Rgba([red, green, blue, _]): &Rgba<u8>| {
        I64Vec3::new(red.into(), green.into(), blue.into())
    };
    let mean = image.pixels().map(to_rgb).sum::<I64Vec3>() / image.pixels().len() as i64;
    mean.z > mean.x.midpoint(mean.y) + MIN_MEAN_BLUE_EXCESS
}

/// Returns the normal map of a tiling height map, by central differences.
fn differentiate_height_map(image: &RgbaImage) -> RgbaImage {
    /// The height of white, as a fraction of the texture's width. MTL defines no unit for it.
    const HEIGHT_RANGE: f32 = 0.01;
    let (width, height) = image.dimensions();
    let heights = imageops::grayscale(image);
    let get_height = |x: u32, y: u32| f32::from(heights[(x % width, y % height)][0]) / 255.0;
    let slope_scale = HEIGHT_RANGE * width as f32 / 2.0;
    RgbaImage::from_fn(width, height, |x, y| {
        // The tangent frame's y points up the image.
        let slope_x = (get_height(x + 1, y) - get_height(x + width - 1, y)) * slope_scale;
        let slope_y = (get_height(x, y + height - 1) - get_height(x, y + 1)) * slope_scale;
        let normal = Vec3::new(-slope_x, -slope_y, 1.0).normalize();
        Rgba((normal * 127.5 + 127.5).round().as_u8vec3().extend(u8::MAX).into())
    })
}
