//! What the tests need to talk to a server from outside, as any client would.
//!
//! Nothing here uses the redlab library: a fault in its codec must not hide itself.

pub mod cluster;
pub mod command;
pub mod connection;
pub mod held_clock;
pub mod reply;
pub mod rules;
pub mod samples;
pub mod script;
pub mod server;
pub mod session;
pub mod transcript;
