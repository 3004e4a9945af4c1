//! Commands about the connection that sends them, and about other connections.

mod client_table;
mod options;
mod others;
mod session;
mod table;
mod tracking;

pub use client_table::CLIENT_COMMAND;
pub use table::COMMANDS;
