//! The window and its swap chain.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::{
    dpi::{LogicalSize, PhysicalSize, Size},
    event_loop::ActiveEventLoop,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{CursorGrabMode, Fullscreen, Window},
};

use crate::app::{gpu_context::GpuContext, launch_options::LaunchOptions};

pub(super) struct Surface {
    window: Arc<Window>,
    format: TextureFormat,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    /// `None` if the surface must be reconfigured.
    configured_size: Option<UVec2>,
    is_mouse_captured: bool,
    is_grab_requested: bool,
    grab_mode: CursorGrabMode,
    is_fullscreen: bool,
}

impl Surface {
    pub async fn open(
        event_loop: &ActiveEventLoop,
        options: &LaunchOptions,
    ) -> Result<(Self, GpuContext)> {
        let UVec2 { x, y } = options.get_size_px();
        let size: Size = if options.size_px.is_some() {
            PhysicalSize::new(x, y).into()
        } else {
            LogicalSize::new(x, y).into()
        };
        let attributes = Window::default_attributes().with_title("scanwave").with_inner_size(size);
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone()).ok();
        // Without a driver both requests fail, and the adapter's error is the more useful one.
        let gpu_context = GpuContext::request_device(&instance, surface.as_ref()).await?;
        let surface = surface
            .context("cannot create a surface for the window; update the graphics driver")?;

        // The shaders dither after encoding to sRGB, so the hardware must not encode again.
        let is_non_srgb_unorm = |format: &TextureFormat| {
            matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm)
        };
        let formats = surface.get_capabilities(&gpu_context.adapter).formats;
        let format = formats.into_iter().find(is_non_srgb_unorm).context(
            "the surface supports neither Bgra8Unorm nor Rgba8Unorm; try another WGPU_BACKEND",
        )?;
        Ok((
            Self {
                window,
                format,
                instance,
                surface,
                configured_size: None,
                is_mouse_captured: false,
                is_grab_requested: false,
                grab_mode: CursorGrabMode::None,
                is_fullscreen: false,
            },
            gpu_context,
        ))
    }

    pub fn get_window(&self) -> &Window {
        &self.window
    }

    pub fn get_format(&self) -> TextureFormat {
        self.format
    }

    /// In pixels. On some platforms it is zero while the window is minimized.
    pub fn get_size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height)
    }

    /// Returns `None` if this frame must be skipped.
    pub fn acquire_texture(
        &mut self,
        gpu_context: &GpuContext,
        size: UVec2,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        if size.min_element() == 0 {
            return Ok(None);
        }
        if self.configured_size.replace(size) != Some(size) {
            let defaults = self.surface.get_default_config(&gpu_context.adapter, size.x, size.y);
            let configuration = wgpu::SurfaceConfiguration {
                format: self.format,
                present_mode: wgpu::PresentMode::AutoVsync,
                ..defaults
                    .context("the adapter does not support the surface anymore; restart scanwave")?
            };
            self.surface.configure(&gpu_context.gpu.device, &configuration);
        }
        Ok(match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => Some(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.configured_size = None;
                Some(texture)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => None,
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.configured_size = None;
                None
            }
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(self.window.clone())?;
                self.configured_size = None;
                None
            }
        })
    }

    pub fn present_texture(&self, gpu_context: &GpuContext, texture: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        gpu_context.gpu.queue.present(texture);
    }

    pub fn set_title(&self, level_path: Option<&Path>) {
        self.window.set_title(&match level_path.and_then(Path::file_name) {
            Some(file_name) => format!("scanwave – {}", file_name.display()),
            None => "scanwave".into(),
        });
    }

    pub fn is_mouse_captured(&self) -> bool {
        self.is_mouse_captured
    }

    pub fn get_grab_mode(&self) -> CursorGrabMode {
        self.grab_mode
    }

    /// During a pointer grab, the X server sends each raw event both to the grab's owner and to
    /// the root window's listeners, and winit is both.
    pub fn is_raw_motion_duplicated(&self) -> bool {
        let handle = self.window.window_handle().map(|handle| handle.as_raw());
        self.grab_mode == CursorGrabMode::Confined
            && matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
    }

    pub fn set_mouse_captured(&mut self, is_captured: bool, is_pointer_absolute: bool) {
        // An absolute pointer needs a cursor that moves, and on Windows every grab fixes a hidden
        // cursor in position.
        let should_grab = is_captured && !(is_pointer_absolute && cfg!(windows));
        if std::mem::replace(&mut self.is_mouse_captured, is_captured) != is_captured {
            self.window.set_cursor_visible(!is_captured);
        }
        if std::mem::replace(&mut self.is_grab_requested, should_grab) == should_grab {
            return;
        }
        // X11 supports only `Confined`, and macOS only `Locked`. If both fail, mouse look works
        // until the pointer leaves the window.
        let modes: &[_] = if should_grab {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        let mode = modes.iter().find(|&&mode| self.window.set_cursor_grab(mode).is_ok());
        self.grab_mode = mode.copied().unwrap_or(CursorGrabMode::None);
    }

    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            self.window.set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }
}
