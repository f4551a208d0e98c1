//! The wgpu helpers that the effects share.
//!
//! | Type | Responsibility |
//! |---|---|
//! | [`Gpu`] | the host's device and queue |
//! | [`Target`], [`PassDesc`] | where an effect draws: a texture region, or the host's render pass |
//! | [`ScreenPass`] | a fragment shader with its cached pipelines and bind groups |
//! | [`PreparedPass`] | one view's draw calls, ready to record |

mod binding;
mod blit;
mod cache;
mod context;
mod draw;
mod lease;
mod pass_desc;
mod prepared_pass;
mod readback;
mod screen_pass;
mod shaders;
mod target;
mod target_pool;
mod uniform;
#[cfg(test)]
mod uniform_layout;

pub(crate) use binding::{Binding, create_bind_group, create_bind_group_layout};
pub(crate) use blit::Blitter;
pub use context::Gpu;
pub use draw::{Draw, DrawArgs};
pub(crate) use lease::Lease;
pub use pass_desc::{PassDesc, Rect};
pub use prepared_pass::PreparedPass;
pub use readback::{read_bytes, read_pixels};
pub use screen_pass::{ScreenPass, ScreenShader, TextureAccess};
pub use shaders::Shaders;
#[cfg(feature = "app")]
pub(crate) use shaders::embed_shaders;
pub use target::{HDR_FORMAT, Target};
pub use target_pool::TargetPool;
pub(crate) use uniform::{UniformPool, create_uniform_buffer, encode_uniform};
#[cfg(test)]
pub(crate) use uniform_layout::assert_uniform_layout;
