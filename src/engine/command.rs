//! The declaration of a command. Arity checks, key lookup, COMMAND, help, hints and completion all
//! read this one description.

use std::fmt;

use bitflags::{Flags as _, bitflags};

use super::errors::{self, Error};
use super::{Args, Call, Outcome};
use crate::base::number;
use crate::text::Phrase;

pub type Handler = fn(&mut Call, Args) -> Outcome;

bitflags! {
    /// Named and ordered as COMMAND INFO lists them, except that it hides the last two.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u32 {
        const WRITE = 1;
        const READONLY = 1 << 1;
        /// It may add data, so it is refused when memory is full.
        const DENYOOM = 1 << 2;
        const MODULE = 1 << 3;
        const ADMIN = 1 << 4;
        const PUBSUB = 1 << 5;
        const NOSCRIPT = 1 << 6;
        const BLOCKING = 1 << 7;
        const LOADING = 1 << 8;
        const STALE = 1 << 9;
        const SKIP_MONITOR = 1 << 10;
        const SKIP_SLOWLOG = 1 << 11;
        const ASKING = 1 << 12;
        const FAST = 1 << 13;
        const NO_AUTH = 1 << 14;
        const NO_MANDATORY_KEYS = 1 << 15;
        const NO_ASYNC_LOADING = 1 << 16;
        const NO_MULTI = 1 << 17;
        const MOVABLEKEYS = 1 << 18;
        const ALLOW_BUSY = 1 << 19;
        const MAY_REPLICATE = 1 << 20;
        /// It runs at once inside MULTI, instead of being queued.
        const STEERS_TRANSACTION = 1 << 21;
    }
}

/// Where some of a command's keys are, as in Redis's key specifications.
#[derive(Clone, Copy, Debug)]
pub struct Keys {
    pub begin: Begin,
    pub find: Find,
    /// How they are used: `RW access update`.
    pub flags: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Begin {
    Index(usize),
    /// After this keyword, searched for from `from`; backward if that is negative.
    Keyword {
        word: &'static str,
        from: isize,
    },
    /// Only the command's own parser can tell.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub enum Find {
    /// `last` counts from the first key, or from the end if negative. With `share` 2, only the first
    /// half of what remains are keys.
    Range {
        last: isize,
        step: usize,
        share: usize,
    },
    /// A count comes first, and the keys after it.
    Counted {
        step: usize,
    },
    Unknown,
}

impl Keys {
    /// One key.
    pub const fn at(index: usize, flags: &'static str) -> Self {
        Self::range(index, 0, 1, flags)
    }

    pub const fn range(first: usize, last: isize, step: usize, flags: &'static str) -> Self {
        Self { begin: Begin::Index(first), find: Find::Range { last, step, share: 0 }, flags }
    }

    pub const fn counted(count_at: usize, step: usize, flags: &'static str) -> Self {
        Self { begin: Begin::Index(count_at), find: Find::Counted { step }, flags }
    }

    /// The positions of these keys in `args`. `None` means that the arguments make no sense.
    pub fn positions(&self, args: &[&[u8]]) -> Option<impl Iterator<Item = usize> + use<>> {
        let none = || Some((0..0).step_by(1));
        let start = match self.begin {
            Begin::Index(index) => index,
            Begin::Keyword { word, from } => {
                let is_word = |index: &usize| args[*index].eq_ignore_ascii_case(word.as_bytes());
                let found = match usize::try_from(from) {
                    // As the last word it has no key after it, and is not looked at.
                    Ok(from) => (from..args.len().saturating_sub(1)).find(is_word),
                    Err(_) => (1..=args.len().checked_add_signed(from)?).rfind(is_word),
                };
                let Some(keyword) = found else { return none() };
                keyword + 1
            }
            Begin::Unknown => return none(),
        };
        let (first, end, step) = match self.find {
            Find::Range { last: last @ 0.., step, .. } => (start, start + last.unsigned_abs() + 1, step),
            Find::Range { last, step, share } => {
                let candidates = args.len().checked_sub(start)? / share.max(1);
                (start, (start + candidates + 1).checked_add_signed(last)?, step)
            }
            Find::Counted { step } => {
                let count = usize::try_from(number::parse_int(args.get(start)?)?).ok()?;
                (start + 1, count.checked_sub(1)?.checked_mul(step)?.checked_add(start + 2)?, step)
            }
            Find::Unknown => return none(),
        };
        (end <= args.len()).then(|| (first..end).step_by(step))
    }
}

#[derive(Clone, Copy)]
pub struct Command {
    /// In lower case. A subcommand's is `container|name`.
    pub name: &'static str,
    /// The number of words, the name included. A negative number means at least that many.
    pub arity: i32,
    pub handler: Handler,
    pub flags: Flags,
    pub keys: &'static [Keys],
    /// What follows the name: `key value [NX|XX] [EX seconds]`.
    pub syntax: &'static str,
    pub summary: Phrase,
    pub complexity: &'static str,
    /// Lines to type into an empty lab.
    pub example: &'static [&'static str],
    /// The version of Redis that added it.
    pub since: &'static str,
    /// The ACL categories that do not follow from the flags: `@keyspace @dangerous`.
    pub categories: &'static str,
    /// Advice to cluster clients, for COMMAND INFO.
    pub tips: &'static str,
    /// What to use instead, if Redis has deprecated it.
    pub replaced_by: &'static str,
    pub subcommands: &'static [Command],
    // The table fills in the rest.
    pub group: &'static str,
    pub is_subcommand: bool,
    pub id: usize,
}

impl Command {
    pub const fn new(name: &'static str, arity: i32, handler: Handler) -> Self {
        Self {
            name,
            arity,
            handler,
            flags: Flags::empty(),
            keys: &[],
            syntax: "",
            summary: Phrase { en: "", zh: "" },
            complexity: "",
            example: &[],
            since: "",
            categories: "",
            tips: "",
            replaced_by: "",
            subcommands: &[],
            group: "",
            is_subcommand: false,
            id: 0,
        }
    }

    /// A command that only holds subcommands, such as OBJECT.
    pub const fn container(name: &'static str, subcommands: &'static [Self]) -> Self {
        Self { subcommands, ..Self::new(name, -2, |call, _| Err(errors::wrong_arity(call.command.name))) }
    }

    /// Takes the names of [`Flags`], in lower case. An unknown one does not compile.
    pub const fn flags(mut self, names: &'static str) -> Self {
        let mut rest = names.as_bytes();
        while !rest.is_empty() {
            let mut len = 0;
            while len < rest.len() && rest[len] != b' ' {
                len += 1;
            }
            let (name, after) = rest.split_at(len);
            let mut known = 0;
            while !Flags::FLAGS[known].name().as_bytes().eq_ignore_ascii_case(name) {
                known += 1;
            }
            self.flags = self.flags.union(*Flags::FLAGS[known].value());
            rest = after.trim_ascii_start();
        }
        self
    }

    pub const fn keys(self, keys: &'static [Keys]) -> Self {
        Self { keys, ..self }
    }

    pub const fn syntax(self, syntax: &'static str) -> Self {
        Self { syntax, ..self }
    }

    pub const fn about(self, en: &'static str, zh: &'static str) -> Self {
        Self { summary: Phrase { en, zh }, ..self }
    }

    pub const fn facts(
        self,
        since: &'static str,
        complexity: &'static str,
        categories: &'static str,
    ) -> Self {
        Self { since, complexity, categories, ..self }
    }

    pub const fn example(self, example: &'static [&'static str]) -> Self {
        Self { example, ..self }
    }

    pub const fn tips(self, tips: &'static str) -> Self {
        Self { tips, ..self }
    }

    pub const fn replaced_by(self, replaced_by: &'static str) -> Self {
        Self { replaced_by, ..self }
    }

    /// The name as it is typed: `OBJECT ENCODING`.
    pub fn title(&self) -> String {
        self.name.replace('|', " ").to_uppercase()
    }

    #[inline]
    pub fn check_arity(&self, words: usize) -> Result<(), Error> {
        let needed = self.arity.unsigned_abs() as usize;
        if (needed..=if self.arity < 0 { usize::MAX } else { needed }).contains(&words) {
            Ok(())
        } else {
            Err(errors::wrong_arity(self.name))
        }
    }

    pub fn steers_transaction(&self) -> bool {
        self.flags.contains(Flags::STEERS_TRANSACTION)
    }

    /// EVAL, FCALL and their variants.
    pub fn runs_script(&self) -> bool {
        self.name.starts_with("eval") || self.name.starts_with("fcall")
    }

    /// Which of `args` are keys, as far as that can be told.
    pub fn key_positions(&self, args: &[&[u8]]) -> Vec<usize> {
        self.keys.iter().filter_map(|keys| keys.positions(args)).flatten().collect()
    }
}

/// Among the options of SORT, the key after the last STORE that is not itself the value of an option.
pub fn sort_destination<'a>(mut options: &[&'a [u8]]) -> Option<&'a [u8]> {
    let mut destination = None;
    while let Some((word, rest)) = options.split_first() {
        let values = match &word.to_ascii_lowercase()[..] {
            b"limit" => 2,
            b"get" | b"by" => 1,
            b"store" => {
                destination = rest.first().copied().or(destination);
                0
            }
            _ => 0,
        };
        options = rest.get(values..).unwrap_or_default();
    }
    destination
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
