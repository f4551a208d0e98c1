//! Settings as TOML: presets, the saved settings and `--set`.

use std::{fmt::Write as _, io::Write as _, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use toml_edit::{Document, Item};

use super::{
    migration::{OLDEST_VERSION, VERSION, migrate_key, migrate_text},
    settings::{Edits, Overrides, Settings},
    toml_editor::TomlEditor,
};
use crate::{
    app::platform,
    settings::{Field, Kind, SettingsReflect, Value},
};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The valid entries of a file, and an error message for each invalid one.
#[derive(Debug, Default)]
pub struct ParsedSettings {
    pub overrides: Overrides,
    pub errors: Vec<String>,
}

impl ParsedSettings {
    /// Fails if any entry is invalid.
    pub fn into_overrides(self) -> Result<Overrides> {
        ensure!(self.errors.is_empty(), "{}", self.errors.join("\n"));
        Ok(self.overrides)
    }
}

/// Reads a settings file, and resolves a relative `mask.texture` against the file's directory.
pub fn read_file(path: &Path) -> Result<ParsedSettings> {
    parse_file_text(&read_text(path)?.0, path)
}

fn parse_file_text(text: &str, path: &Path) -> Result<ParsedSettings> {
    let mut parsed = parse_toml(text, &path.display().to_string())?;
    for (key, value) in &mut parsed.overrides {
        if let ("mask.texture", Value::Text(texture_path)) = (key.as_str(), value)
            && !texture_path.is_empty()
        {
            *texture_path = path.with_file_name(&texture_path).to_string_lossy().into();
        }
    }
    Ok(parsed)
}

/// A relative `mask.texture` is entered relative to the working directory, but is loaded relative
/// to the settings file.
pub(super) fn make_path_absolute(key: &str, value: Value) -> Value {
    match (key, &value) {
        ("mask.texture", Value::Text(path)) if !path.is_empty() => {
            Value::Text(platform::make_path_absolute(path.as_ref()).to_string_lossy().into())
        }
        _ => value,
    }
}

/// Returns the text, and the encoding of the byte order mark if there is one.
fn read_text(path: &Path) -> Result<(String, Option<&'static Encoding>)> {
    let bytes = platform::read_file(path, MAX_FILE_BYTES)?;
    let (text, _, has_invalid_bytes) = UTF_8.decode(&bytes);
    ensure!(!has_invalid_bytes, "cannot read {}: invalid UTF-8; save it as UTF-8", path.display());
    Ok((text.into_owned(), Encoding::for_bom(&bytes).map(|(encoding, _)| encoding)))
}

/// The inverse of [`read_text`]. encoding_rs has no UTF-16 encoder.
fn encode_text(text: &str, bom_encoding: Option<&'static Encoding>) -> Vec<u8> {
    let text = if bom_encoding.is_some() { format!("\u{feff}{text}") } else { text.into() };
    if bom_encoding == Some(UTF_16LE) {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if bom_encoding == Some(UTF_16BE) {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into_bytes()
    }
}

/// Parses `text`. `source` is its name in error messages.
pub fn parse_toml(text: &str, source: &str) -> Result<ParsedSettings> {
    let format_location = |span: Option<std::ops::Range<usize>>| {
        let before = &text.as_bytes()[..span.map_or(0, |span| span.start)];
        format!("{source}, line {}", 1 + before.iter().filter(|&&byte| byte == b'\n').count())
    };
    let document = Document::parse(text).map_err(|error| {
        anyhow!("{}: not valid TOML: {}", format_location(error.span()), error.message())
    })?;
    if let Some(version) = document.get("version") {
        let (number, line) = (version.as_integer().unwrap_or(0), format_location(version.span()));
        ensure!(
            number > 0,
            "{line}: version must be a positive integer without quotes, such as {VERSION}"
        );
        ensure!(
            number <= VERSION,
            "{line}: this scanwave reads format versions up to {VERSION}; update scanwave"
        );
    }

    let version = document.get("version").and_then(Item::as_integer).unwrap_or(OLDEST_VERSION);
    let (mut parsed, mut scratch_settings) = (ParsedSettings::default(), Settings::default());
    for (section, item) in document.iter().filter(|(section, _)| *section != "version") {
        let entries: Vec<(String, &Item)> = match item.as_table_like() {
            Some(table) => {
                table.iter().map(|(name, item)| (format!("{section}.{name}"), item)).collect()
            }
            None => vec![(section.into(), item)],
        };
        for (key, item) in entries {
            let key = migrate_key(&key, version).to_owned();
            // Every setting rejects NaN, so an unsupported TOML type gets the usual error message.
            let value =
                item.as_value().and_then(parse_toml_value).unwrap_or(Value::Number(f32::NAN));
            match scratch_settings.set_value(&key, &value) {
                Ok(()) => parsed.overrides.push((key, value)),
                Err(error) => {
                    parsed.errors.push(format!("{}: {error}", format_location(item.span())))
                }
            }
        }
    }
    Ok(parsed)
}

/// Parses `--set KEY=VALUE` into the key's current name and a value. VALUE is TOML, where quotes
/// and brackets may be omitted.
pub fn parse_argument(key: &str, text: &str) -> Result<(String, Value)> {
    let key = migrate_key(key, OLDEST_VERSION);
    let mut scratch_settings = Settings::default();
    let kind = scratch_settings
        .fields()
        .into_iter()
        .find(|field| field.key == key)
        .map(|field| field.kind);
    let parse_value = |text: &str| parse_toml_value(&text.parse().ok()?);
    let split_items =
        || text.trim_matches(['[', ']']).split(',').map(str::trim).filter(|part| !part.is_empty());
    let value = match (kind, parse_value(text)) {
        (Some(Kind::List | Kind::Order(_)), Some(value @ (Value::Text(_) | Value::List(_)))) => {
            value
        }
        (Some(Kind::List | Kind::Order(_)), _) => {
            Value::List(split_items().map(String::from).collect())
        }
        (_, Some(value @ Value::Text(_))) => value,
        (Some(Kind::Path | Kind::Key | Kind::Choice(_)), _) => Value::Text(text.into()),
        (_, Some(value)) => value,
        _ => {
            match split_items().map(|part| part.parse().unwrap_or(f32::NAN)).collect::<Vec<_>>()[..]
            {
                [number] => Value::Number(number),
                ref numbers => Value::Numbers(numbers.into()),
            }
        }
    };
    scratch_settings.set_value(key, &value).with_context(|| format!("--set {key}={text}"))?;
    Ok((key.into(), value))
}

fn parse_toml_value(value: &toml_edit::Value) -> Option<Value> {
    let get_number = |value: &toml_edit::Value| {
        value
            .as_float()
            .or(value.as_integer().map(|integer| integer as f64))
            .map(|float| float as f32)
    };
    match value {
        toml_edit::Value::Boolean(boolean) => Some(Value::Bool(*boolean.value())),
        toml_edit::Value::String(text) => Some(Value::Text(text.value().clone())),
        toml_edit::Value::Array(items) => {
            let names: Option<_> =
                items.iter().map(|item| item.as_str().map(String::from)).collect();
            names
                .map(Value::List)
                .or_else(|| items.iter().map(get_number).collect::<Option<_>>().map(Value::Numbers))
        }
        _ => get_number(value).map(Value::Number),
    }
}

pub fn to_toml(value: &Value) -> toml_edit::Value {
    // Widen through the shortest decimal form, or 0.1 would be written as 0.10000000149.
    let widen_number = |number: &f32| number.to_string().parse().unwrap_or(f64::from(*number));
    match value {
        Value::Bool(boolean) => (*boolean).into(),
        Value::Number(number) => widen_number(number).into(),
        Value::Numbers(numbers) => numbers.iter().map(widen_number).collect(),
        Value::Text(text) => text.into(),
        Value::List(names) => names.iter().collect(),
    }
}

/// Formats `fields` as a settings file, with each one's help text and range as a comment.
pub fn format_commented_toml(fields: &[Field]) -> String {
    let mut text = format!("version = {VERSION}\n");
    for group in fields.chunk_by(|a, b| a.get_section() == b.get_section()) {
        _ = writeln!(text, "\n[{}]", group[0].get_section());
        for field in group {
            let valid_values = field.kind.describe(field.range.as_ref(), field.unit);
            _ = writeln!(
                text,
                "# {} ({valid_values})\n{} = {}",
                field.help,
                field.get_name(),
                to_toml(&field.value)
            );
        }
    }
    text
}

/// Passes the file's valid entries to `compute_changes` and applies the result, under a lock.
/// Other lines and all comments are preserved. A file that does not parse is not modified.
pub(super) fn update_file(
    path: &Path,
    compute_changes: impl FnOnce(&Overrides) -> Edits,
) -> Result<()> {
    let _lock = platform::lock_for_update(path)?;
    let (text, bom_encoding) =
        if platform::file_exists(path) { read_text(path)? } else { Default::default() };
    let mut changes = compute_changes(&parse_file_text(&text, path)?.overrides);
    if changes.is_empty() {
        return Ok(());
    }
    // The inverse of `parse_file_text`, so that undo restores a relative path as it was written.
    if let Some(Some(Value::Text(texture_path))) = changes.get_mut("mask.texture")
        && let Ok(relative_path) = Path::new(texture_path).strip_prefix(path.with_file_name(""))
    {
        *texture_path = relative_path.to_string_lossy().into();
    }
    let mut editor = TomlEditor::new(text);
    apply_changes(&mut editor, &changes)
        .with_context(|| format!("cannot update {}", path.display()))?;
    let bytes = encode_text(editor.get_text(), bom_encoding);
    platform::write_atomically(path, |file| Ok(file.write_all(&bytes)?))
}

fn apply_changes(editor: &mut TomlEditor, changes: &Edits) -> Result<()> {
    migrate_text(editor)?;
    for (key, value) in changes {
        match value {
            Some(value) => editor.set_value(key, &to_toml(value))?,
            None => editor.remove_key(key)?,
        }
    }
    // An invalid entry, such as a `[scan.speed]` table, can conflict with an added key.
    Document::parse(editor.get_text())?;
    Ok(())
}
