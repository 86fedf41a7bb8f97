//! Every PC's pads, and which station each belongs to.

use std::collections::BTreeMap;

use exhibit_config::{Bundle, Socket, Station};
use gamepads::{Controls, KEYBOARD, PadReport};
use models::names;

pub(crate) const COORDINATOR: &str = "coordinator";

#[derive(Default)]
pub(super) struct Pads(BTreeMap<Socket, (String, Controls)>);

fn same(a: &Socket, b: &Socket) -> bool {
    names::same(&a.pc, &b.pc) && a.port == b.port
}

/// The one that the exhibit gives it, or else the one that it was given when that was first plugged in.
pub(super) fn socket_of<'a>(
    station: &'a Station,
    bundle: &Bundle,
    given: &'a BTreeMap<String, Socket>,
) -> Option<&'a Socket> {
    let free = |socket: &&Socket| {
        !bundle.stations.iter().flat_map(|other| &other.pad).any(|pinned| same(pinned, socket))
    };
    station.pad.as_ref().or(given.get(&station.name).filter(free))
}

impl Pads {
    pub fn note(&mut self, pc: String, host: String, PadReport { port, controls, .. }: PadReport) {
        let socket = Socket { pc: if port == KEYBOARD { "any".to_owned() } else { pc }, port };
        match controls {
            Some(controls) => drop(self.0.insert(socket, (host, controls))),
            None => drop(self.0.remove(&socket)),
        }
    }

    pub fn lose(&mut self, pc: &str) {
        self.0.retain(|socket, _| socket.pc != pc);
    }

    /// A coordinator and a node on one PC both see its pads. Only one of them counts, and always the same one.
    fn distinct(&self) -> impl Iterator<Item = (&Socket, Controls)> {
        let rank = |socket: &'_ Socket| (socket.pc != COORDINATOR, socket.pc.clone());
        let first = move |socket: &Socket, host: &String| {
            !self.0.iter().any(|(other, (its_host, _))| {
                (its_host, &other.port) == (host, &socket.port) && rank(other) < rank(socket)
            })
        };
        self.0
            .iter()
            .filter(move |(socket, (host, _))| first(socket, host))
            .map(|(socket, (_, controls))| (socket, *controls))
    }

    pub fn at(&self, wanted: &Socket) -> Option<Controls> {
        self.0.iter().find(|(socket, _)| same(socket, wanted)).map(|(_, (_, controls))| *controls)
    }

    /// Gives each new pad the station nearest to its PC's panels: one that has never had a pad if there is
    /// one, and otherwise one whose pad is gone.
    pub fn assign(&self, bundle: &Bundle, given: &mut BTreeMap<String, Socket>) {
        for (socket, _) in self.distinct() {
            if bundle
                .stations
                .iter()
                .filter_map(|station| socket_of(station, bundle, given))
                .any(|known| same(known, socket))
            {
                continue;
            }
            let (window, node) =
                (bundle.wall.window, bundle.nodes.iter().find(|node| node.name == socket.pc));
            let corners: Vec<f32> = (node.iter().flat_map(|node| &node.panels))
                .flat_map(|&panel| {
                    bundle.wall.panels[panel].corners().map(|corner| window.on_glass(corner).x)
                })
                .collect();
            let near_x = if corners.is_empty() {
                (window.low.x + window.high.x) / 2.0
            } else {
                corners.iter().sum::<f32>() / corners.len() as f32
            };
            let offers =
                bundle.stations.iter().filter(|station| station.pad.is_none()).filter_map(|station| {
                    let had = socket_of(station, bundle, given);
                    had.is_none_or(|old| self.at(old).is_none())
                        .then(|| (had.is_some(), ((station.at.x - near_x).abs() * 1e3) as u32, &station.name))
                });
            if let Some((.., station)) = offers.min() {
                given.insert(station.clone(), socket.clone());
            }
        }
    }
}
