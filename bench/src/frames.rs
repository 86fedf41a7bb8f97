//! The CPU's work for a frame of a quarter of a million creatures, and the whole frame.

use anyhow::Result;
use serde_json::Value;

use crate::product::Product;
use crate::{median, number, table};

const FRAME: &str = "frame-times --creatures 250000 --frames 3";

/// Fishtank 0.1 reports no `prepare_ms`. These two of its passes are that work, apart from unpacking the poses.
fn prepare_ms(times: &Value) -> f64 {
    let passes = times["passes"].as_array().into_iter().flatten();
    let of_cpu = passes.filter(|pass| pass[0] == "shadows" || pass[0] == "culling and sorting");
    times["prepare_ms"].as_f64().unwrap_or_else(|| of_cpu.map(|pass| number(&pass[1])).sum())
}

pub fn run(product: &Product, release: &Product) -> Result<()> {
    let rows = [
        ("One 3840×2160 panel", product, "--pixels 3840x2160"),
        ("The same picture as two panels", product, "--pixels 1920x2160 --panels 2"),
        ("One panel, by 0.1.0", release, "--pixels 3840x2160"),
    ];
    let each_row =
        || rows.iter().map(|(_, binary, panels)| binary.json(&format!("{FRAME} {panels}"))).collect();
    let rounds: Vec<Vec<Value>> = product.rounds(each_row)?;
    table(&["250,000 creatures", "`prepare_ms`", "The whole frame, ms"]);
    for (row, (name, ..)) in rows.iter().enumerate() {
        let whole_ms = median(rounds.iter().map(|round| number(&round[row]["frame_ms"])));
        println!(
            "| {name} | {:.1} | {whole_ms:.0} |",
            median(rounds.iter().map(|round| prepare_ms(&round[row])))
        );
    }
    Ok(())
}
