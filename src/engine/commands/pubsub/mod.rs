//! Subscribing, publishing, and asking who listens.

mod table;

pub use table::COMMANDS;

use crate::base::{Bytes, glob};
use crate::engine::{Args, Call, Error, Outcome, Topic, errors};
use crate::resp::Reply;

fn subscribe(call: &mut Call, args: Args, topic: Topic) -> Outcome {
    if topic == Topic::Shard && !call.may_block() {
        return Err(Error::fixed("ERR SSUBSCRIBE isn't allowed for a DENY BLOCKING client"));
    }
    let each = args.rest().iter().map(|name| {
        call.engine.subscribe(call.client_id, topic, name);
        confirmation(call, topic, Reply::bulk(*name))
    });
    Ok(Reply::Several(each.collect()))
}

fn unsubscribe(call: &mut Call, args: Args, topic: Topic) -> Outcome {
    let names: Vec<Bytes> = match args.rest() {
        [] => call.client().subscriptions[topic].iter().cloned().collect(),
        named => named.iter().copied().map(Bytes::new).collect(),
    };
    if names.is_empty() {
        return Ok(Reply::Several(vec![confirmation(call, topic, Reply::Nil)]));
    }
    let each = names.into_iter().map(|name| {
        call.engine.unsubscribe(call.client_id, topic, &name);
        confirmation(call, topic, Reply::Bulk(name))
    });
    Ok(Reply::Several(each.collect()))
}

/// It ends with the number of subscriptions left. Shard channels are counted apart from the rest.
fn confirmation(call: &mut Call, topic: Topic, name: Reply) -> Reply {
    let held = &call.client().subscriptions;
    let count = match topic {
        Topic::Shard => held[Topic::Shard].len(),
        _ => held[Topic::Channel].len() + held[Topic::Pattern].len(),
    };
    Reply::Push(vec![Reply::bulk(call.command.name), name, Reply::count(count)])
}

fn publish(call: &mut Call, mut args: Args, topic: Topic) -> Outcome {
    call.engine.share_message(call.db_index, topic, args.all());
    Ok(Reply::count(call.engine.publish(topic, args.bytes()?, args.bytes()?)))
}

fn channels(call: &mut Call, args: Args, topic: Topic) -> Outcome {
    let pattern = match args.rest() {
        [] => None,
        [pattern] => Some(pattern),
        _ => return Err(errors::bad_subcommand("pubsub", args.all()[1])),
    };
    let channels = &call.engine.state.subscribers[topic];
    call.meter().elements(channels.len());
    let names = channels.iter().map(|(name, _)| name.clone());
    Ok(Reply::bulks(names.filter(|name| pattern.is_none_or(|pattern| glob::matches(pattern, name)))))
}

fn numsub(call: &mut Call, args: Args, topic: Topic) -> Outcome {
    let channels = &call.engine.state.subscribers[topic];
    let pair = |name: &&[u8]| [Reply::bulk(*name), Reply::count(channels.of(name).count())];
    Ok(Reply::Array(args.rest().iter().flat_map(pair).collect()))
}

fn numpat(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::count(call.engine.state.subscribers[Topic::Pattern].len()))
}
