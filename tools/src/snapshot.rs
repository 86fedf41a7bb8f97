//! `snapshot`: the wall as pictures, drawn by its own nodes with no display.

use std::path::Path;

use anyhow::{Context, Result};
pub use coordinator::Showing;
use exhibit_config::{Bundle, Layout, Wall};
use image::imageops::{self, FilterType};
use image::{Pixel, RgbImage};
use node::DisplayMode;
use protocol::Capture;
use rayon::prelude::*;
use tank::{State, Tick};

use crate::rack::{LocalRack, NodeSettings};
use crate::{BadInput, progress};

/// The stitched picture of a larger wall is scaled down to this many pixels along its longer side.
const MAX_WALL_PIXELS: f32 = 16_384.0;

/// A run of frames.
#[derive(Clone, Copy)]
pub struct Film {
    pub frames: u32,
    pub ticks_apart: u32,
}

pub fn run(bundle: Bundle, ticks: u64, showing: Showing, film: Option<Film>, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .map_err(|error| BadInput(format!("cannot make {}: {error}", folder.display())))?;
    let (wall, opening) = (bundle.wall.clone(), State::opening(&bundle));
    let mut rack = LocalRack::flat_out(
        bundle,
        opening,
        NodeSettings { display: DisplayMode::Offscreen, fit: None, threads: None },
    )?;
    rack.server.coordinator.showing = showing;
    let save = |name: &str, picture: &RgbImage| {
        let path = folder.join(format!("{name}.png"));
        picture.save(&path).with_context(|| format!("cannot write {}", path.display()))
    };

    let Film { frames, ticks_apart } = film.unwrap_or(Film { frames: 1, ticks_apart: 1 });
    let tick_of = |frame: u32| ticks.saturating_add(u64::from(frame) * u64::from(ticks_apart));
    let bar = progress::ticks(tick_of(frames - 1));
    for frame in 0..frames {
        let panels = pictures(rack.run_to(Tick(tick_of(frame)), true, &bar)?.captures)?;
        let whole = stitch(&wall, &panels);
        let mut files: Vec<(String, &RgbImage)> =
            film.map(|_| (format!("wall-{frame:05}"), &whole)).into_iter().collect();
        if frame == 0 {
            files.push(("wall".to_owned(), &whole));
            files.extend(panels.iter().map(|(panel, picture)| (wall.panels[*panel].name.clone(), picture)));
        }
        files.into_par_iter().try_for_each(|(name, picture)| save(&name, picture))?;
    }
    bar.finish_and_clear();
    let more = film.map(|_| format!(", and {frames} frames from wall-00000.png on")).unwrap_or_default();
    eprintln!("Wrote {}, a picture for each panel{more}.", folder.join("wall.png").display());
    Ok(())
}

/// Each capture as its panel's place in the wall and its picture.
pub fn pictures(captures: Vec<Capture>) -> Result<Vec<(usize, RgbImage)>> {
    let each = captures.into_iter().map(|Capture { panel, size: [width, height], pixels }| {
        Ok((
            panel,
            RgbImage::from_raw(width, height, pixels).context("a node sent a picture of the wrong size")?,
        ))
    });
    each.collect()
}

/// The wall unfolded, at the pixels of its finest panel, with the bezels black. Where pictures overlap
/// their light adds up, as projectors' does.
pub fn stitch(wall: &Wall, panels: &[(usize, RgbImage)]) -> RgbImage {
    let layout = Layout::of(wall);
    let scale =
        wall.pixels_per_m() * (MAX_WALL_PIXELS / (layout.size * wall.pixels_per_m()).max_element()).min(1.0);
    let rects: Vec<_> = panels.iter().map(|(panel, _)| layout.rect(*panel, scale)).collect();
    let size = rects.iter().fold(glam::UVec2::ONE, |size, rect| size.max(rect.corner.as_uvec2() + rect.size));
    let mut whole = RgbImage::new(size.x, size.y);
    for ((panel, picture), rect) in panels.iter().zip(rects) {
        let fitted = imageops::resize(picture, rect.size.x, rect.size.y, FilterType::Triangle);
        let gamma = wall.panels[*panel].alignment.gamma;
        let light = |level: u8| (f32::from(level) / 255.0).powf(gamma);
        for (x, y, pixel) in fitted.enumerate_pixels() {
            let under = whole.get_pixel_mut(x + rect.corner.x as u32, y + rect.corner.y as u32);
            *under = if under.0 == [0; 3] {
                *pixel
            } else {
                under.map2(pixel, |a, b| ((light(a) + light(b)).powf(1.0 / gamma) * 255.0).round() as u8)
            };
        }
    }
    whole
}
