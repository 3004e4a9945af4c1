//! One TCP connection that speaks RESP. Failures come back as replies, to be compared like any other.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::time::Duration;

use super::reply::{CLOSED, HUNG, MALFORMED, Reply};

pub struct Connection {
    stream: BufReader<TcpStream>,
}

impl Connection {
    /// Connects on loopback. A server that is silent for `patience` counts as hung.
    pub fn open(port: u16, patience: Duration) -> io::Result<Self> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(patience))?;
        stream.set_write_timeout(Some(patience))?;
        let stream = BufReader::new(stream);
        Ok(Self { stream })
    }

    /// This end's address, as the server sees it.
    pub fn address(&self) -> String {
        let address = self.stream.get_ref().local_addr();
        address.map(|it| it.to_string()).unwrap_or_default()
    }

    pub fn send(&mut self, args: &[impl AsRef<[u8]>]) {
        let mut frame = format!("*{}\r\n", args.len()).into_bytes();
        for arg in args.iter().map(AsRef::as_ref) {
            frame.extend_from_slice(format!("${}\r\n", arg.len()).as_bytes());
            frame.extend_from_slice(arg);
            frame.extend_from_slice(b"\r\n");
        }
        // The read that follows reports a broken connection.
        let _ = self.stream.get_mut().write_all(&frame);
    }

    pub fn read(&mut self) -> Reply {
        read_frame(&mut self.stream).unwrap_or_else(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => HUNG,
            ErrorKind::InvalidData => MALFORMED,
            _ => CLOSED,
        })
    }

    pub fn call(&mut self, args: &[impl AsRef<[u8]>]) -> Reply {
        self.send(args);
        self.read()
    }

    /// Whether a read would find something, if only the end of the stream.
    pub fn has_input(&mut self) -> bool {
        let _ = self.stream.get_ref().set_nonblocking(true);
        let failure = self.stream.fill_buf().err().map(|error| error.kind());
        let _ = self.stream.get_ref().set_nonblocking(false);
        failure != Some(ErrorKind::WouldBlock)
    }

    /// Hangs up, and waits until the server has forgotten this client. False if it never does.
    pub fn close(mut self) -> bool {
        let _ = self.stream.get_ref().shutdown(Shutdown::Write);
        loop {
            let reply = self.read();
            if reply.is_fault() {
                return reply == CLOSED;
            }
        }
    }
}

pub fn read_frame(stream: &mut impl BufRead) -> io::Result<Reply> {
    let mut line = Vec::new();
    stream.read_until(b'\n', &mut line)?;
    let (kind, rest) = match line.as_slice() {
        [] => return Err(ErrorKind::UnexpectedEof.into()),
        [kind, rest @ .., b'\r', b'\n'] => (*kind, rest),
        _ => return Err(ErrorKind::InvalidData.into()),
    };
    let length = || {
        let length = String::from_utf8_lossy(rest).parse::<u32>();
        length.map(u64::from).or(Err(ErrorKind::InvalidData))
    };
    match (kind, rest) {
        (b'$' | b'*', b"-1") | (b'_', b"") => Ok(Reply::Nil(kind)),
        (b'+' | b'-' | b':' | b',' | b'#' | b'(', _) => Ok(Reply::Scalar(kind, rest.to_vec())),
        (b'$' | b'=' | b'!', _) => {
            let mut bytes = Vec::new();
            let mut body = stream.by_ref().take(length()? + 2);
            body.read_to_end(&mut bytes)?;
            let content = bytes.strip_suffix(b"\r\n").ok_or(ErrorKind::InvalidData)?;
            Ok(Reply::Scalar(kind, content.to_vec()))
        }
        (b'*' | b'~' | b'>' | b'%' | b'|', _) => {
            let count = match kind {
                b'%' => length()? * 2,
                // Attributes are kept together with the reply that they describe.
                b'|' => length()? * 2 + 1,
                _ => length()?,
            };
            let items = (0..count).map(|_| read_frame(stream));
            Ok(Reply::Aggregate(kind, items.collect::<io::Result<_>>()?))
        }
        _ => Err(ErrorKind::InvalidData.into()),
    }
}
