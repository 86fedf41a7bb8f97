//! Every page and route, in an order in which each finds what it needs.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::Times;
use crate::play::costly_design;
use crate::product::Product;
use crate::wall::{Wall, nodes_up};

const PAGES: [&str; 3] = ["", "visit", "draw"];

/// Each is a route, its parameter, and its body.
const REQUESTS: [(&str, &str, &str); 38] = [
    ("GET /api/status", "", ""),
    ("GET /api/order/{species}", "sardine", ""),
    ("GET /metrics", "", ""),
    ("GET /api/openapi.json", "", ""),
    ("GET /api/staff", "", ""),
    ("GET /api/map", "", ""),
    ("GET /api/plays.csv", "", ""),
    ("GET /api/settings", "", ""),
    ("GET /api/weights", "", ""),
    ("GET /api/water", "", ""),
    ("GET /api/view", "", ""),
    ("GET /api/visit", "", ""),
    ("GET /api/visit/choices", "", ""),
    ("POST /api/visit/touch", "", "{}"),
    ("PUT /api/visit/school", "", r#"{"offsets": [0, -1, 0.5]}"#),
    ("PATCH /api/weights", "", r#"{"sardine": {"cohesion": 2}}"#),
    ("PATCH /api/settings", "", r#"{"population": {"shark": 2}}"#),
    ("PUT /api/water", "", r#"{"light": 0.5}"#),
    ("POST /api/undo", "", ""),
    ("PUT /api/view", "", r#"{"pattern": "grid"}"#),
    ("PATCH /api/view", "", r#"{"pattern": null}"#),
    ("POST /api/release", "", r#"{"species": "flake", "count": 20, "at": [0, 1, -1]}"#),
    ("POST /api/feed", "", ""),
    ("POST /api/tap", "", r#"{"at": [0, 1]}"#),
    ("POST /api/send", "", r#"{"species": "sardine", "count": 200, "at": [0, 1, -1]}"#),
    ("DELETE /api/send", "", ""),
    ("PUT /api/presets/{name}", "mine", ""),
    ("POST /api/presets/{name}", "mine", ""),
    ("DELETE /api/presets/{name}", "mine", ""),
    ("POST /api/shows/{name}", "lesson", ""),
    ("PUT /api/shows/{name}/step", "lesson", "3"),
    ("DELETE /api/shows/{name}", "lesson", ""),
    ("POST /api/sensors/{name}/line-up", "a", ""),
    ("DELETE /api/sensors/{name}/line-up", "a", ""),
    ("PUT /api/quiet", "", "true"),
    ("PUT /api/stay-open", "", "null"),
    ("PUT /api/pause", "", "true"),
    ("POST /api/normal", "", ""),
];

fn request(wall: &Wall, times: &mut Times, route: &str, parameter: &str, body: &[u8]) -> Result<Value> {
    let (method, path) = route.split_once(" /").context("a route has a method and a path")?;
    let path =
        path.replace("{species}", parameter).replace("{name}", parameter).replace("{number}", parameter);
    let reply = times.of(&format!("`{route}`"), || wall.send_bytes(method, &path, body))?;
    Ok(serde_json::from_slice(&reply).unwrap_or_default())
}

fn read(wall: &Wall, route: &str) -> Result<Value> {
    Ok(serde_json::from_slice(&wall.send("GET", route, &Value::Null)?)?)
}

/// Fetches a page's file, and in turn every style and script that it names.
fn fetch_page(wall: &Wall, path: &str, fetched: &mut BTreeSet<String>) -> Result<()> {
    let text = String::from_utf8(wall.send("GET", path, &Value::Null)?)?;
    let lines = text.lines().filter(|line| !line.contains("@import {") && !line.contains("@typedef"));
    let quoted = lines.flat_map(|line| line.split('"'));
    for name in quoted.filter(|name| name.ends_with(".js") || name.ends_with(".css")) {
        let mut folders: Vec<&str> = path.split('/').collect();
        folders.pop();
        for part in name.split('/') {
            match part {
                "" => folders.clear(),
                "." => {}
                ".." => drop(folders.pop()),
                _ => folders.push(part),
            }
        }
        if fetched.insert(folders.join("/")) {
            fetch_page(wall, &folders.join("/"), fetched)?;
        }
    }
    Ok(())
}

fn designs(wall: &Wall, times: &mut Times) -> Result<()> {
    let design = costly_design(0);
    request(wall, times, "POST /api/visit/preview", "", design["look"].to_string().as_bytes())?;
    let release = json!({"token": "0".repeat(16), "design": design}).to_string();
    let number = request(wall, times, "POST /api/visit/fish", "", release.as_bytes())?["number"].to_string();
    request(wall, times, "GET /api/designs/{number}", &number, b"")?;
    request(wall, times, "DELETE /api/designs/{number}", &number, b"")?;
    let action = read(wall, "api/staff")?["last_action"]["number"].to_string();
    request(wall, times, "POST /api/undo/{number}", &action, b"").map(drop)
}

fn drawings(wall: &Wall, times: &mut Times, photo: &[u8]) -> Result<()> {
    let number = request(wall, times, "POST /api/visit/drawing", "", photo)?["number"].to_string();
    for method in ["GET", "POST", "DELETE"] {
        request(wall, times, &format!("{method} /api/drawings/{{number}}"), &number, b"")?;
    }
    let list = request(wall, times, "GET /api/drawings", "", b"")?;
    times.of("Every drawing's picture, as the staff page asks for them", || {
        let mut all = list["drawings"].as_array().context("it is a list")?.iter();
        all.try_for_each(|one| {
            wall.send("GET", &format!("api/drawings/{}", one["number"]), &Value::Null).map(drop)
        })
    })
}

fn species(wall: &Wall, times: &mut Times, model: &[u8]) -> Result<()> {
    let field = |name: &str, bytes: &[u8]| {
        let head = format!("--next-field\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n");
        [head.as_bytes(), bytes, b"\r\n"].concat()
    };
    let species = b"{name: spindle, behaves_like: senorita, body: {length: 0.3, mesh: fish.glb}}";
    let form = [field("species", species), field("model", model), b"--next-field--\r\n".to_vec()].concat();
    for route in ["api/model-preview", "api/species"] {
        let send = || wall.send_typed("POST", route, "multipart/form-data; boundary=next-field", &form);
        times.of(&format!("`POST /{route}`"), send)?;
    }
    request(wall, times, "DELETE /api/species/{name}", "crab", b"")?;
    request(wall, times, "PUT /api/species/{name}", "crab", b"").map(drop)
}

/// All but the routes that have a function of their own here.
pub fn time_all(product: &Product, wall: &Wall, times: &mut Times) -> Result<()> {
    for page in PAGES {
        times.of(&format!("The page `/{page}`, with all its files"), || {
            fetch_page(wall, page, &mut BTreeSet::new())
        })?;
    }
    for (route, parameter, body) in REQUESTS {
        request(wall, times, route, parameter, body.as_bytes())?;
    }
    let file = |name: &str| std::fs::read(product.folder.path().join(name));
    designs(wall, times)?;
    drawings(wall, times, &file("photo.jpg")?)?;
    species(wall, times, &file("fish.glb")?)
}

pub fn wall_picture(wall: &Wall, times: &mut Times) -> Result<()> {
    request(wall, times, "GET /api/wall.jpg", "", b"").map(drop)
}

pub fn erase_drawings(wall: &Wall, times: &mut Times) -> Result<()> {
    request(wall, times, "DELETE /api/drawings", "", b"").map(drop)
}

/// Returns once the new coordinator has every node again.
pub fn restart(wall: &Wall) -> Result<()> {
    let before = wall.status()?;
    // The process may end before its answer has gone.
    let _ = wall.send("POST", "api/restart", &Value::Null);
    let is_new = |status: &Value| status["seconds_in_ticks"].as_f64() < before["seconds_in_ticks"].as_f64();
    wall.wait_until(|status| is_new(status) && nodes_up(status) == nodes_up(&before)).map(drop)
}

pub fn ensure_all_are_timed(wall: &Wall, times: &Times) -> Result<()> {
    for (path, methods) in read(wall, "api/openapi.json")?["paths"].as_object().context("it has paths")? {
        for method in methods.as_object().context("a path has methods")?.keys() {
            let route = format!("{} {path}", method.to_uppercase());
            ensure!(times.has(&route), "`{route}` is not timed");
        }
    }
    Ok(())
}
