//! The manifest, which says what files make up the AOF: one base, then increments in order.
//!
//! ```text
//! file appendonly.aof.1.base.rdb seq 1 type b
//! file appendonly.aof.1.incr.aof seq 1 type i
//! ```

use std::fmt::Write;

use crate::base::number;
use crate::limits;
use crate::resp::Words;
use crate::text::Lang;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub base: Option<Part>,
    pub increments: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub name: String,
    pub seq: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManifestFault {
    Malformed,
    NotAFileName,
    OutOfOrder,
    Empty,
    TooLong,
}

impl ManifestFault {
    pub fn describe(self, lang: Lang) -> String {
        match self {
            Self::Malformed => lang.manifest_malformed().into(),
            Self::NotAFileName => lang.manifest_path().into(),
            Self::OutOfOrder => lang.manifest_out_of_order().into(),
            Self::Empty => lang.manifest_empty().into(),
            Self::TooLong => lang.manifest_too_long(limits::AOF_PARTS),
        }
    }
}

/// The name, if it can only mean an entry of the folder that it is used in, on any system.
pub fn file_name(name: &[u8]) -> Option<&str> {
    let is_special = |c: char| c.is_control() || matches!(c, '/' | '\\' | ':');
    let name = str::from_utf8(name).ok()?;
    (!matches!(name, "" | "." | "..") && !name.contains(is_special)).then_some(name)
}

impl Manifest {
    /// A fault comes with its line number.
    pub fn parse(bytes: &[u8]) -> Result<Self, (usize, ManifestFault)> {
        let mut manifest = Self::default();
        for (number, line) in super::meaningful_lines(bytes) {
            manifest.add_line(line).map_err(|fault| (number, fault))?;
        }
        if manifest.parts().next().is_none() { Err((1, ManifestFault::Empty)) } else { Ok(manifest) }
    }

    /// Fields that it does not know, such as `startoffset`, are passed over, as Redis does.
    fn add_line(&mut self, line: &[u8]) -> Result<(), ManifestFault> {
        let words = Words::of(line).or(Err(ManifestFault::Malformed))?;
        let words: Vec<&[u8]> = words.iter().collect();
        let (pairs, []) = words.as_chunks() else { return Err(ManifestFault::Malformed) };
        let field = |name: &str| {
            let found = pairs.iter().find(|[key, _]| key.eq_ignore_ascii_case(name.as_bytes()));
            found.map(|[_, value]| *value).ok_or(ManifestFault::Malformed)
        };
        let name = file_name(field("file")?).ok_or(ManifestFault::NotAFileName)?.to_owned();
        let seq = number::parse_int(field("seq")?).filter(|seq| *seq > 0).ok_or(ManifestFault::Malformed)?;
        let part = Part { name, seq: seq as u64 };
        if self.increments.len() >= limits::AOF_PARTS {
            return Err(ManifestFault::TooLong);
        }
        let is_new = self.parts().all(|known| known.name != part.name);
        let is_later = self.increments.last().is_none_or(|last| last.seq < part.seq);
        match &field("type")?.to_ascii_lowercase()[..] {
            b"b" if is_new && self.base.is_none() => self.base = Some(part),
            b"i" if is_new && is_later => self.increments.push(part),
            b"b" | b"i" => return Err(ManifestFault::OutOfOrder),
            // History, which a rewrite has replaced.
            b"h" => {}
            _ => return Err(ManifestFault::Malformed),
        }
        Ok(())
    }

    /// In the order in which they are loaded.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.base.iter().chain(&self.increments)
    }

    /// The part that would follow `previous`, such as `appendonly.aof.2.incr.aof`.
    pub fn successor(&self, previous: Option<&Part>, stem: &str, ending: &str) -> Part {
        let mut seq = previous.map_or(1, |part| part.seq + 1);
        let name = |seq| format!("{stem}.{seq}.{ending}");
        while self.parts().any(|part| part.name == name(seq)) {
            seq += 1;
        }
        Part { name: name(seq), seq }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let kinds =
            self.base.iter().map(|part| (part, 'b')).chain(self.increments.iter().map(|part| (part, 'i')));
        let mut text = String::new();
        for (Part { name, seq }, kind) in kinds {
            _ = match name.contains([' ', '"', '\'']) {
                true => writeln!(text, "file \"{}\" seq {seq} type {kind}", name.replace('"', "\\\"")),
                false => writeln!(text, "file {name} seq {seq} type {kind}"),
            };
        }
        text.into_bytes()
    }
}
