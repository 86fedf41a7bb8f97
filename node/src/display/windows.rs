//! Panels in X windows: laid out like the wall for a rehearsal, or each filling a screen.

use std::cell::RefCell;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use exhibit_config::{Bundle, Layout, NodeId};
use glam::{IVec2, UVec2, Vec2};
use glium::glutin::config::{Config, ConfigTemplateBuilder};
use glium::glutin::display::GetGlDisplay;
use glium::glutin::prelude::*;
use glium::glutin::surface::{SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use protocol::Capture;
use render::Renderer;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::monitor::MonitorHandle;
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

use super::{Screens, scene};
use crate::Shot;

/// What a rehearsal leaves of the screen for title bars and task bars.
const SCREEN_SHARE: Vec2 = Vec2::new(1.0, 0.9);

thread_local! {
    /// A process can make only one, so it outlives the windows.
    static EVENTS: RefCell<Option<EventLoop<()>>> = const { RefCell::new(None) };
}

/// Hands the events that are waiting to `handler`.
fn pump(handler: &mut impl ApplicationHandler) -> Result<()> {
    EVENTS.with_borrow_mut(|events| {
        let events = match events {
            Some(events) => events,
            None => events.insert(
                EventLoop::new().context("cannot open the X display; `--display offscreen` needs none")?,
            ),
        };
        events.pump_app_events(Some(Duration::ZERO), handler);
        Ok(())
    })
}

/// Runs something that needs the event loop to be active.
fn with_event_loop<T>(work: impl FnOnce(&ActiveEventLoop) -> Result<T>) -> Result<T> {
    struct Once<F, T>(Option<F>, Option<T>);

    impl<F: FnOnce(&ActiveEventLoop) -> T, T> ApplicationHandler for Once<F, T> {
        fn resumed(&mut self, _: &ActiveEventLoop) {}

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}

        fn about_to_wait(&mut self, events: &ActiveEventLoop) {
            if let Some(work) = self.0.take() {
                self.1 = Some(work(events));
            }
        }
    }

    let mut once = Once(Some(work), None);
    loop {
        pump(&mut once)?;
        if let Some(result) = once.1.take() {
            return result;
        }
    }
}

struct PanelWindow {
    panel: usize,
    renderer: Renderer,
    display: glium::Display<WindowSurface>,
    window: Window,
}

pub(super) struct Windows {
    bundle: Arc<Bundle>,
    windows: Vec<PanelWindow>,
    closed: bool,
}

impl Windows {
    pub fn open(bundle: Arc<Bundle>, me: NodeId, fullscreen: bool, fit: Option<UVec2>) -> Result<Self> {
        let windows = with_event_loop(|events| {
            let monitors: Vec<MonitorHandle> = events.available_monitors().collect();
            let main = events.primary_monitor().or_else(|| monitors.first().cloned());
            let origin =
                main.as_ref().map_or(IVec2::ZERO, |main| IVec2::new(main.position().x, main.position().y));
            let screen =
                main.map_or(UVec2::new(1280, 720), |main| UVec2::new(main.size().width, main.size().height));
            let layout = Layout::of(&bundle.wall);
            let scale = layout.scale_to_fit(fit.unwrap_or((screen.as_vec2() * SCREEN_SHARE).as_uvec2()));
            let origin = origin + ((screen.as_vec2() - layout.size * scale) / 2.0).max(Vec2::ZERO).as_ivec2();
            let config = choose_config(events)?;

            let node = &bundle.nodes[me.index()];
            let open = |(nth, &panel): (usize, &usize)| {
                let rect = layout.rect(panel, Vec2::splat(scale));
                let mut attributes = Window::default_attributes()
                    .with_title(format!("Fishtank {} ({})", bundle.wall.panels[panel].name, node.name))
                    .with_position(PhysicalPosition::new(origin.x + rect.corner.x, origin.y + rect.corner.y))
                    .with_inner_size(PhysicalSize::new(rect.size.x, rect.size.y));
                let mut pixels_per_m = scale;
                if let Some(monitor) = monitors.get(nth).filter(|_| fullscreen) {
                    // The place and size serve where no window manager runs to honour the request.
                    attributes = attributes.with_position(monitor.position()).with_inner_size(monitor.size());
                    attributes =
                        attributes.with_fullscreen(Some(Fullscreen::Borderless(Some(monitor.clone()))));
                    pixels_per_m = bundle.wall.pixels_per_m().max_element();
                }
                let (window, display) = open_window(events, &config, attributes, nth == 0)?;
                window.set_cursor_visible(!fullscreen);
                Ok(PanelWindow {
                    panel,
                    renderer: Renderer::new(&display, &bundle, pixels_per_m)?,
                    display,
                    window,
                })
            };
            node.panels.iter().enumerate().map(open).collect()
        })?;
        Ok(Self { bundle, windows, closed: false })
    }
}

fn choose_config(events: &ActiveEventLoop) -> Result<Config> {
    let template = ConfigTemplateBuilder::new().with_depth_size(24).with_alpha_size(0);
    let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
        let cost =
            |config: &Config| (config.num_samples(), config.supports_transparency(), config.alpha_size());
        configs.min_by_key(cost).expect("the builder fails before it offers no configuration")
    };
    // With GLX, drawing to a window that has just been destroyed leaves an X error on which winit panics.
    let built = DisplayBuilder::new().with_preference(ApiPreference::PreferEgl).build(events, template, plainest);
    Ok(built.map_err(|error| anyhow!("the display has no usable OpenGL: {error}"))?.1)
}

/// Only one window of a node waits for the screen's refresh, or each would wait in turn.
fn open_window(
    events: &ActiveEventLoop,
    config: &Config,
    attributes: WindowAttributes,
    vsync: bool,
) -> Result<(Window, glium::Display<WindowSurface>)> {
    let window = glutin_winit::finalize_window(events, attributes, config)?;
    let surface_attributes = window.build_surface_attributes(Default::default())?;
    // SAFETY: the surface must not outlive the window, which `PanelWindow` drops after it.
    let surface = unsafe { config.display().create_window_surface(config, &surface_attributes) }?;
    let context = render::create_context(config)?.make_current(&surface)?;
    let interval = if vsync { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
    if let Err(error) = surface.set_swap_interval(&context, interval) {
        log::debug!("cannot set the swap interval: {error}");
    }
    Ok((window, glium::Display::new(context, surface)?))
}

impl Screens for Windows {
    fn draw(&mut self, shot: &Shot) -> Result<Vec<Capture>> {
        let scene = scene(&self.bundle, shot);
        for PanelWindow { panel, renderer, display, .. } in &mut self.windows {
            let mut back_buffer = glium::framebuffer::DefaultFramebuffer::back_left(display);
            renderer.draw(&mut back_buffer, &self.bundle.wall.panels[*panel], &scene)?;
        }
        Ok(Vec::new())
    }

    fn swap(&mut self) -> Result<()> {
        Ok(self.windows.iter().try_for_each(|window| window.display.swap_buffers())?)
    }

    fn closed(&mut self) -> bool {
        pump(self).is_err() || self.closed
    }
}

impl ApplicationHandler for Windows {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.windows.iter().find(|window| window.window.id() == id) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::Resized(size) => window.display.resize(size.into()),
            _ => {}
        }
    }
}
