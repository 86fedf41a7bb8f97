//! The frame barrier, with the real machines and displays that only take time.

use std::time::{Duration, Instant};

use coordinator::Course;
use node::{Shot, Show};
use protocol::{Drawn, Traffic};
use tank::State;

use crate::memory::MemoryWall;

struct Displays {
    wall: MemoryWall,
    drawing: [Option<(Instant, Shot)>; 3],
    drawn: [u64; 3],
    shown: [u64; 3],
}

impl Displays {
    /// Runs for a time in which each node takes so many milliseconds a frame. Returns what each shows after each swap.
    fn run(&mut self, seconds: u64, draw_ms: [u64; 3]) -> Vec<[u64; 3]> {
        let (end, first_tick, mut swaps) =
            (self.wall.now + Duration::from_secs(seconds), self.wall.coordinator.present().0, Vec::new());
        while self.wall.now < end {
            let before = self.shown;
            for (n, show) in self.wall.settle(|_| {}) {
                match show {
                    Show::Draw(shot) => assert!(
                        self.drawing[n]
                            .replace((self.wall.now + Duration::from_millis(draw_ms[n]), shot))
                            .is_none()
                    ),
                    Show::Swap => self.shown[n] = self.drawn[n],
                    Show::Open(..) => {}
                }
            }
            swaps.extend((self.shown != before).then_some(self.shown));
            self.wall.now = self
                .drawing
                .iter()
                .flatten()
                .map(|(done, _)| *done)
                .chain(self.wall.coordinator.deadline())
                .min()
                .unwrap();
            for n in 0..3 {
                if let Some((_, shot)) = self.drawing[n].take_if(|(done, _)| *done <= self.wall.now) {
                    self.drawn[n] = shot.frame.number.0;
                    self.wall.nodes[n].drawn(
                        shot.epoch,
                        Drawn {
                            frame: shot.frame.number,
                            took: Duration::ZERO,
                            software: true,
                            captures: Vec::new(),
                        },
                    );
                }
            }
        }
        assert!(
            (self.wall.coordinator.present().0 - first_tick).abs_diff(60 * seconds) <= 1,
            "no tick waits for drawing"
        );
        swaps
    }

    fn behind(&self) -> Vec<bool> {
        self.wall
            .coordinator
            .status(Traffic::default(), self.wall.now)
            .nodes
            .iter()
            .map(|node| node.behind)
            .collect()
    }
}

#[test]
fn a_slow_panel_holds_the_others_in_step_and_a_hung_one_leaves_and_comes_back() {
    let bundle = exhibit_config::load_text(
        "test",
        "wall: {grid: {columns: 3}}\npopulation: {sardine: 50}",
        "".as_ref(),
    )
    .unwrap();
    let wall = MemoryWall::new(&bundle, State::opening(&bundle), Course::Live);
    let mut displays = Displays { wall, drawing: [None, None, None], drawn: [0; 3], shown: [0; 3] };
    let in_step = |swaps: &[[u64; 3]]| swaps.iter().all(|[a, b, c]| a == b && b == c);

    let slowed = displays.run(75, [2, 70, 5]);
    assert!(slowed.len() > 1000 && in_step(&slowed));

    let hung = displays.run(2, [2, 2500, 5]);
    assert!(hung.len() > 100 && hung.iter().all(|[a, _, c]| a == c), "the other two carry on");
    assert_eq!(displays.behind(), [false, true, false]);

    displays.run(1, [2, 3, 5]);
    assert!(in_step(&displays.run(2, [2, 30, 5])));
    assert_eq!(displays.behind(), [false; 3]);
}
