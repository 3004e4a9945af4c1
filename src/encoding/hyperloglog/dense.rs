//! The dense form: six bits for every register, lowest bit first, so four registers to three bytes.

use super::{REGISTERS, Registers};

pub const REGISTER_BITS: usize = 6;
const MASK: u32 = (1 << REGISTER_BITS) - 1;

#[inline]
fn unpack_four([a, b, c]: [u8; 3]) -> [u8; 4] {
    let bits = u32::from_le_bytes([a, b, c, 0]);
    // Each register moves two bits further than the one before, to the start of its own byte.
    (0..4).fold(0, |spread, place| spread | bits << (2 * place) & MASK << (8 * place)).to_le_bytes()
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
    // Unpacking first lets the compiler compare many registers at once.
    let mut own = [[0; 4]; REGISTERS / 4];
    own.iter_mut().zip(body.as_chunks().0).for_each(|(four, packed)| *four = unpack_four(*packed));
    registers
        .iter_mut()
        .zip(own.as_flattened())
        .for_each(|(register, own)| *register = (*own).max(*register));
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
