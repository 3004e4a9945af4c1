//! CLIENT PAUSE: holding commands back until a deadline.
//!
//! The point of a pause is that the data stands still, so nothing expires or is evicted either.

use super::command::{Command, Flags};
use super::{Answer, ClientId, Engine, State, Wait, errors};
use crate::base::UnixMillis;

#[derive(Clone, Debug, Default)]
pub struct Pause {
    pub writes_until: UnixMillis,
    /// Never later than `writes_until`.
    pub reads_until: UnixMillis,
    /// The clients whose commands are held, in the order in which those came.
    pub held: Vec<ClientId>,
}

impl State {
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.now < self.pause.writes_until
    }
}

impl Engine {
    /// Blocks the client if the pause covers its command, and returns whether it did.
    pub(super) fn hold(&mut self, client: ClientId, command: &'static Command, args: &[&[u8]]) -> bool {
        let may_write = |command: &Command, script: &[u8]| match command.runs_script() {
            true => {
                !command.flags.contains(Flags::READONLY)
                    && !self.state.scripts.only_reads(command.name, script)
            }
            false => command.flags.intersects(Flags::WRITE | Flags::MAY_REPLICATE),
        };
        let writes = match &self.state.clients[client].transaction {
            Some(open) if command.name == "exec" => {
                open.queued.iter().any(|(queued, args)| may_write(queued, args.get(1).map_or(&[], |arg| arg)))
            }
            _ => may_write(command, args.get(1).copied().unwrap_or_default()),
        };
        let until = if writes { self.state.pause.writes_until } else { self.state.pause.reads_until };
        if until <= self.state.now {
            return false;
        }
        self.start_waiting(client, command, args, Wait::until(Some(until), errors::UNBLOCKED.into()));
        self.state.pause.held.push(client);
        true
    }

    /// Sends the held commands through the gate again, which holds those that are still paused.
    pub(super) fn resume(&mut self) {
        for client in std::mem::take(&mut self.state.pause.held) {
            let Some(held) = self.stop_waiting(client) else { continue };
            let args: Vec<&[u8]> = held.args.iter().map(|arg| &**arg).collect();
            let place = self.deliveries.len();
            if let Answer::Reply(reply) = self.execute(client, &args) {
                self.deliveries.insert(place, (client, reply));
            }
        }
    }
}
