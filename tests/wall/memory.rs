//! The real coordinator and nodes, joined by a queue in place of sockets, on a clock that jumps.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use coordinator::{Coordinator, Course};
use exhibit_config::Bundle;
use image::RgbImage;
use node::{Node, Offscreen, Output, Screens, Show};
use protocol::{Command, Drawn, Epoch, Event, Hello, Link, Message, Traffic};
use tank::{State, Tick, VectorLevel};

/// Processes are told apart by port. The coordinator's is 0.
fn address(process: usize) -> SocketAddr {
    ([127, 0, 0, 1], process as u16).into()
}

pub struct MemoryWall {
    pub now: Instant,
    pub coordinator: Coordinator,
    pub nodes: Vec<Node>,
}

impl MemoryWall {
    pub fn new(bundle: &Bundle, opening: State, course: Course) -> Self {
        let node = |(n, node): (usize, &exhibit_config::Node)| {
            let hello =
                Hello { name: node.name.clone(), address: address(n + 1), last_epoch: Epoch(0), draws: true };
            Node::new(hello, address(0), VectorLevel::best())
        };
        let now = Instant::now();
        Self {
            now,
            coordinator: Coordinator::new(bundle.clone(), opening, course, now),
            nodes: bundle.nodes.iter().enumerate().map(node).collect(),
        }
    }

    /// Delivers messages, each through `tamper`, until there are none. Returns what each node's display is to do.
    pub fn settle(&mut self, tamper: impl Fn(&mut Message)) -> Vec<(usize, Show)> {
        let mut shows = Vec::new();
        loop {
            let mut commands: Vec<(usize, Command)> =
                std::iter::from_fn(|| self.coordinator.poll(self.now)).map(|command| (0, command)).collect();
            for (n, node) in self.nodes.iter_mut().enumerate() {
                while let Some(output) = node.poll(Traffic::default()) {
                    match output {
                        Output::Net(command) => commands.push((n + 1, command)),
                        Output::Show(show) => shows.push((n, show)),
                        Output::Refused(cause) => panic!("{cause}"),
                    }
                }
            }
            if commands.is_empty() {
                return shows;
            }
            commands.into_iter().for_each(|(from, command)| self.deliver(from, command, &tamper));
        }
    }

    fn deliver(&mut self, from: usize, command: Command, tamper: impl Fn(&mut Message)) {
        let (to, event) = match command {
            Command::Dial(peer) => (from, Event::Up(Link::Dialled(peer))),
            Command::HangUp(_) => return,
            Command::Send(link, mut message) => {
                tamper(&mut message);
                match link {
                    Link::Dialled(peer) => {
                        (peer.port().into(), Event::Message(Link::Caller(from as u64), message))
                    }
                    Link::Caller(caller) => {
                        (caller as usize, Event::Message(Link::Dialled(address(from)), message))
                    }
                }
            }
        };
        match to {
            0 => self.coordinator.handle(event, self.now),
            node => self.nodes[node - 1].handle(event),
        }
    }
}

/// The stitched wall at each of `ticks`.
pub fn photographs(
    bundle: &Bundle,
    opening: State,
    ticks: &[u64],
    tamper: impl Fn(&mut Message),
) -> Vec<RgbImage> {
    let mut wall = MemoryWall::new(bundle, opening, Course::Live);
    let mut screens: Vec<Option<Offscreen>> = bundle.nodes.iter().map(|_| None).collect();
    let photograph = |&tick: &u64| {
        wall.coordinator.set_course(Course::Until { tick: Tick(tick), capture: true });
        for (n, show) in wall.settle(&tamper) {
            match show {
                Show::Open(bundle, me) => screens[n] = Some(Offscreen::open(bundle, me, None).unwrap()),
                Show::Draw(shot) => {
                    let captures = screens[n].as_mut().unwrap().draw(&shot).unwrap();
                    wall.nodes[n].drawn(
                        shot.epoch,
                        Drawn { frame: shot.frame.number, took: Duration::ZERO, software: true, captures },
                    );
                }
                Show::Swap => {}
            }
        }
        wall.settle(&tamper);
        tools::snapshot::stitch(
            &bundle.wall,
            &tools::snapshot::pictures(wall.coordinator.take_outcome().unwrap().captures).unwrap(),
        )
    };
    ticks.iter().map(photograph).collect()
}
