//! The `#!` line with which a script declares its flags, and a library its name.

use bitflags::bitflags;

use crate::base::Bytes;
use crate::engine::Error;
use crate::resp::Words;

bitflags! {
    /// What a script or function promises and permits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ScriptFlags: u8 {
        const NO_WRITES = 1;
        const ALLOW_OOM = 1 << 1;
        const ALLOW_STALE = 1 << 2;
        const NO_CLUSTER = 1 << 3;
        const ALLOW_CROSS_SLOT_KEYS = 1 << 4;
    }
}

impl ScriptFlags {
    const NAMES: [&str; 5] = ["no-writes", "allow-oom", "allow-stale", "no-cluster", "allow-cross-slot-keys"];

    pub(super) fn named(name: &[u8]) -> Option<Self> {
        Self::NAMES
            .iter()
            .position(|known| known.as_bytes() == name)
            .map(|bit| Self::from_bits_retain(1 << bit))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.iter().map(|flag| Self::NAMES[flag.bits().ilog2() as usize])
    }
}

/// The source without its `#!` line. The line end stays, so that line numbers hold.
pub fn body(source: &[u8]) -> &[u8] {
    if source.starts_with(b"#!") { &source[memchr::memchr(b'\n', source).unwrap_or(0)..] } else { source }
}

fn first_line(source: &[u8]) -> Option<&[u8]> {
    memchr::memchr2(b'\n', 0, source).filter(|end| source[*end] == b'\n').map(|end| &source[..end])
}

fn split(line: &[u8]) -> Option<Vec<Bytes>> {
    Some(Words::of(line).ok()?.iter().map(Bytes::new).collect())
}

/// `None` for a script without a `#!` line, which is checked command by command instead.
pub fn script_flags(source: &[u8]) -> Result<Option<ScriptFlags>, Error> {
    if !source.starts_with(b"#!") {
        return Ok(None);
    }
    let line = first_line(source).ok_or(Error::fixed("ERR Invalid script shebang"))?;
    let words = split(line).ok_or(Error::fixed("ERR Invalid engine in script shebang"))?;
    if words[0][..] != *b"#!lua" {
        return Err(Error::quoting("ERR Unexpected engine in script shebang: ", &words[0], ""));
    }
    let mut flags = ScriptFlags::empty();
    for word in &words[1..] {
        let names = word
            .strip_prefix(b"flags=")
            .ok_or_else(|| Error::quoting("ERR Unknown lua shebang option: ", word, ""))?;
        for name in names.split(|byte| *byte == b',').filter(|_| !names.is_empty()) {
            flags |= ScriptFlags::named(name)
                .ok_or_else(|| Error::quoting("ERR Unexpected flag in script shebang: ", name, ""))?;
        }
    }
    Ok(Some(flags))
}

pub const BAD_NAME: &str = "Library names can only contain letters, numbers, or underscores(_) and must be at least one character long";

pub fn is_valid_name(name: &[u8]) -> bool {
    !name.is_empty() && name.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
}

pub fn library_name(source: &[u8]) -> Result<Bytes, Error> {
    const KEY: &[u8] = b"name=";
    if !source.starts_with(b"#!") {
        return Err(Error::fixed("ERR Missing library metadata"));
    }
    let words = first_line(source).and_then(split);
    let words = words.ok_or(Error::fixed("ERR Invalid library metadata"))?;
    let mut name = None;
    for word in &words[1..] {
        let Some((_, value)) =
            word.split_at_checked(KEY.len()).filter(|(key, _)| key.eq_ignore_ascii_case(KEY))
        else {
            return Err(Error::quoting("ERR Invalid metadata value given: ", word, ""));
        };
        if name.replace(value).is_some() {
            return Err(Error::fixed("ERR Invalid metadata value, name argument was given multiple times"));
        }
    }
    let name = name.ok_or(Error::fixed("ERR Library name was not given"))?;
    if !is_valid_name(name) {
        return Err(Error::new(format!("ERR {BAD_NAME}")));
    }
    match &words[0]["#!".len()..] {
        engine if engine.eq_ignore_ascii_case(b"lua") => Ok(name.into()),
        engine => Err(Error::quoting("ERR Engine '", engine, "' not found")),
    }
}
