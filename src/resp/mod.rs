//! Replies, the wire codec, and splitting a typed line.

mod encode;
mod line;
mod reply;
mod request;
pub mod secret;

pub use line::{UnbalancedQuotes, Words, lend};
pub use reply::{Protocol, Reply};
pub use request::{Allowance, ProtocolError, RequestParser};
