//! Panels drawn with no window system.

use std::sync::Arc;

use anyhow::Result;
use exhibit_config::{Bundle, Layout, NodeId};
use glam::{UVec2, Vec2};
use protocol::Capture;
use render::{Canvas, Headless, Renderer};

use super::{Screens, scene};
use crate::Shot;

pub struct Offscreen {
    bundle: Arc<Bundle>,
    renderer: Renderer,
    canvases: Vec<(usize, Canvas)>,
}

impl Offscreen {
    /// Each panel has its own `pixels`, unless the wall is to `fit` into fewer.
    pub fn open(bundle: Arc<Bundle>, me: NodeId, fit: Option<UVec2>) -> Result<Self> {
        let gl = Headless::open()?;
        let layout = Layout::of(&bundle.wall);
        let fitted = fit.map(|fit| layout.scale_to_fit(fit));
        let canvas = |&panel: &usize| {
            let own = UVec2::from(bundle.wall.panels[panel].pixels);
            let size = fitted.map_or(own, |scale| layout.rect(panel, Vec2::splat(scale)).size);
            Ok((panel, Canvas::new(&gl, size)?))
        };
        let canvases = bundle.nodes[me.index()].panels.iter().map(canvas).collect::<Result<_>>()?;
        let renderer =
            Renderer::new(&gl, &bundle, fitted.unwrap_or(bundle.wall.pixels_per_m().max_element()))?;
        Ok(Self { bundle, renderer, canvases })
    }

    /// Returns the pictures if the shot asks for them.
    pub fn draw(&mut self, shot: &Shot) -> Result<Vec<Capture>> {
        let scene = scene(&self.bundle, shot);
        let mut captures = Vec::new();
        for (panel, canvas) in &self.canvases {
            self.renderer.draw(&mut canvas.surface()?, &self.bundle.wall.panels[*panel], &scene)?;
            if shot.frame.capture {
                let picture = canvas.read();
                captures.push(Capture {
                    panel: *panel,
                    size: picture.dimensions().into(),
                    pixels: picture.into_raw(),
                });
            }
        }
        Ok(captures)
    }
}

impl Screens for Offscreen {
    fn draw(&mut self, shot: &Shot) -> Result<Vec<Capture>> {
        Self::draw(self, shot)
    }
}
