//! What one sensor has in view, from the packets that it has sent.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use glam::Vec2;

use super::message::{self, Profile, TuioMessage};
use crate::osc::messages;

/// Whatever is not reported for this long has gone. TUIO's own libraries repeat themselves once a second.
pub const UNHEARD_LIMIT: Duration = Duration::from_millis(2500);
const MAX_PACKET_BYTES: usize = 32 << 10;
const MAX_CONTACTS: usize = 256;
const MAX_STREAMS: usize = 48;
/// A frame that is further behind than this is not late: its sender has started again.
const LATE_FRAMES: i32 = 100;
/// The same if nothing newer has come for this long.
const LATE_LIMIT: Duration = Duration::from_millis(250);
/// A blob may outline the cursor or object with its session id. It is taken to if it is this close.
const SAME_PLACE: f32 = 0.05;

/// Something that a sensor has in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// It stays the same for as long as the thing is in view, and is never given again.
    pub id: u64,
    /// From 0 at the upper left of the sensor's view to 1 at its lower right.
    pub at: Vec2,
    /// Whether it is a point, such as a fingertip, rather than an object or a blob.
    pub is_cursor: bool,
}

/// A packet is not sound TUIO. It has changed nothing.
#[derive(Debug, PartialEq)]
pub struct NotTuio;

/// One profile's messages from one tracker. Each has its own session ids and frame numbers.
struct Stream {
    heard_at: Instant,
    /// The newest frame's number, and when it came.
    frame: Option<(i32, Instant)>,
    /// By session id.
    contacts: BTreeMap<i32, Contact>,
}

/// Follows the packets of one port.
#[derive(Default)]
pub struct Tracker {
    /// By sender, source and profile.
    streams: BTreeMap<(IpAddr, String, Profile), Stream>,
    last_id: u64,
}

impl Tracker {
    pub fn take(&mut self, sender: IpAddr, packet: &[u8], now: Instant) -> Result<(), NotTuio> {
        let all = (packet.len() <= MAX_PACKET_BYTES).then(|| messages(packet)).flatten().ok_or(NotTuio)?;
        let said: Vec<TuioMessage> =
            all.iter().filter_map(|one| message::read(one).transpose()).collect::<Result<_, _>>()?;
        if all.is_empty() {
            return Err(NotTuio);
        }
        self.streams.retain(|_, stream| now < stream.heard_at + UNHEARD_LIMIT);
        // A multiplexer puts several trackers' messages into one packet, each after its source's name.
        for section in said.chunk_by(|_, next| !matches!(next, TuioMessage::Source(_))) {
            let source = if let TuioMessage::Source(name) = &section[0] { name.as_str() } else { "" };
            for profile in [Profile::Cursor, Profile::Object, Profile::Blob] {
                self.take_profile((sender, source.to_owned(), profile), section, now);
            }
        }
        Ok(())
    }

    fn take_profile(&mut self, key: (IpAddr, String, Profile), said: &[TuioMessage], now: Instant) {
        let (profile, mut alive, mut frame, mut places) = (key.2, None, None, Vec::new());
        for message in said {
            match *message {
                TuioMessage::Alive(of, ref ids) if of == profile => alive = Some(ids),
                TuioMessage::Set(of, session, at) if of == profile => places.push((session, at)),
                TuioMessage::Frame(of, number) if of == profile && number > 0 => frame = Some(number),
                _ => {}
            }
        }
        let has_room = self.streams.len() < MAX_STREAMS || self.streams.contains_key(&key);
        if alive.is_none() && places.is_empty() || !has_room {
            return;
        }
        let others = self.streams.iter().filter(|(other, _)| **other != key);
        let room = MAX_CONTACTS.saturating_sub(others.map(|(_, stream)| stream.contacts.len()).sum());
        let stream = self.streams.entry(key).or_insert(Stream {
            heard_at: now,
            frame: None,
            contacts: BTreeMap::new(),
        });
        if let Some(number) = frame {
            let is_late =
                |(newest, at)| (1..=LATE_FRAMES).contains(&(newest - number)) && now < at + LATE_LIMIT;
            if stream.frame.is_some_and(is_late) {
                return;
            }
            stream.frame = Some((number, now));
        }
        stream.heard_at = now;
        let is_alive = |session: &i32| alive.is_none_or(|ids| ids.contains(session));
        stream.contacts.retain(|session, _| is_alive(session));
        for (session, at) in places.into_iter().filter(|(session, _)| is_alive(session)) {
            if let Some(contact) = stream.contacts.get_mut(&session) {
                contact.at = at;
            } else if stream.contacts.len() < room {
                self.last_id += 1;
                let contact = Contact { id: self.last_id, at, is_cursor: profile == Profile::Cursor };
                stream.contacts.insert(session, contact);
            }
        }
    }

    /// All that is in view, each thing once.
    pub fn contacts(&self) -> Vec<Contact> {
        let mut all = Vec::new();
        for ((sender, source, profile), stream) in &self.streams {
            let outlined =
                [Profile::Cursor, Profile::Object].into_iter().filter(|_| *profile == Profile::Blob);
            let outlined: Vec<&Stream> =
                outlined.filter_map(|other| self.streams.get(&(*sender, source.clone(), other))).collect();
            let is_outline = |session: &i32, blob: &Contact| {
                let mut same_id = outlined.iter().filter_map(|other| other.contacts.get(session));
                same_id.any(|other| other.at.distance(blob.at) < SAME_PLACE)
            };
            all.extend(
                stream.contacts.iter().filter(|(session, it)| !is_outline(session, it)).map(|(_, it)| *it),
            );
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use rosc::{OscBundle, OscMessage, OscPacket, OscType};

    use super::*;

    /// Each line is a profile, a command and its values.
    fn packet(lines: &str) -> Vec<u8> {
        let message = |line: &str| {
            let (profile, values) = line.trim().split_once(' ').unwrap();
            let value = |word: &str| match (word.parse(), word.parse()) {
                (Ok(whole), _) => OscType::Int(whole),
                (_, Ok(number)) => OscType::Float(number),
                _ => OscType::String(word.to_owned()),
            };
            let args = values.split(' ').map(value).collect();
            OscPacket::Message(OscMessage { addr: format!("/tuio/{profile}"), args })
        };
        let bundle = OscBundle { timetag: (0, 1).into(), content: lines.split(';').map(message).collect() };
        rosc::encoder::encode(&OscPacket::Bundle(bundle)).unwrap()
    }

    /// Gives the x of each contact after a packet that comes at some millisecond.
    fn sensor() -> impl FnMut(u64, &str) -> Result<Vec<f32>, NotTuio> {
        let (mut tracker, start) = (Tracker::default(), Instant::now());
        move |ms, lines| {
            tracker.take([10, 0, 0, 1].into(), &packet(lines), start + Duration::from_millis(ms))?;
            Ok(tracker.contacts().iter().map(|contact| contact.at.x).collect())
        }
    }

    #[test]
    fn a_late_frame_is_ignored_but_a_repeated_or_restarted_one_is_not() {
        let mut sent = sensor();
        let mut frame = |ms, x: f32, number: i32| {
            sent(ms, &format!("2Dcur alive 1; 2Dcur set 1 {x} 0.5 0 0 0; 2Dcur fseq {number}")).unwrap()[0]
        };
        assert_eq!([frame(0, 0.1, 500), frame(10, 0.2, 499), frame(20, 0.3, -1)], [0.1, 0.1, 0.3]);
        assert_eq!([frame(30, 0.4, 500), frame(40, 0.5, 20), frame(400, 0.6, 1)], [0.4, 0.5, 0.6]);
    }

    #[test]
    fn each_profile_and_source_keeps_its_own_until_it_drops_them_or_falls_silent() {
        let mut sent = sensor();
        sent(0, "2Dcur source a; 2Dcur alive 1 2; 2Dcur set 1 0.1 0.5; 2Dcur set 2 0.2 0.5").unwrap();
        sent(0, "2Dobj source a; 2Dobj alive 1; 2Dobj set 1 77 0.3 0.5").unwrap();
        let with_an_outline = "2Dblb source a; 2Dblb alive 1 9; 2Dblb set 1 0.11 0.5; 2Dblb set 9 0.4 0.5";
        assert_eq!(sent(0, with_an_outline).unwrap(), [0.1, 0.2, 0.3, 0.4]);
        assert_eq!(sent(0, "2Dcur source b; 2Dcur alive 1; 2Dcur set 1 0.9 0.5").unwrap().len(), 5);
        assert_eq!(sent(2000, "2Dcur source a; 2Dcur alive 2").unwrap(), [0.2, 0.3, 0.11, 0.4, 0.9]);
        assert_eq!(sent(3000, "2Dcur source a; 2Dcur alive 2").unwrap(), [0.2]);
    }

    #[test]
    fn two_sources_may_share_a_packet() {
        let both = "2Dcur source a; 2Dcur alive 1; 2Dcur set 1 0.1 0.5; 2Dcur source b; 2Dcur alive 1; 2Dcur set 1 0.9 0.5";
        assert_eq!(sensor()(0, both).unwrap(), [0.1, 0.9]);
    }

    #[test]
    fn a_faulty_packet_changes_nothing_and_a_multitude_is_bounded() {
        let mut sent = sensor();
        sent(0, "2Dcur set 1 0.1 0.5").unwrap();
        for fault in [
            "2Dcur set 2 NaN 0.5",
            "2Dcur set 2 0.5",
            "2Dcur set 2 640 480",
            "2Dcur set x 0.5 0.5",
            "2Dobj alive 1.5",
        ] {
            assert_eq!(sent(0, &format!("2Dcur alive; {fault}")), Err(NotTuio), "{fault}");
        }
        assert_eq!(sent(0, "_sxyP set 1 2").unwrap(), [0.1]);
        let crowd: Vec<_> = (2..400).map(|id| format!("2Dblb set {id} 0.5 0.5")).collect();
        assert_eq!(sent(0, &crowd.join(";")).unwrap().len(), MAX_CONTACTS);
    }
}
