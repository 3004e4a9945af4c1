//! A workload from a file of one key a line.

use std::path::Path;

use foldhash::HashMap;

use super::{Shape, Workload};
use crate::base::{Bytes, without_bom};
use crate::host::files;
use crate::limits::{TRACE_BYTES, TRACE_KEY_BYTES, WORKLOAD_REQUESTS, WORKLOAD_ROOM};
use crate::text::Lang;

/// Unless the room is given, one key in this many fits.
const KEYS_FOR_EACH_PLACE: usize = 10;

impl Workload {
    /// `name` is the path as a message may show it. The error is such a message.
    pub fn read(path: &Path, name: &str, shape: Shape, lang: Lang) -> Result<Self, String> {
        let text = files::read_up_to(path, TRACE_BYTES).map_err(|error| lang.cannot_read(name, error))?;
        Self::parse(&text.ok_or_else(|| lang.trace_too_large(name, TRACE_BYTES >> 20))?, name, shape, lang)
    }

    /// Blank lines, `#` lines and the spaces around a key do not count.
    fn parse(text: &[u8], name: &str, shape: Shape, lang: Lang) -> Result<Self, String> {
        let text = without_bom(text);
        let ending = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        let (mut numbers, mut names, mut requests) = (HashMap::default(), Vec::new(), Vec::new());
        for (key, line) in text.split(|byte| *byte == ending).map(<[u8]>::trim_ascii).zip(1u64..) {
            match key {
                _ if key.contains(&0) => return Err(lang.trace_not_text(name, line)),
                [] | [b'#', ..] => continue,
                _ if key.len() > TRACE_KEY_BYTES => {
                    return Err(lang.trace_key_too_long(name, line, TRACE_KEY_BYTES));
                }
                _ if Some(requests.len()) == shape.requests => break,
                _ if requests.len() == WORKLOAD_REQUESTS => {
                    return Err(lang.trace_too_long(name, WORKLOAD_REQUESTS));
                }
                _ => {}
            }
            requests.push(*numbers.entry(key).or_insert_with(|| {
                names.push(Bytes::new(key));
                names.len() as u32 - 1
            }));
        }
        if requests.is_empty() {
            return Err(lang.trace_empty(name));
        }
        let room = shape.room.unwrap_or(names.len().div_ceil(KEYS_FOR_EACH_PLACE).min(WORKLOAD_ROOM));
        Ok(Self::recorded(requests, names, room, shape))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &[u8]) -> Result<Vec<u32>, String> {
        Workload::parse(text, "t", Shape::default(), Lang::En).map(|workload| workload.requests)
    }

    #[test]
    fn a_trace_reads_the_same_however_it_was_saved() {
        for saved in ["a\nb c\nA\na\n", "\u{feff}a\r\n\r\n# note\r\n\tb c \r\nA\r\na", "a\rb c\rA\ra\r"] {
            assert_eq!(parsed(saved.as_bytes()), Ok(vec![0, 1, 2, 0]), "{saved:?}");
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        assert!(parsed(b"\xff\xfea\0\n\0").unwrap_err().starts_with("t:1: "));
        assert!(parsed(&[&b"a\n\n"[..], &[b'x'; 2000]].concat()).unwrap_err().starts_with("t:3: "));
        assert!(parsed(b"\n# nothing\n").is_err());
    }
}
