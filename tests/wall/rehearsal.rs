//! `rehearse`, with real windows under Xorg with its dummy driver.

use std::process::Command;

use image::RgbImage;
use rustix::process::Signal;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::harness::{Desk, Process, STAFF_CODE, Web, eventually, succeed};
use crate::seams::difference;

const REHEARSE: &str = "rehearse --listen 127.0.0.1:0 --web 127.0.0.1:0";

struct Screen {
    desk: Desk,
    display: String,
    _server: Process,
}

impl Screen {
    fn new() -> Self {
        let desk = Desk::new();
        let mut xorg = Command::new("/usr/lib/xorg/Xorg");
        desk.write("xorg.conf", include_str!("../xorg.conf"));
        xorg.args("-displayfd 1 -noreset -nolisten tcp -config xorg.conf -logfile full.log".split(' '));
        let server = desk.start(xorg.current_dir(desk.path("")), "xorg.log");
        let number =
            eventually("Xorg", || desk.read("xorg.log").lines().find_map(|line| line.parse::<u32>().ok()));
        Self { desk, display: format!(":{number}"), _server: server }
    }

    fn rehearse(&self, arguments: &str) -> Process {
        self.desk
            .start(self.desk.command(&format!("{REHEARSE} {arguments}")).env("DISPLAY", &self.display), "log")
    }

    fn client(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("DISPLAY", &self.display);
        command
    }

    fn xdotool(&self, arguments: &str) -> Command {
        self.client("xdotool", arguments)
    }

    /// The id, x, y, width and height of each window, from left to right.
    fn windows(&self, count: usize) -> Vec<[u32; 5]> {
        let ids = eventually("the windows", || {
            let found = String::from_utf8(
                self.xdotool("search --onlyvisible --name Fishtank").output().unwrap().stdout,
            )
            .unwrap();
            (found.lines().count() == count).then_some(found)
        });
        let place = |id: &str| {
            let shell = succeed(&mut self.xdotool(&format!("getwindowgeometry --shell {id}")));
            let mut numbers = shell.lines().map(|line| line.split_once('=').unwrap().1.parse().unwrap());
            std::array::from_fn(|_| numbers.next().unwrap())
        };
        let mut windows: Vec<[u32; 5]> = ids.lines().map(place).collect();
        windows.sort_by_key(|window| window[1]);
        windows
    }

    fn picture(&self, [_, x, y, width, height]: [u32; 5]) -> RgbImage {
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        let root = server.setup().roots[0].root;
        let asked = server.get_image(
            ImageFormat::Z_PIXMAP,
            root,
            x as i16,
            y as i16,
            width as u16,
            height as u16,
            !0,
        );
        let pixels = asked.unwrap().reply().unwrap().data;
        RgbImage::from_raw(width, height, pixels.chunks(4).flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect())
            .unwrap()
    }
}

fn children(parent: &Process, count: usize) -> Vec<String> {
    let list = format!("/proc/{0}/task/{0}/children", parent.0.id());
    let read =
        || std::fs::read_to_string(&list).unwrap().split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    eventually("the nodes", || Some(read()).filter(|pids| pids.len() == count))
}

/// A process that has ended but is not yet reaped has an empty command line.
fn alive(pid: &String) -> bool {
    std::fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|line| !line.is_empty())
}

#[test]
fn four_windows_in_a_row_show_moving_fish_until_interrupted() {
    let screen = Screen::new();
    let mut wall = screen.rehearse("");
    let windows = screen.windows(4);
    for pair in windows.windows(2) {
        assert!(pair[0][1] + pair[0][3] == pair[1][1] && pair[0][2] == pair[1][2], "{windows:?}");
    }
    assert!(
        windows
            .iter()
            .all(|[_, x, y, width, height]| height > width && x + width <= 1280 && y + height <= 720)
    );
    for &window in &windows {
        let first = eventually("a picture", || {
            Some(screen.picture(window)).filter(|picture| picture.pixels().all(|p| p.0 != [0; 3]))
        });
        eventually("movement", || (difference(&first, &screen.picture(window)) > 0.01).then_some(()));
    }
    assert_eq!(screen.desk.logged("log", "Staff code:"), STAFF_CODE);

    let nodes = children(&wall, 4);
    wall.signal(Signal::INT);
    assert_eq!(wall.exit_code(), Some(0));
    assert!(!nodes.iter().any(alive));
}

#[test]
fn closing_a_window_stops_every_process() {
    let screen = Screen::new();
    let mut wall = screen.rehearse("grid-wall --fit 600x300");
    let (windows, nodes) = (screen.windows(6), children(&wall, 3));
    Web(screen.desk.logged("log", "Staff address:"))
        .status_when("frames", |status| status["frames_per_second"].as_f64() > Some(0.0));
    succeed(&mut screen.xdotool(&format!("windowclose {}", windows[3][0])));
    assert_eq!(wall.exit_code(), Some(0), "{}", screen.desk.read("log"));
    assert!(!nodes.iter().any(alive));
}

#[test]
fn with_no_display_it_draws_offscreen_and_no_node_outlives_a_killed_parent() {
    let desk = Desk::new();
    let wall = desk.start(&mut desk.command(&format!("{REHEARSE} measured-wall --fit 320x200")), "log");
    desk.logged("log", "drawn offscreen");
    Web(desk.logged("log", "Staff address:"))
        .status_when("frames", |status| status["frames_per_second"].as_f64() > Some(0.0));
    let nodes = children(&wall, 3);
    wall.signal(Signal::KILL);
    eventually("the nodes to end", || (!nodes.iter().any(alive)).then_some(()));
}

#[test]
fn full_screen_puts_a_panel_on_its_output_rotated_and_a_missing_output_stalls_nothing() {
    let screen = Screen::new();
    let screens = "screens: {r1c1: {output: HDMI-9}, r1c2: {output: DUMMY0, rotate: 90}}";
    screen.desk.write("exhibit.yaml", format!("population: {{}}\nwall: {{grid: {{columns: 2}}, {screens}}}"));
    let _wall = screen.rehearse("exhibit.yaml --nodes 1 --display fullscreen");
    assert_eq!(
        screen.desk.logged("log", "panel r1c1 is dark:"),
        "its output `HDMI-9` is not connected; found: DUMMY0"
    );
    let window = screen.windows(1)[0];
    assert_eq!(window[1..], [0, 0, 1280, 720]);

    // Turned clockwise, the blue ramp at the bottom of the wall comes to the left.
    let web = Web(screen.desk.logged("log", "Staff address:"));
    web.request("PUT", "api/view", Some(STAFF_CODE), r#"{"pattern": "ramps"}"#);
    eventually("the pattern", || {
        matches!(screen.picture(window)[(100, 715)].0, [0..=2, 0..=2, 250..=255]).then_some(())
    });
}

#[test]
fn one_of_two_outputs_that_goes_and_comes_back_is_reported_and_then_lit_again() {
    let screen = Screen::new();
    let xrandr = |arguments: &str| succeed(&mut screen.client("xrandr", arguments));
    xrandr("--addmode DUMMY1 640x360");
    xrandr("--fb 1280x720 --output DUMMY0 --mode 640x360 --output DUMMY1 --mode 640x360 --pos 640x0");
    screen.desk.write(
        "exhibit.yaml",
        "population: {}\nwall: {grid: {columns: 2}, screens: {r1c1: {output: DUMMY1}}}",
    );
    let _wall = screen.rehearse("exhibit.yaml --nodes 1 --display fullscreen");
    let (windows, web) = (screen.windows(2), Web(screen.desk.logged("log", "Staff address:")));
    assert_eq!([&windows[0][1..], &windows[1][1..]], [[0, 0, 640, 360], [640, 0, 640, 360]]);

    xrandr("--fb 1280x720 --output DUMMY1 --off");
    web.status_when("the notice", |status| status["notices"].to_string().contains("r1c1 is dark"));
    let before = screen.picture(windows[0]);
    eventually("the other to go on", || (screen.picture(windows[0]) != before).then_some(()));

    // What the udev rule runs when a screen is plugged in.
    succeed(&mut screen.client(concat!(env!("CARGO_MANIFEST_DIR"), "/systemd/outputs"), ""));
    web.status_when("no notice", |status| {
        !status["notices"].to_string().contains("dark") && status["epoch"] == 1
    });
    assert_eq!(screen.windows(2)[1][1], 640);
    eventually("a picture", || {
        screen.picture(windows[1]).pixels().all(|pixel| pixel.0 != [0; 3]).then_some(())
    });
}

#[test]
fn the_keyboard_steers_a_marked_fish_the_water_moves_without_a_coordinator_and_closing_time_is_dark() {
    let (screen, yaml) = (
        Screen::new(),
        "population: {sardine: 30}\nstations: [{name: a, colour: '#ff00ff'}]\nwall: {grid: {columns: 1, panel_size: [2, 1.6]}}",
    );
    succeed(&mut screen.client("setxkbmap", "-rules evdev us"));
    let rack = crate::live::Rack::new(yaml);
    let (coordinator, web) = rack.coordinator();
    let mut node = rack.desk.command(&format!(
        "node --name node-1 --coordinator {} --display windows --fit 400x320",
        rack.listen
    ));
    let _node = rack
        .desk
        .start(node.env("DISPLAY", &screen.display).env("FISHTANK_WALL_KEY", crate::live::KEY), "node.log");
    let window = screen.windows(1)[0];
    web.settled_on(1);
    // Above the inset, only the fish's mark has the station's colour.
    let mark_x = || {
        screen
            .picture(window)
            .enumerate_pixels()
            .find(|(_, y, pixel)| *y < 215 && pixel.0 == [255, 0, 255])
            .map(|(x, ..)| x)
    };
    assert_eq!(mark_x(), None);
    for (key, side) in [("Right", 270..400), ("Left", 0..130)] {
        succeed(
            &mut screen
                .xdotool(&format!("windowfocus --sync {} keyup Right keydown {key} keydown Up", window[0])),
        );
        eventually(key, || mark_x().filter(|x| side.contains(x)));
    }

    drop(coordinator);
    rack.desk.logged("node.log", "lost the coordinator");
    for _ in 0..3 {
        let first = screen.picture(window);
        eventually("movement", || (difference(&first, &screen.picture(window)) > 0.02).then_some(()));
    }
    rack.desk.write("exhibit.yaml", format!("{yaml}\nhours: {{daily: closed}}"));
    let _coordinator = rack.coordinator();
    eventually("darkness", || screen.picture(window).pixels().all(|pixel| pixel.0 == [0; 3]).then_some(()));
}

#[test]
fn a_preview_shows_its_file_anew_when_that_is_saved() {
    let screen = Screen::new();
    screen.desk.write("a.yaml", "name: a");
    let _preview = screen
        .desk
        .start(screen.desk.command("species preview a.yaml").env("DISPLAY", &screen.display), "log");
    let window = screen.windows(1)[0];
    screen.desk.write("a.yaml", "name: a\nbody: {lenth: 1}");
    screen.desk.logged("log", "did you mean `length`?");
    screen.desk.write("a.yaml", "name: a\nbody: {colour: '#ff0000', skin: {flank: '#ff0000', shine: 0}}");
    eventually("a red fish", || {
        screen
            .picture(window)
            .pixels()
            .any(|pixel| matches!(pixel.0, [150..=255, 0..70, 0..90]))
            .then_some(())
    });
}
