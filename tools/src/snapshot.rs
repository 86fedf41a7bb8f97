//! `snapshot`: the wall as pictures, drawn by its own nodes with no display.

use std::path::Path;

use anyhow::{Context, Result};
pub use coordinator::StaffView;
use coordinator::{pictures, stitch};
use exhibit_config::Bundle;
use image::RgbImage;
use node::DisplayMode;
use rayon::prelude::*;
use tank::{State, Tick};

use crate::film_sound::FilmSound;
use crate::flashes::{FlashMeter, MOST_A_SECOND};
use crate::local_rack::{FlatOutRack, NodeSettings};
use crate::progress;
use crate::show_film::ShowFilm;

/// The stitched picture of a larger wall is scaled down to this many pixels along its longer side.
const MAX_WALL_PIXELS: u32 = 16_384;

/// How many frames `--frames` writes, and how far apart.
#[derive(Clone, Copy)]
pub struct Film {
    pub frames: u32,
    pub ticks_apart: u32,
}

pub fn run(
    bundle: Bundle,
    ticks: u64,
    staff_view: StaffView,
    film: Option<Film>,
    show: Option<&str>,
    folder: &Path,
) -> Result<()> {
    let mut show = show.map(|name| ShowFilm::new(&bundle, name, Tick(ticks))).transpose()?;
    crate::make_folder(folder)?;
    let ticks_per_second = bundle.ticks_per_second as f32;
    let (wall, opening) = (bundle.wall.clone(), State::opening(&bundle));
    let mut rack = FlatOutRack::start(
        bundle,
        opening,
        NodeSettings { display: DisplayMode::Offscreen, fit: None, threads: None },
    )?;
    rack.server.coordinator.set_staff_view(staff_view);
    if show.is_some() {
        rack.sound = Some(FilmSound::create(folder, &mut rack.server.coordinator, Tick(ticks))?);
    }
    let save = |name: &str, picture: &RgbImage| {
        let path = folder.join(format!("{name}.png"));
        picture.save(&path).with_context(|| format!("cannot write {}", path.display()))
    };

    let Film { frames, ticks_apart } = film.unwrap_or(Film { frames: 1, ticks_apart: 1 });
    let tick_of = |frame: u32| ticks.saturating_add(u64::from(frame) * u64::from(ticks_apart));
    let bar = progress::ticks(tick_of(frames - 1));
    let frames_per_second = ticks_per_second / ticks_apart as f32;
    let mut meters: Vec<_> = wall.panels.iter().map(|_| FlashMeter::new(frames_per_second)).collect();
    for frame in 0..frames {
        if let Some(show) = &mut show {
            show.play_to(Tick(tick_of(frame)), &mut rack, &bar)?;
        }
        let tick = Tick(tick_of(frame));
        let drawn = if film.is_some() {
            rack.run_to(tick, true, &bar)?
        } else {
            rack.run_to(tick, false, &bar)?;
            bar.finish_and_clear();
            progress::during("Drawing the wall", || rack.run_to(tick, true, &bar))?
        };
        let panels = pictures(drawn.captures)?;
        let whole = stitch(&wall, &panels, [MAX_WALL_PIXELS; 2]);
        let mut files: Vec<(String, &RgbImage)> = Vec::new();
        if film.is_some() {
            files.push((format!("wall-{frame:05}"), &whole));
            panels.iter().for_each(|(panel, picture)| meters[*panel].add(picture));
        }
        if frame == 0 {
            files.push(("wall".to_owned(), &whole));
            files.extend(panels.iter().map(|(panel, picture)| (wall.panels[*panel].name.clone(), picture)));
        }
        files.into_par_iter().try_for_each(|(name, picture)| save(&name, picture))?;
    }
    if let Some(show) = &mut show {
        // The sound goes on for as long as the last frame is shown.
        show.play_to(Tick(tick_of(frames)), &mut rack, &bar)?;
        rack.run_to(Tick(tick_of(frames)), false, &bar)?;
    }
    bar.finish_and_clear();
    let mut more =
        if film.is_some() { format!(", and {frames} frames from wall-00000.png on") } else { String::new() };
    if let Some(sound) = rack.sound.take() {
        sound.finish()?;
        more += ", with the sound in wall.wav";
    }
    eprintln!("Wrote {}, a picture for each panel{more}.", folder.join("wall.png").display());
    // A film that is shorter or slower could not show the limit being passed.
    if frames as f32 > frames_per_second && frames_per_second >= 4.0 * MOST_A_SECOND {
        let most = meters.iter().map(FlashMeter::most_a_second).fold(0.0, f32::max);
        let verdict = if most > MOST_A_SECOND { "over" } else { "within" };
        eprintln!(
            "A quarter of a panel flashed at most {most} times a second, which is {verdict} the limit of {MOST_A_SECOND}."
        );
    }
    Ok(())
}
