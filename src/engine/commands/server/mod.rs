//! Commands about the server as a whole.

mod catalogue;
mod config;
mod control;
mod debug;
mod docs;
mod getkeys;
mod htstats;
mod info;
mod memory;
mod persistence;
mod slowlog;
mod table;

pub use persistence::COMMANDS as PERSISTENCE;
pub use table::{COMMANDS, WAIT};
