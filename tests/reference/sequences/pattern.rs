//! The little language of the templates, which docs/testing.md describes. A pattern stands for a
//! random list of words.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use crate::support::command::take_quoted;
use crate::support::rules::{Rule, Rules};

pub type Words = Vec<Vec<u8>>;
pub type Pools = HashMap<String, Pattern>;

#[derive(Clone)]
pub enum Pattern {
    Text(Vec<u8>),
    Pool(String),
    Argument(usize),
    Integer(RangeInclusive<i64>),
    Words(Vec<Pattern>),
    Joined(Vec<Pattern>),
    Choice(Vec<(u32, Pattern)>),
    Stretched(Box<Pattern>, RangeInclusive<i64>),
    Repeated { pattern: Box<Pattern>, times: RangeInclusive<i64>, counted: bool },
}

/// What a pattern can refer to.
pub struct Scope<'a> {
    pub pools: &'a Pools,
    pub arguments: &'a [Vec<u8>],
}

impl Pattern {
    pub fn expand(&self, scope: &Scope, random: &mut Random, words: &mut Words) {
        match self {
            Self::Text(text) => words.push(text.clone()),
            Self::Pool(name) => scope.pools[name].expand(scope, random, words),
            Self::Argument(index) => words.extend(scope.arguments.get(*index).cloned()),
            Self::Integer(range) => {
                words.push(random.random_range(range.clone()).to_string().into_bytes());
            }
            Self::Words(parts) => parts.iter().for_each(|it| it.expand(scope, random, words)),
            Self::Joined(parts) => words.push(join(parts.iter(), scope, random)),
            Self::Choice(choices) => {
                weighted(choices, random).expand(scope, random, words);
            }
            Self::Stretched(part, times) => {
                let times = 0..random.random_range(times.clone());
                words.push(join(times.map(|_| &**part), scope, random));
            }
            Self::Repeated { pattern, times, counted } => {
                let times = random.random_range(times.clone());
                words.extend(counted.then(|| times.to_string().into_bytes()));
                (0..times).for_each(|_| pattern.expand(scope, random, words));
            }
        }
    }

    /// A pool that this pattern needs, itself or through other pools, and that `pools` lacks.
    pub fn missing_pool<'a>(&'a self, pools: &'a Pools, seen: &mut Vec<&'a str>) -> Option<&'a str> {
        match self {
            Self::Pool(name) if !seen.contains(&name.as_str()) => {
                seen.push(name);
                let pool = pools.get(name);
                pool.map_or(Some(name), |pool| pool.missing_pool(pools, seen))
            }
            Self::Words(parts) | Self::Joined(parts) => {
                parts.iter().find_map(|it| it.missing_pool(pools, seen))
            }
            Self::Choice(choices) => choices.iter().find_map(|it| it.1.missing_pool(pools, seen)),
            Self::Stretched(pattern, _) | Self::Repeated { pattern, .. } => pattern.missing_pool(pools, seen),
            _ => None,
        }
    }
}

/// One of `choices`, each as likely as its weight says.
pub fn weighted<'a, T>(choices: &'a [(u32, T)], random: &mut Random) -> &'a T {
    let choice = choices.choose_weighted(random, |(weight, _)| *weight);
    &choice.expect("there is a choice with a weight").1
}

fn join<'a>(parts: impl Iterator<Item = &'a Pattern>, scope: &Scope, random: &mut Random) -> Vec<u8> {
    let mut words = Words::new();
    parts.for_each(|part| part.expand(scope, random, &mut words));
    words.concat()
}

/// The commands of one line.
pub type Line = Vec<(Pattern, Rules)>;

/// Reads a line, and its weight.
pub fn parse_line(text: &str) -> Result<(u32, Line), String> {
    let mut parser = Parser { rest: text.trim() };
    let weight = parser.weight()?;
    let mut line = Line::new();
    loop {
        let words = parser.words()?;
        let mut rules = Rules::default();
        while Rule::starts(parser.rest) {
            rules.add(parser.take_while(|it| it != ' ').parse()?);
            parser.skip_spaces();
        }
        line.push((words, rules));
        if !parser.take(";") {
            return parser.finish((weight, line));
        }
    }
}

/// Reads choices without the braces around them.
pub fn parse_pool(text: &str) -> Result<Pattern, String> {
    let mut parser = Parser { rest: text };
    let choices = parser.choices()?;
    parser.finish(choices)
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn finish<T>(&self, parsed: T) -> Result<T, String> {
        match self.rest {
            "" => Ok(parsed),
            rest => Err(format!("cannot read `{rest}`")),
        }
    }

    fn take(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, prefix: &str) -> Result<(), String> {
        let taken = self.take(prefix).then_some(());
        taken.ok_or_else(|| format!("`{prefix}` is missing before `{}`", self.rest))
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|it| !wanted(it));
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start();
    }

    /// Takes `sign` if a number follows it; anywhere else it is plain text.
    fn take_operator(&mut self, sign: &str) -> bool {
        let after = self.rest.strip_prefix(sign).unwrap_or_default();
        let digits = after.strip_prefix('-').unwrap_or(after);
        digits.starts_with(|it: char| it.is_ascii_digit()) && self.take(sign)
    }

    fn number<T: std::str::FromStr>(&mut self) -> Result<T, String> {
        let digits = self.take_while(|it| it == '-' || it.is_ascii_digit());
        digits.parse().or(Err(format!("bad number `{digits}`")))
    }

    fn range(&mut self) -> Result<RangeInclusive<i64>, String> {
        let low = self.number()?;
        let high = if self.take("..") { self.number()? } else { low };
        if low > high {
            return Err(format!("{low}..{high} is empty"));
        }
        Ok(low..=high)
    }

    fn weight(&mut self) -> Result<u32, String> {
        self.skip_spaces();
        if self.take_operator("@") { self.number() } else { Ok(1) }
    }

    fn choices(&mut self) -> Result<Pattern, String> {
        let mut choices = vec![(self.weight()?, self.words()?)];
        while self.take("|") {
            choices.push((self.weight()?, self.words()?));
        }
        Ok(Pattern::Choice(choices))
    }

    fn at_end_of_word(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with([' ', '\t', '|', '}', ']', ';'])
    }

    fn words(&mut self) -> Result<Pattern, String> {
        let mut words = Vec::new();
        self.skip_spaces();
        while !self.at_end_of_word() && !Rule::starts(self.rest) {
            words.push(self.word()?);
            self.skip_spaces();
        }
        Ok(Pattern::Words(words))
    }

    fn word(&mut self) -> Result<Pattern, String> {
        let counted = (self.rest.starts_with("#$") || self.rest.starts_with("#{")) && self.take("#");
        let mut parts = vec![self.part()?];
        let mut times = None;
        while !self.at_end_of_word() && times.is_none() {
            if self.take_operator("*") {
                times = Some(self.range()?);
            } else {
                parts.push(self.part()?);
            }
        }
        let word = match parts.len() {
            1 => parts.remove(0),
            _ => Pattern::Joined(parts),
        };
        Ok(match times {
            Some(times) => Pattern::Repeated { pattern: Box::new(word), times, counted },
            None => word,
        })
    }

    fn part(&mut self) -> Result<Pattern, String> {
        let part = if self.rest.starts_with(['"', '\'']) {
            Pattern::Text(take_quoted(&mut self.rest)?)
        } else if self.take("{") {
            let choices = self.choices()?;
            self.expect("}")?;
            choices
        } else if self.take("[") {
            let choices = self.choices()?;
            self.expect("]")?;
            Pattern::Choice(vec![(1, choices), (1, Pattern::Words(Vec::new()))])
        } else if self.take_operator("<") {
            let range = self.range()?;
            self.expect(">")?;
            Pattern::Integer(range)
        } else if self.take_operator("$") {
            Pattern::Argument(self.number()?)
        } else if matches!(self.rest.as_bytes(), [b'$', b'a'..=b'z', ..]) {
            self.take("$");
            let name = self.take_while(|it| it.is_ascii_lowercase() || it == '_');
            Pattern::Pool(name.to_owned())
        } else {
            // The first character is text even if it is an operator's sign.
            let mut characters = self.rest.chars();
            let first = characters.next().unwrap_or_default();
            self.rest = characters.as_str();
            let others = self.take_while(|it| !" \t|{}[];\"'<$*^".contains(it));
            Pattern::Text(format!("{first}{others}").into_bytes())
        };
        if self.take_operator("^") {
            return Ok(Pattern::Stretched(Box::new(part), self.range()?));
        }
        Ok(part)
    }
}
