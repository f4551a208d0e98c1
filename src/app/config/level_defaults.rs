//! Adapts the default settings to a level's size, markers and lights.

use super::settings::Settings;
use crate::{
    effects::scan::{Pulse, ScanSettings},
    game::Game,
    level::Marker,
    settings::{Rgb, SettingsReflect, Value},
};

/// Without a `Mist` marker, the mist is this far below the `Spawn` marker or the level's AABB.
const MIST_DEPTH_M: f32 = 2.0;
/// A lower directional light would leave horizontal surfaces almost unlit.
const MIN_SUN_ELEVATION_DEGREES: f32 = 8.0;

/// The scan's front takes at least this long to cross the surroundings of the spawn.
const MIN_SWEEP_TIME_S: f32 = 1.5;
/// A slower scan ends at this multiple of the level's diagonal, or it would last for minutes.
const RANGE_DIAGONALS: f32 = 1.5;

/// Azimuth and elevation.
const MODEL_LIGHT_ANGLES_DEGREES: (f32, f32) = (-150.0, 38.0);
const MODEL_LIGHT_COLOR: Rgb = Rgb(0.95, 0.97, 1.0);
const MODEL_LIGHT_INTENSITY: f32 = 1.3;
const MODEL_AMBIENT_COLOR: Rgb = Rgb(0.75, 0.82, 1.0);
/// The ambient intensity for a level without point or spot lights.
const AMBIENT_WITHOUT_LIGHTS: f32 = 0.46;

pub(super) fn compute_level_defaults(game: &Game) -> Settings {
    let level = game.get_level();
    let mut settings = Settings::default();
    let scale_factor = level.compute_scale_factor();
    for field in settings.fields() {
        let is_scaled = ["scan", "mask", "fog", "light", "camera"].contains(&field.get_section())
            || field.key == "player.fly_speed";
        let exponent = match field.unit {
            "m" | "m/s" if is_scaled => 1,
            "1/m" if is_scaled => -1,
            _ => continue,
        };
        let Some(range) = field.range else { continue };
        let scaled = (field.value.get_numbers()[0] * scale_factor.powi(exponent))
            .clamp(*range.start(), *range.end());
        settings
            .set(&field.key, &Value::Number(scaled))
            .expect("the value is clamped to the range");
    }

    settings.camera.far = settings.camera.far.max(level.bounds.get_size().length().min(1e10) / 2.0);
    let scene = &mut settings.visual.scene;
    fit_scan_to_view(&mut scene.scan, game);
    let ground_m = level.find_spawn_marker().map_or(level.bounds.min.y, |spawn| spawn.position.y);
    let mist_m = level
        .find_marker(Marker::MIST)
        .map_or(ground_m - MIST_DEPTH_M * scale_factor, |mist| mist.position.y);
    scene.fog.mist_height = mist_m.clamp(-1e9, 1e9);
    if level.is_single_model() && game.get_spawn().flying {
        // For inspection, a single model gets neutral light from the front, and no fog.
        (scene.light.azimuth, scene.light.elevation) = MODEL_LIGHT_ANGLES_DEGREES;
        (scene.light.color, scene.light.intensity) = (MODEL_LIGHT_COLOR, MODEL_LIGHT_INTENSITY);
        (scene.fog.haze, scene.fog.mist) = (0.0, 0.0);
        scene.light.ambient_color = MODEL_AMBIENT_COLOR;
    } else if level.lights.is_empty() {
        scene.light.ambient = AMBIENT_WITHOUT_LIGHTS;
    }
    if let Some(sun_direction) = level.sun_direction.and_then(|direction| direction.try_normalize())
    {
        scene.light.azimuth =
            sun_direction.x.atan2(-sun_direction.z).to_degrees().clamp(-180.0, 180.0);
        scene.light.elevation = sun_direction
            .y
            .clamp(-1.0, 1.0)
            .asin()
            .to_degrees()
            .clamp(MIN_SUN_ELEVATION_DEGREES, 90.0);
    }
    settings
}

/// Slows and narrows `scan` if its front would leave the view from the spawn too soon.
fn fit_scan_to_view(scan: &mut ScanSettings, game: &Game) {
    let default_radius_m = Pulse::new(glam::Vec3::ZERO, MIN_SWEEP_TIME_S).compute_radius_m(scan);
    let radius_m = game.measure_view_distance_m(default_radius_m);
    let ratio = radius_m / default_radius_m;
    if ratio >= 1.0 {
        return;
    }
    let mut fitted = scan.clone();
    let range_m =
        scan.range.min(RANGE_DIAGONALS * game.get_level().bounds.get_size().length().max(radius_m));
    let speed = range_m / MIN_SWEEP_TIME_S * (radius_m / range_m).powf(scan.easing.recip());
    // Lines keep a round spacing: the default's, halved until several fit into the view.
    let distance_spacing = scan.distance_spacing * (2.0 * ratio).log2().ceil().min(0.0).exp2();
    let values = [
        ("range", range_m),
        ("speed", speed),
        ("width", scan.width * ratio),
        ("distance_spacing", distance_spacing),
    ];
    // A level too small for the settings' ranges keeps the unfitted values.
    if values.iter().all(|(key, value)| fitted.set(key, &Value::Number(*value)).is_ok()) {
        *scan = fitted;
    }
}
