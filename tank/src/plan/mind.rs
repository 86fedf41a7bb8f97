//! Compiles one species' goals.

use models::{Condition, Eyes, Falloff, Predicate, Species, SpeciesId, Steer, ViewShape};

use super::bands::bands_m;
use super::{FLOCKING, Gather, Goal, Limits, Look, Mind, Rank, Rule, Sense, Tap, Test, Urge, View};
use crate::World;

/// A tap this many times shorter than a look gets a look of its own, so that a crowd that is
/// sampled from afar is still seen exactly from close by.
const WIDEST_RANGE_RATIO: f32 = 4.0;

pub(super) fn compile(world: &World, species: usize) -> Mind {
    let species = &world.species[species];
    let mut compiler = Compiler { world, species, taps: Vec::new(), wanderings: 0 };
    let goals = species.goals.iter().map(|goal| compiler.goal(goal)).collect();
    Mind {
        looks: looks(&compiler.taps),
        taps: compiler.taps,
        goals,
        limits: Limits::of(species, world.tick_seconds()),
        eye_range_m: species.eyes.range,
        home: 0,
    }
}

/// Groups taps into as few passes over the neighbours as will do, the longest first.
fn looks(taps: &[Tap]) -> Vec<Look> {
    let mut order: Vec<usize> = (0..taps.len()).collect();
    order.sort_by(|&a, &b| taps[b].band_m.end.total_cmp(&taps[a].band_m.end));
    let mut looks: Vec<Look> = Vec::new();
    for t in order {
        let Tap { target, view, ref band_m, .. } = taps[t];
        let serves = |look: &&mut Look| {
            look.target == target && look.view == view && look.range_m <= WIDEST_RANGE_RATIO * band_m.end
        };
        match looks.iter_mut().find(serves) {
            Some(look) => look.taps.push(t),
            None => looks.push(Look {
                target,
                index: 0,
                view,
                range_m: band_m.end,
                flocking: [None; 3],
                taps: vec![t],
            }),
        }
    }
    for look in &mut looks {
        let plain = |t: usize| taps[t].falloff == Falloff::None && taps[t].band_m.start == 0.0;
        let flocking =
            FLOCKING.map(|gather| look.taps.iter().copied().find(|&t| plain(t) && taps[t].gather == gather));
        if flocking.iter().flatten().count() > 1 {
            look.flocking = flocking;
            look.taps.retain(|&t| !flocking.contains(&Some(t)));
        }
    }
    looks
}

fn view(eyes: &Eyes) -> View {
    let cos = libm::cos(f64::from(eyes.field_of_view / 2.0).to_radians());
    let edge = (cos * cos.abs()) as f32;
    match eyes.shape {
        ViewShape::Above => View::Above,
        _ if eyes.field_of_view >= 360.0 => View::AllRound,
        ViewShape::Cone => View::Cone { edge },
        ViewShape::Wedge => View::Wedge { edge },
    }
}

struct Compiler<'a> {
    world: &'a World,
    species: &'a Species,
    taps: Vec<Tap>,
    wanderings: u32,
}

impl Compiler<'_> {
    fn goal(&mut self, goal: &models::Goal) -> Goal {
        let mut when = Vec::new();
        self.condition(&goal.when, &mut when);
        let heaviest = goal.rules.iter().map(|rule| rule.weight).fold(0.0, f32::max);
        let rules = (goal.rules.iter().filter(|rule| rule.weight > 0.0))
            .map(|rule| Rule {
                urge: self.urge(rule),
                weight: rule.weight / heaviest,
                speed: rule.speed.unwrap_or(self.species.swim.speed),
            })
            .collect();
        Goal { when, rules }
    }

    fn condition(&mut self, condition: &Condition, tests: &mut Vec<Test>) {
        match condition {
            Condition::Always => tests.push(Test::Constant(true)),
            Condition::Sees(see) => tests.push(self.at_least(1, see)),
            Condition::AtLeast { count, see } => tests.push(self.at_least(*count, see)),
            Condition::NearWall(metres) => tests.push(Test::NearWall(*metres)),
            Condition::All(parts) | Condition::Any(parts) => {
                let all = matches!(condition, Condition::All(_));
                tests.push(Test::Constant(all));
                for part in parts {
                    self.condition(part, tests);
                    tests.push(if all { Test::And } else { Test::Or });
                }
            }
            Condition::Not(part) => {
                self.condition(part, tests);
                tests.push(Test::Not);
            }
        }
    }

    fn at_least(&mut self, count: u32, see: &Predicate) -> Test {
        Test::AtLeast(count as f32, self.sense(see, view(&self.species.eyes), Gather::Count, Falloff::None))
    }

    fn urge(&mut self, rule: &models::Rule) -> Urge {
        let pick = |rank, heading| Gather::Pick { rank, heading };
        let (gather, sign) = match rule.steer {
            Steer::TowardCentre => (Gather::Offsets, 1.0),
            Steer::AwayFromCentre => (Gather::Offsets, -1.0),
            Steer::TowardEach => (Gather::Bearings, 1.0),
            Steer::AwayFromEach => (Gather::Pulls, -1.0),
            Steer::MatchHeading => (Gather::Headings, 1.0),
            Steer::MatchSpeed => (Gather::Speeds, 1.0),
            Steer::TowardNearest => (pick(Rank::Nearest, false), 1.0),
            Steer::AwayFromNearest => (pick(Rank::Nearest, false), -1.0),
            Steer::MatchNearest => (pick(Rank::Nearest, true), 1.0),
            Steer::TowardFarthest => (pick(Rank::Farthest, false), 1.0),
            Steer::AwayFromFarthest => (pick(Rank::Farthest, false), -1.0),
            Steer::MatchFarthest => (pick(Rank::Farthest, true), 1.0),
            Steer::TowardFrontmost => (pick(Rank::Frontmost, false), 1.0),
            Steer::AwayFromFrontmost => (pick(Rank::Frontmost, false), -1.0),
            Steer::MatchFrontmost => (pick(Rank::Frontmost, true), 1.0),
            Steer::AwayFromWalls(range_m) => return Urge::AwayFromWalls { range_m },
            Steer::KeepHeight(shares) => {
                let [low_m, high_m] = shares.map(|share| share * self.world.tank.max.y);
                return Urge::KeepHeight { low_m, high_m };
            }
            Steer::Wander(seconds) => {
                self.wanderings += 1;
                let period_ticks = (seconds * self.world.ticks_per_second as f32).max(1.0) as u64;
                return Urge::Wander { period_ticks, stream: self.wanderings };
            }
        };
        let view = if rule.all_round { View::AllRound } else { view(&self.species.eyes) };
        let sense = self.sense(rule.see.as_ref().unwrap_or(&Predicate::Anything), view, gather, rule.falloff);
        if gather == Gather::Speeds { Urge::MatchSpeed(sense) } else { Urge::Along(sense, sign) }
    }

    fn sense(&mut self, see: &Predicate, view: View, gather: Gather, falloff: Falloff) -> Sense {
        let mut taps = Vec::new();
        for (t, target) in self.world.species.iter().enumerate() {
            for band_m in bands_m(see, self.species, target) {
                let tap = Tap { target: SpeciesId(t as u8), view, band_m, gather, falloff };
                taps.push(self.taps.iter().position(|other| *other == tap).unwrap_or_else(|| {
                    self.taps.push(tap);
                    self.taps.len() - 1
                }));
            }
        }
        Sense { gather, taps }
    }
}
