//! Creatures of one species, loaded into the lanes and stored again.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::lanes::{Floats, MAX_LANES, Vectors, Words};
use crate::{Inner, Sighting};

#[derive(Clone, Copy)]
pub(super) struct Batch<S: Simd> {
    pub id: Words<S>,
    pub position: Vectors<S>,
    pub heading: Vectors<S>,
    pub speed: Floats<S>,
    pub stroke: Floats<S>,
    pub turn: Floats<S>,
}

impl<S: Simd> Batch<S> {
    /// Lanes past the last creature hold zeros, and their results are never stored.
    #[inline(always)]
    pub fn load(simd: S, seen: &[Sighting], inner: &[Inner]) -> Self {
        let mut ids = [0; MAX_LANES];
        let mut columns = [[0.0; MAX_LANES]; 9];
        for (lane, (seen, inner)) in seen.iter().zip(inner).enumerate().take(MAX_LANES) {
            let (p, h) = (seen.position, seen.heading);
            let row = [p.x, p.y, p.z, h.x, h.y, h.z, seen.speed, inner.stroke, inner.turn];
            for (column, value) in columns.iter_mut().zip(row) {
                column[lane] = value;
            }
            ids[lane] = seen.id.0;
        }
        let lanes = Floats::<S>::LEN;
        let column = |c: usize| Floats::<S>::from_slice(simd, &columns[c][..lanes]);
        Self {
            id: Words::<S>::from_slice(simd, &ids[..lanes]),
            position: Vectors { x: column(0), y: column(1), z: column(2) },
            heading: Vectors { x: column(3), y: column(4), z: column(5) },
            speed: column(6),
            stroke: column(7),
            turn: column(8),
        }
    }

    #[inline(always)]
    pub fn store(&self, seen: &mut [Sighting], inner: &mut [Inner]) {
        let (p, h) = (&self.position, &self.heading);
        for (lane, (seen, inner)) in seen.iter_mut().zip(inner).enumerate().take(Floats::<S>::LEN) {
            seen.position = Vec3::new(p.x[lane], p.y[lane], p.z[lane]);
            seen.heading = Vec3::new(h.x[lane], h.y[lane], h.z[lane]);
            seen.speed = self.speed[lane];
            inner.stroke = self.stroke[lane];
            inner.turn = self.turn[lane];
        }
    }
}
