//! What the visitors' three sliders do to the species whose school they turn.

use models::{MAX_WEIGHT, Predicate, Rule, Species, Steer, Unit, names};

use crate::SCHOOL_RULES;

/// At the top of a slider, the weight is this many times the staff's. At the bottom it is nothing.
const MAX_FACTOR: f32 = 4.0;
/// At the top of its slider, cohesion reaches this many body lengths. A mill needs fish to be drawn to the middle
/// of the whole school, and not only to their neighbours.
const FARTHEST_LENGTHS: f32 = 55.0;
/// Like rules in other goals fade only as a slider's factor falls below this. Above it, frightened fish still
/// fall in with their neighbours, which is what brings a mill back after an attack.
const OTHER_GOALS_FADE_BELOW: f32 = 0.2;

/// Turns the species' separation, alignment and cohesion by the sliders' offsets, each from -1 to 1.
pub fn apply_sliders(species: &mut Species, offsets: [f32; 3]) {
    apply_slider_weights(species, offsets);
    let Some(reach) = species.dials().into_iter().find(|dial| names::same(&dial.name, "cohesion.within"))
    else {
        return;
    };
    let farthest_m = (FARTHEST_LENGTHS * species.body.length).min(Unit::Metres.limits()[1]);
    if offsets[2] > 0.0 && farthest_m > reach.value {
        let reach_m = (reach.value + (farthest_m - reach.value) * offsets[2]).min(farthest_m);
        species.set_dial(&reach.name, reach_m).expect("it is within the dial's limits");
        species.eyes.range = species.eyes.range.max(reach_m);
        fade_rules_beside_cohesion(species, 1.0 - offsets[2]);
    }
}

/// Cohesion that reaches the whole school takes over from the like rules in its goal. They see only a part of
/// the school, and would gather it into knots that never join the mill.
fn fade_rules_beside_cohesion(species: &mut Species, times: f32) {
    let is_cohesion = |rule: &Rule| names::same(&rule.name, "cohesion");
    for goal in &mut species.goals {
        let steer = goal.rules.iter().find(|rule| is_cohesion(rule)).map(|rule| rule.steer.clone());
        for rule in &mut goal.rules {
            if !is_cohesion(rule) && steers_by_own_kind(rule, steer.as_ref()) {
                rule.weight *= times;
            }
        }
    }
}

fn steers_by_own_kind(rule: &Rule, steer: Option<&Steer>) -> bool {
    Some(&rule.steer) == steer && rule.see.as_ref().is_some_and(Predicate::mentions_own_species)
}

/// As [`apply_sliders`], but cohesion reaches no farther, so the tank takes no more work.
pub fn apply_slider_weights(species: &mut Species, offsets: [f32; 3]) {
    for (name, offset) in SCHOOL_RULES.into_iter().zip(offsets) {
        let times = if offset < 0.0 { (1.0 + offset).powi(2) } else { 1.0 + (MAX_FACTOR - 1.0) * offset };
        let is_named = |rule: &Rule| names::same(&rule.name, name);
        let steer = species.rules().find(|rule| is_named(rule)).map(|rule| rule.steer.clone());
        for goal in &mut species.goals {
            let is_own = goal.rules.iter().any(is_named);
            let alike_times = if is_own { times } else { times / OTHER_GOALS_FADE_BELOW }.min(1.0);
            for rule in &mut goal.rules {
                if is_named(rule) {
                    rule.weight = (rule.weight * times).min(MAX_WEIGHT);
                } else if steers_by_own_kind(rule, steer.as_ref()) {
                    // Otherwise fish with the rule switched off would still follow it, under its other names.
                    rule.weight *= alike_times;
                }
            }
        }
    }
}
