//! The thread that draws this node's panels.

mod offscreen;
mod windows;

use std::str::FromStr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use exhibit_config::{Bundle, NodeId};
use protocol::{Capture, Epoch, FrameNumber};
use render::Scene;

pub use self::offscreen::Offscreen;
use self::windows::Windows;
use crate::{Options, Refused, Shot, Show};

/// How long a window may go unattended when there is nothing to draw.
const IDLE: Duration = Duration::from_millis(50);
/// Drawing yields to stepping, so that a slow picture costs frames but not ticks.
const DRAWING_NICENESS: i32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisplayMode {
    Fullscreen,
    Windows,
    Offscreen,
    None,
}

impl DisplayMode {
    const NAMES: [(&str, Self); 4] = [
        ("fullscreen", Self::Fullscreen),
        ("windows", Self::Windows),
        ("offscreen", Self::Offscreen),
        ("none", Self::None),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// This mode if there is an X display, and otherwise offscreen.
    pub fn if_there_is_a_display(self) -> Self {
        if std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty()) {
            return self;
        }
        log::warn!("there is no display (DISPLAY is not set), so panels are drawn offscreen");
        Self::Offscreen
    }
}

impl FromStr for DisplayMode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        models::names::find("display mode", name, Self::NAMES.map(|(name, _)| name))
            .map(|found| Self::NAMES[found].1)
    }
}

/// Somewhere to draw one node's panels.
trait Screens {
    /// Returns when the pictures are finished, with copies of them if the shot asks for that.
    fn draw(&mut self, shot: &Shot) -> Result<Vec<Capture>>;

    fn swap(&mut self) -> Result<()> {
        Ok(())
    }

    /// Attends to the window system, and says whether someone has closed a window.
    fn closed(&mut self) -> bool {
        false
    }
}

pub(crate) fn run(
    options: &Options,
    shows: &Receiver<Result<Show, Refused>>,
    drawn: impl Fn(Epoch, FrameNumber, Vec<Capture>),
) -> Result<()> {
    // On Linux this applies to the calling thread, and to those that the GL driver starts from it.
    let _ = rustix::process::nice(DRAWING_NICENESS);
    let mut opened: Option<(Arc<Bundle>, NodeId)> = None;
    let mut screens: Option<Box<dyn Screens>> = None;
    while !screens.as_mut().is_some_and(|screens| screens.closed()) {
        let show = match shows.recv_timeout(IDLE) {
            Ok(show) => show?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => bail!("the simulation stopped"),
        };
        match (show, &mut screens) {
            (Show::Open(bundle, me), _) => {
                if opened.replace((Arc::clone(&bundle), me)) != Some((Arc::clone(&bundle), me)) {
                    drop(screens.take());
                    screens = open(options, bundle, me)?;
                }
            }
            (Show::Draw(shot), Some(screens)) => drawn(shot.epoch, shot.frame.number, screens.draw(&shot)?),
            // Swapping fails in a window that has just been closed.
(Show::Swap, Some(screens)) => screens.swap().or_else(|error| if screens.closed() { Ok(()) } else { Err(error) })?,
            (_, None) => {}
        }
    }
    log::info!("a window was closed");
    Ok(())
}

fn open(options: &Options, bundle: Arc<Bundle>, me: NodeId) -> Result<Option<Box<dyn Screens>>> {
    Ok(match options.display {
        _ if bundle.panels_of(me).next().is_none() => None,
        DisplayMode::None => None,
        DisplayMode::Offscreen => Some(Box::new(Offscreen::open(bundle, me, options.fit)?)),
        mode => Some(Box::new(Windows::open(bundle, me, mode == DisplayMode::Fullscreen, options.fit)?)),
    })
}

/// The poses carried along their headings to the frame's time.
fn scene(bundle: &Bundle, shot: &Shot) -> Scene {
    let lead_s = shot.frame.lead_ticks * bundle.tick_seconds();
    let poses = shot.poses.iter().filter_map(|packed| {
        let mut pose = packed.unpack(&bundle.tank);
        let species = bundle.species.get(pose.species.index())?;
        pose.position += pose.heading * (pose.effort * species.swim.top_speed() * lead_s);
        Some(pose)
    });
    let seconds = shot.tick.0 as f64 / f64::from(bundle.ticks_per_second) + f64::from(lead_s);
    Scene { seconds, poses: poses.collect() }
}
