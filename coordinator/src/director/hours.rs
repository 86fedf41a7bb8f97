//! When the wall is open, and keeping it open later.

use jiff::civil::Time;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::undo::Action;
use super::{Clock, Confirmation, Director, RequestError};

/// A time of day that passed less than this long ago is a slip, and does not mean tomorrow.
const JUST_PAST: SignedDuration = SignedDuration::from_hours(6);
/// The hour at which the Stay open sheet starts, for most of the day.
const USUAL_END_HOUR: i8 = 22;

/// The next moment at which the clock shows `text`.
fn next_occurrence(text: &str, now: &ZonedDateTime) -> Result<ZonedDateTime, String> {
    let minute = exhibit_config::minute_of_day(text).ok_or("expected a time such as 22:30")?;
    let time = Time::midnight() + SignedDuration::from_mins(minute.into());
    let find = || -> Result<(ZonedDateTime, ZonedDateTime), jiff::Error> {
        let today = now.with().time(time).build()?;
        Ok(if today > *now { (today.yesterday()?, today) } else { (today.clone(), today.tomorrow()?) })
    };
    let (last, next) = find().map_err(|error| error.to_string())?;
    if now.duration_since(&last) < JUST_PAST {
        return Err(format!("{} has just passed: it is {} now", hh_mm(&last), hh_mm(now)));
    }
    Ok(next)
}

fn hh_mm(moment: &ZonedDateTime) -> String {
    moment.strftime("%H:%M").to_string()
}

/// What the museum's clocks show at a moment that is given in seconds since 1970.
pub(super) fn time_of_day(second: Option<i64>, clock: &Clock) -> Option<String> {
    Some(hh_mm(&Timestamp::from_second(second?).ok()?.to_zoned_datetime(clock.local.time_zone().clone())))
}

/// A time that Stay open would accept for the rest of this hour.
pub(super) fn suggested_end(now: &ZonedDateTime) -> String {
    let hour = if (5..USUAL_END_HOUR).contains(&now.hour()) { USUAL_END_HOUR } else { (now.hour() + 2) % 24 };
    format!("{hour:02}:00")
}

impl Director {
    pub(super) fn is_open(&self, local: &ZonedDateTime) -> bool {
        let minute = local.hour() as u16 * 60 + local.minute() as u16;
        self.exhibit.hours.is_open(local.weekday().to_monday_zero_offset() as u8, minute)
            || self
                .user_data
                .settings
                .stay_open_until
                .is_some_and(|until| local.timestamp().as_second() < until)
    }

    /// Whether the wall is open now, or will be within this many seconds.
    pub fn opens_within(&self, seconds: u32, local: &ZonedDateTime) -> bool {
        // Hours are kept to the minute, so these steps miss no opening.
        let mut ahead = (0..seconds).step_by(60).chain([seconds]);
        ahead.any(|seconds| self.is_open(&local.saturating_add(SignedDuration::from_secs(seconds.into()))))
    }

    /// Keeps the wall open until a time of day or, with `None`, goes back to the exhibit's hours.
    pub fn stay_open(&mut self, until: Option<&str>, clock: &Clock) -> Result<Confirmation, RequestError> {
        let until =
            until.map(|text| next_occurrence(text, &clock.local)).transpose().map_err(RequestError::Bad)?;
        let (name, message) = match &until {
            Some(until) => {
                let day = if until.date() == clock.local.date() { "today" } else { "tomorrow" };
                let time = hh_mm(until);
                let message =
                    format!("The wall stays open until {time} {day}, and then keeps its usual hours.");
                (format!("Stay open until {time}"), message)
            }
            None => ("Usual hours".to_owned(), "The wall keeps its usual hours.".to_owned()),
        };
        let second = until.map(|until| until.timestamp().as_second());
        self.perform(Action::named(name), clock.now, |user_data, _| {
            user_data.settings.stay_open_until = second
        })?;
        Ok(Confirmation::immediate(message))
    }
}
