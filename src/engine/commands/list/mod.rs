//! The list commands.

mod ends;
mod inside;
mod table;
mod waiting;

pub use table::COMMANDS;
