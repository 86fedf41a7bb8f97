//! A UDP port on which a show controller or a sensor is heard, and who may send to it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use ipnet::IpNet;
use models::{Faults, KeyPath};
use serde::{Deserialize, Serialize};

use crate::addresses;

const MAX_OSC_SENDERS: usize = 64;

/// Where OSC is taken, and from whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OscInput {
    pub listen: SocketAddr,
    /// With none, nothing listens.
    pub from: Vec<IpNet>,
}

impl OscInput {
    pub fn allows(&self, sender: IpAddr) -> bool {
        self.from.iter().any(|network| network.contains(&sender.to_canonical()))
    }

    /// Whether the two could not both be opened.
    pub(crate) fn has_same_port_as(&self, other: &Self) -> bool {
        let (own, other) = (self.listen, other.listen);
        let overlaps = own.ip() == other.ip() || own.ip().is_unspecified() || other.ip().is_unspecified();
        overlaps && own.port() == other.port() && own.port() != 0
    }
}

pub(crate) fn build(
    owner: &KeyPath,
    listen: &str,
    senders: &[String],
    faults: &mut Faults,
) -> Option<OscInput> {
    let (at, mut from) = (owner.key("from"), Vec::new());
    if faults.at_most(at.clone(), senders.len(), MAX_OSC_SENDERS, "senders") {
        for (n, sender) in senders.iter().enumerate() {
            from.extend(faults.ok_or_add(at.index(n), networks(sender)).into_iter().flatten());
        }
    }
    Some(OscInput { listen: faults.ok_or_add(owner.key("listen"), addresses::parse(listen))?, from })
}

fn networks(typed: &str) -> Result<Vec<IpNet>, String> {
    let typed = typed.trim();
    match (typed.parse::<IpAddr>(), typed.parse::<IpNet>()) {
        (Ok(address), _) if !address.is_unspecified() => Ok(vec![address.to_canonical().into()]),
        (_, Ok(network)) => Ok(vec![network.trunc()]),
        _ if typed.eq_ignore_ascii_case("localhost") => {
            Ok([IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()].map(IpNet::from).into())
        }
        _ => Err(format!(
            "`{}` is not a sender: give an IP address with no port, a network such as 10.0.0.0/24, or `localhost`",
            typed.escape_debug()
        )),
    }
}
