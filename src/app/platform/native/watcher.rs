//! File system change notifications.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use notify::{Event, EventKind, RecursiveMode, Watcher, event::ModifyKind};

use super::logging::print_to_stderr;

/// Watches files, and directories recursively. The paths need not exist.
pub struct FileWatcher {
    paths: Arc<BTreeSet<PathBuf>>,
    on_change: Arc<dyn Fn() + Send + Sync>,
    /// `None` if there are no paths, or the system has no free watch handles.
    watcher: Option<notify::RecommendedWatcher>,
}

impl FileWatcher {
    /// `on_change` runs on another thread.
    pub fn new(paths: &[PathBuf], on_change: impl Fn() + Send + Sync + 'static) -> Self {
        // For a symbolic link, these are the target and the link itself.
        let resolve = |path: &PathBuf| {
            let path = std::path::absolute(path).ok()?;
            Some([
                canonicalize_prefix(&path),
                path.parent()
                    .zip(path.file_name())
                    .and_then(|(parent, name)| Some(canonicalize_prefix(parent)?.join(name))),
            ])
        };
        let paths = Arc::new(paths.iter().filter_map(resolve).flatten().flatten().collect());
        let mut watcher = Self { paths, on_change: Arc::new(on_change), watcher: None };
        watcher.renew_watches();
        watcher
    }

    /// Call it after a change and before reading the files: a watch ends when its directory is
    /// deleted, and a new directory has none.
    pub fn renew_watches(&mut self) {
        let mut directories = BTreeSet::new();
        // Repeats if a directory was created or deleted while the watches were being added.
        while let current = self.list_directories()
            && current != directories
        {
            directories = current;
            self.watcher = self
                .create_watcher(&directories)
                .inspect_err(|error| {
                    print_to_stderr(&format!("warning: cannot watch files for changes: {error}"));
                })
                .ok();
        }
    }

    /// Returns each path's two nearest existing ancestors. The first reports a file that is saved by
    /// replacement, and the second reports that the first was replaced.
    fn list_directories(&self) -> BTreeSet<PathBuf> {
        let ancestors = self
            .paths
            .iter()
            .flat_map(|path| path.ancestors().filter(|ancestor| ancestor.is_dir()).take(2));
        ancestors.map(PathBuf::from).collect()
    }

    fn create_watcher(
        &self,
        directories: &BTreeSet<PathBuf>,
    ) -> notify::Result<notify::RecommendedWatcher> {
        let (paths, on_change) = (self.paths.clone(), self.on_change.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| is_relevant_event(&event, &paths)) {
                on_change();
            }
        })?;
        for directory in directories {
            let is_watched_path = self.paths.contains(directory);
            let mode = if is_watched_path {
                RecursiveMode::Recursive
            } else {
                RecursiveMode::NonRecursive
            };
            // An outer ancestor is optional, and may be unreadable.
            if let Err(error) = watcher.watch(directory, mode)
                && self
                    .paths
                    .iter()
                    .any(|path| path == directory || path.parent() == Some(directory))
            {
                print_to_stderr(&format!(
                    "warning: cannot watch {} for changes: {error}",
                    directory.display()
                ));
            }
        }
        Ok(watcher)
    }
}

/// Canonicalizes the longest existing prefix of `path`. Events report paths in this form.
fn canonicalize_prefix(path: &Path) -> Option<PathBuf> {
    path.canonicalize()
        .ok()
        .or_else(|| Some(canonicalize_prefix(path.parent()?)?.join(path.file_name()?)))
}

fn is_relevant_event(event: &Event, watched_paths: &BTreeSet<PathBuf>) -> bool {
    // An ancestor is also reported as modified when an unrelated file in it changes.
    let is_entry_change = matches!(
        event.kind,
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
    );
    let is_relevant_path = |path: &PathBuf| {
        // Descendants directly follow a path in the set's order.
        let has_watched_descendant =
            watched_paths.range(path.clone()..).next().is_some_and(|next| next.starts_with(path));
        // Editors write hidden swap files on every few keystrokes.
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        watched_paths.contains(path)
            || (is_entry_change && has_watched_descendant)
            || (!is_hidden && path.ancestors().any(|ancestor| watched_paths.contains(ancestor)))
    };
    event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_relevant_path))
}
