//! Whom one decider sees, and which of its rules each counts for. It is only for showing.

use fearless_simd::prelude::*;

use super::columns::Members;
use super::conditions;
use super::deciders::Deciders;
use super::sight::Sight;
use super::subset::Subset;
use crate::plan::{CompiledGoal, Steering};
use crate::{ExplainedNeighbour, Explanation, VisibleState};

/// Calls `visit` with each creature that a member sees, its squared distance, and a bit for each rule of `goal`
/// that it counts for. One that shows in several neighbour passes is visited once for each.
pub(super) fn for_each<S: Simd>(
    simd: S,
    run: &Deciders,
    sight: &mut Sight<S>,
    (member, goal): (usize, Option<&CompiledGoal>),
    mut visit: impl FnMut(VisibleState, f32, u64),
) {
    let (mind, mut accumulators) = (run.context.mind, Vec::new());
    let observer = run.observers(simd, Members::From(member));
    let band2 = |accumulator| {
        let (near2, far2) = observer.band2(accumulator);
        near2[0]..far2[0]
    };
    for rule in goal.into_iter().flat_map(|goal| &goal.rules) {
        if let Steering::Along(query, _) | Steering::MatchSpeed(query) = &rule.steering
            && !conditions::holds(simd, run, &rule.when, sight, Subset::only(member)).is_empty()
        {
            let each = query.accumulators.iter().map(|&accumulator| &mind.accumulators[accumulator]);
            accumulators.extend(each.map(|it| (it, band2(it), 1_u64 << rule.slot)));
        }
    }
    for pass in 0..mind.contact_passes.start {
        for (other, distance2) in sight.survey(simd, run, pass, member) {
            let counted_by = accumulators.iter().filter(|(accumulator, band2, _)| {
                accumulator.pass == pass
                    && band2.contains(&distance2)
                    && accumulator.goals >> (other.goal % 64) & 1 != 0
            });
            visit(other, distance2, counted_by.fold(0, |rules, (.., rule)| rules | rule));
        }
    }
}

/// If the creature to explain is in this run, logs the nearest of those that it sees. `goals` are the members'
/// new ones.
pub(super) fn explain<S: Simd>(simd: S, run: &Deciders, sight: &mut Sight<S>, goals: &[u8]) {
    let Some(member) = run.explained_among(&run.all) else { return };
    let context = run.context;
    let (goal, mut seen) = (context.mind.goals.get(usize::from(goals[member])), Vec::new());
    for_each(simd, run, sight, (member, goal), |other, distance2, rules| {
        seen.push(ExplainedNeighbour { id: other.id, distance_m: distance2.sqrt(), rules });
    });
    let nearer = |a: &ExplainedNeighbour, b: &ExplainedNeighbour| {
        a.distance_m.total_cmp(&b.distance_m).then(a.id.cmp(&b.id))
    };
    // A creature at a school's edge may see thousands, which need not all be sorted.
    let most = Explanation::MAX_NEIGHBOURS * context.mind.contact_passes.start;
    if seen.len() > most {
        seen.select_nth_unstable_by(most, nearer);
        seen.truncate(most);
    }
    seen.sort_unstable_by(nearer);
    seen.dedup_by(|again, first| {
        first.rules |= if again.id == first.id { again.rules } else { 0 };
        again.id == first.id
    });
    seen.truncate(Explanation::MAX_NEIGHBOURS);
    seen.sort_unstable_by_key(|neighbour| neighbour.id);
    context.decision_log.record_neighbours(seen);
}
