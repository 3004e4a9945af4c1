//! What a client of a cluster does with MOVED and ASK.

use crate::base::Bytes;
use crate::engine::cluster::{Owners, Redirect};
use crate::engine::network::Port;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Routing {
    /// It shows the error, as plain `redis-cli` does.
    #[default]
    Off,
    /// It goes where it is sent and remembers nothing, as `redis-cli -c` does.
    Follow,
    /// It keeps a map of the slots and goes straight to the right node, as client libraries do.
    Cache,
}

/// The way that one command went.
#[derive(Clone, Debug)]
pub struct Trip {
    pub key: Bytes,
    pub first: Port,
    pub followed: Vec<Redirect>,
    /// The one that was left to the learner.
    pub refused: Option<Redirect>,
    /// The first word of the error that it ended in.
    pub error: Option<Bytes>,
}

#[derive(Clone, Debug, Default)]
pub struct Router {
    pub routing: Routing,
    /// Fetched when it is first needed, and again after each MOVED. ASK leaves it alone.
    pub(in crate::host) cache: Option<Owners>,
    /// The commands with keys since the routing was chosen, and the redirections among their replies.
    pub commands: u64,
    pub redirects: u64,
    /// Of the last command with a key.
    pub trip: Option<Trip>,
    /// Whether that was the last command of all.
    pub(in crate::host) is_trip_new: bool,
}
