//! Replies exactly as they came off the wire, and their text form.

use std::fmt::{self, Display, Write};

/// A RESP2 or RESP3 frame. The first field is the frame's type byte, such as `+` or `%`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reply {
    Scalar(u8, Vec<u8>),
    /// A map holds its keys and values in turn.
    Aggregate(u8, Vec<Reply>),
    Nil(u8),
    /// Stands where no frame came, or where a rule has hidden one.
    Note(&'static str),
}

pub const BLOCKED: Reply = Reply::Note("blocked");
pub const CLOSED: Reply = Reply::Note("connection closed");
pub const HUNG: Reply = Reply::Note("no reply in time");
pub const MALFORMED: Reply = Reply::Note("not RESP");

impl Reply {
    pub fn is_error(&self) -> bool {
        matches!(self, Self::Scalar(b'-' | b'!', _))
    }

    pub fn is_push(&self) -> bool {
        matches!(self, Self::Aggregate(b'>', _))
    }

    pub fn is_status(&self, status: &str) -> bool {
        matches!(self, Self::Scalar(b'+', text) if text == status.as_bytes())
    }

    /// Whether the connection that gave this is of no more use.
    pub fn is_fault(&self) -> bool {
        [CLOSED, HUNG, MALFORMED].contains(self)
    }

    /// The content of a scalar; empty for anything else.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Scalar(_, bytes) => bytes,
            _ => &[],
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(self.bytes()).into_owned()
    }

    /// The elements of an aggregate; none for anything else.
    pub fn items(&self) -> &[Reply] {
        match self {
            Self::Aggregate(_, items) => items,
            _ => &[],
        }
    }

    /// The content of every scalar, depth first.
    pub fn leaves(&self) -> Vec<&[u8]> {
        match self {
            Self::Scalar(_, bytes) => vec![bytes],
            _ => self.items().iter().flat_map(Self::leaves).collect(),
        }
    }

    /// The value under `name` in a map, or in RESP2's flat form of one.
    pub fn field(&self, name: &str) -> Option<&Reply> {
        let mut pairs = self.items().chunks_exact(2);
        let pair = pairs.find(|pair| pair[0].bytes() == name.as_bytes())?;
        Some(&pair[1])
    }
}

/// Prints as redis-cli does, but tells apart all that the wire tells apart.
impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Note(note) => write!(f, "({note})"),
            Self::Nil(b'$') => f.write_str("(nil)"),
            Self::Nil(b'*') => f.write_str("(nil array)"),
            Self::Nil(_) => f.write_str("(null)"),
            Self::Scalar(b'$', bytes) => f.write_str(&quoted(bytes)),
            Self::Scalar(b'=', bytes) => write!(f, "(verbatim) {}", quoted(bytes)),
            Self::Scalar(kind, bytes) => {
                f.write_str(match kind {
                    b'+' => "",
                    b'-' => "(error) ",
                    b':' => "(integer) ",
                    b',' => "(double) ",
                    b'#' => "(boolean) ",
                    b'(' => "(big number) ",
                    _ => "(blob error) ",
                })?;
                // A space at the end of a line would not survive an editor.
                let is_plain = bytes.iter().all(|byte| (b' '..=b'~').contains(byte))
                    && bytes.last().is_some_and(|&last| last != b' ');
                if is_plain { f.write_str(&self.text()) } else { write!(f, "(text) {}", quoted(bytes)) }
            }
            Self::Aggregate(kind, items) => write_aggregate(f, *kind, items),
        }
    }
}

fn write_aggregate(f: &mut fmt::Formatter, kind: u8, items: &[Reply]) -> fmt::Result {
    let (name, mark, width) = match kind {
        b'%' => ("hash", '#', 2),
        b'~' => ("set", '~', 1),
        b'>' => ("push", '>', 1),
        b'|' => ("attribute", '|', 1),
        _ => ("array", ')', 1),
    };
    if items.is_empty() {
        return write!(f, "(empty {name})");
    }
    let digits = (items.len() / width).to_string().len();
    for (index, entry) in items.chunks(width).enumerate() {
        if index > 0 {
            f.write_char('\n')?;
        }
        let parts: Vec<String> = entry.iter().map(Reply::to_string).collect();
        let label = format!("{:digits$}{mark} ", index + 1);
        f.write_str(&hanging(&label, &parts.join(" => ")))?;
    }
    Ok(())
}

/// `text` after `label`, with its later lines indented to match.
pub fn hanging(label: &str, text: &str) -> String {
    let indent = format!("\n{}", " ".repeat(label.len()));
    format!("{label}{}", text.replace('\n', &indent))
}

/// In double quotes, with the escapes that redis-cli prints and reads.
pub fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b'\'' => text.push('\''),
            _ => text.extend(byte.escape_ascii().map(char::from)),
        }
    }
    text + "\""
}
