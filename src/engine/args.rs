//! A cursor over a command's arguments, so that no handler counts them by hand.

use super::command::Command;
use super::errors::{self, Error};
use crate::base::{Bytes, UnixMillis, number};

#[derive(Clone, Copy)]
pub struct Args<'a> {
    all: &'a [&'a [u8]],
    rest: &'a [&'a [u8]],
}

impl<'a> Args<'a> {
    /// Starts after the command's name, and after its subcommand's.
    #[inline]
    pub(super) fn new(all: &'a [&'a [u8]], command: &Command) -> Self {
        Self { all, rest: &all[1 + usize::from(command.is_subcommand)..] }
    }

    /// The whole command, from its name on.
    pub fn all(self) -> &'a [&'a [u8]] {
        self.all
    }

    /// A copy of the whole command, to be altered for the log.
    pub fn copy_of_all(self) -> Vec<Bytes> {
        self.all.iter().copied().map(Bytes::new).collect()
    }

    /// The arguments not yet taken.
    #[inline]
    pub fn rest(self) -> &'a [&'a [u8]] {
        self.rest
    }

    pub fn len(self) -> usize {
        self.rest.len()
    }

    pub fn is_empty(self) -> bool {
        self.rest.is_empty()
    }

    /// The next argument, if there is one.
    #[inline]
    pub fn optional(&mut self) -> Option<&'a [u8]> {
        self.rest.split_off_first().copied()
    }

    /// The next argument. Running out is a syntax error.
    #[inline]
    pub fn bytes(&mut self) -> Result<&'a [u8], Error> {
        self.optional().ok_or(errors::SYNTAX)
    }

    /// The next `count` arguments.
    pub fn take(&mut self, count: usize) -> Result<&'a [&'a [u8]], Error> {
        self.rest.split_off(..count).ok_or(errors::SYNTAX)
    }

    #[inline]
    pub fn int(&mut self) -> Result<i64, Error> {
        int(self.bytes()?)
    }

    /// An integer of at least `min`. Anything else, a word included, gets `error`.
    pub fn int_at_least(&mut self, min: i64, error: Error) -> Result<i64, Error> {
        number::parse_int(self.bytes()?).filter(|number| *number >= min).ok_or(error)
    }

    /// An integer in a range, with Redis's usual complaint.
    pub fn int_between(&mut self, min: i64, max: i64) -> Result<i64, Error> {
        let number = self.int()?;
        if (min..=max).contains(&number) { Ok(number) } else { Err(errors::not_between(min, max)) }
    }

    pub fn double(&mut self) -> Result<f64, Error> {
        number::parse_double(self.bytes()?).ok_or(errors::NOT_A_FLOAT)
    }

    /// Takes the next argument if it is `keyword`, in any letter case.
    #[inline]
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.rest.first().is_some_and(|next| next.eq_ignore_ascii_case(keyword.as_bytes()));
        found && self.optional().is_some()
    }

    /// Takes `keyword` only if at least `values` arguments follow it.
    #[inline]
    pub fn keyword_with(&mut self, keyword: &str, values: usize) -> bool {
        self.rest.len() > values && self.keyword(keyword)
    }

    /// Takes the next argument if it is one of the keywords, and gives what goes with it.
    #[inline]
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(keyword, _)| self.keyword(keyword)).map(|(_, meaning)| *meaning)
    }

    /// Anything left over is a syntax error.
    #[inline]
    pub fn end(self) -> Result<(), Error> {
        if self.rest.is_empty() { Ok(()) } else { Err(errors::SYNTAX) }
    }

    /// A blocking command's timeout in seconds, as a deadline. 0 means for ever.
    pub fn timeout_seconds(&mut self, now: UnixMillis) -> Result<Option<UnixMillis>, Error> {
        let seconds = number::parse_double(self.bytes()?).ok_or(errors::TIMEOUT_NOT_A_FLOAT)?;
        let millis = (seconds * 1000.0).ceil();
        if millis >= i64::MAX as f64 {
            Err(errors::TIMEOUT_OUT_OF_RANGE)
        } else {
            wait_until(millis as i64, now)
        }
    }

    /// The same, in whole milliseconds.
    pub fn timeout_millis(&mut self, now: UnixMillis) -> Result<Option<UnixMillis>, Error> {
        wait_until(number::parse_int(self.bytes()?).ok_or(errors::TIMEOUT_NOT_AN_INTEGER)?, now)
    }
}

#[inline]
pub fn int(text: &[u8]) -> Result<i64, Error> {
    number::parse_int(text).ok_or(errors::NOT_AN_INTEGER)
}

fn wait_until(millis: i64, now: UnixMillis) -> Result<Option<UnixMillis>, Error> {
    match millis {
        ..0 => Err(errors::TIMEOUT_NEGATIVE),
        0 => Ok(None),
        _ => now.checked_add(millis).map(Some).ok_or(errors::TIMEOUT_OUT_OF_RANGE),
    }
}
