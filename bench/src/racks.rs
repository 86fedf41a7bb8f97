//! More fish and more nodes.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::product::Product;
use crate::wall::{Wall, each_node};
use crate::{least, median, most, number, table};

pub fn run(product: &Product) -> Result<()> {
    table(&["Work", "Result"]);
    scaling(product)?;
    steadiness(product)?;
    balance(product)?;
    forecast(product)?;
    links(product)
}

fn scattered(count: u32) -> String {
    format!("{{count: {count}, start: scattered}}")
}

fn scaling(product: &Product) -> Result<()> {
    product.write_boids("double.yaml", [12.0, 6.0, 6.0], &scattered(200_000), "")?;
    product.write_boids("million.yaml", [6.0 * 10_f32.cbrt(); 3], &scattered(1_000_000), "")?;
    let rounds = product.rounds(|| {
        let run = |arguments: &str| product.json(&format!("simulate --threads 1 {arguments}"));
        Ok([
            run("benchmark --ticks 240 --nodes 1")?,
            run("double.yaml --ticks 240 --nodes 2")?,
            run("benchmark --ticks 30")?,
            run("million.yaml --ticks 30")?,
            std::thread::scope(|scope| {
                let other = scope.spawn(|| run("benchmark --ticks 240 --nodes 1"));
                let (one, other) =
                    (run("benchmark --ticks 240 --nodes 1")?, other.join().expect("it does not panic")?);
                anyhow::Ok(if number(&one["seconds"]) > number(&other["seconds"]) { one } else { other })
            })?,
        ])
    })?;
    let ratio = |[over, under]: [(usize, &str); 2]| {
        let read = |round: &[serde_json::Value; 5], (run, key): (usize, &str)| {
            number(round[run].pointer(key).unwrap_or_default())
        };
        least(rounds.iter().map(|round| read(round, over)))
            / least(rounds.iter().map(|round| read(round, under)))
    };
    let [slower, apart] = [1, 4].map(|run| 100.0 * (ratio([(run, "/seconds"), (0, "/seconds")]) - 1.0));
    println!("| Two nodes with 200,000, against one with 100,000 | {slower:.0}% slower a tick |");
    println!(
        "| The control: two separate walls of 100,000 at once, against one | {apart:.0}% slower a tick |"
    );
    println!(
        "| 1,000,000 against 100,000 | {:.2} times the cost of a fish in the median tick, and {:.2} over the first 30; {:.0} bytes a fish |",
        ratio([(3, "/tick_ms/p50"), (2, "/tick_ms/p50")]) / 10.0,
        ratio([(3, "/seconds"), (2, "/seconds")]) / 10.0,
        ratio([(3, "/peak_memory_bytes"), (3, "/population")])
    );
    Ok(())
}

fn steadiness(product: &Product) -> Result<()> {
    product.write_boids("one.yaml", [6.0; 3], &scattered(100_000), "wall: {grid: {columns: 1}}")?;
    let mut round = 0;
    let ratios = product.rounds(|| {
        round += 1;
        let wall = Wall::open(product, &format!("one.yaml --state steady-{round}"), 1)?;
        // The status covers the last thousand ticks.
        sleep(Duration::from_secs(20));
        let status = wall.status()?;
        Ok(number(&status["tick_p99_ms"]) / number(&status["tick_p50_ms"]))
    })?;
    let (usual, best) = (median(ratios.clone()), least(ratios));
    println!(
        "| p99 over p50 of a tick: 100,000 fish live, with checkpoints | {usual:.2}; {best:.2} in the best round |"
    );
    Ok(())
}

/// One node starts with every fish, in a ball in one quarter of the tank. Then three join, with none.
fn balance(product: &Product) -> Result<()> {
    let nodes = "wall: {grid: {columns: 4}}";
    product.write_boids("ball.yaml", [48.0, 4.0, 4.0], "{count: 20000, start: swarm}", nodes)?;
    let rounds = product.rounds(|| {
        let mut wall = Wall::open(product, "ball.yaml", 1)?;
        (2..=4).try_for_each(|node| wall.start_node(node))?;
        wall.settle(4)?;
        let (began, mut readings) = (Instant::now(), Vec::new());
        while began.elapsed() < Duration::from_secs(6) {
            sleep(Duration::from_millis(100));
            let work = each_node(&wall.status()?, "work_ms");
            let excess = most(work.iter().copied()) / (work.iter().sum::<f64>() / 4.0) - 1.0;
            readings.push((began.elapsed().as_secs_f64(), excess));
        }
        let even_at = readings.iter().find(|(_, excess)| *excess < 0.15).map_or(f64::INFINITY, |(at, _)| *at);
        let late = || readings.iter().filter(|(at, _)| *at >= 3.0).map(|(_, excess)| 100.0 * excess);
        Ok([even_at, median(late()), most(late())])
    })?;
    let [seconds, usual, worst] = [0, 1, 2].map(|n| median(rounds.iter().map(|round| round[n])));
    println!(
        "| Every fish on one of four nodes | The busiest is within 15% of the mean after {seconds:.1} s. From 3 s it is {usual:.0}% over, and {worst:.0}% at worst |"
    );
    Ok(())
}

fn forecast(product: &Product) -> Result<()> {
    let rack = "wall: {grid: {columns: 2}}";
    product.write_boids("pair.yaml", [12.0, 6.0, 6.0], &scattered(150_000), rack)?;
    let most = &product.json("plan pair.yaml --threads 1")?["most"];
    let count = number(&most["creatures"]) as u32;
    product.write_boids("pair.yaml", [12.0, 6.0, 6.0], &scattered(count), rack)?;
    let wall = Wall::open(product, "pair.yaml", 2)?;
    sleep(Duration::from_secs(4));
    let status = wall.status()?;
    println!(
        "| `plan` for two nodes of one thread, against a real run | It forecast {count} fish at {:.1} ms a tick. They took {:.1} ms, at {:.0} ticks a second |",
        number(&most["tick_ms"]),
        number(&status["tick_p50_ms"]),
        number(&status["ticks_per_second"])
    );
    Ok(())
}

fn links(product: &Product) -> Result<()> {
    let wall = "wall: {eye: [0, 3, 15], grid: {columns: 8, panel_size: [2.0, 6.0]}}";
    for count in [500_000, 1_000_000] {
        product.write_boids("hall.yaml", [30.0, 6.0, 12.0], &scattered(count), wall)?;
        let load = &product.json("plan hall.yaml --as-it-stands --threads 1")?["exhibit"];
        let [node, coordinator, ms] =
            ["node_link_mbits", "coordinator_link_mbits", "tick_ms"].map(|key| number(&load[key]));
        println!(
            "| Forecast: {count} fish in 30 × 6 × 12 m, on 8 nodes with 8 panels | {node:.0} Mbit/s at the busiest node and {coordinator:.0} at the coordinator; {ms:.1} ms of one core a tick |"
        );
    }
    Ok(())
}
