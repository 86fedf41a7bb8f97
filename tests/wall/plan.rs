//! `fishtank plan`.

use serde_json::Value;

use crate::harness::{TestFolder, succeed};

fn folder() -> TestFolder {
    TestFolder::with_exhibit(
        "ticks_per_second: 20\nwall: {frames_per_second: 20}\npopulation: {sardine: {count: 500, start: scattered}}",
    )
}

fn number(plan: &Value, pointer: &str) -> f64 {
    plan.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {pointer} in {plan}"))
}

#[test]
fn it_forecasts_a_count_and_names_its_limit() {
    let plan = folder().json("plan exhibit.yaml --link 10 --threads 1");
    let mbits = number(&plan, "/most/node_link_mbits").max(number(&plan, "/most/coordinator_link_mbits"));
    assert!(plan["limit"] == "network" && (5.0..8.0).contains(&mbits), "{plan}");
    assert!(number(&plan, "/most/creatures") > 600.0 && plan["exhibit"]["creatures"] == 500, "{plan}");
}

#[test]
fn what_the_exhibit_needs_follows_from_its_ticks_its_frames_and_its_traffic() {
    let folder = TestFolder::with_exhibit("population: {sardine: {count: 30000, start: scattered}}");
    let plan = folder.json("plan exhibit.yaml --as-it-stands --threads 1");
    let [tick_ms, mean_tick_ms, busy_cores, prepare_ms, link] =
        ["tick_ms", "mean_tick_ms", "busy_cores", "prepare_ms", "node_link_mbits"]
            .map(|key| number(&plan, &format!("/exhibit/{key}")));
    assert!(prepare_ms > 0.0 && busy_cores > 0.0, "{plan}");
    // A core has 800 ms to give in each second, in which there are 60 ticks and 60 frames.
    let cores =
        |nodes: f64, tick_ms: f64| (nodes * (tick_ms * busy_cores + prepare_ms) * 60.0 / 800.0).ceil();
    assert_eq!(number(&plan, "/needs/cores"), cores(4.0, mean_tick_ms), "{plan}");
    assert_eq!(number(&plan, "/needs/cores_per_node"), cores(1.0, tick_ms), "{plan}");
    assert_eq!(plan["needs"]["pcs"], plan["needs"]["cores"], "each has one thread");
    assert_eq!(number(&plan, "/needs/link_mbits"), (link / 0.7).ceil());

    let traffic = ["poses", "sight_margins", "handovers", "mirrors", "checkpoints", "other"]
        .map(|key| number(&plan, &format!("/exhibit/node_traffic_mbits/{key}")));
    assert!(traffic[..4].iter().all(|&mbits| mbits > 0.0), "{plan}");
    assert!((traffic.iter().sum::<f64>() - link).abs() < 1e-6, "{plan}");
}

#[test]
fn it_says_what_to_buy_and_whether_drawing_was_counted() {
    let (folder, arguments) = (folder(), "plan exhibit.yaml --as-it-stands --threads 2 --nodes 1");
    let counted = folder.run(arguments);
    for words in ["ms to prepare a frame", "As it stands, it needs", "like this one. On 1 node, each needs"] {
        assert!(counted.contains(words), "{counted}");
    }
    let uncounted =
        succeed(folder.command(arguments).env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path("none.json")));
    assert!(uncounted.contains("Drawing is not counted") && !uncounted.contains("prepare"), "{uncounted}");
}
