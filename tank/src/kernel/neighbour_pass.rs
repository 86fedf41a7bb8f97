//! One neighbour pass: close observers fill the lanes, and each candidate is broadcast to all of them.
//!
//! Which candidates are tried depends on who shares the vector. What a lane sees, and in what order, does
//! not: a candidate that it does not see leaves its tallies untouched.
//!
//! Measuring and each sum are loops of their own. A short loop keeps to the registers, and the processor can
//! overlap more of its turns.

use fearless_simd::prelude::*;
use models::Bounds;

use super::search::Search;
use super::tally::{Neighbour, Observers, Tally};
use super::{Scene, StepContext};
use crate::VisibleState;
use crate::lanes::{FAR_AWAY, Floats, Lanes, Mask, Vectors, fused, out_of_line, splat};
use crate::plan::{Accumulator, FLOCKING, NeighbourPass, Reduction, ViewVolume};

/// Candidates are taken this many at a time, so that their distances stay in the first-level cache.
const CHUNK: usize = 256;

/// A pass's working memory.
pub(super) struct Scratch<S: Simd> {
    search: Search,
    sighted: Sighted<S>,
    /// If this is set, whatever is sighted is listed in it, with its squared distance from the first lane.
    pub surveyed: Option<Vec<(VisibleState, f32)>>,
}

/// Those of a chunk of candidates that are in range of any lane.
struct Sighted<S: Simd> {
    count: usize,
    /// A bit for each goal that any of them may have.
    goals: u64,
    sources: [u32; CHUNK],
    /// Infinite in the lanes that do not have it in view.
    distances2: [Floats<S>; CHUNK],
}

impl<S: Simd> Scratch<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let sighted = Sighted { count: 0, goals: 0, sources: [0; _], distances2: [splat(simd, 0.0); _] };
        Self { search: Search::default(), sighted, surveyed: None }
    }
}

/// Adds what the lanes of `group`, which are within `bounds`, see to the tallies of the pass's accumulators.
/// Returns whether anything was in range.
#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    (context, scene): (&StepContext, &Scene),
    pass: &NeighbourPass,
    observers: &Observers<S>,
    (group, bounds): (Lanes, &Bounds),
    Scratch { search, sighted, surveyed }: &mut Scratch<S>,
    tallies: &mut [Tally<S>],
) -> bool {
    let candidates = out_of_line(
        simd,
        #[inline(always)]
        move || search.candidates(simd, context, scene, pass, bounds),
    );
    let (targets, weights) =
        (&scene.by_kind[pass.target.index()].seen[..], scene.indexes[pass.index].weights());
    let (accumulators, mut sees_any) = (&context.mind.accumulators, false);
    for candidates in candidates.chunks(CHUNK) {
        out_of_line(
            simd,
            #[inline(always)]
            || sighted.measure(pass, (observers, group), targets, candidates),
        );
        if sighted.count == 0 {
            continue;
        }
        sees_any = true;
        if let Some(list) = surveyed {
            list.extend(sighted.each().map(|(source, distance2)| (targets[source], distance2[0])));
        }
        if pass.flocking.iter().any(Option::is_some) {
            let flocking = (pass.flocking, &accumulators[..]);
            out_of_line(
                simd,
                #[inline(always)]
                || sighted.add_flocking(flocking, observers, (targets, weights), tallies),
            );
        }
        for &slot in &pass.accumulators {
            let (accumulator, tally) = (&accumulators[slot], &mut tallies[slot]);
            if accumulator.goals & sighted.goals == 0 {
                continue;
            }
            if accumulator.reduction == Reduction::Count {
                out_of_line(
                    simd,
                    #[inline(always)]
                    || sighted.count(accumulator, observers, targets, tally),
                );
                continue;
            }
            let seen = sighted.each().map(
                #[inline(always)]
                move |(source, distance2)| {
                    (&targets[source], weights.get(source).copied().unwrap_or(1.0), distance2)
                },
            );
            out_of_line(
                simd,
                #[inline(always)]
                || tally.add_run(accumulator, context.mind.eye_range_m, *observers, seen),
            );
        }
    }
    sees_any
}

impl<S: Simd> Sighted<S> {
    /// Each one's slot, and its squared distances.
    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (usize, Floats<S>)> {
        let each = self.sources[..self.count].iter().zip(&self.distances2);
        each.map(
            #[inline(always)]
            |(&source, &distance2)| (source as usize, distance2),
        )
    }

    /// Finds how far off each candidate is, and keeps those that are in range of any lane of `group`.
    #[inline(always)]
    fn measure(
        &mut self,
        pass: &NeighbourPass,
        (observers, group): (&Observers<S>, Lanes),
        targets: &[VisibleState],
        candidates: &[u32],
    ) {
        let (simd, heading) = (observers.sight_range2.token(), observers.heading);
        let position = Vectors::select(group.mask(simd), observers.position, Vectors::splat(simd, FAR_AWAY));
        let (range2, unseen) = (splat(simd, pass.range_m * pass.range_m), splat(simd, f32::INFINITY));
        let (mut count, mut goals) = (0, 0);
        macro_rules! each {
            (|$offset:ident, $distance2:ident| $in_view:expr) => {
                for &source in candidates {
                    let target = &targets[source as usize];
                    let $offset = Vectors::splat(simd, target.position) - position;
                    let $distance2 = $offset.length2();
                    let in_view: Mask<S> = $in_view;
                    goals |= 1 << (target.goal % 64);
                    self.sources[count % CHUNK] = source;
                    self.distances2[count % CHUNK] = in_view.select($distance2, unseen);
                    count += usize::from($distance2.simd_lt(range2).any_true());
                }
            };
        }
        // Each test is strict, so a creature at no distance, itself above all, is not seen.
        match pass.view {
            ViewVolume::AllRound => each!(|offset, distance2| distance2.simd_gt(0.0)),
            ViewVolume::Above => each!(|offset, distance2| offset.y.simd_gt(0.0)),
            ViewVolume::Cone { edge } => each!(|offset, distance2| {
                let ahead = offset.dot(heading);
                (ahead * ahead.abs()).simd_gt(distance2 * edge)
            }),
            ViewVolume::Wedge { edge } => {
                let right = heading.right();
                each!(|offset, distance2| {
                    let (ahead, aside) =
                        (offset.dot(heading), fused::<S>(offset.x, right.x, offset.z * right.z));
                    (ahead * ahead.abs()).simd_gt(fused::<S>(ahead, ahead, aside * aside) * edge)
                })
            }
        }
        (self.count, self.goals) = (count, goals);
    }

    /// Takes the sums of [`FLOCKING`] together. `weights` is empty, or says how many each target stands for.
    #[inline(always)]
    fn add_flocking(
        &self,
        (slots, accumulators): ([Option<usize>; FLOCKING.len()], &[Accumulator]),
        observers: &Observers<S>,
        (targets, weights): (&[VisibleState], &[f32]),
        tallies: &mut [Tally<S>],
    ) {
        let (simd, observers) = (observers.sight_range2.token(), *observers);
        let (zero, mut sums) = (splat(simd, 0.0), [Tally::empty(simd); FLOCKING.len()]);
        let (mut together2, mut apart2) = ((zero, zero), zero);
        for (k, slot) in slots.into_iter().enumerate() {
            if let Some(slot) = slot {
                let band2 = observers.band2(&accumulators[slot]);
                sums[k].vector = tallies[slot].vector;
                if k < 2 { together2 = band2 } else { apart2 = band2.1 }
            }
        }
        let [mut first, mut second, mut third] = sums;
        macro_rules! each {
            ($has_third:literal, |$source:ident| $weight:expr) => {
                for ($source, distance2) in self.each() {
                    let neighbour = Neighbour::new(&observers, &targets[$source], distance2);
                    let (weight, mut together) = ($weight, distance2.simd_lt(together2.1));
                    if $has_third {
                        third.add(FLOCKING[2], &neighbour, distance2.simd_lt(apart2), weight);
                    } else {
                        together &= distance2.simd_ge(together2.0);
                    }
                    first.add(FLOCKING[0], &neighbour, together, weight);
                    second.add(FLOCKING[1], &neighbour, together, weight);
                }
            };
        }
        match (slots[2].is_some(), weights.is_empty()) {
            (true, true) => each!(true, |source| None),
            (true, false) => each!(true, |source| Some(splat(simd, weights[source]))),
            (false, true) => each!(false, |source| None),
            (false, false) => each!(false, |source| Some(splat(simd, weights[source]))),
        }
        for (slot, sum) in slots.into_iter().zip([first.vector, second.vector, third.vector]) {
            if let Some(slot) = slot {
                tallies[slot].vector = sum;
            }
        }
    }

    /// Feeds a count. It sums integers, whose additions have a shorter latency than those of floats.
    #[inline(always)]
    fn count(
        &self,
        accumulator: &Accumulator,
        observers: &Observers<S>,
        targets: &[VisibleState],
        tally: &mut Tally<S>,
    ) {
        let (near2, far2) = observers.band2(accumulator);
        let mut counts = [S::i32s::splat(far2.token(), 0); 2];
        if self.goals & !accumulator.goals == 0 && accumulator.band_m.start == 0.0 {
            let (pairs, last) = self.distances2[..self.count].as_chunks::<2>();
            for pair in pairs {
                counts[0] = pair[0].simd_lt(far2).select(counts[0] + 1, counts[0]);
                counts[1] = pair[1].simd_lt(far2).select(counts[1] + 1, counts[1]);
            }
            for distance2 in last {
                counts[0] = distance2.simd_lt(far2).select(counts[0] + 1, counts[0]);
            }
        } else {
            for (source, distance2) in self.each() {
                let is_doing = (accumulator.goals >> (targets[source].goal % 64) & 1) as i32;
                counts[0] = (distance2.simd_lt(far2) & distance2.simd_ge(near2))
                    .select(counts[0] + is_doing, counts[0]);
            }
        }
        tally.vector.x += (counts[0] + counts[1]).to_float::<Floats<S>>();
    }
}
