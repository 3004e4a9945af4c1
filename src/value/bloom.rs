//! Bloom filters: a set that keeps a few bits for each item, and never the item.
//!
//! An item sets the k bits that its hashes pick. If any of its bits is off it was never added; if
//! all are on it probably was, though other items may have set them. Nothing can be deleted, since
//! a bit may serve many items. Each new layer is larger and has half the error rate of the last,
//! so the rates add up to no more than the one that was asked for.

use std::f64::consts::LN_2;

use super::filter::{self, Filter, NoRoom, counter, field};
use super::{DataType, Encoding, Env, ValueEvent};
use crate::base::Bytes;
use crate::encoding::pages::Pages;

pub const DEFAULT_EXPANSION: u32 = 2;
const HASH_SEED: u64 = 0xc6a4_a793_5bd1_e995;
/// The sizes of the module's own structs.
const FILTER_BYTES: usize = 32;
const LAYER_BYTES: usize = 64;
/// A header's options: sizes not rounded to a power of two, and 64-bit hashes.
const OPTIONS: u32 = 1 | 4;
const NON_SCALING: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum BloomEvent {
    /// An item was looked for in one layer. Layers are tried newest first, until one has all its bits.
    Checked { item: Bytes, layer: usize, probes: Vec<Probe> },
    /// An item's bits were set.
    Added { item: Bytes, layer: usize, probes: Vec<Probe> },
    /// The layer before this one had reached its capacity.
    Grew { layer: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub bit: u64,
    pub was_set: bool,
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub capacity: u64,
    pub items: u64,
    /// The rate of false positives that it is built to have at capacity.
    pub error: f64,
    pub hashes: u32,
    cells: Pages<u8>,
}

impl Layer {
    pub fn bits(&self) -> u64 {
        self.cells.len() as u64 * 8
    }

    /// Bit 0 is the least significant bit of byte 0.
    pub fn is_set(&self, bit: u64) -> bool {
        self.cells[(bit / 8) as usize] >> (bit % 8) & 1 == 1
    }

    /// The rate of false positives that theory gives now: (1 - e^(-kn/m))^k after n items.
    /// `items` leaves out those that were themselves false positives, so n is worked back from it.
    pub fn expected_error(&self) -> f64 {
        const STEPS: u32 = 64;
        let (hashes, step) = (f64::from(self.hashes), self.items as f64 / f64::from(STEPS));
        let rate = |offered: f64| (1.0 - (-hashes * offered / self.bits() as f64).exp()).powf(hashes);
        rate((0..STEPS).fold(0.0, |offered, _| offered + step / (1.0 - rate(offered + step / 2.0))))
    }

    /// Two hashes stand in for all k: the first is where to start, the second how far to step.
    fn positions(&self, [start, step]: [u64; 2]) -> impl Iterator<Item = u64> + use<> {
        let bits = self.bits();
        (0..u64::from(self.hashes)).map(move |turn| start.wrapping_add(turn.wrapping_mul(step)) % bits)
    }

    fn probes(&self, hashes: [u64; 2]) -> Vec<Probe> {
        self.positions(hashes).map(|bit| Probe { bit, was_set: self.is_set(bit) }).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Bloom {
    layers: Vec<Layer>,
    /// How many times larger each new layer is. `None` means that it never grows.
    expansion: Option<u32>,
}

impl DataType for Bloom {
    fn encoding(&self) -> Encoding {
        Encoding::Raw
    }

    fn size(&self) -> usize {
        self.layers.iter().map(|layer| layer.items as usize).sum()
    }

    fn is_spent(&self) -> bool {
        false
    }

    fn memory_usage(&self) -> usize {
        FILTER_BYTES + LAYER_BYTES * self.layers.len() + self.cell_bytes()
    }
}

impl Bloom {
    pub fn new(capacity: u64, error: f64, expansion: Option<u32>) -> Result<Self, NoRoom> {
        let mut bloom = Self { layers: Vec::new(), expansion };
        // The other half is left for the layers to come.
        bloom.add_layer(capacity, if expansion.is_some() { error / 2.0 } else { error })?;
        Ok(bloom)
    }

    /// Oldest first.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn expansion(&self) -> Option<u32> {
        self.expansion
    }

    /// The module's flags, as they are saved.
    pub fn options(&self) -> u32 {
        if self.expansion.is_some() { OPTIONS } else { OPTIONS | NON_SCALING }
    }

    pub fn capacity(&self) -> u64 {
        self.layers.iter().map(|layer| layer.capacity).sum()
    }

    /// The rate of false positives that theory gives for the whole filter as it is now.
    pub fn expected_error(&self) -> f64 {
        1.0 - self.layers.iter().map(|layer| 1.0 - layer.expected_error()).product::<f64>()
    }

    /// Returns false if the item seemed to be there already.
    pub fn add(&mut self, item: &[u8], env: &mut Env) -> Result<bool, NoRoom> {
        let hashes = hashes_of(item);
        if self.has_bits(item, hashes, env) {
            return Ok(false);
        }
        let Layer { capacity, items, error, .. } = self.layers[self.layers.len() - 1];
        if items >= capacity {
            let expansion = self.expansion.ok_or(NoRoom::Full)?;
            self.add_layer(capacity.saturating_mul(expansion.into()), error / 2.0)?;
            env.trace.note(|| ValueEvent::Bloom(BloomEvent::Grew { layer: self.layers.len() - 1 }));
        }
        let layer = self.layers.len() - 1;
        let newest = &mut self.layers[layer];
        env.trace.note(|| {
            ValueEvent::Bloom(BloomEvent::Added { item: item.into(), layer, probes: newest.probes(hashes) })
        });
        newest.positions(hashes).for_each(|bit| newest.cells[(bit / 8) as usize] |= 1 << (bit % 8));
        newest.items += 1;
        Ok(true)
    }

    fn has_bits(&self, item: &[u8], hashes: [u64; 2], env: &mut Env) -> bool {
        self.layers.iter().enumerate().rev().any(|(number, layer)| {
            env.meter.elements(layer.hashes as usize);
            let checked =
                || BloomEvent::Checked { item: item.into(), layer: number, probes: layer.probes(hashes) };
            env.trace.note(|| ValueEvent::Bloom(checked()));
            layer.positions(hashes).all(|bit| layer.is_set(bit))
        })
    }

    fn add_layer(&mut self, capacity: u64, error: f64) -> Result<(), NoRoom> {
        let words = ((capacity as f64 * bits_per_item(error)) as u64).div_ceil(64).max(1);
        let cells = filter::blank_layer(self, words * 8)?;
        self.layers.push(Layer { capacity, items: 0, error, hashes: hash_count(error), cells });
        Ok(())
    }
}

impl Filter for Bloom {
    fn may_contain(&self, item: &[u8], env: &mut Env) -> bool {
        self.has_bits(item, hashes_of(item), env)
    }

    fn header(&self) -> Vec<u8> {
        let mut header = (self.size() as u64).to_le_bytes().to_vec();
        let shape = [self.layers.len() as u32, self.options(), self.expansion.unwrap_or(DEFAULT_EXPANSION)];
        header.extend(shape.map(u32::to_le_bytes).as_flattened());
        for layer in &self.layers {
            header.extend([layer.bits() / 8, layer.bits(), layer.items].map(u64::to_le_bytes).as_flattened());
            header.extend([layer.error, bits_per_item(layer.error)].map(f64::to_le_bytes).as_flattened());
            header.extend(layer.hashes.to_le_bytes());
            header.extend(layer.capacity.to_le_bytes());
            // The power of two that the size was rounded to, which it was not.
            header.push(0);
        }
        header
    }

    fn from_header(bytes: &mut &[u8]) -> Option<Self> {
        let word = |bytes: &mut &[u8]| field(bytes).map(u32::from_le_bytes);
        let (items, layers, options, expansion) = (counter(bytes)?, word(bytes)?, word(bytes)?, word(bytes)?);
        let mut bloom =
            Self { layers: Vec::new(), expansion: (options & NON_SCALING == 0).then_some(expansion) };
        for _ in 0..layers {
            let (len, bits, items) = (counter(bytes)?, counter(bytes)?, counter(bytes)?);
            let (error, _bits_per_item) = (f64::from_le_bytes(field(bytes)?), field::<8>(bytes)?);
            let (hashes, capacity, [rounding]) = (word(bytes)?, counter(bytes)?, field(bytes)?);
            let cells = filter::blank_layer(&bloom, len).ok()?;
            let sound_shape = bits == len * 8 && rounding == 0 && (1..=bits).contains(&capacity);
            if !(sound_shape
                && items <= capacity
                && error > 0.0
                && error < 1.0
                && hashes == hash_count(error))
            {
                return None;
            }
            bloom.layers.push(Layer { capacity, items, error, hashes, cells });
        }
        let sound = layers > 0 && options & !NON_SCALING == OPTIONS && bloom.expansion != Some(0);
        (sound && bloom.size() as u64 == items).then_some(bloom)
    }

    fn cells(&self) -> impl Iterator<Item = &Pages<u8>> {
        self.layers.iter().map(|layer| &layer.cells)
    }

    fn cells_mut(&mut self) -> impl Iterator<Item = &mut Pages<u8>> {
        self.layers.iter_mut().map(|layer| &mut layer.cells)
    }
}

fn hashes_of(item: &[u8]) -> [u64; 2] {
    let first = filter::hash(item, HASH_SEED);
    [first, filter::hash(item, first)]
}

pub fn bits_per_item(error: f64) -> f64 {
    -error.ln() / (LN_2 * LN_2)
}

/// The k at which half of the bits are on when the layer is full, which is the best that can be done.
fn hash_count(error: f64) -> u32 {
    (LN_2 * bits_per_item(error)).ceil() as u32
}
