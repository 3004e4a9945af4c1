//! The hash commands.

mod browse;
mod fields;
mod table;

pub use table::COMMANDS;
