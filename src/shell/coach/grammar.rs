//! Whether a line would do: its command's declared syntax, what each placeholder takes, and at
//! last the word of an empty engine.

use std::sync::LazyLock;

use crate::base::number;
use crate::engine::command::Command;
use crate::engine::syntax::{Misfit, Placeholders, Syntax, Word};
use crate::engine::{Answer, Engine, table};
use crate::resp::Reply;

/// A relative time this large is a date.
pub const DATE_SECONDS: i64 = 1_000_000_000;

/// What a placeholder takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Any,
    Integer,
    /// An integer that is not a date.
    Seconds,
    Number,
    Bit,
    ScoreBound,
    LexBound,
    StreamId,
    Longitude,
    Latitude,
}

impl Kind {
    /// Told from the placeholder's name, and for the ends of a range from the command as well.
    pub fn of(placeholder: &str, command: &Command, words: &[String]) -> Self {
        let by = |order: &str| {
            command.name.contains(order)
                || words.iter().any(|word| word.eq_ignore_ascii_case(&format!("by{order}")))
        };
        match placeholder {
            "start" | "end" | "id" | "last-id" | "lastid" if command.group == "stream" => Self::StreamId,
            "start" | "stop" | "min" | "max" if command.group == "sorted-set" && by("lex") => Self::LexBound,
            "start" | "stop" | "min" | "max"
                if command.group == "sorted-set" && (by("score") || by("count")) =>
            {
                Self::ScoreBound
            }
            "increment" if command.name.ends_with("float") || command.group == "sorted-set" => Self::Number,
            "value" if command.name == "setbit" => Self::Bit,
            "offset" if command.name.starts_with("bitfield") => Self::Any,
            "bit" => Self::Bit,
            "seconds" if command.name != "debug" => Self::Seconds,
            "longitude" => Self::Longitude,
            "latitude" => Self::Latitude,
            "score" | "weight" | "radius" | "width" | "height" | "timeout" | "float" | "error"
            | "error_rate" => Self::Number,
            "start" | "stop" | "end" | "min" | "max" | "increment" | "decrement" | "offset" | "count"
            | "cursor" | "index" | "index1" | "index2" | "db" | "destination-db" | "limit" | "rank"
            | "len" | "integer" | "capacity" | "expansion" | "ms" | "milliseconds" | "min-idle-time"
            | "protover" | "client-id" => Self::Integer,
            _ if placeholder.starts_with("num") || placeholder.starts_with("unix-time") => Self::Integer,
            _ => Self::Any,
        }
    }

    pub fn takes(self, word: &str) -> bool {
        let (integer, number) =
            (|| number::parse_int(word.as_bytes()), |word: &str| number::parse_double(word.as_bytes()));
        let bare = word.strip_prefix('(').unwrap_or(word);
        match self {
            Self::Any => true,
            Self::Integer => integer().is_some(),
            Self::Seconds => integer().is_some_and(|seconds| seconds < DATE_SECONDS),
            Self::Number => number(word).is_some(),
            Self::Bit => matches!(word, "0" | "1"),
            Self::ScoreBound => number(bare).is_some(),
            Self::LexBound => matches!(word, "-" | "+") || word.starts_with(['(', '[']),
            Self::StreamId => {
                let (time, serial) = bare.split_once('-').unwrap_or((bare, "0"));
                matches!(word, "-" | "+" | "$" | ">")
                    || time.parse::<u64>().is_ok() && (serial == "*" || serial.parse::<u64>().is_ok())
            }
            Self::Longitude => number(word).is_some_and(|degrees| degrees.abs() <= 180.0),
            Self::Latitude => number(word).is_some_and(|degrees| degrees.abs() <= 85.06),
        }
    }
}

pub fn syntax(command: &Command) -> &'static Syntax<'static> {
    static PARSED: LazyLock<Vec<Syntax>> = LazyLock::new(|| {
        let parse = |command: &Command| Syntax::parse(command.syntax, Placeholders::Lower);
        table::all().iter().map(|command| parse(command).expect("a test reads every syntax")).collect()
    });
    &PARSED[command.id]
}

/// The command with its arguments; in a long one, the options by their names alone.
pub fn usage(command: &Command) -> String {
    const LONGEST: usize = 64;
    let brief = syntax(command).read([]).ok().filter(|_| command.syntax.len() > LONGEST);
    let arguments = brief.map_or(command.syntax.to_owned(), |brief| format!("{brief:#}"));
    format!("{} {arguments}", command.title()).trim_end().to_owned()
}

fn bytes(words: &[String]) -> Vec<&[u8]> {
    words.iter().map(|word| word.as_bytes()).collect()
}

/// `None` for a container such as CONFIG, without its subcommand.
pub fn command_of(words: &[String]) -> Option<&'static Command> {
    table::resolve(&bytes(&words[..words.len().min(2)])).ok().filter(|command| command.subcommands.is_empty())
}

/// The index of a command's first argument.
pub fn first_argument(command: &Command) -> usize {
    1 + usize::from(command.is_subcommand)
}

/// What each argument is. Past the first, a word that spells one of the command's options is never
/// taken for data: Redis would allow it, but it is not what anybody means.
pub fn read(command: &Command, words: &[String]) -> Result<Vec<Word<'static>>, Misfit<'static>> {
    let (syntax, args) = (syntax(command), &words[first_argument(command)..]);
    let tokens = syntax.tokens();
    let is_option =
        |word: &str| word.len() > 1 && tokens.iter().any(|token| token.eq_ignore_ascii_case(word));
    syntax.label(&bytes(args), |placeholder, at| {
        !is_option(&args[at]) && Kind::of(placeholder, command, words).takes(&args[at])
            || at == 0
                && placeholder == "key"
                && command.syntax.starts_with("key")
                && !is_option_with_value(args, &tokens)
    })
}

/// `SET EX 10 k v`, as against a key that is named `get`.
fn is_option_with_value(args: &[String], tokens: &[&str]) -> bool {
    args.len() > 2 && tokens.iter().any(|token| token.eq_ignore_ascii_case(&args[0]))
}

pub fn is_complete(words: &[String]) -> bool {
    command_of(words).is_some_and(|command| read(command, words).is_ok())
}

/// A word such as `numkeys` that does not match what follows it: its index, and the right number.
pub fn miscount(command: &Command, labels: &[Word], words: &[String]) -> Option<(usize, usize)> {
    let at = labels
        .iter()
        .position(|label| matches!(label, Word::Placeholder("numkeys" | "numfields" | "numids")))?;
    let index = first_argument(command) + at;
    let stated = words[index].parse::<usize>().ok();
    let actual = labels[at + 1..].iter().filter(|label| Some(*label) == labels.get(at + 1)).count();
    // A script's keys run on into its other arguments.
    let is_right = if command.runs_script() {
        stated.is_some_and(|stated| stated <= actual)
    } else {
        stated == Some(actual)
    };
    (!is_right).then_some((index, actual))
}

/// The error that an empty engine has for the line, unless it is only for lack of data. This catches
/// what the notation cannot say, such as options that exclude each other.
pub fn objection(command: &Command, words: &[String], now: i64) -> Option<String> {
    const LARGE: i64 = 1_000_000;
    const ABOUT_DATA: [&str; 6] =
        ["no such key", "nogroup", "not found", "not exist", "key to exist", "without multi"];
    let is_large = |word: &String| {
        word.trim_start_matches('#').parse::<f64>().is_ok_and(|number| number.abs() > LARGE as f64)
    };
    let may_allocate = matches!(command.group, "bitmap" | "bf" | "cf") || command.name == "setrange";
    let is_about_server = matches!(command.group, "scripting" | "server" | "connection" | "cluster");
    if (is_about_server && !matches!(command.name, "config|set" | "select"))
        || command.name == "pfselftest"
        || (may_allocate && words[2.min(words.len())..].iter().any(is_large))
    {
        return None;
    }
    let mut engine = Engine::new(0, now);
    let client = engine.connect("");
    let Answer::Reply(Reply::Error(error)) = engine.execute(client, &bytes(words)) else { return None };
    let error = String::from_utf8_lossy(&error).into_owned();
    (!ABOUT_DATA.iter().any(|part| error.to_lowercase().contains(part))).then_some(error)
}
