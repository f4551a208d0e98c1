// Pseudorandom numbers from integer coordinates.

// Arbitrary large odd multipliers for an xorshift-multiply hash.
const HASH_AXIS_MULTIPLIERS = vec2u(0x9e3779b1u, 0x85ebca77u);
const HASH_MULTIPLIER = 0x2c1b3c6du;
const HASH_SHIFT = 15u;

// Returns four 8-bit numbers from 0 to 1.
fn hash4(cell: vec2i) -> vec4f {
    let scaled = bitcast<vec2u>(cell) * HASH_AXIS_MULTIPLIERS;
    var bits = scaled.x ^ scaled.y;
    bits = (bits ^ (bits >> HASH_SHIFT)) * HASH_MULTIPLIER;
    bits = (bits ^ (bits >> HASH_SHIFT)) * HASH_MULTIPLIER;
    return unpack4x8unorm(bits ^ (bits >> HASH_SHIFT));
}

// Returns value noise from 0 to 1 on a unit lattice.
fn sample_value_noise(point: vec2f) -> f32 {
    let cell = vec2i(floor(point));
    let weight = smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    let top = mix(hash4(cell).x, hash4(cell + vec2i(1, 0)).x, weight.x);
    let bottom = mix(hash4(cell + vec2i(0, 1)).x, hash4(cell + vec2i(1, 1)).x, weight.x);
    return mix(top, bottom, weight.y);
}

// The R2 low-discrepancy sequence: Roberts, "The Unreasonable Effectiveness of Quasirandom
// Sequences", 2018.
const R2_STEPS = vec2f(0.75487767, 0.56984029);

// Returns a number from 0 to 1. Adjacent cells have evenly distributed values.
fn sample_r2(cell: vec2f) -> f32 {
    return fract(dot(cell, R2_STEPS));
}

// Just under one 8-bit step, so that an exactly representable value is unchanged.
const DITHER_AMPLITUDE = 0.98 / 255.0;

// Returns the offset to add before quantizing to 8 bits, which removes banding.
fn compute_dither(pixel: vec2f) -> f32 {
    return (sample_r2(pixel) - 0.5) * DITHER_AMPLITUDE;
}
