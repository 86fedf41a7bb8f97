//! From an OSC packet to its messages.

use rosc::{OscMessage, OscPacket};

/// The decoder recurses for each nested bundle or array, so these bound its stack.
const MAX_BUNDLES: usize = 200;
const MAX_ARRAYS: usize = 2048;

/// The messages in order, or `None` if it is not OSC. A bundle's time tag is ignored.
pub(crate) fn messages(packet: &[u8]) -> Option<Vec<OscMessage>> {
    fn add(packet: OscPacket, messages: &mut Vec<OscMessage>) {
        match packet {
            OscPacket::Message(message) => messages.push(message),
            OscPacket::Bundle(bundle) => bundle.content.into_iter().for_each(|inner| add(inner, messages)),
        }
    }
    if packet.windows(7).filter(|bytes| bytes == b"#bundle").count() > MAX_BUNDLES
        || packet.iter().filter(|&&byte| byte == b'[').count() > MAX_ARRAYS
    {
        return None;
    }
    let Ok(([], packet)) = rosc::decoder::decode_udp(packet) else { return None };
    let mut messages = Vec::new();
    add(packet, &mut messages);
    Some(messages)
}
