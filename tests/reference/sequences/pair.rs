//! The two servers, and the running of one sequence on both.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::Random;
use super::compare::agree;
use super::coverage::Coverage;
use super::difference::Difference;
use super::generate::{Sequence, Step, expand};
use super::group::Group;
use crate::support::command::{Command, FIRST_CLIENT};
use crate::support::reply::{BLOCKED, HUNG, Reply};
use crate::support::rules::Rule;
use crate::support::server::Server;
use crate::support::session::{Heard, PATIENCE, Session};

/// What real Redis is compared with.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Redlab { seed: u64 },
    Redis,
}

pub struct Side {
    pub session: Session,
    server: Server,
    /// The reply to `CONFIG GET *` at the start.
    defaults: Reply,
}

impl Side {
    fn start(subject: Subject, patience: Duration) -> Result<Self, String> {
        let server = match subject {
            Subject::Redlab { seed } => Server::redlab(seed)?,
            Subject::Redis => Server::redis()?,
        };
        let mut session = Session::open(server.port, patience)?;
        let defaults = session.observer.call(&["CONFIG", "GET", "*"]);
        Ok(Self { session, server, defaults })
    }

    /// Makes the server as good as new. False if it has crashed or hung.
    fn reset(&mut self, sequence: &Sequence, resets: &[Command]) -> bool {
        if !self.session.hang_up() {
            return false;
        }
        let observer = &mut self.session.observer;
        let commands = sequence.steps.iter().flat_map(|step| &step.commands);
        let words = commands.filter(|it| it.name() == "config|set").flat_map(|it| &it.args);
        for name in words.map(|word| String::from_utf8_lossy(word).to_lowercase()).collect::<BTreeSet<_>>() {
            if let Some(value) = self.defaults.field(&name) {
                observer.call(&[b"CONFIG", &b"SET"[..], name.as_bytes(), value.bytes()]);
            }
        }
        resets.iter().for_each(|reset| observer.send(&reset.args));
        resets.iter().all(|_| !observer.read().is_fault())
    }
}

pub struct Pair {
    pub real: Side,
    pub lab: Side,
    pub coverage: Coverage,
    subject: Subject,
    patience: Duration,
    /// Whether the runner's own checks may meet commands that redlab does not have.
    is_partial: bool,
    readonly: BTreeSet<String>,
}

impl Pair {
    pub fn start(subject: Subject, is_partial: bool) -> Result<Self, String> {
        let mut real = Side::start(Subject::Redis, PATIENCE)?;
        let observer = &mut real.session.observer;
        let readers = observer.call(&["COMMAND", "LIST", "FILTERBY", "ACLCAT", "read"]);
        Ok(Self {
            real,
            lab: Side::start(subject, PATIENCE)?,
            coverage: Coverage::default(),
            subject,
            patience: PATIENCE,
            is_partial,
            readonly: readers.items().iter().map(Reply::text).collect(),
        })
    }

    /// Starts redlab afresh, to be taken as hung after `patience`.
    pub fn set_patience(&mut self, patience: Duration) -> Result<(), String> {
        self.patience = patience;
        self.lab = Side::start(self.subject, patience)?;
        Ok(())
    }

    /// Runs `sequence` up to its first difference, and leaves both servers clean.
    pub fn run(&mut self, sequence: &Sequence) -> Result<Option<Difference>, String> {
        let random = &mut Random::seed_from_u64(0);
        let host = sequence.groups[0];
        let mut run = Run {
            pair: self,
            probes: host.probes.iter().flat_map(|line| expand(host, line, &[], random).commands).collect(),
            started: Instant::now(),
            sent: Vec::new(),
            culprit: String::new(),
            queued: BTreeMap::new(),
            waiting: BTreeMap::new(),
        };
        let mut steps = sequence.steps.iter();
        let outcome = steps.try_for_each(|step| run.step(step));
        let outcome = outcome.and_then(|()| run.compare_state(&sequence.groups));
        let mut difference = outcome.err().map(|difference| *difference);

        let mut resets = Vec::new();
        for group in &sequence.groups {
            for line in &group.resets {
                resets.extend(expand(group, line, &[], random).commands);
            }
        }
        let has_hung = difference.as_ref().is_some_and(Difference::is_hang);
        if has_hung || !self.lab.reset(sequence, &resets) {
            let difference = difference.get_or_insert_with(|| Difference::in_reset(sequence));
            difference.stderr = self.lab.server.stderr();
            self.lab = Side::start(self.subject, self.patience)?;
        }
        if !self.real.reset(sequence, &resets) {
            self.real = Side::start(Subject::Redis, PATIENCE)?;
        }
        Ok(difference)
    }
}

pub type Outcome<T = ()> = Result<T, Box<Difference>>;

/// A command, and what it caused on each server.
#[derive(Clone)]
pub struct Exchange {
    pub command: Command,
    pub real: Heard,
    pub lab: Heard,
}

/// The direct reply among the frames that a command caused.
pub fn reply_in(heard: &Heard) -> &Reply {
    let mut frames = heard.iter().map(|(_, frame)| frame);
    let reply = frames.find(|frame| !frame.is_push());
    reply.unwrap_or(&Reply::Note("nothing"))
}

/// One sequence on its way through both servers.
pub struct Run<'a> {
    pub pair: &'a mut Pair,
    probes: Vec<Command>,
    started: Instant,
    /// What it takes to get here again: all that was sent but the runner's own checks.
    pub sent: Vec<Command>,
    /// The command to blame for a difference.
    culprit: String,
    /// Each client's commands since MULTI, whose rules apply to the reply of EXEC.
    queued: BTreeMap<char, Vec<Command>>,
    /// The command that each blocked client waits in.
    waiting: BTreeMap<char, Command>,
}

impl Run<'_> {
    fn step(&mut self, step: &Step) -> Outcome {
        if step.commands.iter().any(|command| self.must_skip(command)) {
            return Ok(());
        }
        for command in &step.commands {
            if !self.pair.real.session.state(command.client).blocked {
                self.culprit = command.name();
                self.perform(command)?;
            }
        }
        Ok(())
    }

    fn must_skip(&self, command: &Command) -> bool {
        let session = &self.pair.real.session;
        let state = session.state(command.client);
        let is_alone = !state.in_multi && session.blocked_clients() == 0;
        command.rules.iter().any(|rule| match rule {
            Rule::Alone | Rule::Drifts => !is_alone,
            Rule::Silent => !is_alone || state.listening,
            Rule::Compact | Rule::Pops | Rule::Stores | Rule::Scan => state.in_multi,
            _ => false,
        })
    }

    pub fn exchange(&mut self, command: &Command) -> Exchange {
        let Pair { real, lab, .. } = self.pair;
        lab.session.send(command);
        real.session.send(command);
        Exchange {
            real: real.session.collect(command),
            lab: lab.session.collect(command),
            command: command.clone(),
        }
    }

    pub fn differs(&self, exchange: &Exchange, remark: &'static str) -> Box<Difference> {
        Box::new(Difference {
            culprit: self.culprit.clone(),
            sent: self.sent.clone(),
            exchange: exchange.clone(),
            remark,
            stderr: String::new(),
        })
    }

    /// Sends a command of the sequence and compares all that it causes. Gives Redis's reply.
    pub fn send(&mut self, command: &Command) -> Outcome<Exchange> {
        let exchange = self.exchange(command);
        self.judge(&exchange)?;
        self.sent.push(command.clone());

        let (client, reply) = (command.client, reply_in(&exchange.real));
        if reply.is_status("QUEUED") {
            self.queued.entry(client).or_default().push(command.clone());
        } else if !reply.is_error() {
            self.pair.coverage.record(command);
        }
        if *reply == BLOCKED {
            self.waiting.insert(client, command.clone());
        }
        Ok(exchange)
    }

    /// Compares the replies to a question of the runner's own. Gives Redis's.
    pub fn check(&mut self, command: &Command) -> Outcome<Reply> {
        let exchange = self.exchange(command);
        let is_unknown = reply_in(&exchange.lab).bytes().starts_with(b"ERR unknown ");
        if !(is_unknown && self.pair.is_partial) {
            self.judge(&exchange)?;
        }
        Ok(reply_in(&exchange.real).clone())
    }

    fn judge(&mut self, exchange: &Exchange) -> Outcome {
        let Exchange { command, real, lab } = exchange;
        let elapsed = self.started.elapsed();
        let queued = self.queued.get(&command.client).map_or(&[][..], Vec::as_slice);
        let mut frames = real.iter().zip(lab);
        let all_agree = frames.all(|((client, real), (lab_client, lab))| {
            let is_sender = *client == command.client;
            let ends_queue = is_sender
                && !queued.is_empty()
                && !real.is_push()
                && [real, lab].iter().all(|it| it.items().len() == queued.len());
            let cause = if is_sender { Some(command) } else { self.waiting.get(client) };
            match cause {
                _ if client != lab_client || *real == HUNG => false,
                _ if ends_queue => {
                    let mut results = queued.iter().zip(real.items().iter().zip(lab.items()));
                    let wrong = results.find(|(it, (real, lab))| !agree(&it.rules, elapsed, real, lab));
                    wrong.inspect(|(it, _)| self.culprit = it.name()).is_none()
                }
                Some(cause) => agree(&cause.rules, elapsed, real, lab),
                None => real == lab,
            }
        });
        if !all_agree || real.len() != lab.len() {
            return Err(self.differs(exchange, ""));
        }
        let session = &self.pair.real.session;
        self.waiting.retain(|client, _| session.state(*client).blocked);
        Ok(())
    }

    /// Compares the encodings of the keys that `command` or EXEC may have written, then the probes.
    pub fn compare_effects(&mut self, command: &Command) -> Outcome {
        let state = self.pair.real.session.state(command.client);
        // Asking would collect a key that has lapsed.
        let is_hidden = command.rules.has(&Rule::Silent) || command.rules.has(&Rule::Lapses);
        if state.in_multi || state.blocked || is_hidden {
            return Ok(());
        }
        let queued = self.queued.remove(&command.client).unwrap_or_default();
        for done in queued.iter().chain([command]) {
            if !self.pair.readonly.contains(&done.name()) {
                self.encodings(done)?;
            }
        }
        for probe in self.probes.clone() {
            let client = if probe.client == FIRST_CLIENT { command.client } else { probe.client };
            self.check(&Command { client, ..probe })?;
        }
        Ok(())
    }

    /// Compares the encodings of the command's keys, and gives them.
    pub fn encodings(&mut self, command: &Command) -> Outcome<Vec<String>> {
        let keys = command.args.iter().skip(1).filter(|arg| arg.starts_with(b"k"));
        let keys: BTreeSet<_> = keys.collect();
        let ask = |key: &Vec<u8>| {
            let question = Command::new(command.client, &[b"OBJECT", b"ENCODING", key]);
            Ok(self.check(&question)?.text())
        };
        keys.into_iter().map(ask).collect()
    }

    /// Compares every key of every database in use, through a fresh client.
    fn compare_state(&mut self, groups: &[&Group]) -> Outcome {
        // A server that fails to hang up is caught by the first check.
        self.pair.real.session.hang_up();
        self.pair.lab.session.hang_up();
        self.queued.clear();
        let ask = |args: &[&[u8]]| Command::new(FIRST_CLIENT, args);
        let keyspace = self.pair.real.session.observer.call(&["INFO", "keyspace"]).text();
        let used = keyspace.lines().filter_map(|line| line.strip_prefix("db")?.split(':').next());
        let random = &mut Random::seed_from_u64(0);
        for database in used.chain(["0"]).collect::<BTreeSet<_>>() {
            if database != "0" {
                self.send(&ask(&[b"SELECT", database.as_bytes()]))?;
            }
            let keys = self.check(&ask(&[b"KEYS", b"*"]).with(Rule::Sorted(1)))?;
            for key in keys.leaves().into_iter().collect::<BTreeSet<_>>() {
                let kind = self.check(&ask(&[b"TYPE", key]))?.text();
                let encoding = self.check(&ask(&[b"OBJECT", b"ENCODING", key]))?.text();
                let arguments = [Vec::new(), key.to_vec()];
                let readers = groups[0].readers.iter();
                for (_, line) in readers.filter(|(reads, _)| *reads == kind || reads == "any") {
                    for reader in expand(groups[0], line, &arguments, random).commands {
                        self.check(&super::chance::settle_order(&reader, encoding == "hashtable"))?;
                    }
                }
            }
        }
        Ok(())
    }
}
