//! `scanwave record`

use anyhow::Result;
use glam::{UVec2, Vec3};
use indicatif::ProgressIterator;

use super::{
    animation_writer::AnimationWriter, camera_path::CameraPath, headless::create_headless_app,
    output::ensure_inputs_preserved,
};
use crate::{app::cli::RecordArgs, effects::scan::Pulse, game::EYE_HEIGHT_M};

const DEFAULT_SIZE_PX: UVec2 = UVec2::new(640, 360);
/// Without `--scan`, the time of the first pulse below the camera, and the period of the others.
const FIRST_PULSE_S: f32 = 0.3;
const PULSE_PERIOD_S: f32 = 6.0;

pub(in crate::app) fn run_record(args: &RecordArgs) -> Result<()> {
    let RecordArgs { out, duration, fps, view_args } = args;
    let frame_count = ((duration * f32::from(*fps)).round() as u32).max(1);
    let options = view_args.to_launch_options();
    let size = options.size_px.unwrap_or(DEFAULT_SIZE_PX);
    let writer = AnimationWriter::new(out, size, *fps, frame_count)?;
    let replaced_paths = writer.list_replaced_paths()?;
    let (mut state, mut frame_renderer) = create_headless_app(&options, 0.0)?;
    ensure_inputs_preserved(&replaced_paths, &state)?;
    let (level, launch_pulse) = (state.game.get_level().clone(), state.frozen_pulse);
    let camera_path = CameraPath::from_level(&level)
        .filter(|_| !options.view.has_camera_pose() && launch_pulse.is_none());

    let (frame_duration_s, mut next_pulse_s) = (f32::from(*fps).recip(), FIRST_PULSE_S);
    let frames = (0..frame_count).progress().map(|index| {
        let time_s = index as f32 * frame_duration_s;
        state
            .freeze_pulse(launch_pulse.map(|pulse| Pulse { age_s: pulse.age_s + time_s, ..pulse }));
        let game = &mut state.game;
        if let Some(camera_path) = &camera_path {
            game.teleport_player(camera_path.sample_pose(index as f32 / frame_count as f32));
        }
        if launch_pulse.is_none() {
            game.scanner.step(
                frame_duration_s,
                state.settings_store.get_game_settings(),
                &level.scannables,
            );
            if time_s >= next_pulse_s {
                next_pulse_s += PULSE_PERIOD_S;
                let eye_height_m = EYE_HEIGHT_M * level.compute_scale_factor().min(1.0);
                game.scanner
                    .fire(game.create_pulse(game.player.get_eye() - Vec3::Y * eye_height_m));
            }
        }
        frame_renderer.render_image(&state, size)
    });
    writer.write_frames(frames)
}
