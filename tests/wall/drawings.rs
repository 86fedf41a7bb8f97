//! Coloured sheets, from a photograph to the tank and the disk, and their erasure. The sheets are synthetic.

mod folder;
mod picture;
mod travel;

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use image::{ImageFormat, RgbImage};
use models::{Boldness, Nature};
use rustix::process::Signal;
use serde_json::{Value, json};
use sheets::synthetic::{BlankSheet, Colouring};

use crate::harness::{STAFF_CODE, Web, eventually, free_address};
use crate::live::Rack;
use crate::people::Sensor;
use crate::simulated::exhibit;

const TANK: &str = "ticks_per_second: 20\nwall: {grid: {columns: 2}}\npopulation: {sardine: 40}\n";

static BLANK: LazyLock<BlankSheet> = LazyLock::new(|| BlankSheet::new(&exhibit(TANK), "sardine"));
/// Three shy sardines in different colours.
static SHEETS: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let nature = Nature { boldness: Some(Boldness::Shy), company: None };
    [[230, 30, 30], [30, 170, 40], [40, 60, 220]]
        .map(|front| png(&BLANK.coloured(&Colouring { front, back: [250, 210, 30], nature, seed: 1 })))
});

fn png(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png).unwrap();
    bytes
}

fn post(web: &Web, station: &str, photograph: &[u8]) -> (u16, Value) {
    let answer = web.send("POST", &format!("api/visit/drawing?station={station}"), &[], photograph);
    (answer.status().as_u16(), serde_json::from_slice(answer.body()).unwrap())
}

/// Returns the new drawing's number.
#[track_caller]
fn add(web: &Web, sheet: usize) -> u64 {
    let (status, reply) = post(web, "red", &SHEETS[sheet]);
    assert_eq!((status, &reply["new"]), (200, &json!(true)), "{reply}");
    reply["number"].as_u64().unwrap()
}

/// Each drawing's number and state, the oldest first.
fn listed(web: &Web) -> Vec<(u64, String)> {
    let all = web.staff("GET", "api/drawings", Value::Null).1;
    let each = all["drawings"].as_array().unwrap().iter().rev();
    each.map(|it| (it["number"].as_u64().unwrap(), it["state"].as_str().unwrap().to_owned())).collect()
}

#[track_caller]
fn wait_until_swimming(web: &Web, numbers: &[u64]) {
    let wanted: Vec<_> = numbers.iter().map(|number| (*number, "swimming".to_owned())).collect();
    web.status_when("those drawings", |status| status["drawings"] == numbers.len() && listed(web) == wanted);
}

fn cut_out(web: &Web, number: u64) -> Vec<u8> {
    let bearer = format!("Bearer {STAFF_CODE}");
    web.send("GET", &format!("api/drawings/{number}"), &[("Authorization", &bearer)], &[]).into_body()
}

/// The files under a folder that have any of several stretches of a picture, which a page's end may cut one of.
fn files_with(folder: &Path, picture: &[u8]) -> Vec<PathBuf> {
    let stretches = [3, 4, 5].map(|eighths| &picture[picture.len() * eighths / 8..][..48]);
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files_with(&path, picture));
        } else if std::fs::read(&path).is_ok_and(|bytes| bytes.windows(48).any(|it| stretches.contains(&it)))
        {
            found.push(path);
        }
    }
    found
}

#[test]
fn a_sheet_swims_once_and_a_photograph_that_gives_none_changes_nothing() {
    let rack = Rack::new(TANK);
    let ((_coordinator, web), _node) = (rack.coordinator(), [rack.node("node-1"), rack.node("node-2")]);
    let species = web.settled_on(2)["species"].as_array().unwrap().len();
    let table =
        png(&RgbImage::from_fn(320, 240, |x, y| [120 + (x % 7) as u8, 80 + (y % 5) as u8, 40].into()));
    for (photograph, refusal) in [
        (&table[..], "no_sheet"),
        (&png(&BLANK.page), "blank"),
        (b"<html>", "broken"),
        (&SHEETS[0][..SHEETS[0].len() / 2], "unfinished"),
    ] {
        let (status, reply) = post(&web, "red", photograph);
        assert_eq!((status, reply["refusal"].as_str()), (400, Some(refusal)), "{reply}");
    }
    // The refusal comes before any of the body has been sent.
    let mut client = std::net::TcpStream::connect(web.address()).unwrap();
    let head =
        format!("POST /api/visit/drawing HTTP/1.1\r\nHost: wall\r\nContent-Length: {}\r\n\r\n", 1_u64 << 32);
    std::io::Write::write_all(&mut client, head.as_bytes()).unwrap();
    let answer = std::io::read_to_string(client).unwrap();
    assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("too_large"), "{answer}");
    assert_eq!(post(&web, "mauve", &SHEETS[0]).0, 404);
    web.staff("PATCH", "api/settings", json!({"stations_off": {"blue": true}}));
    assert_eq!(post(&web, "Blue", &SHEETS[0]).0, 403);
    assert_eq!(listed(&web), []);

    let (_, first) = post(&web, "red", &SHEETS[0]);
    assert_eq!((&first["species"], &first["nature"]["boldness"]), (&json!("sardine"), &json!("shy")));
    let (_, again) = post(&web, "green", &SHEETS[0]);
    assert_eq!((&again["new"], &again["number"]), (&json!(false), &first["number"]));
    wait_until_swimming(&web, &[first["number"].as_u64().unwrap()]);
    let status = web.settled_on(2);
    assert_eq!((&status["population"], status["species"].as_array().unwrap().len()), (&json!(41), species));

    for (method, route) in [("GET", ""), ("DELETE", ""), ("GET", "/1"), ("POST", "/1"), ("DELETE", "/1")] {
        assert_eq!(web.request(method, &format!("api/drawings{route}"), None, "").status(), 401);
    }
    eventually("the limit on the rate", || (0..100).find(|_| post(&web, "white", b"").0 == 429));
    assert_eq!(post(&web, "mauve", b"").0, 404, "it was the station's limit, and not that on all visitors");
}

#[test]
fn staff_may_approve_each_first_and_the_oldest_retire() {
    let rack = Rack::new(&format!("{TANK}drawings: {{most: 2}}"));
    let ((_coordinator, web), _node) = (rack.coordinator(), [rack.node("node-1"), rack.node("node-2")]);
    web.settled_on(2);
    let oldest = add(&web, 0);
    web.staff("PATCH", "api/settings", json!({"approve_drawings": true}));
    web.staff("POST", "api/normal", Value::Null);
    let waiting = [add(&web, 1), add(&web, 2)];
    let status = web.settled_on(2);
    assert_eq!(status["population"], 41);
    assert!(status["notices"].to_string().contains("2 drawings are waiting"), "{status}");
    for number in waiting {
        assert_eq!(web.staff("POST", &format!("api/drawings/{number}"), Value::Null).0, 200);
    }
    wait_until_swimming(&web, &waiting);
    assert_eq!(web.settled_on(2)["population"], 42);
    assert_eq!(web.staff("GET", &format!("api/drawings/{oldest}"), Value::Null).0, 404);
}

#[test]
fn drawings_replay_with_people_survive_a_restart_and_a_backup_and_once_erased_are_in_no_other_file() {
    let address = free_address();
    let rack = Rack::new(&format!("{TANK}sensors: [{{name: a, listen: {address}, from: [localhost]}}]"));
    let (folder, start) =
        (&rack.folder, |state: &str| rack.start_coordinator(&mut rack.coordinator_command(state)));
    let (mut coordinator, web) = start("--state state --record run.sqlite");
    let node =
        |name: &str| folder.start(rack.node_command(name).args(["--state", name]), &format!("{name}.log"));
    let _nodes = [node("node-1"), node("node-2")];
    web.settled_on(2);
    let numbers = [0, 1].map(|sheet| add(&web, sheet));
    let pictures = numbers.map(|number| cut_out(&web, number));
    wait_until_swimming(&web, &numbers);
    let mut sensor = Sensor::start(&address);
    sensor.sees("blob 1 0.1 0.6, blob 2 0.5 0.5");
    web.status_when("two people", |status| status["people"] == 2);
    web.settled_on(2);
    folder.run("backup wall.backup --state state");
    coordinator.signal(Signal::TERM);
    assert_eq!(coordinator.exit_code(), Some(0));
    // It ran on two nodes, and replays on one and on three.
    rack.assert_replays("run.sqlite");

    // This start makes a new last good copy, and sends it to the nodes, while the drawings swim.
    let copy = folder.path("node-1/coordinator-copy.sqlite");
    let _ = std::fs::remove_file(&copy);
    let (coordinator, web) = start("--state state");
    assert_eq!(web.settled_on(2)["population"], 42);
    wait_until_swimming(&web, &numbers);
    eventually("the node's copy", || copy.exists().then_some(()));
    let holding = |picture: &[u8]| files_with(&folder.path(""), picture);
    assert_eq!(holding(&pictures[0]).len(), 2, "its own file and the backup");
    assert_eq!(holding(&SHEETS[0]), [] as [PathBuf; 0], "the photograph is never kept");

    std::fs::create_dir(folder.path("state/drawings/.thumbnails")).unwrap();
    assert_eq!(web.staff("DELETE", &format!("api/drawings/{}", numbers[0]), Value::Null).0, 200);
    assert_eq!(holding(&pictures[0]), [folder.path("wall.backup")]);
    assert_eq!(post(&web, "red", &SHEETS[0]).1["state"], "erased", "it is still under the camera");
    wait_until_swimming(&web, &numbers[1..]);

    folder.write("exhibit.yaml", format!("{TANK}drawings: {{keep_days: 0.00001}}"));
    coordinator.signal(Signal::HUP);
    wait_until_swimming(&web, &[]);
    eventually("its file to go", || (holding(&pictures[1]) == [folder.path("wall.backup")]).then_some(()));
    assert_eq!(web.settled_on(2)["population"], 40);
    drop(coordinator);

    folder.write("exhibit.yaml", TANK);
    folder.run("restore wall.backup --state state");
    // A damaged drawing is left out, and costs nothing else.
    let damaged = folder.path(&format!("state/drawings/{}.drawing", numbers[0]));
    let bytes = std::fs::read(&damaged).unwrap();
    std::fs::write(&damaged, &bytes[..bytes.len() - 9]).unwrap();
    let (_coordinator, web) = start("--state state");
    wait_until_swimming(&web, &numbers[1..]);
    assert_eq!(
        (cut_out(&web, numbers[1]), &web.settled_on(2)["population"]),
        (pictures[1].clone(), &json!(41))
    );
    eventually("the damaged file to be erased", || (!damaged.exists()).then_some(()));
}
