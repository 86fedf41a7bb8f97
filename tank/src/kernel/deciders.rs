//! A run of creatures that decide in this tick, copied into columns.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::batch::{Batch, trait_value};
use super::columns::{Column, Members};
use super::near_obstacles::NearObstacles;
use super::subset::{MAX_RUN, Subset};
use super::tally::Observers;
use super::{Scene, StepContext, drawn, piloted};
use crate::creature::CreatureArrays;
use crate::lanes::{Floats, Lanes, LanesBox, STAGED, U32s, Vectors, out_of_line, roll, unzip};
use crate::plan::NeighbourPass;
use crate::prefetch::prefetch_slot;
use crate::{VisibleState, Vitals};
use models::Trait;

/// What most rules read of each decider.
#[derive(Default)]
pub(super) struct DeciderColumns {
    pub position: [Column<f32>; 3],
    pub heading: [Column<f32>; 3],
    pub id: Column<u32>,
    pub goal: Column<u32>,
    pub rest_ticks: Column<u32>,
    /// The id that each is chasing, or `u32::MAX`.
    pub lock: Column<u32>,
    /// Four genes to a word.
    pub genes: [Column<u32>; 2],
    /// The squares of each one's range of sight, and of its `fish_distance`.
    pub sight_range2: Column<f32>,
    fish_distance2: Column<f32>,
    /// For each, and for all together, a bit for each index that may have something near it.
    near: [Column<u32>; 2],
    near_any: u64,
    pub obstacles: NearObstacles,
}

/// The deciders, and the tank that they look at.
pub(super) struct Deciders<'a> {
    pub context: &'a StepContext<'a>,
    pub scene: &'a Scene<'a>,
    /// Where each is in its kind's arrays.
    slots: &'a [u32],
    /// The slots of the next run, and how many of them have been fetched.
    upcoming: &'a [u32],
    fetched: Cell<usize>,
    arrays: &'a CreatureArrays,
    pub columns: &'a DeciderColumns,
    pub all: Subset,
    /// Those that visitors steer, and those that are visitors' drawings.
    pub piloted: Subset,
    pub drawn: Subset,
}

impl<'a> Deciders<'a> {
    #[inline(always)]
    pub fn load<S: Simd>(
        simd: S,
        context: &'a StepContext<'a>,
        scene: &'a Scene<'a>,
        (slots, upcoming): (&'a [u32], &'a [u32]),
        columns: &'a mut DeciderColumns,
    ) -> Self {
        let (arrays, lanes) = (&scene.by_kind[context.mind.kind.index()], Floats::<S>::LEN);
        let (mut piloted, mut drawn, mut around) = (Subset::NONE, Subset::NONE, LanesBox::empty(simd));
        let [mut fronts, mut backs] = [[[0.0; 4]; STAGED]; 2];
        let mut private = [private_record(&Vitals::FRESH); STAGED];
        for (first, slots) in (0..).step_by(STAGED).zip(slots.chunks(STAGED)) {
            let records = fronts.iter_mut().zip(&mut backs).zip(&mut columns.goal.0[first..]);
            for (((front, back), goal), &slot) in records.zip(slots) {
                let seen = &arrays.seen[slot as usize];
                ([*front, *back], *goal) = (*seen.halves(), seen.goal.into());
            }
            if arrays.needs_vitals {
                for (record, &slot) in private.iter_mut().zip(slots) {
                    *record = private_record(&arrays.vitals[slot as usize]);
                }
            }
            for staged in (0..slots.len()).step_by(lanes) {
                let (member, used) = (first + staged, Lanes::first(lanes.min(slots.len() - staged)));
                let [x, y, z, _] = unzip(simd, &fronts[staged..]);
                let [hx, hy, hz, id] = unzip(simd, &backs[staged..]);
                let [low_genes, high_genes, rest_ticks, lock] = unzip(simd, &private[staged..]);
                let id: U32s<S> = id.to_bits();
                for (column, values) in
                    columns.position.iter_mut().chain(&mut columns.heading).zip([x, y, z, hx, hy, hz])
                {
                    column.store(member, values);
                }
                columns.id.store(member, id);
                columns.genes[0].store(member, low_genes.to_bits());
                columns.genes[1].store(member, high_genes.to_bits());
                columns.rest_ticks.store(member, rest_ticks.to_bits());
                columns.lock.store(member, lock.to_bits());
                let genes = [low_genes.to_bits(), high_genes.to_bits()];
                let eye_m = trait_value::<S>(context, Trait::Sight, genes) * context.mind.eye_range_m;
                let room = trait_value::<S>(context, Trait::FishDistance, genes);
                columns.sight_range2.store(member, eye_m * eye_m);
                columns.fish_distance2.store(member, room * room);
                piloted.insert(member, piloted::lanes::<S>(context, id) & used);
                drawn.insert(member, drawn::lanes::<S>(context, id) & used);
                around.include(Vectors { x, y, z }, used);
            }
        }
        columns.obstacles.find(context, &around.bounds());
        let (places, [low, high]) =
            (columns.position.each_ref().map(|axis| &axis.0[..slots.len()]), &mut columns.near);
        columns.near_any = scene.proximity.look_up(places, [&mut low.0, &mut high.0]);
        let (upcoming, fetched) = (&upcoming[..upcoming.len().min(MAX_RUN)], Cell::new(0));
        Self {
            context,
            scene,
            slots,
            upcoming,
            fetched,
            arrays,
            columns,
            all: Subset::first(slots.len()),
            piloted,
            drawn,
        }
    }

    #[inline(always)]
    pub fn seen(&self, member: usize) -> &'a VisibleState {
        &self.arrays.seen[self.slots[member] as usize]
    }

    #[inline(always)]
    pub fn vitals(&self, member: usize) -> &'a Vitals {
        self.arrays.vitals.get(self.slots[member] as usize).unwrap_or(&Vitals::FRESH)
    }

    /// Starts to fetch a few of the next run, so that it need not wait for them.
    #[inline(always)]
    pub fn fetch_upcoming(&self, count: usize) {
        let first = self.fetched.replace(self.upcoming.len().min(self.fetched.get() + count));
        for &slot in &self.upcoming[first..self.fetched.get()] {
            prefetch_slot(&self.arrays.seen, slot as usize);
            prefetch_slot(&self.arrays.vitals, slot as usize);
        }
    }

    #[inline(always)]
    pub fn observers<S: Simd>(&self, simd: S, members: Members) -> Observers<S> {
        let columns = self.columns;
        Observers {
            position: members.load_vectors(simd, &columns.position),
            heading: members.load_vectors(simd, &columns.heading),
            sight_range2: members.load(simd, &columns.sight_range2),
            fish_distance2: members.load(simd, &columns.fish_distance2),
            lock: members.load(simd, &columns.lock),
            random_pick: roll::<S>(self.context.dice.random_pick, members.load(simd, &columns.id)),
        }
    }

    /// Those of `some` that may have one of a pass's targets in range, or `None` if none of the run has.
    pub fn near_enough<S: Simd>(&self, simd: S, pass: &NeighbourPass, some: &Subset) -> Option<Subset> {
        if self.scene.by_kind[pass.target.index()].seen.is_empty() {
            return None;
        }
        // The mask leaves out drawings, which their own species does see.
        let sees_drawings = pass.target == self.context.mind.kind && self.context.has_drawings(pass.target);
        if sees_drawings || !self.scene.proximity.knows(pass.index) {
            return Some(*some);
        }
        let (near, bit) = (&self.columns.near[pass.index / 32], 1 << (pass.index % 32));
        (self.columns.near_any >> pass.index & 1 != 0).then(|| {
            self.select(
                simd,
                some,
                #[inline(always)]
                |batch| Lanes::of::<S>((near.load::<S, U32s<S>>(simd, batch.first) & bit).simd_eq(bit)),
            )
        })
    }

    /// The member that is to be explained, if it is one of `some`.
    pub fn explained_among(&self, some: &Subset) -> Option<usize> {
        let explained = self.context.decision_log.creature?;
        some.iter().find(|&member| self.columns.id.0[member] == explained.0)
    }

    /// Calls `work` for each vector that has any of `some`, in a function of its own.
    #[inline(always)]
    pub fn each_batch<S: Simd>(&self, simd: S, some: &Subset, mut work: impl FnMut(&Batch<S>)) {
        out_of_line(
            simd,
            #[inline(always)]
            || {
                for (first, lanes) in some.vectors(Floats::<S>::LEN) {
                    work(&Batch::new(simd, self, first, lanes));
                }
            },
        );
    }

    /// Those of `some` that pass a test.
    #[inline(always)]
    pub fn select<S: Simd>(&self, simd: S, some: &Subset, test: impl Fn(&Batch<S>) -> Lanes) -> Subset {
        let mut passed = Subset::NONE;
        self.each_batch(
            simd,
            some,
            #[inline(always)]
            |batch| passed.insert(batch.first, test(batch) & batch.lanes),
        );
        passed
    }
}

/// The bits of a creature's genes, its rest and its lock.
#[inline(always)]
fn private_record(vitals: &Vitals) -> [f32; 4] {
    let mut genes = [0; 8];
    genes[..vitals.genes.len()].copy_from_slice(&vitals.genes);
    let genes = u64::from_le_bytes(genes);
    [genes as u32, (genes >> 32) as u32, vitals.rest_ticks, vitals.lock().map_or(u32::MAX, |id| id.0)]
        .map(f32::from_bits)
}
