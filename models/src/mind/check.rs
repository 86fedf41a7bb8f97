//! Checks a mind: its numbers, the names that it uses, and its size.

use super::{Act, Condition, Goal, MAX_GOALS, MAX_WEIGHT, Predicate, Rule, Steer};
use crate::{Faults, KeyPath, Species, names};

const MAX_RULES: usize = 64;
/// Predicates and conditions in one species, counting those inside `all`, `any` and `not`.
const MAX_TERMS: usize = 512;
/// A roll makes a silver flank flash, so no goal may bring one on more often than once in this many seconds.
const LEAST_BETWEEN_ROLLS_S: f32 = 1.0;

pub(crate) fn check(species: &Species, at: &KeyPath, known: &[&Species], faults: &mut Faults) {
    let goals = &species.goals;
    if !faults.at_most(at.clone(), goals.len(), MAX_GOALS, "goals")
        || !faults.at_most(at.clone(), species.rules().count(), MAX_RULES, "rules")
    {
        return;
    }
    let mut checker = Checker { goals, known, faults, terms: 0 };
    let mut rule_names = Vec::new();
    for (g, goal) in goals.iter().enumerate() {
        checker.goal(goal, &at.index(g));
        for (r, rule) in goal.rules.iter().enumerate() {
            let at = at.index(g).key("rules").index(r);
            checker.rule(rule, &at);
            rule_names.push((at.key("name"), rule.name.as_str()));
        }
    }
    let terms = checker.terms;
    faults.at_most(at.clone(), terms, MAX_TERMS, "predicates and conditions");
    faults.distinct_names(
        "goal",
        goals.iter().enumerate().map(|(g, goal)| (at.index(g).key("name"), &*goal.name)),
    );
    faults.distinct_names("rule", rule_names);
}

/// Walks one species' goals, counting their terms and reporting faults.
struct Checker<'a> {
    goals: &'a [Goal],
    known: &'a [&'a Species],
    faults: &'a mut Faults,
    terms: usize,
}

impl Checker<'_> {
    fn distance(&mut self, at: KeyPath, metres: f32) {
        self.faults.within(at, metres, 0.001..=1000.0);
    }

    fn species(&mut self, at: KeyPath, name: &str) {
        self.faults.ok_or_add(
            at,
            names::find("species", name, self.known.iter().map(|species| species.name.as_str())),
        );
    }

    fn goal(&mut self, goal: &Goal, at: &KeyPath) {
        self.condition(&goal.when, at.key("when"));
        self.faults.within(at.key("rest"), goal.rest, 0.0..=100_000.0);
        self.faults.within(at.key("lasts"), goal.lasts, 0.0..=3600.0);
        self.faults.within(at.key("roll"), goal.roll, 0.0..=90.0);
        if goal.roll > 0.0 && (goal.lasts == 0.0 || goal.lasts + goal.rest < LEAST_BETWEEN_ROLLS_S) {
            let cause = format!(
                "a goal that rolls needs `lasts`, which with `rest` must come to at least {LEAST_BETWEEN_ROLLS_S} s, so that the wall cannot flicker"
            );
            self.faults.add(at.key("roll"), cause);
        }
        match &goal.act {
            Some(_) if goal.lasts > 0.0 => {
                self.faults.add(at.key("act"), "a goal that `lasts` is `resting`, so it cannot act")
            }
            Some(Act::Release { species, count }) => {
                self.species(at.key("act"), species);
                self.faults.within(at.key("act"), *count, 1..=1000);
            }
            Some(act)
                if act.needs_a_target() && !goal.rules.first().is_some_and(|rule| rule.steer.picks_one()) =>
            {
                let cause =
                    "the goal's first rule must pick out a creature to act on, as `toward_nearest` does";
                self.faults.add(at.key("act"), cause);
            }
            _ => {}
        }
    }

    fn rule(&mut self, rule: &Rule, at: &KeyPath) {
        self.condition(&rule.when, at.key("when"));
        self.faults.within(at.key("weight"), rule.weight, 0.0..=MAX_WEIGHT);
        self.faults.within(at.key("speed"), rule.speed.unwrap_or(0.0), 0.0..=300.0);
        match &rule.see {
            Some(see) if rule.steer.uses_sight() => self.predicate(see, at.key("see")),
            Some(_) => {
                self.faults.add(at.key("see"), "this rule reads the surroundings, so it takes no `see`")
            }
            None => {}
        }
        let at = at.key("steer");
        match rule.steer {
            Steer::AwayFromWalls(metres) | Steer::AvoidObstacles(metres) => self.distance(at, metres),
            Steer::TowardScenery(ref near) | Steer::AwayFromScenery(ref near) => {
                self.distance(at, near.within)
            }
            Steer::FollowPath(ref points) if !(2..=64).contains(&points.len()) => {
                self.faults.add(at, "a path needs from 2 to 64 points")
            }
            Steer::FollowPath(ref points) => self.faults.all_within(at, points.as_flattened(), 0.0..=1.0),
            Steer::TowardPerson(people) | Steer::AwayFromPerson(people) => people.check(&at, self.faults),
            Steer::Wander(seconds) => self.faults.within(at, seconds, 0.01..=3600.0),
            Steer::KeepHeight([low, high]) => {
                self.faults.within(at.clone(), low, 0.0..=1.0);
                self.faults.within(at, high, low..=1.0);
            }
            _ => {}
        }
    }

    fn predicate(&mut self, predicate: &Predicate, at: KeyPath) {
        self.terms += 1;
        match predicate {
            Predicate::Anything | Predicate::SameSpecies | Predicate::SameColour | Predicate::Colour(_) => {}
            Predicate::Prey
            | Predicate::Food
            | Predicate::Threat
            | Predicate::Dead
            | Predicate::Fleeing
            | Predicate::Larger => {}
            Predicate::Species(name) => self.species(at.key("species"), name),
            Predicate::Doing(goal) => {
                let known =
                    self.known.iter().flat_map(|species| &species.goals).map(|goal| goal.name.as_str());
                self.faults.ok_or_add(at.key("doing"), names::find("goal", goal, known));
            }
            Predicate::Tag(tag) => {
                let known = self.known.iter().flat_map(|species| &species.tags).map(String::as_str);
                self.faults.ok_or_add(at.key("tag"), names::find("tag", tag, known));
            }
            Predicate::Within(metres) => self.distance(at.key("within"), *metres),
            Predicate::Beyond(metres) => self.distance(at.key("beyond"), *metres),
            Predicate::All(parts) => self.each(parts, at.key("all"), Self::predicate),
            Predicate::Any(parts) => self.each(parts, at.key("any"), Self::predicate),
            Predicate::Not(part) => self.predicate(part, at.key("not")),
        }
    }

    fn condition(&mut self, condition: &Condition, at: KeyPath) {
        self.terms += 1;
        match condition {
            Condition::Always | Condition::Tired | Condition::Resting | Condition::Carrying => {}
            Condition::Steered | Condition::Sent | Condition::Startled => {}
            Condition::Was(goal) => {
                self.faults.ok_or_add(
                    at.key("was"),
                    names::find("goal", goal, self.goals.iter().map(|it| &*it.name)),
                );
            }
            Condition::Person(people) => people.check(&at.key("person"), self.faults),
            Condition::Chance(per_s) => self.faults.within(at.key("chance"), *per_s, 0.0..=1000.0),
            Condition::Senses(see) => self.predicate(see, at.key("senses")),
            Condition::ObstacleAhead(metres) => self.distance(at.key("obstacle_ahead"), *metres),
            Condition::NearScenery(near) => self.distance(at.key("near_scenery"), near.within),
            Condition::Above(_, level) | Condition::Below(_, level) => {
                self.faults.within(at, *level, -100.0..=100.0)
            }
            Condition::Sees(see) => self.predicate(see, at.key("sees")),
            Condition::AtLeast { see, .. } => self.predicate(see, at.key("at_least").key("see")),
            Condition::NearWall(metres) => self.distance(at.key("near_wall"), *metres),
            Condition::All(parts) => self.each(parts, at.key("all"), Self::condition),
            Condition::Any(parts) => self.each(parts, at.key("any"), Self::condition),
            Condition::Not(part) => self.condition(part, at.key("not")),
        }
    }

    fn each<T>(&mut self, parts: &[T], at: KeyPath, check: fn(&mut Self, &T, KeyPath)) {
        for (i, part) in parts.iter().enumerate() {
            check(self, part, at.index(i));
        }
    }
}
