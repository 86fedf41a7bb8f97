//! People at the glass, sent by python-tuio: how soon a movement reaches the tank, and what 40 of them cost.

use std::io::Write;
use std::net::UdpSocket;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tank::{Input, Journal};

use crate::product::Product;
use crate::wall::Wall;
use crate::{least, median, most, number, table};

pub const CROWD: usize = 40;
const MOVEMENTS: usize = 300;
const FRAME: Duration = Duration::from_millis(33);
const MEASURED: Duration = Duration::from_secs(4);

/// `tests/sensor.py`, which ends when this is dropped.
struct Sensor(Child);

/// A sensor's program shares the wall's cores here, as it would not in a museum. So while the wall's sensor sees
/// nobody, a second one sends the crowd to a socket that is never read, and the two cost the same either way.
pub struct Sensors {
    heard: Sensor,
    unheard: Sensor,
    _sink: UdpSocket,
}

impl Sensors {
    pub fn start(wall: &Wall) -> Result<Self> {
        let sink = UdpSocket::bind("127.0.0.1:0")?;
        let unheard = Sensor::sending_to(&sink.local_addr()?.to_string())?;
        Ok(Self { heard: Sensor::start(wall)?, unheard, _sink: sink })
    }
}

impl Sensor {
    fn start(wall: &Wall) -> Result<Self> {
        let status = wall.wait_until(|status| status["sensors"][0]["listening"].is_string())?;
        Self::sending_to(status["sensors"][0]["listening"].as_str().context("it has no address")?)
    }

    fn sending_to(address: &str) -> Result<Self> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/sensor.py");
        Ok(Self(Command::new("python3").args([script, address]).stdin(Stdio::piped()).spawn()?))
    }

    fn sees(&mut self, things: &str) -> Result<()> {
        let input = self.0.stdin.as_mut().context("it has no input")?;
        Ok(input.write_all(format!("{things}\n").as_bytes())?)
    }
}

impl Drop for Sensor {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A quarter wave, a quarter stroll, and the rest stand and sway.
fn crowd_at(time_s: f32) -> String {
    let person = |n: usize| {
        let (swing, pace) = [(0.06, 9.0), (0.1, 1.0), (0.004, 2.0), (0.004, 3.0)][n % 4];
        let x = 0.1 + 0.8 * n as f32 / CROWD as f32 + swing * (pace * time_s + n as f32).sin();
        format!("blob {n} {x} {}", 0.3 + 0.4 * (n as f32 * 0.618).fract())
    };
    (0..CROWD).map(person).collect::<Vec<_>>().join(",")
}

/// The mean time of a tick, while the sensor reports the crowd or nobody 30 times a second.
pub fn tick_ms(wall: &Wall, sensors: &mut Sensors, has_crowd: bool) -> Result<f64> {
    let began = Instant::now();
    let mut report_until = |end: Duration| {
        while began.elapsed() < end {
            let crowd = crowd_at(began.elapsed().as_secs_f32());
            sensors.heard.sees(if has_crowd { &crowd } else { "" })?;
            sensors.unheard.sees(if has_crowd { "" } else { &crowd })?;
            sleep(FRAME);
        }
        wall.status()
    };
    let settled = Duration::from_millis(1500);
    let (first, last) = (report_until(settled)?, report_until(settled + MEASURED)?);
    ensure!(last["people"] == if has_crowd { CROWD } else { 0 }, "the wall has {} people", last["people"]);
    let since = |key: &str| number(&last[key]) - number(&first[key]);
    Ok(1e3 * since("seconds_in_ticks") / since("tick"))
}

/// For each movement, how many ticks ended from just before it was sent until the tank had it. The recording says
/// in which tick that was.
fn ticks_to_tank(product: &Product) -> Result<Vec<f64>> {
    let mut wall = Wall::open(product, "people.yaml --record people.sqlite", 4)?;
    let mut sensor = Sensor::start(&wall)?;
    sensor.sees("blob 1 0.05 0.5")?;
    wall.wait_until(|status| status["people"] == 1)?;
    let mut sent_after = Vec::new();
    for n in 1..=MOVEMENTS {
        // The waits differ, so that movements fall at every part of a tick.
        sleep(FRAME + FRAME.mul_f64((n as f64 * 0.618).fract()));
        sent_after.push(number(&wall.status()?["tick"]));
        sensor.sees(&format!("blob 1 {} 0.5", 0.05 + 0.1 * (n % 9) as f32))?;
    }
    sleep(10 * FRAME);
    wall.processes.remove(&0).context("it has a coordinator")?.stop()?;

    let recording = rusqlite::Connection::open(product.folder.path().join("people.sqlite"))?;
    let mut stretches = recording.prepare("SELECT value FROM kept WHERE kind = 'journal' ORDER BY name")?;
    let mut places = Vec::new();
    for json in stretches.query_map([], |row| row.get::<_, Vec<u8>>(0))? {
        for (tick, input) in serde_json::from_slice::<Journal>(&json?)?.entries() {
            if let Input::Person(_, Some(person)) = input {
                places.push((person.at.x, tick.0));
            }
        }
    }
    places.dedup_by_key(|(x, _)| *x);
    ensure!(places.len() == MOVEMENTS + 1, "{} of {MOVEMENTS} movements arrived", places.len() - 1);
    Ok(places[1..].iter().zip(sent_after).map(|((_, tick), before)| (tick + 1) as f64 - before).collect())
}

pub fn run(product: &Product) -> Result<()> {
    let exhibit = exhibit_config::built_in_text("default").context("it is built in")?;
    product.write(
        "people.yaml",
        &format!("{exhibit}sensors: [{{name: a, listen: 127.0.0.1:0, from: [localhost]}}]\n"),
    )?;
    let mut ticks = ticks_to_tank(product)?;
    ticks.sort_by(f64::total_cmp);
    table(&["A person's movement, from the sensor's program to the tank", "Median", "p99", "Most"]);
    let [middle, p99, worst] = [50, 99, 100].map(|percent| ticks[(ticks.len() * percent).div_ceil(100) - 1]);
    println!("| Ticks, over {MOVEMENTS} movements | {middle} | {p99} | {worst} |");

    let wall = Wall::open(product, "people.yaml", 4)?;
    let mut sensors = Sensors::start(&wall)?;
    let pairs =
        product.rounds(|| Ok([tick_ms(&wall, &mut sensors, false)?, tick_ms(&wall, &mut sensors, true)?]))?;
    print_rise(&format!("{CROWD} people"), &pairs);
    Ok(())
}

/// Each pair is a tick's time without `what`, and with it.
pub fn print_rise(what: &str, pairs: &[[f64; 2]]) {
    let rises = || pairs.iter().map(|[without, with]| 100.0 * (with / without - 1.0));
    let [without, with] = [0, 1].map(|side| median(pairs.iter().map(|pair| pair[side])));
    table(&["The default exhibit on four nodes", "A tick without, ms", "With, ms", "Rise", "Least and most"]);
    let (rise, low, high) = (median(rises()), least(rises()), most(rises()));
    println!("| {what} | {without:.2} | {with:.2} | {rise:.1}% | {low:.1}% to {high:.1}% |");
}
