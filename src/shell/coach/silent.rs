//! A command that succeeded, and probably did not do what was meant.
//!
//! Every correct command passes through here, so each rule starts with a test that costs next to
//! nothing. Those that must search the keys draw on a budget, which a long script soon uses up.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use super::{Advice, Context, deadlines, failure, grammar, in_case_of, keys, owned, roles, shown, spliced};
use crate::base::{Bytes, number};
use crate::engine::Answer;
use crate::engine::command::{Command, Flags};
use crate::host::Backend;
use crate::limits;
use crate::resp::Reply;
use crate::value::Type;
use crate::view::pane::kit::units;

/// How many keys a script's searches may look at, before they must wait for more lines to pass.
const SEARCH_BUDGET: usize = 100_000;
const LINES_PER_KEY_REGAINED: usize = 16;
const REMEMBERED_KEYS: usize = 256;
const REMEMBERED_LOCKS: usize = 8;

/// What the coach keeps from earlier lines.
#[derive(Default)]
pub struct Memory {
    /// In keys, times [`LINES_PER_KEY_REGAINED`].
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
    fn can_search(&self, share: usize) -> bool {
        self.searched < SEARCH_BUDGET * LINES_PER_KEY_REGAINED / share
    }

    fn spend(&mut self, names: usize) {
        self.searched += (names.min(limits::COACH_NAMES) + 50) * LINES_PER_KEY_REGAINED;
    }

    #[inline]
    pub fn before(&mut self, args: &[&[u8]], data: &Backend, is_script: bool) -> Before {
        self.searched = if is_script { self.searched.saturating_sub(1) } else { 0 };
        let [name, key, rest @ ..] = args else { return Before::default() };
        let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        let is_roomy = self.can_search(2);
        Before {
            ttl: if is("set") || is("getset") || is("mset") { data.ttl_of(key) } else { None },
            held: is_roomy.then(|| data.type_of(key)),
            other_id: if is_roomy && (is("hset") || is("hmset")) { other_id(key, rest, data) } else { None },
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
            Answer::Blocked => return long_wait(context, command, args),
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
        match command.name {
            "set" | "setnx" if args.len() > 3 || command.name == "setnx" => {
                if !is_empty
                    && (args.len() == 3 || args[3..].iter().any(|word| word.eq_ignore_ascii_case(b"nx")))
                {
                    self.note_lock(args);
                }
                wiped_ttl(context, command, args, before.ttl?)
            }
            "set" | "getset" | "mset" => match (before.ttl, before.held) {
                (_, Some(Some(held))) if held != Type::String => {
                    Some(Advice::new(context.lang.coach_replaced(shown(args[1]), roles::type_name(held))))
                }
                (ttl, _) => wiped_ttl(context, command, args, ttl?),
            },
            "expire" | "pexpire" | "del" | "unlink" if !self.locks.is_empty() && !is_empty => {
                self.of_lock(context, command, args)
            }
            "hset" | "hmset" | "lpush" | "rpush" | "sadd" => match before.other_id {
                Some(at) => overwritten_record(context, &owned(args)?, at),
                None => stored_option(context, args),
            },
            "exec" => failed_in_transaction(context, reply),
            "bitcount" if args.len() == 4 => bytes_for_bits(context, args),
            "sdiff" if args.len() == 3 => includes_self(context, args, reply),
            "config|get" if is_empty && !args[2].contains(&b'*') => {
                failure::setting_near(context, &owned(args)?, 1)
            }
            "keys" if is_empty => bare_pattern(context, &owned(args)?),
            "zrevrange" | "zrange" if !is_empty && args[2] == b"0" => one_too_many(context, command, args),
            "lrange" | "zrange" | "zrevrange" | "zrangebyscore" | "zrevrangebyscore" | "zcount"
            | "xrange" | "xrevrange"
                if is_empty && self.can_search(1) =>
            {
                empty_range(context, command, &owned(args)?)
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
        self.spend(0);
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
        if is_there && is_empty && matches!(command.name, "hget" | "hexists" | "hdel") {
            self.spend(data.size_of(first_key)?);
            return keys::missing_field(context, &owned(args)?);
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

fn wiped_ttl(context: Context, command: &Command, args: &[&[u8]], ttl: i64) -> Option<Advice> {
    let is_wiped = context.data.ttl_of(args[1]).is_none() && context.data.type_of(args[1]).is_some();
    let words = owned(args).filter(|_| is_wiped)?;
    // KEEPTTL comes too late for this time, so the fix puts the TTL back.
    let fix = vec![in_case_of(args[0], "expire"), words[1].clone(), ((ttl + 999) / 1000).max(1).to_string()];
    Some(
        Advice::new(context.lang.coach_wiped_ttl(command.title(), shown(args[1]), units::duration(ttl)))
            .with_fix(fix),
    )
}

fn key_number(key: &[u8]) -> &[u8] {
    &key[key.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |at| at + 1)..]
}

fn other_id(key: &[u8], pairs: &[&[u8]], data: &Backend) -> Option<usize> {
    let number = key_number(key);
    let is_other_id = |pair: &[&[u8]]| {
        pair[0].last_chunk::<2>().is_some_and(|end| end.eq_ignore_ascii_case(b"id"))
            && pair[1] != number
            && number::parse_int(pair[1]).is_some()
            && data.short_value(key, Some(pair[0])).is_some_and(|old| *old == *number)
    };
    pairs
        .chunks_exact(2)
        .take(8)
        .position(is_other_id)
        .filter(|_| !number.is_empty())
        .map(|pair| 3 + 2 * pair)
}

fn overwritten_record(context: Context, words: &[String], at: usize) -> Option<Advice> {
    let number = str::from_utf8(key_number(words[1].as_bytes())).ok()?;
    let key = format!("{}{}", words[1].strip_suffix(number)?, words[at]);
    let note =
        context.lang.coach_overwrote(shown(&words[1]), shown(&words[at - 1]), number, shown(&words[at]));
    Some(Advice::new(note).with_fix(spliced(words, 1..2, &[key])))
}

/// `HSET h f v EX 60`.
#[inline]
fn stored_option(context: Context, args: &[&[u8]]) -> Option<Advice> {
    let [name, _, _, .., option, amount] = args else { return None };
    let command = if option.eq_ignore_ascii_case(b"ex") {
        "expire"
    } else {
        option.eq_ignore_ascii_case(b"px").then_some("pexpire")?
    };
    let words = owned(args).filter(|_| number::parse_int(amount).is_some())?;
    let fix = vec![in_case_of(name, command), words[1].clone(), words.last()?.clone()];
    Some(
        Advice::new(context.lang.coach_no_ttl_option(words[0].to_uppercase(), shown(option).to_uppercase()))
            .with_fix(fix),
    )
}

fn failed_in_transaction(context: Context, reply: &Reply) -> Option<Advice> {
    let Reply::Array(replies) = reply else { return None };
    let failed = replies.iter().position(|reply| matches!(reply, Reply::Error(_)))?;
    Some(Advice::new(context.lang.coach_no_rollback(failed + 1)))
}

/// A range that reaches past the string's bytes, and not past its bits.
fn bytes_for_bits(context: Context, args: &[&[u8]]) -> Option<Advice> {
    let (len, end) = (context.data.size_of(args[1])? as i64, number::parse_int(args[3])?);
    let fix = [
        owned(args).filter(|_| end >= len && end > 1 && end < len * 8 + 32)?,
        vec![in_case_of(args[0], "bit")],
    ]
    .concat();
    Some(Advice::new(context.lang.coach_bytes_not_bits(shown(args[2]), end, len)).with_fix(fix))
}

/// `SDIFF 2:follow 1:follow` holds 1.
fn includes_self(context: Context, args: &[&[u8]], reply: &Reply) -> Option<Advice> {
    let (Reply::Set(members) | Reply::Array(members)) = reply else { return None };
    let words = owned(args)?;
    let is_social =
        ["follow", "friend", "fan", "关注"].iter().any(|word| words[2].to_lowercase().contains(word));
    let names_owner = |member: &str| {
        let is_part = words[2].split(|c: char| !c.is_alphanumeric()).any(|part| part == member);
        let starts_key = member.len() > 2
            && words[2].strip_prefix(member).is_some_and(|rest| rest.starts_with(char::is_uppercase));
        (is_social && is_part || starts_key) && !words[1].contains(member)
    };
    let owner = members.iter().take(limits::COACH_NAMES).find_map(|member| match member {
        Reply::Bulk(member) => str::from_utf8(member).ok().filter(|member| names_owner(member)),
        _ => None,
    })?;
    Some(Advice::new(context.lang.coach_includes_self(shown(owner), shown(args[2]))))
}

/// `KEYS user`.
fn bare_pattern(context: Context, words: &[String]) -> Option<Advice> {
    let prefix = words[1].trim_end_matches('%');
    let is_bare =
        !prefix.contains(['*', '?', '[']) && !context.data.keys_starting(prefix.as_bytes()).is_empty();
    is_bare.then(|| {
        Advice::new(context.lang.coach_whole_name()).with_fix(spliced(words, 1..2, &[format!("{prefix}*")]))
    })
}

/// The top 10 is `0 9`.
fn one_too_many(context: Context, command: &Command, args: &[&[u8]]) -> Option<Advice> {
    let stop = number::parse_int(args[3]).filter(|stop| *stop > 0 && stop % 5 == 0)?;
    let has = |option: &[u8]| args[4..].iter().any(|word| word.eq_ignore_ascii_case(option));
    let is_top = command.name == "zrevrange" || has(b"rev");
    let words = owned(args)
        .filter(|_| is_top && !has(b"byscore") && context.data.size_of(args[1]) > Some(stop as usize))?;
    Some(Advice::new(context.lang.coach_inclusive(stop, stop + 1)).with_fix(spliced(
        &words,
        3..4,
        &[(stop - 1).to_string()],
    )))
}

/// The ends are the wrong way round, or ask for one score while lower ones wait.
fn empty_range(context: Context, command: &Command, words: &[String]) -> Option<Advice> {
    let lang = context.lang;
    context.data.type_of(words[1].as_bytes())?;
    let has = |option: &str| {
        command.name.contains(option) || words[4..].iter().any(|word| word.eq_ignore_ascii_case(option))
    };
    let value = |word: &str| match word {
        "-" => Some(f64::NEG_INFINITY),
        "+" => Some(f64::INFINITY),
        _ => number::parse_double(word.trim_start_matches('(').as_bytes()),
    };
    let (first, second) = (value(&words[2])?, value(&words[3])?);
    let swapped = spliced(words, 2..4, &[&words[3], &words[2]]);
    if !(has("byscore") || command.name == "zcount" || command.group == "stream") {
        return (first == -1.0 && second == 0.0)
            .then(|| Advice::new(lang.coach_low_end_first()).with_fix(swapped));
    }
    match (has("rev"), first.total_cmp(&second)) {
        (false, std::cmp::Ordering::Greater) if (first, second) == (0.0, -1.0) => {
            Some(Advice::new(lang.coach_scores_not_ranks()).with_fix(spliced(words, 2..4, &["-inf", "+inf"])))
        }
        (false, std::cmp::Ordering::Greater) => {
            Some(Advice::new(lang.coach_low_end_first()).with_fix(swapped))
        }
        (true, std::cmp::Ordering::Less) => Some(Advice::new(lang.coach_high_end_first()).with_fix(swapped)),
        (false, std::cmp::Ordering::Equal) if has("byscore") && words[2] == words[3] => {
            let lowest = context.data.lowest_score(words[1].as_bytes()).filter(|lowest| *lowest < first)?;
            let note = lang.coach_exact_score(shown(&words[2]), shown(number::format_double(lowest)));
            Some(Advice::new(note).with_fix(spliced(words, 2..3, &["-inf"])))
        }
        _ => None,
    }
}

/// `BLPOP q 5000`.
fn long_wait(context: Context, command: &Command, args: &[&[u8]]) -> Option<Advice> {
    let seconds = number::parse_int(args.last()?)
        .filter(|seconds| *seconds >= 1000 && seconds % 1000 == 0 && seconds % 3600 != 0)?;
    let words = owned(args).filter(|_| command.syntax.ends_with("timeout"))?;
    let note =
        context.lang.coach_waits_seconds(command.title(), units::duration(seconds.saturating_mul(1000)));
    Some(Advice::new(note).with_fix(spliced(
        &words,
        words.len() - 1..words.len(),
        &[(seconds / 1000).to_string()],
    )))
}
