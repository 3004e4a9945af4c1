//! The sparse form: runs of equal registers. While most are still 0, this is far smaller.
//!
//! ```text
//! 00nnnnnn            n + 1 zeros
//! 01nnnnnn nnnnnnnn   n + 1 zeros
//! 1vvvvvnn            n + 1 registers that hold v + 1
//! ```

use std::ops::Range;

use super::{Corrupt, HEADER_BYTES, Outgrown, REGISTERS};

pub const MAX_VALUE: u8 = 32;
/// Splitting a long run of zeros around one register turns its two bytes into five.
pub const MAX_GROWTH: usize = 3;

const MAX_SHORT_ZEROS: usize = 64;
const MAX_VALUE_RUN: usize = 4;
/// How many runs Redis looks at after a change, to join those that now match.
const RUNS_TIDIED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub value: u8,
    pub len: usize,
    /// What it takes in the string: 1 or 2.
    pub bytes: usize,
}

impl Run {
    fn new(value: u8, len: usize) -> Self {
        Self { value, len, bytes: if len > MAX_SHORT_ZEROS { 2 } else { 1 } }
    }

    pub(super) fn zeros(len: usize) -> Self {
        Self::new(0, len)
    }

    #[inline]
    fn read(bytes: &[u8], at: usize) -> Option<Self> {
        let first = *bytes.get(at)?;
        let low_bits = usize::from(first & 0x3F);
        Some(match first >> 6 {
            0 => Self { value: 0, len: low_bits + 1, bytes: 1 },
            // If the string ends here, Redis reads the NUL that follows it.
            1 => {
                let second = bytes.get(at + 1).map_or(0, |byte| usize::from(*byte));
                Self { value: 0, len: (low_bits << 8 | second) + 1, bytes: 2 }
            }
            _ => Self { value: (first >> 2 & 0x1F) + 1, len: (low_bits & 3) + 1, bytes: 1 },
        })
    }

    pub(super) fn write(self, push: &mut impl FnMut(u8)) {
        let [high, low] = (self.len as u16 - 1).to_be_bytes();
        if self.bytes == 2 {
            push(0x40 | high);
        }
        push(if self.value == 0 { low } else { 0x80 | (self.value - 1) << 2 | low });
    }
}

pub(super) fn runs(body: &[u8]) -> impl Iterator<Item = Run> {
    let mut at = 0;
    std::iter::from_fn(move || Run::read(body, at).inspect(|run| at += run.bytes))
}

/// Shows `visit` the registers and the value of each run.
pub(super) fn visit(body: &[u8], mut visit: impl FnMut(Range<usize>, u8)) -> Result<(), Corrupt> {
    let mut first = 0;
    for run in runs(body) {
        if first + run.len > REGISTERS {
            return Err(Corrupt);
        }
        visit(first..first + run.len, run.value);
        first += run.len;
    }
    if first == REGISTERS { Ok(()) } else { Err(Corrupt) }
}

/// Returns what the register held, or why the sparse form cannot take the value.
/// `string` includes the header, since the limit on its size does.
pub(super) fn raise(
    string: &mut Vec<u8>,
    register: usize,
    value: u8,
    max_bytes: usize,
) -> Result<Result<u8, Outgrown>, Corrupt> {
    if value > MAX_VALUE {
        return Ok(Err(Outgrown::Value(value)));
    }
    let (mut previous, mut at, mut first) = (HEADER_BYTES, HEADER_BYTES, 0);
    let run = loop {
        let run = Run::read(string, at).ok_or(Corrupt)?;
        if register < first + run.len {
            break run;
        }
        (previous, at, first) = (at, at + run.bytes, first + run.len);
    };
    if run.value >= value {
        return Ok(Ok(run.value));
    }
    let (before, after) = (register - first, first + run.len - register - 1);
    let parts = [Run::new(run.value, before), Run::new(value, 1), Run::new(run.value, after)];
    let (mut bytes, mut len) = ([0; 2 + MAX_GROWTH], 0);
    for part in parts.iter().filter(|part| part.len > 0) {
        part.write(&mut |byte| (bytes[len], len) = (byte, len + 1));
    }
    let new_len = string.len() + len - run.bytes;
    if len > run.bytes && new_len > max_bytes {
        return Ok(Err(Outgrown::Bytes(new_len)));
    }
    string.splice(at..string.len().min(at + run.bytes), bytes[..len].iter().copied());
    join_neighbours(string, previous);
    Ok(Ok(run.value))
}

fn join_neighbours(string: &mut Vec<u8>, mut at: usize) {
    for _ in 0..RUNS_TIDIED {
        let Some(run) = Run::read(string, at) else { return };
        match Run::read(string, at + run.bytes) {
            Some(next) if run.value > 0 && next.value == run.value && run.len + next.len <= MAX_VALUE_RUN => {
                string.remove(at);
                Run::new(run.value, run.len + next.len).write(&mut |byte| string[at] = byte);
            }
            _ => at += run.bytes,
        }
    }
}
