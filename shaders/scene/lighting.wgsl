// The BRDF, lit by the directional light, the ambient light and the punctual lights. A light's color
// is the color of a white surface that faces it, so the BRDF is multiplied by π.

import package::scene::atmosphere::compute_afterglow_weight;
import package::scene::bindings::{environment, view};
import package::scene::shadow::sample_shadow;

override SPECULAR: bool;
override PUNCTUAL_LIGHTS: bool;

const MAX_LIGHTS = 255;

struct GpuLight {
    position: vec3f,
    inverse_range_squared: f32,
    color: vec3f,
    cone_offset: f32,
    cone_axis: vec3f,
}

@group(1) @binding(3) var<uniform> lights: array<GpuLight, MAX_LIGHTS>;
// For each cell, up to four light indices plus 1.
@group(1) @binding(4) var light_grid: texture_2d<u32>;

struct Surface {
    from_eye: vec3f,
    distance_m: f32,
    to_eye: vec3f,
    // Without the normal map, for the shadow bias.
    geometric_normal: vec3f,
    normal: vec3f,
    albedo: vec3f,
    metallic: f32,
    roughness: f32,
    occlusion: f32,
    // The fraction of the diffuse light that passes through instead.
    transmission: f32,
}

const DIELECTRIC_F0 = 0.04;
// Below this roughness, a highlight is smaller than a pixel and aliases.
const MIN_ROUGHNESS = 0.12;
const MIN_L_DOT_H_SQUARED = 0.1;
// The ambient light from below, as a fraction of that from above.
const GROUND_BOUNCE = vec3f(0.3, 0.26, 0.22);
// The fraction of the afterglow that reaches a surface facing it.
const AFTERGLOW_FILL = 0.06;
// The light source's squared radius relative to its range, which removes the singularity at 0.
const SOURCE_RADIUS_SQUARED = 0.004;

// Hemisphere lighting.
fn sample_ambient(direction: vec3f) -> vec3f {
    return environment.ambient_color * mix(GROUND_BOUNCE, vec3f(1.0), (direction.y + 1.0) / 2.0)
        + environment.afterglow_color * (AFTERGLOW_FILL * compute_afterglow_weight(direction));
}

fn compute_f0(surface: Surface) -> vec3f {
    return mix(vec3f(DIELECTRIC_F0), surface.albedo, surface.metallic);
}

// The GGX normal distribution times π: Walter et al., "Microfacet Models for Refraction through
// Rough Surfaces", 2007.
fn D_GGX(n_dot_h: f32, alpha: f32) -> f32 {
    let denominator = n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (denominator * denominator);
}

// The product of the visibility and Fresnel terms, divided by f0. The approximation is from Zioma,
// "Optimizing PBR for Mobile", SIGGRAPH 2015.
fn VF_approximate(l_dot_h: f32, roughness: f32) -> f32 {
    return 1.0 / (4.0 * max(l_dot_h * l_dot_h, MIN_L_DOT_H_SQUARED) * (roughness + 0.5));
}

// Returns BRDF * n_dot_l * π for the unit vector `to_light`: Lambert diffuse plus GGX specular.
fn evaluate_brdf(surface: Surface, to_light: vec3f) -> vec3f {
    let n_dot_l = saturate(dot(surface.normal, to_light));
    if !SPECULAR {
        return surface.albedo * n_dot_l;
    }
    let half_vector = normalize(to_light + surface.to_eye);
    let roughness = max(surface.roughness, MIN_ROUGHNESS);
    let n_dot_h = saturate(dot(surface.normal, half_vector));
    let specular = D_GGX(n_dot_h, roughness * roughness) * VF_approximate(dot(to_light, half_vector), roughness);
    return (surface.albedo * (1.0 - surface.metallic) * (1.0 - surface.transmission) + compute_f0(surface) * specular) * n_dot_l;
}

fn evaluate_ambient(surface: Surface) -> vec3f {
    let diffuse = surface.albedo * sample_ambient(surface.normal);
    if !SPECULAR {
        return diffuse;
    }
    let reflection = mix(reflect(-surface.to_eye, surface.normal), surface.normal, surface.roughness);
    return diffuse * (1.0 - surface.metallic) * (1.0 - surface.transmission) + compute_f0(surface) * sample_ambient(reflection);
}

fn accumulate_punctual_lights(surface: Surface) -> vec3f {
    let cell = ((view.eye + surface.from_eye).xz - environment.light_grid_transform.xy) * environment.light_grid_transform.zw;
    var light_ids = textureLoad(light_grid, clamp(vec2i(cell), vec2i(0), vec2i(textureDimensions(light_grid)) - 1), 0);
    var color = vec3f(0.0);
    while light_ids.x != 0u {
        let light = lights[light_ids.x - 1u];
        light_ids = vec4u(light_ids.yzw, 0u);
        let offset = light.position - view.eye - surface.from_eye;
        let to_light = normalize(offset);
        let normalized_distance_squared = dot(offset, offset) * light.inverse_range_squared;
        // Inverse-square falloff, windowed to zero at the range: Karis, "Real Shading in Unreal
        // Engine 4", 2013.
        let window = saturate(1.0 - normalized_distance_squared * normalized_distance_squared);
        let falloff = window * window * light.inverse_range_squared / (normalized_distance_squared + SOURCE_RADIUS_SQUARED);
        let cone = saturate(light.cone_offset - dot(light.cone_axis, to_light));
        color += light.color * (falloff * cone * cone) * evaluate_brdf(surface, to_light);
    }
    return color * environment.punctual_scale;
}

fn shade_surface(surface: Surface) -> vec3f {
    let visibility = sample_shadow(surface.from_eye, surface.geometric_normal, surface.distance_m);
    var color = environment.light_color * visibility * evaluate_brdf(surface, environment.to_light)
        + evaluate_ambient(surface) * surface.occlusion;
    if PUNCTUAL_LIGHTS {
        color += accumulate_punctual_lights(surface);
    }
    return color;
}
