//! From the tank as it is to the tank that an exhibit describes, keeping the fish.

use exhibit_config::{Bundle, Start, Stock};
use models::{Species, SpeciesId, Surround, names};

use crate::{Creature, Input, State, World, populate};

impl World {
    /// The inputs that give this world the bundle's species, population, scenery, shade and water. A species keeps
    /// its id, and the id of one that is removed goes to the next that is added.
    pub fn changes_to(&self, bundle: &Bundle) -> Vec<Input> {
        let (wanted, mut inputs) = (Self::opening(bundle), Vec::new());
        if self.water != wanted.water {
            inputs.push(Input::SetWater(wanted.water));
        }
        if self.killing != wanted.killing {
            inputs.push(Input::SetKilling(wanted.killing));
        }
        if self.obstacles != wanted.obstacles {
            inputs.push(Input::SetScenery(wanted.obstacles));
        }
        if self.scenery_tags != wanted.scenery_tags {
            inputs.push(Input::SetSceneryTags(wanted.scenery_tags));
        }
        if self.shade != wanted.shade {
            inputs.push(Input::SetShade(wanted.shade));
        }

        let none = |species| Stock { species, count: 0, start: Start::Schools, at: None };
        let mut vacant = Vec::new();
        for (id, old) in (0..).map(SpeciesId).zip(&self.species) {
            if !bundle.species.iter().any(|new| names::same(&new.name, &old.name)) {
                vacant.push(id);
                if !old.is_vacant() {
                    inputs.extend([Input::Stock(none(id)), Input::Redefine(id, Species::vacant().into())]);
                }
            }
        }
        let mut free = vacant.into_iter().chain((self.species.len() as u8..).map(SpeciesId));
        for (slot, new) in bundle.species.iter().enumerate() {
            let found = self.species.iter().position(|old| names::same(&old.name, &new.name));
            let id = found.map_or_else(|| free.next().expect("the list has no end"), |n| SpeciesId(n as u8));
            inputs.extend(redefinition(id, found.map(|n| &self.species[n]), new));
            let stock = bundle.population.iter().find(|stock| stock.species.index() == slot);
            let stock = stock.map_or(none(id), |stock| Stock { species: id, ..*stock });
            if stock.count != found.map_or(0, |n| self.lineages[n].ids.count()) {
                inputs.push(Input::Stock(stock));
            }
        }
        inputs
    }
}

/// The inputs that turn `old` into `new`. If only weights differ, they are sent one by one, so that dragging
/// a slider adds little to the journal.
fn redefinition(species: SpeciesId, old: Option<&Species>, new: &Species) -> Vec<Input> {
    if old == Some(new) {
        return Vec::new();
    }
    let (mut reweighed, mut inputs) = (old.cloned(), Vec::new());
    for (rule, (old, new)) in reweighed.iter_mut().flat_map(Species::rules_mut).zip(new.rules()).enumerate() {
        if std::mem::replace(&mut old.weight, new.weight) != new.weight {
            inputs.push(Input::SetWeight { species, rule, weight: new.weight });
        }
    }
    if reweighed.as_ref() == Some(new) { inputs } else { vec![Input::Redefine(species, new.clone().into())] }
}

impl State {
    /// A copy in which no species has more creatures than the bundle gives it. No tick is needed for this.
    pub fn thinned_to(&self, bundle: &Bundle) -> Self {
        let mut world = self.world.clone();
        for input in self.world.changes_to(bundle) {
            if let Input::Stock(stock) = input
                && world.lineages.get(stock.species.index()).is_some_and(|own| stock.count < own.population())
            {
                world.apply(&input);
            }
        }
        let is_kept = |one: &&Creature| {
            one.seen.id.is_drawing() || world.lineages[one.seen.species.index()].ids.contains(one.seen.id)
        };
        let creatures = self.creatures.iter().filter(is_kept).copied().collect();
        Self { world, creatures, events: self.events.clone() }
    }

    /// Whether the bundle has this tank's shape and ticks a second, which no input can change.
    pub fn fits(&self, bundle: &Bundle) -> bool {
        let World { tank, wraps, ticks_per_second, surround, .. } = &self.world;
        (*tank, *wraps, *ticks_per_second) == (bundle.tank, bundle.wraps, bundle.ticks_per_second)
            && *surround == Surround::of(&bundle.room, &bundle.tank)
    }

    /// Stretches the tank, with its creatures, to the bundle's shape, and takes the bundle's ticks a second.
    pub fn refit(&mut self, bundle: &Bundle) {
        let (old, world) = (self.world.tank, &mut self.world);
        (world.tank, world.wraps, world.ticks_per_second) =
            (bundle.tank, bundle.wraps, bundle.ticks_per_second);
        world.surround = Surround::of(&bundle.room, &bundle.tank);
        world.pilots.clear();
        world.drawings.iter_mut().for_each(|drawing| drawing.is_entering = false);
        self.events.clear();
        for Creature { seen, .. } in &mut self.creatures {
            let stretched = bundle.tank.min + (seen.position - old.min) / old.size() * bundle.tank.size();
            let species = &world.species[seen.species.index()];
            seen.position = world.in_tank(stretched);
            if world.is_dry(seen.position) {
                seen.position = populate::anywhere(world, species, seen.id);
            }
        }
    }
}
