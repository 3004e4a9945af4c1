//! A time that Redis takes as it stands, and that was meant in another unit or has passed.

use jiff::Timestamp;

use super::grammar::DATE_SECONDS;
use super::{Advice, Context, in_case_of, owned, spliced};
use crate::base::number;
use crate::engine::command::Command;
use crate::view::units;

/// How far ahead a suggested deadline is.
const AHEAD_MILLIS: i64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Unit {
    is_millis: bool,
    is_date: bool,
}

/// A time among a command's arguments.
struct Time {
    at: usize,
    amount: i64,
    unit: Unit,
    /// The unit is told by the option before it, and not by the command's name.
    is_option: bool,
}

#[inline]
fn time_in(command: &Command, args: &[impl AsRef<[u8]>]) -> Option<Time> {
    let (at, unit, is_option) = match command.name {
        "set" | "getex" | "hsetex" | "hgetex" | "msetex" | "increx" => {
            let skipped = if command.name == "set" { 3 } else { 2 };
            args.iter().enumerate().skip(skipped).find_map(|(at, word)| match word.as_ref() {
                [first @ (b'e' | b'E' | b'p' | b'P'), b'x' | b'X', rest @ ..]
                    if rest.is_empty() || rest.eq_ignore_ascii_case(b"at") =>
                {
                    Some((
                        at + 1,
                        Unit { is_millis: first.eq_ignore_ascii_case(&b'p'), is_date: !rest.is_empty() },
                        true,
                    ))
                }
                _ => None,
            })?
        }
        name @ ("setex" | "psetex" | "expire" | "pexpire" | "expireat" | "pexpireat" | "hexpire"
        | "hpexpire" | "hexpireat" | "hpexpireat") => (
            2,
            Unit { is_millis: name.trim_start_matches('h').starts_with('p'), is_date: name.ends_with("at") },
            false,
        ),
        _ => return None,
    };
    Some(Time { at, amount: number::parse_int(args.get(at)?.as_ref())?, unit, is_option })
}

impl Time {
    fn millis(&self) -> i64 {
        self.amount.saturating_mul(if self.unit.is_millis { 1 } else { 1000 })
    }

    /// The same line with the same number, in another unit. `None` if no command says that.
    fn in_unit(&self, unit: Unit, words: &[String]) -> Option<Vec<String>> {
        let (p, at) = (if unit.is_millis { "p" } else { "" }, if unit.is_date { "at" } else { "" });
        let name = words[0].to_lowercase();
        let (place, word) = match self.is_option {
            true => (self.at - 1, format!("{}x{at}", if unit.is_millis { "p" } else { "e" })),
            false if name.ends_with("setex") => (0, (!unit.is_date).then(|| format!("{p}setex"))?),
            false => (0, format!("{}{p}expire{at}", if name.starts_with('h') { "h" } else { "" })),
        };
        Some(spliced(words, place..place + 1, &[in_case_of(&words[place], &word)]))
    }

    fn soon(&self, context: Context, words: &[String]) -> Vec<String> {
        let soon = (context.data.now() + AHEAD_MILLIS) / if self.unit.is_millis { 1 } else { 1000 };
        spliced(words, self.at..self.at + 1, &[soon.to_string()])
    }
}

/// The line with a deadline that is still to come, if its own has passed.
pub fn in_future(context: Context, command: &Command, words: &[String]) -> Option<Vec<String>> {
    let time =
        time_in(command, words).filter(|time| time.unit.is_date && time.millis() <= context.data.now())?;
    Some(time.soon(context, words))
}

/// For a command that has had its effect.
#[inline]
pub fn review(context: Context, command: &Command, args: &[&[u8]]) -> Option<Advice> {
    let time = time_in(command, args)?;
    let Time { amount, unit: Unit { is_millis, is_date }, .. } = time;
    let is_odd = match (is_date, is_millis) {
        (true, _) => time.millis() <= context.data.now() || !is_millis && amount >= DATE_SECONDS * 100,
        // Hours and days are meant; 30000 and 86400000 are the milliseconds of 30 seconds and a day.
        (false, false) => {
            amount <= 0
                || amount >= DATE_SECONDS
                || amount >= 10_000 && amount % 1000 == 0 && (amount % 3600 != 0 || amount % 3_600_000 == 0)
        }
        (false, true) => amount <= 0 || matches!(amount, 10 | 30 | 60) || amount >= DATE_SECONDS * 1000,
    };
    if is_odd { explain(context, &time, &owned(args)?) } else { None }
}

#[cold]
fn explain(context: Context, time: &Time, words: &[String]) -> Option<Advice> {
    let (lang, now) = (context.lang, context.data.now());
    let Time { amount, unit: Unit { is_millis, is_date }, .. } = *time;
    let date = |millis: i64| {
        Timestamp::from_millisecond(millis)
            .map_or("9999+".into(), |date| date.strftime("%Y-%m-%d %H:%M UTC").to_string())
    };
    let word = words[if time.is_option { time.at - 1 } else { 0 }].to_uppercase();
    let in_unit = |is_millis, is_date| time.in_unit(Unit { is_millis, is_date }, words);
    let (note, fix) = match (is_date, is_millis) {
        _ if amount <= 0 => {
            let persist = vec![in_case_of(&words[0], "persist"), words[1].clone()];
            (lang.coach_deletes_at_once(amount), Some(persist).filter(|_| amount == -1 && words.len() == 3))
        }
        (true, _) if amount < DATE_SECONDS / 10 => {
            (lang.coach_wants_date(word, amount), in_unit(is_millis, false))
        }
        (true, true) if amount < DATE_SECONDS * 100 => {
            (lang.coach_date_in_seconds(word, date(amount)), in_unit(false, true))
        }
        (true, _) if time.millis() <= now => {
            (lang.coach_date_is_past(date(time.millis()), date(now)), Some(time.soon(context, words)))
        }
        (true, _) => (lang.coach_date_in_millis(word), in_unit(true, true)),
        (false, _) if amount >= DATE_SECONDS => (
            lang.coach_wants_duration(word, time.millis() / 1000 / 86400 / 365),
            in_unit(amount >= DATE_SECONDS * 100, true),
        ),
        (false, false) => (
            lang.coach_counts_seconds(word, units::duration(time.millis()), units::duration(amount)),
            in_unit(true, false),
        ),
        (false, true) => (lang.coach_counts_millis(word, amount), in_unit(false, false)),
    };
    Some(Advice { note, usage: None, fix })
}
