//! Node transforms in `f64`. The `gltf` crate reads `f32`, which rounds map coordinates.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct NodeTransform {
    pub matrix: Option<[f64; 16]>,
    pub scale: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub translation: Option<[f64; 3]>,
}

impl NodeTransform {
    pub fn to_affine(&self) -> DAffine3 {
        match &self.matrix {
            Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
            None => DAffine3::from_scale_rotation_translation(
                self.scale.map_or(DVec3::ONE, DVec3::from),
                DQuat::from_vec4(
                    DVec4::from(self.rotation.unwrap_or_default()).normalize_or(DVec4::W),
                ),
                self.translation.unwrap_or_default().into(),
            ),
        }
    }
}
