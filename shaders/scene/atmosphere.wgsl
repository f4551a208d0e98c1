// In-scattering and transmittance. The fog and the sky at the horizon have the same color, so the
// terrain's far edge is not visible.

import package::scene::bindings::environment;

// The color and the angular falloff of forward scattering around the moon.
const MOON_SCATTERING_COLOR = vec3f(0.07, 0.095, 0.15);
const MOON_SCATTERING_SHARPNESS = 14.0;
// The fraction of the afterglow that tints the fog, and its falloff away from the horizon.
const FOG_AFTERGLOW_FRACTION = 0.035;
const FOG_AFTERGLOW_SHARPNESS = 60.0;

// Returns 1 towards the afterglow, falling to 0 opposite it.
fn compute_afterglow_weight(direction: vec3f) -> f32 {
    let half_lambert = (dot(direction.xz, environment.to_afterglow) + 1.0) / 2.0;
    return half_lambert * half_lambert * half_lambert * half_lambert;
}

fn compute_moon_scattering(direction: vec3f, sharpness: f32) -> f32 {
    let falloff = 1.0 / (1.0 + sharpness * (1.0 - dot(direction, environment.to_light)));
    return environment.moon_brightness * falloff * falloff;
}

fn compute_inscatter(direction: vec3f) -> vec3f {
    let horizon_weight = 1.0 / (1.0 + FOG_AFTERGLOW_SHARPNESS * direction.y * direction.y);
    return environment.fog_color
        + MOON_SCATTERING_COLOR * compute_moon_scattering(direction, MOON_SCATTERING_SHARPNESS)
        + environment.afterglow_color * (FOG_AFTERGLOW_FRACTION * horizon_weight * compute_afterglow_weight(direction));
}

// Heights are clamped to this range, in scale heights, which bounds the density.
const FOG_HEIGHT_RANGE = vec2f(-3.0, 60.0);
const MIN_HEIGHT_DELTA = 1e-3;

// Returns the Beer-Lambert transmittance from a point to the eye.
fn compute_transmittance(from_eye: vec3f, distance_m: f32) -> f32 {
    // The density is e^-height, so its mean along the ray has a closed form: Wenzel, "Real-time
    // Atmospheric Effects in Games", 2006.
    let start = clamp(environment.eye_fog_height, FOG_HEIGHT_RANGE.x, FOG_HEIGHT_RANGE.y);
    let end = clamp(environment.eye_fog_height + from_eye.y * environment.height_fog_falloff, FOG_HEIGHT_RANGE.x, FOG_HEIGHT_RANGE.y);
    let height_delta = max(abs(end - start), MIN_HEIGHT_DELTA);
    let mean_density = exp(-min(start, end)) * (1.0 - exp(-height_delta)) / height_delta;
    return exp(-distance_m * (environment.distance_fog_density + environment.height_fog_density * mean_density));
}

// The height fog shadows itself, by up to this fraction at this many scale heights down.
const FOG_SHADOWING = 0.82;
const FOG_SHADOWING_DEPTH = 2.0;
// The shadowing fades out below this sine of the depression angle, to match the sky at the horizon.
const FOG_SHADOWING_SIN = 0.3;

// Returns the fraction of the sky's light that reaches the fog in front of a point.
fn compute_fog_shadowing(from_eye: vec3f, direction: vec3f) -> f32 {
    let depth_in_fog = -environment.eye_fog_height - from_eye.y * environment.height_fog_falloff;
    return 1.0 - FOG_SHADOWING * saturate(depth_in_fog / FOG_SHADOWING_DEPTH) * saturate(-direction.y / FOG_SHADOWING_SIN);
}
