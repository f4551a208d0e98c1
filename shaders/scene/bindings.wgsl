// The uniforms that the scene's shaders share. Positions are camera-relative, in world axes.

struct ViewUniforms {
    clip_from_eye: mat4x4f,
    eye: vec3f,
    size_px: vec2f,
}

struct GpuCascade {
    // To the shadow map's uv and depth.
    map_from_eye: mat3x4f,
    texel_size_m: f32,
    range_m: f32,
}

struct EnvironmentUniforms {
    cascades: array<GpuCascade, 2>,
    // xy: the light grid's origin in the world's x and z. zw: its cells per meter.
    light_grid_transform: vec4f,
    // The directional light, which the sky draws as the moon.
    to_light: vec3f,
    moon_radius: f32,
    light_color: vec3f,
    moon_brightness: f32,
    ambient_color: vec3f,
    punctual_scale: f32,
    zenith_color: vec3f,
    star_brightness: f32,
    afterglow_color: vec3f,
    distance_fog_density: f32,
    fog_color: vec3f,
    height_fog_density: f32,
    x_ray_color: vec3f,
    height_fog_falloff: f32,
    to_afterglow: vec2f,
    // The eye's height above the height fog's reference height, in scale heights.
    eye_fog_height: f32,
    shadow_strength: f32,
}

@group(0) @binding(0) var<uniform> view: ViewUniforms;
@group(1) @binding(0) var<uniform> environment: EnvironmentUniforms;
