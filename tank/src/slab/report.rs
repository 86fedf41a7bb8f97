//! What every slab needs to know of the whole tank: last tick's events, and the census.
//!
//! Each part merges alike however the tank is divided: it is a plain union, or the best few of each
//! slab's best few. The census is taken and used within one tick, so no checkpoint holds it.

use models::SpeciesId;
use serde::{Deserialize, Serialize};

use super::Slab;
use super::pilots::{self, PilotCandidate};
use crate::creature::Kind;
use crate::event::{self, Effect, Release, Statistic};
use crate::ids::IdFilter;
use crate::{CreatureId, Event, Parent, Phase, heredity};

/// What one slab tells all the others in each tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SlabReport {
    events: Vec<Event>,
    /// The creatures on which hunters are locked. A crowd's sample always keeps them.
    hunted: Vec<CreatureId>,
    /// The two fittest of each species whose census is due.
    fittest: Vec<(SpeciesId, Parent)>,
    /// The lowest living ids of each species that staff have just sent somewhere.
    sendable: Vec<(SpeciesId, CreatureId)>,
    pilot_candidate: Option<PilotCandidate>,
}

fn of_species<T: Copy>(species: SpeciesId, list: &[(SpeciesId, T)]) -> impl Iterator<Item = T> {
    list.iter().filter(move |(whose, _)| *whose == species).map(|(_, item)| *item)
}

fn lowest(ids: impl Iterator<Item = CreatureId>, count: u32) -> Vec<CreatureId> {
    let mut ids: Vec<CreatureId> = ids.collect();
    ids.sort_unstable();
    ids.truncate(count as usize);
    ids
}

impl Slab {
    /// Whether to find a species' fittest in this tick. That is done once a second, and for each species in a
    /// different tick.
    fn census_is_due(&self, species: SpeciesId) -> bool {
        (self.world.tick.0 + u64::from(species.0)).is_multiple_of(self.world.ticks_per_second.into())
    }

    pub(super) fn species_ids(&self) -> impl Iterator<Item = SpeciesId> + use<> {
        (0..self.world.species.len() as u8).map(SpeciesId)
    }

    /// Fills in this slab's report, from the state at the start of the tick.
    pub(super) fn prepare_report(&mut self) {
        let mut report = std::mem::take(&mut self.report);
        report.hunted.clear();
        report.fittest.clear();
        report.sendable.clear();
        report.events.clear();
        report.events.append(&mut self.events);
        report.pilot_candidate = self.best_pilot_candidate();
        for species in self.species_ids() {
            let kind = Kind::of(species, Phase::Alive).index();
            let arrays = &self.by_kind[kind];
            if self.plan.minds[kind].goals.iter().any(|goal| goal.locks) {
                report.hunted.extend(arrays.vitals.iter().filter_map(|vitals| vitals.lock()));
            }
            if self.census_is_due(species) {
                let each = arrays
                    .seen
                    .iter()
                    .zip(&arrays.vitals)
                    .filter(|(seen, _)| !seen.id.is_drawing())
                    .map(|(seen, vitals)| Parent::of(seen, vitals, self.world.ticks_per_second));
                report.fittest.extend(heredity::fittest(each).map(|parent| (species, parent)));
            }
            if let Some(sending) =
                self.world.lineages[species.index()].sending.filter(|sending| sending.last.is_none())
            {
                let ids = lowest(arrays.seen.iter().map(|seen| seen.id), sending.count);
                report.sendable.extend(ids.into_iter().map(|id| (species, id)));
            }
        }
        self.report = report;
    }

    /// Merges the other slabs' reports with its own, and applies the whole to the world and the inbox.
    pub(super) fn merge_reports<'a>(&mut self, others: impl Iterator<Item = &'a SlabReport>) {
        let mut all = std::mem::take(&mut self.report);
        for report in others {
            all.events.extend(&report.events);
            all.hunted.extend(&report.hunted);
            all.fittest.extend(&report.fittest);
            all.sendable.extend(&report.sendable);
            all.pilot_candidate = pilots::best(all.pilot_candidate.into_iter().chain(report.pilot_candidate));
        }
        for species in self.species_ids() {
            let lineage = &mut self.world.lineages[species.index()];
            if of_species(species, &all.fittest).next().is_some() {
                lineage.parents.clear();
                lineage.parents.extend(heredity::fittest(of_species(species, &all.fittest)));
            }
            if let Some(sending) = lineage.sending.as_mut().filter(|sending| sending.last.is_none()) {
                sending.last = lowest(of_species(species, &all.sendable), sending.count).last().copied();
            }
        }

        event::sort(&mut all.events);
        self.settle_pilots(all.pilot_candidate, &mut all.events);
        let mut releases = std::mem::take(&mut self.world.releases);
        for event in &all.events {
            match event.effect {
                Effect::Release(release) => releases.push(release),
                Effect::Count(species, statistic) => {
                    let counts = &mut self.world.lineages[species.index()].counts;
                    *match statistic {
                        Statistic::Born => &mut counts.born,
                        Statistic::Ate => &mut counts.meals,
                        Statistic::Killed => &mut counts.killed,
                        Statistic::Died => &mut counts.died,
                    } += 1;
                }
                _ => {}
            }
        }
        releases.drain(..).for_each(|release| self.launch(release, &mut all.events));
        self.inbox.replace(&mut all.events);
        self.hunted = IdFilter::of(all.hunted.iter().copied());
        (self.report, self.world.releases) = (all, releases);
        let now = self.world.tick;
        self.world.taps.retain(|(_, until)| now < *until);
    }

    /// Launches the species' next `count` ids. Any of them that is still in the tank ignores that.
    fn launch(&mut self, Release { species, count, place, heading }: Release, events: &mut Vec<Event>) {
        let lineage = &mut self.world.lineages[species.index()];
        let pool = lineage.ids.count();
        for _ in 0..pool.min(count) {
            if let Some(id) = lineage.ids.iter_from((lineage.released % u64::from(pool)) as u32).next() {
                events.push(Event { to: id, from: id, effect: Effect::Launch { from: place, heading } });
            }
            lineage.released += 1;
        }
    }
}
