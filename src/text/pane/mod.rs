//! What the drawings say.

mod evict;
mod key;
mod string;
mod ttl;
