//! Creatures of one kind, loaded into the lanes and stored again.

use fearless_simd::prelude::*;
use models::Trait;

use super::StepContext;
use super::lanes::{Floats, Lanes, MAX_LANES, U32s, Vectors, splat};
use crate::{Gait, Intent, VisibleState, Vitals};

/// As many creatures as a vector holds, one in each lane.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a, S: Simd> {
    /// The lanes that hold a creature. The rest hold zeros, and their results are never stored.
    pub lanes: Lanes,
    /// The lanes whose creatures visitors steer.
    pub piloted: Lanes,
    /// The lanes whose creatures are visitors' drawings.
    pub drawn: Lanes,
    pub id: U32s<S>,
    pub position: Vectors<S>,
    pub heading: Vectors<S>,
    pub speed: Floats<S>,
    /// The same creatures one by one, for what is seldom needed.
    pub seen: &'a [VisibleState],
    pub vitals: &'a [Vitals],
    /// Indexes into the plan's obstacles: at least those that any of these creatures could notice.
    pub obstacles: &'a [u16],
}

/// The [`Gait`] of each lane's creature.
#[derive(Clone, Copy)]
pub(super) struct Gaits<S: Simd> {
    pub stroke: Floats<S>,
    pub turn: Floats<S>,
    pub roll: Floats<S>,
    pub gape: Floats<S>,
    pub intent: Intents<S>,
}

/// The [`Intent`] of each lane's creature.
#[derive(Clone, Copy)]
pub(super) struct Intents<S: Simd> {
    pub aim: Vectors<S>,
    pub haste: Floats<S>,
}

/// Four fields of each creature, on their way into or out of the lanes.
type Records = [[f32; 4]; MAX_LANES];

/// From records of four fields to four vectors of one field each.
#[inline(always)]
fn unzip<S: Simd>(simd: S, records: &Records) -> [Floats<S>; 4] {
    let (flat, lanes) = (records.as_flattened(), Floats::<S>::LEN);
    let load = |n: usize| Floats::<S>::from_slice(simd, &flat[n * lanes..][..lanes]);
    let ((a, b), (c, d)) = (load(0).deinterleave(load(1)), load(2).deinterleave(load(3)));
    let ((first, third), (second, fourth)) = (a.deinterleave(c), b.deinterleave(d));
    [first, second, third, fourth]
}

#[inline(always)]
fn zip<S: Simd>([first, second, third, fourth]: [Floats<S>; 4]) -> Records {
    let ((a, c), (b, d)) = (first.interleave(third), second.interleave(fourth));
    let ((one, two), (three, four)) = (a.interleave(b), c.interleave(d));
    let mut records: Records = [[0.0; 4]; _];
    for (values, part) in
        [one, two, three, four].into_iter().zip(records.as_flattened_mut().chunks_exact_mut(Floats::<S>::LEN))
    {
        values.store_slice(part);
    }
    records
}

impl<'a, S: Simd> Batch<'a, S> {
    #[inline(always)]
    pub fn load(simd: S, seen: &'a [VisibleState], vitals: &'a [Vitals]) -> Self {
        let mut halves: [Records; 2] = [[[0.0; 4]; _]; _];
        for (lane, seen) in seen.iter().enumerate().take(MAX_LANES) {
            [halves[0][lane], halves[1][lane]] = *seen.halves();
        }
        let ([x, y, z, speed], [hx, hy, hz, id]) = (unzip(simd, &halves[0]), unzip(simd, &halves[1]));
        Self {
            lanes: Lanes::first(seen.len()),
            piloted: Lanes::NONE,
            drawn: Lanes::NONE,
            id: id.to_bits(),
            position: Vectors { x, y, z },
            heading: Vectors { x: hx, y: hy, z: hz },
            speed,
            seen,
            vitals,
            obstacles: &[],
        }
    }

    #[inline(always)]
    pub fn vitals_of(&self, lane: usize) -> &Vitals {
        self.vitals.get(lane).unwrap_or(&Vitals::FRESH)
    }

    /// One number from each lane's vitals.
    #[inline(always)]
    pub fn read(&self, field: impl Fn(&Vitals) -> f32) -> Floats<S> {
        let mut values = [field(&Vitals::FRESH); MAX_LANES];
        values.iter_mut().zip(self.vitals).for_each(|(value, vitals)| *value = field(vitals));
        Floats::<S>::from_slice(self.speed.token(), &values[..Floats::<S>::LEN])
    }

    #[inline(always)]
    pub fn trait_value(&self, context: &StepContext, which: Trait) -> Floats<S> {
        match context.mind.traits[which as usize] {
            [least, most] if least == most => splat(self.speed.token(), least),
            bounds => self.read(|vitals| vitals.trait_value(which, bounds)),
        }
    }

    /// The two [halves](VisibleState::halves) of each creature.
    #[inline(always)]
    pub fn unload(self) -> [Records; 2] {
        let (p, h) = (self.position, self.heading);
        [zip::<S>([p.x, p.y, p.z, self.speed]), zip::<S>([h.x, h.y, h.z, self.id.bitcast()])]
    }
}

impl<S: Simd> Gaits<S> {
    #[inline(always)]
    pub fn load(simd: S, gaits: &[Gait]) -> Self {
        let mut halves: [Records; 2] = [[[0.0; 4]; _]; _];
        for (lane, gait) in gaits.iter().enumerate().take(MAX_LANES) {
            [halves[0][lane], halves[1][lane]] = bytemuck::cast(*gait);
        }
        let ([stroke, turn, roll, gape], [x, y, z, haste]) =
            (unzip(simd, &halves[0]), unzip(simd, &halves[1]));
        Self { stroke, turn, roll, gape, intent: Intents { aim: Vectors { x, y, z }, haste } }
    }

    #[inline(always)]
    pub fn store(self, gaits: &mut [Gait]) {
        let (bodies, intents) =
            (zip::<S>([self.stroke, self.turn, self.roll, self.gape]), self.intent.unload());
        for ((gait, body), intent) in gaits.iter_mut().zip(bodies).zip(intents) {
            *gait = bytemuck::cast([body, bytemuck::cast(intent)]);
        }
    }
}

impl<S: Simd> Intents<S> {
    #[inline(always)]
    pub fn unload(self) -> [Intent; MAX_LANES] {
        bytemuck::cast(zip::<S>([self.aim.x, self.aim.y, self.aim.z, self.haste]))
    }
}
