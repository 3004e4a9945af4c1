//! A real Redis, Valkey or Redis Cluster, for `--connect`.
//!
//! | File | Job |
//! |---|---|
//! | `target` | the URL and the certificates |
//! | `socket`, `link` | one connection, on its own thread |
//! | `client`, `state` | what is typed: replies, redirections, lost connections |
//! | `danger` | the commands to ask about first |
//! | `probe`, `watcher` | looking, over other connections and on another thread |
//! | `sight`, `mirror` | what a look finds, for the pane |
//! | `questions` | what the coach and completion ask |
//!
//! The only way to write to the server is [`Remote::send`], which the shell calls for a typed command.

mod client;
mod danger;
mod link;
mod mirror;
mod probe;
mod questions;
mod sight;
mod socket;
mod state;
mod target;
mod watcher;
mod words;

use std::cell::Cell;
use std::time::Duration;

pub use self::client::{Client, Fate, Loss, News, redirection_in};
pub use self::danger::Danger;
pub use self::link::Trouble;
pub use self::mirror::Mirror;
pub use self::probe::Member;
pub use self::sight::{Facts, Found, Key, Look, Sight, Unread};
pub use self::target::{Address, BadTarget, Certificates, Target};
pub use self::watcher::Seen;
use self::watcher::{GLANCE, Watcher};
pub use self::words::is_any;
use super::Doorbell;
use crate::base::Bytes;
use crate::engine::command::Command;
use crate::engine::table;
use crate::limits;
use crate::resp::Reply;

/// The last command that named a key.
pub struct Use {
    pub key: Bytes,
    /// The command's group, such as `bitmap`, which tells what the value is meant as.
    pub group: &'static str,
    args: Vec<Bytes>,
}

pub struct Remote {
    /// In the order in which the shell first named them.
    clients: Vec<Client>,
    current: usize,
    /// Every node heard of, to turn to when one is gone.
    nodes: Vec<Address>,
    doorbell: Doorbell,
    watcher: Watcher,
    answers: questions::Answers,
    is_in_doubt: Cell<bool>,
    pub last_command: Option<&'static Command>,
    pub last_use: Option<Use>,
    /// The URL had no password, and the server wants one.
    pub wants_password: bool,
    pub is_encrypted: bool,
}

impl Remote {
    /// Waits until the server has answered, or has been given up on.
    pub fn connect(target: Target, doorbell: Doorbell) -> Result<Self, Trouble> {
        let mut client = Client::new(target.clone(), doorbell.clone());
        client.connect(&target.setup);
        let wants_password = loop {
            match client.next(GLANCE) {
                Some(News::Opened { wants_password }) => break wants_password,
                Some(News::Lost(loss)) => return Err(loss.trouble),
                _ => {}
            }
        };
        Ok(Self {
            clients: vec![client],
            current: 0,
            nodes: vec![target.address.clone()],
            doorbell,
            is_encrypted: target.is_encrypted(),
            watcher: Watcher::start(target),
            answers: Default::default(),
            is_in_doubt: Cell::new(false),
            last_command: None,
            last_use: None,
            wants_password,
        })
    }

    pub(super) fn clients(&self) -> &[Client] {
        &self.clients
    }

    /// The one that is being typed as.
    pub fn client(&self) -> &Client {
        &self.clients[self.current]
    }

    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.clients[self.current]
    }

    /// A new client connects when it first speaks.
    pub(super) fn switch_client(&mut self, client: usize) {
        if client == self.clients.len() {
            self.clients.push(self.client().sibling());
        }
        (self.current, self.watcher.is_stale) = (client, true);
    }

    pub fn round_trip(&self) -> Duration {
        self.client().round_trip.unwrap_or_default()
    }

    /// Sends a command as the current client, once. Returns whether it names a key.
    pub fn send(&mut self, args: &[&[u8]]) -> bool {
        /// A longer command is not kept for marking what it read.
        const KEPT_WORDS: usize = 64;
        self.client_mut().send(args);
        self.last_command = table::resolve(args).ok();
        let used = self.last_command.and_then(|command| {
            let key = args[*command.key_positions(args).first()?].into();
            let args = args.iter().take(KEPT_WORDS).map(|arg| Bytes::new(arg)).collect();
            Some(Use { key, group: command.group, args })
        });
        used.map(|used| self.last_use = Some(used)).is_some()
    }

    /// The next thing that has happened to a client. It waits for a moment if `may_wait`.
    pub fn next(&mut self, client: usize, may_wait: bool) -> Option<News> {
        let news = loop {
            match self.clients[client].next(if may_wait { GLANCE } else { Duration::ZERO })? {
                News::Message(Reply::Status(line), _) if self.watcher.is_own(&line) => {}
                news => break news,
            }
        };
        match &news {
            News::Answer(..) => (self.watcher.is_stale, self.answers) = (true, Default::default()),
            News::Redirected { to, .. } => {
                self.meet(to);
                self.watcher.is_stale = true;
            }
            // In a cluster, the next command tries another node.
            News::Lost(Loss { address, fate: Fate::NotSent | Fate::ShutDown, .. }) => {
                let place = self.nodes.iter().position(|node| node == address).unwrap_or(0);
                self.clients[client].move_to(self.nodes[(place + 1) % self.nodes.len()].clone());
                self.watcher.is_stale = true;
            }
            _ => {}
        }
        Some(news)
    }

    /// Before the end, makes sure that commands which get no reply have arrived.
    pub fn settle(&mut self) {
        for client in self.clients.iter_mut().filter(|client| client.is_unheard) {
            client.send(&[b"CLIENT", b"REPLY", b"ON"]);
            while client.standing().is_blocked && client.next(limits::SCRIPT_REPLY_TIME).is_some() {}
        }
    }

    fn meet(&mut self, node: &Address) {
        if !self.nodes.contains(node) {
            self.nodes.push(node.clone());
        }
    }
}
