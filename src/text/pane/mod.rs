//! What the drawings say.

mod dict;
mod evict;
mod key;
mod operands;
mod packed;
mod server;
mod skiplist;
mod string;
mod ttl;
