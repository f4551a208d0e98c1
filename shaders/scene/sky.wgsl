// A blue-hour sky: a gradient with an afterglow and thin clouds, stars, and the moon.

import package::hash::{hash4, sample_value_noise};
import package::scene::atmosphere::{compute_inscatter, compute_afterglow_weight, compute_moon_scattering};
import package::scene::bindings::{environment, view};
import package::fullscreen::{clip_from_uv, get_quad_corner};

const TAU = 6.2831853;

// With reversed Z the far plane is at depth 0.
fn project_to_far_plane(direction: vec3f) -> vec4f {
    let clip = view.clip_from_eye * vec4f(direction, 0.0);
    return vec4f(clip.xy, 0.0, clip.w);
}

// ---- The gradient

struct GradientVertex {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

// Exponential falloff rates over the sine of the elevation.
const INSCATTER_FALLOFF = 5.5;
const AFTERGLOW_FALLOFF = 17.0;
const ROSE_FALLOFF = 8.0;
// Above the orange lies a fainter, wider band of rose.
const ROSE_TINT = vec3f(0.11, 0.1, 0.42);
// The afterglow fades in above the fog over this height. This fraction of it is independent of azimuth.
const HORIZON_SOFTNESS = 0.035;
const AFTERGLOW_AMBIENT_FRACTION = 0.06;
const HALO_COLOR = vec3f(0.1, 0.14, 0.22);
const HALO_SHARPNESS = 110.0;
// Clouds are noise on a horizontal plane, which perspective stretches into streaks.
const CLOUD_PLANE_CURVATURE = 0.06;
const CLOUD_SCALE = vec2f(0.42, 1.15);
const CLOUD_DETAIL_SCALE = 3.1;
const CLOUD_DETAIL_WEIGHT = 0.3;
const CLOUD_COVERAGE_RANGE = vec2f(0.52, 0.8);
const CLOUD_MAX_HEIGHT = 0.42;
const CLOUD_OPACITY = 0.7;
const CLOUD_ALBEDO = 0.8;
const CLOUD_AFTERGLOW = vec3f(0.3, 0.3, 0.6);

@vertex
fn gradient_vertex(@builtin(vertex_index) corner: u32) -> GradientVertex {
    let clip = clip_from_uv(get_quad_corner(corner));
    // The rows of the matrix are the camera's right, up and forward, scaled by the projection.
    let rows = transpose(view.clip_from_eye);
    let right = rows[0].xyz / dot(rows[0].xyz, rows[0].xyz);
    let up = rows[1].xyz / dot(rows[1].xyz, rows[1].xyz);
    return GradientVertex(clip, rows[3].xyz + clip.x * right + clip.y * up);
}

@fragment
fn gradient_fragment(in: GradientVertex) -> @location(0) vec4f {
    let direction = normalize(in.direction);
    let height = max(direction.y, 0.0);
    let inscatter = compute_inscatter(direction);
    let above_fog = smoothstep(0.0, HORIZON_SOFTNESS, height);
    let afterglow = environment.afterglow_color * above_fog * mix(AFTERGLOW_AMBIENT_FRACTION, 1.0, compute_afterglow_weight(direction));
    let rose = exp(-ROSE_FALLOFF * height);
    let halo = HALO_COLOR * compute_moon_scattering(direction, HALO_SHARPNESS) * above_fog;

    let sky = mix(environment.zenith_color, inscatter, exp(-INSCATTER_FALLOFF * height))
        + afterglow * (exp(-AFTERGLOW_FALLOFF * height) + ROSE_TINT * rose);
    let cloud = inscatter * CLOUD_ALBEDO + afterglow * CLOUD_AFTERGLOW * sqrt(rose) + halo;
    return vec4f(halo + mix(sky, cloud, compute_cloud_coverage(direction.xz, height) * above_fog), 1.0);
}

fn compute_cloud_coverage(direction_xz: vec2f, height: f32) -> f32 {
    let plane_uv = direction_xz / (height + CLOUD_PLANE_CURVATURE) * CLOUD_SCALE;
    let noise = mix(sample_value_noise(plane_uv), sample_value_noise(plane_uv * CLOUD_DETAIL_SCALE), CLOUD_DETAIL_WEIGHT);
    return CLOUD_OPACITY * smoothstep(CLOUD_COVERAGE_RANGE.x, CLOUD_COVERAGE_RANGE.y, noise) * saturate(1.0 - height / CLOUD_MAX_HEIGHT);
}

// ---- The stars

struct StarVertex {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) color: vec3f,
}

const BYTE_STEP = 1.0 / 255.0;
// A star is a soft dot of this radius at a height of 720 pixels, and never smaller, so that it does not flicker.
const STAR_RADIUS_PX = 1.5;
const STAR_REFERENCE_HEIGHT_PX = 720.0;
// Most stars are faint: their brightness is a random number to this power.
const STAR_BRIGHTNESS_EXPONENT = 9.0;
const STAR_BRIGHTNESS = vec2f(0.035, 1.3);
const STAR_COOL = vec3f(0.62, 0.76, 1.0);
const STAR_WARM = vec3f(1.0, 0.88, 0.76);
// Stars fade in over this range of the sine of the elevation.
const STAR_FADE_HEIGHTS = vec2f(0.06, 0.45);

@vertex
fn star_vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) star: u32) -> StarVertex {
    let bytes = hash4(vec2i(i32(star), 0));
    let random = bytes.xy + bytes.zw * BYTE_STEP;
    let horizontal_length = sqrt(max(1.0 - random.y * random.y, 0.0));
    let direction = vec3f(horizontal_length * cos(TAU * random.x), random.y, horizontal_length * sin(TAU * random.x));

    let variation = hash4(vec2i(i32(star), 1));
    let brightness = mix(STAR_BRIGHTNESS.x, STAR_BRIGHTNESS.y, pow(variation.x, STAR_BRIGHTNESS_EXPONENT))
        * smoothstep(STAR_FADE_HEIGHTS.x, STAR_FADE_HEIGHTS.y, direction.y);
    let scale = view.size_px.y / STAR_REFERENCE_HEIGHT_PX;
    let dimming = min(scale * scale, 1.0);

    let offset = 2.0 * get_quad_corner(corner) - 1.0;
    var clip = project_to_far_plane(direction);
    clip += vec4f(offset * STAR_RADIUS_PX * max(scale, 1.0) * 2.0 / view.size_px * clip.w, 0.0, 0.0);
    return StarVertex(clip, offset, mix(STAR_COOL, STAR_WARM, variation.y) * brightness * dimming * environment.star_brightness);
}

@fragment
fn star_fragment(in: StarVertex) -> @location(0) vec4f {
    let falloff = saturate(1.0 - dot(in.offset, in.offset));
    return vec4f(in.color * falloff * falloff, 0.0);
}

// ---- The moon

struct MoonVertex {
    @builtin(position) clip: vec4f,
    // Its rim is at length 1.
    @location(0) disc_position: vec2f,
    @location(1) height: f32,
}

const MOON_COLOR = vec3f(1.45, 1.42, 1.3);
const MOON_MARE_COLOR = vec3f(0.62, 0.7, 0.88);
const MOON_NOISE_SCALE = 1.7;
const MOON_NOISE_OFFSET = vec2f(11.3, 4.6);
const MOON_MARE_RANGE = vec2f(0.34, 0.6);
const MOON_OCTAVES = 4;
const MOON_LACUNARITY = 2.3;
const MOON_LIMB_DARKENING = 0.7;

@vertex
fn moon_vertex(@builtin(vertex_index) corner: u32) -> MoonVertex {
    let disc_position = 2.0 * get_quad_corner(corner) - 1.0;
    // The disc is a billboard, because a wide field of view would stretch a sphere into an ellipse.
    let rows = transpose(view.clip_from_eye);
    let offset = (disc_position.x * normalize(rows[0].xyz) + disc_position.y * normalize(rows[1].xyz)) * environment.moon_radius;
    let direction = environment.to_light + offset * dot(environment.to_light, rows[3].xyz);
    return MoonVertex(project_to_far_plane(direction), disc_position, direction.y);
}

@fragment
fn moon_fragment(in: MoonVertex) -> @location(0) vec4f {
    let radius = length(in.disc_position);
    let normal_z = sqrt(saturate(1.0 - radius * radius));
    // A stereographic projection compresses the pattern towards the limb, as on a sphere.
    var sphere_uv = in.disc_position * 2.0 / (1.0 + normal_z) * MOON_NOISE_SCALE + MOON_NOISE_OFFSET;
    var noise = 0.0;
    var weight = 0.5;
    for (var octave = 0; octave < MOON_OCTAVES; octave++) {
        noise += weight * sample_value_noise(sphere_uv);
        sphere_uv = vec2f(sphere_uv.x + sphere_uv.y, sphere_uv.y - sphere_uv.x) * MOON_LACUNARITY / sqrt(2.0);
        weight /= 2.0;
    }
    let surface = mix(MOON_MARE_COLOR, MOON_COLOR, smoothstep(MOON_MARE_RANGE.x, MOON_MARE_RANGE.y, noise));
    let color = surface * mix(MOON_LIMB_DARKENING, 1.0, normal_z) * environment.moon_brightness;
    let coverage = saturate((1.0 - radius) / fwidth(radius)) * saturate(in.height / HORIZON_SOFTNESS);
    return vec4f(color, saturate(environment.moon_brightness)) * coverage;
}
