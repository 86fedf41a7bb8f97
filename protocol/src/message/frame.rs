//! What it takes to draw a frame, and what comes of it.

use std::time::Duration;

use exhibit_config::View;
use gamepads::Button;
use glam::{Vec2, Vec3};
use models::{PackedPose, PoseBatch, SpeciesId};
use serde::{Deserialize, Serialize};
use tank::{CreatureId, NodeSet};

use crate::{Caption, Staging};

/// Counts the frames of an epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FrameNumber(pub u64);

/// The order to draw one frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub number: FrameNumber,
    /// How many ticks past the completed one to show. Poses are carried that far along their headings before they
    /// are sent.
    pub lead_ticks: f32,
    /// The nodes that draw this frame.
    pub drawers: NodeSet,
    pub view: View,
    pub signs: Signs,
    pub captions: Vec<Caption>,
    pub staging: Staging,
    /// Whether to send the pictures back.
    pub capture: Option<CaptureSize>,
}

impl Frame {
    pub const MAX_LEAD_TICKS: f32 = 2.0;
}

/// How large a copy of each panel to send back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CaptureSize {
    Whole,
    /// With the wall fitted into [`Capture::SMALL_WALL`].
    Small,
}

/// What the wall tells visitors.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signs {
    /// For each station that has a pad.
    pub stations: Vec<(u8, Sign)>,
    pub spotlights: Vec<Spotlight>,
    pub coaching: Vec<Coaching>,
    pub marks: Vec<GlassMark>,
}

/// A mark at a place on the glass, for staff who are lining a sensor up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GlassMark {
    /// A ring to touch. It fills as `held` goes from 0 to 1.
    Target { at: Vec2, held: f32 },
    /// Where the sensor takes someone to be.
    Sensed(Vec2),
}

/// What is shown at the foot of the wall in front of a station.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sign {
    Invitation,
    /// How long the visitor has been playing, and whether each button that has a cooldown is ready.
    Playing {
        seconds: f32,
        food: bool,
        tap: bool,
    },
}

/// What a visitor who is playing is being shown, besides words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coaching {
    pub station: u8,
    pub picture: CoachingPicture,
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CoachingPicture {
    /// A pad with its stick lit, in place of the inset.
    Stick,
    /// The same with one button lit.
    Button(Button),
    /// A ring to swim through, side on. It widens as it fades once it has been `passed`.
    Hoop { on_glass: Vec2, radius_m: f32, passed: bool },
}

/// A visitor's design that has just been released or changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spotlight {
    pub species: SpeciesId,
    pub station: u8,
    pub name: String,
}

/// A node's report that a frame is ready to be swapped.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Drawn {
    pub frame: FrameNumber,
    /// The time spent drawing, without any wait for a screen.
    pub took: Duration,
    /// The time spent waiting for the driver to free a buffer.
    pub waited: Duration,
    /// Each panel's part of `took`, by its place in the wall's list. Empty if nothing was drawn.
    pub panel_times: Vec<(usize, Duration)>,
    pub captures: Vec<Capture>,
}

impl Drawn {
    /// The answer of a node that has drawn nothing.
    pub fn blank(frame: FrameNumber) -> Self {
        Self { frame, ..Self::default() }
    }
}

/// One panel's picture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Capture {
    pub panel: usize,
    pub size: [u32; 2],
    /// Red, green and blue, from the top left.
    #[serde(with = "models::pods")]
    pub pixels: Vec<u8>,
}

impl Capture {
    pub const SMALL_WALL: [u32; 2] = [960, 540];
}

/// What one slab has that may show in another node's panels.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RenderMargin {
    pub poses: PoseBatch,
    pub steered: Vec<Steered>,
    pub neighbours: Vec<Neighbour>,
    pub marks: Vec<XrayMark>,
    /// The creature that a show follows, its neighbours, and those that labels follow.
    pub staged: Vec<(CreatureId, PackedPose)>,
    /// Visitors' drawings, which are not among `poses`.
    pub drawn: Vec<DrawnPose>,
}

/// A visitor's drawing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DrawnPose {
    pub pose: PackedPose,
    /// How long it has been in the tank.
    pub age_s: f32,
    /// The station beside which it swam in, if it did.
    pub entered_at: Option<u8>,
    pub is_steered: bool,
}

/// A visitor's creature.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Steered {
    pub station: u8,
    pub pose: PackedPose,
    /// The neighbours that its own rules are responding to.
    pub attended: Vec<CreatureId>,
}

/// A creature within the range of a visitor's creature's eyes, wherever that is simulated.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Neighbour {
    pub station: u8,
    pub id: CreatureId,
    pub pose: PackedPose,
}

/// Part of the x-ray.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum XrayMark {
    Line { from: Vec3, to: Vec3, colour: Vec3, weight: f32 },
    Label { at: Vec3, text: String, colour: Vec3 },
}
