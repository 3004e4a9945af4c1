//! The error replies that several groups of commands share, in Redis's words.

use std::borrow::Cow;

use crate::base::{Interrupted, up_to_nul};
use crate::limits;
use crate::resp::Reply;

/// The text of an error reply, starting with its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Cow<'static, [u8]>);

impl Error {
    pub const fn fixed(text: &'static str) -> Self {
        Self(Cow::Borrowed(text.as_bytes()))
    }

    /// An error that quotes its input. Line ends become spaces, or they would end the reply early.
    pub fn new(text: impl Into<Vec<u8>>) -> Self {
        let on_one_line = |byte| if matches!(byte, b'\r' | b'\n') { b' ' } else { byte };
        Self(text.into().into_iter().map(on_one_line).collect())
    }

    /// An error with an argument in its middle. Redis prints that as a C string, up to any NUL,
    /// and drops line ends that come last.
    pub fn quoting(before: &str, argument: &[u8], after: &str) -> Self {
        let mut text = [before.as_bytes(), c_string(argument, usize::MAX), after.as_bytes()].concat();
        while text.pop_if(|byte| matches!(byte, b'\r' | b'\n')).is_some() {}
        Self::new(text)
    }

    pub fn text(&self) -> &[u8] {
        &self.0
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        Self::Error(error.text().into())
    }
}

impl From<Interrupted> for Error {
    fn from(_: Interrupted) -> Self {
        Self::fixed("ERR redlab: interrupted")
    }
}

pub const BAD_PAYLOAD: Error = Error::fixed("ERR DUMP payload version or checksum are wrong");
pub const SYNTAX: Error = Error::fixed("ERR syntax error");
pub const WRONG_TYPE: Error =
    Error::fixed("WRONGTYPE Operation against a key holding the wrong kind of value");
pub const NOT_AN_INTEGER: Error = Error::fixed("ERR value is not an integer or out of range");
pub const NOT_A_FLOAT: Error = Error::fixed("ERR value is not a valid float");
pub const NOT_POSITIVE: Error = Error::fixed("ERR value is out of range, must be positive");
pub const OUT_OF_RANGE: Error = Error::fixed("ERR value is out of range");
pub const OVERFLOW: Error = Error::fixed("ERR increment or decrement would overflow");
pub const NAN_OR_INFINITY: Error = Error::fixed("ERR increment would produce NaN or Infinity");
pub const STRING_TOO_LONG: Error =
    Error::fixed("ERR string exceeds maximum allowed size (proto-max-bulk-len)");
pub const NO_SUCH_KEY: Error = Error::fixed("ERR no such key");
pub const DB_OUT_OF_RANGE: Error = Error::fixed("ERR DB index is out of range");
pub const OUT_OF_MEMORY: Error = Error::fixed("OOM command not allowed when used memory > 'maxmemory'.");
pub const NOT_IN_TRANSACTION: Error = Error::fixed("ERR Command not allowed inside a transaction");
pub const UNBLOCKED: Error = Error::fixed("UNBLOCKED client unblocked via CLIENT UNBLOCK");
pub const TIMEOUT_NOT_A_FLOAT: Error = Error::fixed("ERR timeout is not a float or out of range");
pub const TIMEOUT_NOT_AN_INTEGER: Error = Error::fixed("ERR timeout is not an integer or out of range");
pub const TIMEOUT_NEGATIVE: Error = Error::fixed("ERR timeout is negative");
pub const TIMEOUT_OUT_OF_RANGE: Error = Error::fixed("ERR timeout is out of range");

/// How much of a wrong command Redis quotes back.
const QUOTED_BYTES: usize = 128;

pub fn wrong_arity(name: &str) -> Error {
    Error::new(format!("ERR wrong number of arguments for '{name}' command"))
}

pub fn not_between(min: i64, max: i64) -> Error {
    Error::new(format!("ERR value is out of range, value must between {min} and {max}"))
}

pub fn invalid_expire_time(name: &str) -> Error {
    Error::new(format!("ERR invalid expire time in '{name}' command"))
}

pub fn unknown_command(name: &[u8], args: &[&[u8]]) -> Error {
    let mut quoted = Vec::new();
    for arg in args {
        let Some(room @ 1..) = QUOTED_BYTES.checked_sub(quoted.len()) else { break };
        quoted.extend([b"'", c_string(arg, room), b"' "].concat());
    }
    let introduction: &[u8] = if args.is_empty() { b"'" } else { b"', with args beginning with: " };
    Error::new([b"ERR unknown command '", c_string(name, QUOTED_BYTES), introduction, &quoted].concat())
}

pub fn unknown_subcommand(container: &str, name: &[u8]) -> Error {
    Error::quoting("ERR unknown subcommand '", c_string(name, QUOTED_BYTES), &try_help(container))
}

/// For a subcommand that exists but cannot make sense of its arguments.
pub fn bad_subcommand(container: &str, name: &[u8]) -> Error {
    let before = "ERR unknown subcommand or wrong number of arguments for '";
    Error::quoting(before, c_string(name, QUOTED_BYTES), &try_help(container))
}

fn try_help(container: &str) -> String {
    format!("'. Try {} HELP.", container.to_uppercase())
}

pub fn exec_refused(cause: &Error) -> Error {
    let cause = cause.text().strip_prefix(b"ERR ").unwrap_or(cause.text());
    Error::quoting("EXECABORT Transaction discarded because of: ", cause, "")
}

/// The lab's own limits answer in Redis's form, and name redlab so that nobody blames Redis.
pub fn lab_is_full() -> Error {
    Error::new(format!("OOM redlab: the lab holds at most {} MiB of data", limits::DATA_BYTES >> 20))
}

pub fn reply_too_long() -> Error {
    Error::new(format!("ERR redlab: a reply may have at most {} elements", limits::REPLY_ELEMENTS))
}

pub fn reply_too_large() -> Error {
    Error::new(format!("ERR redlab: a reply may repeat at most {} MiB", limits::REPEATED_BYTES >> 20))
}

fn c_string(bytes: &[u8], most: usize) -> &[u8] {
    up_to_nul(&bytes[..bytes.len().min(most)])
}
