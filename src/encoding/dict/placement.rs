//! What depends on where the entries lie in the lab's own memory, and is no part of Redis's dict.

use prefetch_index::prefetch_index;

use super::{Dict, bucket_in, chain};
use crate::encoding::arena::Id;
use crate::encoding::pages::Sharing;

impl<T: Clone + Default> Dict<T> {
    /// How many entries lie in pages that `other` does not share.
    pub fn unshared(&self, other: &Self) -> usize {
        self.nodes.unshared(&other.nodes).count()
    }

    pub fn sharing(&self, other: &Self) -> Sharing {
        self.nodes.sharing(&other.nodes)
    }

    /// Every entry in the order of memory, which on a large dict is several times quicker to walk.
    pub fn ids(&self) -> impl Iterator<Item = Id> + use<T> {
        self.nodes.ids()
    }

    /// The entries that pass a test, of at most `most`. Of a larger dict it takes those that lie
    /// first and last in memory, unless removals have left that mostly vacant.
    pub fn some<'a>(
        &'a self,
        most: usize,
        passes: impl Fn(&T) -> bool + 'a,
    ) -> Box<dyn Iterator<Item = Id> + 'a> {
        let places = self.nodes.places();
        let stretches = match places <= most {
            true => [0..places, 0..0],
            false if self.len() > most.max(places / 2) => [0..most / 2, places - most / 2..places],
            false => {
                return Box::new(self.iter().take(most).filter(move |(_, it)| passes(it)).map(|(id, _)| id));
            }
        };
        let nodes = stretches.into_iter().flat_map(|stretch| self.nodes.stretch(stretch));
        let is_linked = |id: Id, hash| {
            let mut tables = [&self.old_table, &self.table].into_iter().filter(|table| !table.is_empty());
            tables.any(|table| chain(&self.nodes, table[bucket_in(table, hash)]).any(|linked| linked == id))
        };
        let is_full = self.len() == places;
        Box::new(
            nodes
                .filter(move |(id, node)| passes(&node.entry) && (is_full || is_linked(*id, node.hash)))
                .map(|(id, _)| id),
        )
    }

    /// Has the processor fetch these buckets and their first entries. It can wait for many such
    /// reads at once, where one lookup after another would wait for each in turn.
    pub fn prefetch(&self, hashes: &[u32]) {
        let tables = || [&self.old_table, &self.table].into_iter().filter(|table| !table.is_empty());
        for table in tables() {
            hashes.iter().for_each(|hash| prefetch_index(table.rest_of_page(bucket_in(table, *hash)), 0));
        }
        for table in tables().filter(|_| !self.is_empty()) {
            hashes.iter().for_each(|hash| self.prefetch_node(table[bucket_in(table, *hash)]));
        }
    }

    /// An empty link stands for the first node: fetching that costs less than a branch would.
    #[inline]
    pub(super) fn prefetch_node(&self, link: Option<Id>) {
        prefetch_index(std::slice::from_ref(&self.nodes[link.unwrap_or_default()]), 0);
    }
}
