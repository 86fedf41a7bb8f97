//! Where a node draws its panels.

mod captions;
mod card;
mod close_up;
mod drawings;
mod fingers;
mod glass_marks;
mod keyboard;
mod legend;
mod offscreen;
mod outputs;
mod pad_pictures;
mod panels;
mod pen;
mod placement;
mod presenter;
mod scene;
mod screens;
mod signs;
mod staging;
mod type_case;
mod window;
mod windows;
mod wiring;
mod x11;

use std::str::FromStr;
use std::sync::Arc;

use anyhow::Result;
use exhibit_config::{Bundle, NodeId};

pub use self::offscreen::Offscreen;
pub use self::outputs::{VideoOutput, XServer};
pub use self::presenter::Presenter;
pub use self::screens::Screens;
pub use self::windows::DisplayOptions;
use self::windows::Windows;

/// The kinds of display, as `--display` names them.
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

    /// Opens a display for this node's panels. `None` if there is nothing to draw.
    pub fn open(
        self,
        bundle: Arc<Bundle>,
        me: NodeId,
        options: &DisplayOptions,
    ) -> Result<Option<Box<dyn Screens>>> {
        Ok(match self {
            _ if bundle.panels_of(me).next().is_none() => None,
            Self::None => None,
            Self::Offscreen => Some(Box::new(Offscreen::open(bundle, me, options.fit)?)),
            Self::Fullscreen | Self::Windows => {
                Some(Box::new(Windows::open(bundle, me, self == Self::Fullscreen, options)?))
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
