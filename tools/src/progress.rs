//! Signs that long work is going on. They are drawn only when standard error is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A sign turns this often, however slow each step of its work is.
const TURN_EVERY: Duration = Duration::from_millis(200);

fn shown(bar: ProgressBar, template: &str, words: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are fixed");
    let bar = bar.with_style(style).with_message(words).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.force_draw();
        bar.enable_steady_tick(TURN_EVERY);
    }
    bar
}

/// Does work that has no steps to count, and says meanwhile what it is and how long it has taken.
pub fn during<T>(what: &'static str, work: impl FnOnce() -> T) -> T {
    let _spinner = shown(ProgressBar::new_spinner(), "{spinner} {msg}, for {elapsed} so far", what);
    work()
}

fn bar(count: u64, things: &'static str) -> ProgressBar {
    let template = "{spinner} {wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
    shown(ProgressBar::new(count), template, things)
}

pub(crate) fn ticks(count: u64) -> ProgressBar {
    bar(count, "ticks")
}

pub(crate) fn runs(count: u64) -> ProgressBar {
    bar(count, "runs")
}

pub(crate) fn seconds(count: u64) -> ProgressBar {
    bar(count, "seconds")
}

pub(crate) fn frames(count: u64) -> ProgressBar {
    bar(count, "frames")
}

pub(crate) fn sheets(count: u64) -> ProgressBar {
    bar(count, "sheets")
}
