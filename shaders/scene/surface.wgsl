// What a mesh's fragment is made of: its normal, color and opacity, and whether it is discarded.

import package::mask::{Mask, mask_alpha};
import package::scene::bindings::view;
import package::scene::material::{
    ALPHA_BLEND, ALPHA_TEST, TRANSMISSIVE, compute_alpha_threshold, material, sample_base_color_texture, sample_normal, sample_transmission,
};

override VERTEX_COLORS: bool;
// At least one vertex has no normal.
override FLAT_SHADED: bool;
override MASK_CUT: bool;
override MASK_FADE: bool;
override MASK_LOOKUP: u32;
// A transparent material is drawn twice. Its nearly opaque fragments write depth, and so receive the
// scan, hide what is behind them and cast shadows. The other fragments follow the scan.
override OPAQUE_FRAGMENTS: bool;

@group(3) @binding(0) var<uniform> mask: Mask;
@group(3) @binding(1) var mask_sampler: sampler;
@group(3) @binding(2) var mask_texture: texture_3d<f32>;

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
    // w: the x-ray's opacity.
    @location(1) normal: vec4f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @if(TANGENTS)
    @location(4) tangent: vec4f,
}

struct Fragment {
    // Of the visible side, without the normal map.
    geometric_normal: vec3f,
    base_color: vec3f,
    // The mask's alpha times the material's.
    alpha: f32,
    opacity: f32,
    is_cut: bool,
}

const MIN_LENGTH_SQUARED = 1e-36;
// A faded fragment with less alpha is discarded, so that it writes no depth.
const MIN_FADED_ALPHA = 0.02;
// `MIN_OPAQUE_ALPHA` in `pipeline_key.rs`.
const MIN_OPAQUE_ALPHA = 0.9;

fn normalize_or_zero(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), MIN_LENGTH_SQUARED));
}

fn compute_geometric_normal(in: VertexOutput, is_front: bool) -> vec3f {
    let vertex_normal = normalize_or_zero(in.normal.xyz) * select(-1.0, 1.0, is_front);
    if !FLAT_SHADED {
        return vertex_normal;
    }
    let face_normal = normalize_or_zero(cross(dpdy(in.from_eye), dpdx(in.from_eye)));
    return select(vertex_normal, faceForward(face_normal, in.from_eye, face_normal), all(vertex_normal == vec3f(0.0)));
}

// In glTF, a back face has the negated normal of the front face, normal map included.
fn compute_shading_normal(in: VertexOutput, geometric_normal: vec3f, is_front: bool) -> vec3f {
    @if(TANGENTS)
    let tangent = in.tangent;
    @if(!TANGENTS)
    let tangent = vec4f(0.0);
    let side = select(-1.0, 1.0, is_front);
    return sample_normal(geometric_normal * side, tangent, in.from_eye, in.uvs) * side;
}

fn evaluate_fragment(in: VertexOutput, is_front: bool) -> Fragment {
    let normal = compute_geometric_normal(in, is_front);
    let texel = sample_base_color_texture(in.uvs);
    let vertex_color = select(vec4f(1.0), in.color, VERTEX_COLORS);
    let color = material.base_color * texel * vertex_color;
    var is_cut = false;
    if ALPHA_TEST {
        is_cut = texel.a < compute_alpha_threshold(in.uvs, material.base_color.a * vertex_color.a);
    }

    // glTF ignores the alpha of an opaque material.
    var alpha = select(1.0, color.a, ALPHA_TEST || ALPHA_BLEND);
    if MASK_CUT || MASK_FADE {
        // With a constant lookup, the compiler removes the other two.
        var specialized = mask;
        specialized.lookup = MASK_LOOKUP;
        alpha *= mask_alpha(specialized, mask_texture, mask_sampler, view.eye + in.from_eye, normal);
        is_cut |= alpha < select(MIN_FADED_ALPHA, mask.threshold, MASK_CUT);
    }
    let opacity = select(select(1.0, color.a, ALPHA_BLEND), alpha, MASK_FADE);
    if ALPHA_BLEND || TRANSMISSIVE {
        is_cut |= (opacity * (1.0 - sample_transmission(in.uvs)) >= MIN_OPAQUE_ALPHA) != OPAQUE_FRAGMENTS;
    }
    return Fragment(normal, color.rgb, alpha, opacity, is_cut);
}
