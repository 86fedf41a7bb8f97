//! The real machines over a network that delays, drops, parts and crashes, all from one seed. Whatever
//! happens, the tank must end up as if nothing had.

use std::collections::BTreeMap;
use std::time::Duration;

use coordinator::{NodeState, RackEvent, RunMode, StartingTank, Status, WallState};
use exhibit_config::{Bundle, Start, Stock};
use glam::{Vec2, Vec3};
use models::SpeciesId;
use tank::{Input, PilotCommand, Slab, State, Tick, VectorLevel};
use tools::simulated_rack::SimulatedRack;

use crate::harness::{Dice, scale};
use crate::simulated::{Restored, exhibit, watch_restoring};

const TANK: &str = "ticks_per_second: 10\ntank: {size: [2, 1, 1]}\npopulation: {a: {count: 40, start: scattered}}
species: [{name: a, life: {lifespan: 8, decays_in: 0.5, reborn_in: 0.3}, goals: [{name: s, when: steered, rules: [{name: v, steer: as_steered}]},
  {name: g, rules: [{name: r, steer: toward_centre}, {name: t, steer: away_from_tap}]}]}]";

struct Trial {
    bundle: Bundle,
    rack: SimulatedRack,
    /// What a coordinator that starts now would find.
    disk: StartingTank,
    /// Every step that has been ordered in the timeline that is going on.
    ordered: BTreeMap<Tick, Vec<Input>>,
    present: Tick,
}

impl Trial {
    fn new(nodes: usize, yaml: &str) -> Self {
        let mut bundle = exhibit(yaml);
        bundle.set_node_count(nodes);
        let disk = StartingTank::new(7, State::opening(&bundle));
        let rack = SimulatedRack::new(&bundle, disk.clone(), RunMode::RealTime, false, VectorLevel::best());
        Self { bundle, rack, disk, ordered: BTreeMap::new(), present: Tick(0) }
    }

    fn turn(&mut self, end: std::time::Instant) -> bool {
        let more = self.rack.turn(end);
        self.rack.display_commands.clear();
        let Some(coordinator) = &mut self.rack.coordinator else { return more };
        if std::iter::from_fn(|| coordinator.poll_event()).any(|news| matches!(news, RackEvent::Opened)) {
            // Only the end of the story may be lost, and the rest must be as it was.
            let journal = coordinator.journal();
            let told = journal.from.0..journal.until.0.min(self.present.0);
            assert!(
                told.map(Tick)
                    .all(|tick| journal.at(tick) == self.ordered.get(&tick).map_or(&[][..], Vec::as_slice))
            );
            assert!(
                journal.until >= self.disk.journal.until && journal.until <= self.present,
                "it lost what was on the disk"
            );
            self.ordered.split_off(&journal.until);
            // A real coordinator writes this at once too, though the disk takes a moment.
            self.save_tank();
        }
        let coordinator = self.rack.coordinator.as_mut().unwrap();
        if coordinator.timeline().is_some() {
            self.present = coordinator.present();
            coordinator
                .take_journal()
                .entries()
                .for_each(|(tick, input)| self.ordered.entry(tick).or_default().push(input.clone()));
        }
        more
    }

    fn save_tank(&mut self) {
        if let Some((coordinator, timeline)) =
            self.rack.coordinator.as_ref().and_then(|one| Some((one, one.timeline()?)))
        {
            self.disk = StartingTank {
                timeline,
                state: coordinator.checkpoint().state.clone(),
                journal: coordinator.journal().clone(),
            };
        }
    }

    fn run_for(&mut self, ms: u64) {
        let end = self.rack.now + Duration::from_millis(ms);
        while self.turn(end) {}
    }

    fn status(&self) -> Status {
        self.rack.coordinator.as_ref().unwrap().status(self.rack.now)
    }

    fn states(&self) -> Vec<NodeState> {
        self.status().nodes.iter().map(|node| node.state).collect()
    }

    fn give(&mut self, dice: &mut Dice) {
        let input = match dice.below(5) {
            0 => Input::SetWeight { species: SpeciesId(0), rule: 1, weight: dice.below(9) as f32 },
            1 => Input::Stock(Stock {
                species: SpeciesId(0),
                count: 20 + dice.below(40) as u32,
                start: Start::Scattered,
                at: Some(Vec3::NEG_Z / 2.0),
            }),
            2 => Input::Play(
                0,
                PilotCommand::Claim { near: Vec2::ZERO, glass: self.bundle.wall.glass.clone() },
            ),
            3 => Input::Play(0, PilotCommand::Point(Vec2::from_angle(dice.below(7) as f32))),
            _ => Input::Tap(Vec3::Y * dice.below(10) as f32 / 10.0),
        };
        let now = self.rack.now;
        self.rack
            .coordinator
            .iter_mut()
            .filter(|one| one.timeline().is_some())
            .for_each(|coordinator| _ = coordinator.submit(vec![input.clone()], now));
    }

    fn is_the_undisturbed_tank(&self) -> bool {
        let (checkpoint, mut slab) = (
            self.rack.coordinator.as_ref().unwrap().checkpoint(),
            Slab::new(State::opening(&self.bundle), VectorLevel::best()),
        );
        (0..checkpoint.state.world.tick.0)
            .for_each(|tick| slab.step(self.ordered.get(&Tick(tick)).map_or(&[], Vec::as_slice)));
        slab.hash() == checkpoint.hash
    }

    /// Returns the simulated milliseconds that it took, to the nearest 10.
    fn settle(&mut self) -> u64 {
        let whole = |trial: &Self| {
            trial.status().state == WallState::Running
                && trial.states().iter().all(|state| *state == NodeState::Up)
        };
        let steps = (1..70_000).find(|_| {
            self.run_for(10);
            whole(self)
        });
        10 * steps.unwrap_or_else(|| panic!("it never healed: {:?}", self.status()))
    }
}

fn ordeal(seed: u64) -> Trial {
    let mut dice = Dice(seed);
    let nodes = 2 + dice.below(3) as usize;
    let mut trial = Trial::new(nodes, TANK);
    let (mut delays, slowest_us) = (Dice(!seed), [300, 3000, 40_000][dice.below(3) as usize]);
    trial.rack.delay = Box::new(move || Duration::from_micros(delays.below(slowest_us)));
    for _ in 0..14 {
        // A number of events, not a time, so that a fault falls at any point of a tick or an epoch.
        let end = trial.rack.now + Duration::from_millis([150, 1200, 7000][dice.below(7) as usize / 3]);
        (0..[12, 60, 400][dice.below(3) as usize] + dice.below(40))
            .take_while(|_| trial.turn(end))
            .for_each(drop);
        trial.give(&mut dice);
        let [process, other] = [0; 2].map(|_| dice.below(nodes as u64 + 1) as usize);
        match (dice.below(12), process) {
            (0 | 1, _) => trial.rack.kill(process),
            (2..=4, 0) => trial.rack.start_coordinator(trial.disk.clone(), RunMode::RealTime),
            (2..=4, _) => trial.rack.start_node(process - 1),
            (5, _) => trial.rack.cut([process, other], false),
            (6, _) => trial.rack.cut([process, other], true),
            (7, _) => (0..=nodes).for_each(|other| trial.rack.cut([process, other], true)),
            (8, _) => trial.rack.stick(process, true),
            (9, _) => trial.save_tank(),
            _ => {
                trial.rack.heal();
                trial.rack.stick(process, false);
            }
        }
    }

    trial.rack.heal();
    (0..=nodes).for_each(|process| trial.rack.stick(process, false));
    if trial.rack.coordinator.is_none() {
        trial.rack.start_coordinator(trial.disk.clone(), RunMode::RealTime);
    }
    (0..nodes)
        .filter(|&node| trial.rack.nodes[node].is_none())
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|node| trial.rack.start_node(node));
    trial.run_for(600);
    trial.settle();
    let healed = trial.present;
    trial.run_for(3500);
    assert!(trial.status().checkpoint.tick > healed.0, "it does not go on: {:?}", trial.status());
    trial
}

#[test]
fn after_any_faults_the_tank_is_the_undisturbed_one() {
    let (mut epochs, mut inputs, seeds) = (0, 0, scale("FISHTANK_FAULT_SEEDS", 300));
    for seed in 0..seeds {
        let trial =
            std::panic::catch_unwind(|| ordeal(seed)).unwrap_or_else(|_| panic!("with the seed {seed}"));
        assert!(trial.is_the_undisturbed_tank(), "with the seed {seed}");
        (epochs, inputs) = (epochs + trial.status().epoch, inputs + trial.ordered.len() as u64);
    }
    println!("{seeds} seeds, {epochs} epochs, {inputs} ticks with inputs");
    assert!(epochs > 4 * seeds && inputs > 3 * seeds, "{epochs} epochs and {inputs} inputs");
}

#[test]
fn the_comparison_fails_if_one_input_is_lost() {
    let mut trial = Trial::new(2, TANK);
    trial.run_for(500);
    trial.rack.coordinator.as_mut().unwrap().submit(vec![Input::Tap(Vec3::Y * 0.5)], trial.rack.now);
    trial.run_for(2000);
    assert!(trial.is_the_undisturbed_tank());
    trial.ordered.clear();
    assert!(!trial.is_the_undisturbed_tank());
}

#[test]
fn a_restarted_coordinator_takes_the_live_tank_but_not_for_another_tank() {
    let mut trial = Trial::new(3, TANK);
    trial.run_for(20_000);
    let (before, stale) = (trial.present, trial.disk.clone());
    trial.rack.start_coordinator(stale.clone(), RunMode::RealTime);
    assert!(trial.settle() < 1000 && stale.journal.until < Tick(5) && trial.present >= before);

    trial.rack.start_coordinator(StartingTank::new(8, State::opening(&trial.bundle)), RunMode::RealTime);
    trial.rack.run_for(Duration::from_secs(1));
    assert!(trial.status().tick < 15);
}

#[test]
fn two_nodes_that_cannot_reach_each_other_cost_one_of_them_and_one_epoch() {
    let mut trial = Trial::new(4, TANK);
    trial.run_for(1000);
    trial.rack.cut([2, 4], true);
    trial.run_for(10_000);
    let (status, states) = (trial.status(), trial.states());
    assert!(status.ticks_per_second > 9.0 && status.epoch <= 3, "{status:?}");
    assert!(
        [[NodeState::Up, NodeState::CutOff], [NodeState::CutOff, NodeState::Up]]
            .contains(&[states[1], states[3]]),
        "{states:?}"
    );
    trial.rack.heal();
    assert!(trial.settle() < 500);
}

#[test]
fn a_node_that_keeps_failing_sits_out_and_one_that_is_stuck_is_dropped() {
    let mut trial = Trial::new(3, TANK);
    for _ in 0..120 {
        trial.run_for(1000);
        trial.rack.start_node(1);
    }
    trial.run_for(500);
    assert!(trial.status().epoch < 20 && trial.states()[1] == NodeState::SittingOut, "{:?}", trial.status());
    trial.settle();

    trial.rack.stick(3, true);
    trial.run_for(8000);
    assert_eq!(
        (trial.status().state, trial.states()),
        (WallState::Running, vec![NodeState::Up, NodeState::Up, NodeState::Down])
    );
}

#[test]
fn a_newcomer_gets_its_fish_by_migration_with_no_tick_run_twice() {
    let mut trial =
        Trial::new(4, &TANK.replace("count: 40", "count: 1200").replace("second: 10", "second: 60"));
    trial.rack.clock = Box::new(|_, _| Duration::ZERO);
    trial.rack.kill(2);
    trial.run_for(3500);
    trial.rack.start_node(1);
    let (end, mut starting) = (trial.rack.now + Duration::from_secs(3), 0);
    while trial.turn(end) {
        starting += u32::from(trial.status().state != WallState::Running);
    }
    assert!((1..20).contains(&starting), "a replay would take hundreds of events, not {starting}");
    assert!(
        trial.status().nodes.iter().all(|node| (200..400).contains(&node.creatures))
            && trial.is_the_undisturbed_tank(),
        "{:?}",
        trial.status()
    );
}

/// Its checkpoints are three seconds apart.
const LARGE_TANK: &str = "ticks_per_second: 10\ntank: {size: [40, 4, 4]}
population: {a: {count: 200000, start: scattered}}\nspecies: [{name: a}]";

#[test]
fn after_a_death_a_large_tank_replays_only_what_a_full_rack_can_in_time_and_the_coordinator_sends_no_fish() {
    for nodes in [2, 4] {
        let mut trial = Trial::new(nodes, LARGE_TANK);
        let restored = watch_restoring(&mut trial.rack);
        for round in 0..5 {
            trial.run_for(1000 + 100 * round as u64);
            let present = trial.present;
            trial.rack.kill(1 + round % nodes);
            trial.run_for(100);
            let Some(Restored::Mirror(from)) = restored.take() else {
                panic!("not from a mirror, at {present:?}")
            };
            let replay_s = (present.0 - from.0) as f64 / 10.0 * 0.8 * nodes as f64 / (nodes - 1) as f64;
            assert!(replay_s <= 1.2, "from {from:?} to {present:?} on {nodes} nodes");
            trial.rack.start_node(round % nodes);
            trial.settle();
        }
        let healed = trial.present;
        trial.run_for(5500);
        assert!(trial.status().checkpoint.tick > healed.0 && trial.is_the_undisturbed_tank());
    }
}

#[test]
fn a_mirror_outlives_two_nodes_unless_one_is_the_others_partner() {
    for (dead, is_mirror) in [([1, 3], true), ([4, 1], false)] {
        let mut trial = Trial::new(4, TANK);
        trial.run_for(1650);
        let restored = watch_restoring(&mut trial.rack);
        dead.into_iter().for_each(|process| trial.rack.kill(process));
        trial.run_for(1500);
        assert_eq!(matches!(restored.get().unwrap(), Restored::Mirror(_)), is_mirror, "{dead:?}");
        assert!(trial.status().checkpoint.tick >= 20 && trial.is_the_undisturbed_tank());
    }
}
