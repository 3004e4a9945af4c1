//! The commands of an append-only file: RESP arrays of bulk strings, with `#` lines between them.
//!
//! This is stricter than the parser for connections. A file has no inline commands, and running out
//! of bytes is not a reason to wait but the sign of a write that was cut short.

use crate::base::number;

/// A length has at most 20 characters, so a longer line is not the start of one.
const HEADER_BYTES: usize = 24;

pub fn write_command<A: AsRef<[u8]>>(args: &[A], out: &mut Vec<u8>) {
    write_header(b'*', args.len(), out);
    for arg in args {
        write_header(b'$', arg.as_ref().len(), out);
        out.extend_from_slice(arg.as_ref());
        out.extend_from_slice(b"\r\n");
    }
}

fn write_header(sign: u8, count: usize, out: &mut Vec<u8>) {
    out.push(sign);
    out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
    out.extend_from_slice(b"\r\n");
}

/// Whether a command only frames the writes around it.
pub fn is_framing(name: &[u8]) -> bool {
    ["select", "multi", "exec"].iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The bytes end inside a command.
    Torn,
    /// No command could go on as the bytes do from this offset.
    Garbage(usize),
}

#[derive(Clone)]
pub struct Commands<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Commands<'a> {
    pub fn new(bytes: &'a [u8], start: usize) -> Self {
        Self { bytes, at: start }
    }

    /// The end of the last whole command.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// Puts the next command in `args`. False at the end of the bytes.
    pub fn read(&mut self, args: &mut Vec<&'a [u8]>) -> Result<bool, Flaw> {
        args.clear();
        while self.bytes.get(self.at) == Some(&b'#') {
            self.at += memchr::memchr(b'\n', &self.bytes[self.at..]).ok_or(Flaw::Torn)? + 1;
        }
        if self.at >= self.bytes.len() {
            return Ok(false);
        }
        let mut at = self.at;
        // The count reserves nothing, so a false one costs no memory.
        for _ in 0..self.header(b'*', &mut at)? {
            let len = self.header(b'$', &mut at)?;
            let (arg, rest) = self.bytes[at..].split_at_checked(len).ok_or(Flaw::Torn)?;
            match rest {
                [b'\r', b'\n', ..] => args.push(arg),
                [] | [b'\r'] => return Err(Flaw::Torn),
                _ => return Err(Flaw::Garbage(at + len)),
            }
            at += len + 2;
        }
        if args.is_empty() {
            return Err(Flaw::Garbage(self.at));
        }
        self.at = at;
        Ok(true)
    }

    #[inline]
    fn header(&self, sign: u8, at: &mut usize) -> Result<usize, Flaw> {
        let garbage = Flaw::Garbage(*at);
        let (first, rest) = self.bytes[*at..].split_first().ok_or(Flaw::Torn)?;
        let digits = rest.iter().take(HEADER_BYTES).take_while(|byte| byte.is_ascii_digit()).count();
        match rest.split_at(digits) {
            _ if *first != sign => Err(garbage),
            (_, [] | [b'\r']) => Err(Flaw::Torn),
            (count, [b'\r', b'\n', ..]) => {
                *at += digits + 3;
                number::parse_as(count).ok_or(garbage)
            }
            _ => Err(garbage),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn a_cut_anywhere_leaves_the_whole_commands_before_it(
            sent in prop::collection::vec(prop::collection::vec(any::<Vec<u8>>(), 1..4), 0..4),
        ) {
            let (mut bytes, mut ends) = (Vec::new(), vec![0]);
            for args in &sent {
                write_command(args, &mut bytes);
                ends.push(bytes.len());
            }
            for cut in 0..=bytes.len() {
                let (mut commands, mut args) = (Commands::new(&bytes[..cut], 0), Vec::new());
                for expected in &sent[..ends.partition_point(|end| *end <= cut) - 1] {
                    prop_assert_eq!(commands.read(&mut args), Ok(true));
                    prop_assert_eq!(&args, expected);
                }
                let ending = if ends.contains(&cut) { Ok(false) } else { Err(Flaw::Torn) };
                prop_assert_eq!(commands.read(&mut args), ending);
            }
        }
    }
}
