//! What happens to each creature once it has moved: hunger and hurt, bites, death and rebirth.

mod acts;
mod rebirth;
mod routine;

pub(crate) use acts::{Decision, Quarry};
use models::{RememberedPlace, Species, SpeciesId, Trait};

use crate::event::{Effect, Inbox, Statistic};
use crate::happenings::HappeningLog;
use crate::plan::CompiledMind;
use crate::random::Dice;
use crate::{
    CreatureId, Event, Gait, Happening, HappeningKind, Phase, VisibleState, Vitals, World, lifecycle,
};

/// A creature that seeks a remembered place forgets it on coming within this many body lengths.
const ARRIVED_LENGTHS: f32 = 2.0;

/// Applies one tick of life to the creatures of one kind. It holds what is the same for all of them.
pub(crate) struct LifeStep<'a> {
    world: &'a World,
    species: &'a Species,
    mind: &'a CompiledMind,
    inbox: &'a Inbox,
    happenings: &'a HappeningLog,
    dice: Dice,
    /// A bit for each goal that makes for a remembered place.
    seeking_goals: u64,
    // How much each changes in one tick.
    hunger: f32,
    starving: f32,
    healing: f32,
    tiring: f32,
}

/// The creature whose life is being stepped, and the list that takes its events.
pub(crate) struct CreatureMut<'a> {
    pub seen: &'a mut VisibleState,
    pub gait: &'a mut Gait,
    pub vitals: &'a mut Vitals,
    pub events: &'a mut Vec<Event>,
}

impl CreatureMut<'_> {
    fn send(&mut self, to: CreatureId, effect: Effect) {
        self.events.push(Event { to, from: self.seen.id, effect });
    }

    fn count(&mut self, statistic: Statistic) {
        self.send(self.seen.id, Effect::Count(self.seen.species, statistic));
    }
}

impl<'a> LifeStep<'a> {
    pub fn new(
        world: &'a World,
        mind: &'a CompiledMind,
        inbox: &'a Inbox,
        happenings: &'a HappeningLog,
        dice: Dice,
    ) -> Self {
        let species = &world.species[mind.kind.species().index()];
        let rate = |seconds: Option<f32>| seconds.map_or(0.0, |seconds| 1.0 / world.ticks(seconds) as f32);
        let life = &species.life;
        let [hunger, starving, healing, tiring] =
            [life.hungry_in, life.starves_in, Some(life.heals_in), life.tires_in].map(rate);
        let seeking_goals =
            mind.goals.iter().rev().fold(0, |bits, goal| bits << 1 | u64::from(!goal.seeks.is_empty()));
        Self {
            world,
            species,
            mind,
            inbox,
            happenings,
            dice,
            seeking_goals,
            hunger,
            starving,
            healing,
            tiring,
        }
    }

    /// The rest of a living creature's tick, after its [routine](Self::routine). `bumped` says whether it has just
    /// hit a wall or a rock, and `is_eventful` what the routine found. Returns whether it has changed phase.
    #[inline(always)]
    pub fn live(
        &self,
        me: &mut CreatureMut,
        decision: Option<Decision>,
        bumped: bool,
        is_eventful: bool,
    ) -> bool {
        if bumped {
            self.bruise(me);
        }
        self.forget_places_reached(me);
        self.act(me, decision);
        if !(is_eventful || me.seen.phase() != Phase::Alive || me.vitals.health != 1.0) {
            return false;
        }
        let inbox = self.inbox.to(me.seen.id);
        if !inbox.is_empty() {
            self.receive(me, inbox);
        }
        let old = lifecycle::lifespan_ticks(self.world, self.species, me.seen.id)
            .is_some_and(|end| me.vitals.age_ticks >= end);
        if (me.vitals.health <= 0.0 || old && self.is_mortal(me.seen)) && me.seen.phase() == Phase::Alive {
            me.count(Statistic::Died);
            if self.species.swims() {
                self.report(me, HappeningKind::Death);
            }
            self.die(me);
        }
        me.seen.visible_health = (me.vitals.health * 255.0) as u8;
        me.seen.phase() != Phase::Alive
    }

    /// The tick of a creature that is dead, carried or gone. Returns whether it has changed phase.
    pub fn wait(&self, me: &mut CreatureMut) -> bool {
        let (phase, inbox) = (me.seen.phase(), self.inbox.to(me.seen.id));
        match phase {
            Phase::Dead => self.decay(me, inbox),
            Phase::Carried => self.be_carried(me, inbox),
            _ => self.await_return(me, inbox),
        }
        me.seen.phase() != phase
    }

    fn report(&self, me: &CreatureMut, kind: HappeningKind) {
        let happening = Happening::new(self.world, kind, Some(me.seen.species), me.seen.position);
        self.happenings.record(self.world, happening);
    }

    /// Reports what one of the species `by` has done to this creature.
    fn report_as_victim(&self, me: &CreatureMut, kind: HappeningKind, by: SpeciesId) {
        let happening = Happening::new(self.world, kind, Some(by), me.seen.position);
        self.happenings.record(self.world, Happening { victim: Some(me.seen.species), ..happening });
    }

    /// Food gets eaten even in a tank with no killing. A visitor's drawing never dies.
    fn is_mortal(&self, me: &VisibleState) -> bool {
        (self.world.killing || !self.species.swims()) && !me.id.is_drawing()
    }

    fn hurt(&self, me: &mut CreatureMut, damage: f32) {
        if self.is_mortal(me.seen) {
            me.vitals.health -= damage;
        }
    }

    fn bruise(&self, me: &mut CreatureMut) {
        self.hurt(
            me,
            self.species.life.bruise * me.seen.speed / self.mind.limits.max_speed.max(f32::MIN_POSITIVE),
        );
    }

    fn trait_value(&self, me: &CreatureMut, which: Trait) -> f32 {
        me.vitals.trait_value(which, self.mind.traits[which as usize])
    }

    #[inline(always)]
    fn forget_places_reached(&self, me: &mut CreatureMut) {
        let (vitals, arrived_m) = (&mut *me.vitals, ARRIVED_LENGTHS * self.mind.limits.length_m);
        for &place in self.mind.goals.get(usize::from(me.seen.goal)).map_or(&[][..], |goal| &goal.seeks) {
            // Where it has just eaten is kept until it is hungry enough to have come looking.
            let looking = place == RememberedPlace::School || vitals.hunger > 0.5;
            if looking
                && vitals
                    .remembered(place)
                    .is_some_and(|at| self.world.offset(me.seen.position, at).length() < arrived_m)
            {
                vitals.remember(place, None);
            }
        }
    }
}
