//! The shows that start by themselves: on the timetable, and when the wall is left alone.

use std::time::{Duration, Instant};

use exhibit_config::{Bundle, SCHOOL_RULES};
use models::{SpeciesId, names};

use super::Starter;
use crate::director::{Clock, Director, PadSession};

/// A timetabled show waits this long for a wall that is opening or recovering.
const LATEST_START_S: i8 = 15;

impl Director {
    /// A visitor has moved a pad or touched a screen. A show that yields ends.
    pub fn note_visitor(&mut self, now: Instant) {
        let playing = self.shows.playing.as_ref();
        if playing
            .is_some_and(|playing| playing.performance.show.yields || playing.starter == Starter::Idleness)
        {
            self.end_show();
        }
        self.note_activity(now);
    }

    /// Somebody is using the wall, so the wait for the idle show starts again.
    pub(in crate::director) fn note_activity(&mut self, now: Instant) {
        self.shows.last_busy = Some(now);
    }

    pub(super) fn run_unattended_shows(&mut self, running: bool, clock: &Clock) {
        if running {
            self.start_timetabled_show(clock);
        }
        let Some(idle) = self.exhibit.programme.when_idle.clone() else { return };
        if !self.suits_idle_show(clock) {
            if self.shows.playing.as_ref().is_some_and(|playing| playing.starter == Starter::Idleness) {
                self.end_show();
            }
        } else if running && !self.show_is_running() {
            let since = *self.shows.last_busy.get_or_insert(clock.now);
            if clock.now < since + Duration::from_secs_f32(idle.after_s) {
                return;
            }
            self.start_unattended(&idle.show, Starter::Idleness);
        }
        self.note_activity(clock.now);
    }

    fn start_timetabled_show(&mut self, Clock { local, .. }: &Clock) {
        let (day, minute) = (
            local.weekday().to_monday_zero_offset() as usize,
            local.hour() as u16 * 60 + local.minute() as u16,
        );
        let due = self.exhibit.programme.timetable.iter().find(|it| it.minute == minute && it.days[day]);
        let Some(name) = due.map(|showing| showing.show.clone()) else { return };
        let is_new =
            self.shows.last_timetabled.replace((local.date(), minute)) != Some((local.date(), minute));
        let is_free = self.shows.playing.as_ref().is_none_or(|playing| playing.starter == Starter::Idleness)
            && self.staff_view().pattern.is_none();
        if is_new && is_free && local.second() < LATEST_START_S {
            self.start_unattended(&name, Starter::Timetable);
        }
    }

    fn start_unattended(&mut self, name: &str, starter: Starter) {
        if let Err(cause) = self.exhibit.show(name).cloned().and_then(|show| self.begin_show(show, starter)) {
            log::info!("{cause}");
        }
    }

    /// Whether the wall is an ordinary tank that nobody is using.
    fn suits_idle_show(&self, clock: &Clock) -> bool {
        let view = self.staff_view();
        self.halt(clock).is_none()
            && !self.is_quiet()
            && view.pattern.is_none()
            && view.xray.is_none()
            && self.offsets.at(clock.now) == [0.0; 3]
            && self.spotlights.is_empty()
            && !self.pad_sessions.iter().any(PadSession::is_playing)
            && self.school_keeps_its_rules()
    }

    /// False if staff have turned one of the school's three rules down by half or more, as the presets `swarm`,
    /// `mill` and `scatter` do. The tour would then describe a school that is not there.
    fn school_keeps_its_rules(&self) -> bool {
        let weight = |bundle: &Bundle, name: &str| {
            let school = SpeciesId::named(bundle.visitors.school.as_ref()?, &bundle.species).ok()?;
            Some(bundle.species[school.index()].rules().find(|rule| names::same(&rule.name, name))?.weight)
        };
        SCHOOL_RULES.iter().all(|name| {
            let weights = weight(&self.target.wanted, name).zip(weight(&self.target.normal, name));
            weights.is_none_or(|(now, usual)| now > usual / 2.0)
        })
    }
}
