//! An array whose clones share memory until one of them is written to.
//!
//! This is what `fork` does for Redis's background save: a copy shares every page, and a write
//! copies only the page that it lands on. Pages are grouped in books, which are shared in the
//! same way, so cloning a million items copies some two hundred pointers.

use std::ops::{Index, IndexMut, Range};

use triomphe::Arc;

/// With its reference count, a page fills a 3.5 KiB allocation. Were that a power of two, the counts
/// of all pages would compete for the same few lines of the processor's cache.
const PAGE_BYTES: usize = 3584 - 16;
const PAGES_PER_BOOK: usize = 64;

type Page<T> = Arc<[T]>;
type Book<T> = Arc<[Page<T>]>;

#[derive(Clone, Debug, Default)]
pub struct Pages<T> {
    books: Vec<Book<T>>,
    len: usize,
}

/// How many pages a copy has, and how many of them it no longer shares with the original.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sharing {
    pub pages: usize,
    pub copied: usize,
    pub copied_bytes: usize,
}

impl std::iter::Sum for Sharing {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            pages: sum.pages + part.pages,
            copied: sum.copied + part.copied,
            copied_bytes: sum.copied_bytes + part.copied_bytes,
        })
    }
}

impl<T: Clone + Default> Pages<T> {
    pub const PER_PAGE: usize = PAGE_BYTES / size_of::<T>();
    const PER_BOOK: usize = Self::PER_PAGE * PAGES_PER_BOOK;

    /// `len` default items. They all share one page, so this is instant for any length.
    pub fn blank(len: usize) -> Self {
        let page = Self::grown(&[], len.min(Self::PER_PAGE));
        let book: Book<T> = vec![page; len.div_ceil(Self::PER_PAGE).min(PAGES_PER_BOOK)].into();
        Self { books: vec![book; len.div_ceil(Self::PER_BOOK)], len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn push(&mut self, item: T) {
        let index = self.len;
        let (book, page, offset) = Self::locate(index);
        if book == self.books.len() {
            self.books.push(Vec::new().into());
        }
        if page == self.books[book].len() {
            let added = Self::grown(&[], if index == 0 { 4 } else { Self::PER_PAGE });
            self.books[book] = self.books[book].iter().cloned().chain([added]).collect();
        } else if offset == self.books[book][page].len() {
            // The first page starts small and doubles, so that small structures stay small.
            let first = &mut unshare(&mut self.books[book])[page];
            *first = Self::grown(first, (offset * 2).clamp(4, Self::PER_PAGE));
        }
        self.len += 1;
        self[index] = item;
    }

    pub fn pop(&mut self) -> Option<T> {
        let last = self.len.checked_sub(1)?;
        let item = std::mem::take(&mut self[last]);
        self.len = last;
        Some(item)
    }

    /// The items at these indexes a page at a time, each run with the index of its first.
    pub fn slices(&self, mut indexes: Range<usize>) -> impl Iterator<Item = (usize, &[T])> {
        std::iter::from_fn(move || {
            let (first, rest) =
                (!indexes.is_empty()).then(|| (indexes.start, self.rest_of_page(indexes.start)))?;
            let items = &rest[..rest.len().min(indexes.len())];
            indexes.start += items.len();
            Some((first, items))
        })
    }

    /// The items from `index` to the end of its page.
    #[inline]
    pub fn rest_of_page(&self, index: usize) -> &[T] {
        let (book, page, offset) = Self::locate(index);
        &self.books[book][page][offset..]
    }

    #[inline(always)]
    pub fn rest_of_page_mut(&mut self, index: usize) -> &mut [T] {
        let (book, page, offset) = Self::locate(index);
        &mut unshare(&mut unshare(&mut self.books[book])[page])[offset..]
    }

    /// The items of the pages that `other` does not share, each with the one that it has instead.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a T, Option<&'a T>)> {
        let pages = differing(&self.books, &other.books).flat_map(|(own, theirs)| differing(own, theirs));
        pages.flat_map(|(own, theirs)| own.iter().enumerate().map(move |(at, item)| (item, theirs.get(at))))
    }

    pub fn sharing(&self, other: &Self) -> Sharing {
        let copied = differing(&self.books, &other.books).flat_map(|(own, theirs)| differing(own, theirs));
        let each = copied.map(|(page, _)| Sharing { pages: 0, copied: 1, copied_bytes: size_of_val(page) });
        Sharing { pages: self.books.iter().map(|book| book.len()).sum(), ..each.sum() }
    }

    #[inline]
    fn locate(index: usize) -> (usize, usize, usize) {
        let page = index / Self::PER_PAGE;
        (page / PAGES_PER_BOOK, page % PAGES_PER_BOOK, index % Self::PER_PAGE)
    }

    fn grown(items: &[T], len: usize) -> Page<T> {
        (0..len).map(|index| items.get(index).cloned().unwrap_or_default()).collect()
    }
}

/// Those of `own` that are not the very same as their counterparts.
fn differing<'a, T>(own: &'a [Arc<[T]>], theirs: &'a [Arc<[T]>]) -> impl Iterator<Item = (&'a [T], &'a [T])> {
    let pairs = own.iter().enumerate().map(|(at, own)| (&**own, theirs.get(at).map_or(&[][..], |it| it)));
    pairs.filter(|(own, theirs)| !std::ptr::eq(*own, *theirs))
}

/// Copies the items first if a clone still shares them.
#[inline]
fn unshare<T: Clone>(shared: &mut Arc<[T]>) -> &mut [T] {
    #[cold]
    fn copy<T: Clone>(items: &[T]) -> Arc<[T]> {
        items.iter().cloned().collect()
    }
    if !shared.is_unique() {
        *shared = copy(shared);
    }
    Arc::get_mut(shared).expect("nothing shares a fresh copy")
}

impl<T: Clone + Default> Index<usize> for Pages<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.rest_of_page(index)[0]
    }
}

impl<T: Clone + Default> IndexMut<usize> for Pages<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.rest_of_page_mut(index)[0]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Large enough that a few thousand fill more than one book.
    type Item = [[u64; 8]; 8];

    proptest! {
        #![proptest_config(crate::seeded(16))]

        #[test]
        fn clones_keep_what_they_saw(
            start in prop_oneof![0..20usize, 1800..2000usize],
            steps in prop::collection::vec((0..8u8, any::<usize>(), any::<u64>()), 0..400),
        ) {
            let (mut pages, mut model) = (Pages::<Item>::blank(start), vec![0; start]);
            let mut clones = Vec::new();
            for (step, place, number) in steps {
                match step {
                    0 => prop_assert_eq!(pages.pop().map(|item| item[0][0]), model.pop()),
                    1 if number % 8 == 0 => clones.push((pages.clone(), model.clone())),
                    2 | 3 if !model.is_empty() => {
                        let index = place % model.len();
                        (pages[index][0][0], model[index]) = (number, number);
                    }
                    _ => {
                        pages.push([[number; 8]; 8]);
                        model.push(number);
                    }
                }
            }
            for (pages, model) in clones.into_iter().chain([(pages, model)]) {
                prop_assert_eq!((0..pages.len()).map(|index| pages[index][0][0]).collect::<Vec<_>>(), model);
            }
        }
    }
}
