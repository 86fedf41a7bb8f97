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
fn unzip<S: Simd>(simd: S, flat: &[f32]) -> [Floats<S>; 4] {
    let lanes = Floats::<S>::LEN;
    let load = |n: usize| Floats::<S>::from_slice(simd, &flat[n * lanes..][..lanes]);
    let ((a, b), (c, d)) = (load(0).deinterleave(load(1)), load(2).deinterleave(load(3)));
    let ((first, third), (second, fourth)) = (a.deinterleave(c), b.deinterleave(d));
    [first, second, third, fourth]
}

#[inline(always)]
fn zip_into<S: Simd>([first, second, third, fourth]: [Floats<S>; 4], flat: &mut [f32]) {
    let ((a, c), (b, d)) = (first.interleave(third), second.interleave(fourth));
    let ((one, two), (three, four), lanes) = (a.interleave(b), c.interleave(d), Floats::<S>::LEN);
    for (values, part) in [one, two, three, four].into_iter().zip(flat[..4 * lanes].chunks_exact_mut(lanes)) {
        values.store_slice(part);
    }
}

#[inline(always)]
fn zip<S: Simd>(fields: [Floats<S>; 4]) -> Records {
    let mut records: Records = [[0.0; 4]; _];
    zip_into::<S>(fields, records.as_flattened_mut());
    records
}

impl<'a, S: Simd> Batch<'a, S> {
    #[inline(always)]
    pub fn load(simd: S, seen: &'a [VisibleState], vitals: &'a [Vitals]) -> Self {
        let mut halves: [Records; 2] = [[[0.0; 4]; _]; _];
        for (lane, seen) in seen.iter().enumerate().take(MAX_LANES) {
            [halves[0][lane], halves[1][lane]] = *seen.halves();
        }
        let ([x, y, z, speed], [hx, hy, hz, id]) =
            (unzip(simd, halves[0].as_flattened()), unzip(simd, halves[1].as_flattened()));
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
        let (lanes, mut padded) = (Floats::<S>::LEN, None);
        let whole = if gaits.len() == lanes {
            gaits
        } else {
            let padded = padded.insert([Gait::default(); MAX_LANES]);
            padded[..gaits.len()].copy_from_slice(gaits);
            &padded[..lanes]
        };
        // Each half has a field of the body and one of the intent in turn.
        let (front, back) = bytemuck::cast_slice::<Gait, f32>(whole).split_at(4 * lanes);
        let ([a, b, c, d], [e, f, g, h]) = (unzip(simd, front), unzip(simd, back));
        let [(stroke, x), (turn, y), (roll, z), (gape, haste)] =
            [a.deinterleave(e), b.deinterleave(f), c.deinterleave(g), d.deinterleave(h)];
        Self { stroke, turn, roll, gape, intent: Intents { aim: Vectors { x, y, z }, haste } }
    }

    #[inline(always)]
    pub fn store(self, gaits: &mut [Gait]) {
        let (lanes, Intents { aim, haste }) = (Floats::<S>::LEN, self.intent);
        let [(a, e), (b, f), (c, g), (d, h)] = [
            self.stroke.interleave(aim.x),
            self.turn.interleave(aim.y),
            self.roll.interleave(aim.z),
            self.gape.interleave(haste),
        ];
        let mut padded = None;
        let whole =
            if gaits.len() == lanes { &mut *gaits } else { padded.insert([Gait::default(); MAX_LANES]) };
        let (front, back) = bytemuck::cast_slice_mut::<Gait, f32>(whole).split_at_mut(4 * lanes);
        zip_into::<S>([a, b, c, d], front);
        zip_into::<S>([e, f, g, h], back);
        if let Some(padded) = padded {
            gaits.copy_from_slice(&padded[..gaits.len()]);
        }
    }
}

impl<S: Simd> Intents<S> {
    #[inline(always)]
    pub fn unload(self) -> [Intent; MAX_LANES] {
        bytemuck::cast(zip::<S>([self.aim.x, self.aim.y, self.aim.z, self.haste]))
    }
}
