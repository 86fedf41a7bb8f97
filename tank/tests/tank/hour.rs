//! Each habitat's exhibit keeps its life: for a short while in every test run, and for an hour in `scripts/soak`.

use std::collections::BTreeMap;

use exhibit_config::Bundle;
use glam::Vec3;
use models::Bounds;
use tank::measures::{Formation, SchoolOrder, Sight, Spectator};
use tank::{Creature, Phase, State};

use crate::scene::{RunningTank, groups, id_of, mean};

/// A swimmer is stuck if it keeps within half its length of one place for this long.
const STUCK_MINUTES: u32 = 2;

fn built_in(name: &str) -> Bundle {
    exhibit_config::load(Some(name.as_ref())).unwrap()
}

fn living(play: &RunningTank) -> impl Iterator<Item = Creature> {
    play.0.creatures().filter(|one| one.seen.phase() == Phase::Alive)
}

/// Plays an exhibit, and checks that every species lives, and that none is stuck or inside scenery. `look` is
/// called every ten seconds, with the seconds so far.
fn keeps_its_life(
    bundle: &Bundle,
    minutes: u32,
    mut each_tick: impl FnMut(&RunningTank) + Send,
    mut look: impl FnMut(&RunningTank, u32),
) -> RunningTank {
    let mut play = RunningTank(crate::slab(State::opening(bundle)));
    let (tank, mut ranges) = (bundle.tank, BTreeMap::new());
    let species = |one: &Creature| &bundle.species[one.seen.species.index()];
    let solid = Vec::from_iter(play.0.world().obstacles.iter().filter(|it| it.is_solid()).map(|it| it.shape));
    for seconds in (10..=60 * minutes).step_by(10) {
        rayon::scope(|_| play.watch(10.0, &mut each_tick));
        for one in living(&play) {
            let at = one.seen.position;
            assert!(
                tank.contains(at) && !solid.iter().any(|shape| shape.contains(at)),
                "at {seconds} s: {one:?}"
            );
            let here = Bounds { min: at, max: at };
            let (range, looks) = ranges.entry(one.seen.id).or_insert((here, 0));
            (*range, *looks) = (range.union(&here), *looks + 1);
            if range.size().length() > species(&one).body.length {
                (*range, *looks) = (here, 0);
            }
            let is_stuck = species(&one).swims() && *looks >= 6 * STUCK_MINUTES;
            assert!(!is_stuck, "at {seconds} s, a {} is stuck at {at}", species(&one).name);
        }
        look(&play, seconds);
    }
    let has_feeder = bundle.species.iter().any(|species| species.name == "feeder");
    for (species, lineage) in bundle.species.iter().zip(&play.0.world().lineages) {
        let (alive, counts) = (play.living(&species.name).len(), lineage.counts);
        println!("{}: {alive} alive of {}, {counts:?}", species.name, lineage.population());
        // Food comes and goes, or with no feeder waits for someone to feed the fish.
        let is_food = species.has_tag("food");
        let keeps_coming = is_food && (counts.born >= u64::from(60 * minutes) || !has_feeder);
        assert!(keeps_coming || 2 * alive >= lineage.population() as usize, "{}", species.name);
    }
    println!("ticks: {}\nhash: {}", play.0.world().tick.0, play.0.state().hash());
    play
}

fn in_schools(play: &RunningTank, species: &str, range_m: f32) -> usize {
    groups(&play.living(species), range_m).iter().filter(|&&size| size >= 20).sum()
}

/// In each minute the sardines school and cross every panel, and in any two there is a sight.
fn kelp_forest(minutes: u32) {
    let bundle = built_in("default");
    let mut spectator = Spectator::new(&bundle).unwrap();
    let (tank, mut cornered_before) = (bundle.tank, Vec::new());
    let mut visited = vec![false; bundle.wall.panels.len()];
    let look = |play: &RunningTank, seconds: u32| {
        let sardines = play.living("sardine");
        for (panel, visited) in visited.iter_mut().enumerate() {
            let view = bundle.wall.camera(panel);
            *visited |= sardines.iter().filter(|one| view.may_show_ball(one.seen.position, 0.0)).count() > 20;
        }
        if !seconds.is_multiple_of(60) {
            return;
        }
        let near_two_walls = |at: Vec3| (at - tank.min).min(tank.max - at).with_y(0.0).max_element() < 0.15;
        let swimmers = living(play).filter(|one| bundle.species[one.seen.species.index()].swims());
        let cornered: Vec<_> =
            swimmers.filter(|one| near_two_walls(one.seen.position)).map(|one| one.seen.id).collect();
        let schooled = in_schools(play, "sardine", 0.16);
        println!("at {seconds} s: {schooled} sardines in schools, panels visited {visited:?}");
        assert!(schooled > 8500 && !cornered.iter().any(|id| cornered_before.contains(id)), "{cornered:?}");
        assert!(!visited.contains(&false));
        cornered_before = cornered;
        visited.fill(false);
    };
    let play = keeps_its_life(&bundle, minutes, |play| spectator.watch(&play.0), look);

    // The feeder drops its flakes by the clock, so the rule has to hold without them.
    let wait_s = spectator.longest_wait_s(&[Sight::Feeding]);
    println!("sights: {:?}; the longest wait, feeding apart, was {wait_s:.0} s", spectator.counts());
    assert!(wait_s < 120.0);
    assert!(
        play.counts("tuna").meals >= minutes.into() && play.counts("shark").meals >= u64::from(minutes / 4)
    );
}

/// Once they have found them, the clownfish keep to anemones, the anthias to coral and the cleaners to their station.
fn reef(minutes: u32) {
    let bundle = built_in("reef");
    let homes =
        [("clownfish", "anemone", 0.35), ("anthias", "coral", 0.8), ("cleaner", "cleaning_station", 1.0)];
    let mut shares = homes.map(|_| Vec::new());
    let look = |play: &RunningTank, seconds: u32| {
        let world = play.0.world();
        for ((species, tag, within_m), shares) in homes.iter().zip(&mut shares).filter(|_| seconds >= 50) {
            let tags = models::SceneryTags::named([tag], &world.scenery_tags);
            let tagged = world.obstacles.iter().filter(|it| it.tags.intersects(tags));
            let homes = Vec::from_iter(tagged.map(|it| it.shape.bounds().grown(*within_m)));
            let is_home =
                |one: &Creature| f32::from(homes.iter().any(|home| home.contains(one.seen.position)));
            shares.push(mean(play.living(species).iter().map(is_home)));
        }
        if seconds.is_multiple_of(60) {
            let schooled = in_schools(play, "fusilier", 0.2);
            println!("at {seconds} s: {schooled} fusiliers in schools");
            assert!(10 * schooled > 8 * play.living("fusilier").len());
        }
    };
    keeps_its_life(&bundle, minutes, |_| {}, look);
    let at_home = shares.map(mean);
    println!("at home: {at_home:?}");
    assert!(at_home.iter().all(|&share| share > 0.9));
}

/// The anchovies keep to one ball that is in view, and both the tuna and the dolphins feed from it.
fn open_sea(anchovies: u32, minutes: u32) {
    let mut bundle = built_in("open-sea");
    let anchovy = models::SpeciesId::named("anchovy", &bundle.species).unwrap();
    bundle.population.iter_mut().find(|stock| stock.species == anchovy).unwrap().count = anchovies;
    let (mut balled, mut milling, mut shown) = (Vec::new(), Vec::new(), Vec::new());
    let look = |play: &RunningTank, _| {
        let (world, fish) =
            (play.0.world(), tank::measures::living(&play.0, id_of(play.0.world(), "anchovy")));
        let ball = &SchoolOrder::of(&fish, anchovy, world).groups[0];
        balled.push(f32::from(10 * ball.count > 8 * anchovies as usize && ball.radius < 5.0));
        milling.push(f32::from(ball.formation == Formation::Mill));
        let mut views = (0..bundle.wall.panels.len()).map(|panel| bundle.wall.camera(panel));
        shown.push(f32::from(views.any(|view| view.may_show_ball(ball.centre, 0.0))));
    };
    let play = keeps_its_life(&bundle, minutes, |_| {}, look);
    let [balled, milling, shown] = [balled, milling, shown].map(mean);
    println!(
        "the share of the time in one ball {balled}, milling {milling}, and with its middle in view {shown}"
    );
    assert!(balled > 0.8 && shown > 0.8);
    assert!(play.counts("tuna").meals >= minutes.into() && play.counts("dolphin").meals >= minutes.into());
}

#[test]
fn the_kelp_forest_for_two_minutes() {
    kelp_forest(2);
}

#[test]
fn the_reef_for_two_minutes() {
    reef(2);
}

#[test]
fn a_thirtieth_of_the_open_sea_for_three_minutes() {
    open_sea(3000, 3);
}

/// Each takes about ten minutes.
mod long {
    #[test]
    #[ignore = "scripts/soak runs it"]
    fn kelp_forest() {
        super::kelp_forest(60);
    }

    #[test]
    #[ignore = "scripts/soak runs it"]
    fn reef() {
        super::reef(60);
    }

    #[test]
    #[ignore = "scripts/soak runs it"]
    fn a_tenth_of_the_open_sea() {
        super::open_sea(10_000, 60);
    }

    #[test]
    #[ignore = "scripts/soak runs it"]
    fn the_whole_open_sea() {
        super::open_sea(100_000, 10);
    }
}
