//! A blur method is a list of filter steps, each of which reads the output of the previous one.

use glam::UVec2;

pub(super) struct FilterStep {
    pub entry_point: &'static str,
    pub uniform_bytes: Vec<u8>,
    /// The size of the temporary target. The last step writes to the caller's target instead.
    pub output_size: UVec2,
}
