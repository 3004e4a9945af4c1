//! One argument's value: the usual one, and other ways in which people write it.

use super::edits::Edits;
use super::grammar::Kind;
use super::{Context, in_case_of, shown, spliced};
use crate::engine::command::Command;
use crate::engine::syntax::{Misfit, Word};

/// The names of each unit of time, and its seconds.
pub const UNITS: [(&str, f64); 5] = [
    ("ms millis milliseconds 毫秒", 0.001),
    ("s sec secs second seconds 秒", 1.0),
    ("m min mins minute minutes 分 分钟", 60.0),
    ("h hr hour hours 小时", 3600.0),
    ("d day days 天", 86400.0),
];

impl Edits<'_> {
    /// A value in another form: `10s`, `1,000`, `01` for `0 1`, `a` for `[a`.
    pub fn rewrite_value(&mut self, at: usize, misfit: &Misfit) {
        let lang = self.context.lang;
        if let (Some(Word::Placeholder(name)), Some(unit)) = (misfit.read.last(), self.words.get(at))
            && let Some(number) = in_units(&format!("{}{unit}", self.words[at - 1]), name)
        {
            self.add(1, spliced(self.words, at - 1..at + 1, &[number]), lang.coach_no_units(name));
        }
        if let ([Word::Placeholder(name)], Some(last)) = (&misfit.needed[..], self.words.last())
            && let Some(number) = in_units(last, name).filter(|_| at == self.words.len())
        {
            self.add(2, spliced(self.words, at - 1..at, &[number]), lang.coach_no_units(name));
        }
        // `EXPIRE key seconds` and `BLPOP key timeout` are lines of syntax, typed as they stand.
        let index = at.min(self.words.len() - 1);
        let word = self.words[index].to_lowercase();
        for expected in &misfit.expected {
            if let Word::Placeholder(name) = expected
                && self.kind(expected) != Some(Kind::Any)
                && (word.starts_with(name)
                    || ["index", "num", "seconds"].iter().any(|end| word.ends_with(end)))
                && let Some(example) = self.example(name)
            {
                let reason = lang.coach_stands_for_number(shown(&self.words[index]));
                self.add(2, spliced(self.words, index..index + 1, &[example]), reason);
            }
        }
        let has_key = self.command.syntax.starts_with("key");
        for index in self.first..self.words.len().min(at + 1) {
            let typed = &self.words[index];
            let cuts = typed.char_indices().skip(1).map(|(cut, _)| typed.split_at(cut));
            for (one, other) in cuts.take(24).filter(|(one, other)| {
                one.parse::<i64>().is_ok() && !other.starts_with('.')
                    || other.starts_with(',')
                    || other.starts_with("..")
            }) {
                // `0-1` is the whole of a list, and `01` or `11` may be an offset and a bit.
                let is_bit = misfit.needed.last().is_some_and(|word| self.kind(word) == Some(Kind::Bit));
                let other = other.trim_start_matches([',', ':', '~', '.']);
                let is_marked = other.len() + one.len() < typed.len() || other == "-1";
                if is_marked || is_bit {
                    self.add(
                        2,
                        spliced(self.words, index..index + 1, &[one, other]),
                        lang.coach_two_words(shown(typed)),
                    );
                } else if let Some(stop) = other.strip_prefix('-') {
                    self.add(
                        2,
                        spliced(self.words, index..index + 1, &[one, stop]),
                        lang.coach_two_words(shown(typed)),
                    );
                }
            }
            if let Some((one, other)) = typed
                .split_once(['=', ':'])
                .filter(|_| index > self.first || !has_key || self.words.len() == 2)
            {
                let cost = if typed.contains('=') { 2 } else { 7 };
                if !one.is_empty() && !other.is_empty() && (cost == 2 || index > self.first) {
                    self.add(
                        cost,
                        spliced(self.words, index..index + 1, &[one, other]),
                        lang.coach_two_words(shown(typed)),
                    );
                }
            }
        }
        let Some(typed) = self.words.get(at) else { return };
        if let (Some(next), "-" | "(") = (self.words.get(at + 1), &**typed) {
            let word = format!("{typed}{next}");
            self.add(1, spliced(self.words, at..at + 2, &[&word]), lang.coach_one_word(shown(&word)));
        }
        if misfit.expected.contains(&Word::Placeholder("cursor")) && typed.contains(['*', '?']) {
            let scan = ["0", &in_case_of(&self.words[0], "match")];
            self.add(2, spliced(self.words, at..at, &scan), lang.coach_cursor_first());
        }
        for expected in &misfit.expected {
            let (Word::Placeholder(name), Some(kind)) = (expected, self.kind(expected)) else { continue };
            let why_not = wrong_kind(self.context, name, kind, typed);
            let mut replace = |cost, word: Option<String>, reason: String| {
                if let Some(word) = word.filter(|word| kind.takes(word)) {
                    self.add(cost, spliced(self.words, at..at + 1, &[word]), reason);
                }
            };
            replace(2, in_units(typed, name), lang.coach_no_units(name));
            replace(2, plain_form(typed, kind, name), why_not);
        }
    }
}

/// What people mostly want there.
pub fn usual(placeholder: &str, command: &Command, words: &[String]) -> Option<&'static str> {
    let is_low = matches!(placeholder, "start" | "min");
    Some(match (placeholder, Kind::of(placeholder, command, words)) {
        ("start" | "stop" | "end" | "min" | "max", kind) => match kind {
            _ if command.name.contains("rem") || command.name == "ltrim" => return None,
            Kind::ScoreBound => {
                if is_low {
                    "-inf"
                } else {
                    "+inf"
                }
            }
            Kind::LexBound | Kind::StreamId => {
                if is_low {
                    "-"
                } else {
                    "+"
                }
            }
            _ => {
                if is_low {
                    "0"
                } else {
                    "-1"
                }
            }
        },
        ("id", _) if command.name == "xreadgroup" => ">",
        ("id", _) if matches!(command.name, "xread" | "xgroup|create") => "0",
        ("cursor" | "timeout" | "index", _) if command.name != "select" => "0",
        ("count", _) if command.name == "lrem" => "1",
        ("count", _) => "10",
        ("increment" | "decrement" | "score", _) => "1",
        ("value", Kind::Bit) => "1",
        ("seconds", _) => "60",
        ("milliseconds", _) => "60000",
        ("pattern", _) => "*",
        _ => return None,
    })
}

/// `5m` as the number that a placeholder of this name wants.
fn in_units(typed: &str, placeholder: &str) -> Option<String> {
    let per_second = match placeholder {
        "seconds" | "timeout" => 1.0,
        "milliseconds" | "min-idle-time" => 1000.0,
        _ => return None,
    };
    let (amount, unit) = typed.split_at(typed.find(char::is_alphabetic)?);
    let (_, seconds) =
        UNITS.iter().find(|(names, _)| names.split(' ').any(|name| name.eq_ignore_ascii_case(unit)))?;
    Some((amount.parse::<f64>().ok()? * seconds * per_second).to_string())
}

/// The word as Redis would have it written.
fn plain_form(typed: &str, kind: Kind, placeholder: &str) -> Option<String> {
    let is_low = matches!(placeholder, "start" | "min");
    let lower = typed.to_lowercase();
    let is_open_end = matches!(
        &*lower,
        "*" | "-" | "+" | "min" | "max" | "first" | "last" | "end" | "inf" | "+inf" | "-inf" | "-1"
    );
    Some(match kind {
        Kind::Bit if matches!(&*lower, "true" | "yes" | "on") => "1".into(),
        Kind::Bit if matches!(&*lower, "false" | "no" | "off") => "0".into(),
        Kind::LexBound | Kind::StreamId if is_open_end => if is_low { "-" } else { "+" }.into(),
        Kind::LexBound => format!("[{typed}"),
        Kind::ScoreBound if is_open_end => if is_low { "-inf" } else { "+inf" }.into(),
        Kind::ScoreBound if typed.starts_with(['>', '<']) && !typed.contains('=') => {
            format!("({}", &typed[1..])
        }
        Kind::Integer
            if is_open_end && !lower.contains("inf") && matches!(placeholder, "start" | "stop" | "end") =>
        {
            if is_low { "0" } else { "-1" }.into()
        }
        _ if typed.contains('*') => {
            let mut factors = typed.split('*').map(|factor| factor.parse::<i64>().ok());
            factors.try_fold(1i64, |product, factor| product.checked_mul(factor?))?.to_string()
        }
        _ => {
            let digits = lower
                .trim_start_matches("db")
                .trim_matches(['$', '¥', '%', '+', '[', ']', '>', '<', '=', '元', '分']);
            let is_mistyped = digits.starts_with(|c: char| c.is_ascii_digit());
            let digits = if is_mistyped { digits.replace('o', "0").replace('l', "1") } else { digits.into() };
            let is_decimal_comma = digits.rsplit_once(',').is_some_and(|(_, last)| last.len() != 3);
            digits
                .replace(',', if is_decimal_comma { "." } else { "" })
                .replace('_', "")
                .parse::<f64>()
                .ok()?
                .to_string()
        }
    })
}

/// Says what a placeholder takes, which `typed` is not.
pub fn wrong_kind(context: Context, placeholder: &str, kind: Kind, typed: &str) -> String {
    let lang = context.lang;
    let wanted = match kind {
        Kind::Any => return lang.coach_option_as_data(shown(typed), placeholder),
        Kind::Integer | Kind::Seconds => lang.coach_an_integer(),
        Kind::Number => lang.coach_a_number(),
        Kind::Bit => lang.coach_a_bit(),
        Kind::ScoreBound => lang.coach_a_score_bound(),
        Kind::LexBound => lang.coach_a_lex_bound(),
        Kind::StreamId => lang.coach_a_stream_id(),
        Kind::Longitude => lang.coach_a_longitude(),
        Kind::Latitude => lang.coach_a_latitude(),
    };
    lang.coach_wrong_kind(placeholder, wanted, shown(typed))
}
