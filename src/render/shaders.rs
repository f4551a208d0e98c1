//! The game's shaders, which an effects-only build does not embed.

use crate::gpu::{Shaders, embed_shaders};

/// Returns the effects' shaders plus the game's.
pub fn load_embedded_shaders() -> Shaders {
    let mut shaders = Shaders::default();
    for (name, source) in embed_shaders![
        "debug/debug_view",
        "debug/frustum_gizmo",
        "post/fxaa",
        "post/present",
        "post/tonemap",
        "scene/atmosphere",
        "scene/bindings",
        "scene/lighting",
        "scene/material",
        "scene/mesh",
        "scene/mipmap",
        "scene/shadow",
        "scene/sky",
        "scene/surface",
    ] {
        shaders.insert(name, source.into());
    }
    shaders
}

#[cfg(test)]
#[track_caller]
pub(super) fn assert_uniform_layout<T>(shader_name: &str)
where
    T: encase::ShaderType + Default + std::fmt::Debug,
{
    crate::gpu::assert_uniform_layout::<T>(&load_embedded_shaders(), shader_name);
}
