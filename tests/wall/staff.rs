//! The staff's and the visitors' routes, on a live wall.

mod nothing_is_lost;
mod replies;

use serde_json::{Value, json};

use crate::harness::{STAFF_CODE, Web, eventually, succeed};
use crate::live::Rack;

const ONE: &str = "wall: {grid: {columns: 1, pixels: [90, 160]}}\npopulation: {sardine: 60, shark: 1, flake: {count: 99, start: stowed}}\nvisitors: {designs: 2, school_size: 5}";
const TOKEN: &str = "a token of sixteen or more";

pub fn design(rules: Value) -> Value {
    let look = json!({"shape": "round", "fins": "fan", "pattern": "bars", "colours": ["#ff00ff", "#ffffff", "#000000"]});
    json!({"token": TOKEN, "design": {"language": "es", "name": [0, 0], "look": look, "weights": [0.5, 0.5, 0.5], "rules": rules}})
}

/// Returns the status code and the answer.
pub fn upload(web: &Web, files: &[(&str, &[u8])]) -> (u16, Value) {
    let part = |(name, bytes): &(&str, &[u8])| {
        [
            format!("--edge\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n").as_bytes(),
            bytes,
            b"\r\n",
        ]
        .concat()
    };
    let body = [files.iter().flat_map(part).collect(), b"--edge--\r\n".to_vec()].concat();
    let headers = [
        ("Authorization", &*format!("Bearer {STAFF_CODE}")),
        ("Content-Type", "multipart/form-data; boundary=edge"),
    ];
    let answer = web.send("POST", "api/species", &headers, &body);
    (answer.status().as_u16(), serde_json::from_slice(answer.body()).unwrap())
}

fn overview(web: &Web) -> Value {
    web.staff("GET", "api/staff", json!(null)).1
}

/// Sends a visitor's design. Returns the status code and the answer.
fn release(web: &Web, body: &Value) -> (u16, Value) {
    let answer = web.request("POST", "api/visit/fish", None, &body.to_string());
    (answer.status().as_u16(), answer.into_body())
}

fn species(status: &Value) -> Vec<&str> {
    status["species"].as_array().unwrap().iter().map(|species| species["name"].as_str().unwrap()).collect()
}

#[test]
fn settings_are_checked_undone_preset_and_put_back_to_normal() {
    let rack = Rack::new(ONE);
    let ((_coordinator, web), _node) = (rack.coordinator(), rack.node("node-1"));
    let patch = |change: Value| web.staff("PATCH", "api/settings", change);
    for (bad, cause) in [
        (json!({"dials": {"sardine": {"cohesion": 2, "eyes.range": 0}}}), "must be from 0.001"),
        (json!({"population": {"sardin": 1}}), "did you mean `sardine`?"),
        (json!({"population": {"sardine": 99_000_000}}), "limit of 10000000"),
        (json!({"water": {"light": 2}}), "water.light"),
        (json!({"stations_off": {"teal": true}}), "unknown station"),
        (json!({"screens": {"r1c1": {"corners": [[0, 0], [1, 1], [1, 0], [0, 1]]}}}), "convex"),
        (json!({"hunt": false}), "unknown field"),
    ] {
        let (code, answer) = patch(bad);
        assert!(code == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(overview(&web)["can_undo"], false, "nothing was changed");

    succeed(&mut rack.folder.command(&format!("set Sardine.Cohesion 2 --web {}", web.address())));
    rack.folder.fails(
        &format!("set sardine.cohesoin 2 --web {}", web.address()),
        2,
        "did you mean `cohesion`?",
    );
    patch(json!({"population": {"sardine": 25}, "hunting": false}));
    web.status_when("fewer", |status| status["population"] == 125);
    web.staff("PUT", "api/presets/Quiet%20day", json!(null));
    let cohesion = || web.get("api/weights")["sardine"]["cohesion"].as_f64().unwrap();
    web.staff("POST", "api/normal", json!(null));
    assert!(cohesion() < 1.0);
    web.staff("POST", "api/presets/quiet%20DAY", json!(null));
    assert_eq!(cohesion(), 2.0);
    web.staff("POST", "api/undo", json!(null));
    assert!(cohesion() < 1.0);
    web.status_when("as many again", |status| status["population"] == 160);

    let metrics = String::from_utf8(web.send("GET", "metrics", &[], &[]).into_body()).unwrap();
    let emerging =
        metrics.lines().filter(|line| line.starts_with("fishtank_species_emerging{species=\"sardine"));
    assert_eq!(emerging.filter(|line| line.ends_with(" 1.0")).count(), 1, "{metrics}");
    assert!(
        metrics.contains("fishtank_node_up{node=\"node-1\"} 1") && metrics.contains("fishtank_faults 0"),
        "{metrics}"
    );
}

#[test]
fn a_species_is_added_replaced_and_removed_on_the_running_wall() {
    let rack = Rack::new(ONE);
    let ((_coordinator, web), _node) = (rack.coordinator(), rack.node("node-1"));
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(40, 20).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let eel = "\u{feff}name: Eel\r\nbody: {picture: {file: ../../etc/hostname}}\r\n".as_bytes();
    for (files, cause) in [
        (&[("species", eel)][..], "send `../../etc/hostname` with it"),
        (&[("species", b"name: a\nbody: {mesh: /dev/zero}")], "send its model with it"),
        (&[("species", b"name: a\nswim: {sped: 1}")], "the species file:2:8: unknown key `sped`"),
        (&[("species", eel), ("picture", b"GIF89a")], "not a PNG or JPEG"),
    ] {
        let (code, answer) = upload(&web, files);
        assert!(code == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(upload(&web, &[("species", eel), ("picture", png.get_ref()), ("count", b"7")]).0, 200);
    web.status_when("eels", |status| status["population"] == 167 && species(status).contains(&"Eel"));
    upload(
        &web,
        &[("species", b"name: eel\ngoals: [{name: g, rules: [{name: drift, steer: {wander: 2}}]}]")],
    );
    assert_eq!(web.get("api/weights")["eel"], json!({"drift": 1.0}));

    assert_eq!(
        ["eel", "shark", "whale"]
            .map(|name| web.staff("DELETE", &format!("api/species/{name}"), json!(null)).0),
        [200, 200, 404]
    );
    web.status_when("neither", |status| {
        species(status) == ["flake", "sardine"] && status["population"] == 159
    });
    web.staff("PATCH", "api/settings", json!({"removed": []}));
    web.status_when("the shark", |status| species(status).contains(&"shark"));
}

#[test]
fn a_visitor_can_do_only_what_a_visitor_may() {
    let rack = Rack::new(ONE);
    let ((_coordinator, web), _node) = (rack.coordinator(), rack.node("node-1"));
    let release = |body: &Value| release(&web, body);
    let rule = |see: Value| json!({"name": "RUDE WORD", "see": see, "steer": "away_from_nearest"});
    let mut biter = design(json!([]));
    biter["design"]["goals"] = json!([{"name": "", "act": "bite", "rules": [rule(json!("anything"))]}]);
    assert!(release(&biter).1["error"].as_str().unwrap().contains("not unlocked"));
    web.staff("PATCH", "api/settings", json!({"unlocked": "language"}));
    for (bad, cause) in [
        (biter, "no `act`"),
        (design(json!(vec![rule(json!("anything")); 9])), "limit of 8"),
        (design(json!([rule(json!({"within": 0.31}))])), "must be one of"),
        (design(json!([rule(json!({"any": vec!["anything"; 50]}))])), "limit of 40"),
        (design(json!([rule(json!({"species": "kraken"}))])), "unknown species"),
    ] {
        let (code, answer) = release(&bad);
        assert!(code == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(release(&design(json!(vec![rule(json!("anything")); 400]))).0, 413);

    let mut good = design(json!([rule(json!({"species": "shark"}))]));
    assert_eq!(release(&good), (200, json!({"number": 1, "name": "Capitán Burbuja"})));
    assert!(!web.get("api/weights").to_string().contains("RUDE"));
    assert_eq!(release(&good).1["number"], 1, "sent twice, it is one fish");
    let mut another = |n: u8| {
        good["design"]["name"][1] = json!(n);
        release(&good).0
    };
    let codes: Vec<u16> = (1..10).map(&mut another).collect();
    assert!(codes.starts_with(&[200; 2]) && codes.contains(&429), "{codes:?}");
    web.status_when("only the newest two", |status| {
        status["population"] == 170 && !species(status).contains(&"visitor-1")
    });
    good["number"] = overview(&web)["designs"][0]["number"].clone();
    assert_eq!(release(&good).0, 200);
    good["token"] = json!("somebody else's token");
    assert_eq!(release(&good).0, 403);

    let turn = |headers: &[(&str, &str)]| {
        web.send("PUT", "api/visit/school", headers, br#"{"offsets": [0, 1, 0]}"#).status()
    };
    assert_eq!(
        [
            turn(&[("Origin", "http://example.org")]),
            turn(&[("Host", "example.org"), ("Origin", "http://example.org")])
        ],
        [403, 403]
    );
    assert_eq!(web.get("api/visit")["offsets"], json!([0.0, 0.0, 0.0]));
    assert_eq!(turn(&[("Origin", web.0.trim_end_matches('/'))]), 200);
    let plays = web
        .send("GET", "api/plays.csv", &[("Authorization", &format!("Bearer {STAFF_CODE}"))], &[])
        .into_body();
    assert!(String::from_utf8(plays).unwrap().contains(",orange,0,1,"));
    web.staff("PATCH", "api/settings", json!({"stations_off": {"Orange": true}}));
    assert_eq!(turn(&[]), 403);
    for route in ["staff", "settings", "map", "wall.jpg", "plays.csv", "designs/2"] {
        assert_eq!(web.send("GET", &format!("api/{route}"), &[], &[]).status(), 401, "{route}");
    }
}

#[test]
fn restart_the_wall_starts_every_process_again_with_the_same_fish_and_a_reset_code_holds_at_once() {
    let rack = Rack::new(ONE);
    let (_coordinator, web) = rack.start_coordinator(&mut rack.coordinator_command("--state state"));
    let _node = rack.node("node-1");
    let before = web.settled_on(1)["tick"].as_u64();
    web.staff("POST", "api/restart", json!(null));
    eventually("a second start", || {
        (rack.folder.read("coordinator.log").matches("staff address").count() == 2).then_some(())
    });
    let after = web.settled_on(1);
    assert!(after["tick"].as_u64() > before);
    rack.assert_is_the_simulated_tank(&after, "");

    let other = Rack::new(ONE);
    let (_coordinator, web) =
        other.start_coordinator(other.coordinator_command("--state state").env_remove("FISHTANK_STAFF_CODE"));
    let codes = ["", "--reset"].map(|how| other.folder.run(&format!("staff-code --state state {how}")));
    assert_eq!(
        codes.map(|code| web.request("GET", "api/settings", Some(code.trim()), "").status()),
        [401, 200]
    );
}
