//! A lost coordinator that comes back after another has been promoted.

use std::net::TcpStream;

use coordinator::Appointment;

use crate::harness::{eventually, free_address};
use crate::live::{KEY, Rack};

#[test]
fn the_one_appointed_earlier_stands_down_for_good_and_sends_pages_to_the_other() {
    // The promoted one makes the call. It loses to a coordinator that has since been given the wall back.
    for first_is_reappointed in [false, true] {
        let (rack, listen, web) = (Rack::new("population: {sardine: 20}"), free_address(), free_address());
        for (folder, appointed_at, others) in [
            ("first", if first_is_reappointed { 200 } else { 0 }, Vec::new()),
            ("promoted", 100, vec![rack.listen.parse().unwrap()]),
        ] {
            std::fs::create_dir(rack.folder.path(folder)).unwrap();
            Appointment { appointed_at, others, replaced_by: None }.write(&rack.folder.path(folder)).unwrap();
        }
        let _promoted = {
            let mut command = rack
                .folder
                .command(&format!("coordinator exhibit.yaml --state promoted --listen {listen} --web {web}"));
            rack.folder.start(command.env("FISHTANK_WALL_KEY", KEY), "promoted.log")
        };
        rack.folder.logged("promoted.log", "staff address:");
        let (_first, first_web) = rack.start_coordinator(&mut rack.coordinator_command("--state first"));

        let first = ("coordinator.log", "first", rack.listen.as_str(), first_web.address());
        let promoted = ("promoted.log", "promoted", listen.as_str(), web.as_str());
        let (winner, loser) = if first_is_reappointed { (first, promoted) } else { (promoted, first) };
        assert_eq!(rack.folder.logged(loser.0, "pages are sent on to"), format!("http://{}/", winner.3));
        let successor = Appointment::read(&rack.folder.path(loser.1)).unwrap().replaced_by.unwrap();
        assert_eq!(successor.listen.to_string(), winner.2);
        assert!(TcpStream::connect(loser.2).is_err() && TcpStream::connect(winner.2).is_ok());
        let revision = |web: &str| rack.folder.json(&format!("status --web {web}"))["revision"].as_u64();
        eventually("one wall at both addresses", || {
            (revision(loser.3)? == revision(winner.3)?).then_some(())
        });
    }
}

#[test]
fn a_damaged_appointment_is_set_aside_and_the_wall_opens_and_says_so() {
    let rack = Rack::new("population: {sardine: 20}");
    std::fs::create_dir(rack.folder.path("state")).unwrap();
    rack.folder.write("state/appointment", "{\"appointed_at\": 17");
    let (_coordinator, web) = rack.start_coordinator(&mut rack.coordinator_command("--state state"));
    assert!(web.get("api/status")["notices"].to_string().contains("which computer is the main one"));
    assert!(rack.folder.path("state/damaged-appointment").exists());
}
