//! The tuning panel: every setting, grouped by section, with graphs and tools.

mod field;
mod graphs;
mod panel;
mod tools;

pub(super) use panel::InspectorPanel;
