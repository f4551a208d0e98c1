// Color functions shared by the effects.

// ITU-R BT.709.
const REC709_LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

fn luminance(color: vec3f) -> f32 {
    return dot(color, REC709_LUMINANCE);
}

fn max_component(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// The sRGB transfer function, IEC 61966-2-1.
const SRGB_TOE_END = 0.0031308;
const SRGB_TOE_SLOPE = 12.92;
const SRGB_OFFSET = 0.055;
const SRGB_GAMMA = 2.4;

fn srgb_from_linear(color: vec3f) -> vec3f {
    let clamped = saturate(color);
    let curve = (1.0 + SRGB_OFFSET) * pow(clamped, vec3f(1.0 / SRGB_GAMMA)) - SRGB_OFFSET;
    return select(curve, clamped * SRGB_TOE_SLOPE, clamped <= vec3f(SRGB_TOE_END));
}

fn linear_from_srgb(encoded: vec3f) -> vec3f {
    let curve = pow((encoded + SRGB_OFFSET) / (1.0 + SRGB_OFFSET), vec3f(SRGB_GAMMA));
    return select(curve, encoded / SRGB_TOE_SLOPE, encoded <= vec3f(SRGB_TOE_END * SRGB_TOE_SLOPE));
}
