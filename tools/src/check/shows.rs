//! What `check` says of an exhibit's shows.

use std::fmt;

use exhibit_config::{Bundle, Showing, minutes_and_seconds};
use serde::Serialize;

const DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/// One show, and when it starts by itself.
#[derive(Serialize)]
pub(super) struct ShowDescription {
    name: String,
    seconds: f32,
    steps: usize,
    starts: Vec<String>,
    /// Why any of its cues cannot be done here.
    left_out: Vec<String>,
}

pub(super) fn describe(bundle: &Bundle) -> Vec<ShowDescription> {
    let programme = &bundle.programme;
    let described = bundle.shows().map(|show| {
        let timetabled = programme.timetable.iter().filter(|showing| showing.show == show.name);
        let idle = programme.when_idle.iter().filter(|idle| idle.show == show.name);
        let idle = idle.map(|idle| format!("after {} left alone", minutes_and_seconds(idle.after_s)));
        ShowDescription {
            name: show.name.clone(),
            seconds: show.lasts_s,
            steps: show.steps().count(),
            starts: timetabled.map(|showing| in_words(showing, bundle)).chain(idle).collect(),
            left_out: coordinator::left_out_of_show(show, bundle).into_iter().collect(),
        }
    });
    described.collect()
}

fn in_words(showing: &Showing, bundle: &Bundle) -> String {
    let is_on = |day: &u8| showing.days[usize::from(*day)] && bundle.hours.is_open(*day, showing.minute);
    let days: Vec<&str> = (0..7).filter(is_on).map(|day| DAYS[usize::from(day)]).collect();
    match days.len() {
        0 => format!("at {}, WHEN THE WALL IS CLOSED", showing.time()),
        7 => format!("at {} daily", showing.time()),
        _ => format!("at {} on {}", showing.time(), days.join(" ")),
    }
}

impl fmt::Display for ShowDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.steps {
            0 => write!(f, "{}, {} long", self.name, minutes_and_seconds(self.seconds))?,
            steps => write!(f, "{}, in {steps} steps", self.name)?,
        }
        self.starts.iter().try_for_each(|start| write!(f, "; {start}"))?;
        if !self.left_out.is_empty() {
            write!(f, "; part is left out, because {}", self.left_out.join(", and "))?;
        }
        Ok(())
    }
}
