//! Detects and debounces changes to the level, the preset and the shaders.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use winit::event_loop::EventLoopProxy;

use super::user_event::{UserEvent, WatchTarget};
use crate::app::platform::{FileWatcher, Instant};

/// Programs save a file in several writes, so a reload waits this long after the last one.
const DEBOUNCE_DELAY: Duration = Duration::from_millis(250);

pub(super) struct HotReload {
    proxy: EventLoopProxy<UserEvent>,
    watchers: BTreeMap<WatchTarget, FileWatcher>,
    deadlines: BTreeMap<WatchTarget, Instant>,
}

impl HotReload {
    pub fn new(proxy: EventLoopProxy<UserEvent>) -> Self {
        Self { proxy, watchers: BTreeMap::new(), deadlines: BTreeMap::new() }
    }

    /// Replaces the files and directories whose changes reload `target`.
    pub fn set_paths(&mut self, target: WatchTarget, paths: &[PathBuf]) {
        let proxy = self.proxy.clone();
        let on_change = move || _ = proxy.send_event(UserEvent::FileChanged(target));
        self.watchers.insert(target, FileWatcher::new(paths, on_change));
    }

    pub fn schedule_reload(&mut self, target: WatchTarget) {
        self.deadlines.insert(target, Instant::now() + DEBOUNCE_DELAY);
    }

    pub fn get_deadline(&self) -> Option<Instant> {
        self.deadlines.values().copied().min()
    }

    /// Removes and returns the targets whose debounce delay has elapsed.
    pub fn take_due_targets(&mut self) -> Vec<WatchTarget> {
        let due = self.deadlines.extract_if(.., |_, deadline| *deadline <= Instant::now());
        let targets: Vec<_> = due.map(|(target, _)| target).collect();
        for target in &targets {
            self.watchers.entry(*target).and_modify(FileWatcher::renew_watches);
        }
        targets
    }
}
