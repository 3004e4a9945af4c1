//! A command that succeeded, and probably did not do what was meant.
//!
//! Every correct command passes through here, so each rule starts with a test that costs next to
//! nothing. Those that must search the keys draw on a budget, which a long script soon uses up.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use super::{Advice, Context, deadlines, failure, grammar, in_case_of, keys, owned, roles, shown, traps};
use crate::base::Bytes;
use crate::engine::Answer;
use crate::engine::command::{Command, Flags};
use crate::host::Backend;
use crate::limits;
use crate::resp::Reply;
use crate::value::Type;

/// How many keys a script's searches may look at.
const SEARCH_BUDGET: usize = 20_000;

const REMEMBERED_KEYS: usize = 256;
const REMEMBERED_LOCKS: usize = 8;

/// What the coach keeps from earlier lines.
#[derive(Default)]
pub struct Memory {
    /// How much of [`SEARCH_BUDGET`] is spent.
    searched: usize,
    /// The hashes of keys that were written. Asking for one that has gone since is no slip.
    written: Vec<u64>,
    locks: VecDeque<Lock>,
}

/// A key that was taken with NX.
struct Lock {
    key: Bytes,
    token: Bytes,
    /// Whether anything shows it to be a lock: its name, or a TTL.
    is_sure: bool,
    by_setnx: bool,
}

/// What a command is about to destroy the evidence of.
#[derive(Default)]
pub struct Before {
    /// The TTL of the key that a SET names.
    ttl: Option<i64>,
    /// What the first argument named, if there was the budget to look.
    held: Option<Option<Type>>,
    /// The place of an HSET's value that gives a record another ID than it had, and than its key has.
    other_id: Option<usize>,
}

impl Memory {
    /// Whether less than one `share`th of the budget is spent. Lesser checks stop at a half.
    fn can_search(&self, share: usize) -> bool {
        self.searched < SEARCH_BUDGET / share
    }

    fn spend(&mut self, names: usize) {
        self.searched += names.min(limits::COACH_NAMES);
    }

    #[inline]
    pub fn before(&mut self, args: &[&[u8]], data: &Backend, is_script: bool) -> Before {
        self.searched = if is_script { self.searched } else { 0 };
        let [name, key, rest @ ..] = args else { return Before::default() };
        let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        let is_roomy = self.can_search(2);
        Before {
            ttl: if is("set") || is("getset") || is("mset") { data.ttl_of(key) } else { None },
            held: is_roomy.then(|| data.type_of(key)),
            other_id: if is_roomy && (is("hset") || is("hmset")) {
                traps::other_id(key, rest, data)
            } else {
                None
            },
        }
    }

    #[inline]
    pub fn after(
        &mut self,
        context: Context,
        args: &[&[u8]],
        before: Before,
        answer: &Answer,
    ) -> Option<Advice> {
        let command = context.data.last_command()?;
        let reply = match answer {
            Answer::Reply(Reply::Status(status)) if **status == *b"QUEUED" => return None,
            Answer::Reply(reply) => reply,
            Answer::Blocked => return traps::long_wait(context, command, args),
        };
        let is_empty = is_empty(reply);
        let mut advice = self.of_command(context, command, args, &before, reply);
        if advice.is_none() && !is_empty {
            advice = deadlines::review(context, command, args);
        }
        if advice.is_none() && self.can_search(1) {
            advice = self.of_keys(context, command, args, &before, is_empty);
        }
        advice
    }

    /// The mistakes that belong to one command.
    #[inline]
    fn of_command(
        &mut self,
        context: Context,
        command: &'static Command,
        args: &[&[u8]],
        before: &Before,
        reply: &Reply,
    ) -> Option<Advice> {
        let is_empty = is_empty(reply);
        if command.name == "set" && !is_empty {
            self.locks.retain(|lock| *lock.key != *args[1]);
        }
        match command.name {
            "set" | "setnx" | "getset" | "mset" => {
                let is_nx = |word: &&[u8]| word.eq_ignore_ascii_case(b"nx");
                if !is_empty
                    && (command.name == "setnx" || command.name == "set" && args[3..].iter().any(is_nx))
                {
                    self.note_lock(args);
                }
                match before.held.flatten().filter(|held| !is_empty && *held != Type::String) {
                    Some(held) => {
                        Some(Advice::new(context.lang.coach_replaced(shown(args[1]), roles::type_name(held))))
                    }
                    None => traps::wiped_ttl(context, command, args, before.ttl?),
                }
            }
            "expire" | "pexpire" | "del" | "unlink" if !self.locks.is_empty() && !is_empty => {
                self.of_lock(context, command, args)
            }
            "hset" | "hmset" | "lpush" | "rpush" | "sadd" => match before.other_id {
                Some(at) => traps::overwritten_record(context, &owned(args)?, at),
                None => traps::stored_option(context, args),
            },
            "ltrim" if before.held == Some(Some(Type::List)) => traps::trimmed_away(context, args),
            "exec" => traps::failed_in_transaction(context, reply),
            "bitcount" if args.len() == 4 => traps::bytes_for_bits(context, args),
            "sdiff" if args.len() == 3 => traps::includes_self(context, args, reply),
            "config|get" if is_empty && !args[2].contains(&b'*') => {
                let words = owned(args)?;
                failure::setting_near(context, &words, 2)
                    .or_else(|| failure::setting_near(context, &words, 1))
            }
            "keys" if is_empty => traps::bare_pattern(context, &owned(args)?),
            "zrevrange" | "zrange" if !is_empty && args[2] == b"0" => {
                traps::one_too_many(context, command, args)
            }
            "lrange" | "zrange" | "zrevrange" | "zrangebyscore" | "zrevrangebyscore" | "zcount"
            | "xrange" | "xrevrange"
                if is_empty && self.can_search(1) =>
            {
                traps::empty_range(context, command, &owned(args)?)
            }
            _ => None,
        }
    }

    /// A missing key, or a new one, beside one with nearly its name.
    fn of_keys(
        &mut self,
        context: Context,
        command: &Command,
        args: &[&[u8]],
        before: &Before,
        is_empty: bool,
    ) -> Option<Advice> {
        let (data, is_write) = (context.data, command.flags.contains(Flags::WRITE));
        let first_key = args.get(grammar::first_argument(command)).filter(|_| !command.keys.is_empty())?;
        let slot = |key: &[u8]| {
            let hash = foldhash::fast::FixedState::default().hash_one(key);
            (hash as usize % REMEMBERED_KEYS, hash)
        };

        let is_there = data.type_of(first_key).is_some();
        if is_write && (is_there || before.held.flatten().is_some()) {
            let (place, hash) = slot(first_key);
            self.written.resize(REMEMBERED_KEYS, 0);
            self.written[place] = hash;
        }
        let creates = command.flags.contains(Flags::DENYOOM);
        if creates && command.syntax.starts_with("key ") {
            self.spend(if before.held == Some(None) { data.key_count() } else { 0 });
            return (before.held == Some(None) && is_there)
                .then(|| keys::created(context, command, &owned(args)?))?;
        }
        // A write may have taken its key away itself; and only a read takes its sources from others.
        let combines = matches!(command.group, "set" | "sorted-set" | "bitmap") && command.keys.len() > 1;
        if command.runs_script() || command.name == "watch" || is_write && !is_empty && !combines {
            return None;
        }
        let positions = command.key_positions(args).into_iter().skip(usize::from(is_write && combines));
        let was_written = |key: &[u8]| self.written.get(slot(key).0) == Some(&slot(key).1);
        let missing: Vec<_> = positions
            .filter(|at| data.type_of(args[*at]).is_none() && !was_written(args[*at]))
            .take(4)
            .collect();
        self.spend(missing.len() * data.key_count());
        if is_there && is_empty && matches!(command.name, "hget" | "hexists" | "hdel" | "srem" | "zrem") {
            self.spend(data.size_of(first_key)?);
            return keys::missing_member(context, command, &owned(args)?);
        }
        missing.into_iter().find_map(|at| keys::missing(context, command, &owned(args)?, at))
    }

    fn note_lock(&mut self, args: &[&[u8]]) {
        let is_named_so = args[1].windows(4).any(|part| part.eq_ignore_ascii_case(b"lock"));
        self.locks.retain(|lock| *lock.key != *args[1]);
        self.locks.truncate(REMEMBERED_LOCKS - 1);
        let (is_sure, by_setnx) = (is_named_so, args.len() == 3);
        self.locks.push_front(Lock { key: args[1].into(), token: args[2].into(), is_sure, by_setnx });
    }

    /// A lock that got its TTL in a second step, or was released whoever held it.
    fn of_lock(&mut self, context: Context, command: &Command, args: &[&[u8]]) -> Option<Advice> {
        let at = self.locks.iter().position(|lock| *lock.key == *args[1])?;
        let (words, lock) = (owned(args)?, &mut self.locks[at]);
        let (word, token) = (|word| in_case_of(args[0], word), String::from_utf8(lock.token.to_vec()).ok()?);
        if command.name.ends_with("expire") {
            let unit = word(if command.name == "expire" { "ex" } else { "px" });
            let fix = vec![word("set"), words[1].clone(), token, word("nx"), unit, words[2].clone()];
            lock.is_sure |= lock.by_setnx;
            return std::mem::take(&mut lock.by_setnx)
                .then(|| Advice::new(context.lang.coach_two_step_lock()).with_fix(fix));
        }
        let fix = vec![word("delex"), words[1].clone(), word("ifeq"), token];
        self.locks.remove(at)?.is_sure.then(|| Advice::new(context.lang.coach_blind_unlock()).with_fix(fix))
    }
}

/// What a command answers when it finds nothing.
#[inline]
fn is_empty(reply: &Reply) -> bool {
    match reply {
        Reply::Nil | Reply::NilArray | Reply::Int(0) | Reply::Bool(false) => true,
        Reply::Array(items) | Reply::Set(items) => items.is_empty(),
        Reply::Map(pairs) | Reply::Pairs(pairs) => pairs.is_empty(),
        _ => false,
    }
}
