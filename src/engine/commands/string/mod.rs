//! The string commands.

mod condition;
mod counters;
mod get_set;
mod increx;
mod lcs;
mod ranges;
mod table;

pub use table::COMMANDS;
