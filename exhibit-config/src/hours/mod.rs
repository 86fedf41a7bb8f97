//! Opening hours, in the coordinator's local time.

mod typed;

use std::collections::BTreeMap;

use models::{Faults, KeyPath};
use serde::{Deserialize, Serialize};
pub use typed::minute_of_day;
pub(crate) use typed::time_of_day;

use crate::short_or_long::ShortOrLong;

const MINUTES_A_DAY: u16 = 24 * 60;

/// A key of the stored hours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Day {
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

const WEEK: [(Day, &str); 7] = [
    (Day::Monday, "Monday"),
    (Day::Tuesday, "Tuesday"),
    (Day::Wednesday, "Wednesday"),
    (Day::Thursday, "Thursday"),
    (Day::Friday, "Friday"),
    (Day::Saturday, "Saturday"),
    (Day::Sunday, "Sunday"),
];

/// The minutes since midnight at which one day opens and closes, or `None` if it is closed. An end that
/// is not after the start falls on the next day. It is stored as "09:30-17:00", always on the 24-hour clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Span(Option<[u16; 2]>);

impl Span {
    const CLOSED: Self = Self(None);
    const ALL_DAY: Self = Self(Some([0, MINUTES_A_DAY]));
}

impl TryFrom<String> for Span {
    type Error = String;

    fn try_from(stored: String) -> Result<Self, String> {
        match stored.split_once('-').map(|(from, to)| (minute_of_day(from), minute_of_day(to))) {
            Some((Some(from), Some(to))) => Ok(Self(Some([from, to]))),
            _ if stored == "closed" => Ok(Self::CLOSED),
            _ => Err(format!("`{}` is not a span of hours", stored.escape_debug())),
        }
    }
}

impl From<Span> for String {
    fn from(Span(ends): Span) -> Self {
        match ends {
            Some(ends) => ends.map(on_24_hour_clock).join("-"),
            None => "closed".to_owned(),
        }
    }
}

/// When the wall is open, for each day of the week. A `weekday` is 0 on Monday.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hours(BTreeMap<Day, Span>);

impl Hours {
    /// A day that is not named is closed if other days have hours, and open all day if they are only closed.
    fn span(&self, weekday: u8) -> Span {
        match self.0.get(&WEEK[usize::from(weekday % 7)].0).or(self.0.get(&Day::Daily)) {
            Some(span) => *span,
            None if self.0.values().all(|span| *span == Span::CLOSED) => Span::ALL_DAY,
            None => Span::CLOSED,
        }
    }

    pub fn is_open(&self, weekday: u8, minute: u16) -> bool {
        let covers = |weekday: u8, minute: u16| match self.span(weekday).0 {
            Some([from, to]) => (from..if to > from { to } else { to + MINUTES_A_DAY }).contains(&minute),
            None => false,
        };
        covers(weekday, minute) || covers(weekday + 6, minute + MINUTES_A_DAY)
    }

    /// Each day's name and its hours in words, from Monday.
    pub fn week(&self) -> [(&'static str, String); 7] {
        std::array::from_fn(|weekday| {
            let span = self.span(weekday as u8);
            let words = match span.0 {
                _ if span == Span::ALL_DAY => "open all day".to_owned(),
                Some([from, to]) if to <= from && to > 0 => format!("{} the next day", String::from(span)),
                _ => String::from(span),
            };
            (WEEK[weekday].1, words)
        })
    }
}

/// Minutes since midnight, written as 14:30 is.
pub(crate) fn on_24_hour_clock(minute: u16) -> String {
    format!("{:02}:{:02}", minute / 60, minute % 60)
}

/// For each day from Monday, whether a text such as `weekends` or `tue-fri` names it.
pub(crate) fn weekdays(text: &str) -> Result<[bool; 7], String> {
    let named = typed::days(text)?;
    Ok(WEEK.map(|(day, _)| named.contains(&day) || named.contains(&Day::Daily)))
}

/// The hours of every day, or hours by day.
pub(crate) type HoursFile = ShortOrLong<String, BTreeMap<String, String>>;

/// A key that names fewer days holds over one that names more, as `friday` does over `monday-friday`.
pub(crate) fn build(file: Option<&HoursFile>, faults: &mut Faults) -> Hours {
    let at = KeyPath::to("hours");
    let entries: Vec<(KeyPath, &str, &String)> = match file {
        None => Vec::new(),
        Some(ShortOrLong::Short(span)) => vec![(at, "daily", span)],
        Some(ShortOrLong::Long(by_day)) => {
            by_day.iter().map(|(days, span)| (at.key(days), &**days, span)).collect()
        }
    };
    let mut chosen: BTreeMap<Day, (usize, Span)> = BTreeMap::new();
    for (at, days, span) in entries {
        let (days, span) = (
            faults.ok_or_add(at.clone(), typed::days(days)),
            faults.ok_or_add(at.clone(), typed::span(span)),
        );
        let (Some(days), Some(span)) = (days, span) else { continue };
        for &day in &days {
            match chosen.get(&day) {
                Some(&(breadth, other)) if breadth == days.len() && other != span => {
                    faults.add(at.clone(), format!("{day:?} is given two sets of hours"));
                }
                Some(&(breadth, _)) if breadth < days.len() => {}
                _ => drop(chosen.insert(day, (days.len(), span))),
            }
        }
    }
    Hours(chosen.into_iter().map(|(day, (_, span))| (day, span)).collect())
}
