//! What the wall says while it is just a tank: its title, a label, an invitation, and long silences between.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use exhibit_config::{Bundle, Topic};
use protocol::{Caption, CaptionRole};

use super::reading::TankReading;
use super::touched::label_of;

const ROUND: [Topic; 6] =
    [Topic::Title, Topic::Labels, Topic::Invitations, Topic::Labels, Topic::Invitations, Topic::Labels];
const SHOWN: Duration = Duration::from_secs(9);
const SILENCE: Duration = Duration::from_secs(11);
/// The silence after anything else that the wall has said.
const FIRST_SILENCE: Duration = Duration::from_secs(6);
/// A label is chosen from a reading that was asked for this shortly before.
const READ_AHEAD: Duration = Duration::from_secs(2);

/// Where the wall is in its round.
#[derive(Default)]
pub(super) struct IdleWords {
    turn: usize,
    invitations: usize,
    /// When the present caption or silence ends. `None` while something else has the wall.
    until: Option<Instant>,
    saying: Option<Caption>,
    /// By species, the turn at which it was last labelled.
    labelled: BTreeMap<String, usize>,
}

impl IdleWords {
    pub fn give_way(&mut self) {
        (self.until, self.saying) = (None, None);
    }

    pub fn is_silent(&self) -> bool {
        self.saying.is_none()
    }

    pub fn needs_reading(&self, now: Instant) -> bool {
        let is_near = self.until.is_some_and(|until| now + READ_AHEAD > until);
        self.is_silent() && is_near && ROUND[self.turn % ROUND.len()] == Topic::Labels
    }

    /// `invitations` are the keys of those that a visitor could take up now.
    pub fn caption(
        &mut self,
        bundle: &Bundle,
        reading: Option<&TankReading>,
        invitations: &[&str],
        now: Instant,
    ) -> Option<Caption> {
        if now >= *self.until.get_or_insert(now + FIRST_SILENCE) {
            self.saying = if self.is_silent() { self.next(bundle, reading, invitations) } else { None };
            self.until = Some(now + if self.is_silent() { SILENCE } else { SHOWN });
        }
        self.saying.clone()
    }

    fn next(
        &mut self,
        bundle: &Bundle,
        reading: Option<&TankReading>,
        invitations: &[&str],
    ) -> Option<Caption> {
        let topic = ROUND[self.turn % ROUND.len()];
        self.turn += 1;
        match topic {
            _ if !bundle.lettering.says.contains(&topic) => None,
            Topic::Title => Some(super::headed(CaptionRole::Title, bundle, "title")),
            Topic::Invitations => {
                self.invitations += 1;
                let key = invitations.get((self.invitations - 1) % invitations.len().max(1))?;
                Some(super::headed(CaptionRole::Narration, bundle, key))
            }
            _ => {
                let words = |name: &str| label_of(name, bundle);
                let has_both =
                    |name: &str| words(name).iter().any(|it| !it.heading.is_empty() && !it.body.is_empty());
                let known = reading?.best_seen.iter().filter(|(name, _)| has_both(name));
                let (name, &creature) = known.min_by_key(|(name, _)| self.labelled.get(*name))?;
                self.labelled.insert(name.clone(), self.turn);
                Some(Caption::new(CaptionRole::Label(creature), words(name)))
            }
        }
    }
}
