//! The conversion from a file's coordinates to meters with +Y up.

use glam::{DAffine3, DMat3, DVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImportOptions {
    /// Meters per unit of the file.
    pub scale: f32,
    /// Whether the file's up is +Z.
    pub z_up: bool,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { scale: 1.0, z_up: false }
    }
}

impl ImportOptions {
    pub(super) fn get_world_from_file(self) -> DAffine3 {
        // `f64::from(0.001_f32)` is inexact enough to move map coordinates by decimeters.
        let scale = self.scale.to_string().parse().unwrap_or(f64::from(self.scale));
        let rotation = match self.z_up {
            true => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
            false => DMat3::IDENTITY,
        };
        DAffine3::from_mat3(rotation * scale)
    }
}
