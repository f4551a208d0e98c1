//! A true Gaussian blur whose σ animates smoothly from 0 at nearly constant cost, and three other
//! methods for comparison. All work in linear color and mirror the image at its edges.

mod comparison;
mod filter_step;
mod gaussian;
mod pass;
mod settings;

pub use pass::Blur;
pub use settings::{BlurMethod, BlurSettings};
