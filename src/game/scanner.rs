//! The live pulses, and the scannables that they have pinged.

use glam::Vec3;

use super::settings::{GameSettings, RevealSettings};
use crate::{
    effects::scan::{MAX_PULSES, Pulse, ScanSettings},
    level::Scannable,
};

const REVEAL_FADE_IN_S: f32 = 0.15;
const REVEAL_FADE_OUT_S: f32 = 1.5;
/// The time resolution of a frozen pulse's pings.
const REPLAY_STEPS: u16 = 240;

struct ActivePulse {
    pulse: Pulse,
    /// Indexed by scannable.
    has_pinged: Vec<bool>,
}

#[derive(Default)]
pub struct Scanner {
    active_pulses: Vec<ActivePulse>,
    /// Indexed by scannable.
    since_ping_s: Vec<Option<f32>>,
    ping_count: usize,
    /// The arguments of `replay`, while its result is still the current state.
    replayed: Option<(Pulse, ScanSettings)>,
}

impl Scanner {
    pub(super) fn new(scannables: usize) -> Self {
        Self { since_ping_s: vec![None; scannables], ..Self::default() }
    }

    /// Starts a pulse. Beyond `MAX_PULSES`, it replaces the oldest.
    pub fn fire(&mut self, pulse: Pulse) {
        self.replayed = None;
        if self.active_pulses.len() == MAX_PULSES {
            self.active_pulses.remove(0);
        }
        self.active_pulses
            .push(ActivePulse { pulse, has_pinged: vec![false; self.since_ping_s.len()] });
    }

    /// Replaces all pulses with `pulse`, and all pings with those that it would have caused by its age.
    pub fn replay(&mut self, pulse: Pulse, settings: GameSettings<'_>, scannables: &[Scannable]) {
        let scan = settings.scan;
        if self
            .replayed
            .as_ref()
            .is_some_and(|(last_pulse, last_scan)| (*last_pulse, last_scan) == (pulse, scan))
        {
            return;
        }
        // A longer history would add no ping: the pulse has expired.
        let duration_s = pulse.age_s.min(scan.get_travel_time_s() + scan.trail_time);
        let get_step = |step: u16| Pulse {
            age_s: duration_s * f32::from(step) / f32::from(REPLAY_STEPS),
            ..pulse
        };
        let history: Vec<_> = (1..=REPLAY_STEPS)
            .map(get_step)
            .map(|past| (past.compute_radius_m(scan), past))
            .collect();
        let find_ping_age_s = |scannable: &Scannable| {
            let center = scannable.bounds.get_center();
            let distance_m = center.distance(pulse.origin);
            let after_front =
                &history[history.partition_point(|(radius_m, _)| *radius_m < distance_m)..];
            // Only a spinning cone can reach a point later than its front does.
            let step_count =
                if scan.spin == 0.0 || distance_m > scan.range { 1 } else { after_front.len() };
            let mut candidates = after_front.iter().take(step_count).map(|(_, past)| past);
            candidates
                .find(|past| past.covers_point(scan, center, Vec3::Y))
                .map(|past| pulse.age_s - past.age_s)
        };
        let since_ping_s: Vec<_> = scannables.iter().map(find_ping_age_s).collect();
        // The pulse stays even if it has expired: the `distance` view needs its origin.
        let has_pinged = since_ping_s.iter().map(Option::is_some).collect();
        *self = Self {
            active_pulses: vec![ActivePulse { pulse, has_pinged }],
            ping_count: since_ping_s.iter().flatten().count(),
            since_ping_s,
            replayed: Some((pulse, scan.clone())),
        };
    }

    /// Ages the pulses, and pings what their fronts have reached.
    pub fn step(&mut self, elapsed_s: f32, settings: GameSettings<'_>, scannables: &[Scannable]) {
        self.replayed = None;
        self.since_ping_s.iter_mut().flatten().for_each(|since_s| *since_s += elapsed_s);
        for ActivePulse { pulse, has_pinged } in &mut self.active_pulses {
            pulse.age_s += elapsed_s;
            for (index, scannable) in scannables.iter().enumerate() {
                if !has_pinged[index]
                    && pulse.covers_point(settings.scan, scannable.bounds.get_center(), Vec3::Y)
                {
                    has_pinged[index] = true;
                    // A scannable that is still revealed skips the fade-in.
                    let is_revealed = self.since_ping_s[index]
                        .is_some_and(|since_s| since_s < settings.reveal.reveal_time);
                    self.since_ping_s[index] =
                        Some(if is_revealed { REVEAL_FADE_IN_S } else { 0.0 });
                    self.ping_count += 1;
                }
            }
        }
        self.active_pulses.retain(|active_pulses| active_pulses.pulse.is_live(settings.scan));
    }

    /// Returns the pulses, oldest first.
    pub fn get_pulses(&self) -> impl Iterator<Item = Pulse> {
        self.active_pulses.iter().map(|active_pulses| active_pulses.pulse)
    }

    pub fn get_ping_count(&self) -> usize {
        self.ping_count
    }

    /// Returns the opacity of a scannable's x-ray, from 0 to 1.
    pub fn get_reveal(&self, scannable: usize, settings: &RevealSettings) -> f32 {
        self.since_ping_s[scannable].map_or(0.0, |since_s| {
            let fade = (settings.reveal_time - since_s) / REVEAL_FADE_OUT_S;
            (since_s / REVEAL_FADE_IN_S).min(fade).clamp(0.0, 1.0)
        })
    }
}
