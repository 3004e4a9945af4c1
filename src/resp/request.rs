//! Requests as they arrive on a connection.
//!
//! A request is either an array of bulk strings, as client libraries send it, or one inline line,
//! as typed into `telnet`. The parser is shown the same bytes again each time that more have come.
//! It remembers how far it got, so no byte is scanned twice, and it records only where the
//! arguments lie, so none is copied.

use std::ops::Range;

use super::{Reply, Words, lend};
use crate::base::number;
use crate::limits;

/// Until a client has given the password, Redis takes no more than this from it.
const STRANGER_ARGUMENTS: usize = 10;
const STRANGER_BYTES: usize = 16 * 1024;

/// Bytes that no request can start with. The connection cannot go on after them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProtocolError(Vec<u8>);

impl From<&str> for ProtocolError {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

impl From<ProtocolError> for Reply {
    fn from(error: ProtocolError) -> Self {
        Self::Error([b"ERR Protocol error: ", &error.0[..]].concat().into())
    }
}

/// What the sender is allowed.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub bulk_bytes: usize,
    pub authenticated: bool,
}

#[derive(Debug, Default)]
pub struct RequestParser {
    /// The end of what has been understood. All offsets count from the start of the request.
    parsed: usize,
    /// How far the search for the end of the current line has got.
    searched: usize,
    /// The arguments still to come. 0 between requests.
    missing: usize,
    /// The length of the argument whose header has been read.
    awaited: Option<usize>,
    spans: Vec<Range<usize>>,
    inline: Option<Words>,
}

impl RequestParser {
    /// Reads on in the request that `input` starts with. Once it is whole, returns its length;
    /// the next call must then be given the bytes after it.
    #[inline]
    pub fn parse(&mut self, input: &[u8], allowance: Allowance) -> Result<Option<usize>, ProtocolError> {
        match input.first() {
            None => return Ok(None),
            Some(b'*') => self.inline = None,
            Some(_) => return self.parse_inline(input),
        }
        if self.missing == 0 {
            let Some(digits) = self.header(input, "too big mbulk count string")? else { return Ok(None) };
            let count = number::parse_int(digits).filter(|count| *count <= i32::MAX.into());
            self.missing = count.ok_or("invalid multibulk length")?.max(0) as usize;
            if self.missing > STRANGER_ARGUMENTS && !allowance.authenticated {
                return Err("unauthenticated multibulk length".into());
            }
            self.spans.clear();
            self.spans.shrink_to(limits::INLINE_REQUEST_BYTES);
        }
        while self.missing > 0 {
            let Some(len) = self.bulk_length(input, allowance)? else { return Ok(None) };
            let end = self.parsed + len;
            // Like Redis, this trusts the two bytes after the argument to be a line end.
            if input.len() < end + 2 {
                self.awaited = Some(len);
                return Ok(None);
            }
            self.spans.push(self.parsed..end);
            self.parsed = end + 2;
            self.missing -= 1;
        }
        self.searched = 0;
        Ok(Some(std::mem::take(&mut self.parsed)))
    }

    /// Whether the request just parsed has no arguments. Redis does not answer such a one.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.inline.as_ref().map_or(self.spans.is_empty(), Words::is_empty)
    }

    /// Lends the arguments of the request just parsed from `input`.
    #[inline]
    pub fn with_args<R>(&self, input: &[u8], then: impl FnOnce(&[&[u8]]) -> R) -> R {
        match &self.inline {
            Some(words) => lend(words.iter(), then),
            None => lend(self.spans.iter().map(|span| &input[span.clone()]), then),
        }
    }

    /// The memory that a request of very many arguments makes the parser hold.
    pub fn memory(&self) -> usize {
        self.spans.capacity() * size_of::<Range<usize>>()
    }

    fn parse_inline(&mut self, input: &[u8]) -> Result<Option<usize>, ProtocolError> {
        let Some(end) = self.find(b'\n', input, "too big inline request")? else { return Ok(None) };
        self.searched = 0;
        let words = self.inline.get_or_insert_default();
        words.split(&input[..end]).map_err(|_| "unbalanced quotes in request")?;
        Ok(Some(end + 1))
    }

    #[inline]
    fn bulk_length(&mut self, input: &[u8], allowance: Allowance) -> Result<Option<usize>, ProtocolError> {
        if let Some(len) = self.awaited.take() {
            return Ok(Some(len));
        }
        let start = self.parsed;
        let Some(digits) = self.header(input, "too big bulk count string")? else { return Ok(None) };
        if input[start] != b'$' {
            let found = if matches!(input[start], b'\r' | b'\n') { b' ' } else { input[start] };
            return Err(ProtocolError([b"expected '$', got '", &[found][..], b"'"].concat()));
        }
        let len = number::parse_int(digits).and_then(|len| usize::try_from(len).ok());
        let len = len.filter(|len| *len <= allowance.bulk_bytes).ok_or("invalid bulk length")?;
        if len > STRANGER_BYTES && !allowance.authenticated {
            return Err("unauthenticated bulk length".into());
        }
        Ok(Some(len))
    }

    /// Takes a line such as `$5`, and returns what follows its first byte.
    #[inline]
    fn header<'a>(&mut self, input: &'a [u8], too_big: &str) -> Result<Option<&'a [u8]>, ProtocolError> {
        let Some(end) = self.find(b'\r', input, too_big)?.filter(|end| end + 1 < input.len()) else {
            return Ok(None);
        };
        let digits = input.get(self.parsed + 1..end).unwrap_or_default();
        self.parsed = end + 2;
        Ok(Some(digits))
    }

    #[inline]
    fn find(&mut self, line_end: u8, input: &[u8], too_big: &str) -> Result<Option<usize>, ProtocolError> {
        let from = self.searched.max(self.parsed);
        // Most lines are a few bytes long, for which a plain loop beats a vector search.
        let found = input[from..].iter().position(|byte| *byte == line_end).map(|distance| from + distance);
        self.searched = found.unwrap_or(input.len());
        if self.searched - self.parsed > limits::INLINE_REQUEST_BYTES {
            Err(too_big.into())
        } else {
            Ok(found)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::resp::Protocol;

    type Request = Vec<Vec<u8>>;

    /// The requests in `stream` when it arrives `step` bytes at a time, and the error that ends it.
    fn requests(stream: &[u8], step: usize) -> (Vec<Request>, Option<ProtocolError>) {
        let allowance = Allowance { bulk_bytes: limits::VALUE_BYTES, authenticated: true };
        let (mut parser, mut found, mut start, mut end) = (RequestParser::default(), Vec::new(), 0, 0);
        loop {
            match parser.parse(&stream[start..end], allowance) {
                Ok(Some(len)) => {
                    let owned = |args: &[&[u8]]| args.iter().map(|arg| arg.to_vec()).collect();
                    found.push(parser.with_args(&stream[start..], owned));
                    start += len;
                }
                Ok(None) if end < stream.len() => end = stream.len().min(end + step),
                ending => return (found, ending.err()),
            }
        }
    }

    #[test]
    fn malformed_frames_get_the_errors_of_redis() {
        let long = "1".repeat(70_000);
        for (stream, cause) in [
            ("*x\r\n", "invalid multibulk length"),
            ("*3000000000\r\n", "invalid multibulk length"),
            ("*1\r\nfoo\r\n", "expected '$', got 'f'"),
            ("*1\r\n\r\n", "expected '$', got ' '"),
            ("*1\r\n$-1\r\n", "invalid bulk length"),
            ("*1\r\n$2000000000\r\n", "invalid bulk length"),
            ("set \"a\"b\r\n", "unbalanced quotes in request"),
            (&long, "too big inline request"),
            (&format!("*{long}"), "too big mbulk count string"),
            (&format!("*1\r\n${long}"), "too big bulk count string"),
        ] {
            assert_eq!(requests(stream.as_bytes(), 7).1, Some(cause.into()));
        }
    }

    #[test]
    fn inline_lines_and_empty_arrays_mix_with_frames() {
        let (found, error) = requests(b"\r\n*-1\r\necho 'a b'\n*0\r\n*1\r\n$1\r\nx\r\n", 3);
        let echo = vec![b"echo".to_vec(), b"a b".to_vec()];
        assert_eq!((found, error), (vec![vec![], vec![], echo, vec![], vec![b"x".to_vec()]], None));
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn frames_come_back_however_they_are_cut(
            sent in prop::collection::vec(prop::collection::vec(any::<Vec<u8>>(), 0..30), 0..4),
            step in 1..200usize,
        ) {
            let mut stream = Vec::new();
            sent.iter().for_each(|args| Reply::bulks(args.clone()).encode(Protocol::Resp2, &mut stream));
            prop_assert_eq!(requests(&stream, step), (sent, None));
        }

        #[test]
        fn noise_is_read_the_same_whole_or_byte_by_byte(noise in "(\\*[12]\r\n|\\$[01]\r\n|\r\n|[*$a1\"\r\n-]){0,14}") {
            prop_assert_eq!(requests(noise.as_bytes(), 1), requests(noise.as_bytes(), 1000));
        }
    }
}
