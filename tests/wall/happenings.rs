//! The coordinator's stream of happenings is the same on any rack, and holds nothing twice after a fault.

use std::collections::BTreeMap;
use std::time::Duration;

use coordinator::{HappeningCursor, RunMode, StartingTank};
use glam::Vec3;
use tank::{HappeningKind, Input, State, Tick, VectorLevel};
use tools::simulated_rack::SimulatedRack;

use crate::simulated::{Restored, exhibit, watch_restoring};

/// Something is born or dies in nearly every tick.
const TANK: &str = "ticks_per_second: 10\ntank: {size: [4, 1, 1]}\npopulation: {a: {count: 200, start: scattered}}
species: [{name: a, life: {lifespan: 4, decays_in: 0, reborn_in: 0.3}, goals: [{name: g, rules: [{name: r, steer: toward_centre}]}]}]";
const TICKS: u64 = 80;

/// How many of each exact kind there were in each tick. `meddle` is called every tenth of a second.
fn counts(
    nodes: usize,
    mut meddle: impl FnMut(&mut SimulatedRack, u32),
) -> BTreeMap<(Tick, HappeningKind), u32> {
    let mut bundle = exhibit(TANK);
    bundle.set_node_count(nodes);
    let origin = StartingTank::new(7, State::opening(&bundle));
    let mut rack = SimulatedRack::new(&bundle, origin, RunMode::RealTime, false, VectorLevel::best());
    (0..TICKS).for_each(|tick| rack.coordinator.as_mut().unwrap().schedule(Tick(tick), Input::Tap(Vec3::Y)));
    let (mut counts, mut cursor) = (BTreeMap::new(), HappeningCursor::default());
    for tenth in 0..200 {
        rack.run_for(Duration::from_millis(100));
        meddle(&mut rack, tenth);
        let unseen = rack.coordinator.as_ref().unwrap().happenings().read(&mut cursor);
        for happening in unseen.filter(|it| it.tick.0 < TICKS && !it.kind.lasts()) {
            *counts.entry((happening.tick, happening.kind)).or_default() += happening.count;
        }
    }
    counts
}

#[test]
fn any_rack_reports_the_same_and_replayed_ticks_report_nothing() {
    let alone = counts(1, |_, _| {});
    assert_eq!(alone.keys().filter(|(_, kind)| *kind == HappeningKind::Tap).count(), TICKS as usize);
    assert!(alone.keys().filter(|(_, kind)| *kind == HappeningKind::Birth).count() > 40);
    assert_eq!(counts(3, |_, _| {}), alone);

    let mut loss = None;
    let with_a_loss = counts(3, |rack, tenth| {
        if tenth == 42 {
            loss = Some((rack.coordinator.as_ref().unwrap().present(), watch_restoring(rack)));
            rack.kill(2);
        }
    });
    let (present, restored) = loss.unwrap();
    let (Restored::Checkpoint(from) | Restored::Mirror(from)) = restored.get().unwrap();
    assert!(present.0 - from.0 >= 3, "only from {from:?} to {present:?} was replayed");
    // The tick that the loss interrupts may go unreported.
    assert!(with_a_loss.iter().all(|(key, count)| *count <= alone[key]));
    let short: Vec<_> = alone.iter().filter(|(key, count)| with_a_loss.get(key) != Some(count)).collect();
    assert!(short.iter().all(|((tick, _), _)| *tick == short[0].0.0), "{short:?}");
}
