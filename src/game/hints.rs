//! Short messages that appear once, one at a time, and fade.

use std::collections::{HashSet, VecDeque};

const DURATION_S: f32 = 5.5;
/// The duration of a hint while another is queued.
const QUEUED_DURATION_S: f32 = 3.5;
const FADE_S: f32 = 0.5;

/// Something to tell the player. The UI supplies the text, because it has the key bindings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    /// How to walk and look.
    Move,
    /// How to fly.
    Fly,
    /// How to scan.
    Scan,
    /// What the gold shapes are.
    Revealed,
    /// What was just found, with how many that makes.
    Found(String, usize),
    /// Everything is found.
    Goal,
    /// The player respawned after a fall.
    Fell,
    /// The text of a marker's `hint` property.
    Place(String),
}

#[derive(Default)]
pub struct Hints {
    enqueued: HashSet<Hint>,
    queue: VecDeque<Hint>,
    age_s: f32,
    remaining_s: f32,
}

impl Hints {
    pub(super) fn enqueue(&mut self, hint: Hint) {
        if !self.enqueued.insert(hint.clone()) {
            return;
        }
        self.remaining_s = match self.queue.is_empty() {
            true => DURATION_S,
            false => self.remaining_s.min((QUEUED_DURATION_S - self.age_s).max(FADE_S)),
        };
        self.queue.push_back(hint);
    }

    pub(super) fn step(&mut self, elapsed_s: f32) {
        if self.queue.is_empty() {
            return;
        }
        self.age_s += elapsed_s;
        self.remaining_s -= elapsed_s;
        if self.remaining_s <= 0.0 {
            self.queue.pop_front();
            self.age_s = 0.0;
            self.remaining_s = if self.queue.len() > 1 { QUEUED_DURATION_S } else { DURATION_S };
        }
    }

    /// Returns the visible hint and its opacity.
    pub fn get_current(&self) -> Option<(&Hint, f32)> {
        let opacity = (self.age_s.min(self.remaining_s) / FADE_S).min(1.0);
        self.queue.front().map(|hint| (hint, opacity))
    }
}
