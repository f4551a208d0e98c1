//! The level's glTF materials.

use serde_json::{Value, json};

/// The discriminant is the glTF material index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    Terrain,
    Stone,
    /// Stone with an occlusion texture, which scales ambient light by baked sky visibility.
    Hall,
    /// Tagged `noise_mask`.
    Causeway,
    Metal,
    /// Double-sided, because grass blades are single triangles.
    Vegetation,
    /// Emissive, and tagged `no_scan`.
    Flame,
    Gold,
}

impl Material {
    /// In discriminant order.
    pub const ALL: [Self; 8] = [
        Self::Terrain,
        Self::Stone,
        Self::Hall,
        Self::Causeway,
        Self::Metal,
        Self::Vegetation,
        Self::Flame,
        Self::Gold,
    ];

    /// The prefix of the exported node names and, in lowercase, the exported material name.
    pub fn get_name(self) -> &'static str {
        match self {
            Self::Terrain => "Land",
            Self::Stone => "Stone",
            Self::Hall => "Hall",
            Self::Causeway => "Causeway",
            Self::Metal => "Metal",
            Self::Vegetation => "Plant",
            Self::Flame => "Flame",
            Self::Gold => "Gold",
        }
    }

    pub fn to_gltf_json(self) -> Value {
        let build_pbr = |metallic: f32, roughness: f32| {
            json!({
                "metallicFactor": metallic,
                "roughnessFactor": roughness,
            })
        };
        let mut material = json!({
            "name": self.get_name().to_lowercase(),
            "pbrMetallicRoughness": build_pbr(0.0, 0.9),
        });
        match self {
            Self::Terrain | Self::Stone => {}
            Self::Hall => material["occlusionTexture"] = json!({ "index": 0 }),
            Self::Causeway => material["extras"] = json!({ "noise_mask": true }),
            Self::Metal => material["pbrMetallicRoughness"] = build_pbr(0.25, 0.5),
            Self::Vegetation => material["doubleSided"] = true.into(),
            Self::Flame => {
                material["emissiveFactor"] = json!([1.0, 0.42, 0.1]);
                material["extensions"] =
                    json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 5.0 } });
                material["extras"] = json!({ "no_scan": true });
            }
            Self::Gold => {
                material["pbrMetallicRoughness"] = build_pbr(0.5, 0.4);
                material["pbrMetallicRoughness"]["baseColorFactor"] = json!([1.0, 0.68, 0.2, 1.0]);
                material["emissiveFactor"] = json!([0.2, 0.1, 0.015]);
            }
        }
        material
    }
}
