//! Unions, intersections and differences.

use super::entries_reply;
use crate::base::{Interrupted, number};
use crate::encoding::arena::Id;
use crate::engine::commands::numkeys;
use crate::engine::{Args, Call, Db, Error, Lookup, Outcome, errors};
use crate::resp::Reply;
use crate::value::zset::algebra::{self, Aggregate, Operand};
use crate::value::zset::{Entry, order};
use crate::value::{Env, Type};

const NOT_A_WEIGHT: Error = Error::fixed("ERR weight value is not a float");

const AGGREGATES: &[(&str, Aggregate)] =
    &[("sum", Aggregate::Sum), ("min", Aggregate::Min), ("max", Aggregate::Max), ("count", Aggregate::Count)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Union,
    Intersection,
    Difference,
}

struct Request {
    operation: Operation,
    /// Each key, if it exists, and its weight.
    sources: Vec<(Option<Id>, f64)>,
    aggregate: Aggregate,
    with_scores: bool,
}

impl Request {
    /// Reads `numkeys key [key ...]`. Their types are checked before any option is read.
    fn find_keys(call: &mut Call, args: &mut Args, operation: Operation) -> Result<Self, Error> {
        let count @ 1.. = args.int()? else {
            let name = call.command.name;
            return Err(Error::new(format!("ERR at least 1 input key is needed for '{name}' command")));
        };
        let source = |key: &&[u8]| match call.lookup(key, Lookup::Read) {
            Some(id) if !matches!(call.db().value(id).kind(), Type::ZSet | Type::Set) => {
                Err(errors::WRONG_TYPE)
            }
            found => Ok((found, 1.0)),
        };
        let sources = args.take(count as usize)?.iter().map(source).collect::<Result<_, _>>()?;
        Ok(Self { operation, sources, aggregate: Aggregate::Sum, with_scores: false })
    }

    fn parse(call: &mut Call, mut args: Args, operation: Operation, stores: bool) -> Result<Self, Error> {
        let mut request = Self::find_keys(call, &mut args, operation)?;
        let merges_scores = operation != Operation::Difference;
        while !args.is_empty() {
            if merges_scores && args.keyword_with("weights", request.sources.len()) {
                for (_, weight) in &mut request.sources {
                    *weight = number::parse_double(args.bytes()?).ok_or(NOT_A_WEIGHT)?;
                }
            } else if merges_scores && args.keyword("aggregate") {
                request.aggregate = args.choice(AGGREGATES).ok_or(errors::SYNTAX)?;
            } else if !stores && args.keyword("withscores") {
                request.with_scores = true;
            } else {
                return Err(errors::SYNTAX);
            }
        }
        Ok(request)
    }

    /// The members of the result, in no order. An intersection stops at `limit` of them.
    fn run(&self, db: &Db, limit: usize, env: &Env) -> Result<Vec<Entry>, Interrupted> {
        let operand =
            |(id, weight): &(Option<Id>, f64)| Operand { value: id.map(|id| db.value(id)), weight: *weight };
        let operands = self.sources.iter().map(operand).collect();
        match self.operation {
            Operation::Union => algebra::union(operands, self.aggregate, env),
            Operation::Intersection => algebra::intersection(operands, self.aggregate, limit, env),
            Operation::Difference => algebra::difference(operands, env),
        }
    }
}

pub fn combine(call: &mut Call, args: Args, operation: Operation) -> Outcome {
    let request = Request::parse(call, args, operation, false)?;
    let mut entries = call.with_env(b"", |db, env| request.run(db, usize::MAX, env))?;
    entries.sort_unstable_by(order);
    Ok(entries_reply(entries.into_iter(), request.with_scores))
}

pub fn combine_and_store(call: &mut Call, mut args: Args, operation: Operation) -> Outcome {
    let (destination, request) = (args.bytes()?, Request::parse(call, args, operation, true)?);
    let entries = call.with_env(destination, |db, env| request.run(db, usize::MAX, env))?;
    Ok(super::store(call, destination, entries, call.command.name))
}

pub fn zintercard(call: &mut Call, mut args: Args) -> Outcome {
    let request = Request::find_keys(call, &mut args, Operation::Intersection)?;
    let limit = numkeys::limit(args)?;
    Ok(Reply::count(call.with_env(b"", |db, env| request.run(db, limit, env))?.len()))
}
