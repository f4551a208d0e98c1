//! Draws the level into HDR color and reversed-Z depth. Start at `scene_renderer.rs`.

mod alpha_texture;
mod cascade;
mod clusters;
mod coverage_buffer;
mod draw_list;
mod environment;
mod frustum_culling;
mod gpu_scene;
mod growable_buffer;
mod instances;
mod layouts;
mod lights;
mod lod;
mod materials;
mod mesh_pass;
mod occlusion_culling;
mod pipeline_key;
mod pipelines;
mod prepared_level;
mod scene_renderer;
mod shadows;
mod sky;
mod textures;
mod triangle_sort;
mod view;
mod visibility;

pub(super) use pipeline_key::{Phase, ShadingMode};
pub use prepared_level::PreparedLevel;
pub use scene_renderer::SceneRenderer;
pub(super) use scene_renderer::SceneTargets;
