//! From an OSC packet to what it asks of the wall.

use rosc::{OscMessage, OscType};

use super::messages;

const MAX_PACKET_BYTES: usize = 4096;
/// No show or preset has a longer name.
const MAX_NAME_BYTES: usize = 64;

/// All that a show controller can ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum OscCommand {
    StartShow(String),
    /// Stops the show of this name or, with none, whichever is playing.
    StopShow(Option<String>),
    UsePreset(String),
}

/// Each message of a packet in order, as a command or else as `None`. A packet that is not OSC counts as one
/// such message.
pub fn decode(packet: &[u8]) -> Vec<Option<OscCommand>> {
    match (packet.len() <= MAX_PACKET_BYTES).then(|| messages(packet)).flatten() {
        Some(messages) => messages.iter().map(command).collect(),
        None => vec![None],
    }
}

/// Values after the name are ignored, since a controller's button often adds its own state.
fn command(message: &OscMessage) -> Option<OscCommand> {
    let name = match message.args.first() {
        Some(OscType::String(name)) if name.len() > MAX_NAME_BYTES => return None,
        Some(OscType::String(name)) => Some(name.trim().to_owned()).filter(|name| !name.is_empty()),
        _ => None,
    };
    match message.addr.to_ascii_lowercase().trim_end_matches('/') {
        "/fishtank/show" => name.map(OscCommand::StartShow),
        "/fishtank/stop" => Some(OscCommand::StopShow(name)),
        "/fishtank/preset" => name.map(OscCommand::UsePreset),
        _ => None,
    }
}
