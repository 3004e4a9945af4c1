//! What SRANDMEMBER, HRANDFIELD and ZRANDMEMBER share: the meaning of `count`.

use crate::engine::{Args, Error, errors};
use crate::limits;
use crate::value::Draw;

pub struct RandomCount {
    count: i64,
    /// Whether WITHVALUES or WITHSCORES was given.
    pub paired: bool,
}

impl RandomCount {
    /// Reads `count [pairing]`, where `pairing` is the command's keyword, if it has one.
    pub fn parse(mut args: Args, pairing: Option<&str>) -> Result<Self, Error> {
        let count = args.int_between(-i64::MAX, i64::MAX)?;
        let paired = pairing.is_some_and(|keyword| args.keyword(keyword));
        args.end()?;
        if paired && count.abs() > i64::MAX / 2 {
            Err(errors::OUT_OF_RANGE)
        } else {
            Ok(Self { count, paired })
        }
    }

    /// A negative count allows repeats, so nothing but the lab's limit bounds the reply.
    /// Ask only once the key has been found: a missing key gives an empty reply to any count.
    pub fn draw(&self) -> Result<Draw, Error> {
        match self.count.unsigned_abs() as usize {
            count if self.count >= 0 => Ok(Draw::Distinct(count)),
            count if count <= limits::REPLY_ELEMENTS => Ok(Draw::Repeating(count)),
            _ => Err(errors::reply_too_long()),
        }
    }
}

/// One large element, drawn a million times, would fill any memory. `sizes` are those drawn.
pub fn check_size(draw: Draw, sizes: impl Iterator<Item = usize>) -> Result<(), Error> {
    if matches!(draw, Draw::Repeating(2..)) && sizes.sum::<usize>() > limits::REPEATED_BYTES {
        return Err(errors::reply_too_large());
    }
    Ok(())
}
