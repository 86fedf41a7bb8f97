//! One panel on one surface, which may be a window or not.

use anyhow::Result;
use exhibit_config::{Alignment, Bundle, Layout};
use glam::{UVec2, Vec2};
use glium::Surface;
use glium::backend::Facade;
use glium::uniforms::MagnifySamplerFilter;
use image::imageops;
use protocol::{Capture, CaptureSize};
use render::{Canvas, PanelOutput, Renderer, Scene};

pub(super) struct Panel {
    /// In the wall's list.
    pub place: usize,
    alignment: Alignment,
    output: PanelOutput,
}

impl Panel {
    pub fn new(gl: &impl Facade, place: usize, alignment: Alignment) -> Result<Self> {
        Ok(Self { place, output: PanelOutput::new(gl, place, alignment.clone())?, alignment })
    }

    pub fn align(&mut self, gl: &impl Facade, alignment: Alignment) -> Result<()> {
        if alignment != self.alignment {
            *self = Self::new(gl, self.place, alignment)?;
        }
        Ok(())
    }

    /// Returns a copy of the picture, upright, if one is asked for.
    pub fn draw(
        &mut self,
        gl: &impl Facade,
        renderer: &mut Renderer,
        surface: &mut impl Surface,
        (bundle, scene): (&Bundle, &Scene),
        capture: Option<CaptureSize>,
    ) -> Result<Option<Capture>> {
        if scene.view.asleep {
            surface.clear_color(0.0, 0.0, 0.0, 1.0);
        } else {
            self.output.draw(renderer, surface, scene)?;
        }
        let size = match capture {
            None => return Ok(None),
            Some(CaptureSize::Whole) => surface.get_dimensions().into(),
            Some(CaptureSize::Small) => {
                let layout = Layout::of(&bundle.wall);
                let size = layout
                    .rect(self.place, Vec2::splat(layout.scale_to_fit(Capture::SMALL_WALL.into())))
                    .size;
                if self.alignment.rotate.is_multiple_of(180) { size } else { UVec2::new(size.y, size.x) }
            }
        };
        let copy = Canvas::new(gl, size)?;
        surface.fill(&copy.surface()?, MagnifySamplerFilter::Linear);
        let picture =
            (0..self.alignment.rotate / 90).fold(copy.read(), |picture, _| imageops::rotate270(&picture));
        Ok(Some(Capture { panel: self.place, size: picture.dimensions().into(), pixels: picture.into_raw() }))
    }
}
