//! Listing, closing, pausing and unblocking connections.

use std::fmt::Write;

use super::session::USER;
use crate::base::number;
use crate::engine::deferred::Deferred;
use crate::engine::{
    Args, Call, Client, ClientId, Error, Modes, Outcome, State, Topic, TrackingScope, errors,
};
use crate::resp::{Protocol, Reply};

pub fn info(call: &mut Call, args: Args) -> Outcome {
    Ok(describe(call, args, call.engine.state.clients.get(call.client_id)))
}

pub fn list(call: &mut Call, mut args: Args) -> Outcome {
    let state = &call.engine.state;
    if args.len() == 2 && args.keyword("type") {
        let is_wanted = of_type(args.bytes()?)?;
        Ok(describe(call, args, state.clients.iter().filter(|client| is_wanted(client))))
    } else if args.keyword_with("id", 1) {
        let ids: Option<Vec<i64>> = args.rest().iter().map(|id| number::parse_int(id)).collect();
        let ids = ids.ok_or(Error::fixed("ERR Invalid client ID"))?;
        Ok(describe(call, args, ids.into_iter().filter_map(|id| state.clients.get(ClientId(id as u64)))))
    } else {
        args.end().map(|()| describe(call, args, state.clients.iter()))
    }
}

fn of_type(name: &[u8]) -> Result<fn(&Client) -> bool, Error> {
    Ok(match &name.to_ascii_lowercase()[..] {
        b"normal" => |client| !client.modes.intersects(Modes::SUBSCRIBED | Modes::OTHER_NODE),
        b"pubsub" => Client::is_subscribed,
        b"master" => |client| client.modes.contains(Modes::MASTER),
        b"replica" | b"slave" => |client| client.modes.contains(Modes::REPLICA),
        _ => return Err(Error::quoting("ERR Unknown client type '", name, "'")),
    })
}

fn local_address(state: &State) -> String {
    format!("127.0.0.1:{}", state.config.port)
}

/// One line for each client. The engine has no sockets or buffers, but client libraries expect
/// their fields, so those are -1 and 0. Only the request that asks is known to be in a buffer.
fn describe<'a>(call: &Call, args: Args, clients: impl IntoIterator<Item = &'a Client>) -> Reply {
    let (state, mut text, mut request) = (&call.engine.state, String::new(), Vec::new());
    Reply::bulks(args.all().iter().copied()).encode(Protocol::Resp2, &mut request);
    for client in clients {
        let unread = if client.id == call.client_id { request.len() } else { 0 };
        let seconds_since = |instant| state.now / 1000 - instant / 1000;
        let [channels, patterns, shards] = Topic::ALL.map(|topic| client.subscriptions[topic].len());
        let [name, library, version] = [&client.name, &client.library_name, &client.library_version]
            .map(|label| String::from_utf8_lossy(label));
        let (queued, queued_bytes) =
            client.transaction.as_ref().map_or((-1, 0), |open| (open.queued.len() as i64, open.bytes));
        _ = writeln!(
            text,
            "id={id} addr={address} laddr={local} fd=-1 name={name} age={age} idle={idle} flags={flags} db={db} \
             sub={channels} psub={patterns} ssub={shards} multi={queued} watch={watched} qbuf={unread} qbuf-free=0 \
             argv-mem=0 multi-mem={queued_bytes} rbs=0 rbp=0 obl=0 oll=0 omem=0 omem-shared=0 omem-unshared=0 \
             tot-mem={queued_bytes} events=r cmd={command} user={USER} redir={redirect} resp={protocol} \
             lib-name={library} lib-ver={version} io-thread=0 tot-net-in={bytes_in} tot-net-out={bytes_out} \
             tot-cmds={commands}",
            id = client.id.0,
            address = client.address,
            local = local_address(state),
            age = seconds_since(client.connected),
            idle = seconds_since(client.last_active),
            flags = flags(client),
            db = client.db,
            watched = client.watched.len(),
            command = client.last_command.map_or("NULL", |command| command.name),
            redirect = super::tracking::redirect_of(client),
            protocol = client.protocol.version(),
            bytes_in = client.bytes_in,
            bytes_out = client.bytes_out,
            commands = client.commands,
        );
    }
    Reply::Verbatim(text.into())
}

fn flags(client: &Client) -> String {
    let tracking = client.tracking.as_ref();
    let letters = [
        ('O', client.modes.contains(Modes::MONITOR)),
        ('S', client.modes.contains(Modes::REPLICA)),
        ('M', client.modes.contains(Modes::MASTER)),
        ('P', client.is_subscribed()),
        ('x', client.transaction.is_some()),
        ('b', client.blocked.is_some()),
        ('t', tracking.is_some()),
        ('R', tracking.is_some_and(|tracking| tracking.redirect_broken)),
        ('B', tracking.is_some_and(|tracking| tracking.scope == TrackingScope::Broadcast)),
        ('d', client.changed_under_watch.is_some()),
        ('r', client.modes.contains(Modes::READS_REPLICA)),
        ('e', client.modes.contains(Modes::NO_EVICT)),
        ('T', client.modes.contains(Modes::NO_TOUCH)),
    ];
    let flags: String = letters.into_iter().filter_map(|(letter, holds)| holds.then_some(letter)).collect();
    if flags.is_empty() { "N".into() } else { flags }
}

pub fn kill(call: &mut Call, args: Args) -> Outcome {
    let state = &call.engine.state;
    let victims: Vec<ClientId> = match args.rest() {
        [address] => {
            let found = state.clients.iter().find(|client| client.address.as_bytes() == *address);
            vec![found.ok_or(Error::fixed("ERR No such client"))?.id]
        }
        _ => select_victims(state, call.client_id, args)?,
    };
    victims.iter().for_each(|id| call.engine.defer(Deferred::Close(*id)));
    Ok(if args.len() == 1 { Reply::ok() } else { Reply::count(victims.len()) })
}

/// The clients that pass every filter. Of two filters of one kind, the later counts.
fn select_victims(state: &State, killer: ClientId, mut args: Args) -> Result<Vec<ClientId>, Error> {
    let (mut id, mut address, mut local, mut kind, mut min_age, mut spares_killer) =
        (None, None, None, None, 0, true);
    while !args.is_empty() {
        if args.keyword_with("id", 1) {
            id = Some(args.int_at_least(1, Error::fixed("ERR client-id should be greater than 0"))? as u64);
        } else if args.keyword_with("maxage", 1) {
            min_age = args.int().or(Err(Error::fixed("ERR maxage is not an integer or out of range")))?;
            if min_age <= 0 {
                return Err(Error::fixed("ERR maxage should be greater than 0"));
            }
        } else if args.keyword("type") {
            kind = Some(of_type(args.bytes()?)?);
        } else if args.keyword("addr") {
            address = Some(args.bytes()?);
        } else if args.keyword("laddr") {
            local = Some(args.bytes()?);
        } else if args.keyword("user") {
            let user = args.bytes()?;
            if user != USER.as_bytes() {
                return Err(Error::quoting("ERR No such user '", user, "'"));
            }
        } else if args.keyword("skipme") {
            spares_killer = args.choice(&[("yes", true), ("no", false)]).ok_or(errors::SYNTAX)?;
        } else {
            return Err(errors::SYNTAX);
        }
    }
    let passes = |client: &&Client| {
        id.is_none_or(|id| id == client.id.0)
            && address.is_none_or(|address| address == client.address.as_bytes())
            && local.is_none_or(|local| local == local_address(state).as_bytes())
            && kind.is_none_or(|is_wanted| is_wanted(client))
            && state.now / 1000 - client.connected / 1000 >= min_age
            && !(spares_killer && client.id == killer)
    };
    Ok(state.clients.iter().filter(passes).map(|client| client.id).collect())
}

pub fn unblock(call: &mut Call, mut args: Args) -> Outcome {
    let reply = match args.rest() {
        [_] => None,
        [_, reason] if reason.eq_ignore_ascii_case(b"timeout") => None,
        [_, reason] if reason.eq_ignore_ascii_case(b"error") => Some(errors::UNBLOCKED.into()),
        [_, _] => return Err(Error::fixed("ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR")),
        _ => return Err(errors::bad_subcommand("client", args.all()[1])),
    };
    let id = ClientId(args.int()? as u64);
    Ok(Reply::flag(!call.engine.state.pause.held.contains(&id) && call.engine.unblock(id, reply)))
}

pub fn pause(call: &mut Call, mut args: Args) -> Outcome {
    let reads_too = match args.rest() {
        [_] => true,
        [_, mode] if mode.eq_ignore_ascii_case(b"all") => true,
        [_, mode] if mode.eq_ignore_ascii_case(b"write") => false,
        [_, _] => return Err(Error::fixed("ERR CLIENT PAUSE mode must be WRITE or ALL")),
        _ => return Err(errors::bad_subcommand("client", args.all()[1])),
    };
    if let Some(until) = args.timeout_millis(call.now())? {
        call.engine.defer(Deferred::Pause { until, reads_too });
    }
    Ok(Reply::ok())
}

pub fn unpause(call: &mut Call, _: Args) -> Outcome {
    call.engine.defer(Deferred::Unpause);
    Ok(Reply::ok())
}
