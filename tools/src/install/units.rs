//! Starting the package's units, and finding out whether they work.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use service::ServiceStatus;

/// The X display that `fishtank-display.service` runs.
pub(crate) const DISPLAY: &str = ":0";
/// Long enough for a slow PC to do any one thing: to start X, to compile a shader, or to start a browser.
pub(super) const START_TIMEOUT: Duration = Duration::from_secs(180);
/// For all of them together, so that a fault which comes and goes does not hold an installer for ever.
const LONGEST_START: Duration = Duration::from_secs(600);
pub(super) const POLL: Duration = Duration::from_secs(1);

fn output_of(program: &str, arguments: &[&str]) -> Result<String> {
    let output =
        Command::new(program).args(arguments).output().with_context(|| format!("cannot run {program}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{program} {}` failed: {}", arguments.join(" "), complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub(super) fn systemctl(arguments: &[&str]) -> Result<String> {
    output_of("systemctl", arguments)
}

pub(super) fn unit_name(role: &str) -> String {
    format!("fishtank-{role}.service")
}

/// One property of a role's unit, as systemd has loaded it.
pub(crate) fn property(role: &str, name: &str) -> Result<String> {
    systemctl(&["show", "--value", "--property", name, &unit_name(role)])
}

/// The last `count` lines of this boot's journal that match.
fn journal(matching: &str, count: usize) -> String {
    let lines = format!("--lines={count}");
    output_of("journalctl", &["--boot", "--quiet", "--output=cat", &lines, matching]).unwrap_or_default()
}

/// What the X server last complained of.
pub(crate) fn display_errors() -> Option<String> {
    let log = journal("--identifier=fishtank-display", 40);
    let mut errors: Vec<&str> = Vec::new();
    for (_, error) in log.lines().filter_map(|line| line.split_once("(EE)")) {
        let error = error.trim_end_matches("(EE)").trim();
        let is_boilerplate =
            ["Please", "Server terminated", "error,"].iter().any(|start| error.starts_with(start));
        if !(error.is_empty() || is_boilerplate || errors.contains(&error)) {
            errors.push(error);
        }
    }
    (!errors.is_empty()).then(|| errors.join("; "))
}

/// Starts a role's unit anew, now and at every boot.
pub(super) fn start(role: &str) -> Result<()> {
    let unit = unit_name(role);
    systemctl(&["enable", "fishtank.target", &unit])?;
    // An installer may well pull the plug next.
    rustix::fs::sync();
    if systemctl(&["restart", &unit]).is_err() {
        bail!(keeps_stopping(&unit));
    }
    systemctl(&["start", "fishtank.target"]).map(drop)
}

fn keeps_stopping(unit: &str) -> String {
    format!("{unit} keeps stopping. Its log ends:\n{}", journal(&format!("--unit={unit}"), 9))
}

/// Returns once the unit says that it is working. Meanwhile it prints whatever is in the way.
pub(super) fn wait_until_working(role: &str) -> Result<()> {
    let (unit, began) = (unit_name(role), Instant::now());
    let property = |name: &str| property(role, name);
    let restarts = || anyhow::Ok(property("NRestarts")?.parse::<u32>()?);
    let earlier_restarts = restarts()?;
    let (mut cause, mut changed) = ("it has not started".to_owned(), began);
    while changed.elapsed() < START_TIMEOUT && began.elapsed() < LONGEST_START {
        match ServiceStatus::parse(&property("StatusText")?) {
            Some(ServiceStatus::Working) => return Ok(()),
            Some(ServiceStatus::NotWorking(new)) if new != cause => {
                eprintln!("Waiting: {new}.");
                (cause, changed) = (new, Instant::now());
            }
            _ => {}
        }
        if restarts()? > earlier_restarts + 2 {
            bail!(keeps_stopping(&unit));
        }
        std::thread::sleep(POLL);
    }
    if let Some(errors) = display_errors().filter(|_| node::XServer::connect(Some(DISPLAY)).is_err()) {
        cause = format!("{cause}. The X server says: {errors}");
    }
    bail!("{unit} is not working: {cause}. It keeps trying, and will start at every boot")
}
