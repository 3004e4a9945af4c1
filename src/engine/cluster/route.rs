//! Whether a command may run on this node, and if not, where the client should go.

use super::{Cluster, HashSlot, slot_of};
use crate::engine::command::{Command, Flags, sort_destination};
use crate::engine::network::{HOST, Port};
use crate::engine::{ClientId, Engine, Error, Modes, State};

const CROSS_SLOT: Error = Error::fixed("CROSSSLOT Keys in request don't hash to the same slot");
const TRY_AGAIN: Error = Error::fixed("TRYAGAIN Multiple keys request during rehashing of slot");
const NOT_SERVED: Error = Error::fixed("CLUSTERDOWN Hash slot not served");
const DOWN: Error = Error::fixed("CLUSTERDOWN The cluster is down");

/// MOVED: the slot lives there. ASK: only this once, since the slot is on its way there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Redirect {
    pub is_ask: bool,
    pub slot: HashSlot,
    pub port: Port,
}

impl Redirect {
    /// Reads the text of an error, as a client does.
    pub fn parse(error: &[u8]) -> Option<Self> {
        let mut words = str::from_utf8(error).ok()?.split([' ', ':']);
        let is_ask = words.next().filter(|code| matches!(*code, "ASK" | "MOVED"))? == "ASK";
        Some(Self { is_ask, slot: words.next()?.parse().ok()?, port: words.nth(1)?.parse().ok()? })
    }

    pub fn code(self) -> &'static str {
        if self.is_ask { "ASK" } else { "MOVED" }
    }
}

impl From<Redirect> for Error {
    fn from(redirect: Redirect) -> Self {
        Self::new(format!("{} {} {HOST}:{}", redirect.code(), redirect.slot, redirect.port))
    }
}

/// The keys, or shard channels, that decide where a command runs.
pub fn keys_of<'a>(command: &Command, args: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let mut keys: Vec<_> = command.key_positions(args).into_iter().map(|position| args[position]).collect();
    match command.name {
        "sort" => keys.extend(args.get(2..).and_then(sort_destination)),
        // With KEYS, an empty word stands where the one key would.
        "migrate" if keys.len() > 1 => _ = keys.remove(0),
        _ => {}
    }
    keys
}

/// The keys of a command, or of a whole transaction.
#[derive(Default)]
struct Request<'a> {
    keys: Vec<&'a [u8]>,
    /// Where the first shard channel is among them. From there on, Redis misses no key.
    first_channel: Option<usize>,
}

impl<'a> Request<'a> {
    fn with(mut self, command: &Command, args: &[&'a [u8]]) -> Self {
        let keys = keys_of(command, args);
        if command.flags.contains(Flags::PUBSUB) && !keys.is_empty() {
            self.first_channel.get_or_insert(self.keys.len());
        }
        self.keys.extend(keys);
        self
    }
}

impl State {
    /// Redis's decision, in Redis's order.
    fn route(
        &self,
        cluster: &Cluster,
        client: ClientId,
        command: &Command,
        request: &Request,
    ) -> Result<(), Error> {
        let (keys, is_channel) = (&request.keys, request.first_channel.is_some());
        let Some(first) = keys.first() else { return Ok(()) };
        let slot = slot_of(first);
        let owner = cluster.owners.of(slot).ok_or(NOT_SERVED)?;
        if keys.iter().any(|key| slot_of(key) != slot) {
            return Err(CROSS_SLOT);
        }
        if !self.cluster_is_up() && !is_channel {
            return Err(DOWN);
        }
        let (modes, flags) = (self.clients[client].modes, self.clients[client].flags_of(command));
        let leaving_for = cluster.migrating.get(&slot).filter(|_| owner == cluster.myself);
        let is_arriving = cluster.importing.contains_key(&slot);
        if (leaving_for.is_some() || is_arriving) && command.name == "migrate" {
            return Ok(());
        }
        let stored = &keys[..request.first_channel.unwrap_or(keys.len())];
        let is_missing = |key: &&[u8]| !self.is_live(0, key);
        if let Some(port) = leaving_for.filter(|_| stored.iter().any(is_missing)) {
            let all_have_gone = stored.iter().all(is_missing);
            return Err(if all_have_gone {
                Redirect { is_ask: true, slot, port: *port }.into()
            } else {
                TRY_AGAIN
            });
        }
        if is_arriving && (modes.contains(Modes::ASKING) || flags.contains(Flags::ASKING)) {
            let is_split = keys.iter().any(|key| key != first) && stored.iter().any(is_missing);
            return if is_split { Err(TRY_AGAIN) } else { Ok(()) };
        }
        let may_read_here = (modes.contains(Modes::READS_REPLICA) || is_channel)
            && !flags.contains(Flags::WRITE)
            && cluster.me().master == Some(owner);
        if owner == cluster.myself || may_read_here {
            return Ok(());
        }
        Err(Redirect { is_ask: false, slot, port: owner }.into())
    }

    /// The same for a command in a script, which cannot be sent elsewhere. `bound_to` is the one
    /// slot that the script may use, once that is known.
    pub(in crate::engine) fn route_scripted(
        &self,
        client: ClientId,
        command: &Command,
        args: &[&[u8]],
        bound_to: Option<&mut Option<HashSlot>>,
    ) -> Result<(), Error> {
        let Some(cluster) = &self.cluster else { return Ok(()) };
        let request = Request::default().with(command, args);
        self.route(cluster, client, command, &request).map_err(|error| {
            Error::new(match error {
                _ if error == CROSS_SLOT => format!(
                    "ERR Command '{}' in script attempted to access keys that don't hash to the same slot",
                    command.name
                ),
                _ if error == TRY_AGAIN => format!(
                    "ERR Unable to execute multiple keys command '{}' in script because the slot is being migrated",
                    command.name
                ),
                _ => "ERR Script attempted to access a non local key in a cluster node".into(),
            })
        })?;
        if let (Some(bound), Some(slot)) = (bound_to, request.keys.first().map(|key| slot_of(key)))
            && *bound.get_or_insert(slot) != slot
        {
            return Err(Error::fixed(
                "ERR Script attempted to access keys that do not hash to the same slot",
            ));
        }
        Ok(())
    }
}

impl Engine {
    /// The gate's check. EXEC is judged by all the keys of its transaction together.
    #[cold]
    pub(in crate::engine) fn check_slot(
        &mut self,
        client: ClientId,
        command: &Command,
        args: &[&[u8]],
    ) -> Result<(), Error> {
        let state = &self.state;
        let Some(cluster) = &state.cluster else { return Ok(()) };
        if let Some(open) = state.clients[client].transaction.as_ref().filter(|_| command.name == "exec") {
            let request = open.kept().iter().fold(Request::default(), |request, (queued, args)| {
                request.with(queued, &args.iter().map(|arg| &**arg).collect::<Vec<_>>())
            });
            return state.route(cluster, client, command, &request);
        }
        let request = Request::default().with(command, args);
        state.route(cluster, client, command, &request)?;
        if let Some(key) = request.keys.first() {
            self.state.stats.load.count(key);
        }
        Ok(())
    }

    /// Sends away the clients that wait for a key in a slot that this shard no longer has.
    pub(super) fn redirect_waiters(&mut self) {
        let Some(cluster) = &self.state.cluster else { return };
        let leaving = self.state.clients.iter().filter_map(|client| {
            let blocked = client.blocked.as_ref()?;
            let slot = slot_of(blocked.wait.keys.first()?);
            let port = cluster.owners.of(slot).filter(|_| !cluster.importing.contains_key(&slot))?;
            let reads_here = client.modes.contains(Modes::READS_REPLICA) && cluster.me().master == Some(port);
            (port != cluster.myself && !reads_here)
                .then_some((client.id, Redirect { is_ask: false, slot, port }))
        });
        for (client, redirect) in leaving.collect::<Vec<_>>() {
            self.unblock(client, Some(Error::from(redirect).into()));
        }
    }
}

impl Error {
    /// Whether a cluster refused the command for where its keys are.
    pub(in crate::engine) fn is_about_slots(&self) -> bool {
        [CROSS_SLOT, TRY_AGAIN, NOT_SERVED, DOWN].contains(self) || Redirect::parse(self.text()).is_some()
    }
}
