//! Small changes to the arguments of a line that does not fit its command, each with a cost.

mod value;

use super::grammar::{self, Kind};
use super::guess::Guess;
use super::spelling::slip_cost;
use super::values::{self, UNITS};
use super::{Context, in_case_of, shown, spliced};
use crate::engine::command::Command;
use crate::engine::syntax::{Misfit, Word};

/// In a longer line, only the words near the trouble are moved or dropped.
const REACH: usize = 8;

/// What people write for an option, and the options that they may mean.
#[rustfmt::skip]
const OPTION_WORDS: &[(&str, &[&str])] = &[
    ("expire expires expiry ttl timeout seconds sec exp", &["EX", "BLOCK"]), ("ms milliseconds pexpire", &["PX"]),
    ("desc reverse descending", &["REV"]), ("rev reverse", &["DESC"]), ("score scores", &["WITHSCORES", "WITHSCORE"]),
    ("values", &["WITHVALUES"]), ("limit top", &["COUNT"]), ("pattern like", &["MATCH"]),
    ("l head front", &["LEFT"]), ("r tail back", &["RIGHT"]), ("kilometers kilometres 公里 千米", &["KM"]),
    ("meters metres 米", &["M"]), ("miles", &["MI"]), ("&", &["AND"]), ("|", &["OR"]), ("^", &["XOR"]),
];

/// Words that belong to a sentence, and say nothing to Redis.
const FILLERS: [&str; 13] =
    ["=", "=>", "->", ":", "to", "from", "by", "in", "of", "and", "with", "as", "all"];

pub struct Edits<'a> {
    context: Context<'a>,
    command: &'static Command,
    from: &'a Guess,
    words: &'a [String],
    /// The index of the first argument.
    first: usize,
    pub found: Vec<Guess>,
}

impl<'a> Edits<'a> {
    pub fn new(context: Context<'a>, command: &'static Command, from: &'a Guess) -> Self {
        Self {
            context,
            command,
            from,
            words: &from.words,
            first: grammar::first_argument(command),
            found: Vec::new(),
        }
    }

    fn add(&mut self, cost: u32, words: Vec<String>, reason: impl Into<String>) {
        self.found.push(self.from.then(words, cost, reason.into()));
    }

    fn token(&self, token: &str) -> String {
        in_case_of(&self.words[0], token)
    }

    /// For a line that the notation rejects.
    pub fn for_misfit(&mut self, misfit: &Misfit) {
        let at = self.first + misfit.read.len();
        let near = at.saturating_sub(REACH).max(self.first)..self.words.len().min(at + REACH);
        for index in near.clone() {
            self.respell(index);
        }
        self.rewrite_value(at, misfit);
        self.count(near.clone());
        self.reorder(near.clone());
        self.insert(at, near.start, misfit);
        self.quote(at, misfit);
        self.drop(at, near);
    }

    /// For a line that only Redis rejects. Its error often names the option to add or to remove.
    pub fn for_objection(&mut self, error: &str) {
        let lang = self.context.lang;
        let named: Vec<_> = error.split([' ', ',', '/']).collect();
        let mut tokens = grammar::syntax(self.command).tokens();
        tokens.retain(|token| named.contains(token));
        for at in (self.first..self.words.len()).rev() {
            for token in tokens.iter().filter(|token| token.eq_ignore_ascii_case(&self.words[at])) {
                for taken in 1..=(self.words.len() - at).min(3) {
                    self.add(
                        5,
                        spliced::<&str>(self.words, at..at + taken, &[]),
                        lang.coach_option_clashes(token),
                    );
                }
            }
        }
        if error.contains("Unbalanced") {
            let id = self.example("id").unwrap_or_default();
            self.add(
                3,
                spliced(self.words, self.words.len()..self.words.len(), &[id]),
                lang.coach_id_for_each(),
            );
        }
        if error.contains("~ option") {
            (self.first..self.words.len()).for_each(|at| {
                self.add(4, spliced(self.words, at..at, &["~"]), lang.coach_missing_word("~"))
            });
        }
    }

    /// `withscore`, `--nx`, `ex10`, `expire` for EX.
    pub fn respell(&mut self, at: usize) {
        let (lang, typed) = (self.context.lang, &self.words[at]);
        let tokens = grammar::syntax(self.command).tokens();
        if tokens.iter().any(|token| token.eq_ignore_ascii_case(typed))
            || (at == self.first && self.command.syntax.starts_with("key"))
        {
            return;
        }
        let word = typed.trim_start_matches('-').replace('_', "").to_lowercase();
        let joined = self.words.get(at + 1).map(|next| format!("{word}{}", next.to_lowercase()));
        for token in tokens {
            let (lower, fixed) = (token.to_lowercase(), self.token(token));
            let is_synonym = OPTION_WORDS
                .iter()
                .any(|(words, meant)| meant.contains(&token) && words.split(' ').any(|each| each == word));
            let is_cut =
                word.len() >= 3 && lower.len() >= 3 && (lower.starts_with(&word) || word.starts_with(&lower));
            let slip = slip_cost(&word, &lower).filter(|_| word.len() > 1 && word.parse::<f64>().is_err());
            let cost = if word == lower || is_synonym { Some(2) } else { slip.or(is_cut.then_some(4)) };
            if let Some(cost) = cost {
                self.add(
                    cost,
                    spliced(self.words, at..at + 1, &[&fixed]),
                    lang.coach_meant_option(shown(typed), token),
                );
            }
            if joined.as_ref() == Some(&lower) {
                self.add(1, spliced(self.words, at..at + 2, &[&fixed]), lang.coach_one_word(token));
            }
            let is_number = |text: &&str| text.starts_with(|c: char| c.is_ascii_digit());
            if let Some(value) =
                word.strip_prefix(&lower).map(|rest| rest.trim_start_matches(['=', ':'])).filter(is_number)
            {
                self.add(1, spliced(self.words, at..at + 1, &[&fixed, value]), lang.coach_needs_space(token));
            }
            if let Some(value) = word.strip_suffix(&lower).filter(|value| value.parse::<f64>().is_ok()) {
                self.add(1, spliced(self.words, at..at + 1, &[value, &fixed]), lang.coach_needs_space(value));
            }
        }
    }

    fn kind(&self, word: &Word) -> Option<Kind> {
        let Word::Placeholder(name) = word else { return None };
        Some(Kind::of(name, self.command, self.words))
    }

    /// `numkeys` and its like, with the word that announces it.
    fn count(&mut self, near: std::ops::Range<usize>) {
        let mut notation = self.command.syntax.split(' ');
        let Some(place) =
            notation.clone().position(|word| matches!(word, "numkeys" | "numfields" | "numids"))
        else {
            return;
        };
        let name = notation.clone().nth(place).unwrap_or_default();
        let token = place
            .checked_sub(1)
            .and_then(|before| notation.nth(before))
            .filter(|word| matches!(*word, "FIELDS" | "IDS"));
        let script_keys =
            self.words.get(1).filter(|_| self.command.runs_script()).map(|script| {
                (1..10).take_while(|number| script.contains(&format!("KEYS[{number}]"))).count()
            });
        for at in near.start..=near.end {
            let counts = script_keys.map_or(1..=(self.words.len() - at).min(REACH), |count| count..=count);
            for count in counts.map(|count| count.to_string()) {
                let reason = self.context.lang.coach_count_first(name);
                self.add(3, spliced(self.words, at..at, &[&count]), &reason);
                if let Some(token) = token {
                    self.add(3, spliced(self.words, at..at, &[self.token(token), count]), reason);
                }
            }
        }
    }

    fn reorder(&mut self, near: std::ops::Range<usize>) {
        let (lang, words) = (self.context.lang, self.words);
        let tokens = grammar::syntax(self.command).tokens();
        let is_option = |word: &str| tokens.iter().any(|token| token.eq_ignore_ascii_case(word));
        for start in near.clone() {
            for end in (start + 1..=start + 2).filter(|end| *end <= words.len()) {
                for to in (near.start..=near.end).filter(|to| !(start..=end).contains(to)) {
                    let (mut moved, part) = (words.to_vec(), shown(words[start..end].join(" ")));
                    let reason = if to < start {
                        moved[to..end].rotate_right(end - start);
                        lang.coach_goes_before(part, shown(&words[to]))
                    } else {
                        moved[start..to].rotate_left(end - start);
                        lang.coach_goes_after(part, shown(&words[to - 1]))
                    };
                    // People know where the key goes, and are less sure of the options.
                    let moves_key = moved[self.first] != words[self.first]
                        && !is_option(&words[self.first])
                        && !is_option(&moved[self.first]);
                    let is_one_swap = end == start + 1 && (to + 1 == start || to == end + 1);
                    let cost = if is_option(&words[start]) {
                        3
                    } else if is_one_swap {
                        4
                    } else {
                        6
                    };
                    self.add(cost + if moves_key { 2 } else { 0 }, moved, reason);
                }
            }
            if words.len() >= start + 4 {
                let mut swapped = words.to_vec();
                swapped[start..].chunks_exact_mut(2).for_each(|pair| pair.swap(0, 1));
                self.add(4, swapped, lang.coach_goes_before(shown(&words[start + 1]), shown(&words[start])));
            }
        }
    }

    /// A missing token, or a usual value for what is missing.
    fn insert(&mut self, at: usize, from: usize, misfit: &Misfit) {
        let (lang, words) = (self.context.lang, self.words);
        let is_range = |token: &str| matches!(token, "BYSCORE" | "BYLEX");
        for token in grammar::syntax(self.command).tokens() {
            // A bare flag would only swallow nothing, so it must be one that the line needs.
            let places = if is_range(token) { self.first + 3..=self.first + 3 } else { from..=at };
            for index in places.filter(|index| *index <= words.len()).rev() {
                let is_number = words.get(index).is_some_and(|word| word.parse::<f64>().is_ok());
                let cost = if matches!(
                    token,
                    "MATCH"
                        | "BY"
                        | "IFEQ"
                        | "IFNE"
                        | "IFDEQ"
                        | "IFDNE"
                        | "GET"
                        | "TYPE"
                        | "STORE"
                        | "STOREDIST"
                ) && (is_number || token != "MATCH")
                {
                    9
                } else {
                    4
                };
                let cost = cost + u32::from(!is_range(token) && token != "*");
                let with_token = spliced(words, index..index, &[self.token(token)]);
                let guess = self.from.then(with_token, cost, lang.coach_missing_word(token));
                self.found.push(Guess { new_token: Some(token), ..guess });
            }
        }
        let examples = misfit.needed.iter().map(|word| match word {
            Word::Token(token) => Some((*token, self.token(token))),
            Word::Placeholder(name) => Some((*name, self.example(name)?.to_owned())),
        });
        let (names, values): (Vec<_>, Vec<_>) = examples.map_while(|example| example).unzip();
        for count in 1..=values.len() {
            let reason = lang.coach_missing(names[..count].join(" "));
            self.add(if at == words.len() { 5 } else { 7 }, spliced(words, at..at, &values[..count]), reason);
        }
        // `LREM l 5` may have left out the count, and not the element.
        if let (Some(Word::Placeholder(name)), true) = (misfit.read.last(), at == words.len())
            && let Some(example) = self.example(name).filter(|_| self.command.name == "lrem")
        {
            self.add(5, spliced(words, at - 1..at - 1, &[example]), lang.coach_missing(name));
        }
    }

    fn example(&self, placeholder: &str) -> Option<&'static str> {
        values::usual(placeholder, self.command, self.words)
    }

    /// A value with spaces in it.
    fn quote(&mut self, at: usize, misfit: &Misfit) {
        let words = self.words;
        let tokens = grammar::syntax(self.command).tokens();
        for (index, label) in (self.first..).zip(&misfit.read) {
            let is_text = matches!(
                label,
                Word::Placeholder("value" | "member" | "message" | "element" | "item" | "script")
            );
            if !is_text || self.kind(label) != Some(Kind::Any) || words[index].parse::<f64>().is_ok() {
                continue;
            }
            let is_prose = |word: &&String| {
                word.len() == 1 || !tokens.iter().any(|token| token.eq_ignore_ascii_case(word))
            };
            let most = index + words[index..].iter().take_while(is_prose).count();
            for end in index + 2..=most {
                let parts = &words[index..end];
                // Where pairs follow, a lone word more likely lacks its value, unless it is part of a name.
                let is_name = parts.iter().all(|part| part.starts_with(char::is_uppercase));
                let is_sentence = parts.iter().any(|part| part.len() > 1)
                    && (at < words.len()
                        || parts.len() > 3 && end == words.len()
                        || self.command.runs_script());
                if is_name || is_sentence {
                    let text = parts.join(" ");
                    self.add(
                        6,
                        spliced(words, index..end, &[&text]),
                        self.context.lang.coach_needs_quotes(shown(&text)),
                    );
                }
            }
        }
    }

    fn drop(&mut self, at: usize, near: std::ops::Range<usize>) {
        let (lang, words) = (self.context.lang, self.words);
        let without = |range| spliced::<&str>(words, range, &[]);
        for index in near {
            let word = words[index].to_lowercase();
            let names_argument =
                word.len() > 2 && self.command.syntax.split([' ', '[']).any(|name| name == word);
            let is_repeat = words[index - 1].eq_ignore_ascii_case(&word)
                && word.parse::<f64>().is_err()
                && word.len() > 1;
            let is_unit =
                UNITS.iter().any(|(names, _)| names.split(' ').any(|name| name == word)) && word.len() > 2;
            let cost = match FILLERS.contains(&&*word) || is_repeat {
                true => 2,
                false if names_argument || is_unit => 5,
                false if index == at => 8,
                false if index > self.first && at < words.len() => 9,
                false => continue,
            };
            self.add(cost, without(index..index + 1), lang.coach_extra(shown(&words[index])));
        }
        // `SET key name value ann` spells out the names of the arguments.
        let is_label =
            |word: &String| word.len() > 2 && self.command.syntax.split([' ', '[']).any(|name| name == word);
        let (labels, rest): (Vec<_>, Vec<_>) = words.iter().cloned().partition(is_label);
        if labels.len() > 1 && words[self.first..].iter().step_by(2).eq(&labels) {
            self.add(4, rest, lang.coach_extra(shown(labels.join(" "))));
        }
        let tokens = grammar::syntax(self.command).tokens();
        if let Some(option) =
            words.get(at).and_then(|word| tokens.iter().find(|token| token.eq_ignore_ascii_case(word)))
        {
            for end in at + 1..=words.len().min(at + 2) {
                self.add(7, without(at..end), lang.coach_option_clashes(option));
            }
        }
        if at + 1 < words.len() {
            self.add(9, without(at..words.len()), lang.coach_extra(shown(words[at..].join(" "))));
        }
    }
}
