//! A command as tests write it: who sends it, its arguments, and how its reply is compared.

use super::reply::quoted;
use super::rules::{Rule, Rules};

/// Who speaks when a line names no client.
pub const FIRST_CLIENT: char = 'A';

/// Commands whose first argument is a subcommand.
const CONTAINERS: [&str; 13] = [
    "acl", "client", "cluster", "command", "config", "function", "memory", "object", "pubsub", "script",
    "slowlog", "xgroup", "xinfo",
];

#[derive(Clone, Debug)]
pub struct Command {
    pub client: char,
    /// Never empty. An argument such as `&B` stands for the ID of client B.
    pub args: Vec<Vec<u8>>,
    pub rules: Rules,
}

impl Command {
    pub fn new(client: char, args: &[&[u8]]) -> Self {
        Self { client, args: args.iter().map(|arg| arg.to_vec()).collect(), rules: Rules::default() }
    }

    pub fn with(mut self, rule: Rule) -> Self {
        self.rules.add(rule);
        self
    }

    /// Reads a line in redis-cli's quoting, where unquoted words such as `~sorted` are rules.
    pub fn parse(client: char, line: &str) -> Result<Self, String> {
        let mut command = Self::new(client, &[]);
        let mut rest = line.trim();
        while !rest.is_empty() {
            if rest.starts_with(['"', '\'']) {
                command.args.push(take_quoted(&mut rest)?);
            } else {
                let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
                if Rule::starts(word) {
                    command.rules.add(word.parse()?);
                } else {
                    command.args.push(word.into());
                }
                rest = after;
            }
            rest = rest.trim_start();
        }
        if command.args.is_empty() {
            return Err("no command".into());
        }
        Ok(command)
    }

    /// The name as COMMAND LIST has it: `get`, `object|encoding`.
    pub fn name(&self) -> String {
        let word = |arg: &[u8]| String::from_utf8_lossy(arg).to_lowercase();
        let name = word(&self.args[0]);
        match self.args.get(1) {
            Some(sub) if CONTAINERS.contains(&name.as_str()) => format!("{name}|{}", word(sub)),
            _ => name,
        }
    }

    /// The argument at `index`; empty if there is none.
    pub fn arg(&self, index: usize) -> &[u8] {
        self.args.get(index).map_or(&[], Vec::as_slice)
    }

    pub fn has_option(&self, option: &str) -> bool {
        let mut args = self.args.iter().skip(1);
        args.any(|arg| arg.eq_ignore_ascii_case(option.as_bytes()))
    }

    /// The arguments as one would type them into redis-cli.
    pub fn line(&self) -> String {
        let is_bare = |byte: &u8| byte.is_ascii_graphic() && !b"\"'".contains(byte);
        let words = self.args.iter().map(|arg| {
            if !arg.is_empty() && arg.iter().all(is_bare) {
                String::from_utf8_lossy(arg).into_owned()
            } else {
                quoted(arg)
            }
        });
        words.collect::<Vec<_>>().join(" ")
    }
}

/// Decodes the quoted string that `rest` starts with, and moves `rest` past it.
pub fn take_quoted(rest: &mut &str) -> Result<Vec<u8>, String> {
    let source = rest.as_bytes();
    let quote = source[0];
    let mut bytes = Vec::new();
    let mut at = 1;
    loop {
        let (byte, length) = match (quote, &source[at..]) {
            (_, []) => return Err("a quote is never closed".into()),
            (_, [byte, ..]) if *byte == quote => break,
            (b'"', [b'\\', b'x', ..]) => {
                let digits = rest.get(at + 2..at + 4).unwrap_or_default();
                let byte = u8::from_str_radix(digits, 16);
                (byte.or(Err("\\x takes two hex digits"))?, 4)
            }
            (b'"', [b'\\', b'n', ..]) => (b'\n', 2),
            (b'"', [b'\\', b'r', ..]) => (b'\r', 2),
            (b'"', [b'\\', b't', ..]) => (b'\t', 2),
            (b'"', [b'\\', byte, ..]) | (_, [b'\\', byte @ b'\'', ..]) => (*byte, 2),
            (_, [byte, ..]) => (*byte, 1),
        };
        bytes.push(byte);
        at += length;
    }
    *rest = &rest[at + 1..];
    Ok(bytes)
}
