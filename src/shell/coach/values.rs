//! One argument's value: the usual one, and other ways in which people write it.

use super::grammar::Kind;
use super::{Context, shown};
use crate::engine::command::Command;

/// The names of each unit of time, and its seconds.
pub const UNITS: [(&str, f64); 5] = [
    ("ms millis milliseconds 毫秒", 0.001),
    ("s sec secs second seconds 秒", 1.0),
    ("m min mins minute minutes 分 分钟", 60.0),
    ("h hr hour hours 小时", 3600.0),
    ("d day days 天", 86400.0),
];

/// What people mostly want there.
pub fn usual(placeholder: &str, command: &Command, words: &[String]) -> Option<&'static str> {
    Some(match (placeholder, Kind::of(placeholder, command, words)) {
        ("start" | "stop" | "end" | "min" | "max", kind) => {
            let removes = command.name.contains("rem") || command.name == "ltrim";
            (!removes).then(|| open_end(placeholder, kind))?
        }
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

/// That end of a range which leaves nothing out.
fn open_end(placeholder: &str, kind: Kind) -> &'static str {
    let (low, high) = match kind {
        Kind::ScoreBound => ("-inf", "+inf"),
        Kind::LexBound | Kind::StreamId => ("-", "+"),
        _ => ("0", "-1"),
    };
    if matches!(placeholder, "start" | "min") { low } else { high }
}

/// `5m` as the number that a placeholder of this name wants.
pub fn in_units(typed: &str, placeholder: &str) -> Option<String> {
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
pub fn plain_form(typed: &str, kind: Kind, placeholder: &str) -> Option<String> {
    let lower = typed.to_lowercase();
    let is_open_end = matches!(
        &*lower,
        "*" | "-" | "+" | "min" | "max" | "first" | "last" | "end" | "inf" | "+inf" | "-inf" | "-1"
    );
    Some(match kind {
        Kind::Bit if matches!(&*lower, "true" | "yes" | "on") => "1".into(),
        Kind::Bit if matches!(&*lower, "false" | "no" | "off") => "0".into(),
        Kind::LexBound | Kind::StreamId | Kind::ScoreBound if is_open_end => {
            open_end(placeholder, kind).into()
        }
        Kind::LexBound => format!("[{typed}"),
        Kind::ScoreBound if typed.starts_with(['>', '<']) && !typed.contains('=') => {
            format!("({}", &typed[1..])
        }
        Kind::Integer
            if is_open_end && !lower.contains("inf") && matches!(placeholder, "start" | "stop" | "end") =>
        {
            open_end(placeholder, kind).into()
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
