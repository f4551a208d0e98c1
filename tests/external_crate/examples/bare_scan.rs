//! The scan, added to a renderer that knows nothing about it. Writes `bare_scan.png`.
//!
//! `cargo run --example bare_scan --no-default-features`

use std::error::Error;

use scanwave::{
    effects::scan::{Frustum, Pulse, Scan, ScanInput, ScanSettings},
    glam::{Mat4, Vec3, camera::rh},
    gpu::{Gpu, Target, read_bytes},
    wgpu::{self, util::DeviceExt},
};

const WIDTH: u32 = 960;
const HEIGHT: u32 = 540;
const COLOUR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let colour = texture(&device, COLOUR_FORMAT, wgpu::TextureUsages::COPY_SRC);
    // The scan's one demand: the depth buffer can be bound as a texture.
    let depth = texture(&device, DEPTH_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING);
    let depth_view = depth.create_view(&Default::default());

    let aspect = WIDTH as f32 / HEIGHT as f32;
    let clip_from_view = rh::proj::directx::perspective(1.0, aspect, 0.5, 400.0);
    let view_from_world = rh::view::look_at_mat4(Vec3::new(14.0, 22.0, 52.0), Vec3::ZERO, Vec3::Y);
    let mut encoder = device.create_command_encoder(&Default::default());
    draw_blocks(&device, &mut encoder, clip_from_view * view_from_world, &colour, &depth_view);

    // Once, at the start.
    let gpu = Gpu::new(&device, &queue);
    let mut scan = Scan::new(&gpu);
    let settings = ScanSettings::default();

    // Each frame, after the opaque geometry. A pulse is an origin and an age in seconds.
    let frustum = Frustum::new(clip_from_view, view_from_world.inverse());
    let pulses = [Pulse::new(Vec3::ZERO, 0.65)];
    let input = ScanInput { frustum: &frustum, depth: &depth_view, pulses: &pulses };
    scan.draw(&mut encoder, &settings, input, &Target::from(&colour));

    queue.submit([encoder.finish()]);
    let bytes = read_bytes(&gpu, &Target::from(&colour))?;
    Ok(image::save_buffer("bare_scan.png", &bytes, WIDTH, HEIGHT, image::ColorType::Rgba8)?)
}

// Everything below stands in for your own renderer.

const BLOCKS_SHADER: &str = "
    @group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

    const BLOCKS_PER_SIDE = 48u;
    const BLOCK_M = 4.0;
    const TALLEST_M = 9.0;
    const STONE = vec3f(0.05, 0.06, 0.1);
    // One bit for each of the 14 corners of a cube's triangle strip.
    const STRIP = vec3u(0x287au, 0x02afu, 0x31e3u);

    struct Point {
        @builtin(position) clip: vec4f,
        @location(0) height: f32,
    }

    @vertex
    fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) block: u32) -> Point {
        let corner = vec3f((STRIP >> vec3u(index)) & vec3u(1u));
        let cell = vec2f(vec2u(block % BLOCKS_PER_SIDE, block / BLOCKS_PER_SIDE)) - f32(BLOCKS_PER_SIDE / 2u);
        let hill = sin(cell.x) * sin(cell.y + sin(cell.x));
        let height = corner.y * max(hill * hill * hill, 0.0);
        let ground = (cell + corner.xz) * BLOCK_M;
        return Point(clip_from_world * vec4f(ground.x, height * TALLEST_M, ground.y, 1.0), height);
    }

    @fragment
    fn fragment(point: Point) -> @location(0) vec4f {
        return vec4f(STONE * (0.5 + point.height), 1.0);
    }
";

fn texture(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}

fn draw_blocks(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    clip_from_world: Mat4,
    colour: &wgpu::Texture,
    depth: &wgpu::TextureView,
) {
    let source = wgpu::ShaderSource::Wgsl(BLOCKS_SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("blocks"),
        layout: None,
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
            targets: &[Some(COLOUR_FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let camera = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("camera"),
        contents: bytemuck::bytes_of(&clip_from_world),
        usage: wgpu::BufferUsages::UNIFORM,
    });
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: camera.as_entire_binding() }],
    });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &colour.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                ..Default::default()
            },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                ..Default::default()
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..14, 0..48 * 48);
}
