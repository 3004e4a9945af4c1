//! BITOP: combining whole bitmaps. A shorter source counts as padded with zeros.

use crate::base::{Interrupted, LongWork, Meter};
use crate::engine::{Args, Call, Error, Lookup, Outcome, errors};
use crate::resp::Reply;
use crate::value::Str;

/// A pass over this many bytes is long enough for Ctrl-C to be heeded before it.
const LONG_PASS_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    And,
    Or,
    Xor,
    Not,
    /// In the first and in none of the others.
    Diff,
    /// In some of the others but not in the first.
    Diff1,
    /// In the first and in some of the others.
    AndOr,
    /// In exactly one.
    One,
}

const OPERATIONS: [(&str, Operation); 8] = [
    ("AND", Operation::And),
    ("OR", Operation::Or),
    ("XOR", Operation::Xor),
    ("NOT", Operation::Not),
    ("DIFF", Operation::Diff),
    ("DIFF1", Operation::Diff1),
    ("ANDOR", Operation::AndOr),
    ("ONE", Operation::One),
];

pub fn bitop(call: &mut Call, mut args: Args) -> Outcome {
    let (name, operation) =
        OPERATIONS.into_iter().find(|(name, _)| args.keyword(name)).ok_or(errors::SYNTAX)?;
    let destination = args.bytes()?;
    match (operation, args.len()) {
        (Operation::Not, 2..) => {
            return Err(Error::fixed("ERR BITOP NOT must be called with a single source key."));
        }
        (Operation::Diff | Operation::Diff1 | Operation::AndOr, 1) => {
            return Err(Error::new(format!(
                "ERR BITOP {name} must be called with at least two source keys."
            )));
        }
        _ => {}
    }
    let slots = args.rest().iter().map(|key| call.find::<Str>(key)).collect::<Result<Vec<_>, _>>()?;
    let texts: Vec<_> = slots.iter().map(|slot| slot.map(|slot| call.get(slot).text())).collect();
    let sources: Vec<&[u8]> = texts.iter().map(|text| text.as_deref().unwrap_or_default()).collect();
    let result = combine(operation, &sources, call.meter())?;
    let len = result.len();
    call.meter().bytes(len * sources.len());
    if len > 0 {
        call.store_result(destination, Str::raw(result), "set");
    } else if let Some(id) = call.lookup(destination, Lookup::Quiet) {
        call.delete(destination, id);
    }
    Ok(Reply::count(len))
}

fn combine(operation: Operation, sources: &[&[u8]], meter: &Meter) -> Result<Vec<u8>, Interrupted> {
    let len = sources.iter().map(|source| source.len()).max().unwrap_or(0);
    let (first, others) = (sources[0], &sources[1..]);
    let any_of = |sources: &[&[u8]]| fold(vec![0; len], sources, meter, |so_far, byte| so_far | byte);
    match operation {
        Operation::And => fold(vec![0xFF; len], sources, meter, |so_far, byte| so_far & byte),
        Operation::Or => any_of(sources),
        Operation::Xor => fold(vec![0; len], sources, meter, |so_far, byte| so_far ^ byte),
        Operation::Not => Ok(first.iter().map(|byte| !byte).collect()),
        Operation::Diff => fold(any_of(others)?, &[first], meter, |others, first| first & !others),
        Operation::Diff1 => fold(any_of(others)?, &[first], meter, |others, first| others & !first),
        Operation::AndOr => fold(any_of(others)?, &[first], meter, |others, first| others & first),
        Operation::One => {
            let (mut once, mut again) = (vec![0; len], vec![0; len]);
            for source in sources {
                offer_to_stop(meter, source.len())?;
                for ((once, again), byte) in once.iter_mut().zip(&mut again).zip(*source) {
                    *again |= *once & byte;
                    *once |= byte;
                }
            }
            fold(once, &[&again], meter, |once, again| once & !again)
        }
    }
}

fn fold(
    mut result: Vec<u8>,
    sources: &[&[u8]],
    meter: &Meter,
    merge: impl Fn(u8, u8) -> u8,
) -> Result<Vec<u8>, Interrupted> {
    for source in sources {
        offer_to_stop(meter, result.len())?;
        let (covered, padded) = result.split_at_mut(source.len());
        covered.iter_mut().zip(*source).for_each(|(so_far, byte)| *so_far = merge(*so_far, *byte));
        padded.iter_mut().for_each(|so_far| *so_far = merge(*so_far, 0));
    }
    Ok(result)
}

fn offer_to_stop(meter: &Meter, bytes: usize) -> Result<(), Interrupted> {
    if bytes < LONG_PASS_BYTES { Ok(()) } else { meter.ask_host(LongWork::Command) }
}
