//! Open Sound Control over UDP: a show controller's commands in, and cues for the room out.

mod command;
mod listener;
mod packet;
mod port;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

pub use command::{OscCommand, decode};
pub use listener::{OscListener, OscStatus};
pub(crate) use packet::messages;
pub use port::{OscPort, PortStatus};
pub use rosc::OscType;
use rosc::{OscMessage, OscPacket};

/// Sends one message, without waiting.
pub fn send(to: SocketAddr, address: String, values: Vec<OscType>) -> io::Result<()> {
    let packet = rosc::encoder::encode(&OscPacket::Message(OscMessage { addr: address, args: values }))
        .map_err(|_| io::Error::other("it cannot be encoded"))?;
    let any: IpAddr = if to.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0))?;
    socket.set_nonblocking(true)?;
    // Lighting desks are often reached at their network's broadcast address.
    socket.set_broadcast(true)?;
    socket.send_to(&packet, to).map(drop)
}
