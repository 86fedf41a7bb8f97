//! Finds the candidates for a group of observers: whatever is within range of the box around them.

use fearless_simd::prelude::*;
use models::Bounds;

use super::{Scene, StepContext};
use crate::grid::reach_m;
use crate::lanes::{Floats, MAX_LANES, Mask, U32s, Vectors, lane_numbers, splat};
use crate::plan::NeighbourPass;

/// Working memory. Each stage is a loop of its own over the last one's list, which keeps the
/// processor from waiting on one vector's result to know where the next one's goes.
#[derive(Default)]
pub(super) struct Search {
    /// For each vector's worth of a row in the index: its first entry, and which of its entries are candidates.
    firsts: Vec<u32>,
    kept: Vec<u32>,
    found: Vec<u32>,
}

impl Search {
    /// The slots of the pass's targets that are within its range of `bounds`, in the index's order.
    #[inline(always)]
    pub fn candidates<S: Simd>(
        &mut self,
        simd: S,
        context: &StepContext,
        scene: &Scene,
        pass: &NeighbourPass,
        bounds: &Bounds,
    ) -> &[u32] {
        let (index, cells) = (&scene.indexes[pass.index], &context.plan.indexes[pass.index].cells);
        let lanes = Floats::<S>::LEN;
        let reach = bounds.grown(reach_m(pass.range_m, &context.world.tank));
        let (Self { firsts, kept, found }, mut chunks) = (self, 0);
        // Each entry is in one chunk, and each row that has any may leave one partly filled.
        let most = index.sources.len() / lanes + index.row_count().min(index.sources.len()) + MAX_LANES;
        if firsts.len() < most {
            firsts.resize(most, 0);
            kept.resize(most, 0);
        }
        let (firsts, kept) = (&mut firsts[..most], &mut kept[..most]);
        let steps = lane_numbers(simd) * lanes as u32;
        index.rows(
            cells.at(reach.min),
            cells.at(reach.max),
            #[inline(always)]
            |row| {
                // A vector of chunks is written at once, however few are needed, so the length takes no branch.
                let mut first = row.start;
                loop {
                    let starts = steps + first;
                    let left = (U32s::<S>::splat(simd, row.end) - starts).min(lanes as u32);
                    starts.store_slice(&mut firsts[chunks..chunks + lanes]);
                    ((U32s::<S>::splat(simd, 1) << left) - 1).store_slice(&mut kept[chunks..chunks + lanes]);
                    chunks += ((row.end - first) as usize).div_ceil(lanes).min(lanes);
                    first += (lanes * lanes) as u32;
                    if first >= row.end {
                        break;
                    }
                }
            },
        );
        let (firsts, kept) = (&firsts[..chunks], &mut kept[..chunks]);

        let (low, high) = (Vectors::splat(simd, bounds.min), Vectors::splat(simd, bounds.max));
        let range2 = splat(simd, pass.range_m * pass.range_m);
        let [xs, ys, zs] = index.positions.each_ref().map(Vec::as_slice);
        let (ys, zs) = (&ys[..xs.len()], &zs[..xs.len()]);
        for (&first, kept) in firsts.iter().zip(&mut *kept) {
            let at = first as usize..first as usize + lanes;
            let x = Floats::<S>::from_slice(simd, &xs[at.clone()]);
            let y = Floats::<S>::from_slice(simd, &ys[at.clone()]);
            let z = Floats::<S>::from_slice(simd, &zs[at]);
            // Rounding is monotonic, so no observer's own squared distance comes out less than this.
            let gap = Vectors::<S> {
                x: x - x.max(low.x).min(high.x),
                y: y - y.max(low.y).min(high.y),
                z: z - z.max(low.z).min(high.z),
            };
            *kept &= gap.length2().simd_lt(range2).to_bitmask() as u32;
        }

        if found.len() < chunks * lanes {
            found.resize(chunks * lanes, 0);
        }
        let (sources, found) = (&index.sources[..], &mut found[..]);
        let mut count = 0;
        for (&first, &kept) in firsts.iter().zip(&*kept) {
            let entries = U32s::<S>::from_slice(simd, &sources[first as usize..first as usize + lanes]);
            entries
                .compress(Mask::<S>::from_bitmask(simd, kept.into()))
                .store_slice(&mut found[count..count + lanes]);
            count += kept.count_ones() as usize;
        }
        // Only its own species sees a drawing.
        if pass.target != context.mind.kind && context.has_drawings(pass.target) {
            let targets = &scene.by_kind[pass.target.index()].seen;
            for entry in 0..std::mem::take(&mut count) {
                found[count] = found[entry];
                count += usize::from(!targets[found[entry] as usize].id.is_drawing());
            }
        }
        &found[..count]
    }
}
