//! A ring that sweeps over the scene, drawn from the depth buffer alone.
//!
//! The CPU computes the frustum's four far corners ([`Frustum`]). The rasterizer interpolates them
//! into a ray for every pixel, and the shader reconstructs `position = eye + linear_depth · ray`.
//! A pixel's color is a function of its distance from the pulse's origin. Start at [`Scan`].

mod classic;
mod debug;
mod frustum;
mod input;
mod pass;
mod pulse;
mod settings;
mod survey;
mod uniforms;

pub use debug::{ScanDebugMode, ScanDebugPass};
pub use frustum::Frustum;
pub use input::ScanInput;
pub use pass::Scan;
pub use pulse::{MAX_PULSES, Pulse};
pub use settings::{ScanSettings, ScanStyle};
