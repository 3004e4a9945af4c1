//! Reading commands and replies.

use crate::base::Bytes;
use crate::resp::Reply;

/// Whether the command starts with one of these: `"flushall, script flush"`.
pub fn is_any(args: &[impl AsRef<[u8]>], commands: &str) -> bool {
    let is_word = |at: usize, word: &str| {
        args.get(at).is_some_and(|arg| arg.as_ref().eq_ignore_ascii_case(word.as_bytes()))
    };
    commands.split(", ").any(|command| command.split(' ').enumerate().all(|(at, word)| is_word(at, word)))
}

pub fn borrowed(args: &[Bytes]) -> Vec<&[u8]> {
    args.iter().map(|arg| &**arg).collect()
}

pub fn bytes(reply: &Reply) -> Option<Bytes> {
    match reply {
        Reply::Bulk(bytes) | Reply::Status(bytes) | Reply::Verbatim(bytes) => Some(bytes.clone()),
        _ => None,
    }
}

pub fn text(reply: &Reply) -> Option<String> {
    bytes(reply).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// An integer that is not negative.
pub fn amount(reply: &Reply) -> Option<usize> {
    if let Reply::Int(number) = reply { usize::try_from(*number).ok() } else { None }
}

pub fn items(reply: &Reply) -> &[Reply] {
    if let Reply::Array(items) | Reply::Push(items) = reply { items } else { &[] }
}

pub fn strings(reply: &Reply) -> Vec<Bytes> {
    items(reply).iter().filter_map(bytes).collect()
}

/// The elements in a reply of the SCAN family.
pub fn scanned(reply: &Reply) -> Vec<Bytes> {
    items(reply).get(1).map(strings).unwrap_or_default()
}
