//! The lab's own commands, which start with a colon.
//!
//! Each is declared once, in the file of its family. Help, hints, completion and the check of its
//! arguments all come from that declaration.

mod cache;
mod clients;
mod coach;
mod data;
mod disk;
mod help;
mod nodes;
mod release;
mod screen;
pub(super) mod sim;
mod time;
mod undo;
mod view;

pub use cache::{Experiment, Source, policy_named, size_named};
pub(super) use help::topics;

use super::{Outcome, Output, Shell, Stop};
use crate::engine::config::ConfigFile;
use crate::engine::syntax::{Placeholders, Syntax};
use crate::text::{Lang, Phrase};
use crate::view::escape;

/// In the order in which help lists them.
const FAMILIES: &[&[LabCommand]] = &[
    help::COMMANDS,
    view::COMMANDS,
    time::COMMANDS,
    undo::COMMANDS,
    data::COMMANDS,
    sim::COMMANDS,
    release::COMMANDS,
    cache::COMMANDS,
    disk::COMMANDS,
    clients::COMMANDS,
    nodes::COMMANDS,
    coach::COMMANDS,
    screen::COMMANDS,
];

/// These need no colon, as in redis-cli.
pub(super) const BARE_NAMES: [&str; 4] = ["help", "clear", "quit", "exit"];

/// All but the handler of a command.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// In lower case, without the colon.
    pub name: &'static str,
    /// In the notation of [`crate::engine::syntax`], with placeholders in upper case.
    /// `KEY` completes to a key, `NAME` to a client and `WORD` to a topic of help.
    pub syntax: &'static str,
    pub summary: Phrase,
    pub examples: &'static [&'static str],
    /// It never looks at what the engine has reported, so a script need not trace for it.
    pub ignores_events: bool,
}

/// A handler gets the words after the name, which are known to fit the syntax.
pub type Handler<S> = fn(&mut S, &[&[u8]], &mut dyn Output) -> Outcome;

/// A command that works on an `S`: the shell, or a mode with a table of its own.
pub struct LabCommand<S = Shell> {
    pub about: About,
    handler: Handler<S>,
    /// Any other is refused while the shell is on a real server.
    suits_real_server: bool,
}

impl<S> LabCommand<S> {
    pub const fn new(name: &'static str, syntax: &'static str, handler: Handler<S>) -> Self {
        let summary = Phrase { en: "", zh: "" };
        Self {
            about: About { name, syntax, summary, examples: &[], ignores_events: false },
            handler,
            suits_real_server: false,
        }
    }

    pub const fn about(mut self, en: &'static str, zh: &'static str) -> Self {
        self.about.summary = Phrase { en, zh };
        self
    }

    pub const fn examples(mut self, examples: &'static [&'static str]) -> Self {
        self.about.examples = examples;
        self
    }

    pub const fn ignores_events(mut self) -> Self {
        self.about.ignores_events = true;
        self
    }

    /// For a command that only looks, or is about the shell itself.
    pub const fn suits_real_server(mut self) -> Self {
        self.suits_real_server = true;
        self
    }

    /// Checks the words after the name, and runs the handler.
    pub fn call(&self, state: &mut S, lang: Lang, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        let syntax = self.about.parsed().expect("the syntax of a lab command is well formed");
        match syntax.read(args.iter().copied()) {
            Ok(progress) if progress.is_complete() => (self.handler)(state, args, out),
            Ok(_) => Err(Stop::Refused(lang.missing_argument(self.about.usage()))),
            Err(at) => Err(Stop::Refused(lang.unexpected_word(shown(args[at]), self.about.usage()))),
        }
    }
}

impl About {
    pub fn is_named(&self, name: &[u8]) -> bool {
        self.name.as_bytes().eq_ignore_ascii_case(name)
    }

    pub(super) fn parsed(&self) -> Option<Syntax<'static>> {
        Syntax::parse(self.syntax, Placeholders::Upper)
    }

    fn usage(&self) -> String {
        format!(":{} {}", self.name, self.syntax).trim_end().to_owned()
    }
}

impl Shell {
    /// The shell's own, and those that a mode has announced.
    pub(super) fn lab_commands(&self) -> impl Iterator<Item = &About> {
        built_in().map(|command| &command.about).chain(&self.announced)
    }

    pub(super) fn lab_command(&self, name: &[u8]) -> Option<&About> {
        self.lab_commands().find(|about| about.is_named(name))
    }
}

fn built_in<'a>() -> impl Iterator<Item = &'a LabCommand> {
    FAMILIES.iter().copied().flatten()
}

pub(super) fn named(name: &[u8]) -> Option<&'static LabCommand> {
    built_in().find(|command| command.about.is_named(name))
}

/// The name of the lab command that a line's first word calls. `None` if the line is for Redis.
#[inline]
pub fn name_of(word: &[u8]) -> Option<&[u8]> {
    let is_bare_name = || BARE_NAMES.iter().any(|name| name.as_bytes().eq_ignore_ascii_case(word));
    let name = match word {
        [b':', name @ ..] => name,
        // The colon of a Chinese input method.
        [0xef, 0xbc, 0x9a, name @ ..] => name,
        _ if is_bare_name() => word,
        _ => return None,
    };
    Some(if name.eq_ignore_ascii_case(b"exit") || name == b"q" { b"quit" } else { name })
}

/// Runs a line whose first word has a [`name_of`].
pub(super) fn run(shell: &mut Shell, words: &[&[u8]], out: &mut dyn Output) -> Outcome {
    // The commands that it may send are not the learner's.
    shell.coach.is_watching = false;
    let (name, lang) = (name_of(words[0]).unwrap_or_default(), shell.lang());
    let Some(command) = named(name) else {
        let names = shell.lab_commands().map(|about| about.name);
        return Err(Stop::Refused(match nearest(name, names) {
            Some(nearest) => lang.unknown_lab_command_near(shown(name), nearest),
            None => lang.unknown_lab_command(shown(name)),
        }));
    };
    if shell.backend.remote().is_some() && !command.suits_real_server {
        return Err(Stop::Refused(lang.lab_only(command.about.name)));
    }
    let outcome = command.call(shell, lang, &words[1..], out);
    shell.deliver(out);
    outcome
}

/// A user's word, fit to stand in a message.
pub fn shown(word: &[u8]) -> String {
    const LONGEST: usize = 40;
    escape::in_message(word, LONGEST)
}

/// The name that `word` is probably a slip for.
pub fn nearest<'a>(word: &[u8], names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = shown(word).to_lowercase();
    let distances = names.map(|name| (strsim::osa_distance(&word, name), name));
    distances.min().filter(|(distance, name)| *distance <= 1 + name.len() / 5).map(|(_, name)| name)
}

pub fn unknown_setting(name: &[u8], lang: Lang) -> String {
    match nearest(name, ConfigFile::directives()) {
        Some(nearest) => lang.unknown_setting_near(shown(name), nearest),
        None => lang.unknown_setting(shown(name)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::table;
    use crate::host::{Backend, Origin};
    use crate::resp::Reply;
    use crate::shell::Block;
    use crate::text::concepts::CONCEPTS;

    #[test]
    fn every_example_in_the_help_runs() {
        let of_concepts = CONCEPTS.iter().map(|concept| concept.examples);
        for examples in built_in().map(|command| command.about.examples).chain(of_concepts) {
            let mut shell = Shell::new(Backend::new(Origin { seed: 1, clock: Some(0) }), Lang::En, false);
            for line in examples {
                let mut out = Vec::new();
                assert_eq!(shell.run_line(line.as_bytes(), &mut out), Ok(()), "{line}");
                assert!(!out.iter().any(|block| matches!(block, Block::Reply(Reply::Error(_), _))), "{line}");
            }
        }
    }

    #[test]
    fn every_declared_syntax_can_be_read() {
        assert!(built_in().all(|command| command.about.parsed().is_some()));
        for command in table::all() {
            assert!(Syntax::parse(command.syntax, Placeholders::Lower).is_some(), "{}", command.name);
        }
    }
}
