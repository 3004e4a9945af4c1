//! Several named clients of one server, driven one command at a time.
//!
//! After each command the session gathers all that it caused on any connection, without sleeping.
//! A client is blocked when INFO counts one more blocked client, and served when INFO counts one
//! fewer. A listener has heard everything when the answer to a fresh PING comes back.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::command::Command;
use super::connection::Connection;
use super::reply::{BLOCKED, CLOSED, HUNG, Reply};
use super::rules::Rule;

/// Long enough for a debug build on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(20);

const MARKER: &str = "is-that-all";

/// The frames that one command caused, with the client that got each. The sender's come first.
pub type Heard = Vec<(char, Reply)>;

#[derive(Clone, Copy, Default)]
pub struct ClientState {
    pub in_multi: bool,
    pub blocked: bool,
    /// May get frames that it did not ask for.
    pub listening: bool,
    monitoring: bool,
}

struct Client {
    connection: Connection,
    id: Vec<u8>,
    state: ClientState,
    /// Frames read but not yet reported.
    inbox: Vec<Reply>,
}

impl Client {
    /// Reads one frame. True unless it is a push, which answers no command.
    fn read_frame(&mut self) -> bool {
        let frame = self.connection.read();
        let is_reply = !frame.is_push();
        self.inbox.push(frame);
        is_reply
    }

    fn catch_up(&mut self) {
        self.connection.send(&["PING", MARKER]);
        while !self.inbox.last().is_some_and(Reply::is_fault) {
            let frame = self.connection.read();
            if frame.leaves().last() == Some(&MARKER.as_bytes()) {
                return;
            }
            self.inbox.push(frame);
        }
    }

    fn note_effect(&mut self, name: &str) {
        let state = &mut self.state;
        let succeeded = self.inbox.last().is_some_and(|reply| !reply.is_error());
        match name {
            "exec" => state.in_multi = false,
            "multi" | "discard" if succeeded => state.in_multi = name == "multi",
            "reset" if succeeded => *state = ClientState::default(),
            "monitor" if succeeded => (state.listening, state.monitoring) = (true, true),
            "client|tracking" => state.listening = true,
            "quit" => self.inbox.push(self.connection.read()),
            _ => {}
        }
    }
}

pub struct Session {
    port: u16,
    patience: Duration,
    /// The session's own connection, for questions that are not part of the test.
    pub observer: Connection,
    clients: BTreeMap<char, Client>,
}

impl Session {
    pub fn open(port: u16, patience: Duration) -> Result<Self, String> {
        let observer = Connection::open(port, patience);
        Ok(Self {
            port,
            patience,
            observer: observer.map_err(|error| format!("cannot connect: {error}"))?,
            clients: BTreeMap::new(),
        })
    }

    pub fn state(&self, name: char) -> ClientState {
        let client = self.clients.get(&name);
        client.map(|client| client.state).unwrap_or_default()
    }

    pub fn blocked_clients(&self) -> usize {
        self.clients.values().filter(|it| it.state.blocked).count()
    }

    /// Closes every client. False if the server does not let go of one.
    pub fn hang_up(&mut self) -> bool {
        let mut clients = std::mem::take(&mut self.clients).into_values();
        clients.all(|client| client.connection.close())
    }

    pub fn perform(&mut self, command: &Command) -> Heard {
        self.send(command);
        self.collect(command)
    }

    /// The first half of `perform`, so that two servers can work at once.
    pub fn send(&mut self, command: &Command) {
        let args = command.args.iter().map(|arg| match arg.as_slice() {
            [b'&', name @ b'A'..=b'Z'] => {
                let client = self.connect(char::from(*name));
                client.map(|client| client.id.clone()).unwrap_or_default()
            }
            _ => arg.clone(),
        });
        let args: Vec<Vec<u8>> = args.collect();
        if let Some(client) = self.connect(command.client) {
            client.connection.send(&args);
        }
    }

    /// The second half of `perform`.
    pub fn collect(&mut self, command: &Command) -> Heard {
        if command.rules.has(&Rule::Silent) {
            return Heard::new();
        }
        let name = command.name();
        let blocks = may_block(&name, command) && self.ends_up_blocked(command.client);
        let Some(client) = self.clients.get_mut(&command.client) else {
            return vec![(command.client, CLOSED)];
        };
        if blocks {
            client.state.blocked = true;
            let mut heard = vec![(command.client, BLOCKED)];
            heard.extend(self.gather(command.client));
            return heard;
        }
        let subscribes = name.ends_with("subscribe");
        client.state.listening |= subscribes;
        // A subscription has any number of replies, which `gather` reads.
        if !subscribes || client.state.in_multi {
            while !client.read_frame() {}
            client.note_effect(&name);
        }
        if command.rules.has(&Rule::Lapses) {
            std::thread::sleep(Duration::from_millis(3));
        }
        self.gather(command.client)
    }

    fn connect(&mut self, name: char) -> Option<&mut Client> {
        if !self.clients.contains_key(&name) {
            let mut connection = Connection::open(self.port, self.patience).ok()?;
            let client = Client {
                id: connection.call(&["CLIENT", "ID"]).bytes().to_vec(),
                connection,
                state: ClientState::default(),
                inbox: Vec::new(),
            };
            self.clients.insert(name, client);
        }
        self.clients.get_mut(&name)
    }

    /// How many clients the server says are blocked.
    fn count_blocked(&mut self) -> Option<usize> {
        let info = self.observer.call(&["INFO", "clients"]).text();
        let mut lines = info.lines();
        lines.find_map(|line| line.strip_prefix("blocked_clients:")?.parse().ok())
    }

    fn ends_up_blocked(&mut self, name: char) -> bool {
        let before = self.blocked_clients();
        let deadline = Instant::now() + self.patience;
        while let Some(client) = self.clients.get_mut(&name) {
            if client.connection.has_input() || Instant::now() > deadline {
                break;
            }
            match self.count_blocked() {
                Some(count) if count > before => return true,
                Some(_) => {}
                None => break,
            }
        }
        false
    }

    /// Reads the replies of the clients that the server no longer counts as blocked.
    fn wake(&mut self) {
        if self.blocked_clients() == 0 {
            return;
        }
        let still_blocked = self.count_blocked().unwrap_or(0);
        let deadline = Instant::now() + self.patience;
        while self.blocked_clients() > still_blocked {
            for client in self.clients.values_mut().filter(|it| it.state.blocked) {
                if client.connection.has_input() {
                    client.state.blocked = !client.read_frame();
                } else if Instant::now() > deadline {
                    client.inbox.push(HUNG);
                    client.state.blocked = false;
                }
            }
            std::thread::yield_now();
        }
    }

    fn gather(&mut self, sender: char) -> Heard {
        self.wake();
        let mut heard = Heard::new();
        for (&name, client) in self.clients.iter_mut().filter(|it| !it.1.state.blocked) {
            if client.state.listening && !client.state.in_multi {
                client.catch_up();
            }
            // Redis goes through a client's matching patterns in hash order.
            let runs = client.inbox.chunk_by_mut(is_same_pattern_message);
            runs.for_each(<[Reply]>::sort);
            heard.extend(client.inbox.drain(..).map(|frame| (name, frame)));
        }
        heard.retain_mut(|(name, frame)| !self.state(*name).monitoring || self.tidy(frame));
        heard.sort_by_key(|(name, _)| *name != sender);
        for (name, _) in heard.iter().filter(|(_, frame)| frame.is_fault()) {
            self.clients.remove(name);
        }
        heard
    }

    /// Rewrites a MONITOR line without its time and port. False for the session's own traffic.
    fn tidy(&self, frame: &mut Reply) -> bool {
        let text = frame.text();
        let (Reply::Scalar(b'+', bytes), Some((time, line))) = (frame, text.split_once(" [")) else {
            return true;
        };
        if time.parse::<f64>().is_ok() {
            let mut line = format!("TIME [{line}");
            for (name, client) in &self.clients {
                line = line.replace(&client.connection.address(), &name.to_string());
            }
            *bytes = line.into_bytes();
        }
        !text.contains(MARKER) && !text.contains(&self.observer.address())
    }
}

fn may_block(name: &str, command: &Command) -> bool {
    let is_blocking = matches!(name.get(..2), Some("bl" | "br" | "bz"))
        || name.starts_with("xread") && command.has_option("BLOCK");
    is_blocking && !command.rules.has(&Rule::Waits)
}

fn is_same_pattern_message(a: &Reply, b: &Reply) -> bool {
    match (a.items(), b.items()) {
        ([kind, _, message @ ..], [other_kind, _, other @ ..]) => {
            kind.bytes() == b"pmessage" && kind == other_kind && message == other
        }
        _ => false,
    }
}

/// What was heard as text. Frames for anyone but `sender` follow a label such as `B<`.
pub fn describe(heard: &Heard, sender: char) -> String {
    let frames = heard.iter().map(|(name, frame)| {
        if *name == sender {
            frame.to_string()
        } else {
            super::reply::hanging(&format!("{name}< "), &frame.to_string())
        }
    });
    frames.collect::<Vec<_>>().join("\n")
}
