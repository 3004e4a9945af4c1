//! Hints and completion, for Redis's commands and the lab's alike, from their declared syntax.

use super::{Shell, lab};
use crate::base::number;
use crate::engine::command::Command;
use crate::engine::config::SETTINGS;
use crate::engine::eviction::Policy;
use crate::engine::syntax::{Placeholders, Syntax, Word};
use crate::engine::table;
use crate::lesson::Catalogue;
use crate::resp::Words;
use crate::text::Phrase;
use crate::view::escape;

/// A longer line was pasted, not typed, and gets no help.
const LONGEST_LINE: usize = 2048;

/// The words that could replace the line from byte `start` to the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completion {
    pub start: usize,
    /// Sorted, and ready to type.
    pub candidates: Vec<String>,
}

/// A line that may stop in the middle of a word, or of a quotation.
struct Unfinished {
    words: Words,
    /// Where the last word starts, if the line ends in it.
    open_word: Option<usize>,
    in_quotes: bool,
}

impl Unfinished {
    fn new(line: &str) -> Option<Self> {
        if line.len() > LONGEST_LINE {
            return None;
        }
        let line = line.as_bytes();
        let (words, in_quotes) = match Words::of(line) {
            Ok(words) => (words, false),
            Err(quote) => (Words::of(&[line, &line[quote.offset..=quote.offset]].concat()).ok()?, true),
        };
        let open_word = words.spans().last().filter(|span| span.end >= line.len()).map(|span| span.start);
        Some(Self { words, open_word, in_quotes })
    }

    /// The words, less a count of repeats.
    fn args(&self) -> Vec<&[u8]> {
        let mut args: Vec<_> = self.words.iter().collect();
        if args.first().and_then(|first| number::parse_int(first)).is_some() {
            args.remove(0);
        }
        args
    }
}

/// The command that a line starts with.
struct Usage {
    /// How many words its name takes.
    name_words: usize,
    syntax: Option<Syntax<'static>>,
    summary: Phrase,
    subcommands: &'static [Command],
}

impl Shell {
    fn usage(&self, args: &[&[u8]]) -> Option<Usage> {
        if let Some(name) = lab::name_of(args.first()?) {
            let about = self.lab_command(name)?;
            return Some(Usage {
                name_words: 1,
                syntax: about.parsed(),
                summary: about.summary,
                subcommands: &[],
            });
        }
        let command = table::resolve(args).or_else(|_| table::resolve(&args[..1])).ok()?;
        Some(Usage {
            name_words: 1 + usize::from(command.is_subcommand),
            syntax: Syntax::parse(command.syntax, Placeholders::Lower),
            summary: command.summary,
            subcommands: table::subcommands(command),
        })
    }

    /// What the command on this line does.
    pub fn summary(&self, line: &str) -> Option<&'static str> {
        let usage = self.usage(&Unfinished::new(line)?.args())?;
        Some(usage.summary.in_lang(self.lang())).filter(|summary| !summary.is_empty())
    }

    /// The arguments still to come, to be shown right after the line. If they would take more
    /// than `room` columns, options are given by their names alone.
    pub fn hint(&self, line: &str, room: usize) -> Option<String> {
        if line.is_empty() {
            return self.offer().map(String::from);
        }
        let line = Unfinished::new(line).filter(|line| !line.in_quotes)?;
        let args = line.args();
        let usage = self.usage(&args)?;
        let rest = match usage.subcommands {
            [_, ..] if args.len() == 1 => {
                subcommand_names(&usage).collect::<Vec<_>>().join("|").to_uppercase()
            }
            _ => {
                let syntax = usage.syntax?;
                let progress = syntax.read(args[usage.name_words..].iter().copied()).ok()?;
                Some(progress.to_string())
                    .filter(|whole| whole.len() < room)
                    .unwrap_or_else(|| format!("{progress:#}"))
            }
        };
        let gap = if line.open_word.is_some() { " " } else { "" };
        (!rest.is_empty()).then(|| format!("{gap}{rest}"))
    }

    /// Completes the word at the end of `line`. Nothing in the lab changes.
    pub fn complete(&self, line: &str) -> Completion {
        if let Some(offer) = self.offer().filter(|_| line.is_empty()) {
            return Completion { start: 0, candidates: vec![offer.into()] };
        }
        let Some(unfinished) = Unfinished::new(line) else { return Completion::default() };
        let mut args = unfinished.args();
        let typed = unfinished.open_word.and_then(|_| args.pop()).unwrap_or_default();
        let (mut names, mut candidates) = (Vec::new(), Vec::new());
        match self.usage(&args) {
            None if args.is_empty() => names = self.command_names(),
            None => {}
            Some(usage) if args.len() == 1 && !usage.subcommands.is_empty() => {
                names.extend(subcommand_names(&usage).map(String::from));
            }
            Some(Usage { syntax, name_words, .. }) => {
                let progress =
                    syntax.as_ref().and_then(|syntax| syntax.read(args[name_words..].iter().copied()).ok());
                for word in progress.map(|progress| progress.next_words()).unwrap_or_default() {
                    match word {
                        Word::Token(token) => names.push(token.to_lowercase()),
                        Word::Placeholder(name) => candidates.extend(self.values(name, &args, typed)),
                    }
                }
            }
        }
        // Redis's words follow the letter case that the user types in.
        let model = [typed]
            .into_iter()
            .chain(args.first().copied())
            .flatten()
            .find(|byte| byte.is_ascii_alphabetic());
        let shouts = model.is_some_and(u8::is_ascii_uppercase);
        names.retain(|name| name.as_bytes().starts_with(&typed.to_ascii_lowercase()));
        candidates.extend(names.into_iter().map(|name| if shouts { name.to_uppercase() } else { name }));
        candidates.sort_unstable();
        candidates.dedup();
        Completion { start: unfinished.open_word.unwrap_or(line.len()), candidates }
    }

    fn command_names(&self) -> Vec<String> {
        let redis = table::all().iter().filter(|command| !command.is_subcommand).map(|command| command.name);
        let lab = self.lab_commands().map(|about| format!(":{}", about.name));
        redis.chain(lab::BARE_NAMES).map(String::from).chain(lab).collect()
    }

    /// What a placeholder of this name could stand for, starting with `typed`.
    fn values(&self, placeholder: &str, args: &[&[u8]], typed: &[u8]) -> Vec<String> {
        let follows = |word: &str| args.last().is_some_and(|last| last.eq_ignore_ascii_case(word.as_bytes()));
        let mut values = match placeholder {
            "WORD" => self.command_names().into_iter().chain(lab::topics().map(String::from)).collect(),
            "LESSON" => Catalogue::built_in().entries.iter().map(|entry| entry.lesson.id.clone()).collect(),
            "SCENARIO" | "OPTION" => lab::sim::completions(self, args),
            "NAME" => self.backend.client_names().map(String::from).collect(),
            "value" if follows("maxmemory-policy") => Policy::ALL.map(|policy| policy.name.into()).to_vec(),
            "parameter" => SETTINGS.iter().map(|setting| setting.name.into()).collect(),
            _ if names_a_key(placeholder) => {
                return self.backend.keys_starting(typed).iter().map(|key| escape::word(key)).collect();
            }
            _ => Vec::new(),
        };
        values.retain(|value| {
            value.as_bytes().get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
        });
        values
    }
}

fn subcommand_names(usage: &Usage) -> impl Iterator<Item = &'static str> {
    usage.subcommands.iter().filter_map(|command| Some(command.name.split_once('|')?.1))
}

fn names_a_key(placeholder: &str) -> bool {
    let name = placeholder.trim_end_matches(char::is_numeric);
    name.ends_with("key") || matches!(name, "KEY" | "source" | "destination" | "src" | "dst")
}
