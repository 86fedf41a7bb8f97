//! The thread that draws this node's panels.

mod offscreen;
mod scene;
mod windows;
mod x11;

use std::str::FromStr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use exhibit_config::{Bundle, NodeId};
use glam::UVec2;
use protocol::{Capture, Drawn, Epoch};

pub use self::offscreen::Offscreen;
use self::scene::scene;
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

    /// `None` if there is nothing to draw.
    pub fn open(
        self,
        bundle: Arc<Bundle>,
        me: NodeId,
        fit: Option<UVec2>,
    ) -> Result<Option<Box<dyn Screens>>> {
        Ok(match self {
            _ if bundle.panels_of(me).next().is_none() => None,
            Self::None => None,
            Self::Offscreen => Some(Box::new(Offscreen::open(bundle, me, fit)?)),
            Self::Fullscreen | Self::Windows => {
                Some(Box::new(Windows::open(bundle, me, self == Self::Fullscreen, fit)?))
            }
        })
    }

    pub fn has_display() -> bool {
        std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty())
    }

    /// This mode if there is an X display, and otherwise offscreen.
    pub fn if_there_is_a_display(self) -> Self {
        if Self::has_display() {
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
pub trait Screens {
    /// Returns when the pictures are finished, with copies of them if the shot asks for that.
    fn draw(&mut self, shot: &Shot) -> Result<Vec<Capture>>;

    fn is_software(&self) -> bool;

    fn swap(&mut self) {}

    /// Attends to the window system. Returns false once someone has closed a window.
    fn attend(&mut self) -> Result<bool> {
        Ok(true)
    }

    /// Draws from now on with the species and scenery of another bundle, which has the same wall.
    fn restock(&mut self, bundle: Arc<Bundle>) -> Result<()>;
}

pub(crate) fn run(
    options: &Options,
    shows: &Receiver<Result<Show, Refused>>,
    report: impl Fn(Epoch, Drawn),
) -> Result<()> {
    // On Linux this applies to the calling thread, and to those that the GL driver starts from it.
    let _ = rustix::process::nice(DRAWING_NICENESS);
    let mut opened: Option<(Arc<Bundle>, NodeId)> = None;
    let mut screens: Option<Box<dyn Screens>> = None;
    while screens.as_mut().map_or(Ok(true), |screens| screens.attend())? {
        let show = match shows.recv_timeout(IDLE) {
            Ok(show) => show?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => bail!("the simulation stopped"),
        };
        match (show, &mut screens) {
            (Show::Open(bundle, me), _) => {
                if opened.replace((Arc::clone(&bundle), me)) != Some((Arc::clone(&bundle), me)) {
                    drop(screens.take());
                    screens = options.display.open(bundle, me, options.fit)?;
                }
            }
            (Show::Draw(shot), Some(screens)) => {
                let began = Instant::now();
                let captures = screens.draw(&shot)?;
                report(
                    shot.epoch,
                    Drawn {
                        frame: shot.frame.number,
                        took: began.elapsed(),
                        software: screens.is_software(),
                        captures,
                    },
                );
            }
            (Show::Swap, Some(screens)) => screens.swap(),
            (_, None) => {}
        }
    }
    log::info!("a window was closed");
    Ok(())
}
