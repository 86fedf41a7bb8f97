//! A UDP port on a thread of its own, which passes on only the packets of those who may send them.

use std::io;
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use exhibit_config::OscInput;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::lock;

/// How soon the thread notices that its handle has gone.
const STOP_CHECK: Duration = Duration::from_millis(100);
const BIND_RETRY: Duration = Duration::from_millis(300);
/// Any UDP datagram fits, so none is cut short and mistaken for another.
const DATAGRAM_BYTES: usize = 64 << 10;
/// A flood gets only a small share of a core: the thread rests after so many packets, and the kernel drops
/// whatever overflows meanwhile. A lower priority would not do, since the main loop waits for this thread's lock.
const PACKETS_BETWEEN_RESTS: u64 = 32;
const REST: Duration = Duration::from_millis(4);
/// So many packets are no flood if they took this long to come, and none is then kept waiting.
const UNHURRIED: Duration = Duration::from_millis(50);

/// Whether a port is open, and who has been turned away from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PortStatus {
    /// The address, while the port is open.
    pub listening: Option<SocketAddr>,
    /// Why the port is not open.
    pub fault: Option<String>,
    /// Packets from senders that the exhibit does not name, and the last such sender.
    pub from_strangers: u64,
    pub last_stranger: Option<IpAddr>,
}

/// A handle on the thread, which ends soon after this is dropped.
pub struct OscPort(Arc<Mutex<PortStatus>>);

impl OscPort {
    /// `take` is called on the thread with each packet from a named sender.
    pub fn open(input: OscInput, take: impl FnMut(IpAddr, &[u8]) + Send + 'static) -> io::Result<Self> {
        let status = Arc::default();
        let for_thread = Arc::downgrade(&status);
        std::thread::Builder::new()
            .name("osc".to_owned())
            .spawn(move || listen(&input, &for_thread, take))?;
        Ok(Self(status))
    }

    pub fn status(&self) -> PortStatus {
        lock(&self.0).clone()
    }
}

/// Keeps trying, since the network may come up late, or the last listener may not have let go yet.
/// Returns `None` once the handle has gone.
fn bind(address: SocketAddr, status: &Weak<Mutex<PortStatus>>) -> Option<UdpSocket> {
    loop {
        let bound = UdpSocket::bind(address).and_then(|socket| {
            socket.set_read_timeout(Some(STOP_CHECK))?;
            Ok((socket.local_addr()?, socket))
        });
        let handle = status.upgrade()?;
        let mut status = lock(&handle);
        match bound {
            Ok((address, socket)) => {
                (status.listening, status.fault) = (Some(address), None);
                return Some(socket);
            }
            Err(error) => status.fault = Some(format!("cannot listen on {address}: {error}")),
        }
        drop(status);
        std::thread::sleep(BIND_RETRY);
    }
}

fn listen(input: &OscInput, status: &Weak<Mutex<PortStatus>>, mut take: impl FnMut(IpAddr, &[u8])) {
    let Some(socket) = bind(input.listen, status) else { return };
    let (mut packet, mut counting_since) = (vec![0; DATAGRAM_BYTES], Instant::now());
    for turn in 1_u64.. {
        if turn.is_multiple_of(PACKETS_BETWEEN_RESTS) {
            if counting_since.elapsed() < UNHURRIED {
                std::thread::sleep(REST);
            }
            counting_since = Instant::now();
        }
        let received = socket.recv_from(&mut packet);
        let Some(status) = status.upgrade() else { return };
        let Ok((length, sender)) = received else { continue };
        let sender = sender.ip().to_canonical();
        if input.allows(sender) {
            take(sender, &packet[..length]);
        } else {
            let mut status = lock(&status);
            (status.from_strangers, status.last_stranger) = (status.from_strangers + 1, Some(sender));
        }
    }
}
