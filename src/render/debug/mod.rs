//! The debug views. They call the main path's passes; the main path never calls them.

mod debug_renderer;
mod debug_view;
mod frustum_gizmo;

pub(super) use debug_renderer::DebugRenderer;
