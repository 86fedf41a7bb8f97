//! One look: neighbouring observers in the lanes, and each candidate broadcast to all of them.
//!
//! Which candidates are tried depends on who shares the vector. What a lane sees, and in what order,
//! does not: a candidate that it does not see leaves its tallies untouched.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Bounds;

use super::Context;
use super::batch::Batch;
use super::lanes::{Floats, Mask, Vectors, apart, splat};
use super::search::Search;
use super::tally::{Neighbour, Tally};
use crate::Sighting;
use crate::plan::{FLOCKING, Look, View};

/// Candidates are taken this many at a time, so that their distances stay in the first-level cache.
const RUN: usize = 256;
/// A place from which nothing is in range, and yet no square overflows.
const FAR_AWAY: Vec3 = Vec3::splat(1e12);

pub(super) struct Scratch<S: Simd> {
    search: Search,
    distances2: [Floats<S>; RUN],
}

impl<S: Simd> Scratch<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { search: Search::default(), distances2: [splat(simd, 0.0); RUN] }
    }
}

/// Some lanes of a batch whose creatures are close together. The other lanes see nothing.
#[derive(Clone, Copy)]
pub(super) struct Group<S: Simd> {
    position: Vectors<S>,
    heading: Vectors<S>,
    bounds: Bounds,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    pub fn new(simd: S, batch: &Batch<S>, lanes: Mask<S>) -> Self {
        let low = Vectors::select(lanes, batch.position, Vectors::splat(simd, FAR_AWAY));
        let high = Vectors::select(lanes, batch.position, Vectors::splat(simd, -FAR_AWAY));
        let min = Vec3::new(low.x.reduce_min(), low.y.reduce_min(), low.z.reduce_min());
        let max = Vec3::new(high.x.reduce_max(), high.y.reduce_max(), high.z.reduce_max());
        Self { position: low, heading: batch.heading, bounds: Bounds { min, max } }
    }

    #[inline(always)]
    fn neighbour<'a>(&self, seen: &'a Sighting, distance2: Floats<S>) -> Neighbour<'a, S> {
        let offset = Vectors::splat(distance2.token(), seen.position) - self.position;
        Neighbour { seen, offset, distance2, own_heading: self.heading }
    }
}

#[inline(always)]
pub(super) fn look<S: Simd>(
    simd: S,
    context: &Context,
    look: &Look,
    group: &Group<S>,
    scratch: &mut Scratch<S>,
    tallies: &mut [Tally<S>],
) {
    let targets = &context.shoals[look.target.index()].seen[..];
    let heading = group.heading;
    let search = &mut scratch.search;
    let candidates = apart(
        simd,
        #[inline(always)]
        move || search.candidates(simd, context, look, &group.bounds),
    );
    for run in candidates.chunks(RUN) {
        let pass = Pass { context, look, group, targets, run, distances2: &mut scratch.distances2, tallies };
        // Each test is strict, so a creature at no distance, itself above all, is not seen.
        match look.view {
            View::AllRound => pass.sweep(
                #[inline(always)]
                |_, distance2| distance2.simd_gt(0.0),
            ),
            View::Above => pass.sweep(
                #[inline(always)]
                |offset, _| offset.y.simd_gt(0.0),
            ),
            View::Cone { edge } => pass.sweep(
                #[inline(always)]
                move |offset, distance2| {
                    let ahead = offset.dot(heading);
                    (ahead * ahead.abs()).simd_gt(distance2 * edge)
                },
            ),
            View::Wedge { edge } => {
                let right = heading.right();
                pass.sweep(
                    #[inline(always)]
                    move |offset, _| {
                        let (ahead, aside) =
                            (offset.dot(heading), offset.x.mul_add_precise(right.x, offset.z * right.z));
                        (ahead * ahead.abs()).simd_gt(ahead.mul_add_precise(ahead, aside * aside) * edge)
                    },
                );
            }
        }
        for &tap in &look.taps {
            let group = *group;
            let neighbours = run.iter().zip(&scratch.distances2).map(
                #[inline(always)]
                move |(&source, &distance2)| group.neighbour(&targets[source as usize], distance2),
            );
            apart(
                simd,
                #[inline(always)]
                || tallies[tap].add_run(&context.mind.taps[tap], context.mind.eye_range_m, neighbours),
            );
        }
    }
}

struct Pass<'a, S: Simd> {
    context: &'a Context<'a>,
    look: &'a Look,
    group: &'a Group<S>,
    targets: &'a [Sighting],
    run: &'a [u32],
    distances2: &'a mut [Floats<S>; RUN],
    tallies: &'a mut [Tally<S>],
}

impl<S: Simd> Pass<'_, S> {
    #[inline(always)]
    fn sweep(self, in_view: impl Fn(Vectors<S>, Floats<S>) -> Mask<S>) {
        apart(
            self.group.position.x.token(),
            #[inline(always)]
            move || self.measure(in_view),
        );
    }

    /// Finds how far off each candidate is and whether it is in view, and takes the flocking sums.
    #[inline(always)]
    fn measure(self, in_view: impl Fn(Vectors<S>, Floats<S>) -> Mask<S>) {
        let Self { context, look, group, targets, run, distances2, tallies } = self;
        let simd = group.position.x.token();
        let (group, unseen) = (*group, splat(simd, f32::INFINITY));
        macro_rules! each {
            (|$neighbour:ident| $then:block) => {
                for (&source, slot) in run.iter().zip(distances2) {
                    let mut $neighbour = group.neighbour(&targets[source as usize], unseen);
                    let distance2 = $neighbour.offset.length2();
                    $neighbour.distance2 = in_view($neighbour.offset, distance2).select(distance2, unseen);
                    *slot = $neighbour.distance2;
                    $then
                }
            };
        }
        if look.flocking.iter().all(Option::is_none) {
            return each!(|neighbour| {});
        }

        let (mut sums, mut ranges2) = ([Tally::empty(simd); FLOCKING.len()], [0.0; FLOCKING.len()]);
        for (k, tap) in look.flocking.into_iter().enumerate() {
            if let Some(tap) = tap {
                let range_m = context.mind.taps[tap].band_m.end;
                (sums[k].vector, ranges2[k]) = (tallies[tap].vector, range_m * range_m);
            }
        }
        let [mut first, mut second, mut third] = sums;
        each!(|neighbour| {
            first.add(FLOCKING[0], &neighbour, neighbour.distance2.simd_lt(ranges2[0]), None);
            second.add(FLOCKING[1], &neighbour, neighbour.distance2.simd_lt(ranges2[1]), None);
            third.add(FLOCKING[2], &neighbour, neighbour.distance2.simd_lt(ranges2[2]), None);
        });
        for (tap, sum) in look.flocking.into_iter().zip([first.vector, second.vector, third.vector]) {
            if let Some(tap) = tap {
                tallies[tap].vector = sum;
            }
        }
    }
}
