//! Whole-wall tests, through the built binary wherever it can show the thing.

mod barrier;
mod commands;
mod curator;
mod harness;
mod lining_up;
mod live;
mod memory;
mod rehearsal;
mod same_hash;
mod seams;
