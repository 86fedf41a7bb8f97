//! How long each command, page and route takes, on a small exhibit and on one ten times the usual size. It fails
//! if the product has a command or a route that it has not timed.

mod material;
mod routes;

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rustix::process::Signal;

use self::material::{LARGE, SMALL, Size};
use crate::product::{Product, succeed};
use crate::wall::Wall;
use crate::{number, table};

const ON_FILES: [&str; 11] = [
    "check exhibit.yaml",
    "simulate exhibit.yaml --ticks 20 --to fish.csv",
    "simulate exhibit.yaml --ticks 20 --from fish.csv --nodes 2",
    "snapshot exhibit.yaml --ticks 0 --quality low --out pictures",
    "frame-times exhibit.yaml --pixels 640x360 --quality low --frames 1",
    "species preview fish.glb --out fish.png",
    "species try fish.glb exhibit.yaml --seconds 1",
    "sheets exhibit.yaml --out sheets",
    "scan photo.jpg --exhibit exhibit.yaml --out cut-out.png",
    "plan exhibit.yaml --as-it-stands",
    "staff-code --reset --state state",
];
const ON_A_LIVE_WALL: [&str; 3] =
    ["status --web WEB", "set sardine.cohesion 1 --web WEB", "backup backup.sqlite --state state"];
/// These end with a failure if they find a fault, as they do on a wall with no screens.
const CHECKLISTS: [&str; 2] = ["selftest --web WEB --seconds 1", "doctor --coordinator LISTEN"];
const AFTERWARDS: [&str; 2] = ["restore backup.sqlite --state restored", "replay recording.sqlite"];
const WITH_NO_EXHIBIT: [&str; 11] = [
    "init new",
    "species new eel",
    "schema",
    "completions bash",
    "manual pages",
    "experiment leaders --seeds 1",
    "experiment memory --seeds 1",
    "experiment startle --seeds 1",
    "experiment fountain --seeds 1",
    "experiment shade --seeds 1",
    "experiment phases --seeds 1 --steps 2 --exhibit exhibit.yaml",
];
/// These change the PC itself, so only `scripts/test-pc` runs them.
const NEVER_RUN: [&str; 4] = ["key", "role", "allow-gallery", "promote"];

/// What has been timed, in seconds.
#[derive(Default)]
struct Times(Vec<(String, f64)>);

impl Times {
    fn of<T>(&mut self, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let began = Instant::now();
        let done = work().with_context(|| name.to_owned())?;
        self.0.push((name.to_owned(), began.elapsed().as_secs_f64()));
        Ok(done)
    }

    fn of_commands(&mut self, product: &Product, commands: &[&str], wall: Option<&Wall>) -> Result<()> {
        commands.iter().try_for_each(|shown| {
            let addressed = |wall: &Wall| shown.replace("WEB", &wall.web).replace("LISTEN", &wall.listen);
            let mut command = product.command(&wall.map_or(shown.to_string(), addressed));
            self.of(&format!("`{shown}`"), || {
                if CHECKLISTS.contains(shown) {
                    ensure!(!command.output()?.stdout.is_empty(), "it gave no checklist");
                    return Ok(());
                }
                succeed(&mut command).map(drop)
            })
        })
    }

    /// Whether this command or route has been timed.
    fn has(&self, code: &str) -> bool {
        let mut rests = self.0.iter().filter_map(|(name, _)| name.strip_prefix('`')?.strip_prefix(code));
        rests.any(|rest| rest.starts_with([' ', '`']))
    }
}

fn live_wall(product: &Product, size: &Size, times: &mut Times) -> Result<()> {
    let arguments = "exhibit.yaml --state state";
    let new = times.of("`coordinator` with two of `node`, to a new tank's first tick", || {
        Wall::open(product, arguments, 2)
    })?;
    material::give_history(product, new, size)?;

    let arguments = format!("{arguments} --record recording.sqlite");
    let mut wall = times.of("The same, from the state folder", || Wall::open(product, &arguments, 2))?;
    times.of("From then until every drawing swims", || {
        wall.wait_until(|status| status["drawings"] == size.drawings)
    })?;
    routes::time_all(product, &wall, times)?;
    times.of_commands(product, &ON_A_LIVE_WALL, Some(&wall))?;
    times.of_commands(product, &CHECKLISTS, Some(&wall))?;

    product.write("exhibit.yaml", &format!("name: Edited\n{}", size.exhibit()))?;
    times.of("A reload of the exhibit", || {
        wall.processes[&0].signal(Signal::HUP)?;
        wall.wait_until(|status| status["exhibit"] == "Edited")
    })?;
    times.of("A node dies, to the next tick", || {
        wall.processes.remove(&2);
        wall.settle(1)
    })?;
    times.of("It starts again, to its first tick", || wall.start_node(2).and_then(|()| wall.settle(2)))?;
    times.of("`POST /api/restart`, to the next tick", || routes::restart(&wall))?;
    routes::erase_drawings(&wall, times)?;
    routes::ensure_all_are_timed(&wall, times)?;
    times.of("The coordinator stops", || wall.processes.remove(&0).context("it has one")?.stop())
}

fn rehearsal(product: &Product, times: &mut Times) -> Result<()> {
    let mut wall = Wall::new(product)?;
    times.of("`rehearse exhibit.yaml --display offscreen --fit 480x270`, to its first frame", || {
        wall.start("rehearse exhibit.yaml --display offscreen --fit 480x270")?;
        wall.wait_until(|status| number(&status["panels"][0]["frames"]) > 0.0)
    })?;
    routes::wall_picture(&wall, times)
}

fn column(product: &Product, size: &Size) -> Result<Times> {
    let mut times = Times::default();
    material::write(product, size)?;
    times.of_commands(product, &ON_FILES, None)?;
    rehearsal(product, &mut times)?;
    live_wall(product, size, &mut times)?;
    times.of_commands(product, &AFTERWARDS, None)?;
    Ok(times)
}

/// Each subcommand that the help lists, with the words that lead to it.
fn subcommands(product: &Product, parent: &str) -> Result<Vec<String>> {
    let help = String::from_utf8(succeed(&mut product.command(&format!("{parent} --help")))?)?;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    Ok(names.map(|name| format!("{parent} {name}").trim().to_owned()).collect())
}

pub fn run(product: &Product) -> Result<()> {
    let in_new_folder = || Product::new(&product.binary, 1);
    let large = column(&in_new_folder()?, &LARGE)?;
    let (product, mut others) = (in_new_folder()?, Times::default());
    let small = column(&product, &SMALL)?;
    others.of_commands(&product, &WITH_NO_EXHIBIT, None)?;

    table(&["Seconds for", "Small", "Large"]);
    for ((name, small), (_, large)) in small.0.iter().zip(&large.0) {
        println!("| {name} | {small:.3} | {large:.3} |");
    }
    others.0.iter().for_each(|(name, seconds)| println!("| {name} | {seconds:.3} | |"));

    for command in [subcommands(&product, "")?, subcommands(&product, "species")?].concat() {
        let is_exempt = command == "node" || NEVER_RUN.contains(&&*command);
        ensure!(is_exempt || small.has(&command) || others.has(&command), "`{command}` is not timed");
    }
    Ok(())
}
