//! Whole-wall tests, through the built binary wherever it can show the thing.

mod commands;
mod harness;
mod live;
mod memory;
mod rehearsal;
mod same_hash;
mod seams;
