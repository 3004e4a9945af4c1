//! Where the nodes of a linked structure live. An [`Id`] stands in for a pointer.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use super::pages::{Pages, Sharing};

/// Names a node until it is removed. It is never zero, so `Option<Id>` is four bytes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(NonZeroU32);

impl Id {
    pub fn from_index(index: usize) -> Self {
        let number = u32::try_from(index + 1).ok().and_then(NonZeroU32::new);
        Self(number.expect("the limit on data keeps every arena under 2^32 items"))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Default for Id {
    fn default() -> Self {
        Self(NonZeroU32::MIN)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Arena<T> {
    items: Pages<T>,
    vacant: Pages<Id>,
}

impl<T: Clone + Default> Arena<T> {
    pub fn len(&self) -> usize {
        self.items.len() - self.vacant.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// See [`Pages::unshared`].
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a T, Option<&'a T>)> {
        self.items.unshared(&other.items)
    }

    pub fn sharing(&self, other: &Self) -> Sharing {
        self.items.sharing(&other.items)
    }

    /// Every item's id, in the order in which they lie in memory.
    pub fn ids(&self) -> impl Iterator<Item = Id> + use<T> {
        let mut is_vacant = vec![false; self.items.len()];
        (0..self.vacant.len()).for_each(|at| is_vacant[self.vacant[at].index()] = true);
        (0..is_vacant.len()).filter(move |index| !is_vacant[*index]).map(Id::from_index)
    }

    /// How many items it has room for, the vacant ones included.
    pub fn places(&self) -> usize {
        self.items.len()
    }

    /// The items in these places. A vacant one is the default item.
    pub fn stretch(&self, places: Range<usize>) -> impl Iterator<Item = (Id, &T)> {
        self.items.slices(places).flat_map(|(first, items)| (first..).map(Id::from_index).zip(items))
    }

    pub fn insert(&mut self, item: T) -> Id {
        if let Some(id) = self.vacant.pop() {
            self[id] = item;
            return id;
        }
        self.items.push(item);
        Id::from_index(self.items.len() - 1)
    }

    pub fn remove(&mut self, id: Id) -> T {
        self.vacant.push(id);
        std::mem::take(&mut self[id])
    }
}

impl<T: Clone + Default> Index<Id> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.items[id.index()]
    }
}

impl<T: Clone + Default> IndexMut<Id> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.items[id.index()]
    }
}
