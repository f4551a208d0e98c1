//! The command line's arguments. clap generates `--help` from the doc comments.

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr};

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use glam::{DVec3, UVec2};

use super::launch_options::{
    LaunchOptions, LevelSource, PulseOptions, PulseOrigin, SettingsOptions, ViewOptions,
};
use crate::{level::ImportOptions, render::ViewMode, settings::Choice};

/// WebGPU's default `maxTextureDimension2D`.
const MAX_DIMENSION_PX: u32 = 8192;
const MAX_COORDINATE_M: f64 = 1e10;

/// A game that demonstrates a depth-buffer scan, a world-space noise mask and frosted glass.
/// Without a command, it opens the game window.
#[derive(Parser)]
#[command(name = "scanwave", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub view_args: ViewArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Render one frame without a window
    Render(RenderArgs),
    /// Record an animation of the level's camera path, or of a given camera and pulse
    Record(RecordArgs),
    /// Load a level without a GPU and print its statistics and warnings
    Check(CheckArgs),
    /// Measure frame and pass times without a window
    Bench(BenchArgs),
    /// Print the effective settings as commented TOML
    Settings(SettingsArgs),
}

#[derive(Args)]
pub struct LevelArgs {
    /// A .glb, .gltf or .obj file [default: the built-in level]
    level: Option<PathBuf>,
    /// Meters per unit of the file, such as 0.01 for centimeters
    #[arg(long, default_value_t = 1.0, value_parser = create_number_parser::<f32>(1e-9..=1e9))]
    scale: f32,
    /// The file's up axis
    #[arg(long, default_value = "y", value_parser = ["y", "z"], ignore_case = true)]
    up: String,
}

impl LevelArgs {
    pub fn to_level_source(&self) -> LevelSource {
        let import = ImportOptions { scale: self.scale, z_up: self.up.eq_ignore_ascii_case("z") };
        LevelSource { path: self.level.clone(), import }
    }
}

#[derive(Args)]
pub struct SettingsOverrideArgs {
    /// survey, classic, sonar, radar, the name of a saved preset, or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    preset: Option<String>,
    /// Override one setting; `scanwave settings` lists the keys. Repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_assignment)]
    set: Vec<(String, String)>,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES", value_parser = create_number_parser::<f32>(1.0..=170.0))]
    fov: Option<f32>,
}

impl SettingsOverrideArgs {
    pub fn to_settings_options(&self) -> SettingsOptions {
        SettingsOptions {
            preset: self.preset.clone(),
            assignments: self.set.clone(),
            fov_degrees: self.fov,
        }
    }
}

#[derive(Args)]
pub struct ViewArgs {
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    overrides: SettingsOverrideArgs,
    /// The image size in pixels [default: 1280x720; for record, 640x360]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// The camera position [default: the level's spawn point]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    camera: Option<DVec3>,
    /// The point that the camera faces
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    look_at: Option<DVec3>,
    /// The origin of a pulse
    #[arg(long, value_name = "X,Y,Z|spawn", value_parser = parse_pulse_origin, allow_hyphen_values = true)]
    scan: Option<PulseOrigin>,
    /// The pulse's age [default: 1 for render and bench, otherwise 0]
    #[arg(long, value_name = "SECONDS", value_parser = create_number_parser::<f32>(0.0..=1e9), allow_hyphen_values = true)]
    time: Option<f32>,
    /// The progress of the pause menu's opening animation
    #[arg(long, value_name = "0..1", default_value_t = 0.0, value_parser = create_number_parser::<f32>(0.0..=1.0), allow_hyphen_values = true)]
    pause: f32,
    /// The final image or a debug view
    #[arg(long, value_name = "NAME", default_value = "final")]
    #[arg(value_parser = PossibleValuesParser::new(ViewMode::NAMES).try_map(|name| ViewMode::named(&name).ok_or("unknown view")))]
    view: ViewMode,
    /// Replace the embedded shaders with the WGSL files in DIR; the window hot-reloads them
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
}

impl ViewArgs {
    pub fn to_launch_options(&self) -> LaunchOptions {
        // `--time` without `--scan` implies `--scan spawn`.
        let pulse_origin = self.scan.or(self.time.map(|_| PulseOrigin::Spawn));
        LaunchOptions {
            level: self.level.to_level_source(),
            settings: self.overrides.to_settings_options(),
            view: ViewOptions {
                mode: self.view,
                camera_position: self.camera,
                look_at: self.look_at,
                pause_progress: self.pause,
                pulse: pulse_origin.map(|origin| PulseOptions { origin, frozen_age_s: self.time }),
            },
            size_px: self.size,
            shader_directory: self.shaders.clone(),
        }
    }
}

#[derive(Args)]
pub struct RenderArgs {
    /// A .png as displayed, or an .exr of raw linear floats
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    #[command(flatten)]
    pub view_args: ViewArgs,
}

#[derive(Args)]
pub struct RecordArgs {
    /// A .gif, an .apng, or a directory for numbered PNGs
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The animation's duration
    #[arg(long, value_name = "SECONDS", default_value_t = 8.0, value_parser = create_number_parser::<f32>(0.001..=3600.0))]
    pub duration: f32,
    /// Frames per second
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = clap::value_parser!(u16).range(1..=240))]
    pub fps: u16,
    #[command(flatten)]
    pub view_args: ViewArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub level: LevelArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct BenchArgs {
    /// The number of timed frames
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    pub frames: u32,
    /// The number of overlapping pulses
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(0..=8))]
    pub pulses: u8,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub view_args: ViewArgs,
}

#[derive(Args)]
pub struct SettingsArgs {
    #[command(flatten)]
    pub level: LevelArgs,
    #[command(flatten)]
    pub overrides: SettingsOverrideArgs,
}

fn create_number_parser<T: FromStr + PartialOrd + Display + Clone>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

fn parse_point(text: &str) -> Result<DVec3, String> {
    let parse_coordinate = create_number_parser(-MAX_COORDINATE_M..=MAX_COORDINATE_M);
    let numbers: Vec<f64> = text.split(',').map(parse_coordinate).collect::<Result<_, _>>()?;
    Ok(DVec3::from_array(
        numbers.try_into().map_err(|_| "expected three numbers, such as 3,1.7,-3")?,
    ))
}

fn parse_pulse_origin(text: &str) -> Result<PulseOrigin, String> {
    if text == "spawn" {
        Ok(PulseOrigin::Spawn)
    } else {
        parse_point(text).map(PulseOrigin::Position)
    }
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let parse_dimension = |text: &str| {
        text.parse().ok().filter(|dimension| (1..=MAX_DIMENSION_PX).contains(dimension))
    };
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some(UVec2::new(parse_dimension(width)?, parse_dimension(height)?))
    });
    size.ok_or_else(|| {
        format!("expected a size such as 1280x720, each dimension from 1 to {MAX_DIMENSION_PX}")
    })
}

fn parse_assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as scan.speed=30")?;
    Ok((key.trim().into(), value.trim().into()))
}
