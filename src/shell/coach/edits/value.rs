//! The changes that rewrite one value.

use super::Edits;
use crate::engine::syntax::{Misfit, Word};
use crate::shell::coach::grammar::Kind;
use crate::shell::coach::values::{in_units, plain_form, wrong_kind};
use crate::shell::coach::{in_case_of, shown, spliced};

impl Edits<'_> {
    /// A value in another form: `10s`, `1,000`, `01` for `0 1`, `a` for `[a`.
    pub(super) fn rewrite_value(&mut self, at: usize, misfit: &Misfit) {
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
