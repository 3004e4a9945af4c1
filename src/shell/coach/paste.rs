//! A pasted transcript: its prompts are dropped, and the replies between them are not run.

use crate::base::without_bom;
use crate::engine::table;
use crate::shell::lab;

/// No prompt is longer.
const PROMPT_BYTES: usize = 96;

/// Where in a transcript the last line stood.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Paste {
    #[default]
    Outside,
    /// A bare word, such as TYPE's `set` or a line of INFO, would be its reply.
    AfterPrompt,
    InReply,
}

impl Paste {
    #[inline]
    pub fn admit<'a>(&mut self, line: &'a [u8]) -> Option<&'a [u8]> {
        match without_prompt(line) {
            None if *self == Self::Outside => Some(line),
            None => self.admit_unprompted(line),
            Some(command) => {
                let is_blank = command.trim_ascii().is_empty();
                *self = if is_blank { Self::InReply } else { Self::AfterPrompt };
                (!is_blank).then_some(command)
            }
        }
    }

    #[cold]
    fn admit_unprompted<'a>(&mut self, line: &'a [u8]) -> Option<&'a [u8]> {
        let text = String::from_utf8_lossy(line);
        let text = text.trim();
        let runs_alone = |word: &[u8]| {
            lab::name_of(word).is_some()
                || table::find(word).is_some_and(|command| command.check_arity(1).is_ok())
        };
        let is_field = text.split_once(':').is_some_and(|(name, _)| name.len() > 1 && !name.contains(' '));
        let is_bare_reply = (is_field || !text.contains(char::is_whitespace)) && !runs_alone(text.as_bytes());
        match *self {
            _ if text.is_empty() || text.starts_with('#') => Some(line),
            _ if looks_like_reply(text) || text.starts_with('"') => {
                *self = Self::InReply;
                None
            }
            Self::AfterPrompt if is_bare_reply => {
                *self = if is_field { Self::AfterPrompt } else { Self::InReply };
                None
            }
            _ => {
                *self = Self::Outside;
                Some(line)
            }
        }
    }
}

/// Whether redis-cli could have printed this line, allowing for a note-taker's spacing.
pub fn looks_like_reply(line: &str) -> bool {
    const STATUSES: [&str; 3] = ["Background ", "Reading messages", "Invalid argument(s)"];
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_item = after_number.len() < line.len() && after_number.starts_with([')', '）', '#', '~']);
    is_item
        || line.starts_with(['(', '（'])
        || matches!(line, "OK" | "QUEUED" | "PONG" | "...")
        || STATUSES.iter().any(|status| line.starts_with(status))
}

/// What follows a prompt such as `127.0.0.1:6379[1](TX)>`, `redis>` or `B@redlab>`.
#[inline]
pub fn without_prompt(line: &[u8]) -> Option<&[u8]> {
    let is_ordinary = |byte: &u8| byte.is_ascii_alphabetic();
    // Nearly every line starts with a name and a space, and only `redis HOST:PORT>` does so too.
    match line.iter().position(|byte| !is_ordinary(byte))? {
        end @ 1.. if line[end] == b' ' && !matches!(&line[..end], b"redis" | b"not" | b"REAL") => None,
        _ => after_prompt(line),
    }
}

fn after_prompt(line: &[u8]) -> Option<&[u8]> {
    let line = without_bom(line).trim_ascii_start();
    let end = line.iter().take(PROMPT_BYTES).position(|byte| *byte == b'>')?;
    let prompt = str::from_utf8(&line[..end]).ok()?.trim_end();
    let prompt =
        ["redis ", "REAL ", "真实 "].iter().find_map(|lead| prompt.strip_prefix(lead)).unwrap_or(prompt);
    // The database and the state come last: `[1](TX)`.
    let name = prompt.split_once('(').filter(|_| prompt.ends_with(')')).map_or(prompt, |(name, _)| name);
    let name = name.strip_suffix(']').and_then(|name| name.rsplit_once('[')).map_or(name, |(name, _)| name);
    let is_address =
        name.rsplit_once(':').is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
    let program = name.rsplit('@').next()?;
    let is_program =
        matches!(program, "" | "redis" | "redis-cli" | "valkey" | "redlab") || name.ends_with(".sock");
    if name != "not connected" && (name.contains([' ', '\t', '#', '"']) || !(is_address || is_program)) {
        return None;
    }
    let rest = &line[end + 1..];
    let rest = &rest[rest.iter().take_while(|byte| **byte == b'>').count()..];
    // `># get k` is a habit of note-takers, and `> # a remark` is a remark.
    let unmarked =
        rest.trim_ascii_start().strip_prefix(b"#").map(<[u8]>::trim_ascii_start).filter(|unmarked| {
            let first = unmarked.split(u8::is_ascii_whitespace).next().unwrap_or_default();
            rest.starts_with(b"#") || table::find(first).is_some()
        });
    Some(unmarked.unwrap_or(rest.trim_ascii_start()))
}
