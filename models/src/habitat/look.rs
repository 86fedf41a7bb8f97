//! The parts of a habitat that are only seen: its light, its floor, the crust on its rocks, and what drifts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Colour, Faults, KeyPath};

/// The daylight. Each number is a multiple of that in coastal water, and is 1 if left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Light {
    /// The direct sun, which makes shadows and caustics.
    pub sun: f32,
    /// The light from the rest of the sky.
    pub sky: f32,
    /// The light from the visitors' side, which brings out the colours of what is near.
    pub room: f32,
    /// How brightly open water glows.
    pub glow: f32,
    /// How much darker the water is below the horizon than above it.
    pub depths: f32,
    /// The rays of sunlight in the water.
    pub shafts: f32,
    /// The pale haze in the distance, under the sun.
    pub glare: f32,
    /// The sparkle on the underside of the waves.
    pub glitter: f32,
    /// From 0 to 1, how far the swell gathers the sun into drifting pools, with shade between them.
    pub dapple: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            sun: 1.0,
            sky: 1.0,
            room: 1.0,
            glow: 1.0,
            depths: 1.0,
            shafts: 1.0,
            glare: 1.0,
            glitter: 1.0,
            dapple: 1.0,
        }
    }
}

impl Light {
    pub fn check(&self, at: &KeyPath, faults: &mut Faults) {
        let Self { sun, sky, room, glow, depths, shafts, glare, glitter, dapple } = *self;
        faults.within(at.key("dapple"), dapple, 0.0..=1.0);
        let keys = ["sun", "sky", "room", "glow", "depths", "shafts", "glare", "glitter"];
        for (key, value) in keys.into_iter().zip([sun, sky, room, glow, depths, shafts, glare, glitter]) {
            faults.within(at.key(key), value, 0.0..=10.0);
        }
    }
}

/// The sand, mud or gravel under the water.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Floor {
    pub colour: Colour,
    /// From 0, smooth, to 1, rippled.
    pub ripples: f32,
    /// From 0, none, through 0.5, patches, to 1, all over.
    pub gravel: f32,
    /// Beyond the tank, how steeply a gully falls away between two banks. 0 is level.
    pub relief: f32,
}

impl Default for Floor {
    fn default() -> Self {
        Self { colour: Colour([0xba, 0xad, 0x95]), ripples: 1.0, gravel: 0.5, relief: 1.0 }
    }
}

impl Floor {
    pub fn check(&self, at: &KeyPath, faults: &mut Faults) {
        faults.within(at.key("ripples"), self.ripples, 0.0..=1.0);
        faults.within(at.key("gravel"), self.gravel, 0.0..=1.0);
        faults.within(at.key("relief"), self.relief, 0.0..=3.0);
    }
}

/// The thin, living crust that covers rocks. The floor's gravel has its grain. Left out, that of a cold coast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Crust {
    /// The darkest and the lightest of what is under its patches.
    pub base: [Colour; 2],
    /// Up to seven colours, from that of the broadest patches to that of the finest specks.
    pub patches: Vec<Colour>,
}

impl Default for Crust {
    fn default() -> Self {
        let colour = |rgb: u32| Colour([16, 8, 0].map(|shift| (rgb >> shift) as u8));
        Self {
            base: [0x404033, 0x857869].map(colour),
            patches: [0x5c5e33, 0x8f6b6e, 0x61362e, 0x755e75, 0xbd7533, 0xa84d4d, 0xada88f]
                .map(colour)
                .into(),
        }
    }
}

impl Crust {
    pub const MAX_PATCHES: usize = 7;

    pub fn check(&self, at: &KeyPath, faults: &mut Faults) {
        faults.at_most(at.key("patches"), self.patches.len(), Self::MAX_PATCHES, "colours");
    }
}

/// What drifts in the water, each as a multiple of the usual number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Specks {
    /// Left out, 1.
    pub motes: f32,
    /// They rise from vents in the floor. Left out, none.
    pub bubbles: f32,
}

impl Default for Specks {
    fn default() -> Self {
        Self { motes: 1.0, bubbles: 0.0 }
    }
}

impl Specks {
    pub fn check(&self, at: &KeyPath, faults: &mut Faults) {
        faults.within(at.key("motes"), self.motes, 0.0..=10.0);
        faults.within(at.key("bubbles"), self.bubbles, 0.0..=10.0);
    }
}
