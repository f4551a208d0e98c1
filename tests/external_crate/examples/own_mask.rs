//! The noise mask in a shader of your own, `own_mask.wgsl`. Writes `own_mask.png`.
//!
//! `cargo run --example own_mask --no-default-features`

mod common;

use scanwave::{
    effects::mask::{MaskSettings, MaskTexture, NoiseMask, Projection},
    glam::{UVec2, Vec3},
    gpu::{Shaders, Target},
    wgpu,
};

const TILE_COUNT: u32 = 12 * 12;

fn main() -> common::Result<()> {
    let gpu = common::gpu()?;
    let settings = MaskSettings { projection: Projection::Xy, rim_glow: 1.0, ..Default::default() };
    let texture = MaskTexture::generated();
    let mask = NoiseMask::new(&gpu, &texture, &settings);

    // Linking resolves the shader's `import` line and leaves plain WGSL.
    let mut shaders = Shaders::default();
    shaders.insert("tiles", include_str!("own_mask.wgsl").into());
    let source =
        wgpu::ShaderSource::Wgsl(shaders.link("tiles").map_err(|error| error.to_string())?.into());

    let module =
        &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&NoiseMask::layout(&gpu))],
        ..Default::default()
    });
    let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("tiles"),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(common::FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });

    let (target, mut encoder) =
        (Target::new(&gpu, "map", UVec2::splat(720), common::FORMAT), gpu.encoder());
    let mut pass = target.begin_pass(&mut encoder, "tiles");
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, mask.bindings(), &[]);
    pass.draw(0..4, 0..TILE_COUNT);
    drop(pass);

    // The CPU sees the same holes.
    let is_hole = texture.alpha(&settings, Vec3::new(6.0, 6.0, 0.0), Vec3::Z) < settings.threshold;
    println!("The middle of the map is {}.", if is_hole { "a hole" } else { "solid" });
    common::submit_and_save(&gpu, encoder, &target, "own_mask.png")
}
