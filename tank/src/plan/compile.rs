//! Compiles one kind's goals.

use models::{
    Condition, Falloff, Predicate, SceneryNear, SceneryTags, Species, SpeciesId, Steer, Trait, names,
};

use super::accumulators::SightCompiler;
use super::leaning::Leaning;
use super::limits::SwimLimits;
use super::mind::{
    CompiledAct, CompiledCondition, CompiledGoal, CompiledMind, CompiledRule, Landmarks, NeighbourPass,
    PickBy, Reduction, SightQuery, Steering, ViewVolume,
};
use crate::creature::Kind;
use crate::{Phase, World};

/// A hunter is confused by the prey within this many of its own lengths.
const CONFUSING_LENGTHS: f32 = 0.75;

pub(super) fn compile(world: &World, kind: Kind) -> CompiledMind {
    let species = &world.species[kind.species().index()];
    let alive = kind.phase() == Phase::Alive;
    let limits = if alive { SwimLimits::of(species, world) } else { SwimLimits::of_the_dead(species, world) };
    let mut compiler = Compiler {
        world,
        species,
        sight: SightCompiler::new(world, species),
        reaction_s: limits.reaction_s(),
        wander_rules: 0,
        chances: 0,
        look_ahead_m: 0.0,
    };
    let goals: Vec<CompiledGoal> = if alive {
        species.goals.iter().enumerate().map(|(g, goal)| compiler.goal(g, goal)).collect()
    } else {
        Vec::new()
    };
    let (accumulators, mut passes) = compiler.sight.finish();
    let sight_passes = passes.len();
    if alive && species.swim.girth.is_some() {
        passes.extend(contact_passes(world));
    }
    let rolling = (0..).zip(&species.goals).filter(|(_, goal)| goal.roll > 0.0);
    let remembers = |goal: &CompiledGoal| goal.locks || goal.act.is_some() || goal.lasts_ticks > 0;
    let has_a_life = species.life != Default::default() || !species.traits.is_empty();
    CompiledMind {
        kind,
        needs_vitals: !alive || has_a_life || goals.iter().any(remembers),
        obstacle_range_m: compiler.look_ahead_m.max(limits.longest_step_m()) + limits.clearance_m,
        shelters_in: SceneryTags::named(&species.shelters_in, &world.scenery_tags),
        contact_passes: sight_passes..passes.len(),
        passes,
        accumulators,
        goals,
        rolls: rolling.map(|(slot, goal)| (slot, goal.roll.to_radians())).collect(),
        limits,
        eye_range_m: species.eyes.range,
        prey: (world.species.iter().enumerate())
            .fold(0, |bits, (n, other)| bits | u64::from(other.swims() && species.eats(other)) << n),
        is_steerable: species.is_steerable(),
        traits: Trait::ALL.map(|which| species.trait_bounds(which)),
        order_index: None,
        sight_reach_m: 0.0,
    }
}

/// A pass for each solid species. Its range is enough for the longest, so that all share one index of it.
fn contact_passes(world: &World) -> impl Iterator<Item = NeighbourPass> {
    let solid = (0..).map(SpeciesId).zip(&world.species).filter(|(_, species)| species.swim.girth.is_some());
    let longest_m = solid.clone().map(|(_, species)| species.body.length).fold(0.0, f32::max);
    solid.map(move |(id, species)| NeighbourPass {
        target: Kind::of(id, Phase::Alive),
        index: 0,
        view: ViewVolume::AllRound,
        range_m: longest_m.midpoint(species.body.length),
        is_seldom: false,
        flocking: [None; _],
        accumulators: Vec::new(),
    })
}

/// What is collected while one kind's goals are compiled.
struct Compiler<'a> {
    world: &'a World,
    species: &'a Species,
    sight: SightCompiler<'a>,
    reaction_s: f32,
    /// How many `wander` rules and `chance` conditions there have been. Each gets random numbers of its own.
    wander_rules: u32,
    chances: u32,
    /// The farthest that any rule or condition looks for scenery.
    look_ahead_m: f32,
}

impl Compiler<'_> {
    fn goal(&mut self, slot: usize, goal: &models::Goal) -> CompiledGoal {
        self.sight.goal = slot;
        // The usual goal is the first that holds always, or whenever the creature sees its own species.
        let usual = self.species.goals.iter().position(|goal| match &goal.when {
            models::Condition::Sees(see) => see.mentions_own_species(),
            when => *when == models::Condition::Always,
        });
        let is_unusual = usual.is_some_and(|usual| slot != usual);
        let heaviest = goal.rules.iter().map(|rule| rule.weight).fold(0.0, f32::max);
        let rules: Vec<CompiledRule> = (goal.rules.iter().enumerate().filter(|(_, rule)| rule.weight > 0.0))
            .map(|(slot, rule)| {
                self.sight.is_seldom = is_unusual || rule.when != models::Condition::Always;
                CompiledRule {
                    slot,
                    when: self.condition(&rule.when),
                    steering: self.steering(rule),
                    leaning: Leaning::of(rule),
                    weight: rule.weight / heaviest,
                    speed: rule.speed.unwrap_or(self.species.swim.speed),
                }
            })
            .collect();
        let mut weights: Vec<f32> = rules.iter().map(|rule| rule.weight).collect();
        weights.sort_by(f32::total_cmp);
        self.sight.is_seldom = usual.is_some_and(|usual| slot > usual);

        let first = goal.rules.first();
        let locks = first.is_some_and(|rule| matches!(rule.steer, Steer::ChaseNearest | Steer::ChaseWeakest));
        let picking = first.filter(|_| locks || goal.act.as_ref().is_some_and(models::Act::needs_a_target));
        let quarry = picking.and_then(|rule| {
            if let Steering::Along(query, _) = self.steering(rule) { Some(query) } else { None }
        });
        let crowd = picking.filter(|_| self.species.diet.confused_by.is_some()).map(|rule| {
            let close = Predicate::Within(CONFUSING_LENGTHS * self.species.body.length);
            self.count(&Predicate::All(rule.see.iter().cloned().chain([close]).collect()), true)
        });
        let seeks = goal
            .rules
            .iter()
            .filter_map(
                |rule| if let Steer::TowardRemembered(place) = rule.steer { Some(place) } else { None },
            )
            .collect();
        let act = goal.act.as_ref().and_then(|act| self.act(act));
        let [rest_ticks, lasts_ticks] =
            [goal.rest, goal.lasts].map(|seconds| if seconds > 0.0 { self.world.ticks(seconds) } else { 0 });
        CompiledGoal {
            when: self.condition(&goal.when),
            rules,
            median_weight: weights.get(weights.len() / 2).copied().unwrap_or(0.0),
            quarry,
            crowd,
            locks,
            seeks,
            act,
            rest_ticks,
            lasts_ticks,
        }
    }

    fn act(&self, act: &models::Act) -> Option<CompiledAct> {
        Some(match act {
            models::Act::Bite => CompiledAct::Bite,
            models::Act::Bump => CompiledAct::Bump,
            models::Act::PickUp => CompiledAct::PickUp,
            models::Act::PutDown => CompiledAct::PutDown,
            models::Act::RememberSchool => CompiledAct::RememberSchool,
            models::Act::Release { species, count } => {
                CompiledAct::Release(SpeciesId::named(species, &self.world.species).ok()?, *count)
            }
        })
    }

    fn condition(&mut self, condition: &Condition) -> CompiledCondition {
        match condition {
            Condition::Always => CompiledCondition::All(Vec::new()),
            Condition::All(parts) => {
                CompiledCondition::All(parts.iter().map(|part| self.condition(part)).collect())
            }
            Condition::Any(parts) => {
                CompiledCondition::Any(parts.iter().map(|part| self.condition(part)).collect())
            }
            Condition::Not(part) => CompiledCondition::Not(self.condition(part).into()),
            Condition::Sees(see) => CompiledCondition::AtLeast(1.0, self.count(see, false)),
            Condition::Senses(see) => CompiledCondition::AtLeast(1.0, self.count(see, true)),
            Condition::AtLeast { count, see } => {
                CompiledCondition::AtLeast(*count as f32, self.count(see, false))
            }
            Condition::NearWall(metres) => CompiledCondition::NearWall(*metres),
            Condition::ObstacleAhead(metres) => CompiledCondition::ObstacleAhead(self.looking_ahead(*metres)),
            Condition::NearScenery(near) => CompiledCondition::NearScenery(self.landmarks(near)),
            Condition::Above(measure, level) => CompiledCondition::Above(*measure, *level),
            Condition::Below(measure, level) => CompiledCondition::Below(*measure, *level),
            Condition::Tired => CompiledCondition::Tired,
            Condition::Resting => CompiledCondition::Resting,
            Condition::Carrying => CompiledCondition::Carrying,
            Condition::Steered => CompiledCondition::Steered,
            Condition::Sent => CompiledCondition::Sent,
            Condition::Startled => CompiledCondition::Startled,
            Condition::Person(people) => CompiledCondition::Person(*people),
            Condition::Was(name) => {
                match self.species.goals.iter().position(|goal| names::same(&goal.name, name)) {
                    Some(goal) => CompiledCondition::Was(goal),
                    None => CompiledCondition::Any(Vec::new()),
                }
            }
            Condition::Chance(per_s) => {
                self.chances += 1;
                CompiledCondition::Chance {
                    share: -libm::expm1f(-per_s * self.reaction_s),
                    stream: self.chances,
                }
            }
        }
    }

    fn looking_ahead(&mut self, metres: f32) -> f32 {
        self.look_ahead_m = self.look_ahead_m.max(metres);
        metres
    }

    fn landmarks(&self, near: &SceneryNear) -> Landmarks {
        let tags = SceneryTags::named([&near.tag], &self.world.scenery_tags);
        let tagged = self.world.obstacles_and_copies().filter(|obstacle| obstacle.tags.intersects(tags));
        Landmarks { shapes: tagged.map(|obstacle| obstacle.shape).collect(), range_m: near.within }
    }

    fn count(&mut self, see: &Predicate, all_round: bool) -> SightQuery {
        self.sight.query(see, all_round, Reduction::Count, Falloff::None)
    }

    fn steering(&mut self, rule: &models::Rule) -> Steering {
        let tank = &self.world.tank;
        let pick = |rank, heading| Reduction::Pick { rank, heading, locks: false };
        let chase = |rank| Reduction::Pick { rank, heading: false, locks: true };
        let (reduction, sign) = match rule.steer {
            Steer::TowardCentre => (Reduction::Offsets, 1.0),
            Steer::AwayFromCentre => (Reduction::Offsets, -1.0),
            Steer::TowardEach => (Reduction::UnitOffsets, 1.0),
            Steer::AwayFromEach => (Reduction::OffsetsOverDistance2, -1.0),
            Steer::AwayFromEachEqually => (Reduction::UnitOffsets, -1.0),
            Steer::MatchHeading => (Reduction::Headings, 1.0),
            Steer::MatchSpeed => (Reduction::Speeds, 1.0),
            Steer::TowardNearest => (pick(PickBy::Nearest, false), 1.0),
            Steer::AwayFromNearest => (pick(PickBy::Nearest, false), -1.0),
            Steer::MatchNearest => (pick(PickBy::Nearest, true), 1.0),
            Steer::AgainstNearest => (pick(PickBy::Nearest, true), -1.0),
            Steer::TowardFarthest => (pick(PickBy::Farthest, false), 1.0),
            Steer::AwayFromFarthest => (pick(PickBy::Farthest, false), -1.0),
            Steer::MatchFarthest => (pick(PickBy::Farthest, true), 1.0),
            Steer::TowardFrontmost => (pick(PickBy::Frontmost, false), 1.0),
            Steer::AwayFromFrontmost => (pick(PickBy::Frontmost, false), -1.0),
            Steer::MatchFrontmost => (pick(PickBy::Frontmost, true), 1.0),
            Steer::TowardWeakest => (pick(PickBy::Weakest, false), 1.0),
            Steer::TowardRandom => (pick(PickBy::Random, false), 1.0),
            Steer::MatchRandom => (pick(PickBy::Random, true), 1.0),
            Steer::ChaseNearest => (chase(PickBy::Nearest), 1.0),
            Steer::ChaseWeakest => (chase(PickBy::Weakest), 1.0),
            Steer::AwayFromWalls(range_m) => return Steering::AwayFromWalls { range_m },
            Steer::AvoidObstacles(range_m) => {
                return Steering::AvoidObstacles { range_m: self.looking_ahead(range_m) };
            }
            Steer::TowardScenery(ref near) => return Steering::FromLandmark(self.landmarks(near), -1.0),
            Steer::AwayFromScenery(ref near) => return Steering::FromLandmark(self.landmarks(near), 1.0),
            Steer::TowardRemembered(place) => return Steering::TowardRemembered(place),
            Steer::SetSpeed => return Steering::SetSpeed,
            Steer::StraightOn => return Steering::StraightOn,
            Steer::IntoCurrent => return Steering::IntoCurrent,
            Steer::AwayFromTap => return Steering::AwayFromTap,
            Steer::TowardPerson(people) => return Steering::Person(people, 1.0),
            Steer::AwayFromPerson(people) => return Steering::Person(people, -1.0),
            Steer::AsSteered => {
                return Steering::AsSteered {
                    look_ahead_m: self.looking_ahead(0.2 + 0.8 * self.species.body.length),
                };
            }
            Steer::AsSent => return Steering::AsSent,
            Steer::FollowPath(ref shares) => return Steering::FollowPath(self.world.path_through(shares)),
            Steer::KeepHeight(shares) => {
                let [low_m, high_m] = shares.map(|share| share * tank.max.y);
                return Steering::KeepHeight { low_m, high_m };
            }
            Steer::Wander(seconds) => {
                self.wander_rules += 1;
                return Steering::Wander {
                    period_ticks: self.world.ticks(seconds).into(),
                    stream: self.wander_rules,
                };
            }
        };
        let query = self.sight.query(
            rule.see.as_ref().unwrap_or(&Predicate::Anything),
            rule.all_round,
            reduction,
            rule.falloff,
        );
        if reduction == Reduction::Speeds {
            Steering::MatchSpeed(query)
        } else {
            Steering::Along(query, sign)
        }
    }
}
