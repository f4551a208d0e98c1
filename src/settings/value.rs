//! The types a setting can have, and the untyped [`Value`] they all convert to.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

/// A setting's value without its Rust type.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A boolean.
    Bool(bool),
    /// One number.
    Number(f32),
    /// A vector or a color.
    Numbers(Vec<f32>),
    /// A path or the name of a choice.
    Text(String),
    /// Several names.
    List(Vec<String>),
}

impl Value {
    /// Returns the numeric components, if any.
    pub fn get_numbers(&self) -> &[f32] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Numbers(numbers) => numbers,
            _ => &[],
        }
    }
}

/// The type of a setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A boolean.
    Bool,
    /// One number.
    Number,
    /// Two numbers; a single number sets both.
    Pair,
    /// Linear red, green and blue.
    Color,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// An ordered subset of these names.
    Order(&'static [&'static str]),
    /// The path of a file; empty for none.
    Path,
    /// The name of a physical key.
    Key,
    /// Free-form names.
    List,
}

impl Kind {
    /// Describes the valid values, to follow the word "expected".
    pub fn describe(self, range: Option<&RangeInclusive<f32>>, unit: &str) -> String {
        let description = match self {
            Self::Bool => "true or false".into(),
            Self::Number => "a number".into(),
            Self::Pair => "one or two numbers".into(),
            Self::Color => "linear red, green and blue".into(),
            Self::Choice(names) => format!("one of {}", names.join(", ")),
            Self::Order(names) => format!("a list of {}, each at most once", names.join(", ")),
            Self::Path => "a file's path".into(),
            Self::Key => "a key's name, such as KeyE, Space or ArrowUp".into(),
            Self::List => "a list of names".into(),
        };
        let Some(range) = range else { return description };
        let with_range = format!("{description} from {} to {} {unit}", range.start(), range.end());
        with_range.trim_end().into()
    }
}

/// A type that a setting can have.
pub trait Setting: Sized {
    /// Selects the TOML syntax and the editor widget.
    const KIND: Kind;
    /// Converts to an untyped value.
    fn to_value(&self) -> Value;
    /// Converts from an untyped value, or returns `None` if the types differ.
    fn from_value(value: &Value) -> Option<Self>;
}

/// An enum with named variants.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every variant.
    const ALL: &'static [Self];
    /// Their names, in the same order.
    const NAMES: &'static [&'static str];

    /// This variant's name.
    fn name(self) -> &'static str;

    /// Returns the variant called `name`.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.name() == name)
    }
}

/// A linear RGB color.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub f32, pub f32, pub f32);

impl Rgb {
    /// Returns the color as a vector, scaled by `intensity`.
    pub fn scale_by(self, intensity: f32) -> Vec3 {
        Vec3::from(self) * intensity
    }
}

impl From<Rgb> for Vec3 {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        Self::new(red, green, blue)
    }
}

/// Implements [`Setting`] from a kind and the two directions of the conversion.
macro_rules! setting {
    ($type:ty, $kind:expr, |$this:ident| $to_value:expr, $($shape:pat => $typed:expr),+) => {
        impl Setting for $type {
            const KIND: Kind = $kind;

            fn to_value(&self) -> Value {
                let $this = self;
                $to_value
            }

            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    $($shape => Some($typed),)+
                    _ => None,
                }
            }
        }
    };
}

setting!(bool, Kind::Bool, |value| Value::Bool(*value), Value::Bool(value) => *value);
setting!(f32, Kind::Number, |number| Value::Number(*number), Value::Number(number) => *number);
setting!(Vec2, Kind::Pair, |pair| Value::Numbers(pair.to_array().into()),
    Value::Number(both) => Vec2::splat(*both),
    Value::Numbers(pair) => Vec2::from_array(pair[..].try_into().ok()?));
setting!(Rgb, Kind::Color, |color| Value::Numbers(vec![color.0, color.1, color.2]),
Value::Numbers(channels) => match channels[..] {
    [red, green, blue] => Rgb(red, green, blue),
    _ => return None,
});
setting!(String, Kind::Path, |path| Value::Text(path.clone()), Value::Text(path) => path.clone());
setting!(Vec<String>, Kind::List, |names| Value::List(names.clone()),
    Value::Text(name) => vec![name.clone()],
    Value::List(names) => names.clone());

impl<T: Choice> Setting for T {
    const KIND: Kind = Kind::Choice(T::NAMES);

    fn to_value(&self) -> Value {
        Value::Text(self.name().into())
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Text(name) => T::named(name),
            _ => None,
        }
    }
}

impl<T: Choice> Setting for Vec<T> {
    const KIND: Kind = Kind::Order(T::NAMES);

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(|choice| choice.name().into()).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let mut order = Vec::new();
        for name in Vec::<String>::from_value(value)? {
            order.push(T::named(&name).filter(|choice| !order.contains(choice))?);
        }
        Some(order)
    }
}
