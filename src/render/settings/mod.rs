//! The settings that the scene's passes read, up to and including tonemapping.

mod environment;
mod scene;

pub(super) use environment::LightSettings;
pub use scene::SceneSettings;
pub(super) use scene::TonemapSettings;
