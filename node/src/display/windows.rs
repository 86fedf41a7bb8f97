//! A node's panels in X windows: laid out like the wall for a rehearsal, or filling their outputs.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use exhibit_config::{Bundle, NodeId};
use gamepads::Controls;
use glam::UVec2;
use glium::glutin::config::Config;
use protocol::{Capture, Finger, ScreensState};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use super::fingers::Fingers;
use super::keyboard::Keyboard;
use super::outputs::XServer;
use super::placement::{self, Placement};
use super::scene::scene;
use super::screens::Screens;
use super::type_case::TypeCase;
use super::window::PanelWindow;
use super::wiring::Wiring;
use super::x11::{choose_config, pump, with_event_loop};
use crate::frame_contents::FrameContents;

/// How often a full-screen node looks for outputs that have come or gone.
const OUTPUT_CHECK: Duration = Duration::from_secs(1);

/// What a display needs to know besides the exhibit.
#[derive(Clone, Default)]
pub struct DisplayOptions {
    /// The pixels into which the whole wall is fitted. Left out, a rehearsal's windows fit the screen,
    /// and offscreen panels have their own size.
    pub fit: Option<UVec2>,
    /// In full screen, an output to leave to the kiosk.
    pub kiosk_output: Option<String>,
    /// In full screen, where to remember which panel is on which output.
    pub wiring_file: Option<PathBuf>,
}

/// Keeps each window open where it belongs, as screens come and go and contexts are lost.
pub(super) struct Windows {
    bundle: Arc<Bundle>,
    type_case: TypeCase,
    me: NodeId,
    full_screen: bool,
    options: DisplayOptions,
    server: XServer,
    config: Config,
    wiring: Wiring,
    placement: Placement,
    placed_at: Instant,
    windows: Vec<PanelWindow>,
    /// Whether someone has closed one of a rehearsal's windows.
    closed: bool,
    keyboard: Keyboard,
    fingers: Fingers,
}

impl Windows {
    pub fn open(
        bundle: Arc<Bundle>,
        me: NodeId,
        full_screen: bool,
        options: &DisplayOptions,
    ) -> Result<Self> {
        // This comes first, because winit allows a process only one attempt to reach the server.
        let server = XServer::connect(None)?;
        let mut wiring = Wiring::load(options.wiring_file.clone());
        if let Some(output) = &options.kiosk_output {
            wiring.release(output);
        }
        let mut opened = Self {
            type_case: TypeCase::new(&bundle),
            bundle,
            me,
            full_screen,
            options: options.clone(),
            server,
            config: with_event_loop(choose_config)?,
            wiring,
            placement: Placement::default(),
            placed_at: Instant::now(),
            windows: Vec::new(),
            closed: false,
            keyboard: Keyboard::default(),
            fingers: Fingers::default(),
        };
        opened.place()?;
        Ok(opened)
    }

    /// Works out where the windows belong, and opens those that are missing, lost or elsewhere.
    fn place(&mut self) -> Result<()> {
        let (bundle, screen, outputs) = (&self.bundle, self.server.screen()?, self.server.outputs()?);
        let placement = if self.full_screen {
            let kiosk = self.options.kiosk_output.as_deref();
            placement::for_full_screen(bundle, self.me, &mut self.wiring, kiosk, screen, &outputs)
        } else {
            placement::for_rehearsal(bundle, self.me, self.options.fit, screen, &outputs)
        };
        for (panel, cause) in placement.dark.iter().filter(|dark| !self.placement.dark.contains(dark)) {
            log::error!("panel {panel} is dark: {cause}");
        }
        self.windows.retain(|window| !window.lost && placement.windows.contains(&window.plan));
        for plan in &placement.windows {
            if !self.windows.iter().any(|window| window.plan == *plan) {
                self.fingers.clear();
                let panels = plan.viewports.iter().map(|(panel, _)| bundle.wall.panels[*panel].name.as_str());
                let node = &bundle.nodes[self.me.index()].name;
                let title = format!("Fishtank {} ({node})", panels.collect::<Vec<_>>().join(", "));
                let (server, config) = (&self.server, &self.config);
                self.windows.push(PanelWindow::open(
                    server,
                    config,
                    bundle,
                    plan.clone(),
                    title,
                    self.full_screen,
                )?);
            }
        }
        (self.placement, self.placed_at) = (placement, Instant::now());
        Ok(())
    }
}

impl Screens for Windows {
    fn draw(&mut self, contents: &FrameContents) -> Result<Vec<Capture>> {
        let (scene, mut captures) = (scene(&self.bundle, &self.type_case, contents), Vec::new());
        for window in &mut self.windows {
            captures.extend(window.panels.draw(&window.gl, &scene, contents.frame.capture)?);
        }
        Ok(captures)
    }

    fn draw_times(&self) -> Vec<(usize, Duration)> {
        self.windows.iter().flat_map(|window| window.panels.draw_times()).collect()
    }

    fn fill_back_buffers(&mut self) -> Result<()> {
        self.windows.iter().try_for_each(PanelWindow::fill_back_buffer)
    }

    fn swap(&mut self) {
        self.windows.iter_mut().for_each(PanelWindow::swap);
        // A driver that finishes a swap only at the refresh would otherwise hold up the next `draw`.
        self.windows.iter().filter(|window| !window.lost).for_each(|window| window.gl.finish());
    }

    fn set_power(&mut self, on: bool) -> bool {
        // A failure costs only electricity, since the panels are black by then.
        self.full_screen
            && self
                .server
                .set_power(on)
                .inspect_err(|error| log::debug!("cannot switch the screens: {error}"))
                .is_ok()
    }

    fn poll_events(&mut self) -> Result<bool> {
        pump(self)?;
        if self.closed {
            return Ok(false);
        }
        let lost = self.windows.iter().any(|window| window.lost);
        if lost {
            log::warn!("a window or its OpenGL context is lost; opening it again");
        }
        if lost || self.full_screen && self.placed_at.elapsed() > OUTPUT_CHECK {
            self.place()?;
        }
        Ok(true)
    }

    fn state(&self) -> ScreensState {
        ScreensState {
            software: self.windows.iter().any(|window| render::is_software(&window.gl)),
            lit: self.placement.lit.clone(),
            dark: self.placement.dark.clone(),
            may_tear: self.placement.may_tear,
            ..ScreensState::default()
        }
    }

    fn keyboard_changes(&mut self) -> Vec<Controls> {
        std::mem::take(&mut self.keyboard.changes)
    }

    fn finger_changes(&mut self) -> Vec<Vec<Finger>> {
        self.fingers.take_changes()
    }

    fn set_bundle(&mut self, bundle: Arc<Bundle>) -> Result<()> {
        for window in &mut self.windows {
            window.panels.set_bundle(&window.gl, Arc::clone(&bundle))?;
        }
        self.type_case.restock(&bundle);
        self.bundle = bundle;
        Ok(())
    }
}

impl ApplicationHandler for Windows {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.windows.iter_mut().find(|window| window.window.id() == id) else { return };
        self.fingers.handle(&event, &window.plan, &self.bundle.wall, self.full_screen);
        match event {
            WindowEvent::Destroyed if self.full_screen => window.lost = true,
            _ if self.full_screen => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::KeyboardInput { event, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.keyboard.key(key, event.state.is_pressed());
                }
            }
            WindowEvent::Resized(size) => window.lost |= window.resize(size).is_err(),
            _ => {}
        }
    }
}
