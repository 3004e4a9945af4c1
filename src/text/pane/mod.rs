//! What the drawings say.

mod dict;
mod disk;
mod evict;
mod filter;
mod geo;
mod hyperloglog;
mod key;
mod operands;
mod packed;
mod server;
mod skiplist;
mod stream;
mod string;
mod ttl;
mod why;
