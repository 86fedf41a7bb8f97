//! One kind sorted by (cell, id): the order in which every sum over neighbours is taken.

use std::ops::Range;

use glam::{UVec3, Vec3};

use crate::cells::{CELLS_PER_BLOCK, Cells, SAMPLE_SIZE};
use crate::life::Sieve;
use crate::plan::IndexPlan;
use crate::random::Dice;
use crate::{CreatureId, Sighting};

/// Who is seen in a crowd.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub dice: Dice,
    pub exempt: &'a Sieve,
}

/// Spare entries after the last, so that the widest vector can be loaded from any place.
const PADDING: usize = 16;
/// Positions are copied out this many at a time, so that their cells can be worked out in vectors.
pub(crate) const STAGED: usize = 256;

#[derive(Default)]
pub(crate) struct Index {
    /// The first cell, and the number of cells, of the box that holds every entry. Only those are
    /// in `starts`, so a slab or a lone school costs no more than the water that it takes up.
    low: UVec3,
    span: UVec3,
    /// Where each cell's entries begin, and then where the last one's end.
    starts: Vec<u32>,
    /// For each entry, its place among the sightings.
    pub sources: Vec<u32>,
    /// For each entry, x, y and z.
    pub positions: [Vec<f32>; 3],
    /// For each sighting, its cell and its id.
    keys: Vec<u32>,
    ids: Vec<CreatureId>,
    /// Whether any creature that is about to be stepped looks in it.
    pub is_used: bool,
    pub observers: Vec<Observer>,
    /// The sightings that are sorted when the rest are left out, and their places among them all.
    chosen: (Vec<Sighting>, Vec<u32>),
}

impl Index {
    /// Sorts the sightings. If `own` is given, `observers` is filled with the first so many of them in
    /// that order, with those that a crowd's sample leaves out.
    #[inline(always)]
    pub fn build(
        &mut self,
        IndexPlan { cells, ordered, .. }: &IndexPlan,
        seen: &[Sighting],
        sample: Sample,
        mut own: Option<usize>,
    ) {
        self.sort_into_cells(cells, seen);
        let blocks = || self.starts.iter().step_by(CELLS_PER_BLOCK as usize);
        if blocks().zip(blocks().skip(1)).any(|(start, end)| end - start > cells.crowding_limit) {
            self.list_observers(own.take());
            self.thin(cells.crowding_limit, sample);
        }
        if *ordered {
            self.sort_by_id();
        }
        self.list_observers(own);
        self.copy_positions(seen);
    }

    /// The same, less the blocks that lie wholly within a stretch of x.
    #[inline(always)]
    pub fn build_without(
        &mut self,
        planned: &IndexPlan,
        seen: &[Sighting],
        sample: Sample,
        unseen: Range<f32>,
    ) {
        let block = |x: f32| planned.cells.at(Vec3::X * x).x;
        let first = if unseen.start.is_finite() { block(unseen.start) + 1 } else { 0 };
        let left_out = first..if unseen.end.is_finite() { block(unseen.end) } else { u32::MAX };
        let (mut some, mut places) = std::mem::take(&mut self.chosen);
        places.clear();
        places.extend(
            (0..)
                .zip(seen)
                .filter(|(_, one)| !left_out.contains(&block(one.position.x)))
                .map(|(place, _)| place),
        );
        some.clear();
        some.extend(places.iter().map(|&place| seen[place as usize]));
        self.build(planned, &some, sample, None);
        self.sources
            .iter_mut()
            .for_each(|source| *source = places.get(*source as usize).copied().unwrap_or(0));
        self.chosen = (some, places);
    }

    #[inline(always)]
    fn sort_into_cells(&mut self, cells: &Cells, seen: &[Sighting]) {
        let (mut low, mut high) = (cells.last, UVec3::ZERO);
        self.keys.resize(seen.len(), 0);
        self.ids.resize(seen.len(), CreatureId(0));
        let mut staged = [[0.0; 4]; STAGED];
        for ((keys, ids), seen) in
            self.keys.chunks_mut(STAGED).zip(self.ids.chunks_mut(STAGED)).zip(seen.chunks(STAGED))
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
        self.low = low.min(high).with_z(low.z.min(high.z) / CELLS_PER_BLOCK * CELLS_PER_BLOCK);
        self.span = high.with_z(high.z | (CELLS_PER_BLOCK - 1)) - self.low + 1;
        let (low, span) = (self.low, self.span);
        for key in &mut self.keys {
            let cell = UVec3::new(*key >> 22, *key >> 12 & 0x3ff, *key & 0xfff).wrapping_sub(low);
            *key = (cell.x * span.y + cell.y) * span.z + cell.z;
        }

        // A counting sort. Each count sits two places on, so that placing the entries moves each
        // start into its own place.
        self.starts.clear();
        self.starts.resize(span.element_product() as usize + 2, 0);
        let starts = &mut self.starts[..];
        for &key in &self.keys {
            starts[key as usize + 2] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        self.sources.resize(seen.len(), 0);
        let sources = &mut self.sources[..];
        for (source, &key) in self.keys.iter().enumerate() {
            let next = &mut starts[key as usize + 1];
            sources[*next as usize] = source as u32;
            *next += 1;
        }
        self.starts.pop();
    }

    #[inline(always)]
    fn sort_by_id(&mut self) {
        // Creatures keep last tick's order, so only the few that changed cell have to move.
        let (keys, ids, sources) = (&self.keys[..], &self.ids[..], &mut self.sources[..]);
        let rank = |source: u32| u64::from(keys[source as usize]) << 32 | u64::from(ids[source as usize].0);
        let mut highest = 0;
        for entry in 0..sources.len() {
            let source = sources[entry];
            let own = rank(source);
            if own < highest {
                let mut place = entry;
                while place > 0 && rank(sources[place - 1]) > own {
                    sources[place] = sources[place - 1];
                    place -= 1;
                }
                sources[place] = source;
            }
            highest = highest.max(own);
        }
    }

    #[inline(always)]
    fn copy_positions(&mut self, seen: &[Sighting]) {
        let (sources, entries) = (&self.sources, self.sources.len());
        self.positions.iter_mut().for_each(|axis| axis.resize(entries + PADDING, 0.0));
        let [xs, ys, zs] = &mut self.positions;
        for (((&source, x), y), z) in sources.iter().zip(xs).zip(ys).zip(zs) {
            (*x, *y, *z) = seen[source as usize].position.into();
        }
        self.sources.resize(entries + PADDING, 0);
    }

    /// Thins each overfull block to a sample. Who is kept depends only on the block's count, the creature's id and the dice.
    fn thin(&mut self, limit: u32, sample: Sample) {
        let cells_per_block = CELLS_PER_BLOCK as usize;
        let (mut kept, mut next) = (0, 0);
        for first in (0..self.starts.len() - 1).step_by(cells_per_block) {
            let count = self.starts[first + cells_per_block] - next;
            let highest_kept = if count > limit { u32::MAX / count * SAMPLE_SIZE } else { u32::MAX };
            for cell in first..first + cells_per_block {
                let end = self.starts[cell + 1];
                for entry in next..end {
                    let source = self.sources[entry as usize];
                    self.sources[kept] = source;
                    let id = self.ids[source as usize];
                    kept +=
                        usize::from((sample.dice.roll(id.0) <= highest_kept) | sample.exempt.may_hold(id));
                }
                next = end;
                self.starts[cell + 1] = kept as u32;
            }
        }
        self.sources.truncate(kept);
    }

    /// The stencil: in order, the entries of each row of cells in the box from `low` to `high`.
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

    /// An observer begins a new group if it is in another row than the last, or too far along the
    /// row to share its neighbours.
    fn list_observers(&mut self, own: Option<usize>) {
        let (Some(own), observers) = (own, &mut self.observers) else { return };
        const WIDEST_GAP: u32 = 2 * CELLS_PER_BLOCK;
        let (mut previous, mut row_end) = (0, 0);
        observers.clear();
        observers.extend(self.sources.iter().filter(|&&source| (source as usize) < own).map(|&source| {
            let key = self.keys[source as usize];
            let apart = key >= row_end || key - previous > WIDEST_GAP;
            if key >= row_end {
                row_end = (key / self.span.z + 1) * self.span.z;
            }
            previous = key;
            Observer(source << 1 | u32::from(apart))
        }));
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Observer(u32);

impl Observer {
    #[inline(always)]
    pub fn source(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub fn begins_group(self) -> bool {
        self.0 & 1 != 0
    }
}
