//! Converts MTL definitions to metallic-roughness materials.

use std::collections::HashMap;

use anyhow::Result;
use glam::{Vec3, Vec4};

use super::{
    derived_images::DerivedImages,
    mtl::{MaterialDefinition, MaterialLibrary, parse_decimal},
    texture_statement::TextureStatement,
};
use crate::level::{AlphaMode, Material, TextureRef, TextureSlot, builder::LevelBuilder};

/// In order of precedence.
const NORMAL_KEYWORDS: [&str; 4] = ["norm", "map_kn", "map_bump", "bump"];
const COLOR_KEYWORDS: [&str; 3] = ["map_kd", "map_ke", "map_d"];

struct MaterialConverter<'a> {
    name: &'a str,
    definition: &'a MaterialDefinition,
    /// Each texture with its `-bm` value, by keyword.
    textures: HashMap<&'static str, (TextureRef, f32)>,
}

/// Returns a material for each request: a name, and whether the mesh has vertex colors.
pub(super) fn create_materials<'a>(
    library: &MaterialLibrary,
    requests: impl Iterator<Item = (&'a str, bool)>,
    builder: &mut LevelBuilder<'_>,
) -> Result<Vec<Material>> {
    for definition in library.definitions.values() {
        warn_about_missing_textures(definition, builder);
    }
    let (mut materials, mut converters) = (Vec::new(), Vec::new());
    for (name, has_vertex_colors) in requests {
        let mut material = Material { name: name.into(), ..Default::default() };
        if has_vertex_colors {
            material.base_color = Vec4::ONE;
        }
        match library.find_definition(name) {
            Some(definition) => {
                converters
                    .push((materials.len(), MaterialConverter::new(name, definition, builder)));
            }
            None if name.is_empty() => {}
            None => builder.add_warning(format!("the material {name} is missing")),
        }
        materials.push(material);
    }
    // The meaning of `map_d` and `bump` depends on the image content.
    builder.decode_images()?;
    let mut derived_images = DerivedImages::default();
    for (index, mut converter) in converters {
        converter
            .textures
            .retain(|_, (texture, _)| !builder.level.images[texture.image].is_empty());
        converter.apply_factors(&mut materials[index], builder);
        converter.apply_textures(&mut materials[index], &mut derived_images, builder)?;
    }
    Ok(materials)
}

fn warn_about_missing_textures(definition: &MaterialDefinition, builder: &mut LevelBuilder<'_>) {
    for (keyword, arguments) in &definition.arguments_by_keyword {
        if keyword.starts_with("map_")
            || ["bump", "norm", "disp", "decal", "refl"].contains(&keyword.as_str())
        {
            let statement = TextureStatement::from_arguments(arguments);
            builder.find_texture(&definition.directory, statement.file_name);
        }
    }
}

impl<'a> MaterialConverter<'a> {
    /// Queues the definition's images for decoding.
    fn new(
        name: &'a str,
        definition: &'a MaterialDefinition,
        builder: &mut LevelBuilder<'_>,
    ) -> Self {
        let queue_texture = |keyword| {
            let statement =
                TextureStatement::from_arguments(definition.arguments_by_keyword.get(keyword)?);
            let image = builder.queue_image_file(&definition.directory, statement.file_name)?;
            Some((keyword, (statement.to_texture_ref(image), statement.bump_multiplier)))
        };
        let keywords = COLOR_KEYWORDS.into_iter().chain(NORMAL_KEYWORDS);
        Self { name, definition, textures: keywords.filter_map(queue_texture).collect() }
    }

    fn apply_factors(&self, material: &mut Material, builder: &mut LevelBuilder<'_>) {
        let mut diffuse = self.parse_color("kd", builder);
        if let Some(color) = diffuse.as_mut().filter(|color| color.max_element() > 2.0) {
            builder.add_warning(format!(
                "Kd of the material {} is {color}, expected 0 to 1, so it is read as 0 to 255",
                self.name
            ));
            *color = (*color / 255.0).min(Vec3::ONE);
        }
        // A factor multiplies its texture, but exporters also write black for "texture only".
        let get_factor = |factor: Option<Vec3>, keyword| match self.textures.contains_key(keyword) {
            true => factor.filter(|&factor| factor != Vec3::ZERO).or(Some(Vec3::ONE)),
            false => factor,
        };
        let color = get_factor(diffuse, "map_kd").unwrap_or(material.base_color.truncate());
        material.emissive =
            get_factor(self.parse_color("ke", builder), "map_ke").unwrap_or_default();

        let mut parse_scalar = |keyword| self.parse_color(keyword, builder).map(|color| color.x);
        // Photogrammetry tools write `Tr 1` for opaque, and an invisible material has no use.
        let from_transparency = parse_scalar("tr").filter(|&tr| tr < 1.0).map(|tr| 1.0 - tr);
        let opacity = parse_scalar("d").or(from_transparency).unwrap_or(1.0);
        // Blinn-Phong exponent to GGX roughness: alpha = sqrt(2 / (Ns + 2)) = roughness².
        let from_exponent = parse_scalar("ns").map(|exponent| (2.0 / (exponent + 2.0)).powf(0.25));
        material.base_color = color.extend(opacity);
        material.roughness = parse_scalar("pr").or(from_exponent).unwrap_or(material.roughness);
        material.metallic = parse_scalar("pm").unwrap_or(0.0);
        if opacity < 1.0 {
            material.alpha = AlphaMode::Blend;
        } else if self.definition.arguments_by_keyword.contains_key("map_d") {
            material.alpha = AlphaMode::Cutout(0.5);
        }
    }

    fn apply_textures(
        &self,
        material: &mut Material,
        derived_images: &mut DerivedImages,
        builder: &mut LevelBuilder<'_>,
    ) -> Result<()> {
        let get_texture = |keyword| self.textures.get(keyword).map(|(texture, _)| texture.clone());
        let mut base_color = get_texture("map_kd");
        let color_image = base_color.as_ref().map(|texture| texture.image);
        // If both statements name one image, its own alpha channel is the opacity.
        if let Some(opacity) =
            get_texture("map_d").filter(|opacity| Some(opacity.image) != color_image)
        {
            let image = derived_images.merge_opacity(color_image, opacity.image, builder)?;
            if base_color.as_ref().is_some_and(|color| color.transform != opacity.transform) {
                builder.add_warning(format!(
                    "map_d of the material {} uses the -s and -o options of map_Kd, not its own",
                    self.name
                ));
            }
            base_color = Some(TextureRef { image, ..base_color.unwrap_or(opacity) });
        }
        material.textures[TextureSlot::BaseColor as usize] = base_color;
        material.textures[TextureSlot::Emissive as usize] = get_texture("map_ke");

        let normal_texture =
            NORMAL_KEYWORDS.iter().find_map(|keyword| self.textures.get_key_value(keyword));
        if let Some((keyword, (texture, bump_multiplier))) = normal_texture {
            // By the specification a bump texture is a height map, but Blender writes normal maps.
            let image = match keyword.ends_with("bump") {
                true => derived_images.convert_to_normal_map(texture.image, builder)?,
                false => texture.image,
            };
            material.textures[TextureSlot::Normal as usize] =
                Some(TextureRef { image, ..*texture });
            material.normal_scale = *bump_multiplier;
        }
        Ok(())
    }

    /// Parses three numbers, or one for all three channels. Warns about anything else.
    fn parse_color(&self, keyword: &str, builder: &mut LevelBuilder<'_>) -> Option<Vec3> {
        let arguments = self.definition.arguments_by_keyword.get(keyword)?;
        let tokens = arguments.split_whitespace().filter(|token| !["xyz", "-halo"].contains(token));
        match tokens.take(3).map(parse_decimal).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[gray]) => Some(Vec3::splat(gray.max(0.0))),
            Some(&[red, green, blue]) => Some(Vec3::new(red, green, blue).max(Vec3::ZERO)),
            _ => {
                builder.add_warning(format!(
                    "\"{keyword} {arguments}\" in the material {} is ignored, expected 1 or 3 numbers",
                    self.name
                ));
                None
            }
        }
    }
}
