//! One connection, on a thread of its own, so that no server can keep the screen waiting.
//!
//! It sends each command once and never reconnects. What to do after a failure is for its owner.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use redis::Value;

use super::socket::{self, Handle, Socket};
use super::target::Setup;
use super::{Address, Target};
use crate::base::Bytes;
use crate::host::Doorbell;
use crate::resp::Reply;

/// Past this many unread replies the socket is left alone, and the server has to hold the rest.
const EVENTS_AHEAD: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    Refused,
    TimedOut,
    Closed,
    /// What came was not RESP.
    Garbled,
    TooLarge,
    /// The server's error.
    Rejected(Bytes),
    Tls(String),
    Other(String),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::ConnectionRefused => Self::Refused,
            ErrorKind::TimedOut => Self::TimedOut,
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => Self::Closed,
            ErrorKind::FileTooLarge => Self::TooLarge,
            ErrorKind::InvalidData => Self::Tls(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

pub(super) enum Event {
    /// Nothing that was given to [`Link::send`] has left before this.
    Opened {
        wants_password: bool,
    },
    Reply(Reply),
    Closed(Trouble),
}

/// Dropping it hangs up.
pub(super) struct Link {
    handle: Option<Handle>,
    events: Receiver<Event>,
}

impl Link {
    /// Returns at once. A reply of more than `most_bytes` ends the connection.
    pub fn open(
        target: &Target,
        address: &Address,
        setup: &Setup,
        most_bytes: usize,
        bell: Option<Doorbell>,
    ) -> Self {
        let (sender, events) = mpsc::sync_channel(EVENTS_AHEAD);
        let tell = move |event| sender.send(event).inspect(|()| bell.iter().for_each(Doorbell::ring)).is_ok();
        let (handle, orders) = match socket::handle() {
            Ok(pair) => pair,
            Err(error) => {
                tell(Event::Closed(error.into()));
                return Self { handle: None, events };
            }
        };
        let (address, tls, commands) = (address.clone(), target.tls.clone(), setup.commands());
        std::thread::spawn(move || {
            let talk = || {
                let socket = BufReader::new(Socket::open(&address, tls, orders)?);
                let mut reader = Reader { parser: redis::Parser::new(), socket, most_bytes };
                let mut event = reader.set_up(&commands)?;
                while tell(event) {
                    event = Event::Reply(reader.reply()?);
                }
                Ok(())
            };
            talk().unwrap_or_else(|trouble| _ = tell(Event::Closed(trouble)));
        });
        Self { handle: Some(handle), events }
    }

    pub fn send(&self, args: &[impl AsRef<[u8]>]) {
        self.handle.iter().for_each(|handle| handle.write(packed(args)));
    }

    pub fn next(&self, patience: Duration) -> Option<Event> {
        match self.events.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => Some(Event::Closed(Trouble::Closed)),
            event => event.ok(),
        }
    }
}

fn packed(args: &[impl AsRef<[u8]>]) -> Vec<u8> {
    args.iter().fold(&mut redis::Cmd::new(), |command, arg| command.arg(arg.as_ref())).get_packed_command()
}

struct Reader {
    parser: redis::Parser,
    socket: BufReader<Socket>,
    most_bytes: usize,
}

impl Reader {
    fn set_up(&mut self, commands: &[Vec<Bytes>]) -> Result<Event, Trouble> {
        let unsent = &mut self.socket.get_mut().unsent;
        commands.iter().for_each(|command| unsent.extend(packed(command)));
        unsent.extend(packed(&["PING"]));
        for _ in commands {
            if let Reply::Error(error) = self.reply()? {
                return Err(Trouble::Rejected(error));
            }
        }
        let wants_password = match self.reply()? {
            Reply::Error(error) if error.starts_with(b"DENIED") || error.starts_with(b"ERR max number") => {
                return Err(Trouble::Rejected(error));
            }
            reply => matches!(reply, Reply::Error(error) if error.starts_with(b"NOAUTH")),
        };
        self.socket.get_mut().deadline = None;
        Ok(Event::Opened { wants_password })
    }

    fn reply(&mut self) -> Result<Reply, Trouble> {
        // An error may quote bytes that are not UTF-8, which the crate's parser refuses.
        if self.socket.fill_buf()?.starts_with(b"-") {
            let mut line = Vec::new();
            self.socket.by_ref().take(self.most_bytes as u64).read_until(b'\n', &mut line)?;
            return Ok(Reply::Error(line[1..].strip_suffix(b"\r\n").ok_or(Trouble::Closed)?.into()));
        }
        let mut lines = ByLine { socket: &mut self.socket, bytes_left: self.most_bytes, failure: None };
        let value = self.parser.parse_value(&mut lines);
        value.map(reply_of).map_err(|_| lines.failure.map_or(Trouble::Garbled, Trouble::from))
    }
}

/// Gives the parser a line at a time, so that it never takes the start of the next reply.
struct ByLine<'a> {
    socket: &'a mut BufReader<Socket>,
    bytes_left: usize,
    failure: Option<io::Error>,
}

impl ByLine<'_> {
    fn line(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ready = Some(self.socket.fill_buf()?)
            .filter(|ready| !ready.is_empty())
            .ok_or(ErrorKind::UnexpectedEof)?;
        let count = memchr::memchr(b'\n', ready).map_or(ready.len(), |end| end + 1).min(buffer.len());
        self.bytes_left = self.bytes_left.checked_sub(count).ok_or(ErrorKind::FileTooLarge)?;
        self.socket.read(&mut buffer[..count])
    }
}

impl Read for ByLine<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.line(buffer).map_err(|error| self.failure.insert(error).kind().into())
    }
}

fn reply_of(value: Value) -> Reply {
    let each = |values: Vec<Value>| values.into_iter().map(reply_of).collect();
    match value {
        Value::Okay => Reply::ok(),
        Value::SimpleString(text) => Reply::Status(text.into()),
        Value::ServerError(error) => Reply::Error(
            error.details().map_or(error.code().into(), |rest| format!("{} {rest}", error.code()).into()),
        ),
        Value::Int(number) => Reply::Int(number),
        Value::BulkString(bytes) => Reply::bulk(bytes),
        Value::Double(number) => Reply::Double(number),
        Value::Boolean(flag) => Reply::Bool(flag),
        Value::BigNumber(digits) => Reply::BigNumber(digits.into()),
        Value::VerbatimString { text, .. } => Reply::Verbatim(text.into()),
        Value::Array(items) => Reply::Array(each(items)),
        Value::Set(items) => Reply::Set(each(items)),
        Value::Map(pairs) => {
            Reply::Map(pairs.into_iter().map(|(key, value)| (reply_of(key), reply_of(value))).collect())
        }
        Value::Push { kind, data } => Reply::Push([vec![Reply::bulk(kind.to_string())], each(data)].concat()),
        Value::Attribute { data, .. } => reply_of(*data),
        _ => Reply::Nil,
    }
}
