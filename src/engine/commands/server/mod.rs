//! Commands about the server as a whole.

mod config;
mod table;

pub use table::COMMANDS;
