//! A cache of GPU objects that evicts unused entries, without access to the host's frame loop.
//!
//! A bind group keeps its textures alive, so entries must expire after a resize. Completed submits
//! stand in for frames.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// An entry is evicted after this many submits that used the cache but not the entry. That covers
/// ping-pong inputs for four views, even if each view has its own submit.
const MAX_IDLE_SUBMIT_COUNT: u32 = 8;

/// Tells a [`Cache`] that a submit which used it has completed.
#[derive(Clone, Debug, Default)]
pub(super) struct SubmitSignal(Arc<AtomicBool>);

impl SubmitSignal {
    pub fn notify(&self) {
        self.0.store(true, Relaxed);
    }
}

struct Entry<T> {
    value: T,
    idle_submit_count: u32,
}

pub(super) struct Cache<T> {
    entries: Vec<Entry<T>>,
    submit_signal: SubmitSignal,
}

impl<T> Cache<T> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), submit_signal: SubmitSignal::default() }
    }

    pub fn get_submit_signal(&self) -> SubmitSignal {
        self.submit_signal.clone()
    }

    /// Returns the first entry that `is_match` accepts, or inserts the result of `create`.
    pub fn get_or_insert_with(
        &mut self,
        is_match: impl Fn(&T) -> bool,
        create: impl FnOnce() -> T,
    ) -> &T {
        if self.submit_signal.0.swap(false, Relaxed) {
            self.entries.iter_mut().for_each(|entry| entry.idle_submit_count += 1);
            self.entries.retain(|entry| entry.idle_submit_count <= MAX_IDLE_SUBMIT_COUNT);
        }
        let entry = match self.entries.iter().position(|entry| is_match(&entry.value)) {
            Some(index) => &mut self.entries[index],
            None => self.entries.push_mut(Entry { value: create(), idle_submit_count: 0 }),
        };
        entry.idle_submit_count = 0;
        &entry.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Looks up one key per submit, and returns the number of misses and the remaining keys.
    fn simulate_submits(keys: impl IntoIterator<Item = u32>) -> (u32, Vec<u32>) {
        let (mut cache, mut miss_count) = (Cache::new(), 0);
        for key in keys {
            let create = || {
                miss_count += 1;
                key
            };
            cache.get_or_insert_with(|entry| *entry == key, create);
            cache.get_submit_signal().notify();
        }
        (miss_count, cache.entries.iter().map(|entry| entry.value).collect())
    }

    #[test]
    fn cache_keeps_entries_used_in_rotation() {
        assert_eq!(simulate_submits((0..100).map(|submit| submit % 8)).0, 8);
    }

    #[test]
    fn cache_evicts_unused_entries() {
        assert_eq!(simulate_submits((0..50).chain([99; 9])).1, [99]);
    }
}
