//! Keeping one projector's power as it is wanted, and what is known of it. It has no sockets or clock.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use exhibit_config::Projector;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::pjlink::{Pjlink, PjlinkError, Power};

/// The time between calls: to a projector that is as it should be; to one that is changing or has just
/// failed; and to one that refuses its password, since some lock out a caller that keeps trying.
const SETTLED: Duration = Duration::from_secs(10);
const CHANGING: Duration = Duration::from_secs(1);
const LOCKED_OUT: Duration = Duration::from_secs(60);
/// A projector that has answered before may miss a call, as many do when their lamp strikes.
const FORGIVEN_FAILURES: u32 = 1;
/// How long a projector may take to reach the wanted state, beyond its warm-up and cool-down.
const OVERDUE_AFTER: Duration = Duration::from_secs(180);

/// One projector, as it last answered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProjectorStatus {
    pub name: String,
    /// Whether the opening hours call for it to be on.
    pub wanted_on: bool,
    /// Null until it has answered, and while it does not.
    pub power: Option<Power>,
    /// For each lamp. A laser projector may report none.
    pub lamp_hours: Vec<u32>,
    /// The parts that it reports on: `fan`, `lamp`, `temperature`, `cover`, `filter` and `other`.
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
    /// Why it is not under control, in words that follow its name.
    pub fault: Option<String>,
    /// Given whenever `fault` is.
    pub fault_kind: Option<FaultKind>,
}

/// What sort of fault a projector has, which decides the advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    NotAnswering,
    /// It has none that the projector will take.
    Password,
    /// It answers, but does not do as it is told.
    NotObeying,
}

impl ProjectorStatus {
    fn set_fault(&mut self, fault: Option<(FaultKind, String)>) {
        (self.fault_kind, self.fault) = fault.unzip();
    }
}

/// Its owner calls [`Self::call`] again after the time that it returns, or as soon as `wanted_on` changes.
pub(super) struct Follower {
    projector: Projector,
    password: Option<String>,
    pub status: ProjectorStatus,
    failures: u32,
    /// Since when it has been in another state than the wanted one.
    astray_since: Option<Instant>,
    /// When it was last known to be lit.
    lit_at: Option<Instant>,
}

impl Follower {
    pub fn new(projector: Projector, password: Option<String>) -> Self {
        let status = ProjectorStatus { name: projector.name.clone(), ..ProjectorStatus::default() };
        Self { projector, password, status, failures: 0, astray_since: None, lit_at: None }
    }

    /// Has one conversation with the projector, and returns how long to wait before the next.
    pub fn call(
        &mut self,
        stream: std::io::Result<impl Read + Write>,
        wanted_on: bool,
        now: Instant,
    ) -> Duration {
        if std::mem::replace(&mut self.status.wanted_on, wanted_on) != wanted_on {
            self.astray_since = None;
        }
        let link =
            stream.map_err(PjlinkError::from).and_then(|it| Pjlink::open(it, self.password.as_deref()));
        match link.and_then(|mut link| self.converse(&mut link, now)) {
            Ok(()) => {
                self.failures = 0;
                self.judge_progress(now)
            }
            Err(error) => self.note_failure(&error),
        }
    }

    fn converse(&mut self, link: &mut Pjlink<impl Read + Write>, now: Instant) -> Result<(), PjlinkError> {
        let steered = match self.steer(link, now) {
            Err(PjlinkError::Busy) => Ok(()),
            // Its other answers may say what has failed.
            outcome @ (Ok(()) | Err(PjlinkError::Failed)) => outcome,
            Err(other) => return Err(other),
        };
        // In standby, some projectors answer only about their power. The last readings then stand.
        let is_on = self.status.power == Some(Power::On);
        let forgive = |error| match error {
            PjlinkError::Silent(_) | PjlinkError::Nonsense if is_on => Err(error),
            _ => Ok(()),
        };
        link.troubles()
            .map(|[warnings, errors]| {
                (self.status.warnings, self.status.errors) = (warnings, errors);
            })
            .or_else(forgive)?;
        link.lamp_hours().map(|hours| self.status.lamp_hours = hours).or_else(forgive)?;
        steered
    }

    /// A lamp is never switched while it warms up or cools down, which would shorten its life.
    fn steer(&mut self, link: &mut Pjlink<impl Read + Write>, now: Instant) -> Result<(), PjlinkError> {
        let power = link.power().inspect_err(|error| {
            self.status.power.take_if(|_| matches!(error, PjlinkError::Busy));
        })?;
        self.status.power = Some(power);
        if matches!(power, Power::On | Power::Warming) {
            self.lit_at = Some(now);
        }
        let cool_down = Duration::from_secs(self.projector.cool_down_s.into());
        let has_cooled = self.lit_at.is_none_or(|at| now >= at + cool_down);
        let is_due =
            if self.status.wanted_on { power == Power::Off && has_cooled } else { power == Power::On };
        if is_due {
            link.switch(self.status.wanted_on)?;
            self.status.power = Some(link.power()?);
        }
        Ok(())
    }

    fn judge_progress(&mut self, now: Instant) -> Duration {
        let (wanted, word) = if self.status.wanted_on { (Power::On, "on") } else { (Power::Off, "off") };
        if self.status.power == Some(wanted) {
            self.astray_since = None;
            self.status.set_fault(None);
            return SETTLED;
        }
        let own_time = Duration::from_secs((self.projector.warm_up_s + self.projector.cool_down_s).into());
        let is_overdue = now >= *self.astray_since.get_or_insert(now) + own_time + OVERDUE_AFTER;
        self.status.set_fault(is_overdue.then(|| (FaultKind::NotObeying, format!("does not switch {word}"))));
        if is_overdue { SETTLED } else { CHANGING }
    }

    fn note_failure(&mut self, error: &PjlinkError) -> Duration {
        self.failures = self.failures.saturating_add(1);
        let kind = match error {
            PjlinkError::Silent(_) => FaultKind::NotAnswering,
            PjlinkError::NeedsPassword | PjlinkError::WrongPassword => FaultKind::Password,
            _ => FaultKind::NotObeying,
        };
        let is_password = kind == FaultKind::Password;
        if is_password || self.status.power.is_none() || self.failures > FORGIVEN_FAILURES {
            self.status.power = None;
            self.status.set_fault(Some((kind, error.to_string())));
        }
        match self.failures {
            _ if is_password => LOCKED_OUT,
            ..=5 => CHANGING,
            _ => SETTLED,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives these answers in order, and keeps what it is sent.
    struct Script<'a>(&'a [u8], &'a mut Vec<u8>);

    impl Read for Script<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(buffer)
        }
    }

    impl Write for Script<'_> {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.1.write(bytes)
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    fn follower(cool_down_s: u32) -> Follower {
        let pjlink = ([127, 0, 0, 1], 4352).into();
        let projector = Projector { name: "left".to_owned(), pjlink, warm_up_s: 60, cool_down_s };
        Follower::new(projector, Some("JBMIAProjectorLink".to_owned()))
    }

    fn sent_for(follower: &mut Follower, answers: &str, wanted_on: bool, now: Instant) -> String {
        let mut sent = Vec::new();
        follower.call(Ok(Script(answers.as_bytes(), &mut sent)), wanted_on, now);
        String::from_utf8(sent).unwrap()
    }

    #[test]
    fn it_proves_the_password_and_reads_a_maker_that_bends_the_standard() {
        let mut follower = follower(0);
        let answers = "PJLINK 1 498e4a67\r\n%2POWR=1\r\n%1powr=1\r\n%1ERST=020010\r\n%1LAMP=1200 1 75 0\r\n";
        let sent = sent_for(&mut follower, answers, true, Instant::now());
        assert!(sent.starts_with("5d8409bc1c3fa39749434aa3a5c38682%1POWR ?\r%1ERST"), "{sent}");
        let ProjectorStatus { power, lamp_hours, warnings, errors, fault, .. } = follower.status;
        assert_eq!((power, lamp_hours, fault), (Some(Power::On), vec![1200, 75], None));
        assert_eq!([warnings, errors], [["filter"], ["lamp"]]);
    }

    #[test]
    fn a_lit_projector_must_make_sense_of_its_troubles_and_one_in_standby_need_not() {
        for (power, rest, is_faulty) in [
            (1, "", true),
            (1, "%1ERST=fine\r", true),
            (1, "%1ERST=000000\r%1LAMP=ERR1\r", false),
            (0, "", false),
        ] {
            let (mut follower, answers) = (follower(0), format!("PJLINK 0\r%1POWR={power}\r{rest}"));
            (0..2).for_each(|_| drop(sent_for(&mut follower, &answers, power == 1, Instant::now())));
            assert_eq!(follower.status.fault.is_some(), is_faulty, "{answers:?}");
        }
    }

    #[test]
    fn a_lamp_is_not_switched_while_it_warms_or_cools() {
        let (mut follower, start) = (follower(90), Instant::now());
        let mut switches = |power: u8, wanted_on: bool, second: u64| {
            let answers = format!("PJLINK 0\r%1POWR={power}\r");
            let sent = sent_for(&mut follower, &answers, wanted_on, start + Duration::from_secs(second));
            sent.contains(if wanted_on { "POWR 1" } else { "POWR 0" })
        };
        assert!(switches(0, true, 0));
        assert!(!switches(3, false, 1) && switches(1, false, 30));
        assert!(!switches(2, true, 31) && !switches(0, true, 119) && switches(0, true, 120));
    }

    #[test]
    fn one_missed_call_is_forgiven_and_a_projector_that_only_says_ok_is_found_out() {
        let (mut follower, start) = (follower(0), Instant::now());
        let mut fault_after = |answers: &str, second: u64| {
            sent_for(&mut follower, answers, true, start + Duration::from_secs(second));
            follower.status.fault_kind.zip(follower.status.fault.clone())
        };
        let stays_off = "PJLINK 0\r%1POWR=0\r%1POWR=OK\r%1POWR=0\r";
        assert_eq!((fault_after(stays_off, 0), fault_after("", 1)), (None, None));
        assert_eq!(
            fault_after("", 2).unwrap(),
            (FaultKind::NotAnswering, "is not answering (it hung up)".into())
        );
        assert_eq!(fault_after(stays_off, 239), None);
        assert_eq!(
            fault_after(stays_off, 240).unwrap(),
            (FaultKind::NotObeying, "does not switch on".into())
        );
    }
}
