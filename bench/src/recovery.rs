//! How long the default exhibit stands still when a process is lost or comes back.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::process::Signal;

use crate::product::Product;
use crate::wall::{Wall, nodes_up};
use crate::{median, most, number, table};

const ROWS: [&str; 4] =
    ["A node is killed", "It rejoins", "A node is frozen", "The coordinator is killed and started again"];

/// The longest time between two ticks, from now until the wall has run for a second on so many nodes.
fn longest_pause_s(wall: &Wall, nodes: usize) -> Result<f64> {
    let (mut last, mut longest, mut settled_at) = (Instant::now(), Duration::ZERO, None);
    let mut tick = None;
    wall.wait_until(|status| {
        let now = number(&status["tick"]);
        if status["state"] == "running" && tick.replace(now).is_some_and(|before| now > before) {
            longest = longest.max(std::mem::replace(&mut last, Instant::now()).elapsed());
        }
        nodes_up(status) == nodes && now > *settled_at.get_or_insert(now) + 60.0
    })?;
    Ok(longest.as_secs_f64())
}

pub fn run(product: &Product) -> Result<()> {
    let mut round = 0;
    let rounds = product.rounds(|| {
        round += 1;
        let arguments = format!("default --state recovery-{round}");
        let mut wall = Wall::open(product, &arguments, 4)?;
        // Each round falls at another time between two checkpoints.
        sleep(Duration::from_millis(2000 + 370 * round));
        wall.processes.remove(&2);
        let killed = longest_pause_s(&wall, 3)?;
        wall.start_node(2)?;
        let rejoined = longest_pause_s(&wall, 4)?;
        wall.processes[&3].signal(Signal::STOP)?;
        let frozen = longest_pause_s(&wall, 3)?;
        wall.processes[&3].signal(Signal::CONT)?;
        longest_pause_s(&wall, 4)?;
        wall.start(&format!("coordinator {arguments}"))?;
        Ok([killed, rejoined, frozen, longest_pause_s(&wall, 4)?])
    })?;
    table(&["On the default exhibit", "Longest pause, s", "In the worst round"]);
    for (row, name) in ROWS.iter().enumerate() {
        let pauses = || rounds.iter().map(|round| round[row]);
        println!("| {name} | {:.2} | {:.2} |", median(pauses()), most(pauses()));
    }
    Ok(())
}
