//! What the shipped species do about the people at the glass. Each scene has a control.

use glam::Vec3;
use models::{Species, Steer};
use tank::{Creature, Input, Person};

use crate::scene::{RunningTank, Scene, mean};

const FACE: Vec3 = Vec3::new(-0.8, 1.1, -0.25);
const WAVING: f32 = 1.6;

fn person(at: Vec3, speed: f32) -> Option<Person> {
    Some(Person { at, speed, presence: 1.0 })
}

fn with(play: RunningTank, at: Vec3, speed: f32) -> RunningTank {
    play.given(|_| Input::Person(0, person(at, speed)))
}

fn count_within(creatures: &[Creature], at: Vec3, metres: f32) -> usize {
    creatures.iter().filter(|one| one.seen.position.distance(at) < metres).count()
}

#[test]
fn a_school_flinches_from_a_wave_but_not_from_someone_slow_or_fading() {
    for (species, cruising) in [("sardine", 0.36), ("senorita", 0.27)] {
        let scene = Scene::new(&format!("tank: {{size: [4, 2.3, 1.6]}}\npopulation: {{{species}: 150}}"));
        let school = scene.play().after(3.0).living(species);
        let middle = school.iter().map(|one| one.seen.position).sum::<Vec3>() / school.len() as f32;
        let hand = middle + Vec3::Z * 0.5;
        // Its fastest, and how far from the hand it then is.
        let response = |speed: f32, presence: f32| {
            let person = Person { at: hand, speed, presence };
            let (mut play, mut fastest) =
                (scene.play().after(3.0).given(|_| Input::Person(0, Some(person))), 0.0);
            play.watch(1.0, |play| {
                fastest = mean(play.living(species).iter().map(|one| one.seen.speed)).max(fastest)
            });
            (fastest, mean(play.living(species).iter().map(|one| one.seen.position.distance(hand))))
        };
        let (waved, slow) = (response(WAVING, 1.0), response(0.4, 1.0));
        assert!(waved.0 > 2.0 * cruising && waved.0 > 1.7 * slow.0, "{species}: {waved:?} {slow:?}");
        assert!(waved.1 > slow.1 + 0.1, "{species}: {waved:?} {slow:?}");
        assert_eq!(response(WAVING, 0.01), slow, "{species}");
    }
}

#[test]
fn curious_fish_come_to_someone_who_stands_still_and_follow_them_along_the_wall() {
    for species in ["garibaldi", "angelfish"] {
        let scene = Scene::new(&format!(
            "tank: {{size: [4.5, 2.3, 1.8]}}\npopulation: {{{species}: {{count: 6, start: scattered}}}}"
        ));
        // How many are with the visitor after standing there, and on average during the last of a stroll.
        let company = |play: RunningTank, speed_there: f32| {
            let mut play = with(play, FACE, speed_there).after(15.0);
            let (came, mut following) = (count_within(&play.living(species), FACE, 0.7), Vec::new());
            for step in 1..=60 {
                let at = FACE + Vec3::X * 0.04 * step as f32;
                play = with(play, at, 0.4).after(0.09);
                following.extend((step > 40).then(|| count_within(&play.living(species), at, 0.8) as f32));
            }
            (came, mean(following))
        };
        let (curious, never_still) = (company(scene.play(), 0.0), company(scene.play(), 0.95));
        let control = company(scene.play_without(species, &["curious", "keep_up"]), 0.0);
        assert!(curious.0 >= 3 && curious.1 >= 2.5, "{species}: {curious:?}");
        assert!(
            control.0.max(never_still.0) + 2 <= curious.0 && 2.0 * control.1 < curious.1,
            "{species}: {curious:?} {control:?} {never_still:?}"
        );
    }
}

#[test]
fn a_crowd_does_not_empty_the_wall_as_it_would_if_the_fish_always_fled() {
    let scene = Scene::new("tank: {size: [7, 2.3, 3.4]}\npopulation: {sardine: 250}");
    // The share of the time that a fish spends in the front half of what a wall 3.6 m wide shows.
    let share_in_view = |mut play: RunningTank, people: u8, one_waves_in: u8| {
        let place = |n: u8| Vec3::new(3.4 * (f32::from(n) + 0.5) / f32::from(people) - 1.7, 1.2, -0.25);
        let crowd = (0..people)
            .map(|n| Input::Person(n, person(place(n), if n % one_waves_in == 0 { WAVING } else { 0.1 })));
        play.0.step(&crowd.collect::<Vec<_>>());
        let mut shares = Vec::new();
        for _ in 0..90 {
            play = play.after(1.0);
            let in_view = |at: Vec3| at.z > -1.7 && at.x.abs() < 1.8 * (2.8 - at.z) / 2.8;
            shares.push(mean(play.living("sardine").iter().map(|one| f32::from(in_view(one.seen.position)))));
        }
        mean(shares)
    };
    let always_flees = |sardine: &mut Species| {
        let mut flee = sardine.goals.iter().find(|goal| goal.name == "bolt").unwrap().clone();
        let Steer::AwayFromPerson(people) =
            flee.rules.iter().find(|it| it.name == "dart_from_person").unwrap().steer
        else {
            panic!("it darts from people")
        };
        (flee.when, flee.lasts, flee.rest, flee.roll) = (models::Condition::Person(people), 0.0, 0.0, 0.0);
        sardine.goals.insert(0, flee);
    };
    let (alone, fleeing) =
        (share_in_view(scene.play(), 0, 1), share_in_view(scene.play_edited("sardine", always_flees), 40, 4));
    for (people, one_waves_in) in [(40, 4), (3, 1), (1, 1)] {
        let share = share_in_view(scene.play(), people, one_waves_in);
        assert!(share > 0.5 * alone && fleeing < 0.2 * alone, "{people} people: {share}, {alone}, {fleeing}");
    }
}

#[test]
fn with_nobody_there_the_rules_for_people_change_nothing() {
    let scene = Scene::new(
        "scenery: {rocks: 4}\npopulation: {sardine: 100, senorita: 30, garibaldi: 5, angelfish: 5, tuna: 2}",
    );
    let curious: &[&str] = &["curious", "keep_up", "keep_off_glass"];
    let places = |play: RunningTank| {
        Vec::from_iter(crate::by_id(&play.after(8.0).0).iter().map(|one| one.seen.position))
    };
    let usual = places(scene.play());
    for (species, parts) in [
        ("sardine", &["dart_from_person"][..]),
        ("senorita", &["flinch"]),
        ("garibaldi", curious),
        ("angelfish", curious),
    ] {
        assert!(places(scene.play_without(species, parts)) == usual, "{species}");
    }
}

#[test]
fn a_rule_takes_the_nearest_who_counts_and_the_short_way_round_a_column() {
    let heading_x = |wanted: &str, people: &[(f32, f32)]| {
        let scene = Scene::new(&format!(
            "tank: {{size: [6, 2, 2], wraps: true}}\nwall: {{grid: {{columns: 1, panel_size: [6, 1.6]}}}}\npopulation: {{a: 1}}
species: [{{name: a, swim: {{speed: 0, turn_rate: 900}}, goals: [{{name: g, rules: [{{name: r, steer: {{toward_person: {wanted}}}}}]}}]}}]"
        ));
        let mut play = scene.place(0, [2.5, 1.0, -0.25], [0.0, 0.0, -1.0]).play();
        let each = (0..)
            .zip(people)
            .map(|(n, &(x, speed))| Input::Person(n, person(Vec3::new(x, 1.0, -0.25), speed)));
        play.0.step(&each.collect::<Vec<_>>());
        play.after(0.5).one(0).seen.heading.x.round()
    };
    let people = [(1.0, 0.0), (-2.5, 2.0)];
    assert_eq!(heading_x("{within: 2}", &people), 1.0);
    assert_eq!(heading_x("{within: 2, slower_than: 1}", &people), -1.0);
    assert_eq!(heading_x("{within: 0.9}", &people), 0.0);
    assert_eq!(heading_x("{within: 2, at_least: 2}", &people), 1.0);
    assert_eq!(heading_x("{within: 2, at_least: 2, faster_than: 1}", &people), 0.0);
}
