//! The two exhibits, and the files and the past that each is timed with.

use std::fs;

use anyhow::{Context, Result};
use exhibit_config::AssetHash;
use serde_json::{Value, json};
use sheets::synthetic::{self, Colouring};

use crate::product::Product;
use crate::wall::Wall;

/// How much there is of everything.
pub struct Size {
    tank: &'static str,
    pub drawings: u64,
    presets: usize,
    /// Of plays, at each of eight stations.
    days: usize,
    /// The model has twice the square of this many triangles.
    model_rings: u32,
    photo_pixels: [u32; 2],
}

pub const SMALL: Size = Size {
    tank: "wall: {grid: {columns: 2, pixels: [270, 480]}}
population: {sardine: 500, shark: 1, crab: 3, flake: {count: 160, start: stowed}}",
    drawings: 3,
    presets: 1,
    days: 1,
    model_rings: 30,
    photo_pixels: [1600, 1200],
};

/// 100,000 creatures in a reef with ten times the rocks. It has few ticks a second, so that two cores keep up.
pub const LARGE: Size = Size {
    tank: "ticks_per_second: 10
tank: {size: [26, 2.6, 9]}
habitat: reef
scenery:
  strew:
    - {kind: far-rock, count: 180, x: [-30, 30], z: [-10, -24]}
    - {kind: rock, count: 81, scale: 0.8}
    - {kind: anemone, count: 40}
    - {kind: sea-fan, count: 60}
wall: {eye: [0, 1.4, 8], grid: {columns: 2, panel_size: [8, 2.2], pixels: [960, 264]}}
population: {sardine: 55000, fusilier: 30000, anthias: 12000, clownfish: 120, tang: 400, butterflyfish: 200,
  turtle: 20, manta: 10, moray: 20, tuna: 60, shark: 10, crab: 300, jellyfish: 260,
  flake: {count: 1600, start: stowed}}",
    drawings: 300,
    presets: 90,
    days: 3650,
    model_rings: 500,
    photo_pixels: [4032, 3024],
};

impl Size {
    pub fn exhibit(&self) -> String {
        format!("{}\nsensors: [{{name: a, listen: 127.0.0.1:0, from: [localhost]}}]\n", self.tank)
    }
}

/// Writes `exhibit.yaml`, `fish.glb`, and two different sheets as `photo.jpg` and `first.jpg`.
pub fn write(product: &Product, size: &Size) -> Result<()> {
    let path = |name: &str| product.folder.path().join(name);
    product.write("exhibit.yaml", &size.exhibit())?;
    fs::write(path("fish.glb"), spindle_glb(size.model_rings))?;
    let bundle = exhibit_config::load(Some(&path("exhibit.yaml")))?;
    let nature = sheets::Nature::from_ticks([false; 4]);
    let colouring = Colouring { front: [220, 60, 40], back: [40, 90, 200], nature, seed: 1 };
    let [first, second] =
        ["sardine", "shark"].map(|name| synthetic::coloured_sheet(&bundle, name, &colouring));
    fs::write(path("first.jpg"), synthetic::jpeg(&first))?;
    Ok(fs::write(path("photo.jpg"), synthetic::jpeg(&synthetic::photograph(&second, size.photo_pixels, 1)))?)
}

/// A ribbed spindle, as a GLB file.
fn spindle_glb(rings: u32) -> Vec<u8> {
    let (side, mut data) = (rings + 1, Vec::new());
    for n in 0..side * side {
        let [along, around] = [n / side, n % side].map(|step| step as f32 / rings as f32);
        let radius = along * (1.0 - along) * (0.6 + 0.03 * (60.0 * along).sin());
        let (y, x) = (around * std::f32::consts::TAU).sin_cos();
        data.extend([0.6 * radius * x, radius * y, along].into_iter().flat_map(f32::to_le_bytes));
    }
    let point_bytes = data.len();
    for corner in (0..rings * rings).map(|n| n / rings * side + n % rings) {
        data.extend(
            [0, 1, side, 1, side + 1, side].into_iter().flat_map(|step| (corner + step).to_le_bytes()),
        );
    }
    let points = json!({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": side * side,
        "min": [-0.2, -0.2, 0], "max": [0.2, 0.2, 1]});
    let corners =
        json!({"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": 6 * rings * rings});
    let mut description = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [points, corners],
        "bufferViews": [
            {"buffer": 0, "byteLength": point_bytes},
            {"buffer": 0, "byteOffset": point_bytes, "byteLength": data.len() - point_bytes},
        ],
        "buffers": [{"byteLength": data.len()}],
    })
    .to_string()
    .into_bytes();
    description.resize(description.len().next_multiple_of(4), b' ');
    let chunk = |kind: &[u8], bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), kind, bytes].concat();
    let chunks = [chunk(b"JSON", &description), chunk(b"BIN\0", &data)].concat();
    [b"glTF", &2_u32.to_le_bytes(), &(12 + chunks.len() as u32).to_le_bytes(), &chunks[..]].concat()
}

/// Stops a new wall, and leaves its state folder as years of use would. The plays and all but one of the drawings
/// are written straight into the folder, since the wall takes them only as fast as visitors make them.
pub fn give_history(product: &Product, mut wall: Wall, size: &Size) -> Result<()> {
    for n in 0..size.presets {
        wall.send("PUT", &format!("api/presets/preset-{n}"), &Value::Null)?;
    }
    wall.send_bytes("POST", "api/visit/drawing", &fs::read(product.folder.path().join("first.jpg"))?)?;
    wall.processes.remove(&0).context("it has a coordinator")?.stop()?;
    let state = product.folder.path().join("state");

    let first = fs::read_dir(state.join("drawings"))?.next().context("no drawing was kept")??;
    let bytes = fs::read(first.path())?;
    let (line, png) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').context("it has a line")?);
    let mut drawing: Value = serde_json::from_slice(line)?;
    for number in 1..size.drawings {
        // Bytes after a PNG's end give it a hash of its own, so that each has to travel.
        let png = [&png[1..], &number.to_le_bytes()].concat();
        drawing["cut_out"]["hash"] = json!(AssetHash::of(&png));
        drawing["cut_out"]["bytes"] = json!(png.len());
        let file = state.join(format!("drawings/{number}.drawing"));
        fs::write(file, [format!("{drawing}\n").as_bytes(), &png].concat())?;
    }

    let mut database = rusqlite::Connection::open(state.join("wall.sqlite"))?;
    let adding = database.transaction()?;
    let plays = Value::Object((1..=8).map(|n| (format!("station-{n}"), json!([120, 45, 30]))).collect());
    for n in 0..size.days {
        let day = format!("{}-{:02}-{:02}", 2010 + n / 336, 1 + n / 28 % 12, 1 + n % 28);
        let hash = AssetHash::of(format!("plays/{day}/{plays}").as_bytes()).0;
        adding.execute(
            "REPLACE INTO kept VALUES ('plays', ?, ?, ?)",
            (day, hash, plays.to_string().as_bytes()),
        )?;
    }
    Ok(adding.commit()?)
}
