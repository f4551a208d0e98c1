// A glTF material's factors and textures. The overrides remove the textures that it lacks.

import package::hash::sample_r2;

override BASE_COLOR_TEXTURE: bool;
override METALLIC_ROUGHNESS_TEXTURE: bool;
override NORMAL_TEXTURE: bool;
override OCCLUSION_TEXTURE: bool;
override EMISSIVE_TEXTURE: bool;
override TRANSMISSION_TEXTURE: bool;
override ALPHA_TEST: bool;
override ALPHA_BLEND: bool;
override TRANSMISSIVE: bool;

const SLOT_COUNT = 6;
const BASE_COLOR = 0;
const METALLIC_ROUGHNESS = 1;
const NORMAL = 2;
const OCCLUSION = 3;
const EMISSIVE = 4;
const TRANSMISSION = 5;

struct MaterialUniforms {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    transmission: f32,
    // The base color texture's size if it is sampled with mipmaps, and otherwise zero.
    mipmapped_size: vec2f,
    // For each texture slot, the matrix that selects its UV set and transforms it.
    uv_rows: array<mat2x4f, SLOT_COUNT>,
    uv_offsets: array<vec4f, SLOT_COUNT>,
}

@group(2) @binding(0) var<uniform> material: MaterialUniforms;
@group(2) @binding(1) var base_color_texture: texture_2d<f32>;
@group(2) @binding(2) var base_color_sampler: sampler;
@group(2) @binding(3) var metallic_roughness_texture: texture_2d<f32>;
@group(2) @binding(4) var metallic_roughness_sampler: sampler;
@group(2) @binding(5) var normal_texture: texture_2d<f32>;
@group(2) @binding(6) var normal_sampler: sampler;
@group(2) @binding(7) var occlusion_texture: texture_2d<f32>;
@group(2) @binding(8) var occlusion_sampler: sampler;
@group(2) @binding(9) var emissive_texture: texture_2d<f32>;
@group(2) @binding(10) var emissive_sampler: sampler;
@group(2) @binding(11) var transmission_texture: texture_2d<f32>;
@group(2) @binding(12) var transmission_sampler: sampler;

fn transform_uv(uvs: vec4f, slot: i32) -> vec2f {
    return uvs * material.uv_rows[slot] + material.uv_offsets[slot].xy;
}

const MIN_ALPHA = 1e-4;

// Returns the base color texture's value, with straight alpha.
fn sample_base_color_texture(uvs: vec4f) -> vec4f {
    if !BASE_COLOR_TEXTURE {
        return vec4f(1.0);
    }
    let texel = textureSample(base_color_texture, base_color_sampler, transform_uv(uvs, BASE_COLOR));
    if ALPHA_TEST || ALPHA_BLEND {
        // The texture is premultiplied, so that filtering ignores the color of transparent texels.
        return vec4f(texel.rgb / max(texel.a, MIN_ALPHA), texel.a);
    }
    return texel;
}

const MIN_FOOTPRINT_TEXELS = 1.0;

// Returns the threshold for the base color texture's alpha, given the product of the other alphas.
//
// From mip level 1 on, alpha is the fraction of texels that pass the test. A fixed threshold would
// erase a thin fence or fill it in, so there the threshold is a dither pattern that is fixed to the
// surface: Wyman and McGuire, "Hashed Alpha Testing", 2017.
fn compute_alpha_threshold(uvs: vec4f, alpha_factor: f32) -> f32 {
    let threshold = material.alpha_cutoff / max(alpha_factor, MIN_ALPHA);
    if !BASE_COLOR_TEXTURE {
        return threshold;
    }
    let texel = transform_uv(uvs, BASE_COLOR) * material.mipmapped_size;
    let ddx = dpdx(texel);
    let ddy = dpdy(texel);
    let lod = log2(max(max(length(ddx), length(ddy)), MIN_FOOTPRINT_TEXELS));
    let cell_size = exp2(round(log2(max(sqrt(ddx * ddx + ddy * ddy), vec2f(MIN_FOOTPRINT_TEXELS)))));
    let dither = max(sample_r2(floor(texel / cell_size)), MIN_ALPHA);
    return mix(threshold, dither, select(saturate(lod), 0.0, threshold > 1.0));
}

fn sample_transmission(uvs: vec4f) -> f32 {
    if !TRANSMISSIVE {
        return 0.0;
    }
    if TRANSMISSION_TEXTURE {
        return material.transmission * textureSample(transmission_texture, transmission_sampler, transform_uv(uvs, TRANSMISSION)).r;
    }
    return material.transmission;
}

fn sample_metallic_roughness(uvs: vec4f) -> vec2f {
    let factors = vec2f(material.metallic, material.roughness);
    if METALLIC_ROUGHNESS_TEXTURE {
        return factors * textureSample(metallic_roughness_texture, metallic_roughness_sampler, transform_uv(uvs, METALLIC_ROUGHNESS)).bg;
    }
    return factors;
}

fn sample_occlusion(uvs: vec4f) -> f32 {
    if OCCLUSION_TEXTURE {
        return mix(1.0, textureSample(occlusion_texture, occlusion_sampler, transform_uv(uvs, OCCLUSION)).r, material.occlusion_strength);
    }
    return 1.0;
}

fn sample_emissive(uvs: vec4f) -> vec3f {
    if EMISSIVE_TEXTURE {
        return material.emissive * textureSample(emissive_texture, emissive_sampler, transform_uv(uvs, EMISSIVE)).rgb;
    }
    return material.emissive;
}

const MIN_TANGENT_SQUARED = 1e-36;

// Returns the mapped normal of the front face. `stored_tangent` is glTF's TANGENT, or zero.
fn sample_normal(normal: vec3f, stored_tangent: vec4f, position: vec3f, uvs: vec4f) -> vec3f {
    if !NORMAL_TEXTURE {
        return normal;
    }
    // Without a stored tangent, the frame comes from screen-space derivatives: Schüler, "Normal
    // Mapping Without Precomputed Tangents", ShaderX5. In glTF the bitangent points against v.
    let uv = transform_uv(uvs, NORMAL);
    let uv_ddx = dpdx(uv);
    let uv_ddy = dpdy(uv);
    let position_ddx = dpdx(position);
    let position_ddy = dpdy(position);
    let handedness = sign(uv_ddx.x * uv_ddy.y - uv_ddy.x * uv_ddx.y);
    let along_u = (position_ddx * uv_ddy.y - position_ddy * uv_ddx.y) * handedness;
    let against_v = (position_ddx * uv_ddy.x - position_ddy * uv_ddx.x) * handedness;

    let is_stored = stored_tangent.w != 0.0;
    let tangent = orthonormalize(select(along_u, stored_tangent.xyz, is_stored), normal);
    let bitangent = select(orthonormalize(against_v, normal), cross(normal, tangent) * sign(stored_tangent.w), is_stored);
    let tangent_normal = 2.0 * textureSample(normal_texture, normal_sampler, uv).xyz - 1.0;
    return normalize((tangent_normal.x * tangent + tangent_normal.y * bitangent) * material.normal_scale + tangent_normal.z * normal);
}

// Gram-Schmidt. Returns zero where the UVs are constant.
fn orthonormalize(direction: vec3f, normal: vec3f) -> vec3f {
    let in_plane = direction - normal * dot(normal, direction);
    return in_plane * inverseSqrt(max(dot(in_plane, in_plane), MIN_TANGENT_SQUARED));
}
