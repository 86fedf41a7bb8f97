//! The last step of building an index, which puts each cell in order of id and copies the positions.

use fearless_simd::prelude::*;

use crate::VectorLevel;
use crate::lanes::U32s;
use crate::places::{Places, THREAD_CHUNK};
use crate::vector_level::dispatch;

/// Entries that are in order of their cells.
pub(super) struct Sorting<'a> {
    pub level: VectorLevel,
    /// The slot, cell and id of each entry.
    pub by_cell: &'a [[u32; 3]],
    pub starts: &'a [u32],
    pub places: &'a Places,
    pub by_id: bool,
}

/// The entries of some whole cells.
pub(super) struct Sorted<'a> {
    pub sources: &'a mut [u32],
    pub positions: [&'a mut [f32]; 3],
}

impl Sorting<'_> {
    /// Fills in the entries from `first` on.
    pub fn fill(&self, first: usize, Sorted { sources, positions: [xs, ys, zs] }: Sorted) {
        let entries = &self.by_cell[first..][..sources.len()];
        let cut = entries
            .get(entries.len() / 2)
            .map_or(0, |&[_, cell, _]| self.starts[cell as usize] as usize - first);
        if entries.len() > THREAD_CHUNK && cut > 0 {
            let (sources, [xs, ys, zs]) =
                (sources.split_at_mut(cut), [xs, ys, zs].map(|axis| axis.split_at_mut(cut)));
            rayon::join(
                || self.fill(first, Sorted { sources: sources.0, positions: [xs.0, ys.0, zs.0] }),
                || self.fill(first + cut, Sorted { sources: sources.1, positions: [xs.1, ys.1, zs.1] }),
            );
            return;
        }
        if self.by_id {
            dispatch!(self.level, simd => self.rank(simd, first, sources));
        } else {
            sources.iter_mut().zip(entries).for_each(|(source, entry)| *source = entry[0]);
        }
        let [all_xs, all_ys, all_zs] =
            self.places.positions.each_ref().map(|axis| &axis[..self.places.count]);
        for (((&source, x), y), z) in sources.iter().zip(xs).zip(ys).zip(zs) {
            (*x, *y, *z) = (all_xs[source as usize], all_ys[source as usize], all_zs[source as usize]);
        }
    }

    /// Places each entry by counting the lower ids in its cell, which takes few branches.
    #[inline(always)]
    fn rank<S: Simd>(&self, simd: S, first: usize, sources: &mut [u32]) {
        for entries in self.by_cell[first..][..sources.len()].chunks(U32s::<S>::LEN) {
            let (mut cells, mut ids) = (U32s::<S>::splat(simd, 0), U32s::<S>::splat(simd, 0));
            for (lane, &[_, cell, id]) in entries.iter().enumerate() {
                (cells[lane], ids[lane]) = (cell, id);
            }
            let (lowest, highest) = (entries[0][1] as usize, entries[entries.len() - 1][1] as usize);
            let mut ranks = U32s::<S>::splat(simd, 0);
            for &[_, cell, id] in
                &self.by_cell[self.starts[lowest] as usize..self.starts[highest + 1] as usize]
            {
                ranks = (cells.simd_eq(cell) & ids.simd_gt(id)).select(ranks + 1, ranks);
            }
            for (&[slot, cell, _], &rank) in entries.iter().zip(ranks.as_slice()) {
                sources[(self.starts[cell as usize] + rank) as usize - first] = slot;
            }
        }
    }
}
