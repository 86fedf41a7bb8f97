//! One neighbour pass: close observers fill the lanes, and each candidate is broadcast to all of them.
//!
//! Which candidates are tried depends on who shares the vector. What a lane sees, and in what order, does
//! not: a candidate that it does not see leaves its tallies untouched.

use fearless_simd::prelude::*;

use super::search::Search;
use super::tally::{Neighbour, Observers, Tally};
use super::{Scene, StepContext};
use crate::VisibleState;
use crate::lanes::{FAR_AWAY, Floats, Lanes, Mask, Vectors, fused, out_of_line, splat};
use crate::plan::{FLOCKING, NeighbourPass, Reduction, ViewVolume};
use models::Bounds;

/// Candidates are taken this many at a time, so that their distances stay in the first-level cache.
const CHUNK: usize = 256;

/// A pass's working memory.
pub(super) struct Scratch<S: Simd> {
    search: Search,
    distances2: [Floats<S>; CHUNK],
    /// If this is set, each candidate is listed in it, with its squared distance from the first lane.
    pub surveyed: Option<Vec<(VisibleState, f32)>>,
}

impl<S: Simd> Scratch<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { search: Search::default(), distances2: [splat(simd, 0.0); CHUNK], surveyed: None }
    }
}

/// Adds what the lanes of `group`, which are within `bounds`, see to the tallies of the pass's accumulators.
/// Returns whether there was any candidate.
#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    (context, scene): (&StepContext, &Scene),
    pass: &NeighbourPass,
    observers: &Observers<S>,
    (group, bounds): (Lanes, &Bounds),
    scratch: &mut Scratch<S>,
    tallies: &mut [Tally<S>],
) -> bool {
    let candidates = scratch.search.candidates(simd, context, scene, pass, bounds);
    if candidates.is_empty() {
        return false;
    }
    let targets = &scene.by_kind[pass.target.index()].seen[..];
    let weights = scene.indexes[pass.index].weights();
    let position = Vectors::select(group.mask(simd), observers.position, Vectors::splat(simd, FAR_AWAY));
    let (observers, heading) = (&Observers { position, ..*observers }, observers.heading);
    for candidates in candidates.chunks(CHUNK) {
        let chunk = CandidateChunk {
            context,
            pass,
            observers,
            targets,
            weights,
            candidates,
            distances2: &mut scratch.distances2,
            keeps_distances: !pass.accumulators.is_empty() || scratch.surveyed.is_some(),
            tallies,
        };
        // Each test is strict, so a creature at no distance, itself above all, is not seen.
        let goals_seen = match pass.view {
            ViewVolume::AllRound => chunk.sweep(
                #[inline(always)]
                |_, distance2| distance2.simd_gt(0.0),
            ),
            ViewVolume::Above => chunk.sweep(
                #[inline(always)]
                |offset, _| offset.y.simd_gt(0.0),
            ),
            ViewVolume::Cone { edge } => chunk.sweep(
                #[inline(always)]
                move |offset, distance2| {
                    let ahead = offset.dot(heading);
                    (ahead * ahead.abs()).simd_gt(distance2 * edge)
                },
            ),
            ViewVolume::Wedge { edge } => {
                let right = heading.right();
                chunk.sweep(
                    #[inline(always)]
                    move |offset, _| {
                        let (ahead, aside) =
                            (offset.dot(heading), fused::<S>(offset.x, right.x, offset.z * right.z));
                        (ahead * ahead.abs()).simd_gt(fused::<S>(ahead, ahead, aside * aside) * edge)
                    },
                )
            }
        };
        if let Some(list) = &mut scratch.surveyed {
            list.extend(
                candidates
                    .iter()
                    .zip(&scratch.distances2)
                    .map(|(&source, each)| (targets[source as usize], each[0])),
            );
        }
        for &slot in &pass.accumulators {
            let accumulator = &context.mind.accumulators[slot];
            if accumulator.goals & goals_seen == 0 {
                continue;
            }
            if accumulator.reduction == Reduction::Count {
                let (tally, (near2, far2)) = (&mut tallies[slot], observers.band2(accumulator));
                let distances2 = scratch.distances2[..candidates.len()].iter().copied();
                if goals_seen & !accumulator.goals == 0 && accumulator.band_m.start == 0.0 {
                    tally.count(
                        distances2,
                        #[inline(always)]
                        |distance2| distance2.simd_lt(far2),
                    );
                } else {
                    let wanted = distances2.zip(candidates).filter_map(
                        #[inline(always)]
                        |(distance2, &source)| {
                            (accumulator.goals >> (targets[source as usize].goal % 64) & 1 != 0)
                                .then_some(distance2)
                        },
                    );
                    tally.count(
                        wanted,
                        #[inline(always)]
                        |distance2| distance2.simd_lt(far2) & distance2.simd_ge(near2),
                    );
                }
                continue;
            }
            let seen = candidates.iter().zip(&scratch.distances2).map(
                #[inline(always)]
                move |(&source, &distance2)| {
                    (
                        &targets[source as usize],
                        weights.get(source as usize).copied().unwrap_or(1.0),
                        distance2,
                    )
                },
            );
            out_of_line(
                simd,
                #[inline(always)]
                || tallies[slot].add_run(accumulator, context.mind.eye_range_m, *observers, seen),
            );
        }
    }
    true
}

/// Up to [`CHUNK`] candidates of a pass, and where to put what is measured of them.
struct CandidateChunk<'a, S: Simd> {
    context: &'a StepContext<'a>,
    pass: &'a NeighbourPass,
    observers: &'a Observers<S>,
    targets: &'a [VisibleState],
    /// Empty, or how many each of the targets stands for.
    weights: &'a [f32],
    candidates: &'a [u32],
    distances2: &'a mut [Floats<S>; CHUNK],
    /// Whether anything will read the distances and the goals.
    keeps_distances: bool,
    tallies: &'a mut [Tally<S>],
}

impl<S: Simd> CandidateChunk<'_, S> {
    /// [`Self::measure`], compiled as a function of its own.
    #[inline(always)]
    fn sweep(self, in_view: impl Fn(Vectors<S>, Floats<S>) -> Mask<S>) -> u64 {
        out_of_line(
            self.observers.sight_range2.token(),
            #[inline(always)]
            move || self.measure(in_view),
        )
    }

    /// Finds how far off each candidate is and whether it is in view, and takes the flocking sums.
    /// Returns a bit for each goal that any candidate has.
    #[inline(always)]
    fn measure(self, in_view: impl Fn(Vectors<S>, Floats<S>) -> Mask<S>) -> u64 {
        let mut goals = 0;
        let Self {
            context,
            pass,
            observers,
            targets,
            weights,
            candidates,
            distances2,
            keeps_distances,
            tallies,
        } = self;
        let simd = observers.sight_range2.token();
        let (observers, unseen) = (*observers, splat(simd, f32::INFINITY));
        macro_rules! each {
            ($keeps:literal, |$source:ident, $neighbour:ident| $then:block) => {
                for (&$source, slot) in candidates.iter().zip(distances2) {
                    let target = &targets[$source as usize];
                    let mut $neighbour = Neighbour::new(&observers, target, unseen);
                    let distance2 = $neighbour.offset.length2();
                    $neighbour.distance2 = in_view($neighbour.offset, distance2).select(distance2, unseen);
                    if $keeps {
                        goals |= 1 << (target.goal % 64);
                        *slot = $neighbour.distance2;
                    }
                    $then
                }
            };
        }
        if pass.flocking.iter().all(Option::is_none) {
            each!(true, |source, neighbour| {});
            return goals;
        }

        let (mut sums, mut ranges2) =
            ([Tally::empty(simd); FLOCKING.len()], [splat(simd, 0.0); FLOCKING.len()]);
        for (k, accumulator) in pass.flocking.into_iter().enumerate() {
            if let Some(accumulator) = accumulator {
                (sums[k].vector, ranges2[k]) =
                    (tallies[accumulator].vector, observers.band2(&context.mind.accumulators[accumulator]).1);
            }
        }
        let [mut first, mut second, mut third] = sums;
        let (together2, apart2) = (ranges2[0].max(ranges2[1]), ranges2[2]);
        macro_rules! add_each {
            ($keeps:literal, |$source:ident| $weight:expr) => {
                each!($keeps, |$source, neighbour| {
                    let (weight, together) = ($weight, neighbour.distance2.simd_lt(together2));
                    first.add(FLOCKING[0], &neighbour, together, weight);
                    second.add(FLOCKING[1], &neighbour, together, weight);
                    third.add(FLOCKING[2], &neighbour, neighbour.distance2.simd_lt(apart2), weight);
                })
            };
        }
        if !weights.is_empty() {
            add_each!(true, |source| Some(splat(simd, weights[source as usize])));
        } else if keeps_distances {
            add_each!(true, |source| None);
        } else {
            add_each!(false, |source| None);
        }
        for (accumulator, sum) in pass.flocking.into_iter().zip([first.vector, second.vector, third.vector]) {
            if let Some(accumulator) = accumulator {
                tallies[accumulator].vector = sum;
            }
        }
        goals
    }
}
