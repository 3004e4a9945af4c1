//! Commands about the connection that sends them, and about other connections.

mod session;
mod table;

pub use table::COMMANDS;
