//! Looking inside a HyperLogLog, and checking the implementation.

use super::{edit, find};
use crate::encoding::hyperloglog::sparse::Run;
use crate::encoding::hyperloglog::{self, Hit, HyperLogLog, REGISTERS, Registers};
use crate::engine::{Args, Call, Error, Lookup, Outcome};
use crate::resp::Reply;

const NO_SUCH_KEY: Error = Error::fixed("ERR The specified key does not exist");
const NOT_SPARSE: Error = Error::fixed("ERR HLL encoding is not sparse");
const NOT_ON_OR_OFF: Error = Error::fixed("ERR Argument must be ON or OFF");

/// The self-test counts up to ten to this power.
const TESTED_POWERS: u32 = 5;

pub fn pfdebug(call: &mut Call, mut args: Args) -> Outcome {
    // The lab has one way to merge registers, so there is nothing to switch.
    if args.keyword("simd") {
        return args
            .choice(&[("on", "enabled"), ("off", "disabled")])
            .map(Reply::status)
            .ok_or(NOT_ON_OR_OFF);
    }
    let (subcommand, key) = (args.bytes()?, args.bytes()?);
    let slot = find(call, key, Lookup::Write)?.ok_or(NO_SUCH_KEY)?;
    let mut converted = false;
    let reply = edit(call, slot, |counter, env| match &subcommand.to_ascii_lowercase()[..] {
        b"encoding" => Ok(Reply::status(if counter.read().is_dense() { "dense" } else { "sparse" })),
        b"decode" => Ok(Reply::bulk(
            counter.read().runs().ok_or(NOT_SPARSE)?.map(describe).collect::<Vec<_>>().join(" "),
        )),
        b"todense" => {
            converted = counter.make_dense(env)?;
            Ok(Reply::flag(converted))
        }
        b"getreg" => {
            converted = counter.make_dense(env)?;
            Ok(Reply::Array(
                counter.read().registers()?.iter().map(|value| Reply::Int((*value).into())).collect(),
            ))
        }
        _ => Err(Error::quoting("ERR Unknown PFDEBUG subcommand '", subcommand, "'")),
    });
    if converted {
        call.count_changes(1);
    }
    reply
}

fn describe(run: Run) -> String {
    match run {
        Run { value: 0, bytes: 1, len } => format!("z:{len}"),
        Run { value: 0, len, .. } => format!("Z:{len}"),
        Run { value, len, .. } => format!("v:{value},{len}"),
    }
}

/// Counts known elements, and checks at each power of ten that the stored registers are those of a
/// plain array, and that the estimate is within six standard errors.
pub fn pfselftest(call: &mut Call, _: Args) -> Outcome {
    let failed = |what: &str| Error::new(format!("ERR TESTFAILED {what}"));
    let (mut bytes, mut expected): (_, Registers) = (hyperloglog::empty(), [0; REGISTERS]);
    let mut log = HyperLogLog::open(&mut bytes).ok_or_else(|| failed("invalid header"))?;
    let mut added = 0;
    for total in (0..=TESTED_POWERS).map(|power| 10u64.pow(power)) {
        for element in added..total {
            let Hit { register, value, .. } = Hit::of(&element.to_le_bytes());
            log.raise(register, value, call.thresholds().hll_sparse_bytes.max)?;
            expected[register] = expected[register].max(value);
            call.meter().poll(1)?;
        }
        added = total;
        if log.is_dense() && total < call.thresholds().hll_sparse_bytes.max as u64 / 2 {
            return Err(failed("sparse encoding not used"));
        }
        if log.registers()? != expected {
            return Err(failed("Register error"));
        }
        let allowed = (6.0 * 1.04 / (REGISTERS as f64).sqrt() * total as f64).ceil() as u64;
        if hyperloglog::estimate(&log.histogram()?).abs_diff(total) > allowed {
            return Err(failed("Too big error"));
        }
    }
    Ok(Reply::ok())
}
