//! Which of one kind decide in this tick, and what they have decided.

use crate::life::Quarry;
use crate::plan::CompiledMind;
use crate::random::Dice;
use crate::vector_level::dispatch;
use crate::{Intent, VectorLevel, World};

/// In [`Turns::of_slot`], a creature that swims on without deciding.
pub(crate) const NO_TURN: u32 = u32::MAX;

/// A *turn* is a place in the list of deciders.
#[derive(Default)]
pub(crate) struct Turns {
    /// For each of the slab's own creatures, its turn.
    pub of_slot: Vec<u32>,
    /// How many decide.
    pub count: usize,
    /// The rest are for each turn.
    pub slots: Vec<u32>,
    pub intents: Vec<Intent>,
    pub goals: Vec<u8>,
    /// Empty unless some goal picks out a quarry.
    pub quarries: Vec<Option<Quarry>>,
}

impl Turns {
    /// Marks those that decide. Each creature has its own tick in its species' reaction time, so every tick has as
    /// much work. One that a visitor steers decides at every tick.
    pub fn choose(&mut self, level: VectorLevel, world: &World, mind: &CompiledMind, ids: &[u32]) {
        let period = u64::from(mind.limits.reaction_ticks);
        // A creature's tick is its roll as a share of the period.
        let first_roll = |tick: u64| (tick << 32).div_ceil(period);
        let (now, dice) = (world.tick.0 % period, Dice::per_creature(world.seed));
        let (lowest, spread) = (first_roll(now) as u32, (first_roll(now + 1) - first_roll(now) - 1) as u32);
        self.of_slot.resize(ids.len(), NO_TURN);
        self.count = dispatch!(level, _simd => {
            for (turn, &id) in self.of_slot.iter_mut().zip(ids) {
                *turn = if dice.roll(id).wrapping_sub(lowest) <= spread { 0 } else { NO_TURN };
            }
            for steered in world.pilots.iter().filter_map(|pilot| pilot.creature) {
                for (turn, &id) in self.of_slot.iter_mut().zip(ids) {
                    *turn = if id == steered.0 { 0 } else { *turn };
                }
            }
            self.of_slot.iter().map(|&turn| u32::from(turn != NO_TURN)).sum::<u32>() as usize
        });
    }

    /// The slots of those that have been chosen.
    pub fn chosen(&self) -> impl Iterator<Item = usize> {
        (0..).zip(&self.of_slot).filter(|(_, turn)| **turn != NO_TURN).map(|(slot, _)| slot)
    }

    /// Gives those that have been chosen their turns, in an order that has every slot.
    pub fn arrange(&mut self, mind: &CompiledMind, order: &[u32]) {
        self.slots.clear();
        if self.count == order.len() {
            self.slots.extend_from_slice(order);
        } else {
            self.slots.resize(self.count + 1, 0);
            let (slots, of_slot, mut count) = (&mut self.slots[..], &self.of_slot[..], 0);
            for &slot in order {
                slots[count] = slot;
                count += usize::from(of_slot[slot as usize] != NO_TURN);
            }
            self.slots.truncate(self.count);
        }
        (0..).zip(&self.slots).for_each(|(turn, &slot)| self.of_slot[slot as usize] = turn);
        self.intents.resize(self.count, Intent::default());
        self.goals.resize(self.count, 0);
        let picks = mind.goals.iter().any(|goal| goal.quarry.is_some());
        self.quarries.resize(if picks { self.count } else { 0 }, None);
    }

    /// Where the decisions of some turns go.
    pub fn run(&mut self, turns: std::ops::Range<usize>) -> DecisionRun<'_> {
        DecisionRun {
            slots: &self.slots[turns.clone()],
            upcoming: &[],
            intents: &mut self.intents[turns.clone()],
            goals: &mut self.goals[turns.clone()],
            quarries: self.quarries.get_mut(turns).unwrap_or_default(),
        }
    }
}

/// A run of deciders, and where what each decides goes.
pub(crate) struct DecisionRun<'a> {
    /// Where each is in its kind's arrays.
    pub slots: &'a [u32],
    /// The slots of those that come after it, which this thread will probably take next.
    pub upcoming: &'a [u32],
    pub intents: &'a mut [Intent],
    pub goals: &'a mut [u8],
    /// For each one whose goal picks out a quarry, that. It is empty unless some goal does.
    pub quarries: &'a mut [Option<Quarry>],
}

impl DecisionRun<'_> {
    /// Its first `count` deciders, and the rest.
    pub fn split_at(self, count: usize) -> (Self, Self) {
        let (slots, intents, goals) =
            (self.slots.split_at(count), self.intents.split_at_mut(count), self.goals.split_at_mut(count));
        let quarries = self.quarries.split_at_mut(count.min(self.quarries.len()));
        (
            Self {
                slots: slots.0,
                upcoming: slots.1,
                intents: intents.0,
                goals: goals.0,
                quarries: quarries.0,
            },
            Self {
                slots: slots.1,
                upcoming: self.upcoming,
                intents: intents.1,
                goals: goals.1,
                quarries: quarries.1,
            },
        )
    }
}
