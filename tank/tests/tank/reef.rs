//! The small fish of the reef, and the rules by which they find scenery by its tags.

use glam::Vec3;
use models::{Diet, Species};
use tank::{Creature, Input, World};

use crate::scene::{RunningTank, Scene, groups, id_of, mean};

const HOME: Vec3 = Vec3::new(0.5, 0.6, -1.2);

/// A tank with one ball of scenery at [`HOME`].
fn with_ball(radius_m: f32, keys: &str, population: &str) -> Scene {
    Scene::new(&format!(
        "ticks_per_second: 30\ntank: {{size: [5, 2.3, 2.6]}}\npopulation: {{{population}}}
scenery: {{obstacles: [{{sphere: {{centre: {HOME}, radius: {radius_m}, {keys}}}}}]}}"
    ))
}

fn share_within(play: &RunningTank, species: &str, metres: f32) -> f32 {
    mean(play.living(species).iter().map(|one| f32::from(one.seen.position.distance(HOME) < metres)))
}

pub fn is_doing(play: &RunningTank, one: &Creature, goal: &str) -> bool {
    let goals = &play.0.world().species[one.seen.species.index()].goals;
    goals.get(usize::from(one.seen.goal)).is_some_and(|it| it.name == goal)
}

/// The mean of a reading over so many seconds.
pub fn over(seconds: f32, play: &mut RunningTank, mut read: impl FnMut(&RunningTank) -> f32) -> f32 {
    let mut readings = Vec::new();
    play.watch(seconds, |play| readings.push(read(play)));
    mean(readings)
}

#[test]
fn a_rule_finds_the_nearest_scenery_with_its_tag_and_none_beyond_its_range() {
    let ends_at = |steer: &str| {
        let yaml = format!(
            "tank: {{size: [12, 4, 4]}}\npopulation: {{a: 1}}
scenery:
  obstacles:
    - sphere: {{centre: [1, 2, -2], radius: 0.3, soft: true, tags: [weed]}}
    - sphere: {{centre: [-2, 2, -2], radius: 0.3, soft: true, tags: [Nest]}}
    - sphere: {{centre: [4, 2, -2], radius: 0.3, soft: true, tags: [nest]}}
species: [{{name: a, swim: {{speed: 0.3, turn_rate: 360}}, goals: [{{name: g, rules: [{{name: r, steer: {steer}}}]}}]}}]"
        );
        Scene::new(&yaml).place(0, [0.0, 2.0, -2.0], [0.0, 0.0, 1.0]).play().after(10.0).at(0)
    };
    assert!(ends_at("{toward_scenery: {tag: nest, within: 5}}").distance(Vec3::new(-2.0, 2.0, -2.0)) < 0.2);
    assert!(ends_at("{away_from_scenery: {tag: weed, within: 5}}").x < -2.0);
    for unmoved in ["{tag: nest, within: 1.6}", "{tag: wreck, within: 5}"] {
        assert_eq!(ends_at(&format!("{{toward_scenery: {unmoved}}}")).x, 0.0);
    }
}

#[test]
fn across_the_wrap_the_nearest_scenery_is_at_the_other_end() {
    let scene = Scene::new(
        "tank: {size: [12, 4, 4], wraps: true}\npopulation: {clownfish: 1}
scenery: {obstacles: [{sphere: {centre: [-5.5, 2, -2], radius: 0.2, soft: true, tags: [anemone]}}]}",
    );
    let at = scene.place(0, [5.0, 2.0, -2.0], [0.0, 0.0, 1.0]).play().after(15.0).at(0);
    assert!(at.distance(Vec3::new(-5.5, 2.0, -2.0)) < 0.5, "{at}");
}

#[test]
fn clownfish_find_an_anemone_keep_to_it_and_dive_in_at_a_tap() {
    let scene = with_ball(0.18, "soft: true, tags: [anemone]", "clownfish: {count: 6, start: scattered}");
    let mut play = scene.play().after(40.0);
    let [near, inside] = [0.45, 0.18].map(|m| over(20.0, &mut play, |it| share_within(it, "clownfish", m)));
    let play = play.given(|_| Input::Tap(HOME.with_z(-0.5))).after(0.9);
    let hidden = share_within(&play, "clownfish", 0.18);
    let mut homeless = scene.play_without("clownfish", &["keep_home", "find_home"]).after(40.0);
    let by_chance = over(20.0, &mut homeless, |it| share_within(it, "clownfish", 0.45));
    println!("near {near}, inside {inside}, after a tap {hidden}, with no rule {by_chance}");
    assert!(near > 0.97 && inside < 0.5 && hidden > 0.8 && by_chance < 0.2);
}

#[test]
fn a_cloud_of_anthias_ducks_into_the_coral_as_a_shark_passes_and_then_comes_out() {
    let scene = with_ball(0.3, "soft: true, tags: [coral]", "anthias: {count: 150, start: scattered}");
    let settled = scene.play().after(30.0).living("anthias");
    let with_shark = with_ball(0.3, "soft: true, tags: [coral]", "anthias: 150, shark: 1")
        .each(|one| {
            if let Some(settled) = settled.get(one.seen.id.0 as usize) {
                (one.seen.position, one.seen.heading) = (settled.seen.position, settled.seen.heading);
            }
        })
        .place(150, [-1.3, 1.2, -1.2], [1.0, 0.0, 0.0]);
    let pass = |play: &mut RunningTank| {
        let mut most = 0.0_f32;
        play.watch(8.0, |play| most = most.max(share_within(play, "anthias", 0.33)));
        most
    };
    // With no goals, the shark swims straight over.
    let mut play = with_shark.play_edited("shark", |shark| shark.goals.clear());
    let [cloud, before] = [1.0, 0.33].map(|metres| share_within(&play, "anthias", metres));
    let during = pass(&mut play);
    // It turns back at the wall, so it is made harmless.
    let harmless = |world: &World| {
        let shark = id_of(world, "shark");
        Input::Redefine(
            shark,
            Species { diet: Diet::default(), ..world.species[shark.index()].clone() }.into(),
        )
    };
    let play = play.given(harmless).after(12.0);
    let after = share_within(&play, "anthias", 0.33);
    let unafraid = pass(&mut with_shark.play_edited("shark", |shark| {
        shark.goals.clear();
        shark.diet.eats.clear();
    }));
    println!(
        "cloud {cloud}; in the coral before {before}, during {during}, after {after}; unafraid {unafraid}"
    );
    assert!(cloud > 0.9 && before < 0.15 && during > 0.75 && after < 0.15 && unafraid < 0.25);
}

#[test]
fn only_a_fish_that_shelters_in_soft_scenery_stops_avoiding_it() {
    let scene = with_ball(0.3, "soft: true, tags: [coral]", "anthias: 1").place(
        0,
        [-0.2, 0.62, -1.2],
        [1.0, 0.0, 0.0],
    );
    let nearest_m = |shelters: bool| {
        let mut play = scene.play_edited("anthias", |it| {
            it.goals.retain(|goal| goal.name == "cruise");
            it.shelters_in.retain(|_| shelters);
        });
        let mut nearest_m = f32::MAX;
        play.watch(6.0, |play| nearest_m = nearest_m.min(play.at(0).distance(HOME)));
        nearest_m
    };
    assert!(nearest_m(true) < 0.1 && nearest_m(false) > 0.28, "{} {}", nearest_m(true), nearest_m(false));
}

#[test]
fn tangs_stop_at_the_station_and_a_cleaner_goes_to_them() {
    let scene = with_ball(0.25, "tags: [cleaning_station]", "cleaner: 2, tang: 6");
    let attended = |mut play: RunningTank| {
        let (mut waited, mut served) = (0.0, 0.0);
        play.watch(150.0, |play| {
            let cleaners = play.living("cleaner");
            for tang in play
                .living("tang")
                .iter()
                .filter(|it| is_doing(play, it, "be_cleaned") && it.seen.speed < 0.05)
            {
                waited += 1.0 / 30.0;
                let is_near = |cleaner: &Creature| cleaner.seen.position.distance(tang.seen.position) < 0.15;
                served += f32::from(cleaners.iter().any(is_near)) / 30.0;
            }
        });
        (waited, served / waited)
    };
    let ((waited_s, served), (_, by_chance)) =
        (attended(scene.play()), attended(scene.play_without("cleaner", &["clean"])));
    println!("tangs held still for {waited_s} s, with a cleaner for {served} of it; by chance {by_chance}");
    assert!(waited_s > 30.0 && served > 0.5 && by_chance < served / 2.0);
}

#[test]
fn tangs_keep_in_a_band_and_graze_on_rock_together() {
    let scene = Scene::new(
        "ticks_per_second: 30\ntank: {size: [5, 2.3, 2.6]}\nscenery: {rocks: 8}\npopulation: {tang: 10}",
    );
    let (mut play, mut most_grazing) = (scene.play(), 0);
    let banded = over(150.0, &mut play, |play| {
        let tangs = play.living("tang");
        most_grazing = most_grazing
            .max(tangs.iter().filter(|it| is_doing(play, it, "graze") && it.seen.speed < 0.03).count());
        groups(&tangs, 0.7)[0] as f32
    });
    let mut loners = scene.play_without("tang", &["go_along", "keep_company"]).after(30.0);
    let by_chance = over(120.0, &mut loners, |play| groups(&play.living("tang"), 0.7)[0] as f32);
    println!("the band has {banded}, by chance {by_chance}; {most_grazing} grazed at once");
    assert!(banded > 7.5 && by_chance < banded - 1.5 && most_grazing >= 4);
}

#[test]
fn butterflyfish_go_about_in_pairs() {
    let scene = Scene::new("ticks_per_second: 30\npopulation: {butterflyfish: {count: 8, start: scattered}}");
    let paired = |play: RunningTank| {
        over(120.0, &mut play.after(90.0), |play| {
            groups(&play.living("butterflyfish"), 0.35).iter().filter(|&&size| size == 2).count() as f32 / 4.0
        })
    };
    let (with, without) =
        (paired(scene.play()), paired(scene.play_without("butterflyfish", &["keep_to_mate", "go_along"])));
    println!("in pairs: {with}; without the rules {without}");
    assert!(with > 0.7 && without < 0.3);
}

#[test]
fn a_fusilier_schools_as_a_sardine_does_at_its_own_size() {
    let play = Scene::new(
        "ticks_per_second: 30\npopulation: {fusilier: {count: 400, start: scattered}, sardine: 0}",
    )
    .play();
    let [fusilier, sardine] = &play.0.world().species[..] else { panic!("there are two species") };
    let times = fusilier.body.length / sardine.body.length;
    assert!((fusilier.swim.speed / sardine.swim.speed - times).abs() < 1e-4 && times > 1.1);
    assert!(groups(&play.living("fusilier"), 0.2)[0] < 20);
    let schooled: usize =
        groups(&play.after(40.0).living("fusilier"), 0.2).iter().filter(|&&size| size >= 20).sum();
    assert!(schooled > 360, "{schooled}");
}
