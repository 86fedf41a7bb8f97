//! Times the built `fishtank`, and prints the tables of `docs/speed.md`. `scripts/bench` builds both
//! and runs this.

mod commands;
mod delay;
mod drawings;
mod frames;
mod kernel;
mod peer;
mod people;
mod play;
mod product;
mod racks;
mod recovery;
mod show;
mod wall;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::product::Product;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// One PC, beside the peer
    Kernel,
    /// More fish and more nodes
    Racks,
    /// A slow network. It needs `unshare`, `ip` and /dev/net/tun
    Delay,
    /// Lost nodes and a restarted coordinator
    Recovery,
    /// Inputs, pages, visitors' designs and the rehearsal
    Play,
    /// People at the glass
    People,
    /// A photograph of a sheet, and a tank that is full of drawings
    Drawings,
    /// A frame of 250,000 creatures
    Frames,
    /// The tour and the sound, beside a wall with neither
    Show,
    /// Every command, page and route, on a small exhibit and a large one
    Commands,
    #[value(hide = true)]
    DelayInside,
}

#[derive(Parser)]
struct Options {
    /// The binary to time
    fishtank: PathBuf,
    /// The last release's binary, which is timed beside it in `kernel` and `frames`
    release: PathBuf,
    /// Left out, all of them
    parts: Vec<Part>,
    /// How many times each row runs
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// How many drawings swim in `drawings`
    #[arg(long, default_value_t = 300)]
    drawings: usize,
}

fn main() -> Result<()> {
    let Options { fishtank, release, mut parts, rounds, drawings } = Options::parse();
    if parts.is_empty() {
        parts.extend(Part::value_variants().iter().filter(|part| **part != Part::DelayInside));
    }
    let product = Product::new(&fishtank, rounds)?;
    let release = Product::new(&release, rounds)?;
    parts.into_iter().try_for_each(|part| match part {
        Part::Kernel => kernel::run(&product, &release),
        Part::Racks => racks::run(&product),
        Part::Delay => delay::run(&product),
        Part::DelayInside => delay::run_inside(&product),
        Part::Recovery => recovery::run(&product),
        Part::Play => play::run(&product),
        Part::People => people::run(&product),
        Part::Drawings => drawings::run(&product, drawings),
        Part::Frames => frames::run(&product, &release),
        Part::Show => show::run(&product),
        Part::Commands => commands::run(&product),
    })
}

fn table(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}

fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, f64::max)
}

fn number(value: &serde_json::Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}
