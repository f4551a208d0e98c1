//! Size limits of a level. Each is checked before the corresponding allocation.

use anyhow::{Result, ensure};

/// An inclusive upper bound on one quantity.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub quantity: &'static str,
    pub max: u64,
}

impl Limit {
    pub(super) fn check_count(self, count: u64) -> Result<()> {
        let Self { quantity, max } = self;
        ensure!(
            count <= max,
            "{count} {quantity} exceed the limit of {max}; reduce or split the level"
        );
        Ok(())
    }
}

pub const FILE_BYTES: Limit = Limit { quantity: "bytes in one file", max: 2 << 30 };
/// A glTF file's buffers together, and again its meshopt-compressed views after decompression.
pub const BUFFER_BYTES: Limit = Limit { quantity: "bytes of buffers", max: 2 << 30 };
/// Vertices in all meshes, each mesh counted once, and again for each morph target in use.
pub const STORED_VERTICES: Limit = Limit { quantity: "stored vertices", max: 30_000_000 };
/// Triangles in all meshes, each mesh counted once.
pub const STORED_TRIANGLES: Limit = Limit { quantity: "stored triangles", max: 30_000_000 };
/// Triangles with every instance counted.
pub const DRAWN_TRIANGLES: Limit = Limit { quantity: "instanced triangles", max: 500_000_000 };
/// Each primitive of each mesh instance counts.
pub const INSTANCES: Limit = Limit { quantity: "instances", max: 2_000_000 };
pub const NODE_DEPTH: Limit = Limit { quantity: "levels of nested nodes", max: 1000 };
pub const FACE_VERTICES: Limit = Limit { quantity: "vertices in one face", max: 10_000 };
/// The larger dimension of an image.
pub const IMAGE_DIMENSION: Limit = Limit { quantity: "pixels in one image dimension", max: 16_384 };
/// All images together.
pub const IMAGE_PIXELS: Limit = Limit { quantity: "pixels in all images", max: 2 << 30 };
/// The largest absolute vertex coordinate.
pub const COORDINATE_M: Limit =
    Limit { quantity: "meters between a vertex and the origin", max: 1_000_000_000 };
