//! Resizing a species, and noticing when its body and its rules are of different sizes.
//!
//! Every type is taken apart here with no `..` and no `_` arm, so that a new key or rule does not compile until
//! someone has said whether it holds a distance or a speed.

use crate::{Condition, Eyes, Faults, Goal, KeyPath, Predicate, Rule, Sculling, Species, Steer, Swim};

/// Creatures that keep less than this many lengths from a wall or from each other poke through, and eyes that see
/// less far do not see past the nose.
const LEAST_LENGTHS: f32 = 0.5;
/// A school whose members keep more than this many lengths apart does not look like one.
const MOST_LENGTHS_APART: f32 = 12.0;
/// The slowest and the fastest cruising, in lengths a second, that looks like swimming.
const LENGTHS_PER_S: [f32; 2] = [0.02, 25.0];

impl Species {
    /// Carries out its `resize`, if it has one. Times and angles stay as they are, so it swims the same course at
    /// another scale.
    pub fn apply_resize(&mut self) {
        let Self {
            name: _,
            tags: _,
            resize,
            body,
            swim,
            eyes: Eyes { range, field_of_view: _, shape: _ },
            reaction_time: _,
            life: _,
            diet: _,
            passes_for: _,
            shelters_in: _,
            behaves_like: _,
            traits: _,
            goals,
        } = self;
        let Some(length_m) = resize.take() else { return };
        let times = length_m / body.length;
        body.length = length_m;
        *range *= times;
        swim.scale(times);
        goals.iter_mut().for_each(|goal| goal.scale(times));
    }

    /// Reports at `at` if this sound species cannot be made `length_m` long.
    pub fn check_resize(&self, length_m: f32, at: KeyPath, known: &[&Species], faults: &mut Faults) {
        let faults_after = |resize| {
            let (mut resized, mut found) = (Self { resize, ..self.clone() }, Faults::default());
            resized.apply_resize();
            resized.check(&KeyPath::default(), known, &mut found);
            found.0
        };
        let before = faults_after(None);
        if let Some(new) = faults_after(Some(length_m)).iter().find(|fault| !before.contains(fault)) {
            faults.add(at, format!("at this size, `{}` {}", new.path, new.cause));
        }
    }

    /// The ways in which its distances and speeds do not suit its length, each as a clause.
    pub fn out_of_scale(&self) -> Vec<String> {
        let (length_m, mut found) = (self.body.length, Vec::new());
        let least_m = LEAST_LENGTHS * length_m;
        if self.eyes.range < least_m && self.rules().any(|rule| rule.steer.uses_sight()) {
            found.push(format!("its eyes see only {} m, which is not past its nose", self.eyes.range));
        }
        let from_walls = self.rules().filter_map(|rule| match rule.steer {
            Steer::AwayFromWalls(metres) => Some(metres),
            _ => None,
        });
        if let Some(metres) = from_walls.reduce(f32::max).filter(|&metres| metres < least_m) {
            found.push(format!("it turns only {metres} m from a wall, when its nose is already through"));
        }
        let from_its_kind = self.rules().filter_map(|rule| {
            let parts = matches!(rule.steer, Steer::AwayFromEach | Steer::AwayFromEachEqually);
            let mut see = rule.see.clone().filter(|see| parts && see.mentions_own_species())?;
            Some((&rule.name, *see.within_mut()?))
        });
        if let Some((rule, metres)) = from_its_kind.min_by(|a, b| a.1.total_cmp(&b.1)) {
            if metres < least_m {
                found.push(format!("`{rule}` keeps them only {metres} m apart, so their bodies overlap"));
            } else if metres > MOST_LENGTHS_APART * length_m {
                found.push(format!("`{rule}` keeps them {:.0} lengths apart", metres / length_m));
            }
        }
        let (lengths_per_s, [slowest, fastest]) = (self.swim.speed / length_m, LENGTHS_PER_S);
        if lengths_per_s > fastest {
            found.push(format!("it cruises at {lengths_per_s:.0} lengths a second"));
        } else if lengths_per_s > 0.0 && lengths_per_s < slowest {
            found.push(format!("it takes {:.0} s to swim its own length", lengths_per_s.recip()));
        }
        found
    }
}

impl Swim {
    fn scale(&mut self, times: f32) {
        let Self {
            speed,
            min_speed,
            max_speed,
            acceleration,
            sink,
            sculling,
            turn_rate: _,
            pitch_rate: _,
            max_pitch: _,
            noise: _,
            medium: _,
            drift: _,
            beat: _,
            pulse: _,
            coasting: _,
            bank: _,
            girth: _,
        } = self;
        let below = sculling.as_mut().map(|Sculling { below, turn_rate: _, every: _, pause: _ }| below);
        let optional = [max_speed.as_mut(), acceleration.as_mut(), below].into_iter().flatten();
        optional.chain([speed, min_speed, sink]).for_each(|number| *number *= times);
    }
}

impl Goal {
    fn scale(&mut self, times: f32) {
        let Self { when, rules, name: _, act: _, rest: _, lasts: _, roll: _ } = self;
        when.scale(times);
        for Rule { when, see, steer, speed, name: _, weight: _, falloff: _, all_round: _ } in rules {
            when.scale(times);
            steer.scale(times);
            see.iter_mut().for_each(|see| see.scale(times));
            speed.iter_mut().for_each(|speed| *speed *= times);
        }
    }
}

impl Predicate {
    fn scale(&mut self, times: f32) {
        use Predicate::*;
        match self {
            Within(metres) | Beyond(metres) => *metres *= times,
            All(parts) | Any(parts) => parts.iter_mut().for_each(|part| part.scale(times)),
            Not(part) => part.scale(times),
            Anything | SameSpecies | Species(_) | Tag(_) | SameColour | Colour(_) => {}
            Prey | Food | Threat | Dead | Doing(_) | Fleeing | Larger => {}
        }
    }
}

impl Condition {
    fn scale(&mut self, times: f32) {
        use Condition::*;
        match self {
            NearWall(metres) | ObstacleAhead(metres) => *metres *= times,
            NearScenery(near) => near.within *= times,
            Sees(see) | Senses(see) | AtLeast { see, count: _ } => see.scale(times),
            All(parts) | Any(parts) => parts.iter_mut().for_each(|part| part.scale(times)),
            Not(part) => part.scale(times),
            Always | Above(..) | Below(..) | Was(_) | Chance(_) => {}
            Tired | Resting | Carrying | Steered | Sent | Startled => {}
            // People keep their size.
            Person(_) => {}
        }
    }
}

impl Steer {
    fn scale(&mut self, times: f32) {
        use Steer::*;
        match self {
            AwayFromWalls(metres) | AvoidObstacles(metres) => *metres *= times,
            TowardScenery(near) | AwayFromScenery(near) => near.within *= times,
            // Shares of the tank, and seconds.
            KeepHeight(_) | FollowPath(_) | Wander(_) => {}
            TowardCentre | AwayFromCentre | TowardEach | AwayFromEach | AwayFromEachEqually => {}
            MatchHeading | MatchSpeed | SetSpeed | StraightOn => {}
            TowardNearest | AwayFromNearest | MatchNearest | AgainstNearest => {}
            TowardFarthest | AwayFromFarthest | MatchFarthest => {}
            TowardFrontmost | AwayFromFrontmost | MatchFrontmost => {}
            TowardWeakest | TowardRandom | MatchRandom | ChaseNearest | ChaseWeakest => {}
            TowardRemembered(_) | IntoCurrent | AwayFromTap | AsSteered | AsSent => {}
            TowardPerson(_) | AwayFromPerson(_) => {}
        }
    }
}
