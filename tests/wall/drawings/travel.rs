//! Drawings' pictures on their way to the nodes, on a simulated network.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use coordinator::{RunMode, StartingTank};
use exhibit_config::{AssetBytes, AssetHash, CutOut, CutOutView, CutOuts};
use node::DisplayCommand;
use protocol::{Drawn, Message, Request};
use tank::{State, VectorLevel};
use tools::simulated_rack::SimulatedRack;

use crate::harness::Dice;
use crate::simulated::exhibit;

pub fn cut_out_of(bytes: Vec<u8>) -> (CutOut, AssetBytes) {
    let (hash, view) = (AssetHash::of(&bytes), CutOutView::Side);
    (CutOut { hash, bytes: bytes.len() as u64, aspect: 2.0, view }, bytes.into())
}

fn three_nodes() -> SimulatedRack {
    let bundle = exhibit("wall: {grid: {columns: 3}}\npopulation: {sardine: 30}");
    let origin = StartingTank::new(0, State::opening(&bundle));
    let mut rack = SimulatedRack::new(&bundle, origin, RunMode::RealTime, true, VectorLevel::best());
    let mut dice = Dice(1);
    rack.delay = Box::new(move || Duration::from_micros(dice.below(2000)));
    rack
}

/// Returns how many pictures the frames had, without repeats. Every panel of a frame must have the same ones.
fn run(rack: &mut SimulatedRack, cut_outs: &CutOuts, seconds: f32) -> Vec<usize> {
    rack.coordinator.as_mut().unwrap().set_cut_outs(cut_outs.clone());
    let mut frames = BTreeMap::new();
    for _ in 0..(seconds * 500.0) as u32 {
        rack.run_for(Duration::from_millis(2));
        for (n, command) in std::mem::take(&mut rack.display_commands) {
            let DisplayCommand::Draw(contents) = command else { continue };
            let (epoch, number) = (contents.epoch, contents.frame.number);
            let slots: Vec<u16> = contents.cut_outs.keys().copied().collect();
            assert_eq!(*frames.entry((epoch, number)).or_insert(slots.clone()), slots, "frame {number:?}");
            rack.nodes[n].as_mut().unwrap().frame_drawn(epoch, Drawn::blank(number));
            rack.run_process(n + 1, None);
        }
    }
    let mut counts: Vec<usize> = frames.values().map(Vec::len).collect();
    counts.dedup();
    counts
}

#[test]
fn pictures_cost_no_tick_appear_on_every_panel_in_one_frame_and_are_not_cached_once_erased() {
    const BYTES: usize = 200_000;
    let all: CutOuts = (1..=6).map(|slot| (slot, cut_out_of(vec![slot as u8; BYTES]))).collect();
    let (mut rack, mut without, fetched) = (three_nodes(), three_nodes(), Rc::<Cell<usize>>::default());
    let counter = Rc::clone(&fetched);
    rack.tamper = Box::new(move |message| {
        if let Message::Request(Request::AssetPiece(piece)) = message {
            counter.set(counter.get() + piece.bytes.len());
        }
    });
    for (rack, cut_outs) in [(&mut rack, &all), (&mut without, &CutOuts::new())] {
        run(rack, &CutOuts::new(), 0.5);
        let counts = run(rack, cut_outs, 1.5);
        assert!(counts.is_sorted() && counts.last() == Some(&cut_outs.len()), "{counts:?}");
    }
    let [ticks, ticks_without] = [&rack, &without].map(|rack| rack.coordinator.as_ref().unwrap().present());
    assert_eq!((ticks, fetched.take()), (ticks_without, 3 * 6 * BYTES));

    // A node that comes back joins only once it has them all, so no panel ever loses one.
    rack.start_node(1);
    assert_eq!((run(&mut rack, &all, 1.5), fetched.take()), (vec![6], 6 * BYTES));

    let fewer: CutOuts = all.clone().split_off(&2);
    assert_eq!(run(&mut rack, &fewer, 0.2).last(), Some(&5));
    assert_eq!(Arc::strong_count(&all[&1].1), 1, "the coordinator has let go of it");
    assert_eq!((run(&mut rack, &all, 0.5), fetched.take()), (vec![5, 6], 3 * BYTES), "no node had kept it");
}
