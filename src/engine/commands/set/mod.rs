//! The set commands.

mod algebra;
mod members;
mod table;

pub use table::COMMANDS;
