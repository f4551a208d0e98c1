//! The notifications on screen. Each one is also printed to standard error.

use std::time::Duration;

use crate::{
    app::platform::{Instant, print_to_stderr},
    ui::Notification,
};

const INFO_DURATION: Duration = Duration::from_secs(5);
const ERROR_DURATION: Duration = Duration::from_secs(15);
const MAX_LINE_COUNT: usize = 10;

/// A notification replaces the previous one with the same topic.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Level,
    Settings,
    Shaders,
    Screenshot,
}

struct Entry {
    topic: Topic,
    notification: Notification,
    expiry: Option<Instant>,
}

#[derive(Default)]
pub(super) struct Notifications(Vec<Entry>);

impl Notifications {
    /// An empty `text` only removes the topic's previous notification.
    pub fn show_info(&mut self, topic: Topic, text: &str) {
        self.replace_entry(topic, text, false, Some(INFO_DURATION));
    }

    /// A shader error does not expire. The next successful reload replaces it.
    pub fn show_error(&mut self, topic: Topic, error: &anyhow::Error) {
        let duration = (topic != Topic::Shaders).then_some(ERROR_DURATION);
        self.replace_entry(topic, &format!("{error:#}"), true, duration);
    }

    pub fn show_result(&mut self, topic: Topic, result: anyhow::Result<String>) {
        match result {
            Ok(text) => self.show_info(topic, &text),
            Err(error) => self.show_error(topic, &error),
        }
    }

    pub fn remove_expired(&mut self) {
        self.0.retain(|entry| entry.expiry.is_none_or(|expiry| expiry > Instant::now()));
    }

    pub fn list_visible(&self) -> Vec<Notification> {
        self.0.iter().map(|entry| entry.notification.clone()).collect()
    }

    /// Returns when the next notification expires.
    pub fn get_deadline(&self) -> Option<Instant> {
        self.0.iter().filter_map(|entry| entry.expiry).min()
    }

    fn replace_entry(
        &mut self,
        topic: Topic,
        text: &str,
        is_error: bool,
        duration: Option<Duration>,
    ) {
        self.0.retain(|entry| entry.topic != topic);
        if !text.is_empty() {
            print_to_stderr(text);
            let text = text.lines().take(MAX_LINE_COUNT).collect::<Vec<_>>().join("\n");
            let expiry = duration.map(|duration| Instant::now() + duration);
            self.0.push(Entry { topic, notification: Notification { text, is_error }, expiry });
        }
    }
}
