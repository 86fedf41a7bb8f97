//! One kind sorted by (cell, id): the order in which every sum over neighbours is taken.

mod crowds;
mod entries;
mod sorting;

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;
use glam::UVec3;
use models::Bounds;

use self::crowds::Crowds;
pub(crate) use self::entries::{COPY_CHUNK, Unwanted};
use self::entries::{Entries, grow};
use self::sorting::{Sorted, Sorting};
use crate::VectorLevel;
use crate::crowd::LeftOut;
use crate::grid::CellBox;
use crate::lanes::{MAX_LANES, U32s, scan};
use crate::places::Places;
use crate::plan::IndexPlan;
use crate::vector_level::dispatch;

/// The creatures of one kind, sorted into the cells of one [grid](crate::grid). It is rebuilt in every tick. Its lists of
/// entries have a vector to spare at their ends.
#[derive(Default)]
pub(crate) struct SpatialIndex {
    /// The box that holds every entry. Only its cells are in `starts`, so a slab or a lone school costs no more
    /// than the water that it takes up.
    cells: CellBox,
    /// Where each cell's entries begin, and then where the last one's end.
    starts: Vec<u32>,
    /// For each entry, its creature's slot in its kind's arrays.
    pub sources: Vec<u32>,
    /// For each entry, x, y and z.
    pub positions: [Vec<f32>; 3],
    /// If any block was thinned: for the slot of each entry, how many it stands for in a sum. Without this every
    /// crowded block would pull alike, and a school would be drawn to the grid's corners.
    weights: Vec<f32>,
    is_thinned: bool,
    /// Whether any creature that is about to decide looks in it.
    pub is_used: bool,
    /// The slots of the slab's own creatures in this index's order, if they decide in it.
    pub order: Vec<u32>,
}

/// Working memory for a sort, which a thread's indexes share.
#[derive(Default)]
struct Scratch {
    /// The creatures that are to be sorted, and then the slot, cell and id of each in order of their cells.
    unsorted: Entries,
    by_cell: Vec<[u32; 3]>,
    crowds: Crowds,
}

thread_local! {
    /// A thread that waits in one sort may take up another, so it can need several.
    static SCRATCH: RefCell<Vec<Scratch>> = const { RefCell::new(Vec::new()) };
}

impl SpatialIndex {
    /// Sorts a kind. If `own` is given, `order` is filled with its first `own` slots, including any that a crowd's
    /// sample leaves out. If there are `views`, only the blocks that touch one are needed. `unsent` adds to the
    /// counts of this index's blocks.
    pub fn build(
        &mut self,
        level: VectorLevel,
        IndexPlan { cells: grid, ordered, .. }: &IndexPlan,
        places: &Places,
        (unwanted, views): (Unwanted, Option<impl Iterator<Item = Bounds>>),
        unsent: impl Iterator<Item = LeftOut>,
        mut own: Option<usize>,
    ) {
        let Scratch { mut unsorted, mut by_cell, mut crowds } =
            SCRATCH.with_borrow_mut(Vec::pop).unwrap_or_default();
        self.cells = CellBox::around(grid, &places.bounds(!unwanted.drawings));
        dispatch!(level, simd => unsorted.list(simd, (grid, &self.cells), places, &unwanted));
        self.count_cells(&unsorted);

        let counts = &self.starts[2..][..self.cells.count()];
        let thinning = crowds.survey(level, (grid, &self.cells), counts, unsent, views);
        self.is_thinned = thinning.has_crowds;
        if thinning.leaves_any_out {
            if let Some(own) = own.take() {
                self.place_in_cells(level, places, &unsorted, &mut by_cell);
                list_own(&mut self.order, by_cell[..unsorted.count].iter().map(|entry| entry[0]), own);
            }
            dispatch!(level, simd => crowds.thin(simd, &mut unsorted, &places.rolls));
            self.count_cells(&unsorted);
        }
        if self.is_thinned {
            self.weights.resize(places.count, 1.0);
            crowds.weigh(grid.crowding_limit, &unsorted, &mut self.weights);
        }
        self.place_in_cells(level, places, &unsorted, &mut by_cell);

        let count = unsorted.count;
        self.sources.resize(count + MAX_LANES, 0);
        self.positions.iter_mut().for_each(|axis| axis.resize(count + MAX_LANES, 0.0));
        let sorted = Sorted {
            sources: &mut self.sources[..count],
            positions: self.positions.each_mut().map(|axis| &mut axis[..count]),
        };
        Sorting { level, by_cell: &by_cell, starts: &self.starts, places, by_id: *ordered }.fill(0, sorted);
        if let Some(own) = own {
            list_own(&mut self.order, self.sources[..count].iter().copied(), own);
        }
        SCRATCH.with_borrow_mut(|spare| spare.push(Scratch { unsorted, by_cell, crowds }));
    }

    /// Empty, or for the slot of each entry, how many it stands for.
    pub fn weights(&self) -> &[f32] {
        if self.is_thinned { &self.weights } else { &[] }
    }

    /// The first half of a counting sort. Each cell's count is kept two places on, so that placing the entries
    /// leaves each cell's start in its own place.
    fn count_cells(&mut self, unsorted: &Entries) {
        self.starts.clear();
        self.starts.resize((self.cells.count() + 2).next_multiple_of(MAX_LANES), 0);
        let counts = &mut self.starts[2..];
        unsorted.cells[..unsorted.count].iter().for_each(|&cell| counts[cell as usize] += 1);
    }

    /// The second half.
    fn place_in_cells(
        &mut self,
        level: VectorLevel,
        places: &Places,
        unsorted: &Entries,
        by_cell: &mut Vec<[u32; 3]>,
    ) {
        dispatch!(level, simd => add_up(simd, &mut self.starts));
        grow(by_cell, unsorted.count);
        let (nexts, by_cell, ids) = (&mut self.starts[1..], &mut by_cell[..], &places.ids[..]);
        for (slot, cell) in unsorted.iter() {
            by_cell[nexts[cell] as usize] = [slot as u32, cell as u32, ids[slot]];
            nexts[cell] += 1;
        }
    }

    /// How many rows of cells it has.
    pub fn row_count(&self) -> usize {
        (self.cells.span.x * self.cells.span.y) as usize
    }

    /// Visits, in order, the entries of each row of cells in the box from `low` to `high`.
    #[inline(always)]
    pub fn rows(&self, low: UVec3, high: UVec3, mut visit: impl FnMut(Range<u32>)) {
        self.cells.rows(
            low,
            high,
            #[inline(always)]
            |row| visit(self.starts[row.start]..self.starts[row.end]),
        );
    }
}

/// Turns counts into running totals. There must be a whole number of vectors.
#[inline(always)]
fn add_up<S: Simd>(simd: S, counts: &mut [u32]) {
    let (lanes, mut total) = (U32s::<S>::LEN, 0);
    for counts in counts.chunks_exact_mut(lanes) {
        let sums = scan(
            U32s::<S>::from_slice(simd, counts),
            0,
            #[inline(always)]
            |a, b| a + b,
        );
        (sums + total).store_slice(counts);
        total += sums[lanes - 1];
    }
}

fn list_own(order: &mut Vec<u32>, slots: impl ExactSizeIterator<Item = u32>, own: usize) {
    order.clear();
    if slots.len() == own {
        order.extend(slots);
    } else {
        order.extend(slots.filter(|&slot| (slot as usize) < own));
    }
}
