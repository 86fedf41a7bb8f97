//! People at the glass, sent by python-tuio to a wall of real processes.

mod timed;

use std::io::Write;
use std::net::UdpSocket;
use std::process::{Command, Stdio};

use coordinator::store::{self, SavedState};
use rustix::process::Signal;
use serde_json::Value;
use tank::{Input, Person};

use crate::harness::{Process, TestFolder, Web, eventually, faults, free_address, succeed};
use crate::live::{KEY, Rack};
use crate::projectors::{TINY, metrics};
use crate::x_server::Screen;

pub struct Sensor(Process);

impl Sensor {
    /// `arguments` are those of `tests/sensor.py`.
    pub fn start(arguments: &str) -> Self {
        let mut python = Command::new("python3");
        python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sensor.py")).args(arguments.split(' '));
        Self(Process(python.stdin(Stdio::piped()).spawn().unwrap()))
    }

    pub fn sees(&mut self, things: &str) {
        writeln!(self.0.0.stdin.as_ref().unwrap(), "{things}").unwrap();
    }
}

#[track_caller]
fn people(web: &Web, count: u64) -> Value {
    web.status_when(&format!("{count} people"), |status| status["people"] == count)
}

fn journalled(saved: &SavedState) -> Vec<Person> {
    let inputs = saved.origin.iter().flat_map(|origin| origin.journal.entries());
    inputs
        .filter_map(|(_, input)| if let Input::Person(_, person) = input { *person } else { None })
        .collect()
}

#[test]
fn cursors_objects_and_blobs_reach_the_fish_through_a_nodes_loss_and_replay_on_another_rack() {
    let address = free_address();
    let rack = Rack::new(&format!(
        "wall: {{grid: {{columns: 2}}}}\ntank: {{size: [2.4, 2, 1]}}\npopulation: {{sardine: 200, garibaldi: 3}}
sensors: [{{name: Lidar, listen: {address}, from: [localhost], silent_after: 2}}]"
    ));
    let (mut coordinator, web) = rack.start_coordinator(&mut rack.coordinator_command("--record run.sqlite"));
    let [_first, second] = ["node-1", "node-2"].map(|name| rack.node(name));
    assert_eq!(web.settled_on(2)["people"], 0);
    let mut sensor = Sensor::start(&address);
    sensor.sees("cursor 1 0.1 0.1, object 1 0.5 0.5, blob 1 0.9 0.9");
    people(&web, 3);
    web.settled_on(2);
    drop(second);
    sensor.sees("cursor 1 0.3 0.1, blob 1 0.9 0.9");
    people(&web, 2);
    let status = web.settled_on(1);
    let ticks = &status["checkpoint"]["tick"];
    let alone = rack.folder.json(&format!("simulate exhibit.yaml --ticks {ticks}"));
    assert_ne!(status["checkpoint"]["state_hash"], alone["state_hash"]);

    // It stops in the middle of a visit, and never says that they have gone.
    drop(sensor);
    let is_silent = |status: &Value| faults(status).concat().contains("The sensor Lidar is silent");
    web.status_when("a notice, and nobody", |status| is_silent(status) && status["people"] == 0);
    assert!(metrics(&web).contains("fishtank_sensor_up{sensor=\"Lidar\"} 0\n"));
    let mut sensor = Sensor::start(&address);
    sensor.sees("");
    web.status_when("the notice to go", |status| !is_silent(status));

    coordinator.signal(Signal::TERM);
    assert_eq!(coordinator.exit_code(), Some(0));
    rack.assert_replays("run.sqlite");
    // Until it is lined up it spans the wall, and TUIO's y runs downward.
    let recorded = journalled(&store::read(&rack.folder.path("run.sqlite")).unwrap());
    let has = |holds: fn(&Person) -> bool| recorded.iter().any(holds);
    assert!(
        has(|it| it.at.x < -0.7 && it.at.y > 1.5) && has(|it| it.at.x > 0.7 && it.at.y < 0.6),
        "{recorded:?}"
    );
    assert!(has(|it| it.presence < 1.0), "nobody faded");
}

#[test]
fn where_people_stood_is_only_in_the_journal_which_still_recovers_the_same_tank() {
    let address = free_address();
    let rack = Rack::new(&format!("{TINY}sensors: [{{name: a, listen: {address}, from: [localhost]}}]"));
    let start = || rack.start_coordinator(&mut rack.coordinator_command("--state state"));
    let holds_a_person = |file: &str| {
        let bytes = std::fs::read(rack.folder.path(file)).unwrap();
        bytes.windows(8).any(|word| word == b"presence")
    };
    let mut sensor = Sensor::start(&address);
    sensor.sees("blob 7 0.25 0.25");
    let ((coordinator, web), _node) = (start(), rack.node("node-1"));
    people(&web, 1);
    web.settled_on(1);

    // A coordinator that restarts saves the nodes' live tank, which has the person in it.
    drop(coordinator);
    let (mut coordinator, web) = start();
    let checkpoint = web.settled_on(1)["checkpoint"].take();
    let tick = checkpoint["tick"].as_u64().unwrap();
    let saved = eventually("the journal to be saved", || {
        let saved = store::read_state(&rack.folder.path("state")).ok()?;
        (saved.origin.as_ref()?.journal.until.0 > tick).then_some(saved)
    });
    assert!(!journalled(&saved).is_empty() && holds_a_person("state/wall.sqlite"));
    let origin = saved.origin.unwrap();
    assert!(origin.state.world.tick.0 > 0 && origin.state.world.people.is_empty());
    let mut recovered = tank::Slab::new(origin.state, tank::VectorLevel::best());
    while recovered.world().tick.0 < tick {
        recovered.step(origin.journal.at(recovered.world().tick));
    }
    assert_eq!(checkpoint["state_hash"], recovered.hash().to_string());

    rack.folder.run("backup --state state backup.sqlite");
    assert!(!holds_a_person("backup.sqlite") && store::read(&rack.folder.path("backup.sqlite")).is_ok());
    people(&web, 1);
    coordinator.signal(Signal::TERM);
    assert_eq!(coordinator.exit_code(), Some(0));
    assert!(!holds_a_person("state/wall.sqlite") && !holds_a_person("state/last-good.sqlite"));
}

#[test]
fn strangers_rubbish_and_floods_are_counted_and_leave_the_tank_as_it_was() {
    let address = free_address();
    let rack = Rack::new(&format!("{TINY}sensors: [{{name: a, listen: {address}, from: [127.0.0.1]}}]"));
    let ((_coordinator, web), _node) = (rack.coordinator(), rack.node("node-1"));
    let counts_when = |what: &str, holds: &dyn Fn(&Value) -> bool| {
        web.status_when(what, |status| holds(&status["sensors"][0]))["sensors"][0].take()
    };
    counts_when("the port", &|sensor| sensor["listening"].is_string());
    let mut stranger = Sensor::start(&format!("{address} 127.0.0.2"));
    stranger.sees("cursor 1 0.5 0.5");
    counts_when("a stranger", &|sensor| sensor["last_stranger"] == "127.0.0.2");
    drop(stranger);

    let packet =
        |message: &str| Command::new("oscsend").arg("-").args(message.split(' ')).output().unwrap().stdout;
    let (sound, sender) = (packet("/tuio/2Dcur siff set 1 0.5 0.5"), UdpSocket::bind("127.0.0.1:0").unwrap());
    let bundle = |inner: Vec<u8>| {
        [b"#bundle\0\0\0\0\0\0\0\0\x01", &(inner.len() as u32).to_be_bytes()[..], &inner].concat()
    };
    let rubbish = [
        Vec::new(),
        vec![0xff; 60_000],
        (0..1500).fold(sound.clone(), |inner, _| bundle(inner)),
        [b"/tuio/2Dcur\0,", &[b'['; 15_000][..], &[b']'; 15_000], b"\0\0\0"].concat(),
        sound[..sound.len() - 5].to_vec(),
        packet("/tuio/2Dcur siff set 1 nan 0.5"),
        packet("/tuio2/ptr iiiff 1 0 0 0.5 0.5"),
        packet("/fishtank/preset s swarm"),
    ];
    for (count, bytes) in (1..).zip(rubbish) {
        sender.send_to(&bytes, &address).unwrap();
        counts_when("a malformed packet", &|sensor| sensor["malformed"] == count);
    }
    let nobody = packet("/tuio/2Dcur s alive");
    eventually("a flood", || {
        (0..5000).for_each(|_| drop(sender.send_to(&nobody, &address)));
        (web.get("api/status")["sensors"][0]["flooding"].as_u64() > Some(500)).then_some(())
    });
    assert!(metrics(&web).contains("fishtank_sensor_packets_total{sensor=\"a\",outcome=\"malformed\"} 8\n"));
    rack.assert_is_the_simulated_tank(&web.settled_on(1), "");
    eventually("a person after the flood", || {
        sender.send_to(&sound, &address).unwrap();
        (web.get("api/status")["people"] == 1).then_some(())
    });
}

#[test]
fn in_a_rehearsal_the_mouse_is_a_person_once_it_moves_and_a_click_labels_the_animal_under_it() {
    let screen = Screen::new();
    let rack = Rack::new(
        "wall: {quality: low, frames_per_second: 5, grid: {columns: 1, panel_size: [1.6, 1.2]}}
species: [{name: beacon, body: {length: 0.3, colour: '#ff0000', skin: {flank: '#ff0000', shine: 0}}, swim: {speed: 0}}]
population: {beacon: 1}\ntank: {size: [1, 1.2, 0.5]}\nvisitors: {words: words.yaml}\nlettering: {says: [labels]}",
    );
    rack.folder.write("words.yaml", "en: {text: {label_beacon: Beacon}}");
    let (_coordinator, web) = rack.coordinator();
    let command = format!("node --name node-1 --coordinator {} --display windows --fit 640x480", rack.listen);
    let mut node = rack.folder.command(&command);
    let _node =
        rack.folder.start(node.env("DISPLAY", &screen.display).env("FISHTANK_WALL_KEY", KEY), "node.log");
    let window = screen.windows(1)[0];
    let first = |is_wanted: &dyn Fn(u32, u32, [u8; 3]) -> bool| {
        let picture = screen.picture(window);
        let found: Vec<_> = picture.enumerate_pixels().filter(|(x, y, it)| is_wanted(*x, *y, it.0)).collect();
        found.get(found.len() / 2).map(|&(x, y, _)| (x, y))
    };
    let is_red = |_, _, [red, green, blue]: [u8; 3]| red > 90 && red / 2 > green.max(blue);
    let (x, y) = eventually("the fish", || first(&is_red));
    // A label's line ends in a white dot on the animal's back.
    let is_dot =
        |its_x: u32, its_y: u32, pixel| pixel == [255; 3] && its_x.abs_diff(x).max(its_y.abs_diff(y)) < 50;
    assert_eq!((web.settled_on(1)["people"].as_u64(), first(&is_dot)), (Some(0), None));

    let point_at = |x: u32, y: u32| format!("mousemove {} {}", window[1] + x, window[2] + y);
    succeed(&mut screen.xdotool(&format!("{} {}", point_at(9, 9), point_at(x, y))));
    people(&web, 1);
    eventually("a label", || {
        succeed(&mut screen.xdotool("click 1"));
        first(&is_dot)
    });
    succeed(&mut screen.xdotool("mousemove 0 0"));
    people(&web, 0);
}

#[test]
fn check_reads_a_sensor_as_people_type_it_and_names_each_fault() {
    let folder = TestFolder::new();
    let write = |sensors: &str| folder.write("exhibit.yaml", format!("{TINY}sensors: [{sensors}]"));
    write("{Name: Lidar, listen: ' LocalHost:3333', from: 10.0.7.60, watches: Floor, x: [-0.45, 0.45]}");
    let said = folder.run("check exhibit.yaml");
    assert!(said.contains("Lidar watches the floor, on UDP 127.0.0.1:3333, from 10.0.7.60/32"), "{said}");
    let sound = "name: a, listen: 0.0.0.0:3333, from: [localhost]";
    for (sensors, cause) in [
        ("{name: a, listen: 0.0.0.0:3333}".to_owned(), "heard only from the addresses under `from`"),
        (format!("{{{sound}, x: [0.4, -0.4]}}"), "its left end and then its right"),
        (
            format!("{{{sound}}}, {{name: b, listen: 10.0.0.1:3333, from: [localhost]}}"),
            "`a` has the same port",
        ),
    ] {
        write(&sensors);
        folder.fails("check exhibit.yaml", 2, cause);
    }
}
