//! Merges the user's edits into a settings file that other programs also modify.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use anyhow::Result;

use super::{
    file,
    settings::{Edits, Overrides, Settings, find_override},
};
use crate::settings::Value;

/// A write of one key. `None` means that the key is absent from the file.
#[derive(Clone)]
struct WriteRecord {
    /// The last value in the file that this process did not write.
    original: Option<Value>,
    written: Option<Value>,
}

#[derive(Clone, Default)]
pub(super) struct SaveState {
    /// The edits at the time of the last save.
    pub saved_edits: Edits,
    /// The keys whose latest change is an undo or a redo.
    pub restored_keys: BTreeSet<String>,
    records: BTreeMap<String, WriteRecord>,
}

impl SaveState {
    /// Writes the keys whose value has changed since the last save. `loaded` is the file's content
    /// at startup, and `defaults` are fitted to the level.
    pub fn save_edits(
        &mut self,
        path: &Path,
        edits: &Edits,
        loaded: &Overrides,
        defaults: &Settings,
    ) -> Result<()> {
        let is_equal = |key: &str, a: &Option<Value>, b: &Option<Value>| {
            // An explicit value that equals only this level's default differs in other levels.
            a == b
                || [defaults, &Settings::default()]
                    .iter()
                    .all(|defaults| defaults.is_equivalent(key, a.as_ref(), b.as_ref()))
        };
        let resolve_value = |edits: &Edits, key: &str| {
            edits.get(key).cloned().unwrap_or_else(|| find_override(loaded, key).cloned())
        };
        let mut records = self.records.clone();
        file::update_file(path, |on_disk| {
            let mut changes = Edits::new();
            for key in BTreeSet::from_iter(edits.keys().chain(self.saved_edits.keys())) {
                let previous = resolve_value(&self.saved_edits, key);
                if is_equal(key, &previous, &resolve_value(edits, key)) {
                    continue;
                }
                let current = find_override(on_disk, key).cloned();
                let record = records
                    .entry(key.clone())
                    .or_insert(WriteRecord { original: previous.clone(), written: previous });
                if !is_equal(key, &current, &record.written) {
                    // Undo and redo revert only this process's own writes.
                    if self.restored_keys.contains(key) || !edits.contains_key(key) {
                        continue;
                    }
                    record.original = current.clone();
                }
                record.written = match edits.get(key) {
                    Some(value) => value.clone().map(|value| file::make_path_absolute(key, value)),
                    None => record.original.clone(),
                };
                if !is_equal(key, &current, &record.written) {
                    changes.insert(key.clone(), record.written.clone());
                }
            }
            changes
        })?;
        (self.saved_edits, self.records) = (edits.clone(), records);
        Ok(())
    }
}
