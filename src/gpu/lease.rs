//! Reference counting for pooled GPU resources.

use std::sync::Arc;

/// Reserves a pooled resource. The pool keeps one clone, and reuses the resource only when every
/// other clone has been dropped.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lease(Arc<()>);

impl Lease {
    /// Whether this is the only clone.
    pub fn is_free(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}
