//! Settings format versions, and the migration from each one to the next.

use anyhow::Result;
use toml_edit::{Document, Item};

use super::toml_editor::TomlEditor;

/// The format version that this release writes, and the newest that it reads.
pub const VERSION: i64 = 2;
/// The version of a file that has no `version` key.
pub const OLDEST_VERSION: i64 = 1;

/// The format version that renamed a key, the old key and the new key. A key keeps its section.
const RENAMED_KEYS: [(i64, &str, &str); 13] = [
    (2, "scan.lead_colour", "scan.lead_color"),
    (2, "scan.mid_colour", "scan.mid_color"),
    (2, "scan.trail_colour", "scan.trail_color"),
    (2, "scan.bar_colour", "scan.bar_color"),
    (2, "scan.steep_colour", "scan.steep_color"),
    (2, "scan.impassable_colour", "scan.impassable_color"),
    (2, "scan.reveal_colour", "scan.reveal_color"),
    (2, "mask.rim_colour", "mask.rim_color"),
    (2, "light.colour", "light.color"),
    (2, "light.ambient_colour", "light.ambient_color"),
    (2, "sky.zenith_colour", "sky.zenith_color"),
    (2, "sky.afterglow_colour", "sky.afterglow_color"),
    (2, "fog.colour", "fog.color"),
];

/// Returns the current name of `key`, as written in format `version`.
pub fn migrate_key(key: &str, version: i64) -> &str {
    let renames = RENAMED_KEYS.iter().filter(|(renamed_in, ..)| *renamed_in > version);
    renames.fold(key, |key, &(_, old_key, new_key)| if key == old_key { new_key } else { key })
}

/// Upgrades the text in `editor` to [`VERSION`].
pub(super) fn migrate_text(editor: &mut TomlEditor) -> Result<()> {
    let version = Document::parse(editor.get_text())?.get("version").and_then(Item::as_integer);
    for (renamed_in, old_key, new_key) in RENAMED_KEYS {
        if renamed_in > version.unwrap_or(OLDEST_VERSION) {
            editor.rename_key(old_key, new_key)?;
        }
    }
    editor.set_value("version", &VERSION.into())
}
