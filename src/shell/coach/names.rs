//! The commands that a line may have meant, each with a cost for how far it is from what was typed.

use super::guess::Guess;
use super::spelling::slip_cost;
use super::{Context, grammar, in_case_of, roles, shown, spliced};
use crate::engine::command::{Command, Flags};
use crate::engine::config::Setting;
use crate::engine::table;
use crate::value::Type;

/// What SQL and shells call the things that Redis has too. These are a line's first words.
#[rustfmt::skip]
const FOREIGN: &[(&str, &str)] = &[
    ("begin", "multi"), ("start transaction", "multi"), ("commit", "exec"), ("rollback", "discard"),
    ("abort", "discard"), ("use", "select"), ("ls", "keys *"), ("list", "keys *"), ("list keys", "keys *"),
    ("show keys", "keys *"), ("show tables", "keys *"), ("show databases", "info keyspace"),
    ("flush", "flushdb"), ("mv", "rename"), ("cp", "copy"), ("pub", "publish"), ("sub", "subscribe"),
    ("version", "info server"), ("timeout", "expire"), ("setttl", "expire"), ("typeof", "type"),
    ("count", "dbsize"), ("size", "dbsize"), ("cls", ":clear"), ("man", ":help"), ("?", ":help"),
];

pub fn guesses(context: Context, words: &[String]) -> Vec<Guess> {
    let mut guesses = Guesses { context, words, name: words[0].to_lowercase(), found: Vec::new() };
    guesses.joined();
    match table::find(words[0].as_bytes()).filter(|command| !command.is_subcommand) {
        Some(container) if grammar::command_of(words).is_none() => guesses.subcommands(container),
        Some(command) => guesses.siblings(command),
        None => {
            guesses.by_role();
            guesses.misspelt();
            guesses.split();
            guesses.borrowed();
        }
    }
    guesses.found
}

/// The commands that do `command`'s job on a key of another type.
pub fn for_type(context: Context, command: &Command, words: &[String], kind: Type) -> Vec<Guess> {
    let mut guesses = Guesses { context, words, name: command.name.into(), found: Vec::new() };
    for role in roles::played_by(command) {
        guesses.in_role(role, kind, 0, "");
    }
    guesses.found
}

struct Guesses<'a> {
    context: Context<'a>,
    words: &'a [String],
    /// The first word, in lower case.
    name: String,
    found: Vec<Guess>,
}

impl Guesses<'_> {
    /// Puts `name`, which may be several words, in place of the line's first `taken` words.
    fn add(&mut self, cost: u32, taken: usize, name: &str, reason: impl Into<String>) -> &mut Guess {
        let name: Vec<_> = name.split([' ', '|']).map(|word| in_case_of(&self.words[0], word)).collect();
        self.found.push(Guess::new(spliced(self.words, 0..taken, &name), cost, reason.into()));
        self.found.last_mut().expect("it has just been pushed")
    }

    fn rename(&mut self, cost: u32, taken: usize, name: &str) -> &mut Guess {
        let (typed, title) = (shown(self.words[..taken].join(" ")), name.replace('|', " ").to_uppercase());
        self.add(cost, taken, name, self.context.lang.coach_meant_command(typed, title))
    }

    fn type_at(&self, at: usize) -> Option<Type> {
        self.context.data.type_of(self.words.get(at)?.as_bytes())
    }

    /// `set bit`, `h get all`, `bf add`.
    fn joined(&mut self) {
        for taken in 2..=self.words.len().min(4) {
            for glue in ["", "."] {
                let name = self.words[..taken].join(glue).to_lowercase();
                if let Some(command) = table::find(name.as_bytes()) {
                    self.add(1, taken, &name, self.context.lang.coach_one_word(command.title()));
                }
            }
        }
        let Some(second) = self.words.get(1).map(|word| word.to_lowercase()) else { return };
        // The space may be one letter late, as in `BITOPX OR`, or one early.
        let both = format!("{}{second}", self.name);
        for (name, rest) in [self.name.len().saturating_sub(1), self.name.len() + 1]
            .into_iter()
            .filter_map(|at| both.split_at_checked(at))
        {
            let Some(command) = table::find(name.as_bytes()).filter(|_| !rest.is_empty()) else { continue };
            let is_option =
                grammar::syntax(command).tokens().iter().any(|token| token.eq_ignore_ascii_case(rest));
            if is_option || self.type_at(1).is_none() && self.context.data.type_of(rest.as_bytes()).is_some()
            {
                let rest = if is_option { in_case_of(&self.words[0], rest) } else { rest.into() };
                self.add(1, 2, name, self.context.lang.coach_needs_space(command.title()))
                    .words
                    .insert(1, rest);
            }
        }
        let prefixes = roles::PREFIXES
            .iter()
            .filter(|(prefix, _)| prefix.trim_end_matches('.') == self.name && *prefix != "set");
        for (_, kind) in prefixes.collect::<Vec<_>>() {
            for name in roles::called(&second).flat_map(|role| role.commands(*kind)) {
                self.rename(3, 2, name);
            }
        }
    }

    fn misspelt(&mut self) {
        let name = self.name.replace(['_', '-'], "");
        let mut commands: Vec<_> = table::all().iter().filter(|command| !command.is_subcommand).collect();
        // Among equals, the oldest commands are the best known, and a read is the safest guess.
        commands.sort_by_key(|command| {
            (command.since, !command.flags.contains(Flags::READONLY), command.name.len())
        });
        for command in commands {
            let known = command.name.replace(['_', '.'], "");
            let (shorter, gap) = (name.len().min(known.len()), name.len().abs_diff(known.len()));
            let is_cut = (known.starts_with(&name) && shorter >= 3 && gap <= 7)
                || (name.starts_with(&known) && shorter >= 4 && gap <= 4);
            let cost = match slip_cost(&name, &known).into_iter().chain(slip_cost(&name, command.name)).min()
            {
                _ if name == known => Some(1),
                slip if is_cut => Some(slip.unwrap_or(u32::MAX).min(3 + gap as u32 / 2)),
                slip => slip,
            };
            if let Some(cost) = cost {
                self.rename(cost, 1, command.name);
            }
        }
    }

    /// A type's letter and a verb: `hvalues`, `zdel`, `slen`. A bare verb follows the key's type.
    fn by_role(&mut self) {
        let (name, held) = (self.name.clone(), self.type_at(1));
        let bare = [("", held.unwrap_or(Type::String))];
        for (prefix, kind) in roles::PREFIXES.into_iter().chain(bare) {
            let Some(verb) = name.strip_prefix(prefix).map(|verb| verb.trim_start_matches(['_', '-', '.']))
            else {
                continue;
            };
            for role in roles::called(verb) {
                let reason = |name: &str| {
                    self.context.lang.coach_meant_command(shown(&self.words[0]), name.to_uppercase())
                };
                let start = self.found.len();
                let fallbacks =
                    [Type::List, Type::Set].into_iter().filter(|_| prefix.is_empty() && held.is_none());
                let mut kinds = vec![(kind, if prefix.is_empty() && held.is_none() { 3 } else { 2 })];
                kinds
                    .extend(fallbacks.map(|kind| (kind, if matches!(verb, "push" | "pop") { 2 } else { 7 })));
                kinds.extend(held.filter(|held| *held != kind).map(|held| (held, 4)));
                let reasons: Vec<_> =
                    kinds.iter().flat_map(|(kind, _)| role.commands(*kind)).map(reason).collect();
                for (kind, cost) in kinds {
                    self.in_role(role, kind, cost + if role.is_called(verb) { 0 } else { 2 }, "");
                }
                self.found[start..]
                    .iter_mut()
                    .zip(reasons)
                    .for_each(|(guess, reason)| guess.reasons = vec![reason]);
                if !prefix.is_empty() && matches!(verb, "del" | "delete" | "clear") && self.words.len() == 2 {
                    self.rename(3, 1, "del");
                }
            }
        }
    }

    fn in_role(&mut self, role: &roles::Role, kind: Type, cost: u32, reason: &str) {
        for name in role.commands(kind) {
            let guess = self.add(cost, 1, name, reason);
            if role.negates(kind) {
                let amount = guess.words.iter().skip(2).rposition(|word| word.parse::<f64>().is_ok());
                match amount.filter(|_| guess.words.len() > 3) {
                    Some(at) => guess.words[at + 2].insert(0, '-'),
                    None if guess.words.len() == 3 => guess.words.push("-1".into()),
                    None => {}
                }
            }
        }
    }

    /// A missing space: `keys*`, `getname`, `configget`, `object_encoding`.
    fn split(&mut self) {
        let typed = &self.words[0];
        for (at, _) in typed.char_indices().skip(2).take(24) {
            let (name, rest) = typed.split_at(at);
            let Some(command) = table::find(name.as_bytes()) else { continue };
            let rest = if rest.len() > 1 { rest.trim_start_matches(['_', '-', '.', ':']) } else { rest };
            let is_option =
                grammar::syntax(command).tokens().iter().any(|token| token.eq_ignore_ascii_case(rest));
            let is_sure = !command.subcommands.is_empty()
                || !rest.starts_with(|c: char| c.is_ascii_alphabetic())
                || rest.contains(':')
                || (rest.len() > 1 && self.context.data.type_of(rest.as_bytes()).is_some());
            let lang = self.context.lang;
            if is_option {
                self.add(2, 1, name, lang.coach_is_option(rest.to_uppercase(), command.title()))
                    .words
                    .push(rest.into());
            } else if !rest.is_empty() {
                let cost = if is_sure { 1 } else { 5 };
                self.add(cost, 1, name, lang.coach_needs_space(command.title())).words.insert(1, rest.into());
            }
        }
    }

    /// Another program's word, a line of redis.conf, or a subcommand on its own.
    fn borrowed(&mut self) {
        let lang = self.context.lang;
        for (foreign, ours) in FOREIGN {
            let taken = foreign.split(' ').count();
            if self.words.get(..taken).is_some_and(|words| words.join(" ").eq_ignore_ascii_case(foreign)) {
                self.rename(3 - taken as u32, taken, ours);
            }
        }
        if let Some(command) = self.words.get(1).and_then(|word| table::find(word.as_bytes())) {
            let (name, first) = (&self.words[1], &self.words[0]);
            let reason = lang.coach_goes_before(command.title(), shown(first));
            self.found.push(Guess::new(spliced(self.words, 0..2, &[name, first]), 4, reason));
        }
        if Setting::named(self.name.as_bytes()).is_some() {
            let verb = if self.words.len() == 1 { "config get" } else { "config set" };
            self.add(1, 0, verb, lang.coach_is_setting(shown(&self.name)));
        }
        for command in table::all() {
            if let Some((container, _)) = command.name.split_once('|').filter(|(_, own)| *own == self.name) {
                let cost = if container == "object" { 2 } else { 6 };
                self.add(
                    cost,
                    0,
                    container,
                    lang.coach_is_subcommand(self.name.to_uppercase(), container.to_uppercase()),
                );
            }
        }
    }

    /// The subcommand is misspelt, missing or in the wrong place.
    fn subcommands(&mut self, container: &Command) {
        let (lang, typed) =
            (self.context.lang, self.words.get(1).map(|word| word.to_lowercase()).unwrap_or_default());
        for command in table::subcommands(container) {
            let own = &command.name[container.name.len() + 1..];
            let is_cut = typed.len() >= 3 && (own.starts_with(&typed) || typed.starts_with(own));
            if let Some(cost) = slip_cost(&typed, own).or(is_cut.then_some(4)) {
                self.rename(cost, 2, command.name);
            }
            let reason = lang.coach_subcommand_first(own.to_uppercase(), container.title());
            if let Some(at) = self.words.iter().skip(2).position(|word| word.eq_ignore_ascii_case(own)) {
                self.add(2, 1, command.name, reason).words.remove(at + 3);
            } else if self.words.len() > 1 && !command.syntax.is_empty() && !command.syntax.starts_with('[') {
                // `CONFIG name value` sets, and `XINFO key` is about the stream.
                let is_usual = matches!(own, "set" | "stream" | "usage" | "encoding" | "create");
                self.add(if is_usual { 6 } else { 7 }, 1, command.name, reason);
            }
        }
    }

    /// A real command whose relative takes these arguments: INCR and INCRBY, GET and MGET.
    fn siblings(&mut self, command: &'static Command) {
        let (lang, name) = (self.context.lang, command.name);
        let stem =
            ["byfloat", "float", "by", "all"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
        let single = stem.replacen("hm", "h", 1);
        let mut names: Vec<_> =
            ["", "by", "byfloat", "all"].iter().map(|end| (3, format!("{single}{end}"))).collect();
        let tokens = grammar::syntax(command).tokens();
        let has_options =
            self.words.iter().skip(2).any(|word| tokens.iter().any(|token| token.eq_ignore_ascii_case(word)));
        let is_many = |name: &str| {
            name != "mset"
                || !has_options && self.words.get(3).is_some_and(|third| self.looks_like_key(third))
        };
        let many =
            [0, 1, 3].into_iter().filter_map(|at| Some(format!("{}m{}", name.get(..at)?, name.get(at..)?)));
        names.extend(many.filter(|name| is_many(name)).map(|name| (3, name)));
        names.extend(
            [(3, format!("{name}at")), (6, format!("{name}ex"))].into_iter().filter(|_| self.words.len() > 2),
        );
        // These are taken for each other by their names.
        let about_member = [("smembers", "sismember"), ("spop", "srem"), ("zcount", "zcard")];
        names.extend(
            about_member.iter().filter(|(typed, _)| *typed == name).map(|(_, meant)| (3, meant.to_string())),
        );
        let has_scores = self.words.iter().skip(1).any(|word| word.parse::<f64>().is_ok());
        if name == "zadd" && !has_scores {
            self.add(4, 1, "sadd", lang.coach_needs_scores());
        }
        for (cost, sibling) in names.into_iter().filter(|(_, sibling)| sibling != name) {
            if let Some(sibling) = table::find(sibling.as_bytes()) {
                let guess =
                    self.add(cost, 1, sibling.name, lang.coach_sibling(command.title(), sibling.title()));
                guess.is_final = true;
            }
        }
        if self.words.len() == 2
            && roles::called("del")
                .any(|role| Type::ALL.iter().any(|kind| role.commands(*kind).any(|each| each == name)))
        {
            let what =
                command.syntax.rsplit([' ', '[']).nth(1).filter(|_| name != "lrem").unwrap_or("element");
            self.add(4, 1, "del", lang.coach_removes_parts(command.title(), what));
        }
        // SETNX is SET with NX, and only SET takes the other options as well.
        if let Some((base, option)) =
            command.replaced_by.split_once(' ').filter(|(_, option)| *option == "NX")
        {
            let option = in_case_of(&self.words[0], option);
            let at = self.words.len().min(3);
            self.add(2, 1, base, lang.coach_sibling(command.title(), command.replaced_by))
                .words
                .insert(at, option);
        }
        if let Some(held) = self.type_at(1).filter(|held| {
            !has_options && roles::type_for(command) != Some(*held) && !command.keys.is_empty()
        }) {
            let reason = lang.coach_key_is(shown(&self.words[1]), roles::type_name(held));
            roles::played_by(command).for_each(|role| self.in_role(role, held, 2, &reason));
        }
    }

    /// `k2` after `k1`, or any word after a number: then the line is pairs, and not a sentence.
    fn looks_like_key(&self, word: &str) -> bool {
        let first = &self.words[1];
        word.get(..1) == first.get(..1)
            || word.len() == 1
            || self.context.data.type_of(word.as_bytes()).is_some()
            || self.words.iter().skip(2).step_by(2).any(|value| value.parse::<f64>().is_ok())
    }
}
