//! What visitors and staff wait for, and what they cost the wall.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use crate::product::{Product, succeed};
use crate::wall::Wall;
use crate::{least, median, number, table};

const PAGES_OPEN: usize = 20;
/// What an open page asks for twice a second: the busiest staff screens, and a visitor's.
const PAGES: [&[&str]; 4] =
    [&["api/status", "api/order/sardine"], &["api/status", "api/map"], &["api/visit"], &["api/visit"]];

pub fn run(product: &Product) -> Result<()> {
    table(&["On the default exhibit", "Result"]);
    rehearsal(product)?;
    pages_and_designs(product)
}

/// At uneven times, so that inputs fall at every point of a tick.
fn unevenly(count: u64, mut input: impl FnMut(u64) -> Result<()>) -> Result<()> {
    (0..count).try_for_each(|n| input(n).map(|()| sleep(Duration::from_micros(20_000 + n * 7919 % 17_000))))
}

fn rehearsal(product: &Product) -> Result<()> {
    let open = || {
        let (mut wall, began) = (Wall::new(product)?, Instant::now());
        wall.start("rehearse --fit 1440x640")?;
        wall.wait_until(|status| number(&status["frames_per_second"]) > 0.0)?;
        anyhow::Ok((wall, began.elapsed().as_secs_f64()))
    };
    let first_s = median(product.rounds(|| Ok(open()?.1))?);
    println!("| `rehearse`, from its start to the first frame | {first_s:.2} s |");

    let wall = open()?.0;
    let read = |_| {
        sleep(Duration::from_secs(2));
        wall.status()
    };
    let readings = (0..15).map(read).collect::<Result<Vec<_>>>()?;
    let [frames, ticks] = ["frames_per_second", "ticks_per_second"]
        .map(|key| readings.iter().map(|status| number(&status[key])).collect::<Vec<_>>());
    println!(
        "| The rehearsal, in 921,600 pixels | {:.0} frames a second (at least {:.0}), at {:.0} ticks |",
        median(frames.clone()),
        least(frames),
        median(ticks)
    );

    let xdotool = |arguments: &str| succeed(Command::new("xdotool").args(arguments.split(' '))).map(drop);
    xdotool("search --limit 1 --name Fishtank windowfocus --sync")?;
    unevenly(300, |n| xdotool(["keydown Left", "keyup Left"][n as usize % 2]))?;
    let status = wall.status()?;
    let [tank, screen] = ["input_to_tank_ms", "input_to_screen_ms"].map(|key| number(&status[key]));
    println!("| A stick in that rehearsal, p99 | {tank:.0} ms to the tank, {screen:.0} ms to the swap |");
    Ok(())
}

/// The mean over one second.
fn tick_ms_with_pages(wall: &Wall, pages: usize) -> Result<f64> {
    let (first, began) = (wall.status()?, Instant::now());
    for turn in 0..2 * PAGES_OPEN {
        let mut routes = PAGES[turn % PAGES.len()].iter().filter(|_| turn % PAGES_OPEN < pages);
        routes.try_for_each(|route| wall.send("GET", route, &Value::Null).map(drop))?;
        sleep((Duration::from_millis(25) * (turn as u32 + 1)).saturating_sub(began.elapsed()));
    }
    let last = wall.status()?;
    let [seconds, ticks] = ["seconds_in_ticks", "tick"].map(|key| number(&last[key]) - number(&first[key]));
    Ok(1e3 * seconds / ticks)
}

/// As costly as the limits allow: it chases the crowd, and looks at everything at both distances.
pub fn costly_design(n: usize) -> Value {
    let steers = ["toward_centre", "match_heading", "toward_nearest", "away_from_each"];
    let rule = |k: usize| {
        let see = json!({"all": [([json!("anything"), json!({"not": "larger"})][k / 4]), {"within": ([0.6, 0.15][k % 3 / 2])}]});
        json!({"name": "", "see": see, "steer": steers[k % 4], "weight": ([12, 1][k % 4 / 3])})
    };
    let look = json!({"shape": "round", "fins": "fan", "pattern": "bars", "colours": vec!["#ff7a1a"; 3]});
    let rules: Vec<Value> = (0..8).map(rule).collect();
    json!({"language": "en", "name": [0, n % 8], "look": look, "weights": [1, 1, 1], "rules": rules})
}

fn pages_and_designs(product: &Product) -> Result<()> {
    let open = || Wall::open(product, "default", 4);
    let wall = open()?;
    let pair = |_| Ok([tick_ms_with_pages(&wall, 0)?, tick_ms_with_pages(&wall, PAGES_OPEN)?]);
    let pairs = (0..30).map(pair).collect::<Result<Vec<_>>>()?;
    let usual = median(pairs.iter().map(|[none, _]| *none));
    let more = 100.0 * (median(pairs.iter().map(|[none, with]| with / none)) - 1.0);
    println!("| Twenty open pages | A tick takes {more:+.1}% on the usual {usual:.1} ms |");

    for n in 0..12 {
        let station = ["red", "green", "blue"][n % 3];
        let release = json!({"station": station, "token": format!("{n:016}"), "design": costly_design(n)});
        wall.send("POST", "api/visit/fish", &release)?;
    }
    let seconds = (0..20).map(|_| tick_ms_with_pages(&wall, 0)).collect::<Result<Vec<_>>>()?;
    println!("| Twelve of the costliest visitors' designs | {:.1} ms a tick |", median(seconds));

    drop(wall);
    let wall = open()?;
    let slider =
        |n| wall.send("PATCH", "api/weights", &json!({"sardine": {"cohesion": 1 + n % 2}})).map(drop);
    unevenly(500, slider)?;
    println!(
        "| A slider, with no drawing, p99 | {:.0} ms to the tank |",
        number(&wall.status()?["input_to_tank_ms"])
    );
    Ok(())
}
