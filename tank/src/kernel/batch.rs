//! Creatures of one kind, loaded into the lanes and stored again.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Trait;

use super::Context;
use super::lanes::{Floats, Lanes, MAX_LANES, Vectors, Words, splat};
use crate::{Gait, Sighting, Vitals};

#[derive(Clone, Copy)]
pub(super) struct Batch<'a, S: Simd> {
    /// Those that hold a creature. The rest hold zeros, and their results are never stored.
    pub lanes: Lanes,
    pub id: Words<S>,
    pub position: Vectors<S>,
    pub heading: Vectors<S>,
    pub speed: Floats<S>,
    pub stroke: Floats<S>,
    pub turn: Floats<S>,
    /// The same creatures one by one, for what is seldom needed.
    pub seen: &'a [Sighting],
    pub vitals: &'a [Vitals],
    /// Places in the plan's list of obstacles: at least those that any of them could notice.
    pub obstacles: &'a [u16],
}

/// What a step changes, a lane to a place.
pub(super) struct Moved([[f32; MAX_LANES]; 9]);

impl<'a, S: Simd> Batch<'a, S> {
    #[inline(always)]
    pub fn load(simd: S, seen: &'a [Sighting], gaits: &[Gait], vitals: &'a [Vitals]) -> Self {
        let mut ids = [0; MAX_LANES];
        let mut columns = [[0.0; MAX_LANES]; 9];
        for (lane, (seen, gait)) in seen.iter().zip(gaits).enumerate().take(MAX_LANES) {
            let (p, h) = (seen.position, seen.heading);
            let row = [p.x, p.y, p.z, h.x, h.y, h.z, seen.speed, gait.stroke, gait.turn];
            for (column, value) in columns.iter_mut().zip(row) {
                column[lane] = value;
            }
            ids[lane] = seen.id.0;
        }
        let lanes = Floats::<S>::LEN;
        let column = |c: usize| Floats::<S>::from_slice(simd, &columns[c][..lanes]);
        Self {
            lanes: Lanes::first(seen.len()),
            id: Words::<S>::from_slice(simd, &ids[..lanes]),
            position: Vectors { x: column(0), y: column(1), z: column(2) },
            heading: Vectors { x: column(3), y: column(4), z: column(5) },
            speed: column(6),
            stroke: column(7),
            turn: column(8),
            seen,
            vitals,
            obstacles: &[],
        }
    }

    #[inline(always)]
    pub fn vitals_of(&self, lane: usize) -> &Vitals {
        self.vitals.get(lane).unwrap_or(&Vitals::FRESH)
    }

    #[inline(always)]
    pub fn read(&self, field: impl Fn(&Vitals) -> f32) -> Floats<S> {
        let mut values = [field(&Vitals::FRESH); MAX_LANES];
        values.iter_mut().zip(self.vitals).for_each(|(value, vitals)| *value = field(vitals));
        Floats::<S>::from_slice(self.speed.token(), &values[..Floats::<S>::LEN])
    }

    #[inline(always)]
    pub fn trait_value(&self, context: &Context, which: Trait) -> Floats<S> {
        match context.mind.traits[which as usize] {
            [least, most] if least == most => splat(self.speed.token(), least),
            bounds => self.read(|vitals| vitals.trait_value(which, bounds)),
        }
    }

    #[inline(always)]
    pub fn unload(self) -> Moved {
        let (p, h) = (self.position, self.heading);
        let mut columns = [[0.0; MAX_LANES]; 9];
        for (column, values) in
            columns.iter_mut().zip([p.x, p.y, p.z, h.x, h.y, h.z, self.speed, self.stroke, self.turn])
        {
            values.store_slice(&mut column[..Floats::<S>::LEN]);
        }
        Moved(columns)
    }
}

impl Moved {
    #[inline(always)]
    pub fn store(&self, goals: &[u8; MAX_LANES], seen: &mut [Sighting], gaits: &mut [Gait]) {
        let [x, y, z, hx, hy, hz, speed, stroke, turn] = &self.0;
        for (lane, (seen, gait)) in seen.iter_mut().zip(gaits).enumerate().take(MAX_LANES) {
            seen.position = Vec3::new(x[lane], y[lane], z[lane]);
            seen.heading = Vec3::new(hx[lane], hy[lane], hz[lane]);
            (seen.speed, seen.goal) = (speed[lane], goals[lane]);
            *gait = Gait { stroke: stroke[lane], turn: turn[lane] };
        }
    }
}
