//! The macros that declare settings.

/// Declares a settings struct, its `Default` and its [`SettingsReflect`](crate::settings::SettingsReflect)
/// implementation. The range and the unit are optional.
///
/// ```
/// use scanwave::settings::{SettingsReflect, Value, settings};
///
/// settings! {
///     pub struct PixelateSettings {
///         /// The size of a block.
///         block_size: f32 = 8.0, 1.0..=64.0, "px";
///     }
/// }
///
/// let mut settings = PixelateSettings::default();
/// assert!(settings.set("block_size", &Value::Number(100.0)).is_err());
/// assert_eq!(settings.get("block_size"), Some(Value::Number(8.0)));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __settings {
    (
        $(#[$meta:meta])*
        pub struct $section:ident {$(
            $(#[doc = $help:literal])+
            $name:ident: $type:ty = $default:expr $(, $range:expr $(, $unit:literal)?)?;
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $section {$(
            $(#[doc = $help])+
            #[doc = concat!(
                "\n\nDefault `", stringify!($default), "`"
                $(, ", range `", stringify!($range), "`" $(, " ", $unit)?)?, "."
            )]
            pub $name: $type,
        )+}

        impl Default for $section {
            fn default() -> Self {
                Self { $($name: $default),+ }
            }
        }

        impl $crate::settings::SettingsReflect for $section {
            fn fields(&self) -> Vec<$crate::settings::Field> {
                use $crate::settings::{Field, Setting};
                vec![$(Field {
                    key: stringify!($name).into(),
                    help: concat!($($help),+).trim().into(),
                    unit: concat!("" $($(, $unit)?)?),
                    range: None $(.or(Some($range)))?,
                    kind: <$type>::KIND,
                    value: self.$name.to_value(),
                }),+]
            }

            fn get(&self, key: &str) -> Option<$crate::settings::Value> {
                match key {
                    $(stringify!($name) => Some($crate::settings::Setting::to_value(&self.$name)),)+
                    _ => None,
                }
            }

            fn set(
                &mut self,
                key: &str,
                value: &$crate::settings::Value,
            ) -> Result<(), $crate::settings::SetError> {
                match key {
                    $(stringify!($name) => $crate::settings::assign_checked(
                        &mut self.$name,
                        value,
                        None $(.or(Some($range)))?,
                        concat!("" $($(, $unit)?)?),
                    ),)+
                    _ => Err($crate::settings::SetError::UnknownKey),
                }
            }
        }
    };
}

/// Implements [`SettingsReflect`](super::SettingsReflect) with `section.name` keys. Each line is
/// `"section" => path.to.field`. Several structs can share a section, and the section `""` includes
/// a struct that has sections of its own.
#[cfg(feature = "app")]
macro_rules! sections {
    ($owner:ty { $($section:literal => $($path:ident).+,)+ }) => {
        const _: () = {
            use $crate::settings::{Field, SetError, SettingsReflect, Value};

            fn strip_section<'a>(key: &'a str, section: &str) -> Option<&'a str> {
                match section {
                    "" => Some(key),
                    _ => key.strip_prefix(section)?.strip_prefix('.'),
                }
            }

            impl SettingsReflect for $owner {
                fn fields(&self) -> Vec<Field> {
                    let mut fields = Vec::new();
                    $(for mut field in self.$($path).+.fields() {
                        field.key.insert_str(0, concat!($section, ".").trim_start_matches('.'));
                        fields.push(field);
                    })+
                    fields
                }

                fn get(&self, key: &str) -> Option<Value> {
                    None$(.or_else(|| self.$($path).+.get(strip_section(key, $section)?)))+
                }

                fn set(&mut self, key: &str, value: &Value) -> Result<(), SetError> {
                    $(match strip_section(key, $section).map(|name| self.$($path).+.set(name, value)) {
                        None | Some(Err(SetError::UnknownKey)) => {}
                        Some(result) => return result,
                    })+
                    Err(SetError::UnknownKey)
                }
            }
        };
    };
}

/// Declares an enum whose variants have names in files and on the command line.
#[doc(hidden)]
#[macro_export]
macro_rules! __choice {
    (
        $(#[$meta:meta])*
        pub enum $choice:ident { $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $choice { $($(#[$variant_meta])* $variant,)+ }

        impl $crate::settings::Choice for $choice {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($name),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

#[cfg(feature = "app")]
pub(crate) use sections;
