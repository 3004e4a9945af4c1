//! What touches the world: the clock, files and sockets.

pub mod server;
