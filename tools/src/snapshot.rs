//! `snapshot`: the wall as pictures, drawn by its own nodes with no display.

use std::path::Path;

use anyhow::{Context, Result};
use exhibit_config::{Bundle, Layout, Wall};
use image::RgbImage;
use image::imageops::{self, FilterType};
use node::DisplayMode;
use protocol::Capture;
use rayon::prelude::*;
use tank::State;

use crate::BadInput;
use crate::rack::{LocalRack, NodeSettings};

/// The stitched picture of a larger wall is scaled down to this many pixels along its longer side.
const MAX_WALL_PIXELS: f32 = 16_384.0;

pub fn run(bundle: Bundle, ticks: u64, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .map_err(|error| BadInput(format!("cannot make {}: {error}", folder.display())))?;
    let (wall, opening) = (bundle.wall.clone(), State::opening(&bundle));
    let settings = NodeSettings { display: DisplayMode::Offscreen, fit: None, threads: None };
    let (_, outcome) = LocalRack::run(bundle, opening, ticks, &[], settings)?;

    let panels = pictures(outcome.captures)?;
    let whole = stitch(&wall, &panels);
    let named = panels.iter().map(|(panel, picture)| (wall.panels[*panel].name.as_str(), picture));
    let files: Vec<(&str, &RgbImage)> = [("wall", &whole)].into_iter().chain(named).collect();
    files.into_par_iter().try_for_each(|(name, picture)| {
        let path = folder.join(format!("{name}.png"));
        picture.save(&path).with_context(|| format!("cannot write {}", path.display()))
    })?;
    eprintln!(
        "Wrote {} and a picture for each of {} panels.",
        folder.join("wall.png").display(),
        panels.len()
    );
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

/// The wall unfolded, at the pixels of its finest panel, with the bezels black.
pub fn stitch(wall: &Wall, panels: &[(usize, RgbImage)]) -> RgbImage {
    let layout = Layout::of(wall);
    let scale =
        wall.pixels_per_m() * (MAX_WALL_PIXELS / (layout.size * wall.pixels_per_m()).max_element()).min(1.0);
    let rects: Vec<_> = panels.iter().map(|(panel, _)| layout.rect(*panel, scale)).collect();
    let size = rects.iter().fold(glam::UVec2::ONE, |size, rect| size.max(rect.corner.as_uvec2() + rect.size));
    let mut whole = RgbImage::new(size.x, size.y);
    for ((_, picture), rect) in panels.iter().zip(rects) {
        let fitted = imageops::resize(picture, rect.size.x, rect.size.y, FilterType::Triangle);
        imageops::replace(&mut whole, &fitted, rect.corner.x.into(), rect.corner.y.into());
    }
    whole
}
