//! Lua's patterns. Lua matches them in C, where nothing can interrupt the backtracking and nothing
//! limits the recursion. This matcher counts its steps and its depth.

use std::ops::Range;

use mlua::{Result, Value};

use crate::base::up_to_nul;
use crate::engine::script::native::Params;
use crate::limits;

const MOST_CAPTURES: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Capture {
    Open(usize),
    Closed(usize, usize),
    /// `()`, which captures where it stands.
    Position(usize),
}

pub struct Matcher<'a> {
    params: &'a Params<'a>,
    text: &'a [u8],
    pattern: &'a [u8],
    is_anchored: bool,
    captures: Vec<Capture>,
}

impl<'a> Matcher<'a> {
    pub fn new(params: &'a Params, text: &'a [u8], pattern: &'a [u8], may_anchor: bool) -> Self {
        let pattern = up_to_nul(pattern);
        let is_anchored = may_anchor && pattern.starts_with(b"^");
        Self {
            params,
            text,
            pattern: &pattern[usize::from(is_anchored)..],
            is_anchored,
            captures: Vec::new(),
        }
    }

    /// The first match that starts at `from` or later.
    pub fn search(&mut self, from: usize) -> Result<Option<Range<usize>>> {
        let last = if self.is_anchored { from } else { self.text.len() };
        for start in from..=last {
            self.captures.clear();
            if let Some(end) = self.end_of_match(start, self.pattern, 0)? {
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    pub fn is_anchored(&self) -> bool {
        self.is_anchored
    }

    pub fn capture_count(&self) -> usize {
        self.captures.len()
    }

    /// In a pattern without captures, the whole match is the first.
    pub fn capture(&self, index: usize, whole: &Range<usize>) -> Result<Value> {
        let range = match self.captures.get(index) {
            Some(Capture::Closed(start, end)) => *start..*end,
            Some(Capture::Position(at)) => return Ok(Value::Integer(*at as i64 + 1)),
            Some(Capture::Open(_)) => return Err(self.params.error("unfinished capture")),
            None if index == 0 => whole.clone(),
            None => return Err(self.params.error("invalid capture index")),
        };
        self.params.lua.create_string(&self.text[range]).map(Value::String)
    }

    pub fn captures(&self, whole: &Range<usize>) -> Result<mlua::MultiValue> {
        (0..self.captures.len().max(1)).map(|index| self.capture(index, whole)).collect()
    }

    fn end_of_match(&mut self, mut at: usize, mut pattern: &[u8], depth: usize) -> Result<Option<usize>> {
        if depth > limits::LUA_PATTERN_DEPTH {
            return Err(self.params.error("pattern too complex"));
        }
        loop {
            self.params.step(0)?;
            let (end, rest) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', rest @ ..] => return self.open(Capture::Position(at), at, rest, depth),
                [b'(', rest @ ..] => return self.open(Capture::Open(at), at, rest, depth),
                [b')', rest @ ..] => return self.close(at, rest, depth),
                [b'%', b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [b'%', b'b', ..] => return Err(self.params.error("unbalanced pattern")),
                [b'%', b'f', b'[', ..] => {
                    let (set, rest) = self.split_class(&pattern[2..])?;
                    let has = |at: usize| in_class(set, self.text.get(at).copied().unwrap_or(0));
                    ((!has(at.wrapping_sub(1)) && has(at)).then_some(at), rest)
                }
                [b'%', b'f', ..] => return Err(self.params.error("missing '[' after '%f' in pattern")),
                [b'%', digit @ b'0'..=b'9', rest @ ..] => (self.repeated(at, *digit)?, rest),
                _ => match self.split_class(pattern)? {
                    (class, [b'?', rest @ ..]) => {
                        if self.has(at, class)
                            && let Some(end) = self.end_of_match(at + 1, rest, depth + 1)?
                        {
                            return Ok(Some(end));
                        }
                        (Some(at), rest)
                    }
                    (class, [b'*', rest @ ..]) => return self.longest(at, 0, class, rest, depth),
                    (class, [b'+', rest @ ..]) => return self.longest(at, 1, class, rest, depth),
                    (class, [b'-', rest @ ..]) => return self.shortest(at, class, rest, depth),
                    (class, rest) => (self.has(at, class).then_some(at + 1), rest),
                },
            };
            let Some(end) = end else { return Ok(None) };
            (at, pattern) = (end, rest);
        }
    }

    fn has(&self, at: usize, class: &[u8]) -> bool {
        self.text.get(at).is_some_and(|byte| in_class(class, *byte))
    }

    fn longest(
        &mut self,
        at: usize,
        least: usize,
        class: &[u8],
        rest: &[u8],
        depth: usize,
    ) -> Result<Option<usize>> {
        let mut end = at;
        while self.has(end, class) {
            self.params.step(0)?;
            end += 1;
        }
        (at + least..=end).rev().find_map(|at| self.end_of_match(at, rest, depth + 1).transpose()).transpose()
    }

    fn shortest(&mut self, mut at: usize, class: &[u8], rest: &[u8], depth: usize) -> Result<Option<usize>> {
        loop {
            match self.end_of_match(at, rest, depth + 1)? {
                None if self.has(at, class) => at += 1,
                end => return Ok(end),
            }
        }
    }

    fn open(&mut self, capture: Capture, at: usize, rest: &[u8], depth: usize) -> Result<Option<usize>> {
        if self.captures.len() == MOST_CAPTURES {
            return Err(self.params.error("too many captures"));
        }
        self.captures.push(capture);
        let end = self.end_of_match(at, rest, depth + 1)?;
        self.captures.pop_if(|_| end.is_none());
        Ok(end)
    }

    fn close(&mut self, at: usize, rest: &[u8], depth: usize) -> Result<Option<usize>> {
        let innermost =
            self.captures.iter().enumerate().rfind(|(_, capture)| matches!(capture, Capture::Open(_)));
        let Some((index, &Capture::Open(start))) = innermost else {
            return Err(self.params.error("invalid pattern capture"));
        };
        self.captures[index] = Capture::Closed(start, at);
        let end = self.end_of_match(at, rest, depth + 1)?;
        if end.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(end)
    }

    /// `%b()`.
    fn balanced(&self, at: usize, open: u8, close: u8) -> Result<Option<usize>> {
        let mut unclosed = usize::from(self.text.get(at) == Some(&open));
        let mut end = at + 1;
        while let (Some(&byte), 1..) = (self.text.get(end), unclosed) {
            self.params.step(0)?;
            unclosed = if byte == close { unclosed - 1 } else { unclosed + usize::from(byte == open) };
            end += 1;
        }
        Ok((unclosed == 0 && end > at + 1).then_some(end))
    }

    /// `%1`.
    fn repeated(&self, at: usize, digit: u8) -> Result<Option<usize>> {
        match self.captures.get(usize::from(digit.wrapping_sub(b'1'))) {
            Some(&Capture::Closed(start, end)) => {
                Ok(self.text[at..].starts_with(&self.text[start..end]).then_some(at + end - start))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(self.params.error("invalid capture index")),
        }
    }

    /// Splits off what stands for one byte: `a`, `.`, `%d` or `[a-z]`.
    fn split_class<'p>(&self, pattern: &'p [u8]) -> Result<(&'p [u8], &'p [u8])> {
        let length = match pattern {
            [b'%'] => return Err(self.params.error("malformed pattern (ends with '%')")),
            [b'%', ..] => 2,
            [b'[', set @ ..] => {
                // The first member may be `]` itself.
                let mut at = 1 + usize::from(set.starts_with(b"^"));
                loop {
                    self.params.step(0)?;
                    let member = pattern
                        .get(at)
                        .ok_or_else(|| self.params.error("malformed pattern (missing ']')"))?;
                    at += 1 + usize::from(*member == b'%');
                    if pattern.get(at) == Some(&b']') {
                        break at + 1;
                    }
                }
            }
            _ => 1,
        };
        Ok(pattern.split_at(length))
    }
}

fn in_class(class: &[u8], byte: u8) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => in_named_class(*letter, byte),
        [b'[', b'^', set @ .., b']'] => !in_set(set, byte),
        [b'[', set @ .., b']'] => in_set(set, byte),
        _ => class[0] == byte,
    }
}

fn in_set(mut set: &[u8], byte: u8) -> bool {
    loop {
        let (found, rest) = match set {
            [] => return false,
            [b'%', letter, rest @ ..] => (in_named_class(*letter, byte), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [member, rest @ ..] => (*member == byte, rest),
        };
        if found {
            return true;
        }
        set = rest;
    }
}

/// A capital letter stands for all that its small one does not.
fn in_named_class(letter: u8, byte: u8) -> bool {
    let found = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    found == letter.is_ascii_lowercase()
}
