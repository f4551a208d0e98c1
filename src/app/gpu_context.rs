//! Creates the wgpu device, and converts its error callbacks to `Result`s.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow};

use super::platform;
use crate::gpu::Gpu;

const NO_ADAPTER_MESSAGE: &str = "no graphics adapter was found; install your GPU's driver, or on Debian and Ubuntu the package mesa-vulkan-drivers, which has a software rasterizer";

#[derive(Clone)]
pub struct GpuContext {
    pub gpu: Gpu,
    pub adapter: wgpu::Adapter,
    first_error: Arc<Mutex<Option<String>>>,
}

impl GpuContext {
    /// Creates a device without a surface. `WGPU_BACKEND` selects the backend.
    pub fn new_headless() -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        platform::block_on(Self::request_device(&wgpu::Instance::new(descriptor), None))
    }

    /// Creates a device on the preferred adapter of `instance` that can present to `surface`.
    pub async fn request_device(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self> {
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions {
            power_preference,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.ok().context(NO_ADAPTER_MESSAGE)?;
        let descriptor = wgpu::DeviceDescriptor {
            // WebGL 2's limits, with the adapter's maximum buffer and texture sizes for large
            // levels and displays.
            required_limits: wgpu::Limits {
                max_buffer_size: adapter.limits().max_buffer_size,
                ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.with_context(|| {
            format!("cannot create a device on {}; update its driver", adapter.get_info().name)
        })?;

        let gpu_context = Self {
            gpu: Gpu {
                shaders: crate::render::load_embedded_shaders(),
                ..Gpu::new(&device, &queue)
            },
            adapter,
            first_error: Arc::default(),
        };
        let first_error = gpu_context.first_error.clone();
        let record_error = move |text: String| {
            _ = first_error.lock().map(|mut first| _ = first.get_or_insert(text))
        };
        let record_device_loss = record_error.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            record_error(format!("the GPU reported an error: {error}"))
        }));
        device.set_device_lost_callback(move |_, reason| {
            record_device_loss(format!("the GPU device was lost ({reason}); restart scanwave"));
        });
        Ok(gpu_context)
    }

    /// Returns the adapter's name and backend.
    pub fn get_adapter_name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{}, {:?}", info.name, info.backend)
    }

    /// Returns the first validation error or device loss since the previous call, and clears it.
    pub fn check_errors(&self) -> Result<()> {
        let error = self.first_error.lock().ok().and_then(|mut first| first.take());
        error.map_or(Ok(()), |text| Err(anyhow!(text)))
    }
}
