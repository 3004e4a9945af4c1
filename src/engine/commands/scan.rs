//! What SCAN, HSCAN, SSCAN and ZSCAN share: the cursor, the options and the walk.

use crate::base::{Bytes, glob, number, up_to_nul};
use crate::encoding::arena::Id;
use crate::encoding::dict::{Dict, Sweep};
use crate::engine::{Args, Call, Error, errors};
use crate::resp::Reply;
use crate::value::{Type, ValueEvent};

const INVALID_CURSOR: Error = Error::fixed("ERR invalid cursor");
const NOVALUES_IS_FOR_HASHES: Error = Error::fixed("ERR NOVALUES option can only be used in HSCAN");

pub struct Scan<'a> {
    pub cursor: u64,
    count: usize,
    pattern: &'a [u8],
    pub type_name: Option<&'a [u8]>,
    pub no_values: bool,
}

/// The cursor is read before the key is looked up, and the options after.
pub fn cursor(args: &mut Args) -> Result<u64, Error> {
    let text = args.bytes()?;
    if let Some(cursor) = number::parse_int(text) {
        return u64::try_from(cursor).map_err(|_| INVALID_CURSOR);
    }
    // Any other spelling goes to C's strtoull, which wraps a negative number around.
    let text = str::from_utf8(up_to_nul(text).trim_ascii_start()).map_err(|_| INVALID_CURSOR)?;
    let cursor = text.parse::<i128>().ok().filter(|cursor| cursor.unsigned_abs() <= u64::MAX.into());
    cursor.map(|cursor| cursor as u64).ok_or(INVALID_CURSOR)
}

pub fn page(next_cursor: u64, items: Vec<Reply>) -> Reply {
    Reply::Array(vec![Reply::Bulk(Bytes::decimal(next_cursor)), Reply::Array(items)])
}

impl<'a> Scan<'a> {
    /// `within` is the type being scanned, or `None` for the keyspace.
    pub fn parse(cursor: u64, mut args: Args<'a>, within: Option<Type>) -> Result<Self, Error> {
        let mut scan = Self { cursor, count: 10, pattern: b"*", type_name: None, no_values: false };
        while !args.is_empty() {
            if args.keyword("count") {
                scan.count =
                    usize::try_from(args.int()?).ok().filter(|count| *count > 0).ok_or(errors::SYNTAX)?;
            } else if args.keyword("match") {
                scan.pattern = args.bytes()?;
            } else if within.is_none() && args.keyword("type") {
                scan.type_name = Some(args.bytes()?);
            } else if !args.keyword("novalues") {
                return Err(errors::SYNTAX);
            } else if within == Some(Type::Hash) {
                scan.no_values = true;
            } else {
                return Err(NOVALUES_IS_FOR_HASHES);
            }
        }
        Ok(scan)
    }

    pub fn selects(&self, name: &[u8]) -> bool {
        glob::selects(self.pattern, name)
    }

    /// Reports how far the cursor went through the value of `key`.
    pub fn report(&self, call: &mut Call, key: &[u8], next_cursor: u64) {
        call.note(key, || ValueEvent::Scanned(Sweep { from: self.cursor, to: next_cursor }));
    }

    /// Visits whole buckets until about COUNT entries have been seen, and returns the next cursor.
    /// MATCH filters only afterwards, so a page can be empty although the scan is not over.
    pub fn walk<T: Clone + Default>(&self, dict: &Dict<T>, mut visit: impl FnMut(Id)) -> u64 {
        let (mut cursor, mut seen) = (self.cursor, 0);
        for _ in 0..=self.count.saturating_mul(10) {
            cursor = dict.scan(cursor, |id| {
                seen += 1;
                visit(id);
            });
            if cursor == 0 || seen >= self.count {
                break;
            }
        }
        cursor
    }
}
