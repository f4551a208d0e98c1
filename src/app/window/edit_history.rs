//! Undo and redo for the user's edits to the settings.

use anyhow::Result;
use egui::util::undoer::Undoer;

use crate::app::config::{Edits, SettingsStore};

pub(super) struct EditHistory {
    undoer: Undoer<Edits>,
    recorded_edits: Edits,
}

impl EditHistory {
    pub fn new() -> Self {
        let mut undoer = Undoer::default();
        undoer.add_undo(&Edits::new());
        Self { undoer, recorded_edits: Edits::new() }
    }

    /// Adds an undo step and returns true if `edits` has changed since the previous call.
    pub fn record_edits(&mut self, edits: &Edits) -> bool {
        let has_changed = self.recorded_edits != *edits;
        if has_changed {
            self.recorded_edits.clone_from(edits);
            // `feed_state` clears the redo stack, unless `edits` is the result of an undo or redo.
            self.undoer.feed_state(0.0, edits);
            self.undoer.add_undo(edits);
        }
        has_changed
    }

    pub fn can_undo(&self, edits: &Edits) -> bool {
        self.undoer.has_undo(edits)
    }

    pub fn can_redo(&self, edits: &Edits) -> bool {
        self.undoer.has_redo(edits)
    }

    pub fn undo_edit(&mut self, settings_store: &mut SettingsStore) -> Result<()> {
        let edits = self.undoer.undo(settings_store.get_edits());
        edits.map_or(Ok(()), |edits| settings_store.restore_edits(edits.clone()))
    }

    pub fn redo_edit(&mut self, settings_store: &mut SettingsStore) -> Result<()> {
        let edits = self.undoer.redo(settings_store.get_edits());
        edits.map_or(Ok(()), |edits| settings_store.restore_edits(edits.clone()))
    }
}
