//! LCS: the longest common subsequence of two strings, by dynamic programming.

use std::ops::Range;

use crate::base::{Bytes, Interrupted, Meter};
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::Str;

const NOT_STRINGS: Error = Error::fixed("ERR The specified keys must contain string values");
const LEN_AND_IDX: Error = Error::fixed("ERR If you want both the length and indexes, please just use IDX.");
const TOO_LARGE: Error =
    Error::fixed("ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len");

/// A stretch of the subsequence that is unbroken in both strings.
struct Run {
    in_a: Range<usize>,
    in_b: Range<usize>,
}

pub fn lcs(call: &mut Call, mut args: Args) -> Outcome {
    let slots = [call.find::<Str>(args.bytes()?), call.find::<Str>(args.bytes()?)];
    let [Ok(a), Ok(b)] = slots else { return Err(NOT_STRINGS) };
    let [a, b] = [a, b].map(|slot| slot.map_or_else(Bytes::default, |slot| call.get(slot).into()));
    let (mut only_len, mut indexes, mut with_lens, mut min_len) = (false, false, false, 0);
    while !args.is_empty() {
        if args.keyword("len") {
            only_len = true;
        } else if args.keyword("idx") {
            indexes = true;
        } else if args.keyword("withmatchlen") {
            with_lens = true;
        } else if args.keyword("minmatchlen") {
            min_len = args.int()?;
        } else {
            return Err(errors::SYNTAX);
        }
    }
    if only_len && indexes {
        return Err(LEN_AND_IDX);
    }
    if (a.len() + 1).saturating_mul(b.len() + 1) > call.longest_string() / size_of::<u32>() {
        return Err(TOO_LARGE);
    }

    let runs = runs_from_last_to_first(&a, &b, call.meter())?;
    let len = Reply::count(runs.iter().map(|run| run.in_a.len()).sum());
    if only_len {
        return Ok(len);
    }
    if !indexes {
        return Ok(Reply::bulk(
            runs.iter().rev().flat_map(|run| &a[run.in_a.clone()]).copied().collect::<Vec<u8>>(),
        ));
    }
    let ends =
        |range: &Range<usize>| Reply::Array(vec![Reply::count(range.start), Reply::count(range.end - 1)]);
    let matches = runs.iter().filter(|run| run.in_a.len() as i64 >= min_len).map(|run| {
        let len = with_lens.then(|| Reply::count(run.in_a.len()));
        Reply::Array([ends(&run.in_a), ends(&run.in_b)].into_iter().chain(len).collect())
    });
    Ok(Reply::fields([("matches", Reply::Array(matches.collect())), ("len", len)]))
}

fn runs_from_last_to_first(a: &[u8], b: &[u8], meter: &Meter) -> Result<Vec<Run>, Interrupted> {
    // `best[cell(i, j)]` is the length of the longest subsequence common to a[..i] and b[..j].
    let cell = |i: usize, j: usize| i * (b.len() + 1) + j;
    let mut best = vec![0u32; cell(a.len() + 1, 0)];
    for (i, byte_a) in a.iter().enumerate() {
        meter.poll(b.len())?;
        for (j, byte_b) in b.iter().enumerate() {
            best[cell(i + 1, j + 1)] = if byte_a == byte_b {
                best[cell(i, j)] + 1
            } else {
                best[cell(i, j + 1)].max(best[cell(i + 1, j)])
            };
        }
    }
    let (mut i, mut j, mut runs) = (a.len(), b.len(), Vec::<Run>::new());
    while i > 0 && j > 0 {
        if a[i - 1] == b[j - 1] {
            match runs.last_mut() {
                Some(run) if run.in_a.start == i && run.in_b.start == j => {
                    (run.in_a.start, run.in_b.start) = (i - 1, j - 1)
                }
                _ => runs.push(Run { in_a: i - 1..i, in_b: j - 1..j }),
            }
            (i, j) = (i - 1, j - 1);
        } else if best[cell(i - 1, j)] > best[cell(i, j - 1)] {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    Ok(runs)
}
