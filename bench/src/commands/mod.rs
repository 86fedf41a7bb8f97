//! How long each command and route takes, on a small exhibit and on a very large one.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use crate::play::costly_design;
use crate::product::{Product, succeed};
use crate::table;
use crate::wall::Wall;

const SMALL: &str = "wall: {grid: {columns: 2, pixels: [540, 960]}}\npopulation: {sardine: 500, shark: 1}";
const LARGE: &str = "tank: {size: [40, 5, 16]}
scenery: {rocks: 120, kelp: 100}
wall: {eye: [0, 2, 12], grid: {columns: 2, panel_size: [8, 4.5], pixels: [960, 540]}}
population: {sardine: 480000, senorita: 19000, tuna: 200, shark: 20, crab: 300, jellyfish: 480}";

const COMMANDS: [&str; 5] = [
    "check EXHIBIT",
    "simulate EXHIBIT --ticks 60",
    "snapshot EXHIBIT --ticks 0 --out pictures",
    "species try tuna EXHIBIT --seconds 1",
    "plan EXHIBIT --as-it-stands",
];
const ROUTES: [&str; 7] =
    ["", "api/status", "api/staff", "api/map", "api/order/sardine", "api/visit", "api/visit/choices"];

fn timed<T>(rows: &mut Vec<(String, f64)>, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let began = Instant::now();
    let done = work()?;
    rows.push((name.to_owned(), began.elapsed().as_secs_f64()));
    Ok(done)
}

fn column(product: &Product, name: &str, yaml: &str) -> Result<Vec<(String, f64)>> {
    let (exhibit, rows) = (format!("{name}.yaml"), &mut Vec::new());
    product.write(&exhibit, yaml)?;
    let command = |rows: &mut _, shown: &str| {
        let arguments =
            shown.replace("EXHIBIT", &exhibit).replace("FILE", name).replace("DIR", &format!("{name}.d"));
        timed(rows, &format!("`{shown}`"), || succeed(&mut product.command(&arguments)).map(drop))
    };
    COMMANDS.into_iter().try_for_each(|shown| command(rows, shown))?;

    let arguments = format!("{exhibit} --state {name}.d --record {name}.run");
    let mut wall =
        timed(rows, "Boot to the first tick, on two nodes", || Wall::open(product, &arguments, 2))?;
    wall.wait_until(|status| status["tick"].as_u64() > Some(60))?;
    for route in ROUTES {
        timed(rows, &format!("`GET /{route}`"), || wall.send("GET", route, &Value::Null))?;
    }
    timed(rows, "`PATCH /api/weights`", || {
        wall.send("PATCH", "api/weights", &json!({"sardine": {"cohesion": 1}}))
    })?;
    let release = json!({"token": "0".repeat(16), "design": costly_design(0)});
    timed(rows, "`POST /api/visit/fish`", || wall.send("POST", "api/visit/fish", &release))?;
    wall.processes.remove(&2);
    timed(rows, "A node dies, to the next tick", || {
        sleep(Duration::from_millis(10));
        wall.settle(1)
    })?;
    timed(rows, "It starts again, to its first tick", || wall.start_node(2).and_then(|()| wall.settle(2)))?;
    wall.processes.remove(&0).map(|coordinator| coordinator.stop()).transpose()?;
    drop(wall);
    command(rows, "backup FILE.copy --state DIR")?;
    command(rows, "replay FILE.run")?;
    Ok(std::mem::take(rows))
}

pub fn run(product: &Product) -> Result<()> {
    let (small, large) = (column(product, "small", SMALL)?, column(product, "large", LARGE)?);
    table(&["Seconds for", "501 creatures", "500,000 creatures"]);
    for ((name, small), (_, large)) in small.iter().zip(&large) {
        println!("| {name} | {small:.3} | {large:.3} |");
    }
    let mut rows = Vec::new();
    for experiment in ["experiment leaders", "experiment memory"] {
        timed(&mut rows, experiment, || succeed(&mut product.command(experiment)))?;
    }
    rows.iter().for_each(|(name, seconds)| println!("| `{name}`, which has its own tank | {seconds:.1} | |"));
    Ok(())
}
