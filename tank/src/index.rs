//! One kind sorted by (cell, id): the order in which every sum over neighbours is taken.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{UVec3, Vec3};
use models::Bounds;

use crate::VectorLevel;
use crate::crowd::{Crowds, LeftOut};
use crate::drawing::DRAWING_IDS;
use crate::grid::{CellBox, Grid};
use crate::lanes::{MAX_LANES, U32s, lane_numbers, scan};
use crate::places::{Places, THREAD_CHUNK};
use crate::plan::IndexPlan;
use crate::vector_level::dispatch;

/// Creatures are taken this many at a time, so that their cells can be worked out in vectors.
pub(crate) const COPY_CHUNK: usize = 256;

/// The creatures of one kind, sorted into the cells of one [`Grid`]. It is rebuilt in every tick. Its lists of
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
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// Some creatures' slots, and the numbers of their cells.
#[derive(Default)]
pub(crate) struct Entries {
    pub count: usize,
    pub slots: Vec<u32>,
    pub cells: Vec<u32>,
}

impl Entries {
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.slots[..self.count].iter().zip(&self.cells).map(|(&slot, &cell)| (slot as usize, cell as usize))
    }

    /// Adds the lanes of `mask`. There must be room for a whole vector.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, slots: U32s<S>, cells: U32s<S>, mask: S::mask32s) {
        let to = self.count..self.count + U32s::<S>::LEN;
        slots.compress(mask).store_slice(&mut self.slots[to.clone()]);
        cells.compress(mask).store_slice(&mut self.cells[to]);
        self.count += mask.to_bitmask().count_ones() as usize;
    }
}

/// Which of a kind an index need not have.
pub(crate) struct Wanted<B> {
    /// The blocks that lie wholly within this range of x.
    pub not_within: Range<f32>,
    pub without_drawings: bool,
    /// If given, the blocks that touch none of these boxes.
    pub only_near: Option<B>,
}

impl SpatialIndex {
    /// Sorts a kind. If `own` is given, `order` is filled with its first `own` slots, including any that a crowd's
    /// sample leaves out. `unsent` adds to the counts of this index's blocks.
    pub fn build(
        &mut self,
        level: VectorLevel,
        IndexPlan { cells: grid, ordered, .. }: &IndexPlan,
        places: &Places,
        wanted: Wanted<impl Iterator<Item = Bounds>>,
        unsent: impl Iterator<Item = LeftOut>,
        mut own: Option<usize>,
    ) {
        let Scratch { mut unsorted, mut by_cell, mut crowds } = SCRATCH.take();
        self.cells = CellBox::around(grid, &places.bounds(!wanted.without_drawings));
        let block = |x: f32| grid.at(Vec3::X * x).x;
        let Range { start, end } = wanted.not_within;
        let unwanted = if start.is_finite() { block(start) + 1 } else { 0 }..if end.is_finite() {
            block(end)
        } else {
            u32::MAX
        };
        let highest_id = if wanted.without_drawings { DRAWING_IDS } else { u32::MAX };
        dispatch!(level, simd => self.find_cells(simd, grid, places, unwanted.clone(), highest_id, &mut unsorted));
        self.count_cells(&unsorted);

        let counts = &self.starts[2..][..self.cells.count()];
        let thinning = crowds.survey(level, (grid, &self.cells), counts, unsent, wanted.only_near);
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
        SCRATCH.set(Scratch { unsorted, by_cell, crowds });
    }

    /// Empty, or for the slot of each entry, how many it stands for.
    pub fn weights(&self) -> &[f32] {
        if self.is_thinned { &self.weights } else { &[] }
    }

    /// Lists those that are wanted, with their cells.
    #[inline(always)]
    fn find_cells<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        places: &Places,
        unwanted_x: Range<u32>,
        highest_id: u32,
        unsorted: &mut Entries,
    ) {
        const UNWANTED: u32 = u32::MAX;
        let (cells, lanes) = (&self.cells, U32s::<S>::LEN);
        unsorted.count = 0;
        grow(&mut unsorted.slots, places.count + MAX_LANES);
        grow(&mut unsorted.cells, places.count + MAX_LANES);
        let (grid, cells, mut numbers) = (*grid, *cells, [UNWANTED; COPY_CHUNK + MAX_LANES]);
        for first in (0..places.count).step_by(COPY_CHUNK) {
            let (count, [xs, ys, zs]) = (COPY_CHUNK.min(places.count - first), &places.positions);
            let each = xs[first..].iter().zip(&ys[first..]).zip(&zs[first..]).zip(&places.ids[first..]);
            for (number, (((&x, &y), &z), &id)) in numbers[..count].iter_mut().zip(each) {
                let cell = grid.at(Vec3::new(x, y, z));
                let is_wanted =
                    ((cell.x < unwanted_x.start) | (cell.x >= unwanted_x.end)) & (id <= highest_id);
                *number = if is_wanted { cells.number(cell) } else { UNWANTED };
            }
            numbers[count..count + MAX_LANES].fill(UNWANTED);
            for at in (0..count).step_by(lanes) {
                let cells = U32s::<S>::from_slice(simd, &numbers[at..at + lanes]);
                unsorted.push::<S>(lane_numbers(simd) + (first + at) as u32, cells, cells.simd_ne(UNWANTED));
            }
        }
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

/// Makes a list at least this long. What it holds is to be overwritten.
fn grow<T: Copy + Default>(list: &mut Vec<T>, length: usize) {
    list.resize(list.len().max(length), T::default());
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

/// The last step of the sort, which puts each cell in order of id and copies the positions.
struct Sorting<'a> {
    level: VectorLevel,
    /// The slot, cell and id of each entry.
    by_cell: &'a [[u32; 3]],
    starts: &'a [u32],
    places: &'a Places,
    by_id: bool,
}

/// The entries of some whole cells.
struct Sorted<'a> {
    sources: &'a mut [u32],
    positions: [&'a mut [f32]; 3],
}

impl Sorting<'_> {
    /// Fills in the entries from `first` on.
    fn fill(&self, first: usize, Sorted { sources, positions: [xs, ys, zs] }: Sorted) {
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
