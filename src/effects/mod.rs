//! The effects. Each is a settings struct and a pass, and is independent of the game.
//!
//! Create a pass once and share it between all views: it caches its pipelines by format and sample
//! count. Then, for each view in each frame, do one of these:
//!
//! - Call `draw`, which records render passes of its own on a [`Target`](crate::gpu::Target).
//! - Call `prepare` with a [`PassDesc`](crate::gpu::PassDesc), then
//!   [`render`](crate::gpu::PreparedPass::render) inside your own render pass.
//!
//! Both are correct any number of times in one submit.

pub mod bloom;
pub mod blur;
pub mod glass;
pub mod greyscale;
pub mod mask;
mod resolution;
pub mod scan;
pub mod stack;

pub use resolution::REFERENCE_HEIGHT_PX;
