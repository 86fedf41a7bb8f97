//! The commands that end by themselves.

use crate::harness::{TestFolder, succeed};

const PAIR: &str = "tank: {size: [4, 2, 2]}\npopulation: {a: 50}\nspecies: [{name: a, goals: [{name: g, rules: [{name: r, steer: toward_centre}]}]}]";

#[test]
fn init_writes_the_default_exhibit_and_never_over_a_file() {
    let folder = TestFolder::new();
    folder.run("init mine");
    assert_eq!(
        folder.json("simulate mine/exhibit.yaml --ticks 5")["state_hash"],
        folder.json("simulate --ticks 5")["state_hash"]
    );
    assert_eq!(folder.read("mine/schema/exhibit.json"), folder.run("schema"));
    assert!(folder.run("schema species").contains("toward_centre"));

    folder.write("mine/exhibit.yaml", "name: Edited");
    folder.fails("init mine", 2, "already exists");
    assert_eq!(folder.read("mine/exhibit.yaml"), "name: Edited");
}

#[test]
fn check_describes_a_wall_or_says_what_is_wrong() {
    let folder = TestFolder::with_exhibit("name: A\npopulation:\n  sardin: 5");
    folder.fails(
        "check exhibit.yaml",
        2,
        "exhibit.yaml:3:11: population.sardin: unknown species `sardin`; did you mean `sardine`?",
    );
    folder.fails("check half-slab", 2, "did you mean `half-slabs`?");
    let described = folder.run("check grid-wall");
    assert!(
        described.contains("3.64 m wide")
            && described.contains("127.0.0.1:7400")
            && described.contains("Sand       in view")
    );

    folder.write("exhibit.yaml", "tank: {size: [8, 30, 3]}");
    let deep = folder.json("check exhibit.yaml");
    assert!(deep["sand_in_view"] == false && deep["surface_in_view"] == false, "{deep}");
}

#[test]
fn what_to_writes_from_reads_back_exactly() {
    let folder = TestFolder::with_exhibit(PAIR);
    folder.run("simulate exhibit.yaml --ticks 40 --to whole.csv");
    folder.run("simulate exhibit.yaml --ticks 25 --to half.csv --nodes 2");
    folder.run("simulate exhibit.yaml --ticks 15 --from half.csv --to half.csv");
    assert_eq!(folder.read("half.csv"), folder.read("whole.csv"));
    assert!(folder.read("whole.csv").starts_with("id,species,x,y,z,hx,hy,hz,speed"));
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_reads_like_a_clean_one() {
    let folder = TestFolder::with_exhibit(PAIR);
    let hash_of = |csv: &str| {
        folder.write("in.csv", csv);
        folder.json("simulate exhibit.yaml --ticks 3 --from in.csv")["state_hash"].clone()
    };
    let clean = hash_of("id,species,x,y,z,hx,hy,hz,speed\n0,a,0.5,1,-1,1,0,0,0.3\n1,a,0.6,1,-1,0,0,1,0.3\n");
    assert_eq!(hash_of("x,y,z,hx,hy,hz\n0.5,1,-1,2,0,0\n0.6,1,-1,0,0,1"), clean);
    assert_eq!(
        hash_of(
            "\u{feff}My fish\r\n\r\nSpecies; X ;Y;Z;HX;HY;HZ;note\r\nA;0,5;1;-1;1;0;0;\r\n;;;;;;;\r\na;0,6;1;-1;0;0;1;hi\r\n"
        ),
        clean
    );
    assert_eq!(hash_of("hz\thy\thx\tz\ty\tx\n0\t0\t1\t-1\t1\t0.5\n1\t0\t0\t-1\t1\t0.6\n"), clean);
}

#[test]
fn a_faulty_table_is_refused_with_its_line_and_loses_nothing() {
    let folder = TestFolder::with_exhibit(PAIR);
    folder.write("out.csv", "precious");
    for (row, cause) in [
        ("1,a,9,1,-1,1,0,0", "outside the tank"),
        ("1,a,NaN,1,-1,1,0,0", "x must be a number"),
        ("1,b,0,1,-1,1,0,0", "unknown species `b`"),
        ("0,a,0,1,-1,1,0,0", "id 0 is already used, on line 2"),
        ("1,a,0,1,-1,0,0,0", "no direction"),
        ("1,a,0,5,1,-1,1,0,0", "this row has 9 cells"),
    ] {
        folder.write("in.csv", format!("id,species,x,y,z,hx,hy,hz\r\n0,a,0,1,-1,1,0,0\r\n\r\n{row}\r\n"));
        folder.fails("simulate exhibit.yaml --ticks 1 --from in.csv --to out.csv", 2, "in.csv:4: ");
        folder.fails("simulate exhibit.yaml --ticks 1 --from in.csv", 2, cause);
    }
    assert_eq!(folder.read("out.csv"), "precious");
}

#[test]
fn simulate_reports_its_times_and_traffic() {
    let folder = TestFolder::with_exhibit(PAIR);
    let [alone, racked] =
        ["", "--nodes 2"].map(|rack| folder.json(&format!("simulate exhibit.yaml --ticks 30 {rack}")));
    assert!(alone["ticks"] == 30 && alone["population"] == 50 && alone["bytes_per_tick"] == 0);
    assert!(
        racked["bytes_per_tick"].as_u64() > Some(0)
            && racked["tick_ms"]["max"].as_f64() >= racked["tick_ms"]["p50"].as_f64()
    );
    folder.fails("simulate --ticks 1 --nodes 0", 2, "--nodes");
    folder.fails("simulate --ticks 1 --set sardine.cohesoin=1", 2, "did you mean `cohesion`?");
}

#[test]
fn long_work_shows_progress_on_a_terminal_and_nowhere_else() {
    let folder = TestFolder::with_exhibit(PAIR);
    let arguments = "simulate exhibit.yaml --ticks 5 --to out.csv";
    assert_eq!(folder.command(arguments).output().unwrap().stderr, b"");

    let mut on_a_terminal = std::process::Command::new("script");
    let line = format!("'{}' {arguments}", env!("CARGO_BIN_EXE_fishtank"));
    on_a_terminal.args(["--quiet", "--return", "--command", &line, "/dev/null"]);
    let shown =
        succeed(on_a_terminal.current_dir(folder.path("")).env("TERM", "xterm").env_remove("NO_COLOR"));
    for words in ["Reading the exhibit", "/5 ticks", "Writing the creatures"] {
        assert!(shown.contains(words), "{words} is not in {shown:?}");
    }
}

#[test]
fn simulate_never_holds_the_tank_twice_however_it_opens() {
    const COUNT: u64 = 40_000;
    let folder = TestFolder::new();
    let data_bytes = |count: u64, more: &str| {
        folder.write("exhibit.yaml", format!("tank: {{size: [20, 3, 9]}}\npopulation: {{sardine: {count}}}"));
        let summary = folder.json(&format!("simulate exhibit.yaml --threads 1 {more}"));
        summary["peak_memory_bytes"].as_u64().unwrap() - summary["program_bytes"].as_u64().unwrap()
    };
    let empty = data_bytes(1, "--ticks 0");
    for more in ["--ticks 0 --to all.csv", "--ticks 0 --from all.csv"] {
        let each = (data_bytes(COUNT, more) - empty) / COUNT;
        assert!(each < 7 * size_of::<tank::Creature>() as u64 / 4, "{more} takes {each} bytes a creature");
    }
    // Stepping adds indexes, but no second copy.
    let each = (data_bytes(COUNT, "--ticks 2") - empty) / COUNT;
    assert!(each < 2 * size_of::<tank::Creature>() as u64, "a step takes {each} bytes a creature");
}

#[test]
fn a_report_whose_reader_has_gone_ends_quietly() {
    for command in ["check", "schema"] {
        let (_, unread) = std::io::pipe().unwrap();
        let output = TestFolder::new().command(command).stdout(unread).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
