//! More fish and more nodes.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::Value;

use crate::product::Product;
use crate::wall::{Wall, each_node};
use crate::{least, median, most, number, table};

pub fn run(product: &Product) -> Result<()> {
    table(&["Work", "Result"]);
    two_nodes(product)?;
    a_million(product)?;
    steadiness(product)?;
    balance(product)?;
    forecast(product)?;
    links(product)
}

fn scattered(count: u32) -> String {
    format!("{{count: {count}, start: scattered}}")
}

fn two_nodes(product: &Product) -> Result<()> {
    product.write_boids("double.yaml", [12.0, 6.0, 6.0], &scattered(200_000), "")?;
    let seconds = |arguments: &str| {
        anyhow::Ok(number(
            &product.json(&format!("simulate --threads 1 --ticks 360 {arguments}"))?["seconds"],
        ))
    };
    let (one, joined) = (|| seconds("benchmark --nodes 1"), || seconds("double.yaml --nodes 2"));
    let apart = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(one);
            anyhow::Ok(one()?.max(other.join().expect("it does not panic")?))
        })
    };
    let mut is_apart_first = false;
    let rounds = product.rounds(|| {
        is_apart_first = !is_apart_first;
        let (apart_s, joined_s) = if is_apart_first {
            (apart()?, joined()?)
        } else {
            let joined_s = joined()?;
            (apart()?, joined_s)
        };
        Ok([joined_s / apart_s, apart_s / one()?])
    })?;
    let rows = [
        "Two nodes with 200,000, against two unconnected walls of 100,000 at once",
        "The control: those two walls, against one alone",
    ];
    for (row, name) in rows.iter().enumerate() {
        let ratios = || rounds.iter().map(|round| round[row]);
        let [usual, best, worst] =
            [median(ratios()), least(ratios()), most(ratios())].map(|it| 100.0 * (it - 1.0));
        println!("| {name} | {usual:.1}% slower a tick; from {best:.1}% to {worst:.1}% by the round |");
    }
    Ok(())
}

fn a_million(product: &Product) -> Result<()> {
    product.write_boids("million.yaml", [6.0 * 10_f32.cbrt(); 3], &scattered(1_000_000), "")?;
    let rounds = product.rounds(|| {
        let run = |exhibit: &str| product.json(&format!("simulate {exhibit} --threads 1 --ticks 30"));
        let (usual, large) = (run("benchmark")?, run("million.yaml")?);
        let for_a_fish =
            |figure: fn(&Value) -> &Value| number(figure(&large)) / number(figure(&usual)) / 10.0;
        let bytes = number(&large["peak_memory_bytes"]) / number(&large["population"]);
        Ok([for_a_fish(|run| &run["tick_ms"]["p50"]), for_a_fish(|run| &run["seconds"]), bytes])
    })?;
    let [usual, mean, bytes] = [0, 1, 2].map(|n| median(rounds.iter().map(|round| round[n])));
    println!(
        "| 1,000,000 against 100,000 | {usual:.2} times the cost of a fish in the median tick, and {mean:.2} over the first 30; {bytes:.0} bytes a fish |"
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
    let mut exhibits = vec![("The default exhibit, on 4 nodes".to_owned(), "default".to_owned())];
    for [width_m, height_m] in [[2.0, 6.0], [2.7, 4.8]] {
        let (file, size) = (format!("hall-{width_m}.yaml"), format!("[{width_m}, {height_m}]"));
        let wall = format!("wall: {{eye: [0, 3, 15], grid: {{columns: 8, panel_size: {size}}}}}");
        product.write_boids(&file, [30.0, 6.0, 12.0], &scattered(1_000_000), &wall)?;
        exhibits.push((format!("1,000,000 boids, on 8 nodes with panels of {width_m} × {height_m} m"), file));
    }
    table(&[
        "Forecast, Mbit/s",
        "The busiest node",
        "Its poses",
        "Sight margins",
        "Handovers",
        "Mirrors",
        "The coordinator",
    ]);
    for (name, exhibit) in exhibits {
        let load = &product.json(&format!("plan {exhibit} --as-it-stands --threads 1"))?["exhibit"];
        let parts =
            ["poses", "sight_margins", "handovers", "mirrors"].map(|key| &load["node_traffic_mbits"][key]);
        let figures =
            [&load["node_link_mbits"]].into_iter().chain(parts).chain([&load["coordinator_link_mbits"]]);
        println!("| {name} |{}", figures.map(|mbits| format!(" {:.0} |", number(mbits))).collect::<String>());
    }
    Ok(())
}
