//! Settings, declared once.
//!
//! The [`settings!`] macro takes each setting's name, type, default, range, unit and help, and
//! generates a plain struct plus its [`SettingsReflect`] implementation. The panel, the TOML files,
//! `--set` and the settings reference all use that reflection.

mod declare;
mod layer;
mod reflect;
mod value;

#[cfg(feature = "app")]
pub(crate) use declare::sections;
pub use layer::{Layer, apply_layers};
#[doc(hidden)]
pub use reflect::assign_checked;
pub use reflect::{Field, SetError, SettingsReflect};
pub use value::{Choice, Kind, Rgb, Setting, Value};

#[doc(inline)]
pub use crate::{__choice as choice, __settings as settings};
