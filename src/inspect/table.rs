//! Reading a bounded part of a dict.

use crate::encoding::arena::Id;
use crate::encoding::dict::Dict;

/// A table is at least one-eighth full unless it is shrinking, so this many buckets hold an entry.
const BUCKETS_PER_ENTRY: usize = 16;

/// Up to `most` entries, from the bucket `first` onward and round, in both tables.
pub fn entries_from<T: Clone + Default>(dict: &Dict<T>, first: usize, most: usize) -> Vec<Id> {
    if first == 0 && dict.len() <= most {
        return dict.iter().take(dict.len()).map(|(id, _)| id).collect();
    }
    let buckets = (first..widest(dict)).chain(0..first).take(most * BUCKETS_PER_ENTRY);
    buckets.flat_map(|bucket| dict.old_chain(bucket).chain(dict.chain(bucket))).take(most).collect()
}

/// The number of buckets in the larger table.
pub fn widest<T: Clone + Default>(dict: &Dict<T>) -> usize {
    dict.buckets().max(dict.old_buckets())
}

/// The bucket that holds an entry, in whichever table that is.
pub fn bucket_of<T: Clone + Default>(dict: &Dict<T>, id: Id) -> usize {
    let hash = dict.hash_of(id) as usize;
    let old =
        hash.checked_rem(dict.old_buckets()).filter(|old| dict.old_chain(*old).any(|other| other == id));
    old.unwrap_or(hash % dict.buckets())
}
