//! One kind sorted by (cell, id): the order in which every sum over neighbours is taken.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{UVec3, Vec3};
use rayon::prelude::*;

use crate::crowd::{CrowdSample, LeftOut, Sampled};
use crate::grid::{CELLS_PER_BLOCK, Grid};
use crate::plan::IndexPlan;
use crate::vector_level::dispatch;
use crate::{CreatureId, VectorLevel, VisibleState};

/// Spare entries after the last, so that the widest vector can be loaded starting at any entry.
const PADDING: usize = 16;
/// Positions are copied out this many at a time, so that their cells can be worked out in vectors.
pub(crate) const COPY_CHUNK: usize = 256;
/// The most entries that a thread takes at a time.
const THREAD_CHUNK: usize = 8192;

/// The creatures of one kind, sorted into the cells of one [`Grid`]. It is rebuilt in every tick.
#[derive(Default)]
pub(crate) struct SpatialIndex {
    /// The first cell, and the number of cells, of the box that holds every entry. Only those are
    /// in `starts`, so a slab or a lone school costs no more than the water that it takes up.
    low: UVec3,
    span: UVec3,
    /// Where each cell's entries begin, and then where the last one's end.
    starts: Vec<u32>,
    /// For each entry, its creature's slot in the list that was sorted.
    pub sources: Vec<u32>,
    /// For each entry, x, y and z.
    pub positions: [Vec<f32>; 3],
    /// Empty unless a block was thinned. Then, for each creature in that list, how many it stands for in a sum.
    /// Without this every crowded block would pull alike, and a school would be drawn to the grid's corners.
    pub weights: Vec<f32>,
    /// For each creature in that list, the number of its cell, and its id.
    keys: Vec<u32>,
    ids: Vec<CreatureId>,
    sampled: Sampled,
    /// Whether any creature that is about to be stepped looks in it.
    pub is_used: bool,
    /// The slab's own creatures in this index's order, if they are stepped in it.
    pub observers: Vec<Observer>,
    /// For [`Self::build_without`]: the creatures that are not left out, and their slots in the whole list.
    chosen: (Vec<VisibleState>, Vec<u32>),
}

impl SpatialIndex {
    /// Sorts `seen`. If `own` is given, `observers` is filled with the first `own` of them in sorted order,
    /// including any that a crowd's sample leaves out. `unsent` adds to the counts of this index's blocks.
    pub fn build(
        &mut self,
        level: VectorLevel,
        IndexPlan { cells, ordered, .. }: &IndexPlan,
        seen: &[VisibleState],
        (sample, unsent): (CrowdSample, impl Iterator<Item = LeftOut> + Clone),
        mut own: Option<usize>,
    ) {
        self.find_cells(level, cells, seen);
        let Self { starts, sources, keys, ids, weights, sampled, low, span, .. } = self;
        let all = || (0..).zip(keys.iter().copied());
        count_cells(starts, *span, all());
        weights.clear();
        let limit = cells.crowding_limit;
        let more = unsent.filter_map(|some| {
            let cell = cells.first_cell_of(some.block).wrapping_sub(*low);
            let key = cell.cmplt(*span).all().then(|| (cell.x * span.y + cell.y) * span.z + cell.z)?;
            Some(((key / CELLS_PER_BLOCK) as usize, some.count))
        });
        let is_crowded = more.clone().next().is_some() || block_counts(starts).any(|count| count > limit);
        if is_crowded {
            sampled.choose(level, (block_counts(starts), more), limit, (keys, ids), sample);
            weights.resize(seen.len(), 1.0);
            sampled.weigh(limit, keys, weights);
        }
        // Only the sample of a crowd is sorted, unless the whole of it is to be stepped in this order.
        if !is_crowded || own.is_some() {
            place_in_cells(starts, sources, all());
        }
        if is_crowded {
            list_observers(&mut self.observers, own.take(), sources, keys, span.z);
            let kept = || sampled.sources.iter().map(|&source| (source, keys[source as usize]));
            count_cells(starts, *span, kept());
            place_in_cells(starts, sources, kept());
        }
        if *ordered {
            sort_by_id(level, sources, keys, ids);
        }
        rayon::join(
            || list_observers(&mut self.observers, own, &self.sources, &self.keys, self.span.z),
            || copy_positions(&mut self.positions, &self.sources, seen),
        );
        self.sources.resize(self.sources.len() + PADDING, 0);
    }

    /// As [`Self::build`], but leaves out the blocks that lie wholly within the range `unseen` of x, and perhaps
    /// the drawings.
    pub fn build_without(
        &mut self,
        level: VectorLevel,
        planned: &IndexPlan,
        seen: &[VisibleState],
        (sample, unsent): (CrowdSample, impl Iterator<Item = LeftOut> + Clone),
        unseen: Range<f32>,
        without_drawings: bool,
    ) {
        let block = |x: f32| planned.cells.at(Vec3::X * x).x;
        let first = if unseen.start.is_finite() { block(unseen.start) + 1 } else { 0 };
        let left_out = first..if unseen.end.is_finite() { block(unseen.end) } else { u32::MAX };
        let (mut some, mut slots) = std::mem::take(&mut self.chosen);
        slots.clear();
        let is_kept = |(_, one): &(u32, &VisibleState)| {
            !(left_out.contains(&block(one.position.x)) || without_drawings && one.id.is_drawing())
        };
        slots.extend((0..).zip(seen).filter(is_kept).map(|(slot, _)| slot));
        some.clear();
        some.extend(slots.iter().map(|&slot| seen[slot as usize]));
        self.build(level, planned, &some, (sample, unsent), None);
        self.sources
            .iter_mut()
            .for_each(|source| *source = slots.get(*source as usize).copied().unwrap_or(0));
        if !self.weights.is_empty() {
            self.weights.resize(seen.len(), 1.0);
            for (chosen, &slot) in slots.iter().enumerate().rev() {
                self.weights[slot as usize] = self.weights[chosen];
            }
        }
        self.chosen = (some, slots);
    }

    /// Fills in the keys and the ids, and the box that holds them.
    fn find_cells(&mut self, level: VectorLevel, cells: &Grid, seen: &[VisibleState]) {
        self.keys.resize(seen.len(), 0);
        self.ids.resize(seen.len(), CreatureId(0));
        let shares = (
            self.keys.par_chunks_mut(THREAD_CHUNK),
            self.ids.par_chunks_mut(THREAD_CHUNK),
            seen.par_chunks(THREAD_CHUNK),
        );
        let (low, high) = (shares.into_par_iter())
            .map(|(keys, ids, seen)| dispatch!(level, _simd => pack_cells(cells, seen, keys, ids)))
            .reduce(|| (cells.last, UVec3::ZERO), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        self.low = low.min(high).with_z(low.z.min(high.z) / CELLS_PER_BLOCK * CELLS_PER_BLOCK);
        self.span = high.with_z(high.z | (CELLS_PER_BLOCK - 1)) - self.low + 1;
        let (low, span) = (self.low, self.span);
        dispatch!(level, _simd => for key in &mut self.keys {
            let cell = UVec3::new(*key >> 22, *key >> 12 & 0x3ff, *key & 0xfff).wrapping_sub(low);
            *key = (cell.x * span.y + cell.y) * span.z + cell.z;
        });
    }

    /// Visits, in order, the entries of each row of cells in the box from `low` to `high`.
    #[inline(always)]
    pub fn rows(&self, low: UVec3, high: UVec3, mut visit: impl FnMut(Range<usize>)) {
        let from = low.saturating_sub(self.low);
        let to = (high + 1).saturating_sub(self.low).min(self.span);
        if from.z >= to.z {
            return;
        }
        for x in from.x..to.x {
            for y in from.y..to.y {
                let row = (x * self.span.y + y) * self.span.z;
                visit(
                    self.starts[(row + from.z) as usize] as usize
                        ..self.starts[(row + to.z) as usize] as usize,
                );
            }
        }
    }
}

/// The first half of a counting sort of some sources with their keys. Each cell's count is kept two slots on, so
/// that placing the entries leaves each cell's start in its own slot.
fn count_cells(starts: &mut Vec<u32>, span: UVec3, entries: impl Iterator<Item = (u32, u32)>) {
    starts.clear();
    starts.resize(span.element_product() as usize + 2, 0);
    let counts = &mut starts[2..];
    entries.for_each(|(_, key)| counts[key as usize] += 1);
}

/// How many are in each block, between the two halves of the sort.
fn block_counts(starts: &[u32]) -> impl Iterator<Item = u32> {
    starts[2..].as_chunks::<{ CELLS_PER_BLOCK as usize }>().0.iter().map(|cells| cells.iter().sum())
}

/// The second half, with the same entries.
fn place_in_cells(starts: &mut Vec<u32>, sources: &mut Vec<u32>, entries: impl Iterator<Item = (u32, u32)>) {
    let mut total = 0;
    for start in starts.iter_mut() {
        total += *start;
        *start = total;
    }
    sources.resize(total as usize, 0);
    let (nexts, sources) = (&mut starts[1..], &mut sources[..]);
    for (source, key) in entries {
        let next = &mut nexts[key as usize];
        sources[*next as usize] = source;
        *next += 1;
    }
    starts.pop();
}

/// Packs the coordinates of each one's cell into its key. Returns the lowest and the highest of them.
#[inline(always)]
fn pack_cells(
    cells: &Grid,
    seen: &[VisibleState],
    keys: &mut [u32],
    ids: &mut [CreatureId],
) -> (UVec3, UVec3) {
    let (mut low, mut high, mut staged) = (cells.last, UVec3::ZERO, [[0.0; 4]; COPY_CHUNK]);
    for ((keys, ids), seen) in
        keys.chunks_mut(COPY_CHUNK).zip(ids.chunks_mut(COPY_CHUNK)).zip(seen.chunks(COPY_CHUNK))
    {
        for ((record, id), one) in staged.iter_mut().zip(ids).zip(seen) {
            (*record, *id) = (one.halves()[0], one.id);
        }
        for (key, &[x, y, z, _]) in keys.iter_mut().zip(&staged) {
            let cell = cells.at(Vec3::new(x, y, z));
            (low, high) = (low.min(cell), high.max(cell));
            *key = cell.x << 22 | cell.y << 12 | cell.z;
        }
    }
    (low, high)
}

/// Sorts the entries of each cell.
fn sort_by_id(level: VectorLevel, sources: &mut [u32], keys: &[u32], ids: &[CreatureId]) {
    if sources.len() > THREAD_CHUNK {
        let middle = keys[sources[sources.len() / 2] as usize];
        let cut = sources.partition_point(|&source| keys[source as usize] < middle);
        if cut > 0 {
            let (left, right) = sources.split_at_mut(cut);
            rayon::join(|| sort_by_id(level, left, keys, ids), || sort_by_id(level, right, keys, ids));
            return;
        }
    }
    // Creatures keep last tick's order, so only the cells that some have just entered need sorting.
    let rank = |source: u32| u64::from(keys[source as usize]) << 32 | u64::from(ids[source as usize].0);
    dispatch!(level, simd => {
        let (mut entry, mut previous, mut ranking) = (0, 0, Ranking::default());
        while let Some(&source) = sources.get(entry) {
            let own = rank(source);
            entry += 1;
            if own < previous {
                let is_in_cell = |other: &&u32| keys[**other as usize] == keys[source as usize];
                let first = entry - sources[..entry].iter().rev().take_while(is_in_cell).count();
                entry += sources[entry..].iter().take_while(is_in_cell).count();
                ranking.sort(simd, &mut sources[first..entry], ids);
            }
            previous = own;
        }
    });
}

/// Sorts a few sources by counting, for each, the ids that are lower than its own. That takes no branches.
struct Ranking {
    ids: [u32; Self::MOST + PADDING],
    sources: [u32; Self::MOST],
}

impl Default for Ranking {
    fn default() -> Self {
        Self { ids: [0; _], sources: [0; _] }
    }
}

impl Ranking {
    const MOST: usize = 256;

    #[inline(always)]
    fn sort<S: Simd>(&mut self, simd: S, sources: &mut [u32], ids: &[CreatureId]) {
        let (count, lanes) = (sources.len(), S::u32s::LEN);
        if count > Self::MOST {
            return sources.sort_unstable_by_key(|&source| ids[source as usize]);
        }
        for ((id, copy), &source) in self.ids.iter_mut().zip(&mut self.sources).zip(&*sources) {
            (*id, *copy) = (ids[source as usize].0, source);
        }
        for (first, unsorted) in (0..).step_by(lanes).zip(self.sources[..count].chunks(lanes)) {
            let own = S::u32s::from_slice(simd, &self.ids[first..first + lanes]);
            let mut ranks = S::u32s::splat(simd, 0);
            for &other in &self.ids[..count] {
                ranks = own.simd_gt(other).select(ranks + 1, ranks);
            }
            for (&rank, &source) in ranks.as_slice().iter().zip(unsorted) {
                sources[rank as usize] = source;
            }
        }
    }
}

fn copy_positions(positions: &mut [Vec<f32>; 3], sources: &[u32], seen: &[VisibleState]) {
    positions.iter_mut().for_each(|axis| axis.resize(sources.len() + PADDING, 0.0));
    let [xs, ys, zs] = positions.each_mut().map(|axis| axis.par_chunks_mut(THREAD_CHUNK));
    (sources.par_chunks(THREAD_CHUNK), xs, ys, zs).into_par_iter().for_each(|(sources, xs, ys, zs)| {
        for (((&source, x), y), z) in sources.iter().zip(xs).zip(ys).zip(zs) {
            (*x, *y, *z) = seen[source as usize].position.into();
        }
    });
}

/// Lists the slab's own creatures in the index's order. One begins a new group if it is in another row than
/// the one before, or too far along the row to share its neighbours.
fn list_observers(
    observers: &mut Vec<Observer>,
    own: Option<usize>,
    sources: &[u32],
    keys: &[u32],
    row: u32,
) {
    const WIDEST_GAP: u32 = 2 * CELLS_PER_BLOCK;
    let Some(own) = own else { return };
    let (mut previous, mut row_end) = (0, 0);
    observers.clear();
    observers.extend(sources.iter().filter(|&&source| (source as usize) < own).map(|&source| {
        let key = keys[source as usize];
        let apart = key >= row_end || key - previous > WIDEST_GAP;
        if key >= row_end {
            row_end = (key / row + 1) * row;
        }
        previous = key;
        Observer::new(source, apart)
    }));
}

/// A creature that is to be stepped: its source index, and in the lowest bit whether it is too far from
/// the one before it to share its group of close neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Observer(u32);

impl Observer {
    #[inline(always)]
    pub fn new(source: u32, begins_group: bool) -> Self {
        Self(source << 1 | u32::from(begins_group))
    }

    #[inline(always)]
    pub fn source(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub fn begins_group(self) -> bool {
        self.0 & 1 != 0
    }
}
