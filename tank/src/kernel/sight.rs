//! What a run of deciders has seen so far. A neighbour pass is made when a goal first needs it, for the members
//! that do.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Trait;

use super::batch::Batch;
use super::deciders::Deciders;
use super::groups::{Members, next_group};
use super::neighbour_pass::{self, Scratch};
use super::subset::{Column, MAX_RUN, Subset};
use super::tally::{Observers, Tally};
use crate::VisibleState;
use crate::grid::{CellBox, reach_m};
use crate::lanes::{Floats, Lanes, MAX_LANES, U32s, out_of_line, roll};
use crate::plan::{Accumulator, NeighbourPass, Reduction, SightQuery};

/// Answers a run's queries, making each pass at most once for each member. Call [`Self::begin`] for each run.
pub(super) struct Sight<S: Simd> {
    /// For each of the mind's accumulators, and for each of its passes.
    results: Vec<Results>,
    made: Vec<Made>,
    /// The squares of each member's range of sight, and of its `fish_distance`.
    sight_range2: Column<f32>,
    fish_distance2: Column<f32>,
    /// For each member, and for all together, a bit for each index that may have something near it.
    near: [Column<u32>; 2],
    near_any: u64,
    /// The tallies of the group that is making a pass.
    tallies: Vec<Tally<S>>,
    /// For a pass that needs its observers in another order: each one's place in that, and then the members.
    ranked: Vec<(u32, u16)>,
    scratch: Scratch<S>,
}

/// One accumulator's tally for each member.
#[derive(Clone, Default)]
struct Results {
    /// The members whose tallies are to be read. Those of the rest are empty.
    known: Subset,
    /// The vector, the score and the bits of the id. It is allocated on first use.
    columns: Option<Box<[Column<f32>; 5]>>,
}

/// The members for which a pass has been made, and those of them that had any candidate.
#[derive(Clone, Copy, Default)]
struct Made {
    tried: Subset,
    found: Subset,
}

impl<S: Simd> Sight<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            results: Vec::new(),
            made: Vec::new(),
            sight_range2: Column::default(),
            fish_distance2: Column::default(),
            near: Default::default(),
            near_any: 0,
            tallies: Vec::new(),
            ranked: Vec::new(),
            scratch: Scratch::new(simd),
        }
    }

    #[inline(always)]
    pub fn begin(&mut self, simd: S, run: &Deciders) {
        let (mind, proximity) = (run.context.mind, run.scene.proximity);
        if self.results.len() < mind.accumulators.len() {
            self.results.resize(mind.accumulators.len(), Results::default());
            self.tallies.resize(mind.accumulators.len(), Tally::empty(simd));
        }
        self.results[..mind.accumulators.len()].iter_mut().for_each(|results| results.known = Subset::NONE);
        self.made.clear();
        self.made.resize(mind.passes.len(), Made::default());
        run.each_batch(
            simd,
            &run.all,
            #[inline(always)]
            |batch| {
                let eye_m = batch.trait_value(Trait::Sight) * mind.eye_range_m;
                let room = batch.trait_value(Trait::FishDistance);
                self.sight_range2.store(batch.first, eye_m * eye_m);
                self.fish_distance2.store(batch.first, room * room);
            },
        );
        let (count, [x, y, z]) = (run.all.count(), &run.columns.position);
        let [low, high] = &mut self.near;
        self.near_any =
            proximity.look_up([&x.0[..count], &y.0[..count], &z.0[..count]], [&mut low.0, &mut high.0]);
    }

    /// Makes whatever passes `some` need to answer a query. Returns at least those whose answer is not empty.
    pub fn look(&mut self, simd: S, run: &Deciders, query: &SightQuery, some: &Subset) -> Subset {
        let (mind, mut answered) = (run.context.mind, Subset::NONE);
        for &slot in &query.accumulators {
            let accumulator @ Accumulator { target, pass, .. } = &mind.accumulators[slot];
            if run.scene.by_kind[target.index()].seen.is_empty() {
                continue;
            }
            let Some(mut some) = self.near_enough(simd, run, &mind.passes[*pass], some) else { continue };
            if let Some(feared) = accumulator.feared {
                some = some.filter(|member| run.vitals(member).fears(target.species()) == feared);
            }
            if mind.hunts(*target) {
                some = some.without(run.drawn);
            }
            let wanting = some.without(self.made[*pass].tried);
            if !wanting.is_empty() {
                self.make(simd, run, *pass, &wanting);
            }
            let found = some & self.made[*pass].found;
            (self.results[slot].known, answered) = (self.results[slot].known | found, answered | found);
        }
        answered
    }

    /// The merged tallies of a query for which [`Self::look`] has been called.
    #[inline(always)]
    pub fn answer(&self, simd: S, batch: &Batch<S>, query: &SightQuery) -> Tally<S> {
        let (mut whole, first) = (Tally::empty(simd), batch.first);
        for &slot in &query.accumulators {
            let (accumulator, results) = (&batch.run.context.mind.accumulators[slot], &self.results[slot]);
            let known = results.known.lanes(first, Floats::<S>::LEN);
            if let Some([x, y, z, score, id]) = results.columns.as_deref().filter(|_| !known.is_empty()) {
                let mut part = Tally::empty(simd);
                (part.vector.x, part.vector.y, part.vector.z) =
                    (x.load(simd, first), y.load(simd, first), z.load(simd, first));
                (part.score, part.id) =
                    (score.load(simd, first), id.load::<S, Floats<S>>(simd, first).to_bits());
                whole.merge(accumulator, &part, known.mask(simd));
            }
        }
        whole
    }

    /// Everything that one member sees in one pass, with its squared distance.
    pub fn survey(
        &mut self,
        simd: S,
        run: &Deciders,
        pass: usize,
        member: usize,
    ) -> Vec<(VisibleState, f32)> {
        if run.scene.by_kind[run.context.mind.passes[pass].target.index()].seen.is_empty() {
            return Vec::new();
        }
        self.scratch.surveyed = Some(Vec::new());
        self.make(simd, run, pass, &Subset::only(member));
        let range2 = self.sight_range2.0[member].min(run.context.mind.passes[pass].range_m.powi(2));
        let mut seen = self.scratch.surveyed.take().unwrap_or_default();
        seen.retain(|(_, distance2)| *distance2 < range2);
        seen
    }

    pub fn band2(&self, simd: S, run: &Deciders, accumulator: &Accumulator, member: usize) -> Range<f32> {
        let (near2, far2) = self.observers(simd, run, Members::From(member)).band2(accumulator);
        near2[0]..far2[0]
    }

    /// Those of `some` that may have one of a pass's targets in range, or `None` if none of the run has.
    fn near_enough(&self, simd: S, run: &Deciders, pass: &NeighbourPass, some: &Subset) -> Option<Subset> {
        // The mask leaves out drawings, which their own species does see.
        let sees_drawings = pass.target == run.context.mind.kind && run.context.has_drawings(pass.target);
        if sees_drawings || !run.scene.proximity.knows(pass.index) {
            return Some(*some);
        }
        let (near, bit) = (&self.near[pass.index / 32], 1 << (pass.index % 32));
        (self.near_any >> pass.index & 1 != 0).then(|| {
            run.select(
                simd,
                some,
                #[inline(always)]
                |batch| Lanes::of::<S>((near.load::<S, U32s<S>>(simd, batch.first) & bit).simd_eq(bit)),
            )
        })
    }

    #[inline(always)]
    fn observers(&self, simd: S, run: &Deciders, members: Members) -> Observers<S> {
        Observers {
            position: members.load_vectors(simd, &run.columns.position),
            heading: members.load_vectors(simd, &run.columns.heading),
            sight_range2: members.load(simd, &self.sight_range2),
            fish_distance2: members.load(simd, &self.fish_distance2),
            lock: members.load(simd, &run.columns.lock),
            random_pick: roll::<S>(run.context.dice.random_pick, members.load(simd, &run.columns.id)),
        }
    }

    /// Makes one pass for some members, a group at a time.
    fn make(&mut self, simd: S, run: &Deciders, slot: usize, wanting: &Subset) {
        self.made[slot].tried = self.made[slot].tried | *wanting;
        let is_reordered = self.reorder(run, &run.context.mind.passes[slot], wanting);
        let waiting = if is_reordered { Subset::first(self.ranked.len()) } else { *wanting };
        out_of_line(
            simd,
            #[inline(always)]
            || {
                let (mut from, mut listed) = (0, [0; MAX_LANES]);
                while let Some(first) = waiting.next_from(from) {
                    let members = if is_reordered {
                        listed
                            .iter_mut()
                            .zip(&self.ranked[first..])
                            .for_each(|(member, ranked)| *member = ranked.1);
                        Members::Listed(&listed)
                    } else {
                        Members::From(first)
                    };
                    let group =
                        self.make_for_group(simd, run, slot, members, waiting.lanes(first, Floats::<S>::LEN));
                    from = first + group.0.ilog2() as usize + 1;
                }
            },
        );
    }

    /// Members are in the order of rows that are sized for their usual range. If a few of them look much farther
    /// into a crowd, this ranks those by the wider rows, in which more are close enough to share a vector.
    fn reorder(&mut self, run: &Deciders, pass: &NeighbourPass, wanting: &Subset) -> bool {
        let (plan, [x, y, z]) = (run.context.plan, &run.columns.position);
        let cells = &plan.indexes[pass.index].cells;
        let usual_m = run.context.mind.order_index.map_or(0.0, |index| plan.indexes[index].cells.block_m);
        let pays = cells.block_m > 2.0 * usual_m
            && run.scene.indexes[pass.index].sources.len() > MAX_RUN
            && 2 * wanting.count() < run.all.count();
        if pays {
            let whole = CellBox::around(cells, &run.context.world.tank);
            let rank =
                |member: usize| whole.number(cells.at(Vec3::new(x.0[member], y.0[member], z.0[member])));
            self.ranked.clear();
            self.ranked.extend(wanting.iter().map(|member| (rank(member), member as u16)));
            self.ranked.sort_unstable_by_key(|(rank, _)| *rank);
        }
        pays
    }

    /// Makes a pass for the first few of the lanes that are `waiting`, and returns those.
    #[inline(always)]
    fn make_for_group(
        &mut self,
        simd: S,
        run: &Deciders,
        slot: usize,
        members: Members,
        waiting: Lanes,
    ) -> Lanes {
        let (mind, world, mut observers) =
            (run.context.mind, run.context.world, self.observers(simd, run, members));
        let (pass, x, mut has_found) = (&mind.passes[slot], observers.position.x, false);
        let has_few_targets = run.scene.indexes[pass.index].sources.len() <= MAX_RUN;
        let (group, unshifted) = next_group(observers.position, waiting, pass.range_m, has_few_targets);
        let fed = pass.accumulators.iter().chain(pass.flocking.iter().flatten());
        for &accumulator in fed.clone() {
            self.tallies[accumulator] = Tally::empty(simd);
        }
        // In a tank that wraps, those near an end look again from just past the other end. Each lane's sums
        // still run in one order, whoever shares its vector.
        for shift_m in world.shifts_m() {
            let (mut lanes, mut bounds) = (group, unshifted);
            observers.position.x = x;
            if shift_m != 0.0 {
                let (shifted, reach) = (x + shift_m, world.tank.grown(reach_m(pass.range_m, &world.tank)));
                lanes = lanes & Lanes::of::<S>(shifted.simd_gt(reach.min.x) & shifted.simd_lt(reach.max.x));
                if lanes.is_empty() {
                    continue;
                }
                observers.position.x = shifted;
                bounds = observers.position.bounds(lanes);
            }
            let (tank, Self { scratch, tallies, .. }) = ((run.context, run.scene), &mut *self);
            has_found |=
                neighbour_pass::run(simd, tank, pass, &observers, (lanes, &bounds), scratch, tallies);
        }
        if !has_found {
            return group;
        }
        for &accumulator in fed {
            let (tally, results) = (&self.tallies[accumulator], &mut self.results[accumulator]);
            let [x, y, z, score, id] = &mut **results.columns.get_or_insert_with(new_columns);
            let reduction = mind.accumulators[accumulator].reduction;
            members.store::<S>(x, tally.vector.x, group);
            if reduction != Reduction::Count {
                members.store::<S>(y, tally.vector.y, group);
                members.store::<S>(z, tally.vector.z, group);
            }
            if let Reduction::Pick { .. } = reduction {
                members.store::<S>(score, tally.score, group);
                members.store::<S>(id, tally.id.bitcast(), group);
            }
        }
        let found = &mut self.made[slot].found;
        match members {
            Members::From(first) => found.insert(first, group),
            Members::Listed(list) => group.iter().for_each(|lane| found.insert(list[lane].into(), Lanes(1))),
        }
        group
    }
}

/// It is not inlined, so that its large temporary is not on every pass's stack.
#[inline(never)]
fn new_columns() -> Box<[Column<f32>; 5]> {
    Box::default()
}
