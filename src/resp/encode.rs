//! Replies as bytes on the wire.

use super::Protocol::{self, Resp2, Resp3};
use super::Reply;
use crate::base::number::format_double;

impl Reply {
    /// Appends the reply to `out`.
    pub fn encode(&self, protocol: Protocol, out: &mut Vec<u8>) {
        match (self, protocol) {
            (Self::Bulk(bytes), _)
            | (Self::Verbatim(bytes) | Self::BigNumber(bytes) | Self::Decimal(bytes), Resp2) => {
                bulk(bytes, out)
            }
            (Self::Snapshot(rdb), _) => {
                header(b'$', rdb.len(), out);
                out.extend_from_slice(rdb);
            }
            (Self::Status(text), _) => line(b'+', text, out),
            (Self::Error(text), _) => line(b'-', text, out),
            (Self::Int(number), _) => header(b':', *number, out),
            (Self::Nil, Resp2) => out.extend_from_slice(b"$-1\r\n"),
            (Self::NilArray, Resp2) => out.extend_from_slice(b"*-1\r\n"),
            (Self::Nil | Self::NilArray, Resp3) => out.extend_from_slice(b"_\r\n"),
            (Self::Double(value), Resp2) => bulk(&format_double(*value), out),
            (Self::Double(value), Resp3) => line(b',', &format_double(*value), out),
            (Self::Bool(flag), Resp2) => header(b':', u8::from(*flag), out),
            (Self::Bool(flag), Resp3) => line(b'#', if *flag { b"t" } else { b"f" }, out),
            (Self::Decimal(digits), Resp3) => line(b',', digits, out),
            (Self::BigNumber(digits), Resp3) => line(b'(', digits, out),
            (Self::Verbatim(text), Resp3) => {
                header(b'=', text.len() + "txt:".len(), out);
                out.extend_from_slice(b"txt");
                line(b':', text, out);
            }
            (Self::Array(items), _) | (Self::Set(items) | Self::Push(items), Resp2) => {
                sequence(b'*', items, protocol, out)
            }
            (Self::Set(items), Resp3) => sequence(b'~', items, protocol, out),
            (Self::Push(items), Resp3) => sequence(b'>', items, protocol, out),
            (Self::Map(pairs) | Self::Pairs(pairs), Resp2) => {
                header(b'*', pairs.len() * 2, out);
                each_pair(b"", pairs, protocol, out);
            }
            (Self::Map(pairs), Resp3) => {
                header(b'%', pairs.len(), out);
                each_pair(b"", pairs, protocol, out);
            }
            (Self::Pairs(pairs), Resp3) => {
                header(b'*', pairs.len(), out);
                each_pair(b"*2\r\n", pairs, protocol, out);
            }
            (Self::Attribute(_), Resp2) => {}
            (Self::Attribute(pairs), Resp3) => {
                header(b'|', pairs.len(), out);
                each_pair(b"", pairs, protocol, out);
            }
            (Self::Several(replies), _) => replies.iter().for_each(|reply| reply.encode(protocol, out)),
        }
    }
}

#[inline]
fn line(marker: u8, text: &[u8], out: &mut Vec<u8>) {
    out.push(marker);
    out.extend_from_slice(text);
    out.extend_from_slice(b"\r\n");
}

#[inline]
fn header(marker: u8, number: impl itoa::Integer, out: &mut Vec<u8>) {
    line(marker, itoa::Buffer::new().format(number).as_bytes(), out);
}

#[inline]
fn bulk(bytes: &[u8], out: &mut Vec<u8>) {
    let digit = |number: usize| b'0' + number as u8;
    match bytes.len() {
        len @ ..10 => out.extend_from_slice(&[b'$', digit(len), b'\r', b'\n']),
        len @ ..100 => out.extend_from_slice(&[b'$', digit(len / 10), digit(len % 10), b'\r', b'\n']),
        len => header(b'$', len, out),
    }
    out.extend_from_slice(bytes);
    out.extend_from_slice(b"\r\n");
}

fn sequence(marker: u8, items: &[Reply], protocol: Protocol, out: &mut Vec<u8>) {
    header(marker, items.len(), out);
    for item in items {
        // Nearly all are strings, which need not go round the whole match.
        if let Reply::Bulk(bytes) = item { bulk(bytes, out) } else { item.encode(protocol, out) }
    }
}

fn each_pair(prefix: &[u8], pairs: &[(Reply, Reply)], protocol: Protocol, out: &mut Vec<u8>) {
    for (first, second) in pairs {
        out.extend_from_slice(prefix);
        first.encode(protocol, out);
        second.encode(protocol, out);
    }
}
