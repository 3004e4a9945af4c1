//! The two records of commands: the live feed of MONITOR, and the slow log.

use std::collections::{BTreeSet, VecDeque};
use std::io::Write;

use super::command::{Command, Flags};
use super::{ClientId, Engine};
use crate::base::{Bytes, UnixMillis};
use crate::resp::Reply;

const REDACTED: &[u8] = b"(redacted)";
const SECRET_SETTINGS: [&str; 5] =
    ["requirepass", "masterauth", "masteruser", "tls-key-file-pass", "tls-client-key-file-pass"];

pub type Monitors = BTreeSet<ClientId>;

#[derive(Clone, Debug, Default)]
pub struct SlowLog {
    /// The newest first.
    pub entries: VecDeque<SlowCommand>,
    next_id: u64,
}

#[derive(Clone, Debug)]
pub struct SlowCommand {
    pub id: u64,
    pub at: UnixMillis,
    /// Modelled from the work done.
    pub micros: u64,
    /// Cut short, if they were many or long.
    pub args: Vec<Bytes>,
    pub address: String,
    pub client_name: Bytes,
}

impl Engine {
    #[cold]
    pub(super) fn feed_monitors(&mut self, id: ClientId, command: &Command, args: &[&[u8]]) {
        if command.flags.contains(Flags::ADMIN) {
            return;
        }
        let (client, now) = (&self.state.clients[id], self.state.now);
        let source = if self.in_script { "lua" } else { &client.address };
        let mut line = format!("{}.{:03}000 [{} {source}]", now / 1000, now % 1000, client.db).into_bytes();
        for arg in without_secrets(command, args) {
            line.push(b' ');
            quote(arg, &mut line);
        }
        self.undelivered_bytes += line.len();
        let line = Reply::Status(line.into());
        for monitor in self.state.monitors.clone() {
            self.push_to(monitor, line.clone());
        }
    }

    #[cold]
    pub(super) fn log_slow(&mut self, id: ClientId, command: &Command, args: &[&[u8]], micros: u64) {
        if command.flags.contains(Flags::SKIP_SLOWLOG) {
            return;
        }
        let stats = self.state.stats.of_command(command.id);
        stats.slow_calls += 1;
        stats.slow_micros += micros;
        stats.slowest_micros = stats.slowest_micros.max(micros);

        let (config, client, log) = (&self.state.config, &self.state.clients[id], &mut self.state.slow_log);
        let shorten = |arg: &[u8]| match arg.split_at_checked(config.slowlog_arg_bytes) {
            Some((kept, cut @ [_, ..])) => {
                [kept, format!("... ({} more bytes)", cut.len()).as_bytes()].concat().into()
            }
            _ => Bytes::new(arg),
        };
        let kept = if args.len() > config.slowlog_args { config.slowlog_args - 1 } else { args.len() };
        let mut shown: Vec<Bytes> =
            without_secrets(command, &args[..kept]).into_iter().map(shorten).collect();
        shown.extend(
            (kept < args.len()).then(|| format!("... ({} more arguments)", args.len() - kept).into()),
        );
        log.entries.push_front(SlowCommand {
            id: log.next_id,
            at: self.state.now,
            micros,
            args: shown,
            address: client.address.clone(),
            client_name: client.name.clone(),
        });
        log.next_id += 1;
        log.entries.truncate(config.slowlog_len);
    }
}

fn without_secrets<'a>(command: &Command, args: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let follows =
        |at: usize, by: usize, word: &str| at > by && args[at - by].eq_ignore_ascii_case(word.as_bytes());
    let is_secret = |at: usize| match command.name {
        "auth" => at > 0,
        "hello" => follows(at, 1, "auth") || follows(at, 2, "auth"),
        "migrate" => at > 6 && (follows(at, 1, "auth") || follows(at, 1, "auth2") || follows(at, 2, "auth2")),
        "config|set" => at % 2 == 1 && SECRET_SETTINGS.iter().any(|name| follows(at, 1, name)),
        _ => false,
    };
    args.iter().enumerate().map(|(at, arg)| if is_secret(at) { REDACTED } else { arg }).collect()
}

/// Writes an argument in double quotes, in the escapes that a typed line may use.
fn quote(arg: &[u8], line: &mut Vec<u8>) {
    line.push(b'"');
    for byte in arg {
        match byte {
            b'\'' => line.push(*byte),
            0x07 => line.extend(b"\\a"),
            0x08 => line.extend(b"\\b"),
            _ => _ = write!(line, "{}", byte.escape_ascii()),
        }
    }
    line.push(b'"');
}
