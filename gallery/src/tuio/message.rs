//! From an OSC message to what it says in TUIO.

use glam::Vec2;
use rosc::{OscMessage, OscType};

use super::NotTuio;

/// Places run from 0 to 1, and a little beyond. One past this is in pixels or millimetres.
const FARTHEST_PLACE: f32 = 10.0;
const MAX_SOURCE_BYTES: usize = 256;

/// What sort of thing a message is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Profile {
    Cursor,
    Object,
    Blob,
}

pub(super) enum TuioMessage {
    /// Which of a sender's trackers the packet is from.
    Source(String),
    /// The session ids of all that are present.
    Alive(Profile, Vec<i32>),
    Set(Profile, i32, Vec2),
    /// The number of the frame. One that is not above 0 says nothing of the order.
    Frame(Profile, i32),
}

/// `None` for a message of a profile or a command that is not used.
pub(super) fn read(message: &OscMessage) -> Result<Option<TuioMessage>, NotTuio> {
    let profile = match message.addr.strip_prefix("/tuio/").ok_or(NotTuio)? {
        "2Dcur" | "25Dcur" | "3Dcur" => Profile::Cursor,
        "2Dobj" | "25Dobj" | "3Dobj" => Profile::Object,
        "2Dblb" | "25Dblb" | "3Dblb" => Profile::Blob,
        _ => return Ok(None),
    };
    let [OscType::String(command), values @ ..] = &message.args[..] else { return Err(NotTuio) };
    Ok(Some(match (command.as_str(), profile, values) {
        ("source", _, [OscType::String(name), ..]) if name.len() <= MAX_SOURCE_BYTES => {
            TuioMessage::Source(name.clone())
        }
        ("alive", _, ids) => TuioMessage::Alive(profile, ids.iter().map(whole).collect::<Result<_, _>>()?),
        ("set", Profile::Object, [id, _, x, y, ..])
        | ("set", Profile::Cursor | Profile::Blob, [id, x, y, ..]) => {
            let at = Vec2::new(number(x)?, number(y)?);
            if at.abs().max_element() > FARTHEST_PLACE {
                return Err(NotTuio);
            }
            TuioMessage::Set(profile, whole(id)?, at)
        }
        ("fseq", _, [frame, ..]) => TuioMessage::Frame(profile, whole(frame)?),
        ("source" | "set" | "fseq", ..) => return Err(NotTuio),
        _ => return Ok(None),
    }))
}

// Patching tools such as Max and TouchDesigner send whole numbers as floats, and the other way round.

fn whole(value: &OscType) -> Result<i32, NotTuio> {
    match *value {
        OscType::Int(whole) => Ok(whole),
        OscType::Long(whole) => Ok(whole as i32),
        _ => number(value).ok().filter(|it| it.fract() == 0.0).map(|it| it as i32).ok_or(NotTuio),
    }
}

fn number(value: &OscType) -> Result<f32, NotTuio> {
    let number = match *value {
        OscType::Float(number) => number,
        OscType::Double(number) => number as f32,
        OscType::Int(whole) => whole as f32,
        _ => return Err(NotTuio),
    };
    if number.is_finite() { Ok(number) } else { Err(NotTuio) }
}
