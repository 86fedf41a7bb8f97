//! The accumulators: what each tap has gathered from the creatures seen.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Falloff;

use super::lanes::{Floats, Mask, Vectors, Words, splat};
use crate::Sighting;
use crate::plan::{Gather, Rank, Sense, Tap};

/// One creature, as the observer in each lane finds it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour<'a, S: Simd> {
    pub seen: &'a Sighting,
    pub offset: Vectors<S>,
    /// Infinite where it is out of view.
    pub distance2: Floats<S>,
    pub own_heading: Vectors<S>,
}

#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd> {
    /// A sum, or what was picked. A count is in x; a sum of speeds is in y, with its count in x.
    pub vector: Vectors<S>,
    /// For a pick: the lowest score so far, and whose it is. Ties go to the lower id.
    score: Floats<S>,
    id: Words<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let id = Words::<S>::splat(simd, u32::MAX);
        Self { vector: Vectors::splat(simd, Vec3::ZERO), score: splat(simd, f32::INFINITY), id }
    }

    /// What all the taps of a sense have gathered.
    #[inline(always)]
    pub fn of(simd: S, sense: &Sense, tallies: &[Self]) -> Self {
        let mut whole = Self::empty(simd);
        for &tap in &sense.taps {
            match sense.gather {
                Gather::Pick { .. } => whole.keep_better(Mask::<S>::splat(simd, true), tallies[tap]),
                _ => whole.vector = whole.vector + tallies[tap].vector,
            }
        }
        whole
    }

    #[inline(always)]
    fn keep_better(&mut self, among: Mask<S>, other: Self) {
        let tie_won = other.score.simd_eq(self.score) & other.id.simd_lt(self.id);
        let better = among & (other.score.simd_lt(self.score) | tie_won);
        self.vector = Vectors::select(better, other.vector, self.vector);
        self.score = better.select(other.score, self.score);
        self.id = better.select(other.id, self.id);
    }

    /// Takes in one neighbour, in the lanes of `counts`. Callers pass a constant `gather`, so that
    /// each of their loops is compiled with nothing left to decide.
    #[inline(always)]
    pub fn add(
        &mut self,
        gather: Gather,
        neighbour: &Neighbour<S>,
        counts: Mask<S>,
        weight: Option<Floats<S>>,
    ) {
        let Neighbour { seen, offset, distance2, .. } = *neighbour;
        let simd = distance2.token();
        let (term, scale) = match gather {
            Gather::Count => (Vectors::splat(simd, Vec3::X), None),
            Gather::Speeds => (Vectors::splat(simd, Vec3::X.with_y(seen.speed)), None),
            Gather::Headings => (Vectors::splat(simd, seen.heading), None),
            Gather::Offsets => (offset, None),
            Gather::Bearings => (offset, Some(distance2.sqrt().recip())),
            Gather::Pulls => (offset, Some(distance2.recip())),
            Gather::Pick { rank, heading } => {
                let score = match rank {
                    Rank::Nearest => distance2,
                    Rank::Farthest => -distance2,
                    Rank::Frontmost => -offset.dot(neighbour.own_heading),
                };
                let vector = if heading { Vectors::splat(simd, seen.heading) } else { offset };
                return self
                    .keep_better(counts, Self { vector, score, id: Words::<S>::splat(simd, seen.id.0) });
            }
        };
        let sum = match (scale, weight) {
            (None, None) => self.vector + term,
            (Some(by), None) | (None, Some(by)) => self.vector.plus(term, by),
            (Some(scale), Some(weight)) => self.vector.plus(term, scale * weight),
        };
        self.vector = Vectors::select(counts, sum, self.vector);
    }

    /// Takes in a run of neighbours for one tap.
    #[inline(always)]
    pub fn add_run<'a>(&mut self, tap: &Tap, eye_range_m: f32, run: impl Iterator<Item = Neighbour<'a, S>>) {
        let (near2, far2) = (tap.band_m.start * tap.band_m.start, tap.band_m.end * tap.band_m.end);
        let fade = -1.0 / eye_range_m;
        let mut tally = *self;
        macro_rules! each {
            ($gather:expr, |$distance2:ident| $weight:expr) => {
                for neighbour in run {
                    let $distance2 = neighbour.distance2;
                    let in_band = $distance2.simd_lt(far2) & $distance2.simd_ge(near2);
                    tally.add($gather, &neighbour, in_band, $weight);
                }
            };
        }
        macro_rules! sums {
            ($($gather:path),*) => {
                match (tap.gather, tap.falloff) {
                    $(($gather, Falloff::None) => each!($gather, |distance2| None),
                    ($gather, Falloff::Linear) => each!($gather, |distance2| Some(distance2.sqrt() * fade + 1.0)),)*
                    (pick @ Gather::Pick { .. }, _) => each!(pick, |distance2| None),
                }
            };
        }
        sums!(
            Gather::Count,
            Gather::Speeds,
            Gather::Headings,
            Gather::Offsets,
            Gather::Bearings,
            Gather::Pulls
        );
        *self = tally;
    }
}
