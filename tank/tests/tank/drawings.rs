//! Visitors' drawings: their entrance, their natures, and what they may not do to the tank.

use glam::{Vec2, Vec3};
use models::{Boldness, Company, Nature};
use tank::{Creature, CreatureId, Entrance, Input, NewDrawing, Phase, PilotCommand, World};

use crate::exhibit;
use crate::scene::{RunningTank, Scene, id_of, mean};

pub const ENTRANCE: Entrance =
    Entrance { station: 0, from: Vec3::new(-0.6, 0.6, -0.3), to: Vec3::new(0.2, 0.6, -0.3) };

pub fn drawing(world: &World, slot: u16, species: &str, nature: Nature, entrance: Option<Entrance>) -> Input {
    let species = id_of(world, species);
    Input::AddDrawing(NewDrawing { number: slot.into(), slot, species, nature, entrance }.into())
}

fn with_drawings(yaml: &str, species: &str, natures: &[Nature]) -> RunningTank {
    let mut play = Scene::new(yaml).play();
    let add = |(slot, nature): (u16, &Nature)| drawing(play.0.world(), slot, species, *nature, None);
    let inputs: Vec<Input> = (1..).zip(natures).map(add).collect();
    play.0.step(&inputs);
    play
}

fn drawn(play: &RunningTank, slot: u16) -> Creature {
    play.one(CreatureId::of_drawing(slot).0)
}

/// The mean of a measure over half a minute, for eight drawings of one nature and for eight of the other.
fn compare(species: &str, natures: [Nature; 2], measure: impl Fn(&[Creature], Vec3) -> f32) -> [f32; 2] {
    let tank = format!("tank: {{size: [5, 2, 3]}}\npopulation: {{{species}: 300}}");
    let mut play = with_drawings(&tank, species, &natures.repeat(8)).after(20.0);
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..30 {
        play = play.after(1.0);
        let living: Vec<Creature> = play.0.creatures().filter(|one| !one.seen.id.is_drawing()).collect();
        for slot in 1..=16 {
            samples[usize::from(slot - 1) % 2].push(measure(&living, drawn(&play, slot).seen.position));
        }
    }
    samples.map(mean)
}

#[test]
fn a_sociable_drawing_swims_in_the_living_school_and_a_loner_keeps_away_from_it() {
    let natures = [Company::Sociable, Company::Loner].map(|it| Nature { company: Some(it), boldness: None });
    // Senoritas swim in small, loose groups.
    for (species, among_m) in [("sardine", 0.25), ("senorita", 0.5)] {
        let [sociable_m, loner_m] = compare(species, natures, |school, at| {
            school.iter().map(|one| one.seen.position.distance(at)).fold(f32::MAX, f32::min)
        });
        assert!(sociable_m < among_m && loner_m > 3.0 * sociable_m, "{species}: {sociable_m} m, {loner_m} m");
    }
}

#[test]
fn a_bold_drawing_keeps_nearer_to_the_glass_than_a_shy_one() {
    let natures = [Boldness::Bold, Boldness::Shy].map(|it| Nature { boldness: Some(it), company: None });
    for species in ["sardine", "garibaldi"] {
        let [bold_m, shy_m] = compare(species, natures, |_, at| -at.z);
        assert!(shy_m > bold_m + 0.3, "{species}: {bold_m} m, {shy_m} m");
    }
}

#[test]
fn it_swims_in_waits_to_be_seen_and_then_follows_its_own_rules() {
    for species in ["sardine", "crab"] {
        let play = Scene::new(&format!("population: {{{species}: 20}}")).play();
        let play = play.given(|world| drawing(world, 7, species, Nature::default(), Some(ENTRANCE)));
        assert!(drawn(&play, 7).seen.position.distance(ENTRANCE.from) < 0.05);
        let mut play = play.after(Entrance::ARRIVED_S);
        play.watch(5.0, |play| assert_eq!(drawn(play, 7).seen.position, ENTRANCE.to));
        let at = drawn(&play.after(10.0), 7).seen.position;
        assert!(at.distance(ENTRANCE.to) > 0.1 && (species != "crab" || at.y < 0.1), "{species} is at {at}");
    }
}

#[test]
fn drawn_hunters_leave_the_living_fish_exactly_as_they_were() {
    let yaml = "tank: {size: [3, 1.5, 1.5]}\npopulation: {sardine: 300, shark: 0}";
    let with = with_drawings(yaml, "shark", &[Nature::default(); 12]).after(5.0);
    let without = with_drawings(yaml, "shark", &[]).after(5.0);
    assert_eq!(with.living("shark").len(), 12);
    assert_eq!(with.living("sardine"), without.living("sardine"));
}

#[test]
fn a_drawing_is_never_eaten_and_outlives_its_species_and_a_change_of_its_count() {
    let yaml = "
tank: {size: [1.5, 1, 1]}
population: {mayfly: 30, eater: 2}
species:
- {name: mayfly, life: {lifespan: 2, reborn_in: null}}
- name: eater
  body: {length: 0.6}
  swim: {speed: 1}
  diet: {eats: [mayfly]}
  goals: [{name: hunt, act: bite, rules: [{name: chase, see: prey, steer: chase_nearest}]}]
";
    let mut play = with_drawings(yaml, "mayfly", &[Nature::default(); 3]).after(6.0);
    assert_eq!(play.living("mayfly").len(), 3);
    let fewer = play.0.world().changes_to(&exhibit(&yaml.replace("mayfly: 30", "mayfly: 1")));
    play.0.step(&[fewer, vec![Input::RemoveDrawing(2)]].concat());
    let left: Vec<_> = play.living("mayfly").iter().map(|one| one.seen.id.drawing_slot()).collect();
    assert_eq!(left, [Some(1), Some(3)]);
    assert_eq!(drawn(&play, 1).seen.phase(), Phase::Alive);

    let without_it =
        play.0.world().changes_to(&exhibit("tank: {size: [1.5, 1, 1]}\npopulation: {sardine: 1}"));
    play.0.step(&without_it);
    assert_eq!((play.0.population(), play.0.world().drawings.len()), (1, 0));
}

#[test]
fn the_pad_at_its_station_steers_it_even_if_its_species_has_no_rule_for_that() {
    for species in ["sardine", "jellyfish"] {
        let play = Scene::new("population: {sardine: 50, jellyfish: 1}").play();
        let mut play =
            play.given(|world| drawing(world, 1, species, Nature::default(), Some(ENTRANCE))).after(2.0);
        let claim = PilotCommand::Claim { near: Vec2::new(0.2, 0.6), glass: exhibit("{}").wall.glass };
        let up = Input::Play(0, PilotCommand::Point(Vec2::new(0.3, 1.0)));
        play.0.step(&[Input::Play(1, claim.clone()), Input::Play(0, claim), up]);
        let play = play.after(5.0);
        let is_drawing =
            |play: &RunningTank, pilot: usize| play.0.world().pilots[pilot].creature.unwrap().is_drawing();
        assert_eq!([0, 1].map(|pilot| is_drawing(&play, pilot)), [false, true]);
        let risen_m = drawn(&play, 1).seen.position.y - ENTRANCE.to.y;
        assert!(risen_m > 0.03, "{species} has risen {risen_m} m");
        assert!(!is_drawing(&play.given(|_| Input::Play(0, PilotCommand::Switch)).after(0.2), 1));
    }
}
