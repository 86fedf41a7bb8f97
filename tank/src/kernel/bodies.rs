//! Creatures that are swimming, one in each lane.

use fearless_simd::prelude::*;

use crate::Gait;
use crate::lanes::{Floats, Lanes, MAX_LANES, Record, U32s, Vectors, unzip, zip_into};

/// What others can see of as many creatures as a vector holds.
#[derive(Clone, Copy)]
pub(super) struct Bodies<S: Simd> {
    /// The lanes that hold a creature. The results of the rest are never stored.
    pub lanes: Lanes,
    /// The lanes whose creatures visitors steer.
    pub piloted: Lanes,
    pub id: U32s<S>,
    pub goal: U32s<S>,
    pub position: Vectors<S>,
    pub heading: Vectors<S>,
    pub speed: Floats<S>,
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

/// The [`crate::Intent`] of each lane's creature.
#[derive(Clone, Copy)]
pub(super) struct Intents<S: Simd> {
    pub aim: Vectors<S>,
    pub haste: Floats<S>,
}

impl<S: Simd> Bodies<S> {
    /// From the two [halves](crate::VisibleState::halves) of each. None is taken to be piloted.
    #[inline(always)]
    pub fn load(simd: S, [fronts, backs]: [&[Record]; 2], goal: U32s<S>, lanes: Lanes) -> Self {
        let ([x, y, z, speed], [hx, hy, hz, id]) = (unzip(simd, fronts), unzip(simd, backs));
        let (position, heading) = (Vectors { x, y, z }, Vectors { x: hx, y: hy, z: hz });
        Self { lanes, piloted: Lanes::NONE, id: id.to_bits(), goal, position, heading, speed }
    }

    #[inline(always)]
    pub fn store(self, [fronts, backs]: [&mut [Record]; 2]) {
        let Self { position, heading, speed, id, .. } = self;
        zip_into::<S>([position.x, position.y, position.z, speed], fronts);
        zip_into::<S>([heading.x, heading.y, heading.z, id.bitcast()], backs);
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
        let (front, back) = bytemuck::cast_slice::<Gait, Record>(whole).split_at(lanes);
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
        let (front, back) = bytemuck::cast_slice_mut::<Gait, Record>(whole).split_at_mut(lanes);
        zip_into::<S>([a, b, c, d], front);
        zip_into::<S>([e, f, g, h], back);
        if let Some(padded) = padded {
            gaits.copy_from_slice(&padded[..gaits.len()]);
        }
    }
}
