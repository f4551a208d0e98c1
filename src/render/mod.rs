//! Turns a level and a [`Frame`] into pixels. `main_path.rs` lists the passes in order.

mod camera;
mod debug;
mod frame;
mod frame_encoder;
mod image_cache;
mod main_path;
mod post;
mod renderer;
mod scene;
mod settings;
mod shaders;
mod view_mode;

pub use camera::{Camera, CameraSettings};
pub use frame::{Frame, ScannableState, SceneSnapshot, VisualSettings};
pub use frame_encoder::{FrameEncoder, PassTime};
pub use post::{PostProcessSettings, StackEffect};
pub use renderer::Renderer;
pub use scene::{PreparedLevel, SceneRenderer};
pub use settings::SceneSettings;
pub use shaders::load_embedded_shaders;
pub use view_mode::ViewMode;
