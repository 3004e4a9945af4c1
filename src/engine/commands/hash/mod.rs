//! The hash commands.

mod browse;
mod combined;
mod deadlines;
mod fields;
mod reader;
mod table;

pub(super) use reader::read_one;
pub use table::COMMANDS;
