//! Trimming: dropping a stream's oldest entries.
//!
//! Dropping a whole node is one step, however many entries it holds; going into a node means
//! flagging its entries one by one. An approximate trim (`~`) takes only the cheap steps.

use super::{References, Stream, StreamEvent, StreamId};
use crate::value::Env;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// MAXLEN: this many of the newest entries.
    Newest(usize),
    /// MINID: the entries from this ID on.
    From(StreamId),
}

#[derive(Clone, Copy, Debug)]
pub struct Trim {
    pub keep: Keep,
    pub approximate: bool,
    /// The most entries to remove.
    pub limit: usize,
    pub references: References,
}

impl Stream {
    /// Returns how many entries were removed.
    pub fn trim(&mut self, trim: Trim, env: &mut Env) -> usize {
        let Self { entries, groups, .. } = self;
        let (len_before, mut from) = (entries.len(), Some(StreamId::MIN));
        while let Some(node) = from.and_then(|from| entries.node_from(from)) {
            let (master_id, live, len) = (node.master_id(), node.live(), entries.len());
            let (surplus, wholly_surplus) = match trim.keep {
                Keep::Newest(count) => (len.saturating_sub(count), len - live >= count),
                Keep::From(id) => (usize::MAX, node.last_id() < id),
            };
            if surplus == 0 || len_before - len + live > trim.limit {
                break;
            }
            from = master_id.next();
            env.meter.elements(1);
            if trim.references == References::Keep {
                if wholly_surplus {
                    entries.drop_node(master_id, env);
                    continue;
                } else if trim.approximate {
                    env.trace.note(|| StreamEvent::NodeSpared { master_id, entries: live }.into());
                    break;
                }
            }
            let ids = node.entries().filter(|entry| !entry.is_deleted()).map(|entry| entry.id);
            let old = ids.take_while(|id| !matches!(trim.keep, Keep::From(first) if *id >= first));
            let doomed: Vec<_> =
                old.filter(|id| groups.let_go(*id, trim.references, env)).take(surplus).collect();
            env.meter.elements(doomed.len());
            if !doomed.is_empty() {
                entries.flag_deleted(master_id, &doomed, env);
            }
            if !wholly_surplus {
                break;
            } else if doomed.len() == live {
                entries.drop_node(master_id, env);
            }
        }
        if entries.len() < len_before {
            entries.find_first_id();
        }
        len_before - entries.len()
    }
}
