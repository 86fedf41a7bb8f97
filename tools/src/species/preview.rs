//! `species preview`: one animal, large, in open water.

use std::f32::consts::TAU;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use exhibit_config::{Bundle, NodeId, Panel, Quality, View};
use glam::Vec3;
use models::{Pose, SpeciesId};
use node::{DisplayMode, Shot};
use protocol::{Epoch, Frame, RenderMargin};
use tank::{Tick, World};

use crate::BadInput;

const TURN_S: f32 = 14.0;
const FRAME: Duration = Duration::from_millis(16);
const RELOAD: Duration = Duration::from_millis(400);
/// Whatever its real size, it is shown reaching this far from its middle.
const SHOWN_REACH_M: f32 = 0.55;
const MIDDLE: Vec3 = Vec3::new(0.0, 1.15, -0.55);

/// A wall of one panel, which looks at the species alone.
fn studio(species: &Path) -> Result<Bundle> {
    let (mut bundle, guest) = exhibit_config::load_with_guest(None, species, 1)?;
    let mut species = bundle.species.swap_remove(guest.index());
    species.body.variety = 0.0;
    species.body.length *= SHOWN_REACH_M / species.body.reach_m();
    (bundle.species, bundle.scenery) = (vec![species], Vec::new());
    let corner = |x: f32, y: f32| Vec3::new(x, MIDDLE.y + y, 0.0);
    let (lower_left, upper_left, upper_right) = (corner(-0.8, -0.45), corner(-0.8, 0.45), corner(0.8, 0.45));
    bundle.wall.panels = vec![Panel {
        name: "preview".to_owned(),
        lower_left,
        upper_left,
        upper_right,
        pixels: [1280, 720],
        alignment: Default::default(),
    }];
    bundle.set_node_count(1);
    Ok(bundle)
}

/// Each place is given with how far the animal there has turned from facing left, in whole turns.
fn shot(bundle: &Bundle, seconds: f32, places: &[(Vec3, f32)], frame: Frame) -> Shot {
    let swim = &bundle.species[0].swim;
    let pose = |&(position, turned): &(Vec3, f32)| Pose {
        species: SpeciesId(0),
        position,
        heading: Vec3::new(-(turned * TAU).cos(), 0.0, (turned * TAU).sin()),
        effort: swim.speed / swim.top_speed().max(f32::MIN_POSITIVE),
        stroke: (seconds * swim.beat.unwrap_or(1.2)).fract(),
        turn: -0.12,
        decay: 0.0,
        variety: 128,
    };
    let mut world = World::opening(bundle);
    world.tick = Tick((seconds * bundle.ticks_per_second as f32) as u64);
    let poses = places.iter().map(|place| pose(place).pack(&bundle.tank)).collect();
    Shot {
        margins: vec![(NodeId(0), RenderMargin { poses, marks: Vec::new() })],
        ..Shot::of(Epoch(0), frame, &world)
    }
}

pub fn preview(species: &Path, out: Option<&Path>) -> Result<()> {
    let mut bundle = Arc::new(studio(species)?);
    let mode = if out.is_some() { DisplayMode::Offscreen } else { DisplayMode::Windows };
    if mode == DisplayMode::Windows && !DisplayMode::has_display() {
        return Err(BadInput("there is no display to open a window on; use --out PNG".to_owned()).into());
    }
    let mut screens = mode
        .open(Arc::clone(&bundle), NodeId(0), out.is_none().then_some([960, 540].into()))?
        .expect("it has a panel");
    if let Some(out) = out {
        let places = [(MIDDLE - Vec3::X * 0.4, 0.0), (MIDDLE + Vec3::X * 0.55, 0.13)];
        let captures =
            screens.draw(&shot(&bundle, 0.3, &places, Frame { capture: true, ..Frame::default() }))?;
        let (_, picture) = crate::snapshot::pictures(captures)?.remove(0);
        return picture
            .save_with_format(out, image::ImageFormat::Png)
            .with_context(|| format!("cannot write {}", out.display()));
    }

    eprintln!("Save the file to see it change. Close the window to stop.");
    let view = View {
        quality: if screens.is_software() { Quality::Medium } else { Quality::High },
        ..View::default()
    };
    let (began, mut loaded, mut last_fault) = (Instant::now(), Instant::now(), String::new());
    while screens.attend()? {
        // Loading it again, rather than watching dates, also notices a change to its picture or mesh.
        if loaded.elapsed() > RELOAD {
            match studio(species) {
                Ok(new) if new != *bundle => {
                    bundle = Arc::new(new);
                    screens.restock(Arc::clone(&bundle))?;
                    eprintln!("Reloaded.");
                    last_fault.clear();
                }
                Err(fault) if fault.to_string() != last_fault => {
                    last_fault = fault.to_string();
                    eprintln!("{last_fault}");
                }
                _ => {}
            }
            loaded = Instant::now();
        }
        let (seconds, next) = (began.elapsed().as_secs_f32(), Instant::now() + FRAME);
        screens.draw(&shot(
            &bundle,
            seconds,
            &[(MIDDLE, seconds / TURN_S)],
            Frame { view, ..Frame::default() },
        ))?;
        screens.swap();
        std::thread::sleep(next.saturating_duration_since(Instant::now()));
    }
    Ok(())
}
