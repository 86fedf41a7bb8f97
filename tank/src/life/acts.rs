//! What a living creature does to others, and what becomes of what they do to it.

use glam::Vec3;
use models::{RememberedPlace, SpeciesId, Trait};

use super::{CreatureMut, LifeStep};
use crate::creature::Kind;
use crate::event::{Effect, Event, Release, Statistic};
use crate::plan::CompiledAct;
use crate::{CreatureId, HappeningKind, Phase};

/// The least time from one bite or grab to the next.
const BETWEEN_ACTS_S: f32 = 0.5;
/// The mouth opens when the quarry is this many seconds' swim from being within reach.
const GAPES_AHEAD_S: f32 = 0.12;
/// A creature this many times the length of its kill swallows it whole, and leaves no body.
const SWALLOWS_AT: f32 = 4.0;

/// The creature that a goal's first rule picked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quarry {
    pub id: CreatureId,
    pub kind: Kind,
    pub distance2: f32,
    /// How many like it are close to the hunter, itself included.
    pub crowd: f32,
}

/// What a creature found when it decided. It has one only in the ticks in which it does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision<'a> {
    /// It means nothing unless the creature's goal picks one out.
    pub quarry: &'a Option<Quarry>,
    pub was_resting: bool,
}

impl LifeStep<'_> {
    /// Does what the creature's goal says, if it has just decided and is not resting.
    #[inline(always)]
    pub(super) fn act(&self, me: &mut CreatureMut, decision: Option<Decision>) {
        if let Some(load) = me.vitals.carrying() {
            let to = me.seen.position + Vec3::Y * 0.6 * self.species.body.length;
            me.send(load, Effect::Carry { to: self.world.in_water(to) });
        }
        let Some(Decision { quarry, was_resting }) = decision else { return };
        let goal = self.mind.goals.get(usize::from(me.seen.goal));
        if let Some(begun) = goal.filter(|goal| goal.lasts_ticks > 0 && !was_resting) {
            me.vitals.rest_ticks = begun.lasts_ticks + begun.rest_ticks - 1;
        }
        let quarry = if goal.is_some_and(|goal| goal.quarry.is_some()) { *quarry } else { None };
        let locks = goal.is_some_and(|goal| goal.locks);
        me.vitals.set_lock(if locks { quarry.map(|quarry| quarry.id) } else { None });
        match goal.and_then(|goal| Some((goal.act?, goal.rest_ticks))) {
            Some((CompiledAct::RememberSchool, _)) => {
                me.vitals.remember(RememberedPlace::School, Some(me.seen.position))
            }
            Some((act, rest_ticks)) if me.vitals.timer == 0 && me.vitals.rest_ticks == 0 => {
                self.attempt(me, act, rest_ticks, quarry)
            }
            _ => {}
        }
    }

    fn attempt(&self, me: &mut CreatureMut, act: CompiledAct, rest_ticks: u32, quarry: Option<Quarry>) {
        let reached_in = |seconds: f32| {
            quarry.filter(|quarry| {
                let lengths_m =
                    self.species.body.length + self.world.species[quarry.kind.species().index()].body.length;
                let reach_m = 0.5 * lengths_m + me.seen.speed * seconds;
                quarry.distance2 <= reach_m * reach_m
            })
        };
        let reaction_s = self.mind.limits.reaction_s();
        if act == CompiledAct::Bite && me.gait.gape == 0.0 && reached_in(reaction_s + GAPES_AHEAD_S).is_some()
        {
            me.gait.gape = 1.0;
        }
        match (act, reached_in(reaction_s)) {
            (CompiledAct::Release(species, count), _) => {
                me.send(
                    me.seen.id,
                    Effect::Release(Release {
                        species,
                        count,
                        place: me.seen.position,
                        heading: me.seen.heading,
                    }),
                );
                me.vitals.rest_ticks = rest_ticks;
            }
            (CompiledAct::Bite, Some(quarry)) => self.bite(me, quarry),
            (CompiledAct::Bump, Some(_)) => {
                self.bruise(me);
                me.vitals.rest_ticks = rest_ticks;
            }
            (CompiledAct::PickUp, Some(quarry)) if me.vitals.carrying().is_none() => {
                me.send(quarry.id, Effect::Grab)
            }
            (CompiledAct::PutDown, Some(_)) if me.vitals.carrying().is_some() => {
                me.vitals.set_carrying(None);
                me.vitals.rest_ticks = rest_ticks;
            }
            _ => return,
        }
        // No sooner than the answer to a bite or a grab can have come.
        me.vitals.timer = self.world.ticks(BETWEEN_ACTS_S).max(3);
    }

    /// Whether a bite hits, by chance, aggression and the confusion of a crowd.
    fn lands(&self, me: &CreatureMut, confusion: f32) -> bool {
        self.dice.fraction(me.seen.id.0) * (1.0 + confusion) < self.trait_value(me, Trait::Aggression)
    }

    fn bite(&self, me: &mut CreatureMut, quarry: Quarry) {
        let confusion =
            self.species.diet.confused_by.map_or(0.0, |others| (quarry.crowd - 1.0).max(0.0) / others);
        if !self.lands(me, confusion) {
            return me.vitals.set_lock(None);
        }
        me.send(
            quarry.id,
            Effect::Bite { by: me.seen.species, of_the_dead: quarry.kind.phase() == Phase::Dead },
        );
        if self.species.diet.spent_by_biting {
            self.leave(me);
        }
    }

    /// Settles what others did to a living creature in the last tick.
    pub(super) fn receive(&self, me: &mut CreatureMut, inbox: &[Event]) {
        for &Event { from, effect, .. } in inbox {
            match effect {
                _ if me.seen.phase() != Phase::Alive => return,
                Effect::Bite { by, of_the_dead: false } => self.be_bitten(me, from, by),
                Effect::BiteBack { by } => {
                    self.hurt(me, self.world.species[by.index()].life.bites_back);
                    me.vitals.learn_to_fear(by);
                }
                Effect::Meal => {
                    me.vitals.hunger = (me.vitals.hunger - self.species.diet.meal).max(0.0);
                    me.vitals.meals = me.vitals.meals.saturating_add(1);
                    me.vitals.remember(RememberedPlace::Food, Some(me.seen.position));
                    me.vitals.rest_ticks = self.rest_after(CompiledAct::Bite);
                    me.count(Statistic::Ate);
                }
                Effect::Grab => {
                    (me.seen.phase, me.vitals.timer) = (Phase::Carried as u8, 0);
                    me.send(from, Effect::Grabbed);
                }
                Effect::Grabbed => {
                    me.vitals.set_carrying(Some(from));
                    me.vitals.rest_ticks = self.rest_after(CompiledAct::PickUp);
                }
                _ => {}
            }
        }
    }

    /// How long to rest after an act. It is looked up by the act, since its goal may no longer be steering
    /// when word of its success arrives.
    fn rest_after(&self, act: CompiledAct) -> u32 {
        self.mind.goals.iter().find(|goal| goal.act == Some(act)).map_or(0, |goal| goal.rest_ticks)
    }

    fn be_bitten(&self, me: &mut CreatureMut, attacker: CreatureId, by: SpeciesId) {
        let biter = &self.world.species[by.index()];
        let is_food = !self.species.swims();
        self.report_as_victim(me, if is_food { HappeningKind::Feeding } else { HappeningKind::Bite }, by);
        self.hurt(me, biter.diet.bite);
        me.vitals.learn_to_fear(by);
        if self.species.life.bites_back > 0.0 && self.lands(me, 0.0) {
            me.send(attacker, Effect::BiteBack { by: me.seen.species });
        }
        if me.vitals.health <= 0.0 {
            me.send(attacker, Effect::Meal);
            me.count(Statistic::Killed);
            if !is_food {
                self.report_as_victim(me, HappeningKind::Kill, by);
            }
            if biter.body.length >= SWALLOWS_AT * self.species.body.length {
                self.leave(me)
            } else {
                self.die(me)
            }
        }
    }
}
