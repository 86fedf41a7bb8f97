//! `status`: asks a running wall how it is.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result};
use coordinator::Status;
use serde::Serialize;

#[derive(Serialize)]
pub struct Health(Status);

pub fn ask(mut web: SocketAddr) -> Result<Health> {
    if web.ip().is_unspecified() {
        web.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    // The wall is on this PC or its rack, so a proxy named in the environment is not the way to it.
    let agent = ureq::Agent::config_builder()
        .proxy(None)
        .timeout_global(Some(Duration::from_secs(5)))
        .build()
        .new_agent();
    let answer = agent
        .get(format!("http://{web}/api/status"))
        .call()
        .and_then(|mut answer| answer.body_mut().read_json());
    answer.map(Health).with_context(|| format!("no wall answers at {web}; give its address with --web"))
}

impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |state: &dyn fmt::Debug| format!("{state:?}").to_lowercase();
        let Status { exhibit, tick, population, ticks_per_second, frames_per_second, .. } = &self.0;
        writeln!(f, "{exhibit} is {}, at tick {tick}, with {population} creatures.", word(&self.0.state))?;
        write!(
            f,
            "{ticks_per_second} ticks and {frames_per_second} frames a second; {} messages dropped.",
            self.0.dropped_messages
        )?;
        for node in &self.0.nodes {
            let note = if node.behind { " (drawing slowly)" } else { "" };
            write!(
                f,
                "\n  {:<12} {:<8} {:>8} creatures  {}{note}",
                node.name,
                word(&node.state),
                node.creatures,
                node.panels.join(" ")
            )?;
        }
        Ok(())
    }
}
