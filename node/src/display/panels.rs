//! Panels drawn out of sight, each into a canvas of its own.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use exhibit_config::{Alignment, Bundle, FlatWall};
use glam::{UVec2, Vec2};
use glium::Surface;
use glium::backend::Facade;
use glium::uniforms::MagnifySamplerFilter;
use image::imageops;
use protocol::{Capture, CaptureSize};
use render::{Canvas, PanelOutput, Renderer, Scene};

/// Picks the parts of a panel's alignment that apply to this kind of display.
pub(super) type AlignmentFilter = fn(&Alignment) -> Alignment;

struct Panel {
    /// Its place in the wall's list.
    index: usize,
    alignment: Alignment,
    output: PanelOutput,
    canvas: Canvas,
    last_draw_time: Duration,
}

/// The panels that share one OpenGL context.
pub(super) struct Panels {
    bundle: Arc<Bundle>,
    pub renderer: Renderer,
    filter: AlignmentFilter,
    panels: Vec<Panel>,
}

impl Panels {
    /// `sizes` gives each panel's place in the wall's list, and its pixels.
    pub fn new(
        gl: &impl Facade,
        bundle: Arc<Bundle>,
        sizes: impl Iterator<Item = (usize, UVec2)>,
        pixels_per_m: f32,
        filter: AlignmentFilter,
    ) -> Result<Self> {
        let mut panels = Vec::new();
        for (index, size) in sizes {
            let alignment = filter(&bundle.wall.panels[index].alignment);
            let (output, canvas) = (PanelOutput::new(gl, index, alignment.clone())?, Canvas::new(gl, size)?);
            panels.push(Panel { index, alignment, output, canvas, last_draw_time: Duration::ZERO });
        }
        let indices = panels.iter().map(|panel| panel.index).collect();
        Ok(Self {
            renderer: Renderer::new(gl, Arc::clone(&bundle), indices, pixels_per_m),
            bundle,
            filter,
            panels,
        })
    }

    /// Draws from now on with another bundle, which has the same rack.
    pub fn set_bundle(&mut self, gl: &impl Facade, bundle: Arc<Bundle>) -> Result<()> {
        self.renderer.restock(Arc::clone(&bundle))?;
        for panel in &mut self.panels {
            let alignment = (self.filter)(&bundle.wall.panels[panel.index].alignment);
            if alignment != panel.alignment {
                panel.output = PanelOutput::new(gl, panel.index, alignment.clone())?;
                panel.alignment = alignment;
            }
        }
        self.bundle = bundle;
        Ok(())
    }

    /// Returns when every canvas is finished, with copies of them if `capture` asks for that.
    pub fn draw(
        &mut self,
        gl: &impl Facade,
        scene: &Scene,
        capture: Option<CaptureSize>,
    ) -> Result<Vec<Capture>> {
        // The work that the panels share counts toward the first one's time.
        let mut began = Instant::now();
        if !scene.view.asleep {
            self.renderer.prepare(scene)?;
            self.renderer.draw_sunlight(scene)?;
        } else {
            self.renderer.follow_cut_outs(&scene.cut_outs)?;
        }
        for panel in &mut self.panels {
            if scene.view.asleep {
                panel.canvas.surface()?.clear_color(0.0, 0.0, 0.0, 1.0);
            } else {
                panel.output.draw(&self.renderer, &panel.canvas, scene)?;
            }
            panel.last_draw_time = std::mem::replace(&mut began, Instant::now()).elapsed();
        }
        let Some(size) = capture else { return Ok(Vec::new()) };
        self.panels.iter().map(|panel| panel.capture(gl, &self.bundle, size)).collect()
    }

    /// Gives every panel a canvas of this size.
    pub fn resize(&mut self, gl: &impl Facade, size: UVec2) -> Result<()> {
        for panel in &mut self.panels {
            panel.canvas = Canvas::new(gl, size)?;
        }
        Ok(())
    }

    /// In the order in which the panels were given.
    pub fn canvases(&self) -> impl Iterator<Item = &Canvas> {
        self.panels.iter().map(|panel| &panel.canvas)
    }

    pub fn draw_times(&self) -> impl Iterator<Item = (usize, Duration)> {
        self.panels.iter().map(|panel| (panel.index, panel.last_draw_time))
    }
}

impl Panel {
    /// A copy of the picture, upright.
    fn capture(&self, gl: &impl Facade, bundle: &Bundle, size: CaptureSize) -> Result<Capture> {
        let surface = self.canvas.surface()?;
        let size = match size {
            CaptureSize::Whole => surface.get_dimensions().into(),
            CaptureSize::Small => {
                let layout = FlatWall::of(&bundle.wall);
                let scale = layout.scale_to_fit(Capture::SMALL_WALL.into());
                let size = layout.rect(self.index, Vec2::splat(scale)).size;
                if self.alignment.rotate.is_multiple_of(180) { size } else { UVec2::new(size.y, size.x) }
            }
        };
        let copy = Canvas::new(gl, size)?;
        surface.fill(&copy.surface()?, MagnifySamplerFilter::Linear);
        let picture =
            (0..self.alignment.rotate / 90).fold(copy.read(), |picture, _| imageops::rotate270(&picture));
        Ok(Capture { panel: self.index, size: picture.dimensions().into(), pixels: picture.into_raw() })
    }
}
