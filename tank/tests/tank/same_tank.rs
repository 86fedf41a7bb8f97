//! The promise: one tank, however it is divided and whatever steps it.

use exhibit_config::{Bundle, Glass, GlassWindow, NodeId, Start, Stock};
use glam::{Vec2, Vec3};
use tank::{
    Input, Leaves, NodeSet, Ownership, PilotCommand, SightMargin, Slab, State, StateHash, Tick, VectorLevel,
};

use crate::drawings::{ENTRANCE, drawing};
use crate::{exhibit, slab};

/// Every view shape, sight from 0.1 m to 1.5 m, a crowd that is past the limit, and every kind of event.
const MIXED: &str = "
tank: {size: [3, 1, 1]}
scenery: {rocks: 3, kelp: 2}
water: {surge: 0.1}
population: {sardine: 700, clump: 900, watcher: {count: 25, start: scattered}, crab: {count: 40, start: scattered},
  shell: {count: 60, start: scattered}, senorita: 40, angelfish: 9, feeder: 1, flake: {count: 90, start: stowed}}
species:
- name: clump
  life: {lifespan: 20, decays_in: 0.5, reborn_in: 0.2, bites_back: 0.3}
  traits: {sight: [0.7, 1], aggression: [0, 1]}
  eyes: {range: 0.3}
  reaction_time: 0.07
  swim: {coasting: {every: 0.4, glide: 0.2, swing: 0.3}}
  goals: [{name: dart, when: {chance: 0.3}, lasts: 0.3, rest: 1, roll: 50}, {name: g, rules: [{name: pull, see: same_species, steer: toward_centre}, {name: pace, steer: match_speed, falloff: linear}]}]
- name: watcher
  swim: {speed: 1, girth: 0.5}
  body: {length: 0.3}
  diet: {eats: [fish, clump], bite: 0.6, confused_by: 300, scavenges: true}
  eyes: {range: 1.5, field_of_view: 120}
  goals: [{name: g, act: bite, rules: [{name: chase, see: {any: [prey, food]}, steer: chase_weakest}, {name: room, see: {within: 0.1}, steer: away_from_each, all_round: true}]}]
";

fn inputs(slab: &Slab) -> Vec<Input> {
    let (world, place) = (slab.world(), Vec3::new(0.0, 0.8, -0.5));
    let species = |name| crate::scene::id_of(world, name);
    let (eye, low, high) = (Vec3::new(0.0, 0.5, 2.0), Vec2::new(-1.0, 0.1), Vec2::new(1.0, 0.9));
    let window = GlassWindow { eye, low, high, origin: Vec3::ZERO, right: Vec3::X, joined: [false; 2] };
    let stock = |species, count, at| Input::Stock(Stock { species, count, start: Start::Schools, at });
    match world.tick {
        Tick(5) => {
            use models::{Boldness::*, Company::*, Nature};
            let animals: Vec<_> = world.species.iter().filter(|it| it.swims()).map(|it| &*it.name).collect();
            let add = |slot: u16| {
                let n = usize::from(slot);
                let boldness = [Some(Shy), Some(Bold), None][n % 3];
                let nature = Nature { boldness, company: [Some(Sociable), Some(Loner)][n % 2] };
                drawing(world, slot, animals[n / 2 % animals.len()], nature, (slot < 3).then_some(ENTRANCE))
            };
            (1..=40).map(add).collect()
        }
        Tick(60) => vec![Input::RemoveDrawing(7), drawing(world, 8, "senorita", Default::default(), None)],
        Tick(10) => {
            vec![
                Input::Send { species: species("sardine"), count: 90, place },
                Input::Tap(Vec3::new(0.1, 0.5, 0.0)),
            ]
        }
        Tick(20) => vec![Input::Release { species: species("flake"), count: 30, place }],
        Tick(30) => [0, 5]
            .map(|station| {
                Input::Play(
                    station,
                    PilotCommand::Claim { near: Vec2::new(0.0, 0.5), glass: Glass { windows: vec![window] } },
                )
            })
            .into(),
        Tick(33) => vec![
            Input::Play(0, PilotCommand::Point(Vec2::X)),
            Input::Play(0, PilotCommand::Dash),
            Input::Play(5, PilotCommand::Switch),
        ],
        Tick(40) => {
            let new = models::Species {
                name: "new".to_owned(),
                ..world.species[species("sardine").index()].clone()
            };
            let added = models::SpeciesId(world.species.len() as u8);
            vec![
                Input::Redefine(added, new.into()),
                stock(added, 40, Some(place)),
                stock(species("senorita"), 10, None),
            ]
        }
        Tick(50) => vec![stock(species("senorita"), 60, None), Input::Play(5, PilotCommand::Leave)],
        Tick(tick @ (55 | 63)) => (0..8)
            .map(|n| {
                let (at, speed) =
                    (Vec3::new(0.4 * f32::from(n) - 1.4, 0.5, -0.25), [0.0, 0.4, 2.0][usize::from(n) % 3]);
                Input::Person(n, (tick == 55 || n > 3).then_some(tank::Person { at, speed, presence: 0.9 }))
            })
            .collect(),
        Tick(70) => vec![Input::set_weight(world, "sardine", "cohesion", 4.0).unwrap()],
        _ => Vec::new(),
    }
}

fn alone(bundle: &Bundle, ticks: u64, level: &str, threads: usize) -> StateHash {
    let mut slab = Slab::new(State::opening(bundle), VectorLevel::capped(level).unwrap());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| (0..ticks).for_each(|_| slab.step(&inputs(&slab))));
    slab.state().hash()
}

fn deliver<T>(sent: impl Iterator<Item = Vec<(NodeId, T)>>, nodes: usize) -> Vec<Vec<T>> {
    let mut received: Vec<Vec<T>> = (0..nodes).map(|_| Vec::new()).collect();
    sent.flatten().for_each(|(to, parcel)| received[to.index()].push(parcel));
    received
}

/// The first slab starts with every creature. Each margin goes through `post`.
pub fn divided(
    opening: State,
    ticks: u64,
    map: impl Fn(u64) -> Ownership,
    post: impl FnMut(&mut SightMargin),
) -> State {
    divided_with(opening, ticks, map, inputs, post)
}

fn divided_with(
    opening: State,
    ticks: u64,
    map: impl Fn(u64) -> Ownership,
    inputs: impl Fn(&Slab) -> Vec<Input>,
    mut post: impl FnMut(&mut SightMargin),
) -> State {
    let (nodes, mut whole) = (map(0).members().len(), opening);
    let mut slabs: Vec<Slab> = (0..nodes).map(|_| slab(whole.split_off(usize::MAX))).collect();
    for tick in 0..ticks {
        let (map, ids) = (map(tick), (0..).map(NodeId));
        let sent =
            slabs.iter_mut().zip(ids.clone()).map(|(slab, me)| slab.hand_over(&inputs(slab), &map, me));
        let handovers = deliver(sent, nodes);
        let sent =
            slabs.iter_mut().zip(ids).map(|(slab, me)| slab.share_margins(&handovers[me.index()], &map, me));
        let mut margins = deliver(sent, nodes);
        margins.iter_mut().flatten().for_each(&mut post);
        // Whether a slab has time to step its interior early is up to the network.
        for (slab, me) in
            slabs.iter_mut().zip((0..).map(NodeId)).filter(|(_, me)| (tick + u64::from(me.0)) % 3 > 0)
        {
            slab.step_interior(&map, me);
        }
        slabs.iter_mut().zip(margins).for_each(|(slab, margins)| slab.step_with(&margins));
    }
    let mut whole = tank::StateAssembler::new(slabs[0].state());
    slabs[1..].iter().for_each(|slab| whole.add(&slab.state()));
    whole.finish().0
}

pub fn slabs(bundle: &Bundle, count: u8) -> impl Fn(u64) -> Ownership + use<> {
    let map = Ownership::of(bundle, (0..count).map(NodeId).collect(), &Default::default());
    move |_| map.clone()
}

#[test]
fn threads_and_vector_levels_make_no_difference() {
    let bundle = exhibit(MIXED);
    let expected = alone(&bundle, 150, "avx512", 1);
    let (levels, runs) = (crate::levels(), [("avx512", 3), ("avx2", 1), ("avx2", 2), ("baseline", 2)]);
    for (level, threads) in runs.into_iter().filter(|(level, _)| levels.contains(level)) {
        assert_eq!(alone(&bundle, 150, level, threads), expected, "{level} on {threads}");
    }
}

#[test]
fn slabs_make_no_difference_even_when_thinner_than_sight_or_empty() {
    let bundle = exhibit(MIXED);
    let expected = alone(&bundle, 150, "avx512", 1);
    for count in [2, 3, 16] {
        assert_eq!(
            divided(State::opening(&bundle), 150, slabs(&bundle, count), |_| {}).hash(),
            expected,
            "{count} slabs"
        );
    }
}

#[test]
fn stepping_the_interior_early_makes_no_difference() {
    let bundle = exhibit(
        &MIXED
            .replace("[3, 1, 1]", "[24, 0.6, 0.6]")
            .replace("sardine: 700", "sardine: {count: 5000, start: scattered}"),
    );
    let map = slabs(&bundle, 3);
    assert_eq!(divided(State::opening(&bundle), 90, &map, |_| {}).hash(), alone(&bundle, 90, "avx512", 1));

    // It does step most of them early: what a creature there wants is known before any margin has come.
    let (mut slab, me) = (slab(State::opening(&bundle).part_for(&map(0), NodeId(1))), NodeId(1));
    let middle =
        slab.creatures().find(|one| one.seen.position.x.abs() < 1.0 && one.seen.speed > 0.3).unwrap();
    slab.explain(Some(middle.seen.id));
    slab.hand_over(&[], &map(0), me);
    slab.share_margins(&[], &map(0), me);
    slab.step_interior(&map(0), me);
    assert!(slab.explanation().is_some());
}

#[test]
fn a_checkpoint_at_any_tick_holds_everything_even_a_bite_on_its_way() {
    let bundle = exhibit(MIXED);
    let mut state = State::opening(&bundle);
    for _ in 0..150 {
        state = divided(state, 1, slabs(&bundle, 3), |_| {});
    }
    assert_eq!(state.hash(), alone(&bundle, 150, "avx512", 1));
    let clump = state.world.lineages[crate::scene::id_of(&state.world, "clump").index()].counts;
    assert!(
        clump.killed > 5
            && clump.born > 5
            && state.creatures.iter().any(|one| one.vitals.carrying().is_some()),
        "{clump:?}"
    );
}

#[test]
fn any_map_will_do_and_it_may_change_at_any_tick() {
    let bundle = exhibit(MIXED);
    // The fourth member never owns anything.
    let members: NodeSet = (0..4).map(NodeId).collect();
    let scrambled = |tick: u64| {
        let run = [1, 37, 5000][tick as usize / 7 % 3];
        Ownership::from_fn(Leaves::of(&bundle.tank), members, |leaf| {
            NodeId(((leaf.0 / run + tick as u32) % 3) as u8)
        })
    };
    assert_eq!(
        divided(State::opening(&bundle), 80, scrambled, |_| {}).hash(),
        alone(&bundle, 80, "avx512", 1)
    );
}

#[test]
fn a_tank_that_wraps_or_holds_a_room_is_the_same_however_it_is_divided() {
    let dome = "around: 1}\nwall: {panels: [{name: d, fisheye: {centre: [0, 0.4, 0.3], radius: 0.5}}]}";
    let corner =
        "around: 1}\nroom: {x: [-0.4, null], y: [0.3, null], z: [0, null]}\nwall: {eye: [0, 0.5, 2]}";
    for shape in ["wraps: true}", dome, corner] {
        let bundle = exhibit(&MIXED.replace("[3, 1, 1]}", &format!("[3, 1, 1], {shape}")));
        let expected = alone(&bundle, 80, "avx512", 2);
        assert_eq!(alone(&bundle, 15, "baseline", 1), alone(&bundle, 15, "avx512", 1), "{shape}");
        let scrambled = |tick: u64| {
            let owner = |leaf: tank::LeafId| NodeId(((leaf.0 / 5000 + tick as u32) % 3) as u8);
            Ownership::from_fn(Leaves::of(&bundle.tank), (0..3).map(NodeId).collect(), owner)
        };
        assert_eq!(divided(State::opening(&bundle), 80, scrambled, |_| {}).hash(), expected, "{shape}");
        assert_eq!(
            divided(State::opening(&bundle), 80, slabs(&bundle, 8), |_| {}).hash(),
            expected,
            "{shape}"
        );
    }
    // Long enough for each slab to step its interior early.
    let long = MIXED.replace("[3, 1, 1]", "[24, 0.6, 0.6], wraps: true");
    let bundle = exhibit(&long.replace("sardine: 700", "sardine: {count: 5000, start: scattered}"));
    assert_eq!(
        divided(State::opening(&bundle), 40, slabs(&bundle, 3), |_| {}).hash(),
        alone(&bundle, 40, "avx512", 1)
    );
}

#[test]
fn each_built_in_room_has_one_hash_on_one_node_and_on_several() {
    for name in ["corner", "cave", "column", "dome"] {
        let mut bundle = exhibit_config::load(Some(name.as_ref())).unwrap();
        bundle.set_node_count(5);
        bundle.set_population(2000);
        let on_five = divided(State::opening(&bundle), 80, slabs(&bundle, 5), |_| {});
        assert_eq!(on_five.hash(), alone(&bundle, 80, "avx512", 1), "{name}");
    }
}

#[test]
fn the_comparison_fails_if_one_margin_is_lost_or_one_bit_differs() {
    let bundle = exhibit(MIXED);
    let mut lost = false;
    let lose_one = |margin: &mut SightMargin| {
        if margin.creatures() > 0 && !std::mem::replace(&mut lost, true) {
            *margin = SightMargin::default();
        }
    };
    assert_ne!(
        divided(State::opening(&bundle), 20, slabs(&bundle, 2), lose_one).hash(),
        alone(&bundle, 20, "avx512", 1)
    );

    let mut nudged = State::opening(&bundle);
    nudged.creatures[9].seen.speed = nudged.creatures[9].seen.speed.next_up();
    assert_ne!(nudged.hash(), State::opening(&bundle).hash());
}

#[test]
fn a_far_sighted_creature_widens_the_margin_only_around_itself() {
    // The sardines are under the crowding limit even of the shark's blocks, so all that it sees travel.
    let margin_with = |sharks: u32| {
        let bundle = exhibit(&format!(
            "tank: {{size: [6, 2, 60]}}
population: {{sardine: {{count: 10000, start: scattered}}, shark: {sharks}}}
species: [{{name: shark, eyes: {{range: 2}}, goals: [{{name: g, rules: [{{name: r, steer: toward_nearest}}]}}]}}]"
        ));
        let mut opening = State::opening(&bundle);
        opening.creatures[10_000..]
            .iter_mut()
            .for_each(|shark| shark.seen.position = Vec3::new(-0.1, 1.0, -30.0));
        let mut sent = 0;
        divided(opening, 1, slabs(&bundle, 2), |margin| sent += margin.creatures());
        sent
    };
    // Two metres along the whole border would be over 3,000 more.
    let added = margin_with(1) - margin_with(0);
    assert!((75..625).contains(&added), "{added}");
}

#[test]
fn each_habitats_exhibit_is_the_same_on_any_rack() {
    for name in ["reef", "open-sea"] {
        let mut bundle = exhibit_config::load(Some(name.as_ref())).unwrap();
        bundle.population.iter_mut().for_each(|stock| stock.count = stock.count.min(6000));
        let mut whole = slab(State::opening(&bundle));
        (0..90).for_each(|_| whole.step(&[]));
        for count in [2, 5] {
            let parts =
                divided_with(State::opening(&bundle), 90, slabs(&bundle, count), |_| Vec::new(), |_| {});
            assert_eq!(parts.hash(), whole.hash(), "{name} in {count} slabs");
        }
    }
}

#[test]
fn of_a_crowd_that_is_watched_from_afar_only_the_sample_travels() {
    let bundle = exhibit("tank: {size: [26, 12, 18]}\npopulation: {anchovy: {count: 20000, start: swarm}}");
    let mut sent = 0;
    divided(State::opening(&bundle), 1, slabs(&bundle, 2), |margin| sent += margin.creatures());
    // Each of them sees far enough to reach all the others.
    assert!((1000..8000).contains(&sent), "{sent}");
}
