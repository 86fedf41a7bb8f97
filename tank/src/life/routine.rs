//! What happens to every living creature in every tick: it ages, grows hungry, heals and tires. For most of them
//! that is all, so it is a short loop of its own.

use models::Trait;

use super::LifeStep;
use crate::{VisibleState, Vitals, lifecycle};

/// Stamina comes back this many times more slowly than it is spent.
const RECOVERY: f32 = 3.0;

/// What the routine found, with a bit for each creature.
#[derive(Default)]
pub(crate) struct Routine {
    /// Those that were resting when the tick began.
    pub rested: u64,
    /// At least those to which more happens in this tick, apart from a decision or a bump.
    pub eventful: u64,
}

impl LifeStep<'_> {
    /// Begins the tick of at most 64 living creatures, after they have moved.
    #[inline(always)]
    pub fn routine(&self, seen: &mut [VisibleState], vitals: &mut [Vitals]) -> Routine {
        let Self { hunger, starving, healing, tiring, seeking_goals, .. } = *self;
        let (limits, appetite) = (&self.mind.limits, self.mind.traits[Trait::Appetite as usize]);
        let (mut found, mut lifespans) = (Routine::default(), [f32::INFINITY; 64]);
        if let Some(usual_s) = self.species.life.lifespan {
            let (mut ids, ticks_per_second) = ([Default::default(); 64], self.world.ticks_per_second as f32);
            ids.iter_mut().zip(&*seen).for_each(|(id, seen)| *id = seen.id);
            lifespans = ids.map(|id| lifecycle::lifespan_s(usual_s, id) * ticks_per_second - 2.0);
        }
        for (bit, ((seen, vitals), lifespan)) in seen.iter_mut().zip(vitals).zip(lifespans).enumerate() {
            vitals.age_ticks = vitals.age_ticks.saturating_add(1);
            vitals.hunger = at_most_1(vitals.hunger + hunger * vitals.trait_value(Trait::Appetite, appetite));
            if starving == 0.0 || vitals.hunger < 1.0 {
                vitals.health = at_most_1(vitals.health + healing);
            } else if self.is_mortal(seen) {
                vitals.health -= starving;
            }
            if tiring > 0.0 {
                let strain =
                    (seen.speed - limits.cruise) / (limits.max_speed - limits.cruise).max(f32::MIN_POSITIVE);
                vitals.stamina = (vitals.stamina
                    + tiring * if strain > 0.1 { -strain } else { 1.0 / RECOVERY })
                .clamp(0.0, 1.0);
                vitals.tired = u8::from(vitals.stamina <= 0.0 || vitals.tired != 0 && vitals.stamina < 1.0);
            }
            found.rested |= u64::from(vitals.rest_ticks > 0) << bit;
            vitals.timer = vitals.timer.saturating_sub(1);
            vitals.rest_ticks = vitals.rest_ticks.saturating_sub(1);
            seen.visible_health = u8::MAX;
            let is_eventful = (vitals.health != 1.0)
                | (vitals.age_ticks as f32 >= lifespan)
                | vitals.carrying().is_some()
                | (seeking_goals >> (seen.goal % 64) & 1 != 0)
                | self.inbox.may_have(seen.id);
            found.eventful |= u64::from(is_eventful) << bit;
        }
        found
    }
}

#[inline(always)]
fn at_most_1(value: f32) -> f32 {
    if value < 1.0 { value } else { 1.0 }
}
