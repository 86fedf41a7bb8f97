//! A species, as its file describes it.

use bytemuck::{Pod, Zeroable};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Body, Diet, Faults, Goal, KeyPath, Life, Rule, Steer, Traits, life, mind, names};

pub const MAX_SPECIES: usize = 64;

/// A species' index in the tank's list of species.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Pod, Zeroable,
)]
#[repr(transparent)]
pub struct SpeciesId(pub u8);

impl SpeciesId {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn named(name: &str, among: &[Species]) -> Result<Self, String> {
        names::find("species", name, among.iter().map(|species| species.name.as_str())).map(|i| Self(i as u8))
    }
}

/// One sort of creature: its body, its limits, its eyes and its goals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub name: String,
    /// Words by which the rules of other species can pick this one out.
    #[serde(default)]
    pub tags: Vec<String>,
    /// Makes it this many metres long in place of `body.length`, with every distance and speed in proportion.
    pub resize: Option<f32>,
    /// A built-in species, from which it takes all that it leaves out but its body, resized to its own length.
    pub behaves_like: Option<String>,
    #[serde(default)]
    pub body: Body,
    #[serde(default)]
    pub swim: Swim,
    #[serde(default)]
    pub eyes: Eyes,
    /// It looks and decides once in this many seconds, and swims on in between. Left out, at every tick.
    pub reaction_time: Option<f32>,
    #[serde(default)]
    pub life: Life,
    #[serde(default)]
    pub diet: Diet,
    /// A species that others take it for, until it has bitten them.
    pub passes_for: Option<String>,
    /// The tags of soft scenery that it swims into, where others turn aside.
    #[serde(default)]
    pub shelters_in: Vec<String>,
    /// The least and the most of each side of its personality. The young inherit within these.
    #[serde(default)]
    pub traits: Traits,
    /// In order: the first goal whose condition holds steers.
    #[serde(default)]
    pub goals: Vec<Goal>,
}

/// The limits within which the body follows the mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Swim {
    /// Cruising speed, in metres a second.
    pub speed: f32,
    /// The slowest it goes, in metres a second.
    pub min_speed: f32,
    /// The fastest it goes, in metres a second. Left out, three times `speed`.
    pub max_speed: Option<f32>,
    /// Metres a second gained or lost in a second. Left out, it takes a second to reach `max_speed`.
    pub acceleration: Option<f32>,
    /// Degrees a second, for the whole turn.
    pub turn_rate: f32,
    /// Degrees a second, up or down. Left out, only `turn_rate` limits it.
    pub pitch_rate: Option<f32>,
    /// The steepest climb or dive, in degrees.
    pub max_pitch: f32,
    /// The standard deviation, in degrees, of the error in the direction that it wants each tick.
    pub noise: f32,
    pub medium: Medium,
    /// How fast it sinks, in metres a second.
    pub sink: f32,
    /// How much of the current carries it, from 0 to 1.
    pub drift: f32,
    /// Strokes a second. Left out, they follow its speed.
    pub beat: Option<f32>,
    /// How much its speed comes and goes with each stroke, from 0 to 1.
    pub pulse: f32,
    /// A second gait, on the pectoral fins, which takes over as it slows down.
    pub sculling: Option<Sculling>,
    /// When in no hurry, it swims in bursts and glides in between.
    pub coasting: Option<Coasting>,
    /// How far it leans into its hardest turn, in degrees.
    pub bank: f32,
    /// Its thickness, as a share of its length. Two creatures that both have one cannot pass through each
    /// other.
    pub girth: Option<f32>,
}

/// Where in the tank a species lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Medium {
    Water,
    /// It keeps to the sand.
    Floor,
    /// It floats.
    Surface,
}

/// A slow way of swimming, on the pectoral fins, with quick turns and pauses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sculling {
    /// Above this speed, in metres a second, it uses only its tail.
    pub below: f32,
    /// Degrees a second, when it is at a standstill.
    pub turn_rate: f32,
    /// When in no hurry, it stops once in this many seconds.
    pub every: f32,
    /// How many seconds each stop lasts.
    pub pause: f32,
}

/// A way of swimming in bursts of the tail, with a glide after each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Coasting {
    /// The seconds from one burst to the next.
    pub every: f32,
    /// How many of those seconds it glides, with its tail still.
    pub glide: f32,
    /// How far its speed rises above its mean in a burst, and falls below it in a glide, as a share of the mean.
    pub swing: f32,
}

impl Default for Swim {
    fn default() -> Self {
        Self {
            speed: 0.3,
            min_speed: 0.0,
            max_speed: None,
            acceleration: None,
            turn_rate: 180.0,
            pitch_rate: None,
            max_pitch: 90.0,
            noise: 0.0,
            medium: Medium::Water,
            sink: 0.0,
            drift: 1.0,
            beat: None,
            pulse: 0.0,
            sculling: None,
            coasting: None,
            bank: 25.0,
            girth: None,
        }
    }
}

impl Swim {
    pub fn top_speed(&self) -> f32 {
        self.max_speed.unwrap_or(3.0 * self.speed)
    }

    /// The sine of its steepest climb. Off the open water it stays level.
    pub fn max_rise(&self) -> f32 {
        if self.medium == Medium::Water { libm::sinf(self.max_pitch.to_radians()) } else { 0.0 }
    }

    fn check(&self, at: &KeyPath, faults: &mut Faults) {
        faults.within(at.key("speed"), self.speed, 0.0..=100.0);
        if (0.0..=100.0).contains(&self.speed) {
            faults.within(at.key("min_speed"), self.min_speed, 0.0..=self.speed);
            faults.within(at.key("max_speed"), self.top_speed(), self.speed..=300.0);
        }
        faults.within(at.key("acceleration"), self.acceleration.unwrap_or(0.0), 0.0..=10_000.0);
        faults.within(at.key("turn_rate"), self.turn_rate, 0.0..=100_000.0);
        faults.within(at.key("pitch_rate"), self.pitch_rate.unwrap_or(0.0), 0.0..=100_000.0);
        faults.within(at.key("max_pitch"), self.max_pitch, 0.0..=90.0);
        faults.within(at.key("noise"), self.noise, 0.0..=90.0);
        faults.within(at.key("sink"), self.sink, -10.0..=10.0);
        faults.within(at.key("drift"), self.drift, 0.0..=1.0);
        faults.within(at.key("beat"), self.beat.unwrap_or(0.0), 0.0..=30.0);
        faults.within(at.key("pulse"), self.pulse, 0.0..=1.0);
        faults.within(at.key("bank"), self.bank, 0.0..=90.0);
        faults.within(at.key("girth"), self.girth.unwrap_or(1.0), 0.01..=1.0);
        if let Some(coasting) = self.coasting {
            let at = at.key("coasting");
            faults.within(at.key("every"), coasting.every, 0.1..=3600.0);
            faults.within(at.key("glide"), coasting.glide, 0.01..=coasting.every - 0.01);
            faults.within(at.key("swing"), coasting.swing, 0.0..=1.0);
        }
        if let Some(sculling) = self.sculling {
            let at = at.key("sculling");
            faults.within(at.key("below"), sculling.below, 0.001..=100.0);
            faults.within(at.key("turn_rate"), sculling.turn_rate, self.turn_rate..=100_000.0);
            faults.within(at.key("every"), sculling.every, 0.1..=3600.0);
            faults.within(at.key("pause"), sculling.pause, 0.0..=sculling.every);
        }
    }
}

/// What the creature can see. It never sees itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Eyes {
    /// In metres. No rule sees farther.
    pub range: f32,
    /// The full angle that it sees, in degrees.
    pub field_of_view: f32,
    pub shape: ViewShape,
}

impl Default for Eyes {
    fn default() -> Self {
        Self { range: 0.3, field_of_view: 300.0, shape: ViewShape::Cone }
    }
}

/// The shape of the space that a creature sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ViewShape {
    /// A cone around the heading.
    Cone,
    /// A sphere less an upright wedge behind, like an orange that lacks a segment.
    Wedge,
    /// Everything higher than itself. The field of view is not used.
    Above,
}

impl Species {
    /// A placeholder for a species that has been removed, so that the others keep their ids.
    pub fn vacant() -> Self {
        Self {
            name: String::new(),
            tags: Vec::new(),
            resize: None,
            behaves_like: None,
            shelters_in: Vec::new(),
            body: Body::default(),
            swim: Swim::default(),
            eyes: Eyes::default(),
            reaction_time: None,
            life: Life::default(),
            diet: Diet::default(),
            passes_for: None,
            traits: Traits::new(),
            goals: Vec::new(),
        }
    }

    pub fn is_vacant(&self) -> bool {
        self.name.is_empty()
    }

    /// Whether a visitor can be given one to steer. A species that keeps to the sand or the surface cannot
    /// be, since it may be out of view.
    pub fn is_steerable(&self) -> bool {
        self.swim.medium == Medium::Water && self.rules().any(|rule| rule.steer == Steer::AsSteered)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.goals.iter().flat_map(|goal| &goal.rules)
    }

    pub fn rules_mut(&mut self) -> impl Iterator<Item = &mut Rule> {
        self.goals.iter_mut().flat_map(|goal| &mut goal.rules)
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| names::same(own, tag))
    }

    /// Reports what is wrong with this species, whose rules may name any of `known`.
    pub fn check(&self, at: &KeyPath, known: &[&Species], faults: &mut Faults) {
        faults.name(at.key("name"), &self.name);
        if faults.at_most(at.key("tags"), self.tags.len(), 32, "tags") {
            let tags = self.tags.iter().enumerate().map(|(i, tag)| (at.key("tags").index(i), tag.as_str()));
            faults.distinct_names("tag", tags);
        }
        self.body.check(&at.key("body"), faults);
        self.swim.check(&at.key("swim"), faults);
        faults.within(at.key("eyes").key("range"), self.eyes.range, 0.001..=1000.0);
        faults.within(at.key("eyes").key("field_of_view"), self.eyes.field_of_view, 0.0..=360.0);
        faults.within(at.key("reaction_time"), self.reaction_time.unwrap_or(0.0), 0.0..=2.0);
        life::check(self, at, known, faults);
        mind::check(self, &at.key("goals"), known, faults);
        if let Some(length_m) = self.resize.filter(|_| faults.0.is_empty()) {
            self.check_resize(length_m, at.key("resize"), known, faults);
        }
    }
}
