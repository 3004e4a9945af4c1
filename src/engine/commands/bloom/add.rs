//! Making Bloom filters and adding to them.

use crate::base::number;
use crate::engine::commands::filters::{self, MAX_CAPACITY, MAX_EXPANSION};
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Outcome};
use crate::resp::Reply;
use crate::value::Bloom;
use crate::value::bloom::DEFAULT_EXPANSION;
use crate::value::filter::NoRoom;

/// A higher error rate is taken as this one.
const MAX_ERROR: f64 = 0.25;

#[derive(Clone, Copy)]
struct Plan {
    capacity: i64,
    error: f64,
    /// 0 means that it never grows.
    expansion: i64,
}

const DEFAULT: Plan = Plan { capacity: 100, error: 0.01, expansion: DEFAULT_EXPANSION as i64 };

impl Plan {
    fn build(self) -> Result<Bloom, NoRoom> {
        let expansion = Some(self.expansion as u32).filter(|times| *times > 0);
        Bloom::new(self.capacity as u64, self.error.min(MAX_ERROR), expansion)
    }
}

fn is_rate(error: &f64) -> bool {
    *error > 0.0 && *error < 1.0
}

pub fn reserve(call: &mut Call, mut args: Args) -> Outcome {
    if args.len() > 6 {
        return Err(errors::wrong_arity(call.command.name));
    }
    let (key, error) = (args.bytes()?, args.double().or(Err(Error::fixed("ERR bad error rate")))?);
    if !is_rate(&error) {
        return Err(Error::fixed("ERR error rate must be in the range (0.000000, 1.000000)"));
    }
    let capacity = filters::int(args.bytes()?, Error::fixed("ERR bad capacity"))?;
    if !(1..=MAX_CAPACITY).contains(&capacity) {
        return Err(Error::new(format!("ERR capacity must be in the range [1, {MAX_CAPACITY}]")));
    }
    let scales = filters::after_option(args, "nonscaling").is_none();
    let expansion = match filters::after_option(args, "expansion") {
        None if scales => DEFAULT.expansion,
        None => 0,
        Some([]) => return Err(Error::fixed("ERR no expansion")),
        Some([times, ..]) => filters::int(times, Error::fixed("ERR bad expansion"))?,
    };
    if !scales && expansion != 0 {
        return Err(Error::fixed("Nonscaling filters cannot expand"));
    } else if !(0..=MAX_EXPANSION).contains(&expansion) {
        return Err(Error::new(format!("ERR expansion must be in the range [0, {MAX_EXPANSION}]")));
    }
    filters::reserve(call, key, Plan { capacity, error, expansion }.build())
}

pub fn add(call: &mut Call, mut args: Args) -> Outcome {
    Ok(add_all(call, args.bytes()?, args.rest(), Some(DEFAULT))?.remove(0))
}

pub fn madd(call: &mut Call, mut args: Args) -> Outcome {
    add_all(call, args.bytes()?, args.rest(), Some(DEFAULT)).map(Reply::Array)
}

pub fn insert(call: &mut Call, mut args: Args) -> Outcome {
    let (key, mut plan, mut may_create, mut scales) = (args.bytes()?, DEFAULT, true, true);
    let arity = || errors::wrong_arity("bf.insert");
    let value = |args: &mut Args, min, max, error| {
        let number = number::parse_int(args.optional().ok_or_else(arity)?);
        number.filter(|number| (min..=max).contains(number)).ok_or(error)
    };
    while !args.is_empty() && !args.keyword("items") {
        if args.keyword("capacity") {
            plan.capacity = value(&mut args, 1, MAX_CAPACITY, filters::BAD_CAPACITY)?;
        } else if args.keyword("expansion") {
            plan.expansion = value(&mut args, 0, MAX_EXPANSION, Error::fixed("Bad expansion"))?;
        } else if args.keyword("error") {
            let error = number::parse_double(args.optional().ok_or_else(arity)?);
            plan.error = error.filter(is_rate).ok_or(Error::fixed("Bad error rate"))?;
        } else if args.keyword("nocreate") {
            may_create = false;
        } else if args.keyword("nonscaling") {
            scales = false;
        } else {
            return Err(filters::UNKNOWN_ARGUMENT);
        }
    }
    if args.is_empty() {
        return Err(arity());
    }
    let plan = if scales { plan } else { Plan { expansion: 0, ..plan } };
    add_all(call, key, args.rest(), may_create.then_some(plan)).map(Reply::Array)
}

/// The replies end early, with an error, at an item for which there is no room.
fn add_all(call: &mut Call, key: &[u8], items: &[&[u8]], plan: Option<Plan>) -> Result<Vec<Reply>, Error> {
    let slot = match call.find_to_write(key)? {
        Some(slot) => slot,
        None => filters::create(call, key, plan.ok_or(filters::NOT_FOUND)?.build())?,
    };
    let mut replies = Vec::with_capacity(items.len());
    let all_fitted = call.edit(slot, |bloom, env| {
        items.iter().try_for_each(|item| bloom.add(item, env).map(|is_new| replies.push(Reply::Bool(is_new))))
    });
    match all_fitted {
        Ok(()) => {}
        Err(NoRoom::Full) => replies.push(Error::fixed("ERR non scaling filter is full").into()),
        Err(NoRoom::TooLarge) => replies.push(filters::too_large().into()),
    }
    filters::changed::<Bloom>(call, key);
    Ok(replies)
}
