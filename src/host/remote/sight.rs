//! What one look at the server finds. Each takes a few commands, and none of them grows with the data.

use super::link::Trouble;
use super::probe::{Member, Probe, Request};
use super::{Address, words};
use crate::base::Bytes;
use crate::limits::{LOOK_ELEMENTS, LOOK_KEYS, LOOK_STRING_BYTES, LOOK_VALUE_BYTES, MIRRORED_ELEMENTS};
use crate::resp::Reply;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    /// No more than every look finds: INFO, and the members of a cluster.
    Server,
    Keys,
    Key(Bytes),
}

pub struct Sight {
    pub node: Address,
    info: String,
    pub members: Vec<Member>,
    pub found: Found,
}

pub enum Found {
    Nothing,
    /// Some keys, and how many there are.
    Keys(Vec<Facts>, usize),
    NoKey(Bytes),
    Key(Box<Key>),
}

/// What can be asked about a key without touching it. The server may refuse any of it.
pub struct Facts {
    pub name: Bytes,
    pub kind: String,
    pub encoding: Option<String>,
    pub ttl_millis: Option<usize>,
    pub memory: Option<usize>,
}

pub struct Key {
    pub facts: Facts,
    pub length: Option<usize>,
    pub idle_seconds: Option<usize>,
    /// Reading it leaves its idle time alone.
    pub is_gentle: bool,
    /// A string or the start of one, or some elements, each with its value or score if it has one.
    pub contents: Result<Vec<(Bytes, Option<Bytes>)>, Unread>,
    /// Of a small collection.
    pub dump: Option<Bytes>,
    /// The names and values of the server's limits, if a drawing needs them and the server gives them.
    pub settings: Vec<Bytes>,
}

impl Key {
    /// A string, or the start of a long one.
    pub fn text(&self) -> Option<&Bytes> {
        self.contents.as_ref().ok()?.first().map(|(text, _)| text).filter(|_| self.facts.kind == "string")
    }

    pub(super) fn is_hyperloglog(&self) -> bool {
        self.text().is_some_and(|text| text.starts_with(b"HYLL"))
    }
}

/// Why a value was left where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unread {
    WouldTouch,
    TooLarge,
    NotAllowed,
    OtherType,
}

impl Sight {
    /// `may_touch` allows reading a value on a server that counts that as a use.
    pub(super) fn take(probe: &mut Probe, look: &Look, may_touch: bool) -> Result<Self, Trouble> {
        let node = probe.home.clone();
        let info = words::text(&probe.ask(&node, &[b"INFO"])?).unwrap_or_default();
        if info.contains("cluster_enabled:1") {
            probe.forget_members();
        }
        probe.has_idle_times = !info.contains("-lfu\r\n");
        let members = probe.members()?.to_vec();
        let found = match look {
            Look::Server => Found::Nothing,
            Look::Keys => Found::Keys(some_keys(probe)?, probe.key_count()?),
            Look::Key(name) => key(probe, name, may_touch)?.map_or(Found::NoKey(name.clone()), Found::Key),
        };
        Ok(Self { node, info, members, found })
    }

    /// The names and values in INFO.
    fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.info.lines().filter_map(|line| line.split_once(':'))
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    pub fn amount(&self, name: &str) -> Option<usize> {
        self.field(name)?.parse().ok()
    }

    /// On this node.
    pub fn key_count(&self, db: usize) -> Option<usize> {
        self.fields().next()?;
        let Some(line) = self.field(&format!("db{db}")) else { return Some(0) };
        line.strip_prefix("keys=")?.split(',').next()?.parse().ok()
    }

    /// `Redis 8.8.0`
    pub fn product(&self) -> Option<String> {
        let valkey = self.field("valkey_version").map(|version| format!("Valkey {version}"));
        valkey.or_else(|| Some(format!("Redis {}", self.field("redis_version")?)))
    }
}

impl Facts {
    const ASKED: usize = 4;

    fn questions<'a>(key: &'a [u8], samples: &'a [u8]) -> [Vec<&'a [u8]>; Self::ASKED] {
        [
            vec![b"TYPE", key],
            vec![b"OBJECT", b"ENCODING", key],
            vec![b"PTTL", key],
            vec![b"MEMORY", b"USAGE", key, b"SAMPLES", samples],
        ]
    }

    fn read(name: &Bytes, replies: &[Reply]) -> Option<Self> {
        Some(Self {
            name: name.clone(),
            kind: words::text(&replies[0]).filter(|kind| kind != "none")?,
            encoding: words::text(&replies[1]),
            ttl_millis: words::amount(&replies[2]),
            memory: words::amount(&replies[3]),
        })
    }
}

fn some_keys(probe: &mut Probe) -> Result<Vec<Facts>, Trouble> {
    let mut all = Vec::new();
    for (node, mut keys) in probe.some_keys(b"*", LOOK_KEYS)? {
        keys.truncate(2 * LOOK_KEYS);
        let questions: Vec<_> = keys.iter().flat_map(|key| Facts::questions(key, b"5")).collect();
        let replies = probe.ask_all(&node, &questions.iter().map(Vec::as_slice).collect::<Vec<_>>())?;
        all.extend(
            keys.iter()
                .zip(replies.chunks(Facts::ASKED))
                .filter_map(|(key, replies)| Facts::read(key, replies)),
        );
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(all)
}

/// The command that gives the length of a value of this type.
pub(super) fn length_command(kind: &str) -> Option<&'static [u8]> {
    let known = [
        ("string", "STRLEN"),
        ("list", "LLEN"),
        ("hash", "HLEN"),
        ("set", "SCARD"),
        ("zset", "ZCARD"),
        ("stream", "XLEN"),
    ];
    known.iter().find(|(name, _)| *name == kind).map(|(_, command)| command.as_bytes())
}

pub(super) fn facts(probe: &mut Probe, name: &Bytes) -> Result<Option<Facts>, Trouble> {
    let samples = MIRRORED_ELEMENTS.to_string();
    let questions = Facts::questions(name, samples.as_bytes());
    match &probe.ask_about(name, &questions.each_ref().map(Vec::as_slice))?[..] {
        [Reply::Error(error), ..] => Err(Trouble::Rejected(error.clone())),
        replies => Ok(Facts::read(name, replies)),
    }
}

pub(super) fn key(probe: &mut Probe, name: &Bytes, may_touch: bool) -> Result<Option<Box<Key>>, Trouble> {
    let Some(facts) = facts(probe, name)? else { return Ok(None) };
    let idle = probe.has_idle_times.then(|| probe.ask_one_about(name, &[b"OBJECT", b"IDLETIME", name]));
    let idle_seconds = idle.transpose()?.as_ref().and_then(words::amount);
    let is_gentle = probe.is_gentle(name)?;
    let mut key = Box::new(Key {
        facts,
        length: None,
        idle_seconds,
        is_gentle,
        contents: Err(Unread::WouldTouch),
        dump: None,
        settings: Vec::new(),
    });
    // A key that was used this very second has no idle time to lose.
    if !(is_gentle || may_touch || idle_seconds == Some(0)) {
        return Ok(Some(key));
    }
    if let Some(command) = length_command(&key.facts.kind) {
        key.length = words::amount(&probe.ask_one_about(name, &[command, name])?);
    }
    key.contents = match contents(probe, &key) {
        Err(Trouble::TooLarge) => Err(Unread::TooLarge),
        contents => contents?,
    };
    let is_small = key.length.unwrap_or(0) <= MIRRORED_ELEMENTS
        && key.facts.memory.is_some_and(|bytes| bytes <= LOOK_VALUE_BYTES);
    if is_small && key.facts.kind != "string" && key.facts.encoding.as_deref() != Some("hashtable") {
        key.dump = words::bytes(&probe.ask_one_about(name, &[b"DUMP", name])?);
    }
    if key.dump.is_some() || key.is_hyperloglog() {
        let asked: [Request; 2] =
            [&[b"CONFIG", b"GET", b"*-max-*"], &[b"CONFIG", b"GET", b"list-compress-depth"]];
        key.settings = probe.ask_about(name, &asked)?.iter().flat_map(words::strings).collect();
    }
    Ok(Some(key))
}

type Contents = Result<Vec<(Bytes, Option<Bytes>)>, Unread>;

fn contents(probe: &mut Probe, key: &Key) -> Result<Contents, Trouble> {
    let Facts { name, kind, encoding, memory, .. } = &key.facts;
    let [count, last, last_byte] =
        [LOOK_ELEMENTS, LOOK_ELEMENTS - 1, LOOK_STRING_BYTES - 1].map(|n| n.to_string());
    let (count, last) = (count.as_bytes(), last.as_bytes());
    let command: Request = match &**kind {
        "string" => &[b"GETRANGE", name, b"0", last_byte.as_bytes()],
        "list" => &[b"LRANGE", name, b"0", last],
        "zset" => &[b"ZRANGE", name, b"0", last, b"WITHSCORES"],
        "hash" => &[b"HSCAN", name, b"0", b"COUNT", count],
        "set" => &[b"SSCAN", name, b"0", b"COUNT", count],
        "stream" => &[b"XRANGE", name, b"-", b"+", b"COUNT", count],
        _ => return Ok(Err(Unread::OtherType)),
    };
    if kind != "string" {
        let (Some(memory), Some(length)) = (memory, key.length) else { return Ok(Err(Unread::NotAllowed)) };
        // A scan returns all of a compact value, whatever its COUNT.
        let comes_whole = command[0].ends_with(b"SCAN") && encoding.as_deref() != Some("hashtable");
        let fetched = if comes_whole { length } else { length.min(LOOK_ELEMENTS) };
        if memory / length.max(1) * fetched > LOOK_VALUE_BYTES {
            return Ok(Err(Unread::TooLarge));
        }
    }
    let singles = |items: Vec<Bytes>| items.into_iter().map(|item| (item, None)).collect();
    let pairs =
        |items: Vec<Bytes>| items.as_chunks().0.iter().map(|[a, b]| (a.clone(), Some(b.clone()))).collect();
    let entry = |entry: &Reply| match words::items(entry) {
        [id, fields] => Some((words::bytes(id)?, Some(words::strings(fields).join(&b' ').into()))),
        _ => None,
    };
    let reply = probe.ask_one_about(name, command)?;
    Ok(Ok(match (&reply, &**kind) {
        (Reply::Error(_), _) => return Ok(Err(Unread::NotAllowed)),
        (Reply::Bulk(text), _) => vec![(text.clone(), None)],
        (_, "list") => singles(words::strings(&reply)),
        (_, "zset") => pairs(words::strings(&reply)),
        (_, "hash") => pairs(words::scanned(&reply)),
        (_, "set") => singles(words::scanned(&reply)),
        _ => words::items(&reply).iter().filter_map(entry).collect(),
    }))
}
