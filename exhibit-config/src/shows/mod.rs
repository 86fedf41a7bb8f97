//! Shows: files of timed cues, and when the wall plays them by itself.

mod check;
mod file;
mod programme;
mod seconds;

use std::net::SocketAddr;

pub(crate) use file::ShowFile;
pub use file::{CaptionStyle, OscValue};
pub use programme::{BUILT_IN_SHOWS, IdleShow, Programme, Showing};
pub(crate) use programme::{IdleShowFile, ShowingFile, build};
pub use seconds::minutes_and_seconds;
use serde::{Deserialize, Serialize};

use crate::{NarrationFile, SuppliedPreset};

/// A show that has been read. Its times are seconds from its start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Show {
    pub name: String,
    /// A line for staff.
    pub about: String,
    pub lasts_s: f32,
    /// Whether it ends as soon as a visitor plays.
    pub yields: bool,
    /// In order of time.
    pub cues: Vec<Cue>,
    /// Sent however it ends.
    pub closing_osc: Vec<OscCue>,
}

/// What happens at one moment of a show. Whatever is `None` stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cue {
    pub at_s: f32,
    /// How long its fades take.
    pub over_s: f32,
    /// Cues of the same part are left out together, if one of them cannot be done.
    pub part: Option<String>,
    /// It begins a step of a lesson, and this is the guide's note.
    pub step: Option<String>,
    pub words: Option<CueWords>,
    /// A share of the light that staff have set.
    pub light: Option<f32>,
    pub dim: Option<f32>,
    pub preset: Option<String>,
    pub dials: Option<SuppliedPreset>,
    /// As the visitors' three.
    pub sliders: [Option<f32>; 3],
    pub hunting: Option<bool>,
    pub follow: Option<Follow>,
    pub close_up: Option<bool>,
    /// The names of rules.
    pub arrows: Option<Vec<String>>,
    pub feed: bool,
    /// The species to make hungry.
    pub hunt: Option<String>,
    pub sound: Option<NarrationFile>,
    pub osc: Vec<OscCue>,
}

/// A caption, as keys of the words file. Either key may be empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CueWords {
    pub heading: String,
    pub caption: String,
    pub style: CaptionStyle,
    /// `None` keeps it up until the next caption.
    pub lasts_s: Option<f32>,
}

/// Whom a cue lights and follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Follow {
    Nobody,
    /// One of the species that visitors turn.
    School,
    Species(String),
}

/// An OSC message that a show sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OscCue {
    pub to: SocketAddr,
    pub address: String,
    pub values: Vec<OscValue>,
}

impl Show {
    /// A lesson waits this long before each step, which leaves time for its caption to fade when it goes on.
    pub const WAITS_BEFORE_STEP_S: f32 = 1.0;

    /// The cues that begin a lesson's steps, each with the guide's note. A show that runs by itself has none.
    pub fn steps(&self) -> impl Iterator<Item = (&Cue, &str)> {
        self.cues.iter().filter_map(|cue| Some((cue, cue.step.as_deref()?)))
    }
}

impl Cue {
    /// Whether it turns any of a species' dials.
    fn turns_dials(&self) -> bool {
        self.preset.is_some() || self.dials.is_some() || self.sliders.iter().any(Option::is_some)
    }

    /// How far its fades have got at a time, from 0 to 1. They start and end gently.
    pub fn progress(&self, at_s: f32) -> f32 {
        if at_s >= self.at_s + self.over_s {
            return 1.0;
        }
        models::ramp(0.0, self.over_s, at_s - self.at_s)
    }
}
