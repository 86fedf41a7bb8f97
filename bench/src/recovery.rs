//! How long a wall stands still when a process is lost or comes back.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rustix::process::Signal;

use crate::product::Product;
use crate::wall::{Wall, nodes_up};
use crate::{median, most, number, table};

const ROWS: [&str; 4] =
    ["A node is killed", "It rejoins", "A node is frozen", "The coordinator is killed and started again"];
const CAST: &str = include_str!("../../exhibit-config/exhibits/benchmark-cast.yaml");
/// The worst case: the one that is left has the most to replay.
const TWO_NODES: &str = "wall: {grid: {columns: 2}}";
/// The share of each tick that a full tank uses, and how closely that is met.
const FULL: f64 = 0.8;
const TOLERANCE: f64 = 0.03;
const SIZING_TRIES: usize = 12;

pub fn run(product: &Product) -> Result<()> {
    full_tanks(product)?;
    default_exhibit(product)
}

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

fn default_exhibit(product: &Product) -> Result<()> {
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

/// Writes `full.yaml`, with so many times an exhibit's 100,000 creatures in a tank that is so many times as wide.
type WriteTank = fn(&Product, f64) -> Result<()>;

fn write_boids(product: &Product, times: f64) -> Result<()> {
    let stock = format!("{{count: {}, start: scattered}}", (100_000.0 * times) as u32);
    product.write_boids("full.yaml", [6.0 * times as f32, 6.0, 6.0], &stock, TWO_NODES)
}

/// Only the sardines, which are nearly all of it, are scaled.
fn write_cast(product: &Product, times: f64) -> Result<()> {
    let (width, sardines) = ("size: [22.1,", "sardine: 94260");
    anyhow::ensure!(CAST.contains(width) && CAST.contains(sardines), "benchmark-cast has changed");
    let text = CAST.replace(width, &format!("size: [{},", 22.1 * times));
    product.write(
        "full.yaml",
        &(text.replace(sardines, &format!("sardine: {}", (94_260.0 * times) as u32)) + TWO_NODES),
    )
}

/// The mean share of a tick's time that the ticks take, over the next while.
fn share_of_tick(wall: &Wall, over: Duration) -> Result<f64> {
    let first = wall.status()?;
    sleep(over);
    let last = wall.status()?;
    let added = |key: &str| number(&last[key]) - number(&first[key]);
    Ok(added("seconds_in_ticks") / added("tick").max(1.0) * number(&last["goal_ticks_per_second"]))
}

/// Opens walls of other sizes, from `times` on, until one is full. Returns it with the share that it uses.
fn open_full<'a>(product: &'a Product, write: WriteTank, times: &mut f64) -> Result<(Wall<'a>, f64)> {
    for _ in 0..SIZING_TRIES {
        write(product, *times)?;
        let wall = Wall::open(product, "full.yaml", 2)?;
        sleep(Duration::from_secs(2));
        let share = share_of_tick(&wall, Duration::from_secs(3))?;
        if (share - FULL).abs() <= TOLERANCE {
            return Ok((wall, share));
        }
        *times *= (FULL / share).clamp(0.25, 4.0);
    }
    bail!("no tank used {FULL} of each tick in {SIZING_TRIES} tries; is something else running?")
}

fn full_tanks(product: &Product) -> Result<()> {
    table(&[
        "One of two nodes, in a full tank",
        "Creatures",
        "Of each tick",
        "Longest pause, s",
        "In the worst round",
    ]);
    for (name, write) in [("Boids", write_boids as WriteTank), ("The cast", write_cast)] {
        let (mut times, mut round) = (2.0, 0);
        // A PC that loses its power falls silent, as a frozen process does.
        for (fate, signal) in [("killed", Signal::KILL), ("frozen", Signal::STOP)] {
            let rounds = product.rounds(|| {
                round += 1;
                let (wall, share) = open_full(product, write, &mut times)?;
                // Each round falls at another time between two mirrors, and between two checkpoints.
                sleep(Duration::from_secs_f64(3.0 * (0.618 * f64::from(round)).fract()));
                let creatures = number(&wall.status()?["population"]);
                wall.processes[&2].signal(signal)?;
                Ok([creatures, 100.0 * share, longest_pause_s(&wall, 1)?])
            })?;
            let [creatures, share, pause_s] = [0, 1, 2].map(|n| median(rounds.iter().map(|round| round[n])));
            let worst_s = most(rounds.iter().map(|round| round[2]));
            println!("| {name}: it is {fate} | {creatures:.0} | {share:.0}% | {pause_s:.2} | {worst_s:.2} |");
        }
    }
    Ok(())
}
