//! The traps of single commands, each told from the line, its reply and the data.

use super::{Advice, Context, in_case_of, owned, shown, spliced};
use crate::base::number;
use crate::engine::command::Command;
use crate::host::Backend;
use crate::limits;
use crate::resp::Reply;
use crate::view::units;

pub fn wiped_ttl(context: Context, command: &Command, args: &[&[u8]], ttl: i64) -> Option<Advice> {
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

pub fn other_id(key: &[u8], pairs: &[&[u8]], data: &Backend) -> Option<usize> {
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

pub fn overwritten_record(context: Context, words: &[String], at: usize) -> Option<Advice> {
    let number = str::from_utf8(key_number(words[1].as_bytes())).ok()?;
    let key = format!("{}{}", words[1].strip_suffix(number)?, words[at]);
    let note =
        context.lang.coach_overwrote(shown(&words[1]), shown(&words[at - 1]), number, shown(&words[at]));
    Some(Advice::new(note).with_fix(spliced(words, 1..2, &[key])))
}

/// `HSET h f v EX 60`.
#[inline]
pub fn stored_option(context: Context, args: &[&[u8]]) -> Option<Advice> {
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

pub fn failed_in_transaction(context: Context, reply: &Reply) -> Option<Advice> {
    let Reply::Array(replies) = reply else { return None };
    let failed = replies.iter().position(|reply| matches!(reply, Reply::Error(_)))?;
    Some(Advice::new(context.lang.coach_no_rollback(failed + 1)))
}

/// A range that reaches past the string's bytes, and not past its bits.
pub fn bytes_for_bits(context: Context, args: &[&[u8]]) -> Option<Advice> {
    let (len, end) = (context.data.size_of(args[1])? as i64, number::parse_int(args[3])?);
    let fix = [
        owned(args).filter(|_| end >= len && end > 1 && end < len * 8 + 32)?,
        vec![in_case_of(args[0], "bit")],
    ]
    .concat();
    Some(Advice::new(context.lang.coach_bytes_not_bits(shown(args[2]), end, len)).with_fix(fix))
}

/// `SDIFF 2:follow 1:follow` holds 1.
pub fn includes_self(context: Context, args: &[&[u8]], reply: &Reply) -> Option<Advice> {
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
pub fn bare_pattern(context: Context, words: &[String]) -> Option<Advice> {
    let prefix = words[1].trim_end_matches('%');
    let is_bare =
        !prefix.contains(['*', '?', '[']) && !context.data.keys_starting(prefix.as_bytes()).is_empty();
    is_bare.then(|| {
        Advice::new(context.lang.coach_whole_name()).with_fix(spliced(words, 1..2, &[format!("{prefix}*")]))
    })
}

/// The top 10 is `0 9`.
pub fn one_too_many(context: Context, command: &Command, args: &[&[u8]]) -> Option<Advice> {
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
pub fn empty_range(context: Context, command: &Command, words: &[String]) -> Option<Advice> {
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

/// `LTRIM q 1 0`, of a list that was there. `LTRIM q 1 -1` may well be meant to take its last element.
pub fn trimmed_away(context: Context, args: &[&[u8]]) -> Option<Advice> {
    let (start, stop) = (number::parse_int(args[2])?, number::parse_int(args[3])?);
    let is_backward = stop != -1 && (start > stop || start < 0);
    (is_backward && context.data.type_of(args[1]).is_none()).then(|| Advice {
        fix: context.data.remote().is_none().then(|| vec![":undo".into()]),
        ..Advice::new(context.lang.coach_trimmed_away(start, stop, shown(args[1])))
    })
}

/// `BLPOP q 5000`.
pub fn long_wait(context: Context, command: &Command, args: &[&[u8]]) -> Option<Advice> {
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
