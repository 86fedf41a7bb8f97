//! Opening hours, in the coordinator's local time.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MINUTES_A_DAY: u16 = 24 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Day {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
    /// Every day that is not named.
    Daily,
}

/// Such as "09:30-17:00", or "closed". An end that is not after the start falls on the next day.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Span(Option<[u16; 2]>);

/// The minutes since midnight of a time such as 9:30, 09.30 or 21.
pub fn minute_of_day(text: &str) -> Option<u16> {
    let (hour, minute) = text.trim().split_once([':', '.']).unwrap_or((text.trim(), "00"));
    let (hour, minutes): (u8, u8) = (hour.parse().ok()?, minute.parse().ok()?);
    Some(u16::from(hour) * 60 + u16::from(minutes))
        .filter(|total| minute.len() == 2 && minutes < 60 && *total <= MINUTES_A_DAY)
}

impl TryFrom<String> for Span {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if models::names::same(text.trim(), "closed") {
            return Ok(Self(None));
        }
        let ends = text
            .split_once(['-', '–'])
            .and_then(|(from, to)| Some([minute_of_day(from)?, minute_of_day(to)?]));
        let cause = || {
            format!(
                "`{}` is not `closed` or hours such as 09:30-17:00, on the 24-hour clock",
                text.escape_debug()
            )
        };
        ends.map(|ends| Self(Some(ends))).ok_or_else(cause)
    }
}

impl From<Span> for String {
    fn from(Span(ends): Span) -> Self {
        ends.map_or("closed".to_owned(), |ends| {
            ends.map(|at| format!("{:02}:{:02}", at / 60, at % 60)).join("-")
        })
    }
}

/// With no days at all, the wall is always open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hours(BTreeMap<Day, Span>);

impl Hours {
    /// `weekday` is 0 on Monday.
    pub fn is_open(&self, weekday: u8, minute: u16) -> bool {
        let on = |weekday: u8| {
            let named = self.0.iter().find(|(day, _)| **day as u8 == weekday % 7).map(|(_, span)| span);
            let [from, to] = named.or(self.0.get(&Day::Daily))?.0?;
            Some(from..if to > from { to } else { to + MINUTES_A_DAY })
        };
        self.0.is_empty()
            || on(weekday).is_some_and(|today| today.contains(&minute))
            || on(weekday + 6).is_some_and(|yesterday| yesterday.contains(&(minute + MINUTES_A_DAY)))
    }
}
