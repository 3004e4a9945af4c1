//! The commands for keys of any type, and for whole databases.

mod browse;
mod deadlines;
mod keys;
mod object;
mod payloads;
mod sort;
mod table;

pub use keys::del;
pub use payloads::{payload_of, restore};
pub use table::{COMMANDS, DATABASE_COMMANDS};
