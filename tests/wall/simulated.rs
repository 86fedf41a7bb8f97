//! Pictures from the real coordinator and nodes, joined over memory.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use coordinator::{RunMode, StartingTank};
use exhibit_config::Bundle;
use image::RgbImage;
use node::{DisplayCommand, Offscreen, Screens};
use protocol::{Drawn, Message, StartingSlab};
use tank::{State, Tick, VectorLevel};
use tools::simulated_rack::SimulatedRack;

pub fn exhibit(yaml: &str) -> Bundle {
    exhibit_config::load_text("test", yaml, "".as_ref()).unwrap()
}

/// How the newest epoch that began from an earlier tick did so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Restored {
    Checkpoint(Tick),
    Mirror(Tick),
}

/// Notes how the rack's epochs begin from now on.
pub fn watch_restoring(rack: &mut SimulatedRack) -> Rc<Cell<Option<Restored>>> {
    let newest = Rc::new(Cell::new(None));
    let noted = Rc::clone(&newest);
    rack.tamper = Box::new(move |message| {
        let Message::Begin(begin) = message else { return };
        match &begin.slab {
            StartingSlab::Checkpoint(state) => noted.set(Some(Restored::Checkpoint(state.world.tick))),
            StartingSlab::Mirror(id, _) => noted.set(Some(Restored::Mirror(id.tick))),
            StartingSlab::Kept | StartingSlab::Empty(_) => {}
        }
    });
    newest
}

/// A rack that runs to any tick and draws its panels there.
pub struct FilmedRack {
    pub rack: SimulatedRack,
    screens: Vec<Option<Offscreen>>,
}

impl FilmedRack {
    pub fn new(bundle: &Bundle, opening: State) -> Self {
        let mode = RunMode::Until { tick: opening.world.tick, capture: false };
        let rack = SimulatedRack::new(bundle, StartingTank::new(0, opening), mode, true, VectorLevel::best());
        Self { rack, screens: bundle.nodes.iter().map(|_| None).collect() }
    }

    /// Each picture is given with its panel's place in the wall's list.
    pub fn panels_at(&mut self, tick: u64) -> Vec<(usize, RgbImage)> {
        let Self { rack, screens } = self;
        rack.coordinator.as_mut().unwrap().set_mode(RunMode::Until { tick: Tick(tick), capture: true });
        rack.run_for(Duration::from_millis(1));
        for (n, command) in std::mem::take(&mut rack.display_commands) {
            match command {
                DisplayCommand::Open(bundle, me) => {
                    screens[n] = Some(Offscreen::open(bundle, me, None).unwrap())
                }
                DisplayCommand::Draw(contents) => {
                    let captures = screens[n].as_mut().unwrap().draw(&contents).unwrap();
                    rack.nodes[n].as_mut().unwrap().frame_drawn(
                        contents.epoch,
                        Drawn { captures, ..Drawn::blank(contents.frame.number) },
                    );
                    rack.run_process(n + 1, None);
                }
                DisplayCommand::Swap => {}
            }
        }
        rack.run_for(Duration::from_millis(1));
        coordinator::pictures(rack.coordinator.as_mut().unwrap().take_batch_result().unwrap().captures)
            .unwrap()
    }
}

/// The stitched wall at each of `ticks`. Each message goes through `tamper`.
pub fn photographs(
    bundle: &Bundle,
    opening: State,
    ticks: &[u64],
    tamper: impl Fn(&mut Message) + 'static,
) -> Vec<RgbImage> {
    let mut filmed = FilmedRack::new(bundle, opening);
    filmed.rack.tamper = Box::new(tamper);
    ticks
        .iter()
        .map(|&tick| coordinator::stitch(&bundle.wall, &filmed.panels_at(tick), [16_384; 2]))
        .collect()
}
