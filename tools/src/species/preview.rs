//! `species preview`: one animal, large, in open water.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use exhibit_config::{Bundle, NodeId, Quality, View};
use glam::Vec3;
use node::studio::{MIDDLE, contents};
use node::{DisplayMode, DisplayOptions};
use protocol::{CaptureSize, Frame};

use crate::check::model_lines;
use crate::{BadInput, progress};

const TURN_S: f32 = 14.0;
const FRAME: Duration = Duration::from_millis(16);
const RELOAD: Duration = Duration::from_millis(400);

fn studio(species: &Path) -> Result<Bundle> {
    let (bundle, trial) = exhibit_config::load_with_trial_species(None, species, 1)?;
    Ok(node::studio::studio(&bundle, bundle.species[trial.index()].clone(), 1.6, [1280, 720]))
}

pub fn preview(species: &Path, out: Option<&Path>) -> Result<()> {
    let mut bundle = Arc::new(progress::during("Reading the species", || studio(species))?);
    let model = bundle.species[0].body.mesh.as_ref().and_then(|hash| bundle.assets[hash].model.as_ref());
    print!("{}", model.map(|model| model_lines(&model.report)).unwrap_or_default());
    let mode = if out.is_some() { DisplayMode::Offscreen } else { DisplayMode::Windows };
    if mode == DisplayMode::Windows && !DisplayMode::has_display() {
        return Err(BadInput("there is no display to open a window on; use --out PNG".to_owned()).into());
    }
    let mut screens = mode
        .open(
            Arc::clone(&bundle),
            NodeId(0),
            &DisplayOptions { fit: out.is_none().then_some([960, 540].into()), ..DisplayOptions::default() },
        )?
        .expect("it has a panel");
    if let Some(out) = out {
        let places = [(MIDDLE - Vec3::X * 0.4, 0.0), (MIDDLE + Vec3::X * 0.55, 0.13)];
        let captures = screens.draw(&contents(
            &bundle,
            0.3,
            &places,
            Frame { capture: Some(CaptureSize::Whole), ..Frame::default() },
        ))?;
        let (_, picture) = coordinator::pictures(captures)?.remove(0);
        picture
            .save_with_format(out, image::ImageFormat::Png)
            .with_context(|| format!("cannot write {}", out.display()))?;
        eprintln!("Wrote {}.", out.display());
        return Ok(());
    }

    eprintln!("Save the file to see it change. Close the window to stop.");
    let view = View {
        quality: if screens.state().software { Quality::Medium } else { Quality::High },
        ..View::default()
    };
    let (began, mut next_load, mut last_fault) = (Instant::now(), Instant::now(), String::new());
    while screens.poll_events()? {
        // Loading it again, rather than watching dates, also notices a change to its picture or mesh.
        if Instant::now() > next_load {
            let loading = Instant::now();
            match studio(species) {
                Ok(new) if new != *bundle => {
                    bundle = Arc::new(new);
                    screens.set_bundle(Arc::clone(&bundle))?;
                    eprintln!("Reloaded.");
                    last_fault.clear();
                }
                Err(fault) if fault.to_string() != last_fault => {
                    last_fault = fault.to_string();
                    eprintln!("{last_fault}");
                }
                _ => {}
            }
            // A large model takes a while, and the animal holds still meanwhile.
            next_load = Instant::now() + RELOAD.max(10 * loading.elapsed());
        }
        let (seconds, next) = (began.elapsed().as_secs_f32(), Instant::now() + FRAME);
        screens.draw(&contents(
            &bundle,
            seconds,
            &[(MIDDLE, seconds / TURN_S)],
            Frame { view, ..Frame::default() },
        ))?;
        screens.fill_back_buffers()?;
        screens.swap();
        std::thread::sleep(next.saturating_duration_since(Instant::now()));
    }
    Ok(())
}
