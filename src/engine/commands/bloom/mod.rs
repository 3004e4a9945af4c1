//! The Bloom filter commands.

mod add;
mod inspect;
mod table;

pub use table::COMMANDS;
