//! Deciders, one in each lane.

use fearless_simd::prelude::*;
use models::Trait;

use super::StepContext;
use super::deciders::Deciders;
use crate::lanes::{Floats, Lanes, MAX_LANES, U32s, Vectors};
use crate::{VisibleState, Vitals};

/// As many of a run's deciders as a vector holds.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a, S: Simd> {
    pub run: &'a Deciders<'a>,
    /// The member that is in lane 0.
    pub first: usize,
    /// The lanes that are asked about. The results of the rest are never used.
    pub lanes: Lanes,
    pub id: U32s<S>,
    pub position: Vectors<S>,
    pub heading: Vectors<S>,
}

impl<'a, S: Simd> Batch<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, run: &'a Deciders<'a>, first: usize, lanes: Lanes) -> Self {
        let ([x, y, z], [hx, hy, hz]) = (&run.columns.position, &run.columns.heading);
        Self {
            run,
            first,
            lanes,
            id: run.columns.id.load(simd, first),
            position: Vectors { x: x.load(simd, first), y: y.load(simd, first), z: z.load(simd, first) },
            heading: Vectors { x: hx.load(simd, first), y: hy.load(simd, first), z: hz.load(simd, first) },
        }
    }

    /// Those of its lanes whose creatures visitors steer.
    #[inline(always)]
    pub fn piloted(&self) -> Lanes {
        self.run.piloted.lanes(self.first, Floats::<S>::LEN) & self.lanes
    }

    /// Those of its lanes whose creatures are visitors' drawings.
    #[inline(always)]
    pub fn drawn(&self) -> Lanes {
        self.run.drawn.lanes(self.first, Floats::<S>::LEN) & self.lanes
    }

    #[inline(always)]
    pub fn seen(&self, lane: usize) -> &'a VisibleState {
        self.run.seen(self.first + lane)
    }

    #[inline(always)]
    pub fn vitals(&self, lane: usize) -> &'a Vitals {
        self.run.vitals(self.first + lane)
    }

    /// One number for each of its lanes, for what is not in a column.
    #[inline(always)]
    pub fn read(&self, value: impl Fn(usize) -> f32) -> Floats<S> {
        let mut values = [0.0; MAX_LANES];
        self.lanes.iter().for_each(|lane| values[lane % MAX_LANES] = value(lane));
        Floats::<S>::from_slice(self.id.token(), &values[..Floats::<S>::LEN])
    }

    #[inline(always)]
    pub fn trait_value(&self, which: Trait) -> Floats<S> {
        let (simd, [low, high]) = (self.id.token(), &self.run.columns.genes);
        trait_value::<S>(self.run.context, which, [low.load(simd, self.first), high.load(simd, self.first)])
    }
}

/// [`Vitals::trait_value`] in each lane, from four genes to a word.
#[inline(always)]
pub(super) fn trait_value<S: Simd>(context: &StepContext, which: Trait, genes: [U32s<S>; 2]) -> Floats<S> {
    let [least, most] = context.mind.traits[which as usize];
    let gene: S::i32s = ((genes[which as usize / 4] >> (8 * (which as u32 % 4))) & 0xff).bitcast();
    gene.to_float::<Floats<S>>() * (1.0 / 255.0) * (most - least) + least
}
