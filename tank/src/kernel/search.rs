//! Finds the candidates for a group of observers: whatever is within range of the box around them.

use fearless_simd::prelude::*;
use models::Bounds;

use super::StepContext;
use super::lanes::{Floats, Mask, U32s, Vectors, splat};
use crate::grid::reach_m;
use crate::plan::NeighbourPass;

/// Working memory. Each stage is a loop of its own over the last one's list, which keeps the
/// processor from waiting on one vector's result to know where the next one's goes.
#[derive(Default)]
pub(super) struct Search {
    chunks: Vec<RowChunk>,
    found: Vec<u32>,
}

/// One vector's worth of a row in the index.
#[derive(Clone, Copy, Default)]
struct RowChunk {
    first: u32,
    /// A bit for each entry that is still a candidate.
    kept: u32,
}

impl Search {
    /// The slots of the pass's targets that are within its range of `bounds`, in the index's order.
    #[inline(always)]
    pub fn candidates<S: Simd>(
        &mut self,
        simd: S,
        context: &StepContext,
        pass: &NeighbourPass,
        bounds: &Bounds,
    ) -> &[u32] {
        let (index, cells) = (&context.indexes[pass.index], &context.plan.indexes[pass.index].cells);
        let lanes = Floats::<S>::LEN;
        let reach = bounds.grown(reach_m(pass.range_m, &context.world.tank));
        let chunks = &mut self.chunks;
        chunks.clear();
        index.rows(
            cells.at(reach.min),
            cells.at(reach.max),
            #[inline(always)]
            |row| {
                let mut first = row.start;
                while first < row.end {
                    chunks.push(RowChunk {
                        first: first as u32,
                        kept: (1 << (row.end - first).min(lanes)) - 1,
                    });
                    first += lanes;
                }
            },
        );

        let (low, high) = (Vectors::splat(simd, bounds.min), Vectors::splat(simd, bounds.max));
        let range2 = splat(simd, pass.range_m * pass.range_m);
        let [xs, ys, zs] = index.positions.each_ref().map(Vec::as_slice);
        for chunk in chunks.iter_mut() {
            let at = chunk.first as usize..chunk.first as usize + lanes;
            let x = Floats::<S>::from_slice(simd, &xs[at.clone()]);
            let y = Floats::<S>::from_slice(simd, &ys[at.clone()]);
            let z = Floats::<S>::from_slice(simd, &zs[at]);
            // Rounding is monotonic, so no observer's own squared distance comes out less than this.
            let gap = Vectors::<S> {
                x: x - x.max(low.x).min(high.x),
                y: y - y.max(low.y).min(high.y),
                z: z - z.max(low.z).min(high.z),
            };
            chunk.kept &= gap.length2().simd_lt(range2).to_bitmask() as u32;
        }

        if self.found.len() < chunks.len() * lanes {
            self.found.resize(chunks.len() * lanes, 0);
        }
        let (sources, found) = (&index.sources[..], &mut self.found[..]);
        let mut count = 0;
        for &RowChunk { first, kept } in chunks.iter() {
            let entries = U32s::<S>::from_slice(simd, &sources[first as usize..first as usize + lanes]);
            entries
                .compress(Mask::<S>::from_bitmask(simd, kept.into()))
                .store_slice(&mut found[count..count + lanes]);
            count += kept.count_ones() as usize;
        }
        // Only its own species sees a drawing.
        if pass.target != context.mind.kind && context.has_drawings(pass.target) {
            let targets = &context.by_kind[pass.target.index()].seen;
            for entry in 0..std::mem::take(&mut count) {
                found[count] = found[entry];
                count += usize::from(!targets[found[entry] as usize].id.is_drawing());
            }
        }
        &found[..count]
    }
}
