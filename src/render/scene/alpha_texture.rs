//! Prepares a base color image whose alpha is used, so that filtering it gives correct results.

use egui::ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8};
use image::RgbaImage;

/// Returns `image` with its sRGB color multiplied by alpha, in linear space. Transparent texels
/// then add no color to a filtered sample.
pub(super) fn premultiply_alpha(image: &RgbaImage) -> RgbaImage {
    let mut premultiplied = image.clone();
    for image::Rgba([color @ .., alpha]) in premultiplied.pixels_mut() {
        *color = match *alpha {
            u8::MAX => *color,
            0 => [0; 3],
            _ => color.map(|channel| {
                gamma_u8_from_linear_f32(
                    linear_f32_from_gamma_u8(channel) * f32::from(*alpha) / 255.0,
                )
            }),
        };
    }
    premultiplied
}

/// Returns `image` after an alpha test, premultiplied. The alpha of its mipmaps is then coverage.
pub(super) fn apply_alpha_test(image: &RgbaImage, min_alpha: u8) -> RgbaImage {
    let mut tested = image.clone();
    for image::Rgba(texel) in tested.pixels_mut() {
        *texel =
            if texel[3] >= min_alpha { [texel[0], texel[1], texel[2], u8::MAX] } else { [0; 4] };
    }
    tested
}
