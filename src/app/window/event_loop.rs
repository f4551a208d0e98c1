//! Runs winit's event loop, and forwards its events to the [`WindowApp`].

use anyhow::{Context, Result};
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    window::WindowId,
};

use super::{
    level_loader::LevelLoader, surface::Surface, user_event::UserEvent, window_app::WindowApp,
};
use crate::app::{config::SettingsStore, launch_options::LaunchOptions, platform};

const NO_DISPLAY_MESSAGE: &str = "cannot open a window: no display is available; run in a graphical session, or render without a window with `scanwave render --out image.png`";

pub(in crate::app) fn run_window(options: LaunchOptions) -> Result<()> {
    let mut level_loader = LevelLoader::new(&options);
    let settings_store = SettingsStore::from_options(&options.settings)?;
    level_loader.wait_for_first_level()?;
    let event_loop = EventLoop::with_user_event().build().ok().context(NO_DISPLAY_MESSAGE)?;
    let proxy = event_loop.create_proxy();
    let mut lifecycle =
        Lifecycle::Starting(Box::new(Startup { options, settings_store, level_loader, proxy }));
    let event_loop_result = event_loop.run_app(&mut lifecycle);
    match lifecycle {
        Lifecycle::Exited(result) => result,
        _ => Ok(event_loop_result?),
    }
}

/// What exists before winit allows a window to be created.
struct Startup {
    options: LaunchOptions,
    settings_store: SettingsStore,
    level_loader: LevelLoader,
    proxy: EventLoopProxy<UserEvent>,
}

impl Startup {
    fn create_app(self, event_loop: &ActiveEventLoop) -> Result<WindowApp> {
        let Self { options, settings_store, level_loader, proxy } = self;
        let (surface, gpu_context) = platform::block_on(Surface::open(event_loop, &options))?;
        WindowApp::new(surface, gpu_context, &options, settings_store, level_loader, proxy)
    }
}

enum Lifecycle {
    Starting(Box<Startup>),
    Running(Box<WindowApp>),
    Exited(Result<()>),
}

impl ApplicationHandler<UserEvent> for Lifecycle {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        *self = match std::mem::replace(self, Self::Exited(Ok(()))) {
            Self::Starting(startup) => match startup.create_app(event_loop) {
                Ok(app) => Self::Running(Box::new(app)),
                Err(error) => {
                    event_loop.exit();
                    Self::Exited(Err(error))
                }
            },
            lifecycle => lifecycle,
        };
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Self::Running(app) = self else { return };
        let result = app.handle_window_event(&event);
        if result.is_err() || app.is_exit_requested() {
            app.save_settings();
            *self = Self::Exited(result);
            event_loop.exit();
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Self::Running(app), DeviceEvent::MouseMotion { delta }) = (self, event) {
            app.handle_mouse_motion(glam::DVec2::from(delta).as_vec2());
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: UserEvent) {
        if let Self::Running(app) = self {
            app.handle_user_event(event);
        }
    }

    /// Sleeps until the next frame is due. While the menu is open and idle, none is.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Self::Running(app) = self else { return };
        event_loop.set_control_flow(match app.get_frame_deadline() {
            Some(deadline) if deadline > platform::Instant::now() => {
                ControlFlow::WaitUntil(deadline)
            }
            Some(_) => {
                app.get_window().request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        });
    }

    /// On macOS, Cmd+Q calls this without a `CloseRequested` event.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Self::Running(app) = self {
            app.save_settings();
        }
    }
}
