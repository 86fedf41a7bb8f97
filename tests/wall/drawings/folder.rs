//! A scanner's watched folder.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use super::{BLANK, SHEETS, TANK, listed, png};
use crate::harness::{TestFolder, eventually};
use crate::live::Rack;

fn names_in(folder: &TestFolder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_scan_swims_and_is_deleted_and_a_bad_file_is_set_aside() {
    let rack = Rack::new(&format!("{TANK}drawings: {{folders: [{{path: scans, station: Purple}}]}}"));
    let ((_coordinator, web), _nodes) = (rack.coordinator(), [rack.node("node-1"), rack.node("node-2")]);
    let folder = &rack.folder;
    web.status_when("a notice", |status| status["notices"].to_string().contains("scans cannot be used"));
    fs::create_dir_all(folder.path("scans/set-aside")).unwrap();
    folder.write("scans/set-aside/1000-blank-long ago.png", "a photograph");

    folder.write("scans/notes.txt", "not the wall's");
    folder.write("scans/broken.pdf", "%PDF-1.4");
    folder.write("scans/cut short.png", &SHEETS[2][..5000]);
    let (mut slow, (start, rest)) =
        (fs::File::create(folder.path("scans/Scan 1.PNG")).unwrap(), SHEETS[0].split_at(9000));
    slow.write_all(start).unwrap();
    fs::File::create(folder.path("scans/enormous.jpg")).unwrap().set_len(8 << 30).unwrap();
    folder.write(&format!("scans/{}empty page.png", "a very ".repeat(34)), png(&BLANK.page));
    let has_set_aside =
        |ending: &str| names_in(folder, "scans/set-aside").iter().any(|name| name.ends_with(ending));
    eventually("the enormous file to be set aside", || has_set_aside("too_large-enormous.jpg").then_some(()));
    assert_eq!(listed(&web), []);
    slow.write_all(rest).unwrap();
    web.status_when("the scan to swim", |status| status["drawings"] == 1);
    assert_eq!(web.staff("GET", "api/drawings", Value::Null).1["drawings"][0]["station"], "purple");

    eventually("the folder to empty", || {
        (names_in(folder, "scans") == ["notes.txt", "set-aside"]).then_some(())
    });
    assert!(
        ["very empty page.png", "broken-broken.pdf", "unfinished-cut short.png"]
            .into_iter()
            .all(has_set_aside)
    );
    assert_eq!(names_in(folder, "scans/set-aside").len(), 4, "the old one has gone");

    (0..3).for_each(|n| folder.write(&format!("scans/{n}.jfif"), png(&BLANK.page)));
    web.status_when("a notice", |status| status["notices"].to_string().contains("3 files gave no drawing"));

    // A scan waits while its station is locked.
    web.staff("PATCH", "api/settings", json!({"visitors_locked": true}));
    folder.write("scans/2.png", &SHEETS[1]);
    web.settled_on(2);
    assert_eq!(
        (web.settled_on(2)["drawings"].as_u64(), folder.path("scans/2.png").exists()),
        (Some(1), true)
    );
    web.staff("POST", "api/normal", Value::Null);
    web.status_when("the second scan to swim, and the notice to go", |status| {
        status["drawings"] == 2 && !status["notices"].to_string().contains("scans")
    });
}

#[test]
fn a_folder_whose_pictures_are_not_scans_is_refused() {
    for (keys, cause) in [
        ("folders: [{path: .}]", "cannot hold the exhibit"),
        ("folders: [{path: /}]", "cannot hold the exhibit"),
        ("folders: [{path: a}, {path: ./a/}]", "listed twice"),
        ("folders: [{path: a, station: mauve}]", "unknown station"),
        ("keep_days: .nan", "keep_days"),
        ("most: 301", "most"),
    ] {
        TestFolder::with_exhibit(&format!("{TANK}drawings: {{{keys}}}")).fails(
            "check exhibit.yaml",
            2,
            cause,
        );
    }
    let folder =
        TestFolder::with_exhibit("lettering: {logo: art/logo.png}\ndrawings: {folders: [{path: art}]}");
    fs::create_dir(folder.path("art")).unwrap();
    folder.write("art/logo.png", &SHEETS[0]);
    folder.fails("check exhibit.yaml", 2, "or any of its files");
}
