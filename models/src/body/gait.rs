//! How a body bends as it swims, and how its mouth and gills move. `render/shaders/shared/body_shape.glsl` does
//! the moving.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::outline::Section;
use super::{Body, Build, Eye, Motion};
use crate::{Colour, Faults, KeyPath};

/// Adjusts its `motion`, which gives whatever is left out. Sizes are shares of the body's length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Gait {
    /// How far its tail swings.
    pub sway: Option<f32>,
    /// How far all of it swings, head and all.
    pub head_sway: Option<f32>,
    /// How many waves there are in its length. On wings, few make a flap and many a ripple.
    pub waves: Option<f32>,
    /// The direction of those waves, in degrees: from 0, side to side, to 90, up and down.
    pub tilt: Option<f32>,
    /// How much of it, from the nose, the tail's swing leaves straight.
    pub stiff: Option<f32>,
    /// How much it curves into its hardest turn, from 0 for a shell to 1.
    pub bend: Option<f32>,
    /// How much the tips of its fins trail behind each stroke, from 0 to 1.
    pub flex: Option<f32>,
    /// How many degrees its wings or flippers rise and fall.
    pub lift: Option<f32>,
    /// Where its wings or flippers leave the trunk: up from the axis, and out to the side.
    pub shoulder: Option<[f32; 2]>,
    /// How far out to the side their tips are.
    pub span: Option<f32>,
}

/// A [`Gait`] with nothing left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub sway: f32,
    pub head_sway: f32,
    pub waves: f32,
    pub tilt_degrees: f32,
    pub stiff: f32,
    pub bend: f32,
    pub flex: f32,
    pub lift_degrees: f32,
    pub shoulder: [f32; 2],
    pub span: f32,
}

impl Stroke {
    const OF_A_FISH: Self = Self {
        sway: 0.115,
        head_sway: 0.012,
        waves: 0.83,
        tilt_degrees: 0.0,
        stiff: 0.0,
        bend: 0.35,
        flex: 0.15,
        lift_degrees: 0.0,
        shoulder: [0.0, 0.08],
        span: 0.5,
    };

    fn usual_for(motion: Motion) -> Self {
        let fish = Self::OF_A_FISH;
        let upright = Self { tilt_degrees: 90.0, ..fish };
        let winged = Self { sway: 0.02, head_sway: 0.0, stiff: 0.5, bend: 0.1, flex: 0.0, ..upright };
        match motion {
            Motion::Swim | Motion::Walk | Motion::Pulse | Motion::Rigid => fish,
            Motion::Fluke => Self { sway: 0.1, waves: 0.55, stiff: 0.25, flex: 0.7, ..upright },
            Motion::Wriggle => {
                Self { sway: 0.05, head_sway: 0.03, waves: 1.7, tilt_degrees: 30.0, bend: 0.6, ..fish }
            }
            Motion::Flap => Self { lift_degrees: 32.0, ..winged },
            Motion::Row => Self { sway: 0.0, waves: 0.25, bend: 0.0, lift_degrees: 40.0, ..winged },
        }
    }

    /// How much farther than an ordinary fish's it can throw any part of the body.
    pub(super) fn extra_reach(&self) -> f32 {
        let fish = Self::OF_A_FISH;
        1.5 * (self.sway + self.head_sway - fish.sway - fish.head_sway).max(0.0)
            + 0.5 * (self.bend - fish.bend).max(0.0)
    }
}

/// How its mouth opens when it bites, and how it breathes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Mouth {
    /// Where the jaw turns: along from the nose, and up from the axis. Left out, behind and under the eye.
    pub hinge: Option<[f32; 2]>,
    /// How many degrees it opens at a bite.
    pub gape: f32,
    /// The share of `gape` by which it always hangs open.
    pub ajar: f32,
    /// The share of `gape` by which each breath opens it.
    pub pant: f32,
    /// The seconds from one breath to the next.
    pub breath: f32,
    /// How far along from the nose its gills swell with each breath. Left out, behind the eye, unless the body is
    /// sculpted: then it has none.
    pub gills: Option<f32>,
    /// Of the inside, on a sculpted body.
    pub colour: Colour,
}

impl Default for Mouth {
    fn default() -> Self {
        let colour = Colour([0x8a, 0x55, 0x55]);
        Self { hinge: None, gape: 27.0, ajar: 0.0, pant: 0.12, breath: 1.1, gills: None, colour }
    }
}

/// The straight line along which a mouth opens, seen from the side.
#[derive(Clone, Copy, Debug)]
pub struct Lips {
    /// Along from the nose, and up from the axis.
    pub hinge: Vec2,
    /// How much it rises toward the hinge.
    pub slope: f32,
    /// Whether it is a bony fish's: a dark line on the skin, which stretches into the open mouth.
    pub are_painted: bool,
}

impl Lips {
    /// How far up the trunk it is, from the belly, -1, to the back, 1.
    pub(super) fn up(&self, along: f32, section: Section) -> f32 {
        (self.hinge.y + self.slope * (along - self.hinge.x) - section.rise) / section.half_height.max(1e-4)
    }
}

impl Body {
    pub fn stroke(&self) -> Stroke {
        let (own, usual) = (&self.gait, Stroke::usual_for(self.motion));
        Stroke {
            sway: own.sway.unwrap_or(usual.sway),
            head_sway: own.head_sway.unwrap_or(usual.head_sway),
            waves: own.waves.unwrap_or(usual.waves),
            tilt_degrees: own.tilt.unwrap_or(usual.tilt_degrees),
            stiff: own.stiff.unwrap_or(usual.stiff),
            bend: own.bend.unwrap_or(usual.bend),
            flex: own.flex.unwrap_or(usual.flex),
            lift_degrees: own.lift.unwrap_or(usual.lift_degrees),
            shoulder: own.shoulder.unwrap_or(usual.shoulder),
            span: own.span.unwrap_or(usual.span),
        }
    }

    /// The eye that is drawn on its skin. A picture, a model and a sculpted body have their own.
    pub fn painted_eye(&self) -> Option<Eye> {
        self.eye.filter(|_| self.picture.is_none() && self.mesh.is_none() && self.sculpt.is_none())
    }

    /// `None` if it has no mouth that opens.
    pub fn lips(&self) -> Option<Lips> {
        let eye = self.painted_eye();
        let Some(eye) = eye.filter(|eye| self.build == Build::Bony && eye.at[0] > 0.0) else {
            let hinge = self.mouth.hinge.or(eye.map(|eye| [1.8 * eye.at[0], eye.at[1] - eye.radius]))?;
            return Some(Lips { hinge: hinge.into(), slope: 0.0, are_painted: false });
        };
        // They run from the tip of the nose down toward the throat.
        let on_trunk = |along: f32| {
            let section = self.profile.at(along);
            Vec2::new(along, section.rise - (0.1 + 6.0 * along).min(0.45) * section.half_height)
        };
        let (nose, corner) = (on_trunk(0.0), on_trunk(0.55 * eye.at[0]));
        let hinge = self.mouth.hinge.map_or(nose.lerp(corner, 1.2), Vec2::from);
        Some(Lips { hinge, slope: (hinge.y - nose.y) / hinge.x.max(1e-3), are_painted: true })
    }

    /// How far along from the nose its gills open, if it has any.
    pub fn gills(&self) -> Option<f32> {
        self.mouth.gills.or(self.painted_eye().map(|eye| eye.at[0] + 0.1))
    }

    pub(super) fn check_movement(&self, at: &KeyPath, faults: &mut Faults) {
        let (stroke, path) = (self.stroke(), at.key("gait"));
        for (key, value, most) in [
            ("sway", stroke.sway, 0.3),
            ("head_sway", stroke.head_sway, 0.15),
            ("waves", stroke.waves, 5.0),
            ("tilt", stroke.tilt_degrees, 90.0),
            ("stiff", stroke.stiff, 0.8),
            ("bend", stroke.bend, 1.0),
            ("flex", stroke.flex, 1.0),
            ("lift", stroke.lift_degrees, 60.0),
        ] {
            faults.within(path.key(key), value, 0.0..=most);
        }
        faults.within(path.key("shoulder").index(0), stroke.shoulder[0], -0.3..=0.3);
        faults.within(path.key("shoulder").index(1), stroke.shoulder[1], 0.0..=0.45);
        faults.within(path.key("span"), stroke.span, stroke.shoulder[1].clamp(0.0, 0.45) + 0.01..=2.0);

        let (mouth, path) = (&self.mouth, at.key("mouth"));
        faults.all_within(path.key("hinge"), &mouth.hinge.unwrap_or_default(), -0.5..=0.5);
        faults.within(path.key("gape"), mouth.gape, 0.0..=45.0);
        faults.within(path.key("breath"), mouth.breath, 0.4..=60.0);
        for (key, share) in
            [("ajar", mouth.ajar), ("pant", mouth.pant), ("gills", mouth.gills.unwrap_or(0.0))]
        {
            faults.within(path.key(key), share, 0.0..=1.0);
        }
    }
}
