//! `frame-times`: how long each pass of a frame takes on this PC.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use exhibit_config::{Bundle, FlatWall, NodeId, Panel, Quality, View};
use glam::UVec2;
use indicatif::ProgressIterator;
use models::Room;
use node::{FrameContents, Offscreen, Screens};
use protocol::Frame;
use serde::Serialize;
use tank::{Slab, State, Tick};

use crate::{progress, show_frame};

/// How long the tank runs first, so that the schools have spread out.
const SETTLING_TICKS: u64 = 120;

/// What `frame-times` prints. Times are medians, in milliseconds.
#[derive(Serialize)]
pub struct FrameTimes {
    creatures: usize,
    pixels: UVec2,
    panels: usize,
    software: bool,
    draw_calls: usize,
    /// What all the poses would take on a link.
    pose_bytes: usize,
    passes: Vec<(&'static str, f64)>,
    /// The CPU's work from the packed poses on, apart from the driver's drawing.
    prepare_ms: f64,
    /// With `--show`, the same for the same poses, without the show's words and marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    prepare_without_show_ms: Option<f64>,
    /// Timed apart from the passes, with no waiting between them.
    frame_ms: f64,
}

pub(crate) fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

pub(crate) fn time_preparing(screens: &mut Offscreen, contents: &FrameContents) -> Result<Duration> {
    let began = Instant::now();
    screens.prepare(contents)?;
    Ok(began.elapsed())
}

/// Gives the bundle one node, with this many panels of these pixels. A flat wall is cut into them afresh, and any
/// other room keeps its first panels.
fn set_panels(bundle: &mut Bundle, count: usize, pixels: UVec2) {
    if bundle.room == Room::default() && !bundle.wraps {
        let whole = pixels * UVec2::new(count as u32, 1);
        bundle.set_one_panel(
            bundle.tank.centre().truncate(),
            FlatWall::of(&bundle.wall).size.x,
            whole.into(),
        );
        let wall = bundle.wall.panels.remove(0);
        let step = wall.across() / count as f32;
        let panel = |n: usize| {
            let corners = [wall.lower_left, wall.upper_left, wall.upper_left + step];
            Panel::flat(format!("panel-{n}"), corners.map(|corner| corner + step * n as f32), pixels.into())
        };
        bundle.wall.panels = (0..count).map(panel).collect();
    } else {
        bundle.wall.panels.truncate(count);
        bundle.wall.panels.iter_mut().for_each(|panel| panel.pixels = pixels.into());
    }
    bundle.set_node_count(1);
}

/// The tank once it has settled, with nothing laid over it.
fn plain_contents(bundle: &Bundle) -> Result<FrameContents> {
    let mut slab = Slab::new(State::opening(bundle), crate::vector_level()?);
    let settling = progress::ticks(SETTLING_TICKS);
    (0..SETTLING_TICKS).progress_with(settling).for_each(|_| slab.step(&[]));
    Ok(FrameContents::of_poses(bundle, Frame::default(), slab.world(), slab.poses().map(|(_, pose)| pose)))
}

/// `show` has a show's name, and how many seconds into it the frame is.
pub fn run(
    mut bundle: Bundle,
    pixels: UVec2,
    panels: usize,
    creatures: Option<usize>,
    quality: Quality,
    frames: usize,
    show: Option<(&str, u32)>,
) -> Result<FrameTimes> {
    if let Some(count) = creatures {
        bundle.set_population(count);
    }
    set_panels(&mut bundle, panels, pixels);
    let panels = bundle.wall.panels.len();

    let creatures = bundle.creature_count();
    let mut contents = match show {
        Some((name, at_s)) => show_frame::contents(&bundle, name, Tick(SETTLING_TICKS), at_s)?,
        None => plain_contents(&bundle)?,
    };
    let view = View { quality, ..View::default() };
    (contents.frame.view, contents.frame.capture) = (view, None);
    let without_show = show.map(|_| FrameContents {
        frame: Frame { view, ..Frame::default() },
        margins: contents.margins.clone(),
        cut_outs: contents.cut_outs.clone(),
        ..contents
    });
    let mut screens = Offscreen::open(Arc::new(bundle), NodeId(0), None)?;
    let bar = progress::frames(frames as u64);
    // The first frame compiles the shaders.
    screens.draw(&contents)?;

    let (mut whole, mut prepared, mut each) = (Vec::new(), [Vec::new(), Vec::new()], Vec::new());
    for frame in (0..frames).progress_with(bar) {
        let began = Instant::now();
        screens.draw(&contents)?;
        whole.push(began.elapsed());
        // They take turns to go first, since the second finds the poses in the cache.
        for side in [frame % 2, 1 - frame % 2] {
            if let Some(contents) = [Some(&contents), without_show.as_ref()][side] {
                prepared[side].push(time_preparing(&mut screens, contents)?);
            }
        }
        screens.renderer().start_timing();
        screens.draw(&contents)?;
        each.push(screens.renderer().stop_timing());
    }
    let [prepared, prepared_without_show] = prepared;
    Ok(FrameTimes {
        creatures,
        pixels,
        panels,
        software: screens.state().software,
        draw_calls: screens.renderer().draw_calls(),
        pose_bytes: contents.pose_bytes(),
        passes: each[0]
            .iter()
            .enumerate()
            .map(|(n, (pass, _))| (*pass, median_ms(each.iter().map(|times| times[n].1).collect())))
            .collect(),
        prepare_ms: median_ms(prepared),
        prepare_without_show_ms: show.map(|_| median_ms(prepared_without_show)),
        frame_ms: median_ms(whole),
    })
}

impl fmt::Display for FrameTimes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by = if self.software { "software OpenGL" } else { "a graphics card" };
        writeln!(
            f,
            "{} creatures on {} x {}x{}, in {} draw calls, on {by}:",
            self.creatures, self.panels, self.pixels.x, self.pixels.y, self.draw_calls
        )?;
        self.passes.iter().try_for_each(|(pass, ms)| writeln!(f, "  {pass:<24}{ms:>9.2} ms"))?;
        write!(f, "  {:<24}{:>9.2} ms", "the whole frame", self.frame_ms)
    }
}
