//! COMMAND GETKEYS. Where a line does not fit its key specifications, Redis has a second, laxer look.

use super::catalogue::key_flags;
use crate::engine::command::{Begin, Command, Find, Flags, sort_destination};
use crate::engine::{Args, Call, Error, Outcome, table};
use crate::resp::Reply;

/// Keys, each with how it is used.
type Found<'a> = Vec<(&'a [u8], &'static str)>;

pub fn getkeys(_: &mut Call, args: Args) -> Outcome {
    Ok(Reply::bulks(keys_of(args.rest())?.into_iter().map(|(key, _)| key)))
}

pub fn getkeysandflags(_: &mut Call, args: Args) -> Outcome {
    let pair = |(key, flags): (&[u8], &str)| Reply::Array(vec![Reply::bulk(key), key_flags(flags)]);
    Ok(Reply::Array(keys_of(args.rest())?.into_iter().map(pair).collect()))
}

fn keys_of<'a>(line: &[&'a [u8]]) -> Result<Found<'a>, Error> {
    let command = table::resolve(line).or(Err(Error::fixed("ERR Invalid command specified")))?;
    if command.keys.iter().all(|keys| keys.flags == "not_key") {
        return Err(Error::fixed("ERR The command has no key arguments"));
    }
    command
        .check_arity(line.len())
        .or(Err(Error::fixed("ERR Invalid number of arguments specified for command")))?;
    let mut found = specified(command, line).or_else(|| loosely_counted(command, line)).unwrap_or_default();
    match command.name {
        "sort" => found.extend(sort_destination(&line[2..]).map(|key| (key, "OW update"))),
        // The word KEYS is somewhere in the line, though perhaps as a password or a key.
        "migrate" if found.len() > 1 => found = migrated(line).iter().map(|key| (*key, found[0].1)).collect(),
        _ => {}
    }
    if found.is_empty() && !command.flags.contains(Flags::NO_MANDATORY_KEYS) {
        return Err(Error::fixed("ERR Invalid arguments specified for command"));
    }
    Ok(found)
}

fn specified<'a>(command: &Command, line: &[&'a [u8]]) -> Option<Found<'a>> {
    let mut found = Vec::new();
    for keys in command.keys {
        let flags =
            if keys.flags.contains("variable_flags") { flags_by_options(command, line) } else { keys.flags };
        found.extend(keys.positions(line)?.map(|position| (line[position], flags)));
    }
    Some(found)
}

/// Takes a count such as `+1` or `1x` too. The destination then comes last, and no key has flags.
fn loosely_counted<'a>(command: &Command, line: &[&'a [u8]]) -> Option<Found<'a>> {
    let (counted, others) = command.keys.split_last()?;
    let (Begin::Index(at), Find::Counted { step: 1 }) = (counted.begin, counted.find) else { return None };
    let count = usize::try_from(leading_int(line.get(at)?)).ok().filter(|count| *count > 0)?;
    let destination = others.iter().filter_map(|keys| keys.positions(line)).flatten().map(|at| &line[at]);
    Some(line[at + 1..].get(..count)?.iter().chain(destination).map(|key| (*key, "")).collect())
}

/// As C's `atoi`, which reads 64 bits and keeps the low 32.
fn leading_int(text: &[u8]) -> i32 {
    let (sign, digits) = match text.trim_ascii_start() {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let digits = digits.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold(0i64, |sum, digit| sum.saturating_mul(10).saturating_add(sign * i64::from(digit - b'0')))
        as i32
}

/// The one key of MIGRATE, or those after KEYS, which needs an empty word in that key's place.
fn migrated<'l, 'a>(line: &'l [&'a [u8]]) -> &'l [&'a [u8]] {
    let mut options = &line[6..];
    while let Some((word, rest)) = options.split_first() {
        let values = match &word.to_ascii_lowercase()[..] {
            b"keys" => return if line[3].is_empty() { rest } else { &[] },
            b"auth" => 1,
            b"auth2" => 2,
            _ => 0,
        };
        options = rest.get(values..).unwrap_or_default();
    }
    &line[3..4]
}

/// For the few commands whose options decide what they do to their key.
fn flags_by_options(command: &Command, line: &[&[u8]]) -> &'static str {
    let has = |from: usize, words: &[&str]| {
        line[from..].iter().any(|arg| words.iter().any(|word| arg.eq_ignore_ascii_case(word.as_bytes())))
    };
    let compares = |from| has(from, &["ifeq", "ifne", "ifdeq", "ifdne"]);
    match command.name {
        "set" if !has(3, &["get"]) && compares(3) => "RW update",
        "set" if !has(3, &["get"]) => "OW update",
        "bitfield" if !has(2, &["set", "incrby"]) => "RO access",
        "delex" if compares(2) => "RW delete",
        "delex" => "RM delete",
        _ => "RW access update",
    }
}
