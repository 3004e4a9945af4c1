//! The bitmap commands. A bitmap is a string, and bit 0 is the most significant bit of its first byte.

mod bitfield;
mod bitop;
mod bits;
mod table;

pub use table::COMMANDS;
