//! The device, the queue and the shader sources that every pass is created from.

use super::shaders::Shaders;

/// A device and its queue. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// Creates GPU objects.
    pub device: wgpu::Device,
    /// Receives uploads and command buffers.
    pub queue: wgpu::Queue,
    /// The WGSL sources that passes compile.
    pub shaders: Shaders,
}

impl Gpu {
    /// Wraps the host's `device` and `queue`, with the embedded shaders.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), shaders: Shaders::default() }
    }

    /// Creates a command encoder.
    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Blocks until the GPU has finished all submitted work.
    pub fn wait_idle(&self) -> Result<(), wgpu::PollError> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map(drop)
    }

    /// Links and compiles the shader `name`, such as `"scan/classic"`.
    pub(crate) fn create_shader_module(&self, name: &str, features: &[&str]) -> wgpu::ShaderModule {
        let source = self.shaders.link_with_features(name, features);
        let source = source.unwrap_or_else(|error| panic!("cannot link {name}.wgsl: {error}"));
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(name),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        })
    }

    pub(crate) fn create_bilinear_sampler(&self, address_mode: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("bilinear"),
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            address_mode_w: address_mode,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        })
    }
}
