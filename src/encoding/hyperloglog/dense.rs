//! The dense form: six bits for every register, lowest bit first, so four registers to three bytes.

use super::Registers;

pub const REGISTER_BITS: usize = 6;
const MASK: u32 = (1 << REGISTER_BITS) - 1;

#[inline]
fn unpack_four([a, b, c]: [u8; 3]) -> [u8; 4] {
    let bits = u32::from_le_bytes([a, b, c, 0]);
    std::array::from_fn(|place| (bits >> (place * REGISTER_BITS) & MASK) as u8)
}

#[inline]
fn pack_four(registers: [u8; 4]) -> [u8; 3] {
    let bits = registers.iter().rfold(0, |bits, register| bits << REGISTER_BITS | u32::from(*register));
    let [a, b, c, _] = bits.to_le_bytes();
    [a, b, c]
}

pub fn pack(registers: &Registers) -> impl Iterator<Item = u8> {
    registers.as_chunks().0.iter().flat_map(|four| pack_four(*four))
}

pub fn merge_into(body: &[u8], registers: &mut Registers) {
    for (packed, four) in body.as_chunks().0.iter().zip(registers.as_chunks_mut::<4>().0) {
        let values = unpack_four(*packed);
        *four = std::array::from_fn(|place| four[place].max(values[place]));
    }
}

/// Returns what the register held.
#[inline]
pub fn raise(body: &mut [u8], register: usize, value: u8) -> u8 {
    let packed = &mut body.as_chunks_mut().0[register / 4];
    let mut four = unpack_four(*packed);
    let before = four[register % 4];
    four[register % 4] = before.max(value);
    *packed = pack_four(four);
    before
}
