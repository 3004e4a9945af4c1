//! Commands about the server as a whole.

mod catalogue;
mod config;
mod control;
mod debug;
pub mod digest;
mod docs;
mod info;
mod memory;
mod persistence;
mod slowlog;
mod table;

pub use catalogue::sort_destination;
pub use persistence::COMMANDS as PERSISTENCE;
pub use table::{COMMANDS, WAIT};
