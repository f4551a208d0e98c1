//! Background work, on one thread per task.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

use anyhow::{Result, anyhow};
pub use pollster::block_on;

pub fn spawn_detached(job: impl FnOnce() + Send + 'static) {
    std::thread::spawn(job);
}

/// A background job with a result. Dropping the task discards the result, but does not stop the job.
pub struct Task<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(job: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        spawn_detached(move || _ = sender.send(job()));
        Self(receiver)
    }

    /// Returns the result, or `None` if the job is still running after `timeout`.
    pub fn take_result(&mut self, timeout: Duration) -> Option<Result<T>> {
        match self.0.recv_timeout(timeout) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(anyhow!("a background task ended without a result")))
            }
        }
    }
}
