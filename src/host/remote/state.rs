//! What the server holds for one connection, worked out from the commands that it has accepted.

use std::collections::BTreeSet;

use super::target::Setup;
use super::words::{self, is_any};
use crate::base::{Bytes, number};
use crate::resp::{Protocol, Reply, secret};

/// For channels, patterns and shard channels.
const PREFIXES: [&str; 3] = ["", "p", "s"];
/// RESP2 does not mark their replies as text to be shown unquoted.
const ANSWER_IN_PROSE: &str = "info, lolwut, client list, client info, cluster info, cluster nodes, memory doctor, \
    memory malloc-stats, latency doctor, latency graph, debug htstats, debug htstats-key";

/// All that is lost with the connection.
#[derive(Default)]
pub struct State {
    /// The commands queued since MULTI.
    pub transaction: Option<Vec<Vec<Bytes>>>,
    pub is_watching: bool,
    pub is_monitor: bool,
    subscriptions: [BTreeSet<Bytes>; 3],
    replies_are_off: bool,
    skips_next_reply: bool,
}

/// For the name of a command that subscribes or unsubscribes: to what, and whether it subscribes.
fn subscription(name: &[u8]) -> Option<(usize, bool)> {
    let name = name.get(..name.len().min(16))?.to_ascii_lowercase();
    let rest = name.strip_suffix(b"subscribe")?;
    let prefix = rest.strip_suffix(b"un").unwrap_or(rest);
    Some((PREFIXES.iter().position(|known| known.as_bytes() == prefix)?, prefix == rest))
}

/// The arguments for AUTH that a command logs in with.
pub fn login_in(args: &[Bytes]) -> Option<&[Bytes]> {
    match args {
        [_, login @ ..] if is_any(args, "auth") && !login.is_empty() => Some(login),
        _ if is_any(args, "hello") => {
            args.windows(3).find(|option| is_any(option, "auth")).map(|option| &option[1..])
        }
        _ => None,
    }
}

impl State {
    pub fn is_subscribed(&self) -> bool {
        self.subscriptions.iter().any(|names| !names.is_empty())
    }

    pub fn has_transaction(&self) -> bool {
        self.transaction.is_some() || self.is_watching
    }

    pub fn is_listening(&self) -> bool {
        self.is_monitor || self.is_subscribed()
    }

    /// Notes a command that is about to be sent, and says how many replies it will get.
    pub fn replies_due(&mut self, args: &[Bytes]) -> usize {
        let is_skipped = std::mem::take(&mut self.skips_next_reply);
        if self.transaction.is_some() {
            return usize::from(!self.replies_are_off && !is_skipped);
        }
        if is_any(args, "client reply on, client reply off, client reply skip") && args.len() == 3 {
            self.skips_next_reply = is_any(&args[2..], "skip");
            if !self.skips_next_reply {
                self.replies_are_off = is_any(&args[2..], "off");
            }
            return usize::from(is_any(&args[2..], "on"));
        }
        match subscription(&args[0]) {
            Some((kind, false)) if args.len() == 1 => self.subscriptions[kind].len().max(1),
            Some(_) => (args.len() - 1).max(1),
            // A second MONITOR is ignored.
            None if self.is_monitor && is_any(args, "monitor") => 0,
            None => usize::from((!self.replies_are_off && !is_skipped) || is_any(args, "reset")),
        }
    }

    /// Whether a reply came by itself, and is no answer to `asked`.
    pub fn is_message(&self, reply: &Reply, asked: &[Bytes], protocol: Protocol) -> bool {
        let kind = words::items(reply).first().and_then(words::bytes).unwrap_or_default();
        match reply {
            Reply::Push(_) => !kind.eq_ignore_ascii_case(&asked[0]),
            Reply::Array(_) => {
                protocol == Protocol::Resp2 && self.is_subscribed() && kind.ends_with(b"message")
            }
            Reply::Status(line) => self.is_monitor && line.first().is_some_and(u8::is_ascii_digit),
            _ => false,
        }
    }

    /// Notes the server's word that a subscription has begun or ended.
    pub fn note_message(&mut self, message: &Reply) {
        if let [name, channel] = &words::strings(message)[..]
            && let Some((kind, is_on)) = subscription(name)
        {
            let names = &mut self.subscriptions[kind];
            _ = if is_on { names.insert(channel.clone()) } else { names.remove(channel) };
        }
    }

    /// Notes a command's reply, and makes it fit to show.
    pub fn note_reply(&mut self, args: &[Bytes], reply: &mut Reply, setup: &mut Setup) {
        secret::hide_in_reply(&words::borrowed(args), reply);
        match (&mut *reply, &mut self.transaction) {
            (Reply::Error(error), _) if !error.starts_with(b"EXECABORT") => {}
            (Reply::Status(status), Some(queued)) if **status == *b"QUEUED" => queued.push(args.into()),
            (reply, Some(_)) if is_any(args, "exec, discard") => {
                self.is_watching = false;
                if let (Some(queued), Reply::Array(replies)) = (self.transaction.take(), reply) {
                    queued.iter().zip(replies).for_each(|(args, reply)| self.note_reply(args, reply, setup));
                }
            }
            (Reply::Bulk(text), _) if is_any(args, ANSWER_IN_PROSE) => *reply = Reply::Verbatim(text.clone()),
            _ if subscription(&args[0]).is_some() => self.note_message(reply),
            _ => self.note_success(args, setup),
        }
    }

    fn note_success(&mut self, args: &[Bytes], setup: &mut Setup) {
        if let Some(login) = login_in(args) {
            setup.login = login.into();
        }
        match (&args[0].to_ascii_lowercase()[..], &args[1..]) {
            (b"select", [db]) => setup.db = number::parse_int(db).unwrap_or(0) as usize,
            (b"hello", [version, options @ ..]) => {
                setup.protocol = if **version == *b"3" { Protocol::Resp3 } else { Protocol::Resp2 };
                let name = options.windows(2).find(|option| is_any(option, "setname"));
                setup.name = name.map(|option| option[1].clone()).or(setup.name.take());
            }
            (b"client", [_, name]) if is_any(args, "client setname") => setup.name = Some(name.clone()),
            (b"readonly", _) => setup.is_read_only = true,
            (b"readwrite", _) => setup.is_read_only = false,
            (b"multi", _) => self.transaction = Some(Vec::new()),
            (b"watch", _) => self.is_watching = true,
            (b"unwatch", _) => self.is_watching = false,
            (b"monitor", _) => self.is_monitor = true,
            (b"reset", _) => (*self, *setup) = Default::default(),
            _ => {}
        }
    }
}
