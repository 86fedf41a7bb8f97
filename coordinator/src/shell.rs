//! The coordinator's logic joined to real links and the real clock.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use protocol::{Net, Traffic, Wakening, Waker, WallKey};

use crate::Coordinator;

type Errand = Box<dyn FnOnce(&mut Coordinator, Traffic) + Send>;

/// Listens on `address`, which the exhibit gives as `coordinator.<key>`.
pub fn bind(address: SocketAddr, key: &str) -> Result<TcpListener> {
    TcpListener::bind(address).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AddrInUse => format!("port {} is already in use, perhaps by another wall", address.port()),
            _ => error.to_string(),
        };
        anyhow!("cannot listen on {address}: {cause}. Choose another with --{key}, or `coordinator.{key}` in the exhibit")
    })
}

pub struct Server {
    pub coordinator: Coordinator,
    net: Net<Errand>,
}

/// Reaches a running coordinator from another thread.
#[derive(Clone)]
pub struct Remote(Waker<Errand>);

impl Remote {
    /// `None` if the coordinator has stopped.
    pub async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Coordinator, Traffic) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = tokio::sync::oneshot::channel();
        self.0.wake(Box::new(move |coordinator, traffic| drop(reply.send(question(coordinator, traffic)))));
        answer.await.ok()
    }
}

impl Server {
    pub fn start(coordinator: Coordinator, listener: TcpListener, key: WallKey) -> Result<Self> {
        Ok(Self { coordinator, net: Net::start(listener, key)? })
    }

    pub fn address(&self) -> SocketAddr {
        self.net.address()
    }

    pub fn remote(&self) -> Remote {
        Remote(self.net.waker())
    }

    /// Does what is due, then waits for one thing to happen, but no longer than `at_most`.
    pub fn turn(&mut self, at_most: Duration) {
        while let Some(command) = self.coordinator.poll(Instant::now()) {
            self.net.obey(command);
        }
        let latest = Instant::now() + at_most;
        match self.net.wait(Some(self.coordinator.deadline().map_or(latest, |due| due.min(latest)))) {
            Wakening::Net(event) => self.coordinator.handle(event, Instant::now()),
            Wakening::Local(errand) => errand(&mut self.coordinator, self.net.traffic()),
            Wakening::Deadline => {}
        }
    }
}
