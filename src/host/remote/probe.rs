//! The connections that look. They are not those that are typed on, so that MULTI, WATCH, SELECT and
//! subscriptions are left alone, and they send only commands that read.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::client::redirection_in;
use super::link::{Event, Link, Trouble};
use super::target::Setup;
use super::{Address, Target, words};
use crate::base::Bytes;
use crate::engine::cluster::{HashSlot, slot_of};
use crate::limits;
use crate::resp::Reply;

/// One command, for [`Probe::ask`].
pub type Request<'a> = &'a [&'a [u8]];

/// A line of CLUSTER NODES.
#[derive(Clone, Debug)]
pub struct Member {
    pub id: String,
    pub address: Address,
    /// The ID of its master, if it is a replica.
    pub master: Option<String>,
    pub is_failing: bool,
    pub slots: Vec<RangeInclusive<HashSlot>>,
    /// The slots that it is giving away or taking in.
    pub moving: Vec<HashSlot>,
}

impl Member {
    fn read(line: &str, from: &Address) -> Option<Self> {
        let fields: Vec<_> = line.split(' ').collect();
        let [id, address, flags, master, _, _, _, _, slots @ ..] = &fields[..] else { return None };
        let range = |text: &&str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            Some(first.parse().ok()?..=last.parse().ok()?)
        };
        let moving = |text: &&str| text.strip_prefix('[')?.split('-').next()?.parse().ok();
        Some(Self {
            id: id.to_string(),
            address: from.beside(address.split('@').next()?)?,
            master: (*master != "-").then(|| master.to_string()),
            is_failing: flags.contains("fail"),
            slots: slots.iter().filter_map(range).collect(),
            moving: slots.iter().filter_map(moving).collect(),
        })
    }

    pub fn owns(&self, slot: HashSlot) -> bool {
        self.slots.iter().any(|range| range.contains(&slot))
    }
}

struct Connection {
    link: Link,
    /// The server has agreed to CLIENT NO-TOUCH.
    is_gentle: bool,
}

pub struct Probe {
    target: Target,
    /// The node that is being typed on.
    pub home: Address,
    /// Under an LFU policy, asking for one is an error.
    pub has_idle_times: bool,
    setup: Setup,
    connections: HashMap<Address, Connection>,
    /// The cluster, as last heard of. `None` until it has been asked for; empty for a lone server.
    members: Option<Vec<Member>>,
    /// How the server names these connections, as in the lines of MONITOR.
    own_names: Arc<Mutex<Vec<String>>>,
}

impl Probe {
    pub(super) fn new(target: Target, own_names: Arc<Mutex<Vec<String>>>) -> Self {
        let (home, setup) = (target.address.clone(), Setup::default());
        Self {
            target,
            home,
            has_idle_times: false,
            setup,
            connections: HashMap::new(),
            members: None,
            own_names,
        }
    }

    /// Looks from now on as the user, in the database and from the node of a client.
    pub(super) fn follow(&mut self, home: Address, setup: Setup) {
        if setup != self.setup {
            self.connections.clear();
        }
        (self.home, self.setup) = (home, setup);
    }

    /// Sends the commands together, and returns a reply for each.
    pub fn ask_all(&mut self, node: &Address, commands: &[Request]) -> Result<Vec<Reply>, Trouble> {
        let replies = exchange(&self.connection(node)?.link, commands);
        replies.inspect_err(|_| drop(self.connections.remove(node)))
    }

    pub fn ask(&mut self, node: &Address, command: Request) -> Result<Reply, Trouble> {
        Ok(self.ask_all(node, &[command])?.remove(0))
    }

    /// Asks about a key, on whichever node has it.
    pub fn ask_about(&mut self, key: &[u8], commands: &[Request]) -> Result<Vec<Reply>, Trouble> {
        let mut node = self.owner(key)?;
        let mut replies = self.ask_all(&node, commands)?;
        for _ in 0..limits::REDIRECTS {
            let Some((is_ask, _, to)) = redirection_in(&replies[0], &node) else { break };
            (node, self.members) = (to, None);
            let lead: &[Request] = if is_ask { &[&[b"ASKING"]] } else { &[] };
            let led: Vec<_> = commands.iter().flat_map(|command| [lead, &[*command]].concat()).collect();
            replies =
                self.ask_all(&node, &led)?.into_iter().skip(lead.len()).step_by(lead.len() + 1).collect();
        }
        Ok(replies)
    }

    pub fn ask_one_about(&mut self, key: &[u8], command: Request) -> Result<Reply, Trouble> {
        Ok(self.ask_about(key, &[command])?.remove(0))
    }

    /// Whether reading this key leaves its idle time and LFU counter alone.
    pub fn is_gentle(&mut self, key: &[u8]) -> Result<bool, Trouble> {
        let node = self.owner(key)?;
        Ok(self.connection(&node)?.is_gentle)
    }

    pub fn forget_members(&mut self) {
        self.members = None;
    }

    pub fn members(&mut self) -> Result<&[Member], Trouble> {
        if self.members.is_none() {
            let home = self.home.clone();
            // Asking a lone server for CLUSTER NODES would count among its errors.
            let about = words::text(&self.ask(&home, &[b"INFO", b"cluster"])?).unwrap_or_default();
            let lines = match about.contains("cluster_enabled:1") {
                true => words::text(&self.ask(&home, &[b"CLUSTER", b"NODES"])?).unwrap_or_default(),
                false => String::new(),
            };
            let mut members: Vec<_> = lines.lines().filter_map(|line| Member::read(line, &home)).collect();
            members.sort_by_key(|member| member.slots.first().map_or(HashSlot::MAX, |range| *range.start()));
            self.members = Some(members);
        }
        Ok(self.members.as_deref().unwrap_or_default())
    }

    /// The nodes that hold keys, or as many as are worth asking.
    pub fn masters(&mut self) -> Result<Vec<Address>, Trouble> {
        let masters = self.members()?.iter().filter(|member| !member.slots.is_empty() && !member.is_failing);
        let masters: Vec<_> = masters.take(limits::NODES).map(|member| member.address.clone()).collect();
        Ok(if masters.is_empty() { vec![self.home.clone()] } else { masters })
    }

    /// One step of SCAN on each master, which together look at about `count` keys.
    pub fn some_keys(&mut self, pattern: &[u8], count: usize) -> Result<Vec<(Address, Vec<Bytes>)>, Trouble> {
        let masters = self.masters()?;
        let count = count.div_ceil(masters.len()).to_string();
        let scan = |node: Address| match self
            .ask(&node, &[b"SCAN", b"0", b"MATCH", pattern, b"COUNT", count.as_bytes()])?
        {
            Reply::Error(error) => Err(Trouble::Rejected(error)),
            reply => Ok((node, words::scanned(&reply))),
        };
        masters.into_iter().map(scan).collect()
    }

    pub fn key_count(&mut self) -> Result<usize, Trouble> {
        let masters = self.masters()?;
        masters.iter().map(|node| Ok(words::amount(&self.ask(node, &[b"DBSIZE"])?).unwrap_or(0))).sum()
    }

    fn owner(&mut self, key: &[u8]) -> Result<Address, Trouble> {
        let owner = self.members()?.iter().find(|member| member.owns(slot_of(key)));
        Ok(owner.map(|member| member.address.clone()).unwrap_or_else(|| self.home.clone()))
    }

    fn connection(&mut self, node: &Address) -> Result<&Connection, Trouble> {
        // All that an idle connection can have to tell is that it was closed.
        let kept = self.connections.remove(node).filter(|kept| kept.link.next(Default::default()).is_none());
        let connection = kept.map_or_else(|| self.connect(node).inspect_err(|_| self.members = None), Ok)?;
        Ok(self.connections.entry(node.clone()).or_insert(connection))
    }

    fn connect(&self, node: &Address) -> Result<Connection, Trouble> {
        let link = Link::open(&self.target, node, &self.setup, limits::LOOK_REPLY_BYTES, None);
        let greeting: [Request; 3] = [
            &[b"CLIENT", b"NO-TOUCH", b"ON"],
            &[b"CLIENT", b"SETNAME", b"redlab-pane"],
            &[b"CLIENT", b"INFO"],
        ];
        let replies = exchange(&link, &greeting)?;
        if let Reply::Error(error) = &replies[1]
            && error.starts_with(b"NOAUTH")
        {
            return Err(Trouble::Rejected(error.clone()));
        }
        let about = words::text(&replies[2]).unwrap_or_default();
        if let Ok(mut names) = self.own_names.lock() {
            names.extend(about.split(' ').find_map(|field| field.strip_prefix("addr=")).map(String::from));
        }
        Ok(Connection { link, is_gentle: replies[0] == Reply::ok() })
    }
}

fn exchange(link: &Link, commands: &[Request]) -> Result<Vec<Reply>, Trouble> {
    commands.iter().for_each(|command| link.send(command));
    let (mut replies, began) = (Vec::new(), Instant::now());
    while replies.len() < commands.len() {
        match link.next(limits::LOOK_TIME.saturating_sub(began.elapsed())).ok_or(Trouble::TimedOut)? {
            Event::Opened { .. } => {}
            Event::Reply(reply) => replies.push(reply),
            Event::Closed(trouble) => return Err(trouble),
        }
    }
    Ok(replies)
}
