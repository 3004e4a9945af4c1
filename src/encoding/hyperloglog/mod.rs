//! HyperLogLog: an estimate of how many distinct elements were seen, in at most 12 KiB.
//!
//! An element's hash picks one of 16,384 registers, and the rest of the hash is read as a run of
//! coin tosses. The register keeps the longest run that it has met. A run of n zeros turns up about
//! once in 2^n elements, so the registers together tell how many there were.
//!
//! It lives in a plain string, which a client can overwrite with anything, so nothing here trusts
//! the bytes. They are Redis's own:
//!
//! ```text
//! "HYLL" | 0 dense, 1 sparse | 3 unused | cached count, 8 bytes, top bit set if stale | registers
//! ```

mod dense;
mod estimate;
pub mod sparse;
#[cfg(test)]
mod tests;

pub use estimate::{Histogram, estimate};

pub const INDEX_BITS: u32 = 14;
pub const REGISTERS: usize = 1 << INDEX_BITS;
pub const HEADER_BYTES: usize = 16;
pub const DENSE_BYTES: usize = HEADER_BYTES + REGISTERS * dense::REGISTER_BITS / 8;

/// The bits of a hash that are left for the run of zeros.
const RUN_BITS: u32 = u64::BITS - INDEX_BITS;
const HASH_SEED: u64 = 0xadc8_3b19;
const MAGIC: &[u8] = b"HYLL";
const FORM_AT: usize = 4;
const CACHE_AT: usize = 8;
const DENSE: u8 = 0;
const SPARSE: u8 = 1;
const STALE: u8 = 0x80;

/// Every register, one to a byte.
pub type Registers = [u8; REGISTERS];

/// The runs of a sparse HyperLogLog do not add up to its registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corrupt;

/// Where an element lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub hash: u64,
    /// The low 14 bits of the hash.
    pub register: usize,
    /// One more than the run of zeros just above them.
    pub value: u8,
}

impl Hit {
    #[inline]
    pub fn of(element: &[u8]) -> Self {
        let hash = murmur2::murmur64a(element, HASH_SEED);
        let zeros = (hash >> INDEX_BITS).trailing_zeros().min(RUN_BITS);
        Self { hash, register: hash as usize % REGISTERS, value: zeros as u8 + 1 }
    }
}

/// Why the sparse form could not take a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outgrown {
    /// The string would have been this long.
    Bytes(usize),
    /// The value is over [`sparse::MAX_VALUE`].
    Value(u8),
}

/// A string with a valid header. `B` is borrowed bytes to read it, or a vector to change it.
#[derive(Clone, Copy, Debug)]
pub struct HyperLogLog<B>(B);

/// The bytes of one that has seen nothing.
pub fn empty() -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.resize(HEADER_BYTES, 0);
    bytes[FORM_AT] = SPARSE;
    sparse::Run::zeros(REGISTERS).write(&mut |byte| bytes.push(byte));
    bytes
}

impl<B: AsRef<[u8]>> HyperLogLog<B> {
    /// Checks only the header, as Redis does. Damage further in is found when it is reached.
    pub fn open(string: B) -> Option<Self> {
        let bytes = string.as_ref();
        let valid = bytes.len() >= HEADER_BYTES
            && bytes.starts_with(MAGIC)
            && (bytes[FORM_AT] == SPARSE || (bytes[FORM_AT] == DENSE && bytes.len() == DENSE_BYTES));
        valid.then_some(Self(string))
    }

    fn body(&self) -> &[u8] {
        &self.0.as_ref()[HEADER_BYTES..]
    }

    pub fn is_dense(&self) -> bool {
        self.0.as_ref()[FORM_AT] == DENSE
    }

    /// The last count, unless a register has changed since.
    pub fn cached_count(&self) -> Option<u64> {
        let cache = *self.0.as_ref()[CACHE_AT..].first_chunk::<8>()?;
        (cache[7] & STALE == 0).then_some(u64::from_le_bytes(cache))
    }

    /// The runs of a sparse one, as they are stored.
    pub fn runs(&self) -> Option<impl Iterator<Item = sparse::Run>> {
        (!self.is_dense()).then(|| sparse::runs(self.body()))
    }

    /// Raises each of `registers` to this one's. That is all there is to a union.
    pub fn merge_into(&self, registers: &mut Registers) -> Result<(), Corrupt> {
        if self.is_dense() {
            dense::merge_into(self.body(), registers);
            Ok(())
        } else {
            sparse::visit(self.body(), |span, value| {
                if value > 0 {
                    registers[span].iter_mut().for_each(|register| *register = value.max(*register));
                }
            })
        }
    }

    pub fn registers(&self) -> Result<Registers, Corrupt> {
        let mut registers = [0; REGISTERS];
        self.merge_into(&mut registers).map(|()| registers)
    }

    pub fn histogram(&self) -> Result<Histogram, Corrupt> {
        if self.is_dense() {
            return Ok(histogram(&self.registers()?));
        }
        let mut histogram = [0; _];
        sparse::visit(self.body(), |span, value| histogram[usize::from(value)] += span.len() as u32)?;
        Ok(histogram)
    }
}

pub fn histogram(registers: &Registers) -> Histogram {
    // Neighbours are often equal, and with one tally each count would wait for the one before.
    let mut tallies: [Histogram; 4] = [[0; _]; 4];
    for four in registers.as_chunks::<4>().0 {
        tallies.iter_mut().zip(four).for_each(|(tally, value)| tally[usize::from(*value) % tally.len()] += 1);
    }
    std::array::from_fn(|value| tallies.iter().map(|tally| tally[value]).sum())
}

impl HyperLogLog<&mut Vec<u8>> {
    /// Raises a register to at least `value`. Returns what it held, and why the whole had to
    /// become dense, if it did.
    pub fn raise(
        &mut self,
        register: usize,
        value: u8,
        max_sparse_bytes: usize,
    ) -> Result<(u8, Option<Outgrown>), Corrupt> {
        let raised = if self.is_dense() {
            (dense::raise(&mut self.0[HEADER_BYTES..], register, value), None)
        } else {
            match sparse::raise(self.0, register, value, max_sparse_bytes)? {
                Ok(before) => (before, None),
                Err(outgrown) => {
                    self.make_dense()?;
                    (dense::raise(&mut self.0[HEADER_BYTES..], register, value), Some(outgrown))
                }
            }
        };
        if raised.0 < value {
            self.forget_count();
        }
        Ok(raised)
    }

    /// Makes it dense, with these registers.
    pub fn set_registers(&mut self, registers: &Registers) {
        self.0.truncate(HEADER_BYTES);
        self.0.reserve_exact(DENSE_BYTES - HEADER_BYTES);
        self.0.extend(dense::pack(registers));
        self.0[FORM_AT] = DENSE;
    }

    fn make_dense(&mut self) -> Result<(), Corrupt> {
        self.registers().map(|registers| self.set_registers(&registers))
    }

    pub fn cache_count(&mut self, count: u64) {
        self.0[CACHE_AT..HEADER_BYTES].copy_from_slice(&count.to_le_bytes());
    }

    pub fn forget_count(&mut self) {
        self.0[HEADER_BYTES - 1] |= STALE;
    }
}
