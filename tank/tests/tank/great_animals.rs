//! What each of the large animals does, and that it does not without the goals or rules that are meant to do it.

use glam::Vec3;
use tank::Creature;

use crate::reef::{is_doing, over};
use crate::scene::{RunningTank, Scene, mean};

const TANK: &str = "ticks_per_second: 10\ntank: {size: [7, 2.3, 3.4]}";
const OPEN_SEA: &str = "ticks_per_second: 10\ntank: {size: [26, 12, 18]}";
const BALL: Vec3 = Vec3::new(0.8, 0.3, -1.5);

/// One animal, and a ball of scenery with this tag.
fn by_a_ball(species: &str, tag: &str) -> Scene {
    let ball = format!("{{sphere: {{centre: {BALL}, radius: 0.35, tags: [{tag}]}}}}");
    Scene::new(&format!("{TANK}\npopulation: {{{species}: 1}}\nscenery: {{obstacles: [{ball}]}}"))
}

/// The share of so many seconds for which something is true of a species, over all its members.
fn share(mut play: RunningTank, species: &str, seconds: f32, holds: impl Fn(&Creature) -> bool) -> f32 {
    over(seconds, &mut play, |play| mean(play.living(species).iter().map(|one| f32::from(holds(one)))))
}

/// How often the first of a species comes to the surface from the lower two thirds of the water.
fn breaths(mut play: RunningTank, species: &str, seconds: f32) -> u32 {
    let (top_m, mut breaths, mut has_dived) = (play.0.world().tank.max.y, 0, false);
    play.watch(seconds, |play| {
        let height = play.living(species)[0].seen.position.y / top_m;
        has_dived |= height < 0.67;
        if has_dived && height > 0.93 {
            (breaths, has_dived) = (breaths + 1, false);
        }
    });
    breaths
}

#[track_caller]
fn assert_needs_them(with: f32, at_least: f32, without: f32) {
    println!("{with} with them, and {without} without");
    assert!(with >= at_least && without < 0.5 * with, "{with} with them, and {without} without");
}

#[test]
fn bat_rays_settle_on_the_sand_to_dig() {
    let scene = Scene::new(&format!("{TANK}\npopulation: {{bat-ray: 3}}"));
    let settled =
        |play| share(play, "bat-ray", 250.0, |one| one.seen.position.y < 0.2 && one.seen.speed < 0.06);
    assert_needs_them(settled(scene.play()), 0.04, settled(scene.play_without("bat-ray", &["dig"])));
}

#[test]
fn leopard_sharks_keep_near_the_sand_and_leave_the_sardines_alone() {
    let scene = Scene::new(&format!("{TANK}\npopulation: {{leopard-shark: 3, sardine: 40}}"));
    let low = |play| share(play, "leopard-shark", 200.0, |one| one.seen.position.y < 0.65);
    assert_needs_them(low(scene.play()), 0.85, low(scene.play_without("leopard-shark", &["low", "round"])));
    assert_eq!(scene.each(|one| one.vitals.hunger = 1.0).play().after(60.0).counts("sardine").killed, 0);
}

#[test]
fn a_sea_lion_dives_through_the_school_and_goes_up_to_breathe() {
    let scene = Scene::new(&format!("{TANK}\npopulation: {{sardine: 300, sea-lion: 1}}"));
    let among_them = |mut play: RunningTank| {
        over(200.0, &mut play, |play| {
            let (lion, school) = (play.living("sea-lion")[0].seen, play.living("sardine"));
            let near = school.iter().filter(|one| one.seen.position.distance(lion.position) < 0.5).count();
            f32::from(near > 45 && lion.speed > 0.8)
        })
    };
    let aimless = scene.play_without("sea-lion", &["plunge", "hunt"]);
    assert_needs_them(among_them(scene.play()), 0.04, among_them(aimless));
    let breaths = |play| breaths(play, "sea-lion", 200.0) as f32;
    assert_needs_them(breaths(scene.play()), 3.0, breaths(scene.play_without("sea-lion", &["breathe"])));
}

#[test]
fn a_turtle_goes_up_to_breathe_and_holds_still_at_the_cleaning_station() {
    let scene = by_a_ball("turtle", "cleaning_station");
    let breaths = |play| breaths(play, "turtle", 500.0) as f32;
    assert_needs_them(
        breaths(scene.play()),
        3.0,
        breaths(scene.play_without("turtle", &["surface", "breathe"])),
    );
    let waiting = |play| {
        share(play, "turtle", 500.0, |one| one.seen.position.distance(BALL) < 0.8 && one.seen.speed < 0.05)
    };
    assert_needs_them(waiting(scene.play()), 0.05, waiting(scene.play_without("turtle", &["be_cleaned"])));
}

#[test]
fn a_manta_circles_the_reef_and_slows_over_the_cleaning_station() {
    let scene = by_a_ball("manta", "cleaning_station");
    let hovering = |play| {
        share(play, "manta", 400.0, |one| one.seen.position.distance(BALL) < 1.2 && one.seen.speed < 0.15)
    };
    assert_needs_them(hovering(scene.play()), 0.05, hovering(scene.play_without("manta", &["be_cleaned"])));
    for side in [-1.0, 1.0] {
        assert!(share(scene.play(), "manta", 400.0, |one| side * one.seen.position.x > 1.5) > 0.08);
    }
}

#[test]
fn a_moray_lurks_by_a_rock_with_its_head_out_and_roams_in_the_dark() {
    let scene = by_a_ball("moray", "rock");
    let lurking = |play| {
        share(play, "moray", 400.0, |one| {
            let from_rock = one.seen.position - BALL;
            from_rock.length() < 0.8 && one.seen.speed < 0.02 && one.seen.heading.dot(from_rock) > 0.0
        })
    };
    assert_needs_them(lurking(scene.play()), 0.4, lurking(scene.play_without("moray", &["lurk"])));
    let at_night =
        scene.play().given(|world| tank::Input::SetWater(models::Water { light: 0.0, ..world.water }));
    assert!(lurking(at_night) < 0.02);
}

#[test]
fn dolphins_ring_a_bait_ball_take_turns_to_feed_and_go_up_to_breathe() {
    let scene = Scene::new(&format!("{OPEN_SEA}\npopulation: {{anchovy: 300, dolphin: 5}}"));
    let (mut play, mut most_at_once) = (scene.play(), 0);
    let by_the_ball = |play: &RunningTank| {
        let bait = play.living("anchovy");
        let ball = bait.iter().map(|one| one.seen.position).sum::<Vec3>() / bait.len() as f32;
        mean(play.living("dolphin").iter().map(|one| f32::from(one.seen.position.distance(ball) < 4.0)))
    };
    let with = over(120.0, &mut play, |play| {
        let pod = play.living("dolphin");
        most_at_once = most_at_once.max(pod.iter().filter(|one| is_doing(play, one, "hunt")).count());
        by_the_ball(play)
    });
    let without = over(120.0, &mut scene.play_without("dolphin", &["herd", "hunt", "seek"]), by_the_ball);
    assert_needs_them(with, 0.45, without);
    assert!(
        play.counts("dolphin").meals >= 10 && most_at_once < 5,
        "{:?}, {most_at_once}",
        play.counts("dolphin")
    );

    let pod = Scene::new(&format!("{OPEN_SEA}\npopulation: {{dolphin: 5}}"));
    let breaths = |play| breaths(play, "dolphin", 250.0) as f32;
    assert_needs_them(breaths(pod.play()), 4.0, breaths(pod.play_without("dolphin", &["rise"])));
}

#[test]
fn a_whale_shark_passes_slowly_along_the_glass_and_keeps_its_nose_out_of_it() {
    let scene = Scene::new(&format!("{OPEN_SEA}\npopulation: {{whale-shark: 1}}"));
    let passing = |play: RunningTank| {
        share(play.after(60.0), "whale-shark", 500.0, |one| {
            let (at, heading) = (one.seen.position, one.seen.heading);
            at.x.abs() < 4.0 && at.z > -7.0 && heading.x > 0.9 && one.seen.speed < 1.0
        })
    };
    assert_needs_them(passing(scene.play()), 0.1, passing(scene.play_without("whale-shark", &["pass"])));
    let nose_is_out = |one: &Creature| (one.seen.position + 3.75 * one.seen.heading).z > 0.0;
    assert_eq!(share(scene.play().after(60.0), "whale-shark", 500.0, nose_is_out), 0.0);
}
