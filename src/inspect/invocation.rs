//! A command as a client sent it, and what kind of question it asks.

use crate::base::Bytes;
use crate::engine::command::Command;
use crate::engine::{ClientId, Event};

#[derive(Clone, Copy, Debug)]
pub struct Invocation<'a> {
    pub client: ClientId,
    pub db: usize,
    pub command: &'static Command,
    pub args: &'a [Bytes],
}

impl<'a> Invocation<'a> {
    pub fn of(event: &'a Event) -> Option<Self> {
        let Event::Started { client, db, command, args } = event else { return None };
        Some(Self { client: *client, db: *db, command, args })
    }

    /// Whether a sorted-set command counts from the highest score. `None` if it does not count.
    pub(super) fn counts_from_highest(&self) -> Option<bool> {
        match self.command.name {
            "zrange" => Some(self.args.iter().skip(4).any(|arg| arg.eq_ignore_ascii_case(b"rev"))),
            "zrank" | "zrangebyscore" | "zrangebylex" | "zremrangebyrank" => Some(false),
            name => name.starts_with("zrev").then_some(true),
        }
    }
}

/// `INTER`, `UNION` or `DIFF`, in lower case, if the command is that for sets or sorted sets.
pub(super) fn set_operation(command: &Command) -> Option<&'static str> {
    let is_named = |word: &&str| command.name[1..].starts_with(word);
    ["inter", "union", "diff"]
        .into_iter()
        .find(is_named)
        .filter(|_| matches!(command.group, "set" | "sorted-set"))
}

/// Whether a command makes one result out of several keys.
pub fn combines(command: &Command) -> bool {
    command.name == "bitop" || set_operation(command).is_some()
}
