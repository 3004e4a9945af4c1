//! The notation in which commands declare their arguments, and matching typed words against it.
//!
//! | Notation | Means |
//! |---|---|
//! | `NX`, `*` | a token, typed as it stands in any letter case |
//! | `key` | a placeholder for one word |
//! | `[a b]` | optional |
//! | `<a\|b>`, `[a\|b]` | a choice, required or optional |
//! | `[a b ...]`, `a ...` | the bracket, or the argument before the dots, may repeat |
//!
//! Neighbouring options that start with a token may come in any order.
//!
//! Matching keeps every reading of the words so far, each as the list of arguments still to come.
//! A word turns each reading into its successors, so there is no backtracking, and the hint for a
//! half-typed line is just the likeliest reading written out.

mod label;
mod parse;

use std::fmt;

pub use label::Misfit;

/// The arguments of one command.
#[derive(Clone, Debug, PartialEq)]
pub struct Syntax<'a>(Vec<Argument<'a>>);

#[derive(Clone, Debug, PartialEq)]
pub enum Argument<'a> {
    Word(Word<'a>),
    Group(Group<'a>),
}

/// What one typed word may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word<'a> {
    Token(&'a str),
    Placeholder(&'a str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Group<'a> {
    pub choices: Vec<Vec<Argument<'a>>>,
    pub optional: bool,
    pub repeats: bool,
}

/// The letter case that marks a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholders {
    /// As Redis writes: `key [NX]`.
    Lower,
    /// As the lab's own commands are written: `KEY [as bits]`.
    Upper,
}

impl<'a> Syntax<'a> {
    pub fn arguments(&self) -> &[Argument<'a>] {
        &self.0
    }

    /// Reads the words that follow the command's name. The error is the index of the first word
    /// that fits nowhere.
    pub fn read<'w>(&self, words: impl IntoIterator<Item = &'w [u8]>) -> Result<Progress<'_>, usize> {
        let mut readings = vec![self.0.iter().map(Pending::from).collect::<Reading>()];
        for (index, typed) in words.into_iter().enumerate() {
            let mut successors: Vec<_> = readings.iter().flat_map(|rest| steps(rest)).collect();
            successors.retain(|(word, _)| match word {
                Word::Token(token) => token.as_bytes().eq_ignore_ascii_case(typed),
                Word::Placeholder(_) => true,
            });
            // A word that spells a token is more likely that token than a value.
            successors.sort_by_key(|(word, _)| matches!(word, Word::Placeholder(_)));
            readings.clear();
            for (_, rest) in successors {
                if !readings.contains(&rest) {
                    readings.push(rest);
                }
            }
            if readings.is_empty() {
                return Err(index);
            }
        }
        Ok(Progress { readings })
    }
}

/// How far some words have come through a [`Syntax`]. It displays as the arguments still to come,
/// and with `{:#}` leaves out what follows the name of an option.
#[derive(Debug)]
pub struct Progress<'a> {
    /// The likeliest first. Never empty.
    readings: Vec<Reading<'a>>,
}

impl<'a> Progress<'a> {
    /// The command could end here.
    pub fn is_complete(&self) -> bool {
        (self.readings.iter()).any(|rest| rest.iter().all(Pending::may_be_skipped))
    }

    /// What the next word may be.
    pub fn next_words(&self) -> Vec<Word<'a>> {
        let mut words = Vec::new();
        for (word, _) in steps(&self.readings[0]) {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words
    }
}

type Reading<'a> = Vec<Pending<'a>>;

/// An argument still to come.
#[derive(Clone, Copy, Debug)]
struct Pending<'a> {
    argument: &'a Argument<'a>,
    /// A repeating group that has come once, and so need not come again.
    satisfied: bool,
}

impl<'a> From<&'a Argument<'a>> for Pending<'a> {
    fn from(argument: &'a Argument<'a>) -> Self {
        Self { argument, satisfied: false }
    }
}

impl PartialEq for Pending<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.argument, other.argument) && self.satisfied == other.satisfied
    }
}

impl Pending<'_> {
    fn may_be_skipped(&self) -> bool {
        self.satisfied || self.argument.may_be_empty()
    }

    /// Optional and known by its first word, so that its place among its like does not matter.
    fn is_option(&self) -> bool {
        self.may_be_skipped() && self.argument.starts_with_token()
    }
}

impl Argument<'_> {
    fn may_be_empty(&self) -> bool {
        let all_optional = |choice: &Vec<Self>| choice.iter().all(Self::may_be_empty);
        matches!(self, Self::Group(group) if group.optional || group.choices.iter().any(all_optional))
    }

    fn starts_with_token(&self) -> bool {
        match self {
            Self::Word(word) => matches!(word, Word::Token(_)),
            Self::Group(group) => (group.choices.iter()).all(|choice| choice[0].starts_with_token()),
        }
    }
}

/// Each word that may come next, with what would then remain.
fn steps<'a>(rest: &[Pending<'a>]) -> Vec<(Word<'a>, Reading<'a>)> {
    let mut found = Vec::new();
    let mut first_option = 0;
    for (at, pending) in rest.iter().enumerate() {
        let passed_options = match pending.is_option() {
            true => &rest[first_option..at],
            false => {
                first_option = at + 1;
                &[]
            }
        };
        let then = passed_options.iter().chain(&rest[at + 1..]);
        match pending.argument {
            Argument::Word(word) => found.push((*word, then.copied().collect())),
            Argument::Group(group) => {
                let again = group.repeats.then_some(Pending { satisfied: true, ..*pending });
                for choice in &group.choices {
                    let inside: Reading = choice.iter().map(Pending::from).collect();
                    for (word, mut remaining) in steps(&inside) {
                        remaining.extend(again.iter().chain(then.clone()));
                        found.push((word, remaining));
                    }
                }
            }
        }
        if !pending.may_be_skipped() {
            break;
        }
    }
    found
}

impl fmt::Display for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_sequence(f, self.readings[0].iter().copied())
    }
}

fn write_sequence<'a>(
    f: &mut fmt::Formatter<'_>,
    sequence: impl Iterator<Item = Pending<'a>>,
) -> fmt::Result {
    for (at, pending) in sequence.enumerate() {
        f.write_str(if at == 0 { "" } else { " " })?;
        match pending.argument {
            Argument::Word(Word::Token(text) | Word::Placeholder(text)) => f.write_str(text)?,
            Argument::Group(group) => {
                let optional = group.optional || pending.satisfied;
                let (open, close) = if optional { ("[", "]") } else { ("<", ">") };
                for (at, choice) in group.choices.iter().enumerate() {
                    f.write_str(if at == 0 { open } else { "|" })?;
                    let is_brief = f.alternate() && matches!(choice[0], Argument::Word(Word::Token(_)));
                    let shown = if is_brief { &choice[..1] } else { choice };
                    write_sequence(f, shown.iter().map(Pending::from))?;
                }
                f.write_str(if group.repeats { " ..." } else { "" })?;
                f.write_str(close)?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SET: &str = "key value [NX|XX] [GET] [EX seconds|PX milliseconds|KEEPTTL]";
    const ZADD: &str = "key [NX|XX] [CH] score member [score member ...]";

    /// What remains after the typed words, and whether they are a whole command.
    fn after(notation: &str, typed: &str) -> Result<(String, bool), usize> {
        let syntax = Syntax::parse(notation, Placeholders::Lower).unwrap();
        let progress = syntax.read(typed.split_whitespace().map(str::as_bytes))?;
        Ok((progress.to_string(), progress.is_complete()))
    }

    #[test]
    fn typed_words_leave_the_rest() {
        let nested = "key [start end [BYTE|BIT]]";
        for (notation, typed, rest, complete) in [
            (SET, "", SET, false),
            (SET, "nx nx px", "milliseconds [NX|XX] [GET]", false),
            (SET, "k v px 5 nx", "[GET]", true),
            (ZADD, "z ch", "[NX|XX] score member [score member ...]", false),
            (ZADD, "z 1 a 2", "member [score member ...]", false),
            (ZADD, "z 1 a 2 b", "[score member ...]", true),
            (nested, "k 0", "end [BYTE|BIT]", false),
            ("<LEFT|RIGHT> key ...", "left a", "[key ...]", true),
            ("key [key ...] timeout", "a b 0", "[key ...] timeout", true),
        ] {
            assert_eq!(after(notation, typed), Ok((rest.into(), complete)));
        }
    }

    #[test]
    fn the_brief_form_names_each_option() {
        let syntax = Syntax::parse(SET, Placeholders::Lower).unwrap();
        assert_eq!(format!("{:#}", syntax.read([]).unwrap()), "key value [NX|XX] [GET] [EX|PX|KEEPTTL]");
    }

    #[test]
    fn the_word_that_fits_nowhere_is_named() {
        assert_eq!(after(SET, "k v nx xx"), Err(3));
        assert_eq!(after("", "extra"), Err(0));
    }

    #[test]
    fn next_words_reach_past_what_is_optional() {
        let syntax = Syntax::parse("KEY [as <bits|bytes>] N", Placeholders::Upper).unwrap();
        let next = syntax.read([&b"k"[..]]).unwrap().next_words();
        assert_eq!(next, [Word::Token("as"), Word::Placeholder("N")]);
    }

    #[test]
    fn broken_notation_is_refused() {
        for notation in ["[a", "a]", "<a]", "[]", "[a|]", "... a"] {
            assert_eq!(Syntax::parse(notation, Placeholders::Lower), None);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn what_remains_is_notation_too(
            notation in r"((A|B|x|\[A\]|\[x\]|\[B x\|A\]|<A\|x \[B\]>|\[x \[A\] \.\.\.\]|x \.\.\.) ){0,4}",
            typed in "([ABy] ){0,4}",
        ) {
            if let Ok((rest, complete)) = after(&notation, &typed) {
                let (again, complete_alone) = after(&rest, "").unwrap();
                prop_assert_eq!(again, rest);
                prop_assert!(complete || !complete_alone);
            }
        }
    }
}
