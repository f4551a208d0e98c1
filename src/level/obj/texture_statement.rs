//! The arguments of an MTL texture statement: a file name, and options such as `-s 2 2 1`.

use glam::{Affine2, Vec2};

use super::mtl::parse_decimal;
use crate::level::{SamplerDesc, TextureRef, Wrap};

const KEYWORD_OPTIONS: [&str; 7] =
    ["-blendu", "-blendv", "-cc", "-clamp", "-colorspace", "-imfchan", "-type"];
const NUMERIC_OPTIONS: [&str; 7] = ["-bm", "-boost", "-mm", "-o", "-s", "-t", "-texres"];

pub(super) struct TextureStatement<'a> {
    pub file_name: &'a str,
    pub bump_multiplier: f32,
    scale: Vec2,
    offset: Vec2,
    wrap: Wrap,
}

impl<'a> TextureStatement<'a> {
    pub fn from_arguments(arguments: &'a str) -> Self {
        let mut statement = Self {
            file_name: "",
            bump_multiplier: 1.0,
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
            wrap: Wrap::Repeat,
        };
        let mut name_start = None;
        let mut tokens = arguments.split_whitespace().peekable();
        while let Some(token) = tokens.next() {
            let option = token.to_ascii_lowercase();
            if KEYWORD_OPTIONS.contains(&&*option) {
                let is_on = tokens.next().is_some_and(|value| value.eq_ignore_ascii_case("on"));
                if option == "-clamp" && is_on {
                    statement.wrap = Wrap::Clamp;
                }
            } else if NUMERIC_OPTIONS.contains(&&*option) {
                let take_number = || tokens.next_if_map(|token| parse_decimal(token).ok_or(token));
                let numbers: Vec<f32> = std::iter::from_fn(take_number).take(3).collect();
                let get_pair = |default| {
                    Vec2::from([0, 1].map(|index| numbers.get(index).copied().unwrap_or(default)))
                };
                match &*option {
                    "-s" => statement.scale = get_pair(1.0),
                    "-o" => statement.offset = get_pair(0.0),
                    "-bm" => statement.bump_multiplier = get_pair(1.0).x,
                    _ => {}
                }
            } else {
                // A name can contain spaces, so it extends from its first token to its last.
                let offset = token.as_ptr().addr() - arguments.as_ptr().addr();
                let start = *name_start.get_or_insert(offset);
                statement.file_name = arguments[start..offset + token.len()].trim_matches('"');
            }
        }
        statement
    }

    pub fn to_texture_ref(&self, image: usize) -> TextureRef {
        // The options apply to UVs whose v points up.
        let flip = Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0), 0.0, Vec2::Y);
        let transform =
            flip * Affine2::from_scale_angle_translation(self.scale, 0.0, self.offset) * flip;
        let sampler = SamplerDesc { wrap: [self.wrap; 2], ..Default::default() };
        TextureRef { image, uv_set: 0, transform, sampler }
    }
}
