//! A show controller's commands, on their way from the OSC thread to the director.

use std::collections::BTreeMap;
use std::io;
use std::net::IpAddr;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use exhibit_config::OscInput;
use gallery::osc::{OscCommand, OscListener, OscStatus};

use crate::rate_limit::Allowance;
use crate::{Clock, Director, RequestError};

const EACH_SENDER: Allowance = Allowance { burst: 10, interval: Duration::from_millis(200) };
/// A network under `from` may hold many senders.
const ALL_SENDERS: Allowance = Allowance { burst: 20, interval: Duration::from_millis(100) };
const MAX_QUEUED: usize = 32;

/// An open OSC port, and the commands that wait for the main loop.
pub(super) struct OscCommands {
    input: OscInput,
    listener: OscListener,
    queue: mpsc::Receiver<OscCommand>,
}

impl OscCommands {
    pub fn start(input: OscInput) -> io::Result<Self> {
        let (commands, queue) = mpsc::sync_channel(MAX_QUEUED);
        let (mut each_paid_at, mut all_paid_at) = (BTreeMap::<IpAddr, Instant>::new(), None);
        let listener = OscListener::start(input.clone(), move |sender, command| {
            let now = Instant::now();
            // Only a command that is let through adds a sender, so the limit on all bounds this map too.
            each_paid_at.retain(|_, paid_at| *paid_at > now);
            let paid_at = each_paid_at.get(&sender).copied();
            if EACH_SENDER.is_used_up(paid_at, now) || ALL_SENDERS.is_used_up(all_paid_at, now) {
                return false;
            }
            each_paid_at.insert(sender, EACH_SENDER.after_one_more(paid_at, now));
            all_paid_at = Some(ALL_SENDERS.after_one_more(all_paid_at, now));
            commands.try_send(command).is_ok()
        })?;
        Ok(Self { input, listener, queue })
    }

    pub fn input(&self) -> &OscInput {
        &self.input
    }

    pub fn status(&self) -> OscStatus {
        self.listener.status()
    }

    /// Takes one command at most, so that a burst is spread over several turns of the main loop.
    pub fn carry_out_next(&self, director: &mut Director, clock: &Clock) {
        let outcome = match self.queue.try_recv() {
            Ok(OscCommand::UsePreset(name)) => director.use_preset(&name, clock.now),
            Ok(OscCommand::StartShow(name)) => director.start_show(&name, clock),
            Ok(OscCommand::StopShow(name)) => director.stop_show(name.as_deref()),
            Err(_) => return,
        };
        self.listener.count(outcome.map(drop).map_err(RequestError::into_cause));
    }
}
