//! What the commands share that say how many keys follow: the MPOP and INTERCARD families.

use crate::engine::{Args, Error, errors};

const NO_KEYS: Error = Error::fixed("ERR numkeys should be greater than 0");
const NO_COUNT: Error = Error::fixed("ERR count should be greater than 0");
const NEGATIVE_LIMIT: Error = Error::fixed("ERR LIMIT can't be negative");

/// Reads `numkeys key [key ...]`. `too_few` is the error if fewer keys follow than were promised.
pub fn keys<'a>(args: &mut Args<'a>, too_few: Error) -> Result<&'a [&'a [u8]], Error> {
    let count = args.int_at_least(1, NO_KEYS)?;
    args.take(count as usize).map_err(|_| too_few)
}

/// Reads `[LIMIT limit]`. No limit, which 0 also means, is `usize::MAX`.
pub fn limit(mut args: Args) -> Result<usize, Error> {
    let mut limit = 0;
    while args.keyword_with("limit", 1) {
        limit = args.int_at_least(0, NEGATIVE_LIMIT)?;
    }
    args.end()?;
    Ok(if limit == 0 { usize::MAX } else { limit as usize })
}

/// `numkeys key [key ...] WHERE [COUNT count]`.
pub struct MultiPop<'a, W> {
    pub keys: &'a [&'a [u8]],
    pub from: W,
    pub count: usize,
}

impl<'a, W: Copy> MultiPop<'a, W> {
    /// A blocking form has its timeout before these arguments, but Redis checks it after them.
    pub fn parse(mut args: Args<'a>, ends: &[(&str, W)]) -> Result<Self, Error> {
        let keys = keys(&mut args, errors::SYNTAX)?;
        let from = args.choice(ends).ok_or(errors::SYNTAX)?;
        let count = if args.keyword_with("count", 1) { args.int_at_least(1, NO_COUNT)? } else { 1 };
        args.end()?;
        Ok(Self { keys, from, count: count as usize })
    }
}
