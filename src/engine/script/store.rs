//! The script cache and the function libraries, as data that a snapshot shares.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::stdlib::Rand48;
use super::{ScriptFlags, header};
use crate::base::Bytes;
use crate::resp::Reply;

pub const ENGINE: &str = "LUA";

/// Programs that paste values into their scripts would fill the cache, so Redis keeps only this
/// many of those that came with EVAL.
const RECENT_SCRIPTS: usize = 500;

/// A SHA-1 digest in lower-case hexadecimal: the name of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sha(pub [u8; 40]);

impl Sha {
    pub fn of(text: &[u8]) -> Self {
        let digest = sha1_smol::Sha1::from(text).digest().bytes();
        let nibble = |index: usize| {
            if index.is_multiple_of(2) { digest[index / 2] >> 4 } else { digest[index / 2] & 15 }
        };
        Self(std::array::from_fn(|index| b"0123456789abcdef"[usize::from(nibble(index))]))
    }

    /// Takes a name in either letter case. Only its length can be wrong.
    pub fn parse(name: &[u8]) -> Option<Self> {
        <[u8; 40]>::try_from(name).ok().map(|name| Self(name.map(|byte| byte.to_ascii_lowercase())))
    }
}

pub(super) type BySha<T> = HashMap<Sha, T, foldhash::fast::FixedState>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retention {
    /// SCRIPT LOAD.
    UntilFlushed,
    /// EVAL.
    WhileRecent,
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    pub source: Bytes,
    pub flags: Option<ScriptFlags>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Bytes,
    pub description: Option<Bytes>,
    pub flags: ScriptFlags,
}

#[derive(Debug)]
pub struct Library {
    pub name: Bytes,
    /// As it was loaded, with its `#!` line. This is all that is saved of a library.
    pub source: Bytes,
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Libraries {
    pub by_name: BTreeMap<Bytes, Arc<Library>>,
    /// Each function's library and place in it, by its name in lower case.
    functions: BTreeMap<Bytes, (Arc<Library>, usize)>,
}

impl Libraries {
    pub fn function(&self, name: &[u8]) -> Option<&(Arc<Library>, usize)> {
        self.functions.get(name).or_else(|| self.functions.get(&name.to_ascii_lowercase()[..]))
    }

    pub fn insert(&mut self, library: Arc<Library>) {
        self.remove(&library.name);
        for (index, function) in library.functions.iter().enumerate() {
            self.functions
                .entry(function.name.to_ascii_lowercase().into())
                .or_insert((library.clone(), index));
        }
        self.by_name.insert(library.name.clone(), library);
    }

    pub fn remove(&mut self, name: &[u8]) -> bool {
        let Some(library) = self.by_name.remove(name) else { return false };
        for function in &library.functions {
            self.functions.remove(&function.name.to_ascii_lowercase()[..]);
        }
        true
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scripts {
    cache: Arc<BySha<Script>>,
    /// When each script that may be evicted was last used, counted in uses.
    last_used: Arc<BySha<u64>>,
    uses: u64,
    /// The script that ran last.
    latest: Option<Sha>,
    pub(super) libraries: Arc<Libraries>,
    pub(super) random: Rand48,
}

/// What FUNCTION STATS counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    libraries: usize,
    functions: usize,
}

impl Census {
    /// The reply to FUNCTION STATS. `running` is an FCALL, with the milliseconds that it has taken.
    pub fn report(self, running: Option<(&[Bytes], usize)>) -> Reply {
        let running = running.map_or(Reply::Nil, |(command, millis)| {
            Reply::fields([
                ("name", Reply::bulk_or_nil(command.get(1).cloned())),
                ("command", Reply::bulks(command.iter().cloned())),
                ("duration_ms", Reply::count(millis)),
            ])
        });
        let counts = Reply::fields([
            ("libraries_count", Reply::count(self.libraries)),
            ("functions_count", Reply::count(self.functions)),
        ]);
        Reply::fields([("running_script", running), ("engines", Reply::fields([(ENGINE, counts)]))])
    }
}

impl Scripts {
    pub fn census(&self) -> Census {
        Census { libraries: self.libraries().len(), functions: self.function_count() }
    }

    /// A client mostly sends the same script again, and comparing is quicker than hashing.
    pub(super) fn sha_of(&self, source: &[u8]) -> Sha {
        let is_same = |sha: &Sha| self.cache.get(sha).is_some_and(|script| *script.source == *source);
        self.latest.filter(is_same).unwrap_or_else(|| Sha::of(source))
    }

    pub fn is_cached(&self, sha: &Sha) -> bool {
        self.cache.contains_key(sha)
    }

    /// The source of each cached script, in no particular order.
    pub fn cached(&self) -> impl ExactSizeIterator<Item = &Bytes> {
        self.cache.values().map(|script| &script.source)
    }

    /// In the order of their names.
    pub fn libraries(&self) -> impl ExactSizeIterator<Item = &Library> {
        self.libraries.by_name.values().map(Arc::as_ref)
    }

    pub fn function_count(&self) -> usize {
        self.libraries.functions.len()
    }

    pub fn has_function(&self, name: &[u8]) -> bool {
        self.libraries.function(name).is_some()
    }

    /// Whether what EVAL, EVALSHA or FCALL names with its first argument has the flag `no-writes`.
    pub fn only_reads(&self, command: &str, script: &[u8]) -> bool {
        let flags = match command {
            "eval" => header::script_flags(script).ok().flatten(),
            "evalsha" => Sha::parse(script).and_then(|sha| self.cache.get(&sha)?.flags),
            _ => self.libraries.function(script).map(|(library, place)| library.functions[*place].flags),
        };
        flags.is_some_and(|flags| flags.contains(ScriptFlags::NO_WRITES))
    }

    /// Finds a script in order to run it.
    pub(super) fn touch(&mut self, sha: &Sha) -> Option<&Script> {
        if let Some(last_used) = Arc::make_mut(&mut self.last_used).get_mut(sha) {
            self.uses += 1;
            *last_used = self.uses;
        }
        self.latest = Some(*sha);
        self.cache.get(sha)
    }

    /// Adds a script, and names the one that had to make room for it.
    pub(super) fn insert(&mut self, sha: Sha, script: Script, retention: Retention) -> Option<Sha> {
        let cache = Arc::make_mut(&mut self.cache);
        cache.insert(sha, script);
        if retention == Retention::UntilFlushed {
            return None;
        }
        let last_used = Arc::make_mut(&mut self.last_used);
        self.uses += 1;
        last_used.insert(sha, self.uses);
        if last_used.len() <= RECENT_SCRIPTS {
            return None;
        }
        let (&oldest, _) = last_used.iter().min_by_key(|(_, used)| **used)?;
        last_used.remove(&oldest);
        cache.remove(&oldest);
        Some(oldest)
    }

    pub(super) fn clear_cache(&mut self) {
        (self.cache, self.last_used) = Default::default();
    }
}
