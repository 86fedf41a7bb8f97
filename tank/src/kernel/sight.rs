//! What a batch has seen so far. A look is made when a goal first needs it, for the lanes that do.

use std::ops::Range;

use fearless_simd::prelude::*;
use models::Trait;

use super::Context;
use super::batch::Batch;
use super::lanes::{Lanes, MAX_LANES, Words, roll, splat};
use super::look::{self, Scratch};
use super::tally::{Observers, Tally};
use crate::Sighting;
use crate::plan::{Mind, Sense, Tap};

pub(super) struct Sight<S: Simd> {
    /// For each tap.
    tallies: Vec<Tally<S>>,
    /// For each look, the lanes for which it has been made.
    made: Vec<Lanes>,
    /// A bit for each index that is known to have nothing near the batch.
    empty: u64,
    /// The last lane of each group of creatures that are close together.
    group_ends: Lanes,
    observers: Observers<S>,
    scratch: Scratch<S>,
}

impl<S: Simd> Sight<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            tallies: Vec::new(),
            made: Vec::new(),
            empty: 0,
            group_ends: Lanes::NONE,
            observers: Observers::nobody(simd),
            scratch: Scratch::new(simd),
        }
    }

    #[inline(always)]
    pub fn fit(&mut self, simd: S, mind: &Mind) {
        self.tallies.resize(mind.taps.len(), Tally::empty(simd));
        self.made.resize(mind.looks.len(), Lanes::NONE);
    }

    #[inline(always)]
    pub fn begin(&mut self, simd: S, context: &Context, batch: &Batch<S>, group_ends: Lanes) {
        self.made.fill(Lanes::NONE);
        (self.group_ends, self.empty) = (group_ends, context.nearness.empty_around(batch.seen));
        let eye_m = batch.trait_value(context, Trait::Sight) * splat(simd, context.mind.eye_range_m);
        let room = batch.trait_value(context, Trait::FishDistance);
        let mut locks = [u32::MAX; MAX_LANES];
        locks
            .iter_mut()
            .zip(batch.vitals)
            .for_each(|(lock, vitals)| *lock = vitals.lock().map_or(u32::MAX, |id| id.0));
        self.observers = Observers {
            position: batch.position,
            heading: batch.heading,
            eye2: eye_m * eye_m,
            room2: room * room,
            lock: Words::<S>::from_slice(simd, &locks[..Words::<S>::LEN]),
            fancy: roll::<S>(context.rolls.fancy, batch.id),
        };
    }

    /// What the taps of a sense have gathered. It means nothing outside `lanes`.
    #[inline(always)]
    pub fn gather(
        &mut self,
        simd: S,
        context: &Context,
        batch: &Batch<S>,
        sense: &Sense,
        lanes: Lanes,
    ) -> Tally<S> {
        let mut whole = Tally::empty(simd);
        for &t in &sense.taps {
            let tap = &context.mind.taps[t];
            let nothing_near = self.empty.unbounded_shr(context.mind.looks[tap.look].index as u32) & 1 != 0;
            if nothing_near || context.shoals[tap.target.index()].seen.is_empty() {
                continue;
            }
            let lanes = match tap.feared {
                Some(feared) => {
                    lanes.filter(|lane| batch.vitals_of(lane).fears(tap.target.species()) == feared)
                }
                None => lanes,
            };
            let wanting = lanes.without(self.made[tap.look]);
            if !wanting.is_empty() {
                self.make(simd, context, tap.look, wanting);
            }
            whole.merge(tap, &self.tallies[t], lanes.mask(simd));
        }
        whole
    }

    /// Everything that one lane sees in one look, with its squared distance. The tallies are spoilt.
    pub fn survey(&mut self, simd: S, context: &Context, look: usize, lane: usize) -> Vec<(Sighting, f32)> {
        self.scratch.surveyed = Some((lane, Vec::new()));
        self.make(simd, context, look, Lanes(1 << lane));
        let range2 = self.observers.eye2[lane].min(context.mind.looks[look].range_m.powi(2));
        let mut seen = self.scratch.surveyed.take().unwrap_or_default().1;
        seen.retain(|(_, distance2)| *distance2 < range2);
        seen
    }

    pub fn band2(&self, tap: &Tap, lane: usize) -> Range<f32> {
        let (near2, far2) = self.observers.band2(tap);
        near2[lane]..far2[lane]
    }

    /// One copy serves every caller.
    #[inline(never)]
    fn make(&mut self, simd: S, context: &Context, place: usize, lanes: Lanes) {
        simd.vectorize(
            #[inline(always)]
            || self.make_by_groups(simd, context, place, lanes),
        );
    }

    #[inline(always)]
    fn make_by_groups(&mut self, simd: S, context: &Context, place: usize, lanes: Lanes) {
        let look = &context.mind.looks[place];
        if self.made[place].is_empty() {
            for &tap in look.taps.iter().chain(look.flocking.iter().flatten()) {
                self.tallies[tap] = Tally::empty(simd);
            }
        }
        self.made[place] = self.made[place] | lanes;
        let mut left = lanes;
        for end in self.group_ends.iter() {
            let group = left & Lanes::first(end + 1);
            if !group.is_empty() {
                look::make(simd, context, look, &self.observers, group, &mut self.scratch, &mut self.tallies);
            }
            left = left.without(group);
        }
    }
}
