//! The modelled disk's files. Cloning one is instant at any size.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use super::history::Mark;

/// Each file by its path within the folder.
pub type Files = imbl::OrdMap<String, File>;

type Recipe = Box<dyn FnOnce() -> Vec<u8> + Send>;

/// Bytes that are made when someone first needs them, on whichever thread that is. A snapshot that
/// nobody loads or measures is thus never serialised.
#[derive(Clone)]
pub struct Blob(Arc<LazyLock<Vec<u8>, Recipe>>);

impl Blob {
    pub fn lazy(make: impl FnOnce() -> Vec<u8> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(make))))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone)]
pub struct File {
    /// What it was created with, which is all on the disk.
    head: Blob,
    /// One piece for each later `write`.
    pieces: imbl::Vector<Arc<[u8]>>,
    piece_bytes: usize,
    /// The pieces after this many are only in the OS cache.
    synced: usize,
    synced_bytes: usize,
    /// Where the last few commands in the head begin, if it was loaded as a part of an AOF.
    pub(super) recent_from: Option<usize>,
    /// Which writes it holds, if the lab knows.
    pub mark: Option<Mark>,
}

impl From<Blob> for File {
    fn from(head: Blob) -> Self {
        Self {
            head,
            pieces: imbl::Vector::new(),
            piece_bytes: 0,
            synced: 0,
            synced_bytes: 0,
            recent_from: None,
            mark: None,
        }
    }
}

impl From<Vec<u8>> for File {
    fn from(bytes: Vec<u8>) -> Self {
        Blob::lazy(move || bytes).into()
    }
}

impl File {
    pub fn head(&self) -> &Blob {
        &self.head
    }

    pub fn size(&self) -> usize {
        self.head.bytes().len() + self.piece_bytes
    }

    pub(super) fn appended_bytes(&self) -> usize {
        self.piece_bytes
    }

    pub fn cached_bytes(&self) -> usize {
        self.piece_bytes - self.synced_bytes
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    pub fn synced_pieces(&self) -> usize {
        self.synced
    }

    pub fn pieces_from(&self, first: usize) -> impl DoubleEndedIterator<Item = &[u8]> {
        (first..self.pieces.len()).map(|index| &*self.pieces[index])
    }

    /// The end of the head, from the start of a command.
    pub fn recent_head(&self) -> &[u8] {
        self.recent_from.and_then(|from| self.head.bytes().get(from..)).unwrap_or_default()
    }

    pub fn bytes(&self) -> Cow<'_, [u8]> {
        let mut bytes = Cow::Borrowed(self.head.bytes());
        self.pieces.iter().for_each(|piece| bytes.to_mut().extend_from_slice(piece));
        bytes
    }

    /// Whether one of the two is the other with more appended. A piece is made only once, so files
    /// that have the same one have the same history up to it.
    pub fn continues(&self, other: &Self) -> bool {
        let last_shared = self.pieces.len().min(other.pieces.len()).checked_sub(1);
        self.head.is(&other.head)
            && last_shared.is_none_or(|at| Arc::ptr_eq(&self.pieces[at], &other.pieces[at]))
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        self.pieces.push_back(bytes.into());
        self.piece_bytes += bytes.len();
    }

    pub(super) fn sync(&mut self) {
        (self.synced, self.synced_bytes) = (self.pieces.len(), self.piece_bytes);
    }

    /// What a power cut leaves.
    pub(super) fn drop_cache(&mut self) {
        self.piece_bytes = self.synced_bytes;
        self.pieces.truncate(self.synced);
    }

    pub(super) fn cut_to(&self, len: usize) -> Self {
        self.bytes()[..len].to_vec().into()
    }
}
