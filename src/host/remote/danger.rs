//! The commands that are asked about first, because what they do to a real server cannot be undone.

use super::words::is_any;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    ErasesKeys,
    /// A limit that suits the lab, such as 4kb, empties a real server.
    Evicts,
    ErasesOthers,
    Stops,
    Rearranges,
}

const KINDS: [(Danger, &str); 4] = [
    (Danger::ErasesKeys, "flushall, flushdb, swapdb, sflush, trimslots, cluster flushslot"),
    (Danger::ErasesOthers, "script flush, function flush, function restore, acl deluser"),
    (Danger::Stops, "shutdown, debug, client pause"),
    (
        Danger::Rearranges,
        "replicaof, slaveof, failover, cluster reset, cluster flushslots, cluster delslots, cluster delslotsrange, \
         cluster forget, cluster failover, cluster replicate",
    ),
];
const HARMLESS: &str =
    "debug help, debug object, debug sdslen, debug htstats, debug htstats-key, debug protocol";

impl Danger {
    pub fn of(args: &[&[u8]]) -> Option<Self> {
        let holds = |text: &[u8], word: &str| {
            text.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
        };
        let flushes =
            |script: &&[u8]| ["flushall", "flushdb", "swapdb"].iter().any(|word| holds(script, word));
        if is_any(args, "eval") && args.get(1).is_some_and(flushes) {
            return Some(Self::ErasesKeys);
        }
        let sets_limit =
            |pair: &[&[u8]]| is_any(pair, "maxmemory") && pair.get(1).is_some_and(|size| *size != b"0");
        if is_any(args, "config set") && args[2..].chunks(2).any(sets_limit) {
            return Some(Self::Evicts);
        }
        KINDS
            .iter()
            .find(|(_, commands)| is_any(args, commands) && !is_any(args, HARMLESS))
            .map(|(danger, _)| *danger)
    }
}
