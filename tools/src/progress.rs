//! A progress bar, drawn only when standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) fn ticks(count: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} ticks, {eta} left");
    ProgressBar::new(count)
        .with_style(style.expect("the template is fixed"))
        .with_finish(ProgressFinish::AndClear)
}
