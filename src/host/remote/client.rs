//! One of the shell's clients: its connection, the command that it waits for, and redirections.
//!
//! A command leaves a second time only after MOVED or ASK, which say that it did not run.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::link::{Event, Link, Trouble};
use super::state::{self, State};
use super::target::Setup;
use super::words::{self, is_any};
use super::{Address, Target};
use crate::base::Bytes;
use crate::engine::cluster::{HashSlot, slot_of};
use crate::host::{Doorbell, Standing};
use crate::limits;
use crate::resp::{Protocol, Reply};

const BLOCKING: &str = "blpop, brpop, brpoplpush, blmove, blmpop, bzpopmin, bzpopmax, bzmpop, wait, waitaof";

pub enum News {
    Opened {
        wants_password: bool,
    },
    Answer(Reply, Protocol),
    /// A reply that nothing asked for.
    Message(Reply, Protocol),
    Redirected {
        is_ask: bool,
        slot: HashSlot,
        to: Address,
    },
    Lost(Loss),
}

/// A connection has ended, or never began.
pub struct Loss {
    pub address: Address,
    pub trouble: Trouble,
    pub fate: Fate,
    pub had_transaction: bool,
    pub was_listening: bool,
}

/// What became of the command that was waiting for its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    NoCommand,
    NotSent,
    Unknown,
    /// It was SHUTDOWN, which ends the connection instead of answering.
    ShutDown,
}

struct Pending {
    args: Vec<Bytes>,
    replies: Vec<Reply>,
    due: usize,
    redirections: usize,
    /// The next reply is that to the ASKING which went ahead.
    is_asking: bool,
    since: Instant,
}

pub struct Client {
    pub address: Address,
    pub(super) setup: Setup,
    target: Target,
    doorbell: Doorbell,
    link: Option<Link>,
    is_open: bool,
    /// Idle connections to other nodes, all with the present setup.
    parked: HashMap<Address, Link>,
    state: State,
    pending: Option<Pending>,
    /// MULTI or WATCH went with a connection. The commands that were to follow must not run alone.
    pub has_lost_transaction: bool,
    /// Its last command gets no reply, as after CLIENT REPLY OFF.
    pub(super) is_unheard: bool,
    /// The quickest that any reply has come.
    pub round_trip: Option<Duration>,
}

impl Client {
    pub(super) fn new(target: Target, doorbell: Doorbell) -> Self {
        Self {
            address: target.address.clone(),
            setup: target.setup.clone(),
            target,
            doorbell,
            link: None,
            is_open: false,
            parked: HashMap::new(),
            state: State::default(),
            pending: None,
            has_lost_transaction: false,
            is_unheard: false,
            round_trip: None,
        }
    }

    /// Another client on the same node, logged in as this one is.
    pub(super) fn sibling(&self) -> Self {
        let setup = Setup { login: self.setup.login.clone(), ..self.target.setup.clone() };
        let fresh = Self::new(self.target.clone(), self.doorbell.clone());
        Self { address: self.address.clone(), setup, round_trip: self.round_trip, ..fresh }
    }

    pub fn standing(&self) -> Standing {
        Standing {
            db: self.setup.db,
            protocol: self.setup.protocol,
            in_transaction: self.state.transaction.is_some(),
            is_subscribed: self.state.is_subscribed(),
            is_monitor: self.state.is_monitor,
            is_blocked: self.pending.is_some(),
            deadline: None,
        }
    }

    /// Whether it waits for a command that is meant to take its time.
    pub fn is_blocking(&self) -> bool {
        self.pending.as_ref().is_some_and(|Pending { args, .. }| {
            let reads_stream =
                is_any(args, "xread, xreadgroup") && args.chunks(1).any(|word| is_any(word, "block"));
            self.is_open && self.state.transaction.is_none() && (reads_stream || is_any(args, BLOCKING))
        })
    }

    /// Its connection holds something that cannot go along to another node.
    pub fn is_tied(&self) -> bool {
        self.state.has_transaction() || self.state.is_listening()
    }

    pub(super) fn connect(&mut self, setup: &Setup) -> &Link {
        self.link.get_or_insert_with(|| {
            self.is_open = false;
            Link::open(&self.target, &self.address, setup, usize::MAX, Some(self.doorbell.clone()))
        })
    }

    /// The reply comes through [`Self::next`]. Nothing else may be waiting for one.
    pub(super) fn send(&mut self, args: &[&[u8]]) {
        let args: Vec<Bytes> = args.iter().map(|arg| Bytes::new(arg)).collect();
        // The old password may be the very reason that a new one is typed.
        let login = state::login_in(&args).unwrap_or(&self.setup.login).into();
        self.connect(&Setup { login, ..self.setup.clone() }).send(&args);
        let (due, since) = (self.state.replies_due(&args), Instant::now());
        self.is_unheard = due == 0;
        self.pending = (due > 0).then_some(Pending {
            args,
            replies: Vec::new(),
            due,
            redirections: 0,
            is_asking: false,
            since,
        });
    }

    /// Waits for at most `patience` at a time.
    pub(super) fn next(&mut self, patience: Duration) -> Option<News> {
        loop {
            let news = match self.link.as_ref()?.next(patience)? {
                Event::Opened { wants_password } => {
                    self.is_open = true;
                    Some(News::Opened { wants_password })
                }
                Event::Reply(reply) => self.take(reply),
                Event::Closed(trouble) => Some(News::Lost(self.hang_up(trouble))),
            };
            if news.is_some() {
                return news;
            }
        }
    }

    /// Closes the connection. The next command opens another.
    pub fn hang_up(&mut self, trouble: Trouble) -> Loss {
        let fate = match self.pending.take() {
            _ if !self.is_open => Fate::NotSent,
            None => Fate::NoCommand,
            Some(pending) if trouble == Trouble::Closed && is_any(&pending.args, "shutdown") => {
                Fate::ShutDown
            }
            Some(_) => Fate::Unknown,
        };
        let state = std::mem::take(&mut self.state);
        let (had_transaction, was_listening) = (state.has_transaction(), state.is_listening());
        (self.link, self.has_lost_transaction) = (None, had_transaction);
        Loss { address: self.address.clone(), trouble, fate, had_transaction, was_listening }
    }

    fn take(&mut self, mut reply: Reply) -> Option<News> {
        let protocol = self.setup.protocol;
        let is_answered = |pending: &mut Pending| !self.state.is_message(&reply, &pending.args, protocol);
        let Some(mut pending) = self.pending.take_if(is_answered) else {
            self.state.note_message(&reply);
            return Some(News::Message(reply, protocol));
        };
        self.round_trip = self.round_trip.into_iter().chain([pending.since.elapsed()]).min();
        if std::mem::take(&mut pending.is_asking) {
            self.pending = Some(pending);
            return None;
        }
        if let Some((is_ask, slot, to)) = self.redirection(&reply, &pending) {
            self.move_to(to.clone());
            let link = self.connect(&self.setup.clone());
            if is_ask {
                link.send(&["ASKING"]);
            }
            link.send(&pending.args);
            self.pending =
                Some(Pending { redirections: pending.redirections + 1, is_asking: is_ask, ..pending });
            return Some(News::Redirected { is_ask, slot, to });
        }
        let before = self.setup.clone();
        self.state.note_reply(&pending.args, &mut reply, &mut self.setup);
        if self.setup != before {
            self.parked.clear();
        }
        let is_last =
            pending.replies.len() + 1 == pending.due || !matches!(reply, Reply::Array(_) | Reply::Push(_));
        if is_last && pending.replies.is_empty() {
            return Some(News::Answer(reply, self.setup.protocol));
        }
        pending.replies.push(reply);
        if is_last {
            return Some(News::Answer(Reply::Several(pending.replies), protocol));
        }
        self.pending = Some(pending);
        None
    }

    fn redirection(&self, reply: &Reply, pending: &Pending) -> Option<(bool, HashSlot, Address)> {
        let (is_ask, slot, to) = redirection_in(reply, &self.address)?;
        // A script can return any error, even after it has written. A true one names a key's slot.
        let is_true = words::borrowed(&pending.args[1..]).into_iter().any(|arg| slot_of(arg) == slot);
        (is_true && !self.is_tied() && pending.redirections < limits::REDIRECTS).then_some((is_ask, slot, to))
    }

    pub(super) fn move_to(&mut self, node: Address) {
        let left = std::mem::replace(&mut self.address, node);
        self.parked.extend(self.link.take().map(|link| (left, link)));
        // All that an idle connection can have to tell is that it was closed.
        self.link = self.parked.remove(&self.address).filter(|link| link.next(Duration::ZERO).is_none());
        self.is_open = self.link.is_some();
    }
}

/// Reads a MOVED or an ASK from the node at `from`: whether it is ASK, the slot, and where to go.
pub fn redirection_in(reply: &Reply, from: &Address) -> Option<(bool, HashSlot, Address)> {
    let Reply::Error(error) = reply else { return None };
    match str::from_utf8(error).ok()?.split(' ').collect::<Vec<_>>()[..] {
        [code @ ("MOVED" | "ASK"), slot, to] => Some((code == "ASK", slot.parse().ok()?, from.beside(to)?)),
        _ => None,
    }
}
