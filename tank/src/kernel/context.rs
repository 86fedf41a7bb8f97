//! What every part of the kernel reads.

use crate::World;
use crate::creature::{CreatureArrays, Kind};
use crate::explain::DecisionLog;
use crate::index::SpatialIndex;
use crate::plan::{CompiledMind, StepPlan};
use crate::proximity::ProximityMask;
use crate::random::{Dice, Purpose};

/// A neighbour that is picked at random is kept for this many seconds.
const RANDOM_PICK_S: u64 = 3;

/// The creatures as they were at the start of the tick, which is what every decider sees.
pub(crate) struct Scene<'a> {
    pub by_kind: &'a [CreatureArrays],
    pub indexes: &'a [SpatialIndex],
    pub proximity: &'a ProximityMask,
}

/// What is the same for every creature of one kind in one tick.
pub(crate) struct StepContext<'a> {
    pub world: &'a World,
    pub plan: &'a StepPlan,
    /// The mind of the kind being stepped.
    pub mind: &'a CompiledMind,
    pub dice: TickDice,
    /// A bit for each species that has drawings.
    pub drawn_species: u64,
    pub decision_log: &'a DecisionLog,
}

impl<'a> StepContext<'a> {
    pub fn new(world: &'a World, plan: &'a StepPlan, kind: Kind, decision_log: &'a DecisionLog) -> Self {
        let (mind, drawn_species) = (&plan.minds[kind.index()], world.drawn_species());
        Self { world, plan, mind, dice: TickDice::at(world), drawn_species, decision_log }
    }

    #[inline(always)]
    pub fn has_drawings(&self, kind: Kind) -> bool {
        self.drawn_species >> kind.species().0 & 1 != 0
    }
}

/// The random numbers of one tick.
#[derive(Clone, Copy)]
pub(crate) struct TickDice {
    pub noise: Dice,
    /// The same in every tick.
    pub per_creature: Dice,
    pub random_pick: Dice,
    pub life: Dice,
    pub chance: Dice,
}

impl TickDice {
    pub fn at(world: &World) -> Self {
        let dice = |purpose, time| Dice::new(world.seed, purpose, time);
        Self {
            noise: dice(Purpose::Noise, world.tick.0),
            per_creature: Dice::per_creature(world.seed),
            random_pick: dice(
                Purpose::RandomPick,
                world.tick.0 / (RANDOM_PICK_S * u64::from(world.ticks_per_second)),
            ),
            life: dice(Purpose::Life, world.tick.0),
            chance: dice(Purpose::Chance, world.tick.0),
        }
    }
}
