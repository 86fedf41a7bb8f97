//! What keeps a visitor's mind cheap and harmless.

use models::{Condition, Faults, Goal, Path, Predicate, Rule, Steer};

pub(crate) const MAX_RULES: usize = 8;
pub(crate) const MAX_GOALS: usize = 4;
/// Predicates and conditions, counting those inside `all`, `any` and `not`.
pub(crate) const MAX_TERMS: usize = 40;
pub(crate) const MAX_WEIGHT: f32 = 12.0;
/// Each other distance would have the residents sorted once more in every tick.
pub(crate) const DISTANCES_M: [f32; 2] = [0.15, 0.6];
const MAX_LOOK_AHEAD_M: f32 = 1.0;

struct Limits<'a> {
    faults: &'a mut Faults,
    terms: usize,
}

pub(super) fn check(rules: &[Rule], goals: &[Goal], faults: &mut Faults) {
    let all = || rules.iter().chain(goals.iter().flat_map(|goal| &goal.rules));
    faults.at_most(Path::to("rules"), all().count(), MAX_RULES, "rules");
    faults.at_most(Path::to("goals"), goals.len(), MAX_GOALS, "goals");
    let mut limits = Limits { faults, terms: 0 };
    for goal in goals {
        limits.condition(&goal.when);
        if goal.act.is_some() {
            limits.faults.add(Path::to("goals"), "a visitor's fish only steers, so a goal has no `act`");
        }
    }
    for rule in all() {
        limits.condition(&rule.when);
        rule.see.iter().for_each(|see| limits.predicate(see));
        limits.faults.within(Path::to("rules.weight"), rule.weight, 0.0..=MAX_WEIGHT);
        match rule.steer {
            Steer::AvoidObstacles(metres) => limits.look_ahead(metres),
            Steer::FollowPath(ref points) => limits.terms += points.len(),
            _ => {}
        }
    }
    let terms = limits.terms;
    faults.at_most(Path::to("rules"), terms, MAX_TERMS, "predicates and conditions");
}

impl Limits<'_> {
    fn look_ahead(&mut self, metres: f32) {
        self.faults.within(Path::to("rules"), metres, 0.0..=MAX_LOOK_AHEAD_M);
    }

    fn condition(&mut self, condition: &Condition) {
        self.terms += usize::from(*condition != Condition::Always);
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| self.condition(part))
            }
            Condition::Not(part) => self.condition(part),
            Condition::Sees(see) | Condition::Senses(see) | Condition::AtLeast { see, .. } => {
                self.predicate(see)
            }
            Condition::ObstacleAhead(metres) => self.look_ahead(*metres),
            _ => {}
        }
    }

    fn predicate(&mut self, predicate: &Predicate) {
        self.terms += 1;
        match predicate {
            Predicate::All(parts) | Predicate::Any(parts) => {
                parts.iter().for_each(|part| self.predicate(part))
            }
            Predicate::Not(part) => self.predicate(part),
            Predicate::Within(metres) | Predicate::Beyond(metres) if !DISTANCES_M.contains(metres) => {
                self.faults.add(
                    Path::to("rules.see"),
                    format!("a distance must be one of {DISTANCES_M:?}, not {metres}"),
                );
            }
            _ => {}
        }
    }
}
