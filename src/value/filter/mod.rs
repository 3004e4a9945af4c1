//! What Bloom and cuckoo filters share: layers of plain bytes, and a form in which to save them.
//!
//! A filter cannot be rebuilt larger, since it does not keep its items. When it is full it adds a
//! layer instead. Saved, it is a header that gives the layers' shapes, then their bytes end to end;
//! both are laid out as the RedisBloom module does it.

#[cfg(test)]
mod tests;

use super::{Env, Variant};
use crate::encoding::pages::Pages;
use crate::limits;

/// Why an item could not be added, or a filter could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoom {
    /// It was made not to grow.
    Full,
    /// It would pass the lab's limits.
    TooLarge,
}

pub trait Filter: for<'a> Variant<Ref<'a> = &'a Self> + Sized {
    /// False is certain; true is only probable.
    fn may_contain(&self, item: &[u8], env: &mut Env) -> bool;

    fn header(&self) -> Vec<u8>;

    /// Takes a header off the front of `bytes`, and makes the filter with all its layers blank.
    fn from_header(bytes: &mut &[u8]) -> Option<Self>;

    /// The bytes of each layer, oldest first.
    fn cells(&self) -> impl Iterator<Item = &Pages<u8>>;

    fn cells_mut(&mut self) -> impl Iterator<Item = &mut Pages<u8>>;

    fn cell_bytes(&self) -> usize {
        self.cells().map(Pages::len).sum()
    }

    /// Up to `most` bytes from `offset`, stopping at the end of that layer.
    fn chunk(&self, mut offset: usize, most: usize) -> Vec<u8> {
        let Some(layer) = self.cells().find(|layer| lies_within(&mut offset, layer)) else {
            return Vec::new();
        };
        let (len, mut chunk) = (most.min(layer.len() - offset), Vec::new());
        while chunk.len() < len {
            let page = layer.rest_of_page(offset + chunk.len());
            chunk.extend_from_slice(&page[..page.len().min(len - chunk.len())]);
        }
        chunk
    }

    /// Returns false, and changes nothing, unless the chunk lies within one layer.
    fn load_chunk(&mut self, mut offset: usize, mut chunk: &[u8]) -> bool {
        let layer = self.cells_mut().find(|layer| lies_within(&mut offset, layer));
        let Some(layer) = layer.filter(|layer| chunk.len() <= layer.len() - offset) else { return false };
        while !chunk.is_empty() {
            let (part, rest) = chunk.split_at(chunk.len().min(layer.rest_of_page(offset).len()));
            // Blank pages go on sharing their memory.
            if !layer.rest_of_page(offset).starts_with(part) {
                layer.rest_of_page_mut(offset)[..part.len()].copy_from_slice(part);
            }
            (offset, chunk) = (offset + part.len(), rest);
        }
        true
    }

    /// A copy of each layer in turn.
    fn layer_bytes(&self) -> impl Iterator<Item = Vec<u8>> {
        self.cells().scan(0, |offset, layer| {
            *offset += layer.len();
            Some(self.chunk(*offset - layer.len(), usize::MAX))
        })
    }

    /// Puts a filter together again, if the layers have the sizes that the header gives.
    fn from_parts(mut header: &[u8], layers: &[impl AsRef<[u8]>]) -> Option<Self> {
        let (mut filter, mut offset) = (Self::from_header(&mut header)?, 0);
        let layers = layers.iter().map(AsRef::as_ref);
        (header.is_empty() && filter.cells().map(Pages::len).eq(layers.clone().map(<[u8]>::len)))
            .then_some(())?;
        for layer in layers {
            filter.load_chunk(offset, layer);
            offset += layer.len();
        }
        Some(filter)
    }
}

/// If `offset` lies past this layer, makes it count from the next one.
fn lies_within(offset: &mut usize, layer: &Pages<u8>) -> bool {
    offset.checked_sub(layer.len()).map(|rest| *offset = rest).is_none()
}

/// A blank layer of `bytes` to add to a filter, if the lab's limits allow it.
pub(super) fn blank_layer(filter: &impl Filter, bytes: u64) -> Result<Pages<u8>, NoRoom> {
    let room = (limits::FILTER_BYTES - filter.cell_bytes()) as u64;
    let fits = bytes <= room && filter.cells().count() < limits::FILTER_LAYERS;
    fits.then(|| Pages::blank(bytes as usize)).ok_or(NoRoom::TooLarge)
}

/// Takes a field of a header.
pub(super) fn field<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// Takes a counter, which must fit a reply.
pub(super) fn counter(bytes: &mut &[u8]) -> Option<u64> {
    u64::try_from(i64::from_le_bytes(field(bytes)?)).ok()
}

pub(super) fn hash(item: &[u8], seed: u64) -> u64 {
    murmur2::murmur64a(item, seed)
}
