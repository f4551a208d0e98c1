//! The data that the window collects for the inspector, which is the tuning panel.

use std::time::Duration;

use super::{edit_history::EditHistory, ring_profile::RingProfile};
use crate::{
    app::{config::presets, platform::Instant, state::AppState},
    effects::scan::ScanSettings,
    gpu::Gpu,
    render::PassTime,
    ui::InspectorView,
};

const FRAME_TIME_SAMPLE_COUNT: usize = 120;
/// Timing the passes stalls the GPU, so only one frame per interval is timed.
const TIMING_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct InspectorState {
    is_open: bool,
    adapter_name: String,
    preset_names: Vec<String>,
    ring_profile: RingProfile,
    frame_times_ms: Vec<f32>,
    pass_times: Vec<PassTime>,
    last_timed_frame_start: Option<Instant>,
}

impl InspectorState {
    pub fn new(adapter_name: String) -> Self {
        Self { adapter_name, preset_names: presets::list_names(), ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn toggle_open(&mut self) {
        self.is_open ^= true;
    }

    pub fn refresh_preset_names(&mut self) {
        self.preset_names = presets::list_names();
    }

    pub fn update_ring_profile(&mut self, gpu: &Gpu, settings: &ScanSettings) {
        if self.is_open {
            self.ring_profile.update_samples(gpu, settings);
        }
    }

    /// Discards the profile's pipelines, which is necessary after the shaders have changed.
    pub fn reset_ring_profile(&mut self) {
        self.ring_profile = RingProfile::default();
    }

    pub fn record_frame_time(&mut self, frame_ms: f32) {
        self.frame_times_ms.push(frame_ms);
        let excess_count = self.frame_times_ms.len().saturating_sub(FRAME_TIME_SAMPLE_COUNT);
        self.frame_times_ms.drain(..excess_count);
    }

    /// Returns whether to time the current frame's passes, and if so restarts the interval.
    pub fn take_timing_request(&mut self) -> bool {
        let is_due = self.is_open
            && self.last_timed_frame_start.is_none_or(|start| start.elapsed() > TIMING_INTERVAL);
        if is_due {
            self.last_timed_frame_start = Some(Instant::now());
        }
        is_due
    }

    /// `pass_times` is empty for an untimed frame, which keeps the previous times.
    pub fn record_pass_times(&mut self, pass_times: Vec<PassTime>) {
        if !pass_times.is_empty() {
            self.pass_times = pass_times;
        }
    }

    /// Returns `None` while the inspector is closed.
    pub fn build_view<'a>(
        &'a self,
        state: &'a AppState,
        history: &EditHistory,
    ) -> Option<InspectorView<'a>> {
        let settings_store = &state.settings_store;
        self.is_open.then(|| InspectorView {
            defaults: settings_store.get_default_fields(),
            preset_names: &self.preset_names,
            can_undo: history.can_undo(settings_store.get_edits()),
            can_redo: history.can_redo(settings_store.get_edits()),
            has_overrides: settings_store.has_overrides(),
            frozen_age_s: state.frozen_pulse.map(|pulse| pulse.age_s),
            is_ping_pong_enabled: state.ping_pong_time_s.is_some(),
            ring_profile: self.ring_profile.get_samples(),
            frame_times_ms: &self.frame_times_ms,
            pass_times: &self.pass_times,
            adapter_name: &self.adapter_name,
        })
    }
}
