//! A kind of scenery: one of the general forms, with its own size, colours and growth.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::body::Axis;
use crate::{Colour, Faults, KeyPath, Material, names};

const MAX_KINDS: usize = 64;
const MAX_COLOURS: usize = 16;
const MAX_GROWTHS: usize = 24;
pub(super) const SIZES_M: RangeInclusive<f32> = 0.005..=1000.0;

/// The general shape of a piece of scenery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// A heap of boulders.
    Rock,
    /// A ball, an egg or a pillar.
    Smooth,
    /// Tall fronds with blades along them, as of kelp.
    Plant,
    /// Stems that fork, as of staghorn coral.
    Branching,
    /// Level plates on a stalk.
    Table,
    /// A mound, or a clump of them.
    Dome,
    /// A net of twigs in one upright plane.
    Fan,
    /// A column with a crown of tentacles, as of an anemone.
    Tentacles,
    /// Hollow tubes, as of a sponge.
    Tubes,
    /// A tuft of short leaves.
    Bush,
    /// Long ribbons.
    Grass,
    /// A cone of tangled strands.
    Roots,
    /// A ball of spines.
    Spines,
    /// A glTF file.
    Model,
}

impl Form {
    /// How many parts it has unless its kind says, and the most that it may have.
    fn parts(self) -> (u32, u32) {
        match self {
            Self::Rock => (13, 60),
            Self::Smooth | Self::Model => (1, 1),
            Self::Plant => (7, 16),
            Self::Branching => (60, 300),
            Self::Table => (1, 12),
            Self::Dome => (1, 40),
            Self::Fan => (500, 2000),
            Self::Tentacles => (400, 1200),
            Self::Tubes => (5, 24),
            Self::Bush => (60, 400),
            Self::Grass => (34, 400),
            Self::Roots => (90, 400),
            Self::Spines => (110, 400),
        }
    }

    /// Whether a piece stays upright on a slope. The others lean out from it.
    pub(super) fn stays_upright(self) -> bool {
        matches!(self, Self::Rock | Self::Smooth | Self::Plant | Self::Table | Self::Fan | Self::Model)
    }
}

/// The relief on a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    #[default]
    Plain,
    /// Small knobs.
    Polyps,
    /// Cups, like a honeycomb.
    Cells,
    /// Winding ridges, as on a brain coral.
    Maze,
}

/// What a piece of scenery is to the creatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Solidity {
    /// They avoid it, and cannot enter it.
    Solid,
    /// They avoid it, but can enter it.
    Soft,
    /// They take no notice of it. This is for what is too low or too thin to be in their way.
    None,
}

/// Where on a piece its growth stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Zone {
    /// Anywhere on a rock.
    #[default]
    All,
    Top,
    Sides,
    /// On the floor round the piece.
    Foot,
    /// Just one, where the piece itself stands.
    Base,
}

/// One kind of scenery that grows on another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    pub kind: String,
    /// How many try for a place on each square metre. Those listed first have first choice. Left out, 1.
    #[serde(default = "one")]
    pub density: f32,
    #[serde(default)]
    pub on: Zone,
    /// How many times its kind's size it is here. Left out, 1.
    #[serde(default = "one")]
    pub scale: f32,
}

pub(super) fn one() -> f32 {
    1.0
}

fn half() -> f32 {
    0.5
}

fn usual_variety() -> f32 {
    0.3
}

/// One kind of scenery, such as a staghorn coral or a boulder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SceneryKind {
    pub form: Form,
    /// For the form `model`: the path of a glTF file. It keeps its proportions, and is fitted into `size`.
    pub model: Option<String>,
    /// For the form `model`: the direction in that file that is up. Left out, +y.
    pub up: Option<Axis>,
    /// Width, height and depth. A plant that is as tall as the tank reaches the surface.
    pub size: [f32; 3],
    /// By what share the size of a strewn or growing piece may differ. Left out, 0.3.
    #[serde(default = "usual_variety")]
    pub variety: f32,
    /// Each piece has one of these. Left out, grey.
    #[serde(default)]
    pub colours: Vec<Colour>,
    /// The colour of its tips, its rim or the ridges of its pattern. Left out, a paler shade of its own.
    pub tips: Option<Colour>,
    /// How many boulders, fronds, branches, plates, mounds, twigs, tentacles, tubes or leaves it has.
    pub parts: Option<u32>,
    /// How stout those are, as a multiple of the usual. Left out, 1.
    #[serde(default = "one")]
    pub thickness: f32,
    /// From 0, where its parts stand upright, to 1, where they sprawl. Left out, 0.5.
    #[serde(default = "half")]
    pub spread: f32,
    #[serde(default)]
    pub pattern: Pattern,
    /// From one ridge, cup or knob of the pattern to the next. Left out, a twentieth of its width.
    pub pattern_size: Option<f32>,
    /// From 0, rigid, to 1, limp. Left out, 0. A plant always sways.
    #[serde(default)]
    pub sway: f32,
    /// From 0 to 1, how much light shines through it. Left out, 0.
    #[serde(default)]
    pub translucency: f32,
    /// For a rock, a smooth form or a model: from 0 to 1, how much of it the habitat's crust covers. Left out, 1
    /// for a rock and otherwise 0.
    pub overgrown: Option<f32>,
    /// For a plant that reaches the surface, how far it goes on along it. Left out, 1.
    #[serde(default = "one")]
    pub crown: f32,
    /// Left out, plants, fans and tentacles are soft; bushes, grass, roots and spines none; and the rest solid.
    pub solidity: Option<Solidity>,
    /// By which species' rules find it.
    #[serde(default)]
    pub tags: Vec<String>,
    /// How many more stand behind each piece that is beyond the tank, where the picture's quality allows.
    #[serde(default)]
    pub companions: u32,
    #[serde(default)]
    pub grows: Vec<Growth>,
}

impl SceneryKind {
    /// The form with nothing said about it but its colour.
    pub fn plain(form: Form, colour: Colour) -> Self {
        Self {
            form,
            model: None,
            up: None,
            size: [1.0; 3],
            variety: usual_variety(),
            colours: vec![colour],
            tips: None,
            parts: None,
            thickness: one(),
            spread: half(),
            pattern: Pattern::Plain,
            pattern_size: None,
            sway: 0.0,
            translucency: 0.0,
            overgrown: None,
            crown: one(),
            solidity: None,
            tags: Vec::new(),
            companions: 0,
            grows: Vec::new(),
        }
    }

    pub fn parts(&self) -> u32 {
        self.parts.unwrap_or(self.form.parts().0)
    }

    pub fn overgrown(&self) -> f32 {
        self.overgrown.unwrap_or(if self.form == Form::Rock { 1.0 } else { 0.0 })
    }

    /// What its obstacles are made of, if it has any.
    pub fn material(&self) -> Option<Material> {
        let usual = match self.form {
            Form::Plant | Form::Fan | Form::Tentacles => Solidity::Soft,
            Form::Bush | Form::Grass | Form::Roots | Form::Spines => Solidity::None,
            _ => Solidity::Solid,
        };
        match self.solidity.unwrap_or(usual) {
            Solidity::Solid => Some(Material::Rock),
            Solidity::Soft if self.form == Form::Plant => Some(Material::Kelp),
            Solidity::Soft => Some(Material::Soft),
            Solidity::None => None,
        }
    }

    fn check(&self, name: &str, known: &[(String, Self)], at: &KeyPath, faults: &mut Faults) {
        match (self.form, &self.model) {
            (Form::Model, None) => faults.add(at.key("form"), "the form `model` needs `model`: a glTF file"),
            (Form::Model, _) | (_, None) => {}
            _ => faults.add(at.key("model"), "only the form `model` has a file; write `form: model`"),
        }
        if self.up.is_some() && self.form != Form::Model {
            faults.add(at.key("up"), "this is only for the form `model`");
        }
        let bears_it = |kind: &Self| kind.grows.iter().any(|growth| names::same(&growth.kind, name));
        if let Some((host, _)) = known.iter().find(|(_, kind)| self.form == Form::Model && bears_it(kind)) {
            faults.add(
                at.key("form"),
                format!("it grows on `{host}`, and a model cannot grow; place it or strew it"),
            );
        }
        faults.all_within(at.key("size"), &self.size, SIZES_M);
        faults.at_most(at.key("colours"), self.colours.len(), MAX_COLOURS, "colours");
        faults.within(at.key("parts"), self.parts(), 1..=self.form.parts().1);
        faults.within(at.key("variety"), self.variety, 0.0..=0.9);
        faults.within(at.key("thickness"), self.thickness, 0.1..=10.0);
        faults.within(at.key("pattern_size"), self.pattern_size.unwrap_or(1.0), 0.001..=10.0);
        faults.within(at.key("crown"), self.crown, 0.0..=10.0);
        faults.within(at.key("companions"), self.companions, 0..=4);
        let shares = [self.spread, self.sway, self.translucency, self.overgrown()];
        for (key, share) in ["spread", "sway", "translucency", "overgrown"].into_iter().zip(shares) {
            faults.within(at.key(key), share, 0.0..=1.0);
        }
        self.tags.iter().for_each(|tag| faults.name(at.key("tags"), tag));
        if !self.tags.is_empty() && self.material().is_none() {
            faults.add(at.key("tags"), "creatures take no notice of it; give it `solidity: soft`");
        }
        if !faults.at_most(at.key("grows"), self.grows.len(), MAX_GROWTHS, "kinds of growth") {
            return;
        }
        for (n, growth) in self.grows.iter().enumerate() {
            let at = at.key("grows").index(n);
            faults.within(at.key("density"), growth.density, 0.0..=1000.0);
            faults.within(at.key("scale"), growth.scale, 0.05..=20.0);
            if self.form != Form::Rock && !matches!(growth.on, Zone::Foot | Zone::Base) {
                faults.add(at.key("on"), "things grow only on a rock; write `on: foot` or `on: base`");
            }
            let found = find_kind(&growth.kind, known, at.key("kind"), faults);
            if found.is_some_and(|kind| kind.form == Form::Model) {
                faults.add(at.key("kind"), "a model cannot grow; place it or strew it");
            }
        }
    }
}

pub(super) fn find_kind<'a>(
    name: &str,
    known: &'a [(String, SceneryKind)],
    at: KeyPath,
    faults: &mut Faults,
) -> Option<&'a SceneryKind> {
    let found = names::find("kind of scenery", name, known.iter().map(|(name, _)| name.as_str()));
    faults.ok_or_add(at, found).map(|found| &known[found].1)
}

/// Checks one file's kinds. `known` has those that they may name, themselves included.
pub fn check_kinds(
    kinds: &BTreeMap<String, SceneryKind>,
    known: &[(String, SceneryKind)],
    at: &KeyPath,
    faults: &mut Faults,
) {
    if faults.at_most(at.clone(), kinds.len(), MAX_KINDS, "kinds of scenery") {
        faults.distinct_names("kind of scenery", kinds.keys().map(|name| (at.key(name), name.as_str())));
        kinds.iter().for_each(|(name, kind)| kind.check(name, known, &at.key(name), faults));
    }
}
