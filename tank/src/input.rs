//! Inputs: the only way to change the tank from outside.

use exhibit_config::Stock;
use glam::Vec3;
use models::{MAX_SPECIES, MAX_WEIGHT, Obstacle, Species, SpeciesId, Water, names};
use serde::{Deserialize, Serialize};

use crate::event::Release;
use crate::world::Sending;
use crate::{NewDrawing, Person, PilotCommand, Shade, SpeciesRecord, World};

const STARTLE_S: f32 = 0.8;
/// The most taps or releases that the world holds. One more replaces the oldest.
const MAX_AT_ONCE: usize = 64;

/// A change from outside. Every node applies it at the start of the same tick. Journals store these as JSON,
/// so the variants and their fields keep their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// Sets one rule's weight. `rule` counts through the species' rules, goal after goal.
    SetWeight {
        species: SpeciesId,
        rule: usize,
        weight: f32,
    },
    /// Gives a species a new description, which must have passed its checks. The id after the last in the
    /// list adds a species.
    Redefine(SpeciesId, Box<Species>),
    /// Adds creatures of a species, or takes out the newest, until there are this many.
    Stock(Stock),
    SetWater(Water),
    SetKilling(bool),
    SetScenery(Vec<Obstacle>),
    SetSceneryTags(Vec<String>),
    SetShade(Shade),
    /// A tap on the glass, which startles the creatures near it.
    Tap(Vec3),
    /// Lets out some of a stowed species, such as food.
    Release {
        species: SpeciesId,
        count: u32,
        place: Vec3,
    },
    /// Sends this many of a species to a place, instead of any sent before. 0 calls them off.
    Send {
        species: SpeciesId,
        count: u32,
        place: Vec3,
    },
    /// A visitor's command, with the number of their station.
    Play(u8, PilotCommand),
    /// Adds or moves the person with this number or, with `None`, takes them away.
    Person(u8, Option<Person>),
    /// Makes every living creature of a species famished. What it then does is up to its rules.
    Famish(SpeciesId),
    /// Brings a visitor's drawing into the tank.
    AddDrawing(Box<NewDrawing>),
    /// Takes out the drawing that has this slot.
    RemoveDrawing(u16),
}

impl Input {
    /// The input that sets a rule's weight, or why there is none.
    pub fn set_weight(world: &World, species: &str, rule: &str, weight: f32) -> Result<Self, String> {
        let id = SpeciesId::named(species, &world.species)?;
        let rules = world.species[id.index()].rules().map(|rule| rule.name.as_str());
        let found = names::find("rule", rule, rules)?;
        if !(0.0..=MAX_WEIGHT).contains(&weight) {
            return Err(format!(
                "the weight of {species}.{rule} must be from 0 to {MAX_WEIGHT}, not {weight}"
            ));
        }
        Ok(Self::SetWeight { species: id, rule: found, weight })
    }

    /// Whether the species have to be compiled again after it.
    pub(crate) fn needs_new_plan(&self) -> bool {
        matches!(
            self,
            Self::SetWeight { .. }
                | Self::Redefine(..)
                | Self::SetKilling(_)
                | Self::SetScenery(_)
                | Self::SetSceneryTags(_)
        )
    }
}

fn add<T>(list: &mut Vec<T>, newest: T) {
    list.drain(..list.len().saturating_sub(MAX_AT_ONCE - 1));
    list.push(newest);
}

impl World {
    /// Applies an input to the world; [`crate::Slab`] adds, removes and famishes the creatures. An input that names
    /// something which is not in the tank changes nothing, and a place outside the water is taken as the
    /// nearest one in it.
    pub fn apply(&mut self, input: &Input) {
        match *input {
            Input::Redefine(species, ref description)
                if species.index() == self.species.len() && self.species.len() < MAX_SPECIES =>
            {
                self.species.push((**description).clone());
                self.lineages.push(SpeciesRecord::default());
            }
            Input::SetWeight { species, .. }
            | Input::Redefine(species, _)
            | Input::Stock(Stock { species, .. })
            | Input::Release { species, .. }
            | Input::Send { species, .. }
                if species.index() >= self.species.len() => {}
            Input::SetWeight { species, rule, weight } => {
                if let Some(rule) = self.species[species.index()].rules_mut().nth(rule) {
                    rule.weight = weight;
                }
            }
            Input::Redefine(species, ref description) => {
                self.species[species.index()].clone_from(description);
                if description.is_vacant() {
                    let lineage = &mut self.lineages[species.index()];
                    *lineage = SpeciesRecord { ids: lineage.ids.clone(), ..SpeciesRecord::default() };
                    self.drawings.retain(|drawing| drawing.entered_as.species != species);
                }
            }
            Input::Stock(Stock { species, count, .. }) => {
                let all = self.lineages.iter().map(|lineage| &lineage.ids);
                self.lineages[species.index()].ids = self.lineages[species.index()].ids.resized(count, all);
            }
            Input::SetKilling(killing) => self.killing = killing,
            Input::SetScenery(ref obstacles) => self.obstacles.clone_from(obstacles),
            Input::SetSceneryTags(ref names) => self.scenery_tags.clone_from(names),
            Input::SetShade(ref shade) => self.shade.clone_from(shade),
            Input::SetWater(water) => self.water = water,
            Input::Tap(place) => {
                let tap = (self.in_water(place), self.after(STARTLE_S));
                add(&mut self.taps, tap);
            }
            Input::Release { species, count, place } => {
                let place = self.in_water(place);
                add(&mut self.releases, Release { species, count, place, heading: Vec3::X });
            }
            Input::Send { species, count, place } => {
                self.lineages[species.index()].sending =
                    (count > 0).then(|| Sending { place: self.in_water(place), count, last: None });
            }
            Input::Play(station, ref play) => self.play(station, play),
            Input::Person(number, person) => self.set_person(number, person),
            Input::Famish(_) => {}
            Input::AddDrawing(ref drawing) => self.add_drawing(drawing),
            Input::RemoveDrawing(slot) => self.remove_drawing(slot),
        }
    }
}
