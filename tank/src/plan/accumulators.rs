//! Turns what rules see into accumulators, and groups those into neighbour passes.

use std::ops::Range;

use models::{Eyes, Falloff, Predicate, Species, SpeciesId, Trait, ViewShape};

use super::bands::Pairing;
use super::mind::{Accumulator, FLOCKING, NeighbourPass, Reduction, SightQuery, ViewVolume};
use crate::creature::Kind;
use crate::{Phase, VisibleState, World};

/// An accumulator whose reach is this many times shorter than a pass's gets a pass of its own, so that a
/// crowd that is sampled from afar is still seen exactly from close by.
const WIDEST_RANGE_RATIO: f32 = 4.0;
/// The same ratio, for a pass that the accumulator's goals would not otherwise make. A pass costs the cube of
/// its range, and a rule that few creatures use must not widen the pass that all make.
const NEAR_RANGE_RATIO: f32 = 1.1;

/// A kind seen, whether it is feared, a bit for each goal that it may have, and the bands in which it
/// then counts.
type Case = (Kind, Option<bool>, u64, Vec<Range<f32>>);

/// Collects the accumulators of one species' mind, sharing those that are equal.
pub(super) struct SightCompiler<'a> {
    world: &'a World,
    observer: &'a Species,
    accumulators: Vec<Accumulator>,
    /// For each accumulator, a bit for each goal that reads it.
    readers: Vec<u32>,
    /// For each accumulator, whether all that read it are seldom used.
    seldom_read: Vec<bool>,
    /// The goal being compiled, and whether this part of it is seldom used.
    pub goal: usize,
    pub is_seldom: bool,
}

fn view(eyes: &Eyes) -> ViewVolume {
    let cos = libm::cos(f64::from(eyes.field_of_view / 2.0).to_radians());
    let edge = (cos * cos.abs()) as f32;
    match eyes.shape {
        ViewShape::Above => ViewVolume::Above,
        _ if eyes.field_of_view >= 360.0 => ViewVolume::AllRound,
        ViewShape::Cone => ViewVolume::Cone { edge },
        ViewShape::Wedge => ViewVolume::Wedge { edge },
    }
}

impl<'a> SightCompiler<'a> {
    pub fn new(world: &'a World, observer: &'a Species) -> Self {
        Self {
            world,
            observer,
            accumulators: Vec::new(),
            readers: Vec::new(),
            seldom_read: Vec::new(),
            goal: 0,
            is_seldom: false,
        }
    }

    /// The accumulators that reduce the neighbours for which `see` holds.
    pub fn query(
        &mut self,
        see: &Predicate,
        all_round: bool,
        reduction: Reduction,
        falloff: Falloff,
    ) -> SightQuery {
        let observer = self.observer;
        let view = if all_round { ViewVolume::AllRound } else { view(&observer.eyes) };
        // Nothing is seen more than half way round a tank that wraps, or it would be seen twice.
        let half_way_m = self.world.period_m().map_or(f32::INFINITY, |period_m| period_m / 2.0);
        let eye_m = (observer.eyes.range * observer.trait_bounds(Trait::Sight)[1]).min(half_way_m);
        let [least, most] = if reduction == Reduction::OffsetsOverDistance2 {
            observer.trait_bounds(Trait::FishDistance)
        } else {
            [1.0; 2]
        };
        let mut accumulators = Vec::new();
        for (target, feared, goals, bands) in self.cases(see) {
            for band_m in bands.into_iter().filter(|band| band.start * least < eye_m) {
                let reach_m = (band_m.end * most).min(eye_m).max(1e-4);
                let accumulator =
                    Accumulator { target, view, band_m, reach_m, goals, feared, reduction, falloff, pass: 0 };
                let slot =
                    self.accumulators.iter().position(|other| *other == accumulator).unwrap_or_else(|| {
                        self.accumulators.push(accumulator);
                        self.readers.push(0);
                        self.seldom_read.push(true);
                        self.accumulators.len() - 1
                    });
                self.readers[slot] |= 1 << self.goal;
                self.seldom_read[slot] &= self.is_seldom;
                accumulators.push(slot);
            }
        }
        SightQuery { accumulators }
    }

    /// Each case that the predicate tells apart.
    fn cases(&self, see: &Predicate) -> Vec<Case> {
        let (world, observer) = (self.world, self.observer);
        let sees_dead = see.mentions(&mut |part| matches!(part, Predicate::Dead | Predicate::Food));
        let depends_on_goal =
            see.mentions(&mut |part| matches!(part, Predicate::Doing(_) | Predicate::Fleeing));
        let mut cases = Vec::new();
        for kind in Kind::all(world.species.len())
            .filter(|kind| kind.phase() == Phase::Alive || kind.phase() == Phase::Dead && sees_dead)
        {
            let target = &world.species[kind.species().index()];
            let disguise = target.passes_for.as_ref().filter(|_| target.name != observer.name);
            let apparent = disguise
                .and_then(|name| SpeciesId::named(name, &world.species).ok())
                .map_or(target, |id| &world.species[id.index()]);
            let by_goal = |feared: bool| {
                let dead = kind.phase() == Phase::Dead;
                let pairing = Pairing {
                    observer,
                    target,
                    apparent: if feared { target } else { apparent },
                    dead,
                    doing: None,
                    feared,
                    killing: world.killing,
                };
                let mut groups = vec![(u64::MAX, pairing.bands_m(see))];
                for (g, goal) in target.goals.iter().enumerate().filter(|_| depends_on_goal) {
                    let bands = Pairing { doing: Some(&goal.name), ..pairing }.bands_m(see);
                    groups[0].0 &= !(1 << g);
                    match groups.iter_mut().find(|(_, other)| *other == bands) {
                        Some((goals, _)) => *goals |= 1 << g,
                        None => groups.push((1 << g, bands)),
                    }
                }
                let sheltered = Pairing { killing: false, ..pairing }.bands_m(see);
                if target.is_steerable() && sheltered != groups[0].1 {
                    groups[0].0 &= !(1 << VisibleState::SHELTERED);
                    groups.push((1 << VisibleState::SHELTERED, sheltered));
                }
                groups
            };
            let can_bite = target.eats(observer) || target.life.bites_back > 0.0 && observer.eats(target);
            let trusting = by_goal(false);
            let versions = match can_bite.then(|| by_goal(true)).filter(|wary| *wary != trusting) {
                Some(wary) => vec![(Some(false), trusting), (Some(true), wary)],
                None => vec![(None, trusting)],
            };
            for (feared, groups) in versions {
                cases.extend(groups.into_iter().map(|(goals, bands)| (kind, feared, goals, bands)));
            }
        }
        cases
    }

    /// Groups the accumulators into passes. A pass is made only for creatures whose goals read it, so a short
    /// accumulator joins a long pass only if its goals would make that pass anyway.
    pub fn finish(self) -> (Vec<Accumulator>, Vec<NeighbourPass>) {
        let Self { mut accumulators, readers, seldom_read, .. } = self;
        let mut order: Vec<usize> = (0..accumulators.len()).collect();
        order.sort_by(|&a, &b| accumulators[b].reach_m.total_cmp(&accumulators[a].reach_m));
        let mut passes: Vec<NeighbourPass> = Vec::new();
        for t in order {
            let Accumulator { target, view, reach_m, .. } = accumulators[t];
            let serves = |pass: &NeighbourPass| {
                let made_anyway = readers[t]
                    & !pass.accumulators.iter().fold(0, |goals, &other| goals | readers[other])
                    == 0;
                pass.target == target
                    && pass.view == view
                    && pass.range_m
                        <= reach_m * if made_anyway { WIDEST_RANGE_RATIO } else { NEAR_RANGE_RATIO }
            };
            accumulators[t].pass = passes.iter().rposition(serves).unwrap_or_else(|| {
                passes.push(NeighbourPass {
                    target,
                    index: 0,
                    view,
                    range_m: reach_m,
                    is_seldom: true,
                    flocking: [None; 3],
                    accumulators: Vec::new(),
                });
                passes.len() - 1
            });
            passes[accumulators[t].pass].accumulators.push(t);
            passes[accumulators[t].pass].is_seldom &= seldom_read[t];
        }
        for pass in &mut passes {
            pass.flocking = flocking(&pass.accumulators, &accumulators);
            pass.accumulators.retain(|&t| !pass.flocking.contains(&Some(t)));
        }
        (accumulators, passes)
    }
}

/// Which of a pass's accumulators can share the loop for [`FLOCKING`]: offsets and headings over one band, and the
/// third sum too if no band has a near end.
fn flocking(slots: &[usize], accumulators: &[Accumulator]) -> [Option<usize>; FLOCKING.len()] {
    let find = |reduction: Reduction, fits: &dyn Fn(&Range<f32>) -> bool| {
        slots.iter().copied().find(|&slot| {
            let it = &accumulators[slot];
            it.reduction == reduction
                && it.falloff == Falloff::None
                && it.goals == u64::MAX
                && fits(&it.band_m)
        })
    };
    let sharing = |band_m: &Range<f32>| {
        let [offsets, headings] = [0, 1].map(|sum| find(FLOCKING[sum], &|other| other == band_m));
        [offsets, headings, find(FLOCKING[2], &|other| other.start == 0.0 && band_m.start == 0.0)]
    };
    let count = |slots: &[Option<usize>; FLOCKING.len()]| slots.iter().flatten().count();
    let best = slots.iter().rev().map(|&slot| sharing(&accumulators[slot].band_m)).max_by_key(count);
    best.filter(|best| count(best) > 1).unwrap_or_default()
}
