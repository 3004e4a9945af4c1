//! The commands, by group. Each group declares its commands in a `table` and implements them
//! beside it.

mod bitmap;
mod bloom;
mod cluster;
mod connection;
mod cuckoo;
pub mod expiration;
mod filters;
mod generic;
mod geo;
mod hash;
mod hyperloglog;
mod list;
pub mod numkeys;
mod pubsub;
pub mod random;
mod replication;
pub mod room;
mod scan;
mod scripting;
mod server;
mod set;
mod sorted_set;
mod stream;
mod string;
mod transactions;

use std::ops::Range;

pub(super) use self::cluster::Migration;
use super::command::Command;
use super::{Args, Call, Outcome, table};
use crate::resp::Reply;

/// The groups, under the names that COMMAND DOCS gives them. A name may come more than once.
#[rustfmt::skip]
pub const GROUPS: &[(&str, &[Command])] = &[
    ("string", string::COMMANDS),
    ("bitmap", bitmap::COMMANDS),
    ("generic", generic::COMMANDS),
    ("server", generic::DATABASE_COMMANDS),
    ("hash", hash::COMMANDS),
    ("list", list::COMMANDS),
    ("set", set::COMMANDS),
    ("sorted-set", sorted_set::COMMANDS),
    ("stream", stream::COMMANDS),
    ("bf", bloom::COMMANDS),
    ("cf", cuckoo::COMMANDS),
    ("geo", geo::COMMANDS),
    ("hyperloglog", hyperloglog::COMMANDS),
    ("scripting", scripting::COMMANDS),
    ("transactions", transactions::COMMANDS),
    ("pubsub", pubsub::COMMANDS),
    ("connection", connection::COMMANDS),
    ("connection", connection::CLIENT_COMMAND),
    ("generic", server::WAIT),
    ("server", server::COMMANDS),
    ("server", replication::COMMANDS),
    ("server", cluster::RESTORE_ASKING),
    ("generic", cluster::MIGRATE),
    ("cluster", cluster::COMMANDS),
    ("server", server::PERSISTENCE),
];

/// Turns an inclusive `start` and `stop`, which count from the end if negative, into the indexes
/// that they cover among `len` elements.
pub fn index_range(start: i64, stop: i64, len: usize) -> Range<usize> {
    let len = len as i64;
    let from_head = |index: i64| if index < 0 { index + len } else { index };
    let (start, stop) = (from_head(start).max(0), from_head(stop).min(len - 1));
    if start > stop { 0..0 } else { start as usize..stop as usize + 1 }
}

/// The HELP subcommand of any container, written from the declarations of its subcommands.
pub fn help(call: &mut Call, args: Args) -> Outcome {
    let container = table::find(args.all()[0]).unwrap_or(call.command);
    let mut lines =
        vec![format!("{} <subcommand> [<arg> [value] [opt] ...]. Subcommands are:", container.title())];
    for subcommand in table::subcommands(container) {
        let name = &subcommand.title()[container.name.len() + 1..];
        lines.push(format!("{name} {}", subcommand.syntax).trim_end().to_owned());
        lines.push(format!("    {}", subcommand.summary.en));
    }
    Ok(Reply::Array(lines.iter().map(|line| Reply::status(line)).collect()))
}
