//! The cuckoo filter commands.

mod edit;
mod inspect;
mod table;

pub use table::COMMANDS;
