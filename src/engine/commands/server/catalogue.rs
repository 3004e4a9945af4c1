//! COMMAND: the declarations, as client libraries read them.

use crate::base::glob;
use crate::engine::command::{Begin, Command, Find, Flags, Keys};
use crate::engine::{Args, Call, Outcome, errors, table};
use crate::resp::Reply;

/// The ACL categories, in the order in which Redis lists them.
const CATEGORIES: &str = "@keyspace @read @write @set @sortedset @list @hash @string @bitmap @hyperloglog @geo \
    @stream @pubsub @admin @fast @slow @blocking @dangerous @connection @transaction @scripting @bloom @cuckoo";

pub fn top_level() -> impl Iterator<Item = &'static Command> {
    table::all().iter().filter(|command| !command.is_subcommand)
}

pub fn count(_: &mut Call, _: Args) -> Outcome {
    Ok(Reply::count(top_level().count()))
}

pub fn list(_: &mut Call, mut args: Args) -> Outcome {
    let mut commands: Vec<&Command> = table::all().iter().collect();
    if args.len() == 3 && args.keyword("filterby") {
        let (filter, wanted) = (args.bytes()?.to_ascii_lowercase(), args.bytes()?.to_ascii_lowercase());
        match &filter[..] {
            b"module" => commands.retain(|command| command.flags.contains(Flags::MODULE) && wanted == b"bf"),
            b"aclcat" => {
                commands.retain(|command| categories(command).any(|name| name.as_bytes()[1..] == wanted))
            }
            b"pattern" => commands.retain(|command| glob::matches(&wanted, command.name.as_bytes())),
            _ => return Err(errors::SYNTAX),
        }
    }
    args.end()?;
    Ok(Reply::bulks(commands.iter().map(|command| command.name)))
}

pub fn info(_: &mut Call, args: Args) -> Outcome {
    Ok(Reply::Array(match args.rest() {
        [] => top_level().map(describe).collect(),
        names => names.iter().map(|name| table::find(name).map_or(Reply::Nil, describe)).collect(),
    }))
}

fn describe(command: &Command) -> Reply {
    let shown = command.flags.difference(Flags::MAY_REPLICATE | Flags::STEERS_TRANSACTION);
    let flags = shown.iter_names().map(|(name, _)| Reply::status(&name.to_lowercase()));
    let (first, last, step) = simple_key_range(command);
    let subcommands = table::subcommands(command).iter().map(describe).collect();
    Reply::Array(vec![
        Reply::bulk(command.name),
        Reply::Int(command.arity.into()),
        Reply::Set(flags.collect()),
        Reply::count(first),
        Reply::Int(last as i64),
        Reply::count(step),
        Reply::Set(categories(command).map(Reply::status).collect()),
        Reply::Set(command.tips.split_whitespace().map(Reply::bulk).collect()),
        Reply::Set(command.keys.iter().map(describe_keys).collect()),
        if command.subcommands.is_empty() { Reply::Set(subcommands) } else { Reply::Array(subcommands) },
    ])
}

fn categories(command: &Command) -> impl Iterator<Item = &'static str> {
    let has = |flag| command.flags.contains(flag);
    let is_declared = |name: &str| command.categories.split(' ').any(|declared| declared == name);
    CATEGORIES.split(' ').filter(move |name| {
        is_declared(name)
            || match *name {
                "@read" => has(Flags::READONLY) && !is_declared("@scripting"),
                "@write" => has(Flags::WRITE),
                "@pubsub" => has(Flags::PUBSUB),
                "@admin" | "@dangerous" => has(Flags::ADMIN),
                "@fast" => has(Flags::FAST),
                "@slow" => !has(Flags::FAST),
                "@blocking" => has(Flags::BLOCKING),
                _ => false,
            }
    })
}

/// The first key, the last and the step, which is all that clients knew before key specifications.
/// It covers the keys at fixed places, as far as those follow one another.
fn simple_key_range(command: &Command) -> (usize, isize, usize) {
    let mut ranges = command.keys.iter().filter_map(|keys| match (keys.begin, keys.find) {
        (Begin::Index(first), Find::Range { last, step, .. }) => {
            Some((first, if last < 0 { last } else { last + first as isize }, step))
        }
        _ => None,
    });
    let start = ranges.next().unwrap_or_default();
    ranges.fold(start, |so_far, (first, last, step)| match step == 1 && first as isize == so_far.1 + 1 {
        true => (so_far.0, last, 1),
        false => so_far,
    })
}

fn describe_keys(keys: &Keys) -> Reply {
    let spec = |kind: &str, fields: Vec<(&str, Reply)>| {
        Reply::fields([("type", Reply::bulk(kind)), ("spec", Reply::fields(fields))])
    };
    let begin = match keys.begin {
        Begin::Index(index) => spec("index", vec![("index", Reply::count(index))]),
        Begin::Keyword { word, from } => {
            spec("keyword", vec![("keyword", Reply::bulk(word)), ("startfrom", Reply::Int(from as i64))])
        }
        Begin::Unknown => spec("unknown", Vec::new()),
    };
    let find = match keys.find {
        Find::Range { last, step, share } => spec(
            "range",
            vec![
                ("lastkey", Reply::Int(last as i64)),
                ("keystep", Reply::count(step)),
                ("limit", Reply::count(share)),
            ],
        ),
        Find::Counted { step } => spec(
            "keynum",
            vec![("keynumidx", Reply::Int(0)), ("firstkey", Reply::Int(1)), ("keystep", Reply::count(step))],
        ),
        Find::Unknown => spec("unknown", Vec::new()),
    };
    Reply::fields([("flags", key_flags(keys.flags)), ("begin_search", begin), ("find_keys", find)])
}

pub fn key_flags(flags: &str) -> Reply {
    Reply::Set(flags.split_whitespace().map(Reply::status).collect())
}
