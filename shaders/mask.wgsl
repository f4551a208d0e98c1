// The world-space noise mask. Call these functions from your own surface shader.
// `MaskTexture::alpha` is the same lookup on the CPU.

import package::color::luminance;

struct Mask {
    tiling: vec2f,
    offset: vec2f,
    rim_light: vec3f,
    rim_width: f32,
    threshold: f32,
    source: u32,
    lookup: u32,
    mode: u32,
}

const SOURCE_ALPHA = 1u;
const SOURCE_LENGTH = 2u;
const LOOKUP_VOLUME = 0u;
const LOOKUP_TRIPLANAR = 1u;
const MODE_FADE = 1u;
// A higher exponent narrows the range of slopes on which two projections blend.
const TRIPLANAR_SHARPNESS = 8.0;

// Returns the mask's alpha before the threshold, from the surface's position instead of its UVs.
fn mask_alpha(mask: Mask, noise: texture_3d<f32>, repeat: sampler, world: vec3f, normal: vec3f) -> f32 {
    var texel: vec4f;
    if mask.lookup == LOOKUP_VOLUME {
        // A 3D texture needs no normal, so a hole is continuous through bevels and thick tiles.
        texel = sample_mask_plane(mask, noise, repeat, world.xz, world.y * mask.tiling.x);
    } else if mask.lookup == LOOKUP_TRIPLANAR {
        // A single projection would stretch on surfaces parallel to its axis. Triplanar mapping:
        // Geiss, "Generating Complex Procedural Terrains Using the GPU", GPU Gems 3.
        let weights = pow(abs(normal), vec3f(TRIPLANAR_SHARPNESS));
        texel = sample_mask_plane(mask, noise, repeat, world.zy, 0.0) * weights.x
            + sample_mask_plane(mask, noise, repeat, world.xz, 0.0) * weights.y
            + sample_mask_plane(mask, noise, repeat, world.xy, 0.0) * weights.z;
        texel /= weights.x + weights.y + weights.z;
    } else {
        texel = sample_mask_plane(mask, noise, repeat, world.xy, 0.0);
    }

    let from_color = select(luminance(texel.rgb), saturate(length(texel.rgb)), mask.source == SOURCE_LENGTH);
    return select(from_color, texel.a, mask.source == SOURCE_ALPHA);
}

fn sample_mask_plane(mask: Mask, noise: texture_3d<f32>, repeat: sampler, plane: vec2f, depth: f32) -> vec4f {
    return textureSampleLevel(noise, repeat, vec3f(plane * mask.tiling + mask.offset, depth), 0.0);
}

const MIN_RIM_WIDTH = 1e-6;

// Returns 1 at the edge of a hole, falling to 0 across the rim.
fn mask_rim(mask: Mask, alpha: f32) -> f32 {
    return saturate(1.0 - (alpha - mask.threshold) / max(mask.rim_width, MIN_RIM_WIDTH));
}

const MIN_ALPHA_GRADIENT = 1e-6;

// Returns the opacity for `mask.mode`, for alpha blending or, with MSAA, alpha to coverage. A cut is
// sharpened to one pixel: Golus, "Anti-aliased Alpha Test: The Esoteric Alpha To Coverage", 2017.
fn mask_opacity(mask: Mask, alpha: f32) -> f32 {
    let coverage = saturate((alpha - mask.threshold) / max(fwidth(alpha), MIN_ALPHA_GRADIENT) + 0.5);
    return select(coverage, alpha, mask.mode == MODE_FADE);
}
