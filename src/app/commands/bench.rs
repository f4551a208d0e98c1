//! `scanwave bench`: the method is in `docs/performance.md`.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{UVec2, Vec3};
use serde::Serialize;

use super::{headless::create_headless_app, output::print_to_stdout};
use crate::{
    app::{cli::BenchArgs, frame_renderer::FrameRenderer, platform::Instant, state::AppState},
    effects::scan::Pulse,
    game::{EYE_HEIGHT_M, Player, STEP_S},
    gpu::{Gpu, HDR_FORMAT, Target},
    render::{FrameEncoder, PassTime},
};

const WARM_UP_FRAME_COUNT: u32 = 5;
const DISTANCE_PER_FRAME_M: f32 = 0.1;
const DEFAULT_PULSE_AGE_S: f32 = 1.0;
/// The age difference between consecutive pulses.
const PULSE_INTERVAL_S: f32 = 0.1;
/// The pulse's age loops over this many frames, so that the pulse never expires.
const PULSE_LOOP_FRAME_COUNT: u32 = 30;

#[derive(Serialize)]
struct Report {
    adapter: String,
    first_frame_ms: f32,
    frame_ms: f32,
    /// The time spent recording commands, before the submit.
    cpu_ms: f32,
    /// The time of one full-screen copy, as a baseline.
    copy_ms: f32,
    passes: BTreeMap<&'static str, f32>,
}

struct Benchmark {
    size: UVec2,
    pulse_count: u8,
    state: AppState,
    frame_renderer: FrameRenderer,
    start_pose: Player,
    pulse: Pulse,
}

pub(in crate::app) fn run_bench(args: &BenchArgs, process_start: Instant) -> Result<()> {
    let mut options = args.view_args.to_launch_options();
    options.view.pulse.take_if(|_| args.pulses == 0);
    let size = options.get_size_px();
    let (mut state, frame_renderer) = create_headless_app(&options, DEFAULT_PULSE_AGE_S)?;
    let start_pose = state.game.player.clone();
    let default_pulse = Pulse {
        age_s: DEFAULT_PULSE_AGE_S,
        ..state.game.create_pulse(start_pose.get_eye() - Vec3::Y * EYE_HEIGHT_M)
    };
    let pulse = state.frozen_pulse.take().unwrap_or(default_pulse);
    let mut benchmark =
        Benchmark { size, pulse_count: args.pulses, state, frame_renderer, start_pose, pulse };
    benchmark.render_frame(0, false)?;
    let first_frame_ms = get_elapsed_ms(process_start);

    let mut report = Report {
        adapter: benchmark.frame_renderer.gpu_context.get_adapter_name(),
        first_frame_ms,
        frame_ms: 0.0,
        cpu_ms: 0.0,
        copy_ms: 0.0,
        passes: BTreeMap::new(),
    };
    let frame_weight = (args.frames as f32).recip();
    // Timing the passes stalls the GPU, so it has a separate run over the same frames.
    for is_timed in [false, true] {
        for index in 1..=WARM_UP_FRAME_COUNT.saturating_add(args.frames) {
            let frame_start = Instant::now();
            let passes = benchmark.render_frame(index, is_timed)?;
            if index > WARM_UP_FRAME_COUNT && !is_timed {
                report.frame_ms += get_elapsed_ms(frame_start) * frame_weight;
            }
            for pass in passes.iter().filter(|_| index > WARM_UP_FRAME_COUNT) {
                *report.passes.entry(pass.name).or_default() += pass.total_ms * frame_weight;
                report.cpu_ms += pass.recording_ms * frame_weight;
            }
        }
    }
    // Free the frame's targets first, so that the copy's targets do not raise peak memory.
    let gpu = benchmark.frame_renderer.gpu_context.gpu.clone();
    drop(benchmark);
    report.copy_ms = measure_copy_ms(&gpu, size, args.frames)?;

    if args.json {
        return print_to_stdout(&(serde_json::to_string_pretty(&report)? + "\n"));
    }
    let totals = [
        ("first frame", report.first_frame_ms),
        ("frame", report.frame_ms),
        ("CPU", report.cpu_ms),
        ("one copy", report.copy_ms),
    ];
    let passes =
        report.passes.iter().map(|(name, time_ms)| format!("  {name:<14}{time_ms:9.2} ms\n"));
    let lines: String = totals
        .iter()
        .map(|(name, time_ms)| format!("{name:<16}{time_ms:9.2} ms\n"))
        .chain(["passes\n".into()])
        .chain(passes)
        .collect();
    print_to_stdout(&format!("{}\n{lines}", report.adapter))
}

impl Benchmark {
    /// Draws one frame and waits for the GPU to finish it.
    fn render_frame(&mut self, index: u32, is_timed: bool) -> Result<Vec<PassTime>> {
        let mut encoder = FrameEncoder::new(&self.frame_renderer.gpu_context.gpu, is_timed);
        let game = &mut self.state.game;
        // While paused, the scene is static.
        let index = if self.state.pause.is_paused() { 0 } else { index };
        let mut player = self.start_pose.clone();
        player.feet += player.get_rotation() * Vec3::NEG_Z * DISTANCE_PER_FRAME_M * index as f32;
        game.teleport_player(player);

        let (level, game_settings) =
            (game.get_level().clone(), self.state.settings_store.get_game_settings());
        let age_s = self.pulse.age_s + STEP_S * (index % PULSE_LOOP_FRAME_COUNT) as f32;
        for pulse_index in 0..self.pulse_count {
            let pulse = Pulse {
                age_s: (age_s - PULSE_INTERVAL_S * f32::from(pulse_index)).max(0.0),
                ..self.pulse
            };
            match pulse_index {
                0 => game.scanner.replay(pulse, game_settings, &level.scannables),
                _ => game.scanner.fire(pulse),
            }
        }
        self.frame_renderer.draw_offscreen(&mut encoder, &self.state, self.size);
        let passes = encoder.submit();
        self.frame_renderer.gpu_context.gpu.wait_idle()?;
        self.frame_renderer.gpu_context.check_errors()?;
        Ok(passes)
    }
}

/// Returns the mean time of a blit between two HDR targets.
fn measure_copy_ms(gpu: &Gpu, size: UVec2, frame_count: u32) -> Result<f32> {
    let [source, destination] =
        ["source", "destination"].map(|label| Target::new(gpu, label, size, HDR_FORMAT));
    let blitter = wgpu::util::TextureBlitter::new(&gpu.device, HDR_FORMAT);
    let run_copy = || {
        let mut encoder = gpu.encoder();
        blitter.copy(&gpu.device, &mut encoder, &source.view, &destination.view);
        gpu.queue.submit([encoder.finish()]);
        gpu.wait_idle()
    };
    run_copy()?;
    let start = Instant::now();
    (0..frame_count).try_for_each(|_| run_copy())?;
    Ok(get_elapsed_ms(start) / frame_count as f32)
}

fn get_elapsed_ms(start_time: Instant) -> f32 {
    start_time.elapsed().as_secs_f32() * 1e3
}
