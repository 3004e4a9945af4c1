//! Cuckoo filters: a set of one-byte fingerprints, from which items can also be deleted.
//!
//! An item's fingerprint may lie in either of two buckets. Each bucket follows from the other and
//! the fingerprint alone, so a fingerprint can be moved without knowing its item. If both buckets
//! are full the newcomer kicks a resident out to its other bucket, which may kick out another. If
//! that goes on too long the kicks are undone, and a layer is added.

use std::mem;
use std::ops::Range;

use super::filter::{self, Filter, NoRoom, counter, field};
use super::{DataType, Encoding, Env, ValueEvent};
use crate::base::Bytes;
use crate::encoding::pages::Pages;

const EMPTY: u8 = 0;
/// Spreads a fingerprint over the bits of a bucket's number.
const MIX: u64 = 0x5bd1_e995;
/// The sizes of the module's own structs.
const FILTER_BYTES: usize = 40;
const LAYER_BYTES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CuckooEvent {
    /// Starts the events of one item. These are its buckets in each layer, oldest first.
    Hashed {
        item: Bytes,
        fingerprint: u8,
        buckets: Vec<[usize; 2]>,
    },
    Found(Place),
    /// A fingerprint went into an empty slot: the item's own, or the last one kicked out.
    Placed {
        fingerprint: u8,
        at: Place,
    },
    /// `by` took the slot of `evicted`, which must go to its other bucket, `to`.
    Kicked {
        at: Place,
        by: u8,
        evicted: u8,
        to: usize,
    },
    /// No empty slot was reached, so the kicks were undone.
    GaveUp {
        kicks: usize,
    },
    Grew {
        layer: usize,
    },
    Removed(Place),
    /// Fingerprints were moved to older layers, and emptied layers were dropped.
    Compacted {
        moved: usize,
        dropped: usize,
    },
}

impl From<CuckooEvent> for ValueEvent {
    fn from(event: CuckooEvent) -> Self {
        Self::Cuckoo(event)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub layer: usize,
    pub bucket: usize,
    pub slot: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub bucket_size: u8,
    pub max_kicks: u16,
    /// How many times larger each new layer is. 0 means that it never grows.
    pub expansion: u16,
}

impl Default for Shape {
    fn default() -> Self {
        Self { bucket_size: 2, max_kicks: 20, expansion: 1 }
    }
}

/// A fingerprint, and a number whose low bits are one of its buckets in any layer.
#[derive(Clone, Copy)]
struct Print {
    fingerprint: u8,
    home: u64,
}

impl Print {
    fn other_home(self) -> u64 {
        self.home ^ (u64::from(self.fingerprint) * MIX)
    }
}

#[derive(Clone, Debug)]
pub struct Cuckoo {
    layers: Vec<Pages<u8>>,
    shape: Shape,
    items: u64,
    deletes: u64,
}

impl DataType for Cuckoo {
    fn encoding(&self) -> Encoding {
        Encoding::Raw
    }

    fn size(&self) -> usize {
        self.items as usize
    }

    fn is_spent(&self) -> bool {
        false
    }

    fn memory_usage(&self) -> usize {
        FILTER_BYTES + LAYER_BYTES * self.layers.len() + self.cell_bytes()
    }
}

impl Cuckoo {
    /// The number of buckets and the expansion are rounded up to powers of two.
    pub fn new(capacity: u64, mut shape: Shape) -> Result<Self, NoRoom> {
        if shape.expansion > 0 {
            shape.expansion = shape.expansion.checked_next_power_of_two().ok_or(NoRoom::TooLarge)?;
        }
        let bucket_size = u64::from(shape.bucket_size);
        let mut cuckoo = Self { layers: Vec::new(), shape, items: 0, deletes: 0 };
        cuckoo.add_layer((capacity / bucket_size).next_power_of_two() * bucket_size)?;
        Ok(cuckoo)
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How many items were deleted since it was last compacted.
    pub fn deletes(&self) -> u64 {
        self.deletes
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub fn bucket_count(&self, layer: usize) -> usize {
        self.layers[layer].len() / usize::from(self.shape.bucket_size)
    }

    /// The fingerprint in each slot of a bucket.
    pub fn bucket(&self, layer: usize, bucket: usize) -> impl Iterator<Item = Option<u8>> {
        self.slots(bucket).map(move |cell| Some(self.layers[layer][cell]).filter(|held| *held != EMPTY))
    }

    pub fn add(&mut self, item: &[u8], env: &mut Env) -> Result<(), NoRoom> {
        let print = self.print_of(item, env);
        let vacancy = (0..self.layers.len()).rev().find_map(|layer| self.find(layer, print, EMPTY, env));
        let (at, fingerprint) =
            match vacancy.map(|at| (at, print.fingerprint)).or_else(|| self.kick(print, env)) {
                Some(found) => found,
                None => {
                    let layer = self.layers.len();
                    self.grow()?;
                    env.trace.note(|| CuckooEvent::Grew { layer }.into());
                    (Place { layer, bucket: self.buckets(layer, print)[0], slot: 0 }, print.fingerprint)
                }
            };
        *self.cell(at) = fingerprint;
        self.items += 1;
        env.trace.note(|| CuckooEvent::Placed { fingerprint, at }.into());
        Ok(())
    }

    /// How many copies of the item's fingerprint lie in its buckets.
    pub fn count(&self, item: &[u8], env: &mut Env) -> usize {
        let print = self.print_of(item, env);
        let copies =
            (0..self.layers.len()).flat_map(|layer| self.places_holding(layer, print, print.fingerprint));
        copies.inspect(|at| env.trace.note(|| CuckooEvent::Found(*at).into())).count()
    }

    /// Removes one copy of the item's fingerprint, which may be another item's if it was never added.
    pub fn remove(&mut self, item: &[u8], env: &mut Env) -> bool {
        let print = self.print_of(item, env);
        let found =
            (0..self.layers.len()).rev().find_map(|layer| self.find(layer, print, print.fingerprint, env));
        let Some(at) = found else { return false };
        *self.cell(at) = EMPTY;
        (self.items, self.deletes) = (self.items.saturating_sub(1), self.deletes + 1);
        env.trace.note(|| CuckooEvent::Removed(at).into());
        if self.layers.len() > 1 && self.deletes > self.items / 10 {
            self.compact(false, env);
        }
        true
    }

    /// Moves fingerprints to older layers, and drops the newest layers if that empties them.
    /// Unless `thorough`, it stops at the first layer that it cannot empty.
    pub fn compact(&mut self, thorough: bool, env: &mut Env) {
        let (layers_before, mut moved) = (self.layers.len(), 0);
        for layer in (1..layers_before).rev() {
            let (mut stuck, mut from) = (false, 0);
            env.meter.bytes(self.layers[layer].len());
            while let Some(cell) = next_taken(&self.layers[layer], from) {
                let home = (cell / usize::from(self.shape.bucket_size)) as u64;
                let print = Print { fingerprint: self.layers[layer][cell], home };
                if let Some(at) = (0..layer).find_map(|older| self.find(older, print, EMPTY, env)) {
                    *self.cell(at) = mem::take(&mut self.layers[layer][cell]);
                    moved += 1;
                } else {
                    stuck = true;
                }
                from = cell + 1;
            }
            if stuck && !thorough {
                break;
            } else if !stuck && layer + 1 == self.layers.len() {
                self.layers.pop();
            }
        }
        self.deletes = 0;
        env.trace
            .note(|| CuckooEvent::Compacted { moved, dropped: layers_before - self.layers.len() }.into());
    }

    /// Makes room in the newest layer. Returns an empty slot, and the fingerprint left to go there.
    fn kick(&mut self, mut homeless: Print, env: &mut Env) -> Option<(Place, u8)> {
        let (layer, mut path) = (self.layers.len() - 1, Vec::new());
        for turn in 0..usize::from(self.shape.max_kicks) {
            let slot = turn % usize::from(self.shape.bucket_size);
            let at = Place { layer, bucket: self.buckets(layer, homeless)[0], slot };
            let by = homeless.fingerprint;
            let evicted = mem::replace(self.cell(at), by);
            let to = self.buckets(layer, Print { fingerprint: evicted, home: at.bucket as u64 })[1];
            homeless = Print { fingerprint: evicted, home: to as u64 };
            path.push((at, evicted));
            env.meter.elements(1);
            env.trace.note(|| CuckooEvent::Kicked { at, by, evicted, to }.into());
            if let Some(slot) = self.bucket(layer, to).position(|held| held.is_none()) {
                return Some((Place { layer, bucket: to, slot }, evicted));
            }
        }
        env.trace.note(|| CuckooEvent::GaveUp { kicks: path.len() }.into());
        path.into_iter().rev().for_each(|(at, evicted)| *self.cell(at) = evicted);
        None
    }

    fn print_of(&self, item: &[u8], env: &mut Env) -> Print {
        let home = filter::hash(item, 0);
        let print = Print { fingerprint: (home % 255 + 1) as u8, home };
        env.trace.note(|| {
            let buckets = (0..self.layers.len()).map(|layer| self.buckets(layer, print)).collect();
            CuckooEvent::Hashed { item: item.into(), fingerprint: print.fingerprint, buckets }.into()
        });
        print
    }

    fn buckets(&self, layer: usize, print: Print) -> [usize; 2] {
        let mask = self.bucket_count(layer) - 1;
        [print.home, print.other_home()].map(|home| home as usize & mask)
    }

    fn slots(&self, bucket: usize) -> Range<usize> {
        let size = usize::from(self.shape.bucket_size);
        bucket * size..(bucket + 1) * size
    }

    fn places_holding(&self, layer: usize, print: Print, wanted: u8) -> impl Iterator<Item = Place> {
        self.buckets(layer, print).into_iter().flat_map(move |bucket| {
            let slots =
                self.slots(bucket).enumerate().filter(move |(_, cell)| self.layers[layer][*cell] == wanted);
            slots.map(move |(slot, _)| Place { layer, bucket, slot })
        })
    }

    fn find(&self, layer: usize, print: Print, wanted: u8, env: &Env) -> Option<Place> {
        env.meter.elements(2);
        self.places_holding(layer, print, wanted).next()
    }

    fn cell(&mut self, at: Place) -> &mut u8 {
        let cell = self.slots(at.bucket).start + at.slot;
        &mut self.layers[at.layer][cell]
    }

    fn grow(&mut self) -> Result<(), NoRoom> {
        match self.shape.expansion {
            0 => Err(NoRoom::Full),
            times => self.add_layer(self.layers[self.layers.len() - 1].len() as u64 * u64::from(times)),
        }
    }

    fn add_layer(&mut self, slots: u64) -> Result<(), NoRoom> {
        filter::blank_layer(self, slots).map(|layer| self.layers.push(layer))
    }
}

/// The first slot from `from` on that holds a fingerprint.
fn next_taken(layer: &Pages<u8>, mut from: usize) -> Option<usize> {
    while from < layer.len() {
        let page = layer.rest_of_page(from);
        match page.iter().position(|held| *held != EMPTY) {
            Some(offset) => return Some(from + offset),
            None => from += page.len(),
        }
    }
    None
}

impl Filter for Cuckoo {
    fn may_contain(&self, item: &[u8], env: &mut Env) -> bool {
        let print = self.print_of(item, env);
        let found = (0..self.layers.len()).find_map(|layer| self.find(layer, print, print.fingerprint, env));
        found.inspect(|at| env.trace.note(|| CuckooEvent::Found(*at).into())).is_some()
    }

    fn header(&self) -> Vec<u8> {
        let Shape { bucket_size, max_kicks, expansion } = self.shape;
        let counts = [self.items, self.bucket_count(0) as u64, self.deletes, self.layers.len() as u64];
        let shape = [bucket_size.into(), max_kicks, expansion];
        [counts.map(u64::to_le_bytes).as_flattened(), shape.map(u16::to_le_bytes).as_flattened()].concat()
    }

    fn from_header(bytes: &mut &[u8]) -> Option<Self> {
        let (items, buckets, deletes, layers) =
            (counter(bytes)?, counter(bytes)?, counter(bytes)?, counter(bytes)?);
        let mut short = || field(bytes).map(u16::from_le_bytes);
        let shape =
            Shape { bucket_size: short()?.try_into().ok()?, max_kicks: short()?, expansion: short()? };
        let sound_sizes = buckets.is_power_of_two() && shape.expansion.count_ones() <= 1;
        if !sound_sizes || layers == 0 || shape.bucket_size == 0 || shape.max_kicks == 0 {
            return None;
        }
        let mut cuckoo = Self { layers: Vec::new(), shape, items, deletes };
        cuckoo.add_layer(buckets.checked_mul(shape.bucket_size.into())?).ok()?;
        (1..layers).try_for_each(|_| cuckoo.grow()).ok()?;
        (items <= cuckoo.cell_bytes() as u64).then_some(cuckoo)
    }

    fn cells(&self) -> impl Iterator<Item = &Pages<u8>> {
        self.layers.iter()
    }

    fn cells_mut(&mut self) -> impl Iterator<Item = &mut Pages<u8>> {
        self.layers.iter_mut()
    }
}
