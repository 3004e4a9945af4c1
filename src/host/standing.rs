//! How a client stands, be it the lab's or a real server's.

use crate::base::UnixMillis;
use crate::resp::Protocol;

/// What the prompt shows of a client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub db: usize,
    pub protocol: Protocol,
    pub in_transaction: bool,
    pub is_subscribed: bool,
    pub is_monitor: bool,
    pub is_blocked: bool,
    /// When its wait times out, if it is blocked and ever does.
    pub deadline: Option<UnixMillis>,
}

impl Standing {
    pub fn is_listening(&self) -> bool {
        self.is_subscribed || self.is_monitor
    }

    pub fn marks(&self) -> impl Iterator<Item = &'static str> + use<> {
        let states = [
            (self.in_transaction, "TX"),
            (self.is_subscribed, "subscribed"),
            (self.is_monitor, "monitor"),
            (self.is_blocked, "blocked"),
        ];
        states.into_iter().filter_map(|(holds, mark)| holds.then_some(mark))
    }
}
