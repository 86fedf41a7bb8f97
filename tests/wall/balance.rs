//! Borders follow the load. The nodes' clocks here count creatures, so nothing depends on this PC's speed.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use coordinator::{RunMode, StartingTank};
use exhibit_config::{Start, Stock};
use glam::Vec3;
use tank::{Input, State, VectorLevel};
use tools::simulated_rack::SimulatedRack;

use crate::simulated::exhibit;

#[test]
fn a_crowd_in_one_quarter_is_shared_out_within_three_seconds_and_a_slow_node_gets_less() {
    let bundle = exhibit(
        "tank: {size: [12, 2, 2]}\npopulation: {a: {count: 2000, start: scattered}}\nspecies: [{name: a, swim: {speed: 0.05}}]",
    );
    let mut rack = SimulatedRack::new(
        &bundle,
        StartingTank::new(0, State::opening(&bundle)),
        RunMode::RealTime,
        false,
        VectorLevel::best(),
    );
    let (slowness, spent) = ([1.0, 1.0, 2.0, 1.0], Rc::new(RefCell::new([Duration::ZERO; 4])));
    let clocks = Rc::clone(&spent);
    rack.clock = Box::new(move |node, _| clocks.borrow()[node]);
    // Returns each node's work in each tick.
    let run = |rack: &mut SimulatedRack, ticks: u32| {
        let each = (0..ticks).map(|_| {
            rack.run_for(Duration::from_secs(1) / 60);
            let nodes = rack.coordinator.as_ref().unwrap().status(rack.now).nodes;
            let work = [0, 1, 2, 3].map(|n| f64::from(nodes[n].creatures) * slowness[n]);
            spent
                .borrow_mut()
                .iter_mut()
                .zip(work)
                .for_each(|(spent, work)| *spent += Duration::from_secs_f64(work * 1e-6));
            work
        });
        each.collect::<Vec<_>>()
    };
    let excess = |work: &[f64; 4]| {
        work.iter().fold(0.0, |most: f64, one| most.max(*one)) / (work.iter().sum::<f64>() / 4.0) - 1.0
    };
    let opening = run(&mut rack, 180);
    assert!(excess(&opening[1]) > 0.5 && excess(&opening[179]) < 0.15, "{:?}", opening[179]);

    let stock = |count| {
        Input::Stock(Stock {
            species: models::SpeciesId(0),
            count,
            start: Start::Schools,
            at: Some(Vec3::new(-4.5, 1.0, -1.0)),
        })
    };
    rack.coordinator.as_mut().unwrap().submit(vec![stock(0), stock(2000)], rack.now);
    let gathered = run(&mut rack, 480);
    assert!(excess(&gathered[1]) > 1.5, "{:?}", gathered[1]);
    assert!(
        gathered[180..].iter().all(|work| excess(work) < 0.15),
        "{:?}",
        gathered[180..].iter().step_by(20).collect::<Vec<_>>()
    );
    assert!(
        gathered[2..].windows(2).all(|pair| (0..4).all(|n| (pair[0][n] - pair[1][n]).abs() < 400.0)),
        "the borders jumped"
    );
}

#[test]
fn a_school_stays_shared_out_while_it_crosses_the_wrap() {
    let bundle = exhibit(
        "tank: {size: [6, 2, 2], wraps: true}\npopulation: {a: {count: 2000, start: swarm}}\nspecies: [{name: a, swim: {speed: 0.8}}]",
    );
    let mut school = State::opening(&bundle);
    school.creatures.iter_mut().for_each(|one| one.seen.heading = Vec3::X);
    let mut rack = SimulatedRack::new(
        &bundle,
        StartingTank::new(0, school),
        RunMode::RealTime,
        false,
        VectorLevel::best(),
    );
    rack.clock = Box::new(|_, _| Duration::ZERO);
    rack.run_for(Duration::from_secs(1));
    // One whole lap.
    for _ in 0..75 {
        rack.run_for(Duration::from_millis(100));
        let nodes = rack.coordinator.as_ref().unwrap().status(rack.now).nodes;
        let counts: Vec<_> = nodes.iter().map(|node| node.creatures).collect();
        assert!(counts.len() == 4 && counts.iter().all(|&count| count < 700), "{counts:?}");
    }
}
