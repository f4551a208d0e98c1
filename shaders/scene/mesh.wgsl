// The level's surfaces: one vertex stage, and one fragment entry point for each `ShadingMode`.

import package::mask::mask_rim;
import package::scene::atmosphere::{compute_fog_shadowing, compute_inscatter, compute_transmittance};
import package::scene::bindings::{environment, view};
import package::scene::lighting::{Surface, shade_surface};
import package::scene::material::{TRANSMISSIVE, sample_emissive, sample_metallic_roughness, sample_occlusion, sample_transmission};
import package::scene::surface::{
    MASK_CUT, MASK_FADE, OPAQUE_FRAGMENTS, VertexOutput, compute_geometric_normal, compute_shading_normal, evaluate_fragment, mask, normalize_or_zero,
};

override UNLIT: bool;

struct VertexInput {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @if(TANGENTS)
    @location(8) tangent: vec4f,
}

struct InstanceData {
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
    @location(7) reveal: f32,
}

// The largest value that leaves a 16-bit float room for blending.
const MAX_RADIANCE = 1e4;
// The back faces of a cut tile: their fraction of the albedo and of the rim's emissive color.
const BACK_FACE_ALBEDO = 0.12;
const BACK_FACE_EMISSIVE = 0.012;

fn transform_position(position: vec3f, instance: InstanceData) -> vec3f {
    return vec4f(position, 1.0) * mat3x4f(instance.row_x, instance.row_y, instance.row_z);
}

@vertex
fn vertex(in: VertexInput, instance: InstanceData) -> VertexOutput {
    // The cofactor matrix transforms normals under any scale. The determinant's sign undoes a reflection.
    let x = instance.row_x.xyz;
    let y = instance.row_y.xyz;
    let z = instance.row_z.xyz;
    let handedness = sign(dot(x, cross(y, z)));
    let normal = in.normal.xyz * mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * handedness;

    var out: VertexOutput;
    out.from_eye = transform_position(in.position, instance);
    out.clip = view.clip_from_eye * vec4f(out.from_eye, 1.0);
    out.normal = vec4f(normalize_or_zero(normal), instance.reveal);
    out.uvs = in.uvs;
    out.color = in.color;
    @if(TANGENTS)
    out.tangent = vec4f(normalize_or_zero(in.tangent.xyz * mat3x3f(x, y, z)), in.tangent.w * handedness);
    return out;
}

@vertex
fn vertex_depth_only(@location(0) position: vec3f, instance: InstanceData) -> @builtin(position) vec4f {
    return view.clip_from_eye * vec4f(transform_position(position, instance), 1.0);
}

// Transmission is thin and unblurred. Roughness turns up to this fraction of it into diffuse light.
const ROUGH_TRANSMISSION_LOSS = 0.5;

fn compute_transmission(uvs: vec4f, roughness: f32) -> f32 {
    return select(sample_transmission(uvs) * (1.0 - ROUGH_TRANSMISSION_LOSS * roughness * roughness), 0.0, OPAQUE_FRAGMENTS || !TRANSMISSIVE);
}

@fragment
fn shade_lit(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let fragment = evaluate_fragment(in, is_front);
    let distance_m = length(in.from_eye);
    let direction = in.from_eye / distance_m;
    let metallic_roughness = sample_metallic_roughness(in.uvs);
    var surface = Surface(
        in.from_eye,
        distance_m,
        -direction,
        fragment.geometric_normal,
        compute_shading_normal(in, fragment.geometric_normal, is_front),
        fragment.base_color,
        metallic_roughness.x,
        metallic_roughness.y,
        sample_occlusion(in.uvs),
        compute_transmission(in.uvs, metallic_roughness.y),
    );
    // KHR_materials_unlit shows only the base color.
    var emissive = select(sample_emissive(in.uvs), vec3f(0.0), UNLIT);
    if fragment.is_cut {
        discard;
    }
    if MASK_CUT {
        // The rim darkens the albedo, and its emission peaks at the edge.
        let rim = mask_rim(mask, fragment.alpha);
        surface.albedo *= (1.0 - rim) * select(BACK_FACE_ALBEDO, 1.0, is_front);
        emissive += mask.rim_light * select(BACK_FACE_EMISSIVE, rim * rim * rim * rim, is_front);
    }

    var radiance = surface.albedo;
    if !UNLIT {
        radiance = shade_surface(surface);
    }
    let transmittance = compute_transmittance(in.from_eye, distance_m);
    // Ambient occlusion also darkens nearby in-scattering, which keeps fog out of interiors.
    let inscatter = compute_inscatter(direction) * compute_fog_shadowing(in.from_eye, direction) * mix(1.0, surface.occlusion, transmittance);
    var fogged = mix(inscatter, radiance + emissive, transmittance);
    if OPAQUE_FRAGMENTS || !TRANSMISSIVE {
        return vec4f(clamp(fogged, vec3f(0.0), vec3f(MAX_RADIANCE)), 1.0) * fragment.opacity;
    }
    // This adds to the result of `tint_background`, which already holds a part of the in-scattering.
    fogged -= inscatter * (1.0 - transmittance) * surface.albedo * surface.transmission * (1.0 - surface.metallic);
    return vec4f(clamp(fogged, vec3f(0.0), vec3f(MAX_RADIANCE)) * fragment.opacity, 0.0);
}

// KHR_materials_transmission: returns the factor by which the target is multiplied.
@fragment
fn tint_background(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let fragment = evaluate_fragment(in, is_front);
    let metallic_roughness = sample_metallic_roughness(in.uvs);
    let tint = fragment.base_color * compute_transmission(in.uvs, metallic_roughness.y) * (1.0 - metallic_roughness.x);
    return vec4f(mix(vec3f(1.0), saturate(tint), select(fragment.opacity, 0.0, fragment.is_cut)), 1.0);
}

// A shadow map has no partial opacity, so a faded surface is cut at the threshold too.
@fragment
fn test_shadow_alpha(in: VertexOutput, @builtin(front_facing) is_front: bool) {
    let fragment = evaluate_fragment(in, is_front);
    if fragment.is_cut || (MASK_FADE && fragment.alpha < mask.threshold) {
        discard;
    }
}

// The x-ray's intensity at normal and at grazing incidence, and its opacity.
const X_RAY_INTENSITY = vec2f(0.3, 3.2);
const X_RAY_OPACITY = 0.7;

@fragment
fn shade_x_ray(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let fresnel = 1.0 - abs(dot(compute_geometric_normal(in, is_front), normalize(in.from_eye)));
    let radiance = environment.x_ray_color * mix(X_RAY_INTENSITY.x, X_RAY_INTENSITY.y, fresnel * fresnel);
    return vec4f(radiance, X_RAY_OPACITY) * in.normal.w;
}

// ---- The debug views

@fragment
fn show_black(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    if evaluate_fragment(in, is_front).is_cut {
        discard;
    }
    return vec4f(0.0, 0.0, 0.0, 1.0);
}

@fragment
fn show_normal(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let fragment = evaluate_fragment(in, is_front);
    let normal = compute_shading_normal(in, fragment.geometric_normal, is_front);
    if fragment.is_cut {
        discard;
    }
    return vec4f(normal, 1.0);
}

@fragment
fn show_mask_alpha(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return vec4f(vec3f(evaluate_fragment(in, is_front).alpha), 1.0) * f32(MASK_CUT || MASK_FADE);
}
