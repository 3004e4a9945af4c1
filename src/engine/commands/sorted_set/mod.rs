//! The sorted-set commands.

mod add;
mod bounds;
mod combine;
mod members;
mod pop;
mod ranges;
mod table;

pub(super) use add::{AddOptions, add};
pub use table::COMMANDS;

use crate::engine::{Call, Slot};
use crate::resp::Reply;
use crate::value::ZSet;
use crate::value::zset::Entry;

fn entries_reply(entries: impl Iterator<Item = Entry>, with_scores: bool) -> Reply {
    if with_scores {
        Reply::Pairs(entries.map(|(member, score)| (Reply::Bulk(member), Reply::Double(score))).collect())
    } else {
        Reply::bulks(entries.map(|(member, _)| member))
    }
}

/// Ends a STORE command with these members, which must be distinct.
pub(super) fn store(call: &mut Call, key: &[u8], entries: Vec<Entry>, action: &'static str) -> Reply {
    let count = entries.len();
    let result = call.with_env(key, |_, env| ZSet::from_entries(entries, env));
    call.store_result(key, result, action);
    Reply::count(count)
}

/// A member's score, if both the key and the member exist.
pub(super) fn score(call: &mut Call, slot: Option<Slot<ZSet>>, member: &[u8]) -> Option<f64> {
    call.edit(slot?, |zset, env| zset.score(member, env))
}
