//! Drawings: how soon a phone's photograph swims, and what a full tank of them costs with a crowd at the glass.
//! The photographs are synthetic.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use exhibit_config::Bundle;
use rustix::process::Signal;
use serde_json::Value;
use sheets::synthetic::{self, BlankSheet, Colouring};

use crate::people::{CROWD, Sensors, print_rise, tick_ms};
use crate::product::Product;
use crate::wall::Wall;
use crate::{least, median, most, number, table};

const TWELVE_MEGAPIXELS: [u32; 2] = [4032, 3024];

/// Each is in other colours, and has other boxes ticked.
fn colouring(nth: usize) -> Colouring {
    let crayon =
        |step: f32| [0.0, 0.33, 0.67].map(|third| (240.0 * (nth as f32 * step + third).fract()) as u8);
    let nature = sheets::Nature::from_ticks([1, 2, 4, 8].map(|bit| (nth / 3) & bit != 0));
    Colouring { front: crayon(0.618), back: crayon(0.414), nature, seed: nth as u64 }
}

/// Sends a photograph to the stations in turn. Returns whether it gave a new drawing.
fn post(wall: &Wall, bundle: &Bundle, nth: usize, jpeg: &[u8]) -> Result<bool> {
    let route = format!("api/visit/drawing?station={}", bundle.stations[nth % bundle.stations.len()].name);
    let reply: Value = serde_json::from_slice(&wall.send_bytes("POST", &route, jpeg)?)?;
    ensure!(reply["state"] == "swimming", "the wall answered {reply}");
    Ok(reply["new"] == true)
}

/// `count` is how many swim while the ticks are timed.
pub fn run(product: &Product, count: usize) -> Result<()> {
    let (bundle, exhibit) =
        (exhibit_config::load(None)?, exhibit_config::built_in_text("default").context("it is built in")?);
    let write_exhibit = |enabled: bool| {
        let sensor = "sensors: [{name: a, listen: 127.0.0.1:0, from: [localhost]}]";
        product.write(
            "drawings.yaml",
            &format!("{exhibit}{sensor}\ndrawings: {{most: {count}, enabled: {enabled}}}\n"),
        )
    };
    write_exhibit(true)?;
    let wall = Wall::open(product, "drawings.yaml --state drawings-state", 4)?;
    let animals = bundle.species.iter().filter(|species| sheets::has_sheet(species));
    let blanks: Vec<_> = animals.map(|species| BlankSheet::new(&bundle, &species.name)).collect();
    let mut sheets = (0..).map(|nth| (nth, blanks[nth % blanks.len()].coloured(&colouring(nth))));

    let seconds = product.rounds(|| {
        let (nth, sheet) = sheets.next().context("they have no end")?;
        let jpeg = synthetic::jpeg(&synthetic::photograph(&sheet, TWELVE_MEGAPIXELS, nth as u64));
        let began = Instant::now();
        ensure!(post(&wall, &bundle, nth, &jpeg)?, "the sheet was taken for an earlier one");
        // The answer says that every node has its picture, and that it enters at the next tick.
        let tick = number(&wall.status()?["tick"]);
        wall.wait_until(|status| number(&status["tick"]) > tick + 1.0)?;
        Ok(began.elapsed().as_secs_f64())
    })?;
    table(&["From the start of the request until it swims, on four nodes", "Median, s", "Least", "Most"]);
    let [middle, low, high] = [median(seconds.clone()), least(seconds.clone()), most(seconds)];
    println!("| A JPEG of 12 megapixels | {middle:.2} | {low:.2} | {high:.2} |");

    for (nth, sheet) in sheets {
        if wall.status()?["drawings"] == count {
            break;
        }
        post(&wall, &bundle, nth, &synthetic::jpeg(&sheet))?;
    }
    let mut sensors = Sensors::start(&wall)?;
    // Turned off, the drawings leave the tank. Turned on again, they are put back anywhere in it.
    let mut measure = |is_full: bool| {
        write_exhibit(is_full)?;
        wall.processes[&0].signal(Signal::HUP)?;
        wall.wait_until(|status| status["drawings"] == if is_full { count } else { 0 })?;
        tick_ms(&wall, &mut sensors, is_full)
    };
    let pairs = product.rounds(|| Ok([measure(false)?, measure(true)?]))?;
    print_rise(&format!("{count} drawings of {} animals, and {CROWD} people", blanks.len()), &pairs);
    Ok(())
}
