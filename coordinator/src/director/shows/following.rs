//! The creature that a show follows: choosing it, and turning the nodes' accounts of what it sees and wants
//! into something steady enough to watch.

use std::collections::BTreeMap;

use exhibit_config::{Bundle, CloseUpPlace, Follow, SCHOOL_RULES};
use glam::{Vec2, Vec3};
use models::{Predicate, Species, SpeciesId, Steer, names};
use protocol::{Explained, Followed, RuleArrow, RuleReading, ShownNeighbour};
use tank::{CreatureId, Phase, State, Tick, VisibleState};

use super::performance::Performance;
use crate::Coordinator;

/// How long a newly chosen creature takes to light up, and a neighbour to come and go.
const FADE_S: f32 = 0.4;
/// An arrow shows its rule's direction averaged over about this long. The rule itself wavers at each decision.
const ARROW_MEMORY_S: f32 = 0.45;
/// Another is chosen once it has been dead, off the wall or behind its own close-up for this long.
const LOST_AFTER_S: f32 = 1.5;
/// The best placed creatures, of which the one with the most legible neighbourhood is chosen.
const CANDIDATES: usize = 24;
const LEGIBLE_NEIGHBOURS: usize = 14;
/// At most this many creatures of the species are looked at.
const SAMPLE: usize = 10_000;

/// One creature, while a show follows it.
pub(super) struct Following {
    /// The index of the cue that asked for it.
    cue: usize,
    creature: CreatureId,
    /// How far its neighbours may be.
    reach_m: f32,
    close_up: CloseUpPlace,
    chosen_at: Tick,
    last_on_wall: Tick,
    updated_at: Tick,
    neighbours: BTreeMap<CreatureId, ShownNeighbour>,
    /// By the rule's name.
    directions: BTreeMap<String, Vec3>,
}

/// What the show should draw of the creature that it follows now, if any. It chooses one when it has to.
pub(super) fn follow(
    following: &mut Option<Following>,
    performance: &Performance,
    coordinator: &Coordinator,
    bundle: &Bundle,
) -> Option<Followed> {
    let (now, world) = (coordinator.present(), coordinator.world());
    let lit = performance.level(0.0, |cue| cue.follow.as_ref().map(|it| f32::from(*it != Follow::Nobody)));
    let Some((cue, whom)) = performance.follows().filter(|_| lit > 0.0) else {
        *following = None;
        return None;
    };
    let id = SpeciesId::named(&whom.species_in(bundle).ok()??.name, &world.species).ok()?;
    let species = &world.species[id.index()];
    let since = |tick: Tick| now.0.saturating_sub(tick.0) as f32 * bundle.tick_seconds();
    if following.as_ref().is_none_or(|old| old.cue != cue || since(old.last_on_wall) > LOST_AFTER_S) {
        let (reach_m, old) = (reach_m(species), following.as_ref().map(|old| old.creature));
        let chosen = choose(&coordinator.checkpoint().state, bundle, &species.name, reach_m, old).or(old);
        // With none alive, nothing is drawn and the search is made again later.
        *following = Some(Following {
            cue,
            creature: chosen.unwrap_or(CreatureId(u32::MAX)),
            reach_m,
            close_up: CloseUpPlace::on(&bundle.wall),
            chosen_at: if chosen == old { Tick(0) } else { now },
            last_on_wall: now,
            updated_at: now,
            neighbours: BTreeMap::new(),
            directions: BTreeMap::new(),
        });
    }
    let following = following.as_mut()?;
    let mut arrows = arrows(performance, species, bundle);
    let close_up = lit * performance.level(0.0, |cue| cue.close_up.map(f32::from));
    let passed_s = since(std::mem::replace(&mut following.updated_at, now));
    if let Some((tick, account)) = coordinator.explained().filter(|(_, it)| it.creature == following.creature)
    {
        let is_hidden = close_up > 0.0 && following.close_up.hides(&bundle.wall, account.place);
        if !is_hidden && shares_of_wall(bundle, account.place).is_some() {
            following.last_on_wall = following.last_on_wall.max(*tick);
        }
        following.ease_toward(account, species, &arrows, passed_s);
    }
    for (name, arrow) in &mut arrows {
        arrow.toward = following.directions.get(*name).copied().unwrap_or_default();
    }
    Some(Followed {
        creature: following.creature,
        lit: lit * (since(following.chosen_at) / FADE_S).min(1.0),
        close_up,
        reach_m: following.reach_m,
        neighbours: following.neighbours.values().copied().collect(),
        arrows: arrows.into_iter().map(|(_, arrow)| arrow).collect(),
    })
}

impl Following {
    fn ease_toward(
        &mut self,
        account: &Explained,
        species: &Species,
        arrows: &[(&String, RuleArrow)],
        passed_s: f32,
    ) {
        let rules = species.goals.get(account.goal).map_or(&[][..], |goal| &goal.rules);
        let slot_of = |name: &str| rules.iter().position(|rule| names::same(&rule.name, name));
        for (name, _) in arrows {
            let given = account.rule_directions.iter().find(|(slot, _)| Some(*slot) == slot_of(name));
            let direction = self.directions.entry((*name).clone()).or_default();
            let wanted = given.map_or(Vec3::ZERO, |(_, toward)| toward.normalize_or_zero());
            *direction = direction.lerp(wanted, passed_s / (passed_s + ARROW_MEMORY_S));
        }

        let emphasised =
            arrows.iter().filter(|(_, arrow)| arrow.emphasis > 0.5).filter_map(|(name, _)| slot_of(name));
        let marked_rules = emphasised.fold(0_u64, |bits, slot| bits | 1 << slot);
        let near: Vec<_> = account.neighbours.iter().filter(|seen| seen.distance_m < self.reach_m).collect();
        for seen in &near {
            self.neighbours.entry(seen.id).or_insert(ShownNeighbour {
                id: seen.id,
                opacity: 0.0,
                counted: 0.0,
            });
        }
        let step = |level: f32, is_on: bool| {
            (level + passed_s / FADE_S * if is_on { 1.0 } else { -1.0 }).clamp(0.0, 1.0)
        };
        self.neighbours.retain(|id, shown| {
            let seen = near.binary_search_by_key(id, |seen| seen.id).ok().map(|found| near[found]);
            shown.opacity = step(shown.opacity, seen.is_some());
            shown.counted = step(shown.counted, seen.is_some_and(|seen| seen.rules & marked_rules != 0));
            seen.is_some() || shown.opacity > 0.0
        });
    }
}

/// How far a rule looks, if it says.
fn within_m(species: &Species, rule: &str) -> Option<f32> {
    fn of(see: &Predicate) -> Option<f32> {
        match see {
            Predicate::Within(metres) => Some(*metres),
            Predicate::All(parts) => parts.iter().find_map(of),
            _ => None,
        }
    }
    of(species.rules().find(|it| names::same(&it.name, rule))?.see.as_ref()?)
}

/// How far a species' schooling rules look or, if it has none, its eyes.
fn reach_m(species: &Species) -> f32 {
    let farthest = SCHOOL_RULES.iter().filter_map(|rule| within_m(species, rule)).reduce(f32::max);
    farthest.unwrap_or(f32::MAX).min(species.eyes.range)
}

/// The arrows that show now, by their rules' names, without their directions.
fn arrows<'a>(
    performance: &'a Performance,
    species: &Species,
    bundle: &Bundle,
) -> Vec<(&'a String, RuleArrow)> {
    let arrow = |(name, colour): (&'a String, _)| {
        let level = |holds: &dyn Fn(&[String]) -> bool| {
            performance.level(0.0, |cue| cue.arrows.as_deref().map(|arrows| f32::from(holds(arrows))))
        };
        let opacity = level(&|arrows| arrows.contains(name));
        let rule = species.rules().find(|rule| names::same(&rule.name, name)).filter(|_| opacity > 0.0)?;
        let is_off = rule.weight == 0.0;
        let label = |code: &String| {
            let text = |key: &str| bundle.visitors.text(code, key);
            let words = text(&format!("show_rule_{name}")).unwrap_or(name);
            if is_off {
                text("show_rule_off").unwrap_or("{1}").replace("{1}", words)
            } else {
                words.to_owned()
            }
        };
        let mut labels: Vec<String> = bundle.lettering.languages.iter().map(label).collect();
        labels.dedup();
        let reads = match (&rule.steer, within_m(species, name)) {
            (Steer::MatchHeading, _) => RuleReading::Headings,
            (Steer::TowardCentre | Steer::AwayFromCentre, _) => RuleReading::Centre,
            (_, Some(within_m)) => RuleReading::Nearness(within_m),
            _ => RuleReading::Other,
        };
        let emphasis = level(&|arrows| arrows == std::slice::from_ref(name));
        Some((name, RuleArrow { labels, colour, opacity, emphasis, is_off, toward: Vec3::ZERO, reads }))
    };
    performance.arrow_rules().filter_map(arrow).collect()
}

/// How far along and up the wall a point shows, unless it is off the wall or at its very edge.
fn shares_of_wall(bundle: &Bundle, point: Vec3) -> Option<Vec2> {
    let (glass, window) = (&bundle.wall.glass, bundle.wall.glass.window_showing(point));
    let at = window.on_glass(point);
    let shares = Vec2::new(
        (at.x - glass.x_range().start()) / glass.length_m(),
        (at.y - window.low.y) / window.size().y,
    );
    ((shares - 0.5).abs().max_element() < 0.46).then_some(shares)
}

/// A living creature of a species, other than `last`, that is near the glass, clear of the close-up and the
/// captions, and among a few neighbours.
fn choose(
    state: &State,
    bundle: &Bundle,
    species: &str,
    reach_m: f32,
    last: Option<CreatureId>,
) -> Option<CreatureId> {
    const BEST_PLACE: Vec2 = Vec2::new(0.62, 0.6);
    /// It is judged by where it will be this much later.
    const AHEAD_S: f32 = 1.5;
    let id = SpeciesId::named(species, &state.world.species).ok()?;
    let stride = state.world.lineages[id.index()].population() / SAMPLE as u32 + 1;
    let sample: Vec<&VisibleState> = (state.creatures.iter().map(|creature| &creature.seen))
        .filter(|seen| seen.species == id && seen.phase() == Phase::Alive && seen.id.0.is_multiple_of(stride))
        .filter(|seen| !seen.id.is_drawing())
        .collect();
    let close_up = CloseUpPlace::on(&bundle.wall);
    let misplacement = |seen: &VisibleState| {
        let place = seen.position + seen.heading * seen.speed * AHEAD_S;
        let depth = bundle.nearest_on_glass(place).distance(place) / bundle.tank.size().z;
        let shares = shares_of_wall(bundle, place).filter(|_| !close_up.hides(&bundle.wall, place));
        shares.map_or(2.0, |shares| shares.distance(BEST_PLACE)) + 0.7 * depth
    };
    let thinning = stride * (sample.len() as u32 / 1000 + 1);
    let others = sample.iter().filter(|seen| Some(seen.id) != last && seen.id.0.is_multiple_of(thinning));
    let mut placed: Vec<_> = others.map(|seen| (misplacement(seen), *seen)).collect();
    placed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id)));
    let illegibility = |(_, one): &&(f32, &VisibleState)| {
        let near =
            sample.iter().filter(|other| other.position.distance_squared(one.position) < reach_m * reach_m);
        (near.count() * stride as usize).abs_diff(LEGIBLE_NEIGHBOURS)
    };
    placed.iter().take(CANDIDATES).min_by_key(illegibility).map(|(_, seen)| seen.id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_creature_that_is_chosen_is_not_one_that_the_close_up_hides() {
        let bundle = exhibit_config::load_text("two", "population: {sardine: 2}", ".".as_ref()).unwrap();
        let CloseUpPlace { window, centre, radius_m } = CloseUpPlace::on(&bundle.wall);
        let mut state = State::opening(&bundle);
        // The first is nearer to the best place.
        let places = [centre + 0.9 * radius_m * Vec2::X, centre - 1.3 * radius_m * Vec2::Y];
        for (one, place) in state.creatures.iter_mut().zip(places) {
            (one.seen.position, one.seen.speed) = (window.behind(place, 0.3), 0.0);
        }
        assert_eq!(choose(&state, &bundle, "sardine", 0.16, None), Some(state.creatures[1].seen.id));
    }
}
