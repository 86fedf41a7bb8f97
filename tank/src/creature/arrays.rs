//! The creatures of one kind in one slab, as a struct of arrays.

use super::{Creature, Gait, VisibleState, Vitals};
use crate::prefetch::prefetch_slot;

/// One kind's creatures, with a list for each part of a [`Creature`], all in the same order.
#[derive(Default)]
pub(crate) struct CreatureArrays {
    /// The slab's own creatures. During a step, those of the sight margins are appended.
    pub seen: Vec<VisibleState>,
    pub gaits: Vec<Gait>,
    /// Empty unless `needs_vitals`; every creature's are then taken to be [`Vitals::FRESH`].
    pub vitals: Vec<Vitals>,
    pub needs_vitals: bool,
}

impl CreatureArrays {
    /// How many are the slab's own.
    pub fn len(&self) -> usize {
        self.gaits.len()
    }

    pub fn get(&self, slot: usize) -> Creature {
        Creature {
            seen: self.seen[slot],
            gait: self.gaits[slot],
            vitals: *self.vitals.get(slot).unwrap_or(&Vitals::FRESH),
        }
    }

    pub fn reserve(&mut self, more: usize) {
        self.seen.reserve(more);
        self.gaits.reserve(more);
        self.vitals.reserve(if self.needs_vitals { more } else { 0 });
    }

    pub fn push(&mut self, creature: &Creature) {
        self.seen.push(creature.seen);
        self.gaits.push(creature.gait);
        if self.needs_vitals {
            self.vitals.push(creature.vitals);
        }
    }

    /// Removes each creature for which `leaves` holds, and hands it to `taken`. The rest may be reordered.
    #[inline]
    pub fn take_out(
        &mut self,
        mut leaves: impl FnMut(&VisibleState) -> bool,
        mut taken: impl FnMut(Creature),
    ) {
        for slot in (0..self.len()).rev() {
            if leaves(&self.seen[slot]) {
                taken(self.get(slot));
                self.seen.swap_remove(slot);
                self.gaits.swap_remove(slot);
                if self.needs_vitals {
                    self.vitals.swap_remove(slot);
                }
            }
        }
    }

    /// Puts the creature from the slot `order[n]` into the slot `n`. It follows cycles, so it needs no second copy
    /// of the arrays, and it uses `order` up.
    pub fn reorder(&mut self, order: &mut [u32]) {
        for start in 0..order.len() {
            if order[start] as usize == start {
                continue;
            }
            let (first, mut to) = (self.get(start), start);
            // This runs ahead of the copying along the same cycle.
            let mut ahead = (0..8).fold(start, |slot, _| order[slot] as usize);
            loop {
                ahead = order[ahead] as usize;
                prefetch_slot(&self.seen, ahead);
                prefetch_slot(&self.gaits, ahead);
                prefetch_slot(&self.vitals, ahead);
                let from = std::mem::replace(&mut order[to], to as u32) as usize;
                let Creature { seen, gait, vitals } = if from == start { first } else { self.get(from) };
                (self.seen[to], self.gaits[to]) = (seen, gait);
                if let Some(own) = self.vitals.get_mut(to) {
                    *own = vitals;
                }
                if from == start {
                    break;
                }
                to = from;
            }
        }
    }

    pub fn keep_vitals(&mut self, needs_vitals: bool) {
        self.needs_vitals = needs_vitals;
        self.vitals.resize(if needs_vitals { self.len() } else { 0 }, Vitals::FRESH);
    }
}
