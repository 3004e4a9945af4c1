//! The data structures that hold the data. They know nothing of keys, commands or settings.
//!
//! Redis links its nodes with pointers. Here they live in copy-on-write [`pages`] and link by
//! number, so a structure of any size is copied in an instant.

pub mod arena;
pub mod dict;
mod element;
pub mod geohash;
pub mod hyperloglog;
pub mod intset;
pub mod jemalloc;
pub mod listpack;
pub mod packed;
pub mod pages;
pub mod quicklist;
pub mod skiplist;
pub mod slab;
pub mod timers;
pub mod ziplist;
