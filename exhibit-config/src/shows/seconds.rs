//! Lengths of time as people type them.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Deserialize;

/// The longest that any time in a show may be.
const MAX_S: f32 = 6.0 * 3600.0;

/// A length of time, in seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Seconds(pub f32);

impl JsonSchema for Seconds {
    fn schema_name() -> Cow<'static, str> {
        "Seconds".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": ["number", "string"], "description": "Such as 90, 1:30 or 1m 30s."})
    }
}

impl TryFrom<String> for Seconds {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let text: String = typed.to_lowercase().split_whitespace().collect();
        let shown: String = typed.escape_debug().take(40).collect();
        let words: Vec<&str> = typed.split_whitespace().collect();
        let is_digit = |letter: char| letter.is_ascii_digit();
        let has_split_number =
            words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit));
        let seconds = if text.contains(':') { on_a_clock(&text) } else { with_units(&text) };
        match seconds.filter(|_| !has_split_number) {
            Some(seconds) if seconds <= MAX_S => Ok(Self(seconds)),
            Some(_) => Err(format!("`{shown}` is over the limit of 6 hours")),
            None => Err(format!("`{shown}` is not a length of time such as 90, 1:30 or 1m 30s")),
        }
    }
}

fn number(text: &str) -> Option<f32> {
    text.chars().all(|letter| letter.is_ascii_digit() || letter == '.').then(|| text.parse().ok())?
}

/// 1:30, or 0:01:30.
fn on_a_clock(text: &str) -> Option<f32> {
    let parts: Vec<f32> = text.split(':').map(number).collect::<Option<_>>()?;
    let is_sound = parts.len() <= 3 && parts[1..].iter().all(|&part| part < 60.0);
    is_sound.then(|| parts.iter().fold(0.0, |sum, part| sum * 60.0 + part))
}

/// 90, 90s, 2 minutes, or 1m30s.
fn with_units(text: &str) -> Option<f32> {
    let (mut rest, mut seconds) = (text, None);
    while !rest.is_empty() {
        let (count, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let unit;
        (unit, rest) =
            after.split_at(after.find(|letter: char| !letter.is_alphabetic()).unwrap_or(after.len()));
        let unit_s = match unit {
            // 1h30 does not mean 30 seconds.
            "" if seconds.is_some_and(|before| before >= 3600.0) => return None,
            "" | "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
            "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
            "h" | "hr" | "hour" | "hours" => 3600.0,
            _ => return None,
        };
        seconds = Some(seconds.unwrap_or(0.0) + number(count)? * unit_s);
    }
    seconds
}

/// Such as 1:30.
pub fn minutes_and_seconds(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
