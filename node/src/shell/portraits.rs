//! The touchscreens' pictures of visitors' designs.

use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result};
use exhibit_config::{Bundle, NodeId, Quality, View};
use image::codecs::jpeg::JpegEncoder;
use models::Species;
use protocol::{CaptureSize, Frame};

use crate::display::{Offscreen, Screens};
use crate::studio::{MIDDLE, contents, studio};

/// Draws them in a context of its own.
#[derive(Default)]
pub(super) struct PortraitRenderer(Option<Offscreen>);

impl PortraitRenderer {
    pub fn draw(&mut self, exhibit: &Bundle, species: Species) -> Result<Vec<u8>> {
        let studio = Arc::new(studio(exhibit, species, 0.95, [720, 480]));
        let screens = match &mut self.0 {
            Some(screens) => screens.set_bundle(Arc::clone(&studio)).map(|()| screens)?,
            none => none.insert(Offscreen::open(Arc::clone(&studio), NodeId(0), None)?),
        };
        let view = View { quality: Quality::Medium, ..View::default() };
        let frame = Frame { view, capture: Some(CaptureSize::Whole), ..Frame::default() };
        let picture = screens
            .draw(&contents(&studio, 0.3, &[(MIDDLE, 0.04)], frame))?
            .pop()
            .context("it has one panel")?;
        let mut jpeg = Vec::new();
        let [width, height] = picture.size;
        JpegEncoder::new_with_quality(Cursor::new(&mut jpeg), 88).encode(
            &picture.pixels,
            width,
            height,
            image::ExtendedColorType::Rgb8,
        )?;
        Ok(jpeg)
    }
}
