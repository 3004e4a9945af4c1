//! The one gate that every command passes.

use super::call::Call;
use super::command::{Command, Flags};
use super::deferred::Deferred;
use super::errors::{self, Error};
use super::{Args, Client, ClientId, Engine, Event, Modes, Wait, table};
use crate::base::Bytes;
use crate::limits;
use crate::resp::Reply;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Reply(Reply),
    /// The reply will come as a delivery. The client must send nothing until then.
    Blocked,
}

const NO_PASSWORD: Error = Error::fixed("NOAUTH Authentication required.");

impl Engine {
    /// Runs one command for a connected client. `args` starts with the command's name.
    /// The client may be gone afterwards, as after QUIT.
    #[inline]
    pub fn execute(&mut self, client: ClientId, args: &[&[u8]]) -> Answer {
        self.execute_known(client, None, args)
    }

    /// The same, for a caller that may have looked the command up already.
    pub fn execute_known(
        &mut self,
        client: ClientId,
        known: Option<&'static Command>,
        args: &[&[u8]],
    ) -> Answer {
        let found = known.map_or_else(|| table::resolve(args), Ok);
        let sender = &mut self.state.clients[client];
        if sender.blocked.is_some() {
            return Answer::Blocked;
        }
        sender.last_active = self.state.now;
        sender.last_command = found.as_ref().ok().copied();
        self.meter.postpone_poll();

        let mut answer = match found {
            Err(error) => Answer::Reply(self.refuse(client, None, args, error)),
            Ok(command) => match self.admit(client, command, args) {
                Err(error) => Answer::Reply(self.refuse(client, Some(command), args, error)),
                Ok(()) if self.state.is_paused() && self.hold(client, command, args) => Answer::Blocked,
                Ok(()) => self.queue_or_run(client, command, args),
            },
        };
        let sender = &mut self.state.clients[client];
        if !sender.modes.is_empty()
            && let Answer::Reply(reply) = &mut answer
        {
            let sent = sender.end_command(std::mem::replace(reply, Reply::Nil));
            *reply = self.after_news_of_eviction(client, sent);
        }
        self.seal_log();
        self.serve_ready_keys();
        if !self.batches_writes
            && let Err(error) = self.write_aof()
            && answer != Answer::Blocked
        {
            answer = Answer::Reply(error.into());
        }
        if !self.deferred.is_empty() {
            self.do_deferred();
        }
        answer
    }

    /// Keys are evicted before a command runs, so its sender hears of that before the reply.
    #[cold]
    fn after_news_of_eviction(&mut self, client: ClientId, reply: Reply) -> Reply {
        let told = std::mem::take(&mut self.news_of_eviction).min(self.deliveries.len());
        let own = self.deliveries.extract_if(..told, |(receiver, _)| *receiver == client);
        let mut replies: Vec<Reply> = own.map(|(_, news)| news).collect();
        if replies.is_empty() {
            return reply;
        }
        replies.push(reply);
        Reply::Several(replies)
    }

    /// The checks that come before a command is run or queued, in Redis's order.
    #[inline]
    fn admit(&mut self, client: ClientId, command: &'static Command, args: &[&[u8]]) -> Result<(), Error> {
        command.check_arity(args.len())?;
        let sender = &self.state.clients[client];
        let is_special = !sender.modes.is_empty() || self.busy.is_some();
        if self.is_stranger(sender) && !command.flags.contains(Flags::NO_AUTH) {
            return Err(NO_PASSWORD);
        }
        if sender.transaction.is_some() && command.flags.contains(Flags::NO_MULTI) {
            return Err(errors::NOT_IN_TRANSACTION);
        }
        let has_role = self.state.has_role();
        if has_role {
            self.check_slot(client, command, args)?;
        }
        let adds_data = |command: &Command| command.flags.contains(Flags::DENYOOM);
        let needs_memory = match &self.state.clients[client].transaction {
            Some(open) if command.name == "exec" => open.queued.iter().any(|(queued, _)| adds_data(queued)),
            // Queueing takes memory too.
            Some(_) => !command.steers_transaction(),
            None => adds_data(command),
        };
        // Eviction comes before the command, so one write can overshoot the limit.
        if self.state.config.maxmemory != 0
            && let Err(refusal) = self.make_room()
            && needs_memory
        {
            self.trace.note(|| Event::OutOfMemory(refusal));
            return Err(errors::OUT_OF_MEMORY);
        }
        if needs_memory {
            self.check_lab_limit()?;
        }
        self.check_disk(command)?;
        if has_role {
            self.state.check_role(client, command)?;
        }
        if is_special { self.check_circumstances(client, command) } else { Ok(()) }
    }

    #[cold]
    fn check_circumstances(&self, client: ClientId, command: &Command) -> Result<(), Error> {
        let (client, name) = (&self.state.clients[client], command.name);
        if client.only_listens() && !name.ends_with("subscribe") && !matches!(name, "ping" | "quit" | "reset")
        {
            let allowed = "(P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET";
            return Err(Error::new(format!(
                "ERR Can't execute '{name}': only {allowed} are allowed in this context"
            )));
        }
        if let Some(refusal) = self.busy.as_ref().filter(|_| !command.flags.contains(Flags::ALLOW_BUSY)) {
            return Err(refusal.clone());
        }
        // To Redis, a monitor is a kind of replica.
        let uses_data = command.flags.intersects(Flags::WRITE | Flags::READONLY | Flags::MAY_REPLICATE);
        if client.modes.contains(Modes::MONITOR) && (uses_data || command.runs_script()) {
            return Err(Error::fixed("ERR Replica can't interact with the keyspace"));
        }
        Ok(())
    }

    /// Without this, `maxmemory 0` would let a few lines fill a student's laptop.
    #[inline]
    pub(super) fn check_lab_limit(&mut self) -> Result<(), Error> {
        let used = self.state.used_memory();
        self.state.stats.peak_memory = self.state.stats.peak_memory.max(used);
        if used > limits::DATA_BYTES { Err(errors::lab_is_full()) } else { Ok(()) }
    }

    #[cold]
    fn refuse(
        &mut self,
        client: ClientId,
        command: Option<&'static Command>,
        args: &[&[u8]],
        mut error: Error,
    ) -> Reply {
        let transaction = &mut self.state.clients[client].transaction;
        if command.is_some_and(|command| command.name == "exec") {
            *transaction = None;
            self.unwatch(client);
            if !error.is_about_slots() {
                error = errors::exec_refused(&error);
            }
        } else if let Some(transaction) = transaction {
            transaction.doomed = true;
        }
        if let Some(command) = command {
            self.state.stats.of_command(command.id).rejected += 1;
        }
        self.state.stats.count_error(error.text());
        self.trace.note(|| Event::NotRun { args: owned(args), error: Some(error.clone()) });
        error.into()
    }

    #[inline]
    fn queue_or_run(&mut self, client: ClientId, command: &'static Command, args: &[&[u8]]) -> Answer {
        if self.state.clients[client].transaction.is_some() && !command.steers_transaction() {
            self.queue(client, command, args);
            return Answer::Reply(Reply::status("QUEUED"));
        }
        match self.run(client, command, args, true) {
            Ok(reply) => Answer::Reply(reply),
            Err(wait) => {
                self.start_waiting(client, command, args, *wait);
                Answer::Blocked
            }
        }
    }

    #[inline(never)]
    fn queue(&mut self, client: ClientId, command: &'static Command, args: &[&[u8]]) {
        let transaction = self.state.clients[client].transaction.get_or_insert_default();
        transaction.queued.push((command, owned(args)));
        transaction.dropped += usize::from(transaction.doomed);
        transaction.bytes += args.iter().map(|arg| arg.len() + size_of::<Bytes>()).sum::<usize>();
        if transaction.bytes > self.state.config.max_request_bytes {
            self.state.stats.network.input_overflows += 1;
            self.defer(Deferred::Close(client));
        }
        self.trace.note(|| Event::NotRun { args: owned(args), error: None });
    }

    /// Runs a command that has been admitted, whether typed, queued, scripted or retried.
    #[inline]
    pub(super) fn run(
        &mut self,
        client: ClientId,
        command: &'static Command,
        args: &[&[u8]],
        may_block: bool,
    ) -> Result<Reply, Box<Wait>> {
        let Client { db, modes, .. } = self.state.clients[client];
        self.running = client;
        self.is_writing = command.flags.contains(Flags::WRITE);
        // During a background job, noting a read would cost the copy of a page.
        self.touches_keys =
            (!modes.contains(Modes::NO_TOUCH) || command.name == "touch") && self.state.disk.job.is_none();
        // A script is shown before the commands that it calls, and all else once it has run.
        let is_monitored = !self.state.monitors.is_empty();
        if is_monitored && command.runs_script() {
            self.feed_monitors(client, command, args);
        }
        let memory_before = if self.trace.is_listening() { self.state.used_memory() } else { 0 };
        self.trace.note(|| Event::Started { client, db, command, args: owned(args) });
        let (work_before, slept_before) = (self.meter.total(), self.slept_micros);

        let writes_before = self.state.disk.history.count;
        let mut call = Call::new(self, client, db, command, may_block);
        let reply = (command.handler)(&mut call, Args::new(args, command)).unwrap_or_else(Reply::from);
        let (log_as_typed, wait) = call.finish();

        if self.trace.is_listening() && command.name != "exec" {
            self.state.disk.history.attribute(writes_before, args);
        }
        if log_as_typed {
            self.propagate(db, || owned(args));
        }
        if !self.unfed.is_empty() {
            self.unfed_author = Some(client);
        }
        let work = self.meter.total().since(work_before);
        self.trace.note(|| Event::Finished { work, memory_before, memory_after: self.state.used_memory() });
        // A command that blocks is shown when it comes, and not again when it is served.
        if is_monitored && !command.runs_script() && self.state.clients[client].blocked.is_none() {
            self.feed_monitors(client, command, args);
        }
        if let Some(wait) = wait {
            return Err(wait);
        }
        let micros = work.modelled_micros() + (self.slept_micros - slept_before);
        if u64::try_from(self.state.config.slowlog_micros).is_ok_and(|slow| micros >= slow) {
            self.log_slow(client, command, args, micros);
        }
        if modes.contains(Modes::TRACKING) && command.flags.contains(Flags::READONLY) {
            self.remember_reads(client, command, args);
        }
        self.state.clients[client].commands += 1;
        self.count_call(command, &reply, micros);
        Ok(reply)
    }

    #[inline]
    pub(super) fn count_call(&mut self, command: &Command, reply: &Reply, micros: u64) {
        let stats = &mut self.state.stats;
        stats.commands += 1;
        let of_command = stats.of_command(command.id);
        of_command.calls += 1;
        of_command.micros += micros;
        if let Reply::Error(text) = reply {
            of_command.failed += 1;
            stats.count_error(text);
        }
    }
}

fn owned(args: &[&[u8]]) -> Vec<Bytes> {
    args.iter().copied().map(Bytes::new).collect()
}
