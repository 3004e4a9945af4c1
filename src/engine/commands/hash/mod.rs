//! The hash commands.

mod browse;
mod combined;
mod deadlines;
mod fields;
mod reader;
mod table;

pub use table::COMMANDS;
