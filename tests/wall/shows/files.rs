//! Show files as people write them, sound and faulty.

use exhibit_config::{BUILT_IN_SHOWS, Bundle, OscValue};

use crate::harness::TestFolder;

const EXHIBIT: &str = "population: {sardine: 9, tuna: 1, crab: 1}\nshows: [talk.yaml]\n";

fn load(exhibit: &str, show: impl AsRef<[u8]>) -> Result<Bundle, String> {
    let folder = TestFolder::with_exhibit(exhibit);
    folder.write("talk.yaml", show);
    exhibit_config::load(Some(&folder.path(""))).map_err(|fault| fault.to_string())
}

#[test]
fn the_built_in_shows_pass_the_checks_and_have_their_own_words_in_both_languages() {
    let exhibit = format!("{}\nshows: [talk.yaml]", exhibit_config::built_in_text("default").unwrap());
    for (name, text) in BUILT_IN_SHOWS {
        let bundle = load(&exhibit, text).unwrap();
        let show = bundle.show("talk").unwrap();
        assert_eq!(show.cues, bundle.show(name).unwrap().cues);
        let words = show.cues.iter().flat_map(|cue| &cue.words);
        for key in words.flat_map(|it| [&it.heading, &it.caption]).filter(|key| !key.is_empty()) {
            assert_ne!(bundle.visitors.text("en", key), bundle.visitors.text("es", key), "{key}");
        }
        assert!(name != "day" || show.lasts_s == 600.0);
    }
}

#[test]
fn a_show_reads_the_same_however_it_was_saved_or_its_times_were_typed() {
    let cues = |show: &[u8]| load(EXHIBIT, show).unwrap().show("TALK").unwrap().cues.clone();
    let clean = cues(b"cues:\n  - {at: 90, caption: show_tour_end, sliders: {alignment: -1}}\n");
    assert_eq!(clean[0].at_s, 90.0);
    for at in ["90.0", "1:30", "'01:30'", "0:01:30", "90s", "90 Seconds", "1m30s", "1 min 30", "1.5 minutes"]
    {
        let typed = format!(
            "\u{feff}Cues:\r\n- At: {at}\r\n  Caption: Show_Tour_End\r\n  sliders: {{Alignment: -1}}\r\n"
        );
        assert_eq!(cues(typed.as_bytes()), clean, "{at}");
    }
}

#[test]
fn each_fault_in_a_show_is_given_with_its_file_line_and_cause() {
    for (cue, cause) in [
        ("{at: soon}", "`soon` is not a length of time"),
        ("{at: 1:75}", "not a length of time"),
        ("{at: 1 30}", "not a length of time"),
        ("{at: 9, follow: school, arrows: {alignment: 1}}", "a list in [square brackets]"),
        ("{at: -3}", "not a length of time"),
        ("{at: 7 hours}", "over the limit of 6 hours"),
        ("{at: 2}", "the one before this is at 0:05"),
        ("{at: 2:00}", "the show has ended by then"),
        ("{at: 5.2, dim: 1}", "so that the wall cannot flash"),
        ("{at: 9, ligt: 1}", "did you mean `light`"),
        ("{at: 9, light: 80}", "from 0 to 1, not 80"),
        ("{at: 9, dim: .nan}", "from 0 to 1"),
        ("{at: 9, caption: Hello there}", "the words file has no text `hello there`"),
        ("{at: 9, for: 3}", "a fade's length is `over`"),
        ("{at: 9, preset: mil}", "did you mean `mill`"),
        ("{at: 9, set: {cohesoin: 1}}", "did you mean `cohesion`"),
        ("{at: 9, species: tuna, set: {eyes.field_of_view: 400}}", "from 0 to 360"),
        ("{at: 9, sliders: {speed: 1}}", "unknown slider `speed`"),
        ("{at: 9, follow: whale}", "unknown species `whale`"),
        ("{at: 9, arrows: [alignment]}", "`follow` one first"),
        ("{at: 9, follow: tuna, arrows: [momentum]}", "unknown rule `momentum`"),
        ("{at: 9, hunt: sardine}", "is the prey of the sardine"),
        ("{at: 9, feed: true}", "no stowed species tagged `food`"),
        ("{at: 9, step: Ask}", "first `step` must be at 0"),
        ("{at: 9, sound: voice.wav}", "voice.wav"),
        ("{at: 9, sound: talk.yaml}", "WAV"),
        ("{at: 9, osc: [{to: desk, address: /a}]}", "not an IP address"),
        ("{at: 9, osc: [{to: 127.0.0.1:9, address: lights on}]}", "starts with /"),
        ("{at: 9, osc: [{to: 127.0.0.1:9, address: /a, values: [[1]]}]}", "expected a 32-bit number"),
    ] {
        let fault =
            load(EXHIBIT, format!("lasts: 1:00\ncues:\n  - {{at: 5, light: 0}}\n  - {cue}\n")).unwrap_err();
        assert!(fault.contains("talk.yaml:4:") && fault.contains(cause), "{cue}: {fault}");
    }
    let endless = format!("cues:\n{}", "  - {at: 1}\n".repeat(401));
    assert!(load(EXHIBIT, endless).unwrap_err().contains("401 cues is over the limit of 400"));
}

#[test]
fn osc_values_are_sent_as_they_were_typed() {
    let show = "about: Señal\ncues: [{at: 0, osc: [{to: 127.0.0.1:9, address: /a, values: [on, No, true, 007, 7.0]}]}]";
    let words = ["on", "No"].map(|word| OscValue::Text(word.into()));
    assert_eq!(
        load(EXHIBIT, show).unwrap().show("talk").unwrap().cues[0].osc[0].values,
        [&words[..], &[OscValue::Bool(true), OscValue::Int(7), OscValue::Float(7.0)]].concat()
    );
}

#[test]
fn times_on_a_limit_pass_and_a_cue_that_a_lesson_never_reaches_does_not() {
    load(EXHIBIT, "cues: [{at: 3.6, light: 0}, {at: 4.1, light: 1}]").unwrap();
    let fault = load(EXHIBIT, "lasts: 10\ncues: [{at: 0, step: Ask}, {at: 9.5, light: 1}]").unwrap_err();
    assert!(fault.contains("make `lasts` longer"), "{fault}");
}

#[test]
fn a_list_of_one_word_reads_the_same_without_its_brackets() {
    let exhibit = "population: {sardine: 9}\nshows: <talk.yaml>\ntimetable: [{show: talk, at: <11am>}]\n\
                   lettering: {languages: <es>}\nweb_names: <wall.example>\n\
                   osc: {listen: '127.0.0.1:9000', from: <127.0.0.1>}";
    let show = "cues: [{at: 0, follow: sardine, close_up: true, arrows: <cohesion>}]";
    let [listed, bare] = [["[", "]"], ["", ""]].map(|[open, close]| {
        let typed = |text: &str| text.replace('<', open).replace('>', close);
        let Bundle { programme, lettering, web_names, gallery, .. } =
            load(&typed(exhibit), typed(show)).unwrap();
        (programme, lettering, web_names, gallery)
    });
    assert_eq!(listed.0.timetable[0].time(), "11:00");
    assert_eq!(bare, listed);
}

#[test]
fn each_fault_in_a_timetable_is_given_with_its_line_and_cause() {
    for (more, cause) in [
        ("timetable: [{show: tuor, at: [11am]}]", "did you mean `tour`"),
        ("timetable: [{show: lesson, at: [11am]}]", "wait for a guide"),
        ("timetable: [{show: day, at: [2:30]}]", "could mean 2:30am or 2:30pm"),
        ("timetable: [{show: day, at: 2:30}]", "could mean 2:30am or 2:30pm"),
        ("timetable: [{show: day, at: [11am], days: funday}]", "unknown day"),
        ("timetable: [{show: day, at: [11am]}, {show: tour, at: ['11:05']}]", "overlaps `day` at 11:00"),
        ("timetable: [{show: day, at: ['23:55']}, {show: tour, at: ['00:02']}]", "overlaps `day` at 23:55"),
        ("timetable: day", "put it in [square brackets]"),
        ("when_idle: {after: 0}", "must be a number from 1"),
    ] {
        let fault = load(&format!("{EXHIBIT}{more}"), "cues: [{at: 0}]").unwrap_err();
        assert!(fault.contains("exhibit.yaml:3:") && fault.contains(cause), "{more}: {fault}");
    }
}

#[test]
fn check_lists_the_shows_and_refuses_a_faulty_one() {
    let folder = TestFolder::with_exhibit(&format!(
        "{EXHIBIT}hours: 9-5\ntimetable: [{{show: talk, at: [11am, 8pm]}}]"
    ));
    folder.write("talk.yaml", "cues: [{at: 1:00, caption: show_tour_end, for: 5}]");
    let described = folder.run("check exhibit.yaml");
    assert!(
        described.contains("talk, 1:05 long; at 11:00 daily; at 20:00, WHEN THE WALL IS CLOSED"),
        "{described}"
    );
    folder.fails("snapshot exhibit.yaml --show tlak --out pictures", 2, "did you mean `talk`");
    folder.write("talk.yaml", "cues: [{at: 1, hunt: tuna}]");
    folder.write("exhibit.yaml", format!("{EXHIBIT}killing: false"));
    assert!(folder.run("check exhibit.yaml").contains("part is left out, because hunting is off"));
    folder.write("talk.yaml", "cues:\n- {at: 1, preset: none}");
    folder.fails("check exhibit.yaml", 2, "talk.yaml:2:");
}
