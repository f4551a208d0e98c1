//! Holes that run across adjacent tiles as one pattern.
//!
//! A masked surface samples a texture at `world_position · tiling + offset` instead of its own UVs,
//! so the rotation and scale of a tile do not matter. Your surface shader calls `mask_alpha` from
//! `shaders/mask.wgsl`, and [`NoiseMask`] provides its bind group. [`MaskTexture::alpha`] is the
//! same lookup on the CPU, for collision.

mod bindings;
mod noise;
mod settings;
mod texture;

pub use bindings::{NoiseMask, PreparedMask};
pub use settings::{AlphaSource, MaskMode, MaskSettings, Projection};
#[cfg(feature = "app")]
pub(crate) use texture::Lookup;
pub use texture::MaskTexture;
