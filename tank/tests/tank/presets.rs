//! Each supplied preset gives the formation that it is named for, and so does the manual's setting of the
//! visitors' sliders. No rule of the sardine's names a place, so the mill is wherever the fish happen to make it.

use exhibit_config::Bundle;
use models::Steer;
use tank::measures::{Formation, SchoolOrder, Turning, living};
use tank::{Input, State};

use crate::scene::{RunningTank, id_of};
use crate::{exhibit, slab};

/// Separation, alignment and cohesion, as `docs/visitors.md` gives them.
const MILL_SLIDERS: [f32; 3] = [0.0, -0.5, 1.0];
const SETTINGS: [(&str, Formation); 5] = [
    ("mill", Formation::Mill),
    ("sliders", Formation::Mill),
    ("school", Formation::School),
    ("swarm", Formation::Swarm),
    ("scatter", Formation::Scatter),
];

/// Turns a running tank to a setting, and reads its sardines once a second from the 30th on.
fn readings(bundle: &Bundle, schooling: &State, setting: &str, seconds: u32) -> Vec<SchoolOrder> {
    let (mut turned, sardine) = (bundle.clone(), id_of(&schooling.world, "sardine"));
    if setting == "sliders" {
        exhibit_config::apply_sliders(&mut turned.species[sardine.index()], MILL_SLIDERS);
    } else {
        assert_eq!(turned.apply_preset(setting), Ok(Vec::new()));
    }
    let turn = Input::Redefine(sardine, turned.species[sardine.index()].clone().into());
    let mut play = RunningTank(slab(schooling.clone())).given(|_| turn).after(29.0);
    let read = |_| {
        play.watch(1.0, |_| {});
        SchoolOrder::of(&living(&play.0, sardine), sardine, play.0.world())
    };
    (0..=seconds).map(read).collect()
}

fn shows(order: &SchoolOrder, formation: Formation) -> bool {
    order.emerging == formation && (formation != Formation::Mill || order.milling > 0.5)
}

fn schooling(bundle: &Bundle, seconds: f32) -> State {
    RunningTank(slab(State::opening(bundle))).after(seconds).0.state()
}

#[test]
fn no_schooling_fish_has_a_rule_that_names_a_place() {
    let bundle = exhibit("population: {sardine: 1, senorita: 1}");
    assert!(
        bundle
            .species
            .iter()
            .flat_map(|species| species.rules())
            .all(|rule| !matches!(rule.steer, Steer::FollowPath(_)))
    );
}

#[test]
fn cohesion_that_reaches_farther_takes_over_from_the_like_rules_in_its_goal() {
    let weights = |cohesion: f32| {
        let mut sardine = exhibit("population: {sardine: 1}").species[0].clone();
        exhibit_config::apply_sliders(&mut sardine, [0.0, 0.0, cohesion]);
        ["regroup", "huddle", "join"]
            .map(|name| sardine.rules().find(|rule| rule.name == name).unwrap().weight)
    };
    let [regroup, huddle, join] = weights(0.0);
    assert!(regroup > 0.0 && huddle > 0.0);
    assert_eq!(weights(0.5), [regroup / 2.0, huddle / 2.0, join]);
    assert_eq!(weights(1.0), [0.0, 0.0, join]);
}

#[test]
fn each_setting_gives_its_formation_in_a_small_school() {
    let bundle = exhibit("seed: 1\ntank: {size: [5, 2.3, 3.4]}\npopulation: {sardine: 2000}");
    let schooling = schooling(&bundle, 5.0);
    for (setting, formation) in SETTINGS {
        let readings = readings(&bundle, &schooling, setting, 3);
        assert!(readings.iter().all(|order| shows(order, formation)), "{setting}: {readings:#?}");
    }
}

/// A seed counts only if every one of its 61 readings shows the formation.
fn in_eight_seeds_of_ten(setting: &str) {
    let formation = SETTINGS.iter().find(|(name, _)| *name == setting).unwrap().1;
    let (mut held, mut mills) = (0, Vec::new());
    for seed in 1..=10 {
        let bundle = Bundle { seed, ..exhibit_config::load(None).unwrap() };
        let readings =
            rayon::scope(|_| readings(&bundle, &schooling(&bundle, 10.0 + seed as f32), setting, 60));
        let story: String =
            readings.iter().map(|order| if shows(order, formation) { '#' } else { '.' }).collect();
        let largest = readings[0].groups.first();
        println!(
            "{setting}, seed {seed:2}: {story} {:.2?}",
            largest.map(|it| (it.centre, it.radius, it.turning))
        );
        held += usize::from(!story.contains('.'));
        mills.extend(largest.and_then(|it| Some((it.centre, it.turning?))));
    }
    println!("{setting}: {held} seeds of 10");
    assert!(held >= 8);
    if formation == Formation::Mill {
        assert!(
            [Turning::Clockwise, Turning::Anticlockwise]
                .iter()
                .all(|way| mills.iter().any(|mill| mill.1 == *way))
        );
        assert!(mills.iter().any(|mill| mill.0.distance(mills[0].0) > 1.0));
    }
}

macro_rules! on_the_default_exhibit {
    ($($setting:ident),*) => {
        mod on_the_default_exhibit {
            $(#[test]
            #[ignore = "takes about four minutes"]
            fn $setting() {
                super::in_eight_seeds_of_ten(stringify!($setting));
            })*
        }
    };
}
on_the_default_exhibit!(mill, sliders, school, swarm, scatter);
