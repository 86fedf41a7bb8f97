//! The show controller's port: it drops all but commands, and counts what becomes of each.

use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use exhibit_config::OscInput;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{OscCommand, OscPort, PortStatus, decode};
use crate::lock;

/// The OSC port, and what has come to it since the exhibit's `osc` last changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OscStatus {
    #[serde(flatten)]
    pub port: PortStatus,
    /// Commands that were carried out.
    pub accepted: u64,
    /// Commands that were sound but could not be carried out, and why the last could not.
    pub refused: u64,
    pub last_refusal: Option<String>,
    /// Packets that are not OSC, and messages that are not one of the three commands.
    pub malformed: u64,
    /// Commands that came too fast.
    pub flooding: u64,
}

/// The port closes soon after this is dropped.
pub struct OscListener {
    port: OscPort,
    counts: Arc<Mutex<OscStatus>>,
}

impl OscListener {
    /// `deliver` is called on the port's thread with each command and its sender. It returns false for one too many.
    pub fn start(
        input: OscInput,
        mut deliver: impl FnMut(IpAddr, OscCommand) -> bool + Send + 'static,
    ) -> io::Result<Self> {
        let counts = Arc::<Mutex<OscStatus>>::default();
        let shared = Arc::clone(&counts);
        let port = OscPort::open(input, move |sender, packet| {
            for command in decode(packet) {
                match command.map(|command| deliver(sender, command)) {
                    None => lock(&shared).malformed += 1,
                    Some(false) => lock(&shared).flooding += 1,
                    Some(true) => {}
                }
            }
        })?;
        Ok(Self { port, counts })
    }

    pub fn status(&self) -> OscStatus {
        OscStatus { port: self.port.status(), ..lock(&self.counts).clone() }
    }

    /// Counts what came of a command that was delivered.
    pub fn count(&self, outcome: Result<(), String>) {
        let mut counts = lock(&self.counts);
        match outcome {
            Ok(()) => counts.accepted += 1,
            Err(cause) => (counts.refused, counts.last_refusal) = (counts.refused + 1, Some(cause)),
        }
    }
}
