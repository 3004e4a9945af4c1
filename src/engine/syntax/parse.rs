//! From the notation to a [`Syntax`].

use std::iter::Peekable;

use super::{Argument, Group, Placeholders, Syntax, Word};

impl<'a> Syntax<'a> {
    /// `None` if the brackets do not pair up, or something in them is empty.
    pub fn parse(notation: &'a str, placeholders: Placeholders) -> Option<Self> {
        if notation.trim().is_empty() {
            return Some(Self(Vec::new()));
        }
        let mut parser = Parser { symbols: symbols(notation).peekable(), placeholders };
        let mut whole = parser.group(None)?;
        Some(Self(match whole.choices.len() {
            1 => whole.choices.remove(0),
            _ => vec![Argument::Group(whole)],
        }))
    }
}

fn symbols(notation: &str) -> impl Iterator<Item = &str> {
    const MARKS: [char; 5] = ['[', ']', '<', '>', '|'];
    (notation.split_whitespace())
        .flat_map(|text| text.split_inclusive(MARKS))
        .flat_map(|text| <[&str; 2]>::from(text.split_at(text.trim_end_matches(MARKS).len())))
        .filter(|symbol| !symbol.is_empty())
}

struct Parser<I: Iterator> {
    symbols: Peekable<I>,
    placeholders: Placeholders,
}

impl<'a, I: Iterator<Item = &'a str>> Parser<I> {
    /// Reads choices up to the `closing` bracket, or to the end.
    fn group(&mut self, closing: Option<&str>) -> Option<Group<'a>> {
        let mut group = Group { choices: Vec::new(), optional: closing == Some("]"), repeats: false };
        let mut choice = Vec::new();
        loop {
            let argument = match self.symbols.next() {
                symbol if symbol == closing || symbol == Some("|") => {
                    if choice.is_empty() {
                        return None;
                    }
                    group.choices.push(std::mem::take(&mut choice));
                    if symbol == closing {
                        return Some(group);
                    }
                    continue;
                }
                None | Some("]" | ">") => return None,
                Some("...") if closing.is_some() && self.symbols.peek().copied() == closing => {
                    group.repeats = true;
                    continue;
                }
                Some("...") => Argument::Group(repeated(choice.pop()?)),
                Some("[") => Argument::Group(self.group(Some("]"))?),
                Some("<") => Argument::Group(self.group(Some(">"))?),
                Some(text) => Argument::Word(self.word(text)),
            };
            choice.push(argument);
        }
    }

    fn word(&self, text: &'a str) -> Word<'a> {
        let marks_placeholder = match self.placeholders {
            Placeholders::Lower => char::is_lowercase,
            Placeholders::Upper => char::is_uppercase,
        };
        match text.contains(marks_placeholder) {
            true => Word::Placeholder(text),
            false => Word::Token(text),
        }
    }
}

fn repeated(argument: Argument) -> Group {
    let group = match argument {
        Argument::Group(group) => group,
        word => Group { choices: vec![vec![word]], optional: false, repeats: true },
    };
    Group { repeats: true, ..group }
}
