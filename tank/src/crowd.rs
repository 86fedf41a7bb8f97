//! Which creatures of an overfull block are seen. Who is kept depends only on the block's count, the creature's id
//! and the dice.

use serde::{Deserialize, Serialize};

use crate::grid::SAMPLE_SIZE;
use crate::ids::IdFilter;
use crate::random::{Dice, Purpose};
use crate::{CreatureId, World};

/// A sample is kept for this many ticks, so that attention does not flicker.
const SAMPLE_TICKS: u64 = 8;

/// What chooses the sample in one tick.
#[derive(Clone, Copy)]
pub(crate) struct CrowdSample<'a> {
    pub dice: Dice,
    /// Those that are always seen: the ones that hunters have locked on to.
    exempt: Option<&'a IdFilter>,
}

impl<'a> CrowdSample<'a> {
    pub fn new(world: &World, exempt: &'a IdFilter) -> Self {
        let dice = Dice::new(world.seed, Purpose::CrowdSample, world.tick.0 / SAMPLE_TICKS);
        Self { dice, exempt: Some(exempt).filter(|exempt| !exempt.is_empty()) }
    }

    /// `roll` is that of its dice for the id.
    #[inline(always)]
    pub fn keeps(&self, id: CreatureId, roll: u32, highest_kept: u32) -> bool {
        (roll <= highest_kept) | self.exempt.is_some_and(|exempt| exempt.may_contain(id))
    }

    /// Rolls for each id. Those that are always seen roll 0, which every sample keeps.
    #[inline(always)]
    pub fn roll_each(&self, ids: &[u32], rolls: &mut [u32]) {
        let dice = self.dice;
        rolls.iter_mut().zip(ids).for_each(|(roll, &id)| *roll = dice.roll(id));
        if let Some(exempt) = self.exempt {
            for (roll, _) in rolls.iter_mut().zip(ids).filter(|(_, id)| exempt.may_contain(CreatureId(**id)))
            {
                *roll = 0;
            }
        }
    }
}

/// The highest roll that is kept in a block of `count`. It never rises with the count.
#[inline]
pub(crate) fn highest_kept(count: u32, limit: u32) -> u32 {
    if count > limit { u32::MAX / count * SAMPLE_SIZE } else { u32::MAX }
}

/// Some creatures of one block that another slab has, and did not send because they are not in its sample.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct LeftOut {
    /// Which of the plan's indexes the block is in.
    pub index: u32,
    pub block: u32,
    pub count: u32,
}

impl LeftOut {
    /// Adds the other's count to its own, if they are of the same block.
    #[inline]
    pub fn absorb(&mut self, other: &Self) -> bool {
        let is_same = (self.index, self.block) == (other.index, other.block);
        self.count += if is_same { other.count } else { 0 };
        is_same
    }
}
