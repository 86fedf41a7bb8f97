//! The real coordinator and nodes, joined by a queue in place of sockets.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Instant;

use coordinator::{Coordinator, Course};
use exhibit_config::Bundle;
use image::RgbImage;
use node::{Node, Offscreen, Output, Show};
use protocol::{Command, Epoch, Event, Hello, Link, Message, Traffic};
use tank::{State, Tick, VectorLevel};

/// Processes are told apart by port. The coordinator's is 0.
fn address(process: usize) -> SocketAddr {
    ([127, 0, 0, 1], process as u16).into()
}

/// The stitched wall after `ticks`. Every message passes through `tamper` on its way.
pub fn photograph(bundle: &Bundle, opening: State, ticks: u64, tamper: impl Fn(&mut Message)) -> RgbImage {
    let now = Instant::now();
    let mut coordinator =
        Coordinator::new(bundle.clone(), opening, Course::Until { tick: Tick(ticks), capture: true }, now);
    let mut nodes: Vec<(Node, Option<Offscreen>)> = (bundle.nodes.iter().enumerate())
        .map(|(n, node)| {
            let hello =
                Hello { name: node.name.clone(), address: address(n + 1), last_epoch: Epoch(0), draws: true };
            (Node::new(hello, address(0), VectorLevel::best()), None)
        })
        .collect();

    loop {
        let mut commands: VecDeque<(usize, Command)> =
            std::iter::from_fn(|| coordinator.poll(now)).map(|c| (0, c)).collect();
        for (n, (node, screens)) in nodes.iter_mut().enumerate() {
            while let Some(output) = node.poll(Traffic::default()) {
                match output {
                    Output::Net(command) => commands.push_back((n + 1, command)),
                    Output::Show(Show::Open(bundle, me)) => {
                        *screens = Some(Offscreen::open(bundle, me, None).unwrap())
                    }
                    Output::Show(Show::Draw(shot)) => {
                        node.drawn(
                            shot.epoch,
                            shot.frame.number,
                            screens.as_mut().unwrap().draw(&shot).unwrap(),
                        );
                    }
                    other => panic!("{other:?}"),
                }
            }
        }
        if let Some(outcome) = coordinator.take_outcome() {
            return tools::snapshot::stitch(
                &bundle.wall,
                &tools::snapshot::pictures(outcome.captures).unwrap(),
            );
        }
        assert!(!commands.is_empty(), "the wall is stuck");
        for (from, command) in commands {
            let (to, event) = match command {
                Command::Dial(peer) => (from, Event::Up(Link::Dialled(peer))),
                Command::HangUp(_) => continue,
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
                0 => coordinator.handle(event, now),
                node => nodes[node - 1].0.handle(event),
            }
        }
    }
}
