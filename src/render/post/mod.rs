//! Post-processing: from the scene's HDR color to the displayed image.

mod effect_stack;
mod fxaa;
mod menu_glass;
mod present;
mod tonemap;

pub(super) use effect_stack::EffectStack;
pub use effect_stack::{PostProcessSettings, StackEffect};
pub(super) use fxaa::FxaaPass;
pub(super) use menu_glass::MenuGlass;
pub(super) use present::PresentPass;
pub(super) use tonemap::TonemapPass;
