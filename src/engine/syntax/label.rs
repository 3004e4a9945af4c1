//! Reading a whole line: which argument each word is, or where the line stops making sense.

use super::{Argument, Pending, Reading, Syntax, Word, steps};

/// Where some words part from a [`Syntax`].
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit<'a> {
    /// What each word before that place was read as. If that is all of them, more must follow.
    pub read: Vec<Word<'a>>,
    /// What could have come next.
    pub expected: Vec<Word<'a>>,
    /// The fewest words that would finish the line from there.
    pub needed: Vec<Word<'a>>,
}

impl Syntax<'_> {
    /// As [`Self::read`], where `takes` says whether a placeholder takes the word at an index.
    pub fn label(
        &self,
        words: &[&[u8]],
        takes: impl Fn(&str, usize) -> bool,
    ) -> Result<Vec<Word<'_>>, Misfit<'_>> {
        let mut readings = vec![(Vec::new(), self.0.iter().map(Pending::from).collect::<Reading>())];
        for (index, typed) in words.iter().enumerate() {
            let mut successors = Vec::new();
            for (read, rest) in &readings {
                let fitting = steps(rest).into_iter().filter(|(word, _)| match word {
                    Word::Token(token) => token.as_bytes().eq_ignore_ascii_case(typed),
                    Word::Placeholder(name) => takes(name, index),
                });
                successors.extend(fitting.map(|(word, rest)| ([read, &[word][..]].concat(), rest)));
            }
            if successors.is_empty() {
                return Err(misfit(readings));
            }
            successors.sort_by_key(|(read, _)| matches!(read[index], Word::Placeholder(_)));
            readings.clear();
            for successor in successors {
                if readings.iter().all(|(_, rest)| *rest != successor.1) {
                    readings.push(successor);
                }
            }
        }
        match readings.iter().position(|(_, rest)| rest.iter().all(Pending::may_be_skipped)) {
            Some(complete) => Ok(readings.swap_remove(complete).0),
            None => Err(misfit(readings)),
        }
    }

    /// Every token, wherever it stands.
    pub fn tokens(&self) -> Vec<&str> {
        fn gather<'a>(arguments: &[Argument<'a>], tokens: &mut Vec<&'a str>) {
            for argument in arguments {
                match argument {
                    Argument::Word(Word::Token(token)) if !tokens.contains(token) => tokens.push(token),
                    Argument::Word(_) => {}
                    Argument::Group(group) => group.choices.iter().for_each(|choice| gather(choice, tokens)),
                }
            }
        }
        let mut tokens = Vec::new();
        gather(&self.0, &mut tokens);
        tokens
    }
}

fn misfit<'a>(readings: Vec<(Vec<Word<'a>>, Reading<'a>)>) -> Misfit<'a> {
    let mut expected = Vec::new();
    for (word, _) in readings.iter().flat_map(|(_, rest)| steps(rest)) {
        if !expected.contains(&word) {
            expected.push(word);
        }
    }
    let finishes = readings.into_iter().map(|(read, rest)| {
        let mut needed = Vec::new();
        let required = rest.iter().filter(|pending| !pending.may_be_skipped());
        required.for_each(|pending| shortest(pending.argument, &mut needed));
        (read, needed)
    });
    let (read, needed) = finishes.min_by_key(|(_, needed)| needed.len()).unwrap_or_default();
    Misfit { read, expected, needed }
}

/// Of a choice, the first is taken.
fn shortest<'a>(argument: &Argument<'a>, words: &mut Vec<Word<'a>>) {
    match argument {
        Argument::Word(word) => words.push(*word),
        Argument::Group(_) if argument.may_be_empty() => {}
        Argument::Group(group) => group.choices[0].iter().for_each(|inner| shortest(inner, words)),
    }
}
