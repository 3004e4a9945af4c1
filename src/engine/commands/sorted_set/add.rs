//! Adding members and changing their scores.

use crate::base::number;
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::resp::Reply;
use crate::value::ZSet;

const NX_WITH_XX: Error = Error::fixed("ERR XX and NX options at the same time are not compatible");
const CLASHING_CONDITIONS: Error =
    Error::fixed("ERR GT, LT, and/or NX options at the same time are not compatible");
const INCR_TAKES_ONE: Error = Error::fixed("ERR INCR option supports a single increment-element pair");
const NOT_A_NUMBER: Error = Error::fixed("ERR resulting score is not a number (NaN)");

#[derive(Clone, Copy, Default)]
pub struct AddOptions {
    pub only_new: bool,
    pub only_existing: bool,
    pub only_greater: bool,
    pub only_less: bool,
    /// CH: the reply counts changed scores as well as new members.
    pub count_changed: bool,
    pub increment: bool,
}

impl AddOptions {
    /// Takes the next argument if it is an option that GEOADD has too.
    #[inline]
    pub fn read_shared(&mut self, args: &mut Args) -> bool {
        read_flag(
            args,
            [("nx", &mut self.only_new), ("xx", &mut self.only_existing), ("ch", &mut self.count_changed)],
        )
    }

    #[inline]
    fn read_zadd_only(&mut self, args: &mut Args) -> bool {
        read_flag(
            args,
            [("gt", &mut self.only_greater), ("lt", &mut self.only_less), ("incr", &mut self.increment)],
        )
    }

    /// The score that a member should now have, or `None` if a condition rules the change out.
    #[inline]
    fn decide(self, old: Option<f64>, given: f64) -> Result<Option<f64>, Error> {
        let Some(old) = old else { return Ok((!self.only_existing).then_some(given)) };
        let new = if self.increment { old + given } else { given };
        if self.only_new || (self.only_greater && new <= old) || (self.only_less && new >= old) {
            Ok(None)
        } else if new.is_nan() {
            Err(NOT_A_NUMBER)
        } else {
            Ok(Some(new))
        }
    }
}

#[inline]
fn read_flag(args: &mut Args, flags: [(&str, &mut bool); 3]) -> bool {
    flags.into_iter().find(|(keyword, _)| args.keyword(keyword)).map(|(_, flag)| *flag = true).is_some()
}

pub fn zadd(call: &mut Call, args: Args) -> Outcome {
    parse_and_add(call, args, AddOptions::default())
}

pub fn zincrby(call: &mut Call, args: Args) -> Outcome {
    parse_and_add(call, args, AddOptions { increment: true, ..AddOptions::default() })
}

fn parse_and_add(call: &mut Call, mut args: Args, mut options: AddOptions) -> Outcome {
    let key = args.bytes()?;
    while options.read_shared(&mut args) || options.read_zadd_only(&mut args) {}
    let (pairs @ [_, ..], []) = args.rest().as_chunks::<2>() else { return Err(errors::SYNTAX) };
    if options.only_new && options.only_existing {
        return Err(NX_WITH_XX);
    }
    if u8::from(options.only_new) + u8::from(options.only_greater) + u8::from(options.only_less) > 1 {
        return Err(CLASHING_CONDITIONS);
    }
    let scored =
        |score, member| number::parse_double(score).map(|score| (score, member)).ok_or(errors::NOT_A_FLOAT);
    match pairs {
        // The usual case needs no list.
        [[score, member]] => add(call, key, &[scored(score, *member)?], options),
        _ if options.increment => Err(INCR_TAKES_ONE),
        _ => {
            let entries: Result<Vec<_>, _> =
                pairs.iter().map(|[score, member]| scored(score, *member)).collect();
            add(call, key, &entries?, options)
        }
    }
}

/// The work of ZADD, once its arguments have been read. GEOADD ends here too.
pub fn add(call: &mut Call, key: &[u8], entries: &[(f64, &[u8])], options: AddOptions) -> Outcome {
    let slot = match call.find_to_write::<ZSet>(key)? {
        Some(slot) => slot,
        None if options.only_existing => {
            return Ok(if options.increment { Reply::Nil } else { Reply::Int(0) });
        }
        None => call.create(key, ZSet::new),
    };
    let (mut added, mut updated, mut last_score) = (0, 0, Ok(None));
    call.edit(slot, |zset, env| {
        zset.expect(env.thresholds.foreseen(entries.len()), env);
        for (score, member) in entries {
            let decide = |old| {
                last_score = options.decide(old, *score);
                *last_score.as_ref().ok()?
            };
            match zset.update(member, decide, env) {
                (None, Some(_)) => added += 1,
                (Some(old), Some(new)) if old != new => updated += 1,
                _ => {}
            }
        }
    });
    if added + updated > 0 {
        call.changed(slot, if options.increment { "zincr" } else { "zadd" }, added + updated);
    }
    if options.increment {
        Ok(last_score?.map_or(Reply::Nil, Reply::Double))
    } else {
        Ok(Reply::count(if options.count_changed { added + updated } else { added }))
    }
}
