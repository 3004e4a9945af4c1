//! MIGRATE: DUMP here, RESTORE there, DEL here.
//!
//! Redis stops serving until the other node has answered, so a key is never seen on both or on
//! neither. The lab does the same by having the host carry a [`Migration`] before anything else.

use crate::base::{Bytes, number};
use crate::engine::commands::expiration::delete_and_log;
use crate::engine::commands::generic::payload_of;
use crate::engine::network::{HOST, Port};
use crate::engine::{Answer, Args, Call, ClientId, Engine, Error, Lookup, Outcome, Wait, errors, int};
use crate::resp::Reply;

const NO_ANSWER: Error = Error::fixed("IOERR error or timeout writing to target instance");

pub struct Migration {
    pub target: Port,
    client: ClientId,
    keys: Vec<Bytes>,
    /// AUTH and SELECT.
    opening: Vec<Vec<Bytes>>,
    copies: bool,
    replaces: bool,
}

pub fn migrate(call: &mut Call, mut args: Args) -> Outcome {
    let (host, port, key, db, timeout) =
        (args.bytes()?, args.bytes()?, args.bytes()?, args.bytes()?, args.bytes()?);
    let (mut keys, mut opening, mut copies, mut replaces) = (vec![key], Vec::new(), false, false);
    while !args.is_empty() {
        if args.keyword("copy") {
            copies = true;
        } else if args.keyword("replace") {
            replaces = true;
        } else if let Some(words) = args.choice(&[("auth", 1), ("auth2", 2)]) {
            opening = vec![[&b"AUTH"[..]].iter().chain(args.take(words)?).copied().map(Bytes::new).collect()];
        } else if !args.keyword("keys") {
            return Err(errors::SYNTAX);
        } else if key.is_empty() {
            keys = args.take(args.len())?.to_vec();
        } else {
            return Err(Error::fixed(
                "ERR When using MIGRATE KEYS option, the key argument must be set to the empty string",
            ));
        }
    }
    int(timeout)?;
    opening.push(vec!["SELECT".into(), Bytes::decimal(int(db)?)]);
    keys.retain(|key| call.lookup(key, Lookup::Read).is_some());
    if keys.is_empty() {
        return Ok(Reply::status("NOKEY"));
    }
    let target = call.engine.state.node_at("MIGRATE", host, number::parse_int(port).unwrap_or(0))?;
    if !call.may_block() {
        return Err(Error::fixed("ERR redlab: MIGRATE cannot run in a transaction or a script"));
    }
    let (client, keys) = (call.client_id, keys.into_iter().map(Bytes::new).collect());
    call.engine.migrations.push(Migration { target, client, keys, opening, copies, replaces });
    call.block(Wait::until(None, NO_ANSWER.into()))
}

impl Engine {
    pub fn take_migrations(&mut self) -> Vec<Migration> {
        std::mem::take(&mut self.migrations)
    }

    /// Moves the keys, and answers the client. There is no `target` if it cannot be reached.
    pub fn carry_out(&mut self, migration: &Migration, target: Option<&mut Self>) {
        let Some(target) = target else {
            self.unblock(migration.client, None);
            return;
        };
        let Some(client) = self.state.clients.get(migration.client) else { return };
        let (db, Some(command)) = (client.db, client.blocked.as_ref().map(|blocked| blocked.command)) else {
            return;
        };
        let visitor = target.connect(&format!("{HOST}:{}", self.state.place.port));
        let mut send = |words: &Vec<Bytes>| match target
            .execute(visitor, &words.iter().map(|word| &**word).collect::<Vec<_>>())
        {
            Answer::Reply(Reply::Error(text)) => {
                Err(Error::quoting("ERR Target instance replied with error: ", &text, ""))
            }
            Answer::Reply(_) => Ok(()),
            Answer::Blocked => Err(NO_ANSWER),
        };
        let mut outcome = migration.opening.iter().try_for_each(&mut send);
        let keys = if outcome.is_ok() { &migration.keys[..] } else { &[] };
        let mut call = Call::new(self, migration.client, db, command, false);
        for key in keys {
            let Some(id) = call.db().peek(key) else { continue };
            let (dumped, now, state) = (payload_of(&call, id), call.now(), &call.engine.state);
            let ttl = call.db().deadline(id).map_or(0, |deadline| (deadline - now).max(1));
            let name = if state.cluster.is_some() { "RESTORE-ASKING" } else { "RESTORE" };
            let mut restore = vec![name.into(), key.clone(), Bytes::decimal(ttl), dumped.into()];
            restore.extend(migration.replaces.then(|| "REPLACE".into()));
            let restored = send(&restore);
            if restored.is_ok() && !migration.copies {
                delete_and_log(&mut call, key, id, false);
            }
            outcome = outcome.and(restored);
        }
        target.disconnect(visitor);
        self.unfed_author = Some(migration.client);
        self.seal_log();
        self.unblock(migration.client, Some(outcome.map_or_else(Reply::from, |()| Reply::ok())));
        self.serve_ready_keys();
    }
}
