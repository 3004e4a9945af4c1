//! All the consumer groups of one stream.

use imbl::OrdMap;

use super::id_map::EMPTY_TREE_BYTES;
use super::{Group, StreamEvent, StreamId};
use crate::base::Bytes;
use crate::value::Env;

/// What deleting an entry does about the groups that have not finished with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum References {
    /// KEEPREF: their pending lists go on naming an entry that is gone.
    Keep,
    /// DELREF: it leaves their pending lists too.
    Delete,
    /// ACKED: it is not deleted until every group has read and acknowledged it.
    AwaitAcks,
}

#[derive(Clone, Debug, Default)]
pub struct Groups {
    by_name: OrdMap<Bytes, Group>,
    bytes: usize,
}

impl Groups {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Group> {
        self.by_name.values()
    }

    pub fn get(&self, name: &[u8]) -> Option<&Group> {
        self.by_name.get(name)
    }

    /// Returns false if the name is taken.
    pub fn add(&mut self, group: Group) -> bool {
        let is_new = self.get(group.name()).is_none();
        if is_new {
            self.bytes += group.memory_usage();
            self.by_name.insert(group.name().clone(), group);
        }
        is_new
    }

    pub fn remove(&mut self, name: &[u8]) -> bool {
        self.by_name.remove(name).map(|group| self.bytes -= group.memory_usage()).is_some()
    }

    pub(super) fn edit<R>(&mut self, name: &[u8], edit: impl FnOnce(&mut Group) -> R) -> Option<R> {
        let group = self.by_name.get_mut(name)?;
        let before = group.memory_usage();
        let result = edit(group);
        self.bytes = self.bytes + group.memory_usage() - before;
        Some(result)
    }

    /// Prepares for an entry to be deleted. Returns false if it must stay.
    pub(super) fn let_go(&mut self, id: StreamId, references: References, env: &mut Env) -> bool {
        match references {
            References::Keep => true,
            References::Delete => {
                env.meter.elements(self.by_name.len());
                let holders = self.iter().filter(|group| group.pending(id).is_some());
                for name in holders.map(|group| group.name().clone()).collect::<Vec<_>>() {
                    self.edit(&name, |group| group.drop_reference(id, env));
                }
                true
            }
            References::AwaitAcks => {
                env.meter.elements(self.by_name.len());
                let waiting = self.iter().find(|group| group.last_id < id || group.pending(id).is_some());
                let Some(group) = waiting else { return true };
                env.trace.note(|| StreamEvent::StillNeeded { group: group.name().clone(), id }.into());
                false
            }
        }
    }

    pub(super) fn memory_usage(&self) -> usize {
        if self.by_name.is_empty() { 0 } else { EMPTY_TREE_BYTES - 8 + self.bytes }
    }
}
