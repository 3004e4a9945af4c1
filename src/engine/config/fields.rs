//! The settings whose values have a grammar of their own.

use bitflags::bitflags;

use super::kind::{self, Complaint, Stored};
use crate::base::{Bytes, number};
use crate::engine::Class;
use crate::engine::eviction::Policy;
use crate::value::Type;

impl Stored for Policy {
    fn show(&self) -> Bytes {
        self.name.into()
    }

    fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
        let names = || Self::ALL.map(|policy| policy.name).join(", ");
        *self = Self::named(text)
            .ok_or_else(|| format!("argument(s) must be one of the following: {}", names()))?;
        Ok(())
    }
}

bitflags! {
    /// `notify-keyspace-events`: which classes of event are published, and on which channels.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Notify: u32 {
        const GENERIC = 1;
        const STRING = 1 << 1;
        const LIST = 1 << 2;
        const SET = 1 << 3;
        const HASH = 1 << 4;
        const ZSET = 1 << 5;
        const EXPIRED = 1 << 6;
        const EVICTED = 1 << 7;
        const STREAM = 1 << 8;
        const MODULE = 1 << 9;
        const ARRAY = 1 << 10;
        const ALL = (1 << 11) - 1;
        const NEW = 1 << 11;
        const OVERWRITTEN = 1 << 12;
        const TYPE_CHANGED = 1 << 13;
        const MISS = 1 << 14;
        const KEYSPACE = 1 << 15;
        const KEYEVENT = 1 << 16;
        const SUBKEYSPACE = 1 << 17;
        const SUBKEYEVENT = 1 << 18;
        const SUBKEYSPACE_ITEM = 1 << 19;
        const SUBKEYSPACE_EVENT = 1 << 20;
        const ANY_SUBKEY_CHANNEL = 0b1111 << 17;
    }
}

impl Notify {
    /// In the order in which CONFIG GET writes them.
    const LETTERS: [(u8, Self); 22] = [
        (b'A', Self::ALL),
        (b'g', Self::GENERIC),
        (b'$', Self::STRING),
        (b'l', Self::LIST),
        (b's', Self::SET),
        (b'h', Self::HASH),
        (b'z', Self::ZSET),
        (b'x', Self::EXPIRED),
        (b'e', Self::EVICTED),
        (b't', Self::STREAM),
        (b'd', Self::MODULE),
        (b'a', Self::ARRAY),
        (b'n', Self::NEW),
        (b'o', Self::OVERWRITTEN),
        (b'c', Self::TYPE_CHANGED),
        (b'K', Self::KEYSPACE),
        (b'E', Self::KEYEVENT),
        (b'm', Self::MISS),
        (b'S', Self::SUBKEYSPACE),
        (b'T', Self::SUBKEYEVENT),
        (b'I', Self::SUBKEYSPACE_ITEM),
        (b'V', Self::SUBKEYSPACE_EVENT),
    ];

    pub fn covers(self, class: Class) -> bool {
        self.contains(match class {
            Class::Generic => Self::GENERIC,
            Class::Of(Type::String) => Self::STRING,
            Class::Of(Type::List) => Self::LIST,
            Class::Of(Type::Set) => Self::SET,
            Class::Of(Type::Hash) => Self::HASH,
            Class::Of(Type::ZSet) => Self::ZSET,
            Class::Of(Type::Stream) => Self::STREAM,
            // The module that has the filters sends no notifications.
            Class::Of(Type::Bloom | Type::Cuckoo) => return false,
            Class::Expired => Self::EXPIRED,
            Class::Evicted => Self::EVICTED,
            Class::Miss => Self::MISS,
            Class::New => Self::NEW,
            Class::Overwritten => Self::OVERWRITTEN,
            Class::TypeChanged => Self::TYPE_CHANGED,
        })
    }
}

impl Stored for Notify {
    fn show(&self) -> Bytes {
        let (mut left, mut letters) = (*self, Vec::new());
        for (letter, flags) in Self::LETTERS {
            if left.contains(flags) {
                left.remove(flags);
                letters.push(letter);
            }
        }
        letters.into()
    }

    fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
        let flags =
            |wanted: &u8| Self::LETTERS.iter().find(|(letter, _)| letter == wanted).map(|found| found.1);
        let all: Option<Self> = text.iter().map(flags).collect();
        *self = all.ok_or("Invalid event class character. Use 'Ag$lshzxeKEtmdnocaSTIV'.")?;
        Ok(())
    }
}

/// A client is closed when its unsent replies reach `hard` bytes, or stay at `soft` bytes for
/// longer than `soft_seconds`. 0 bytes means no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct OutputLimit {
    pub hard: u64,
    pub soft: u64,
    pub soft_seconds: i64,
}

impl OutputLimit {
    #[inline]
    pub fn is_set(self) -> bool {
        self.hard > 0 || self.soft > 0
    }
}

/// `client-output-buffer-limit`.
#[derive(Clone, Copy, Debug)]
pub struct OutputLimits {
    pub normal: OutputLimit,
    pub replica: OutputLimit,
    pub pubsub: OutputLimit,
}

impl Default for OutputLimits {
    fn default() -> Self {
        let mib = |hard: u64, soft: u64| OutputLimit { hard: hard << 20, soft: soft << 20, soft_seconds: 60 };
        Self { normal: OutputLimit::default(), replica: mib(256, 64), pubsub: mib(32, 8) }
    }
}

impl Stored for OutputLimits {
    fn show(&self) -> Bytes {
        let classes = [("normal", self.normal), ("slave", self.replica), ("pubsub", self.pubsub)];
        let each = classes
            .map(|(class, limit)| format!("{class} {} {} {}", limit.hard, limit.soft, limit.soft_seconds));
        each.join(" ").into()
    }

    fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
        let words: Vec<&[u8]> = kind::words(text).collect();
        let (groups, []) = words.as_chunks() else {
            return Err("Wrong number of arguments in buffer limit configuration.".into());
        };
        for [class, hard, soft, seconds] in groups {
            let limit = match &class.to_ascii_lowercase()[..] {
                b"normal" => &mut self.normal,
                b"slave" | b"replica" => &mut self.replica,
                b"pubsub" => &mut self.pubsub,
                _ => return Err("Invalid client class specified in buffer limit configuration.".into()),
            };
            let (Some(hard), Some(soft), Some(soft_seconds @ 0..)) =
                (kind::memory(hard), kind::memory(soft), number::parse_int(seconds))
            else {
                return Err(
                    "Error in hard, soft or soft_seconds setting in buffer limit configuration.".into()
                );
            };
            *limit = OutputLimit { hard, soft, soft_seconds };
        }
        Ok(())
    }
}
