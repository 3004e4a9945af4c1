//! The digits of a double, by Grisu2 (Loitsch, "Printing floating-point numbers quickly and
//! accurately with integers", 2010).
//!
//! They always read back as the same double, but now and then they are not the fewest that would.
//! Rust's own are, and so would differ from Redis, which prints 1e23 as 99999999999999990000000.

use std::sync::LazyLock;

use rustc_apfloat::Float;

use super::long_double::LongDouble;

const FIRST_POWER: i32 = -348;
const POWER_STEP: i32 = 8;
const POWER_COUNT: usize = 87;

/// Every eighth power of ten, as `mantissa` x 2^`exponent`. An 80-bit float has just the 64 bits needed.
static POWERS: LazyLock<[(u64, i32); POWER_COUNT]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let power = format!("1e{}", FIRST_POWER + POWER_STEP * index as i32);
        let bits = power.parse::<LongDouble>().expect("it is a number").to_bits();
        (bits as u64, (bits >> 64) as i32 - 16383 - 63)
    })
});

/// The size of a finite double other than 0, as `digits` x 10^`exponent`.
pub fn decimal(value: f64) -> (u64, i32) {
    let (fraction, biased) = (value.to_bits() & ((1 << 52) - 1), (value.to_bits() >> 52 & 0x7FF) as i32);
    let (mantissa, exponent) =
        if biased == 0 { (fraction, -1074) } else { (fraction | 1 << 52, biased - 1075) };

    // Whatever lies within half a step of the double reads back as it. These count quarter steps.
    let (low, middle, high) =
        (4 * mantissa - if fraction == 0 { 1 } else { 2 }, 4 * mantissa, 4 * mantissa + 2);
    let shift = high.leading_zeros();
    let exponent = exponent - 2 - shift as i32;

    let index = power_for(exponent);
    let (power, power_exponent) = POWERS[index];
    let [low, middle, high] =
        [low, middle, high].map(|n| ((u128::from(n << shift) * u128::from(power) + (1 << 63)) >> 64) as u64);
    // The products were rounded, so the interval is narrowed to be safe.
    let (digits, place) =
        digits_between(low + 1, middle, high - 1, (exponent + power_exponent + 64).unsigned_abs());
    (digits, place - (FIRST_POWER + POWER_STEP * index as i32))
}

/// The power that leaves a product with 32 to 60 bits after the point. Two may do, and Redis takes
/// the one nearer to this first guess.
fn power_for(exponent: i32) -> usize {
    let guess = (-f64::from(exponent + POWER_COUNT as i32) * std::f64::consts::LOG10_2) as i32;
    let mut index = ((guess - FIRST_POWER) / POWER_STEP) as usize;
    loop {
        match exponent + POWERS[index].1 + 64 {
            ..-60 => index += 1,
            -31.. => index -= 1,
            _ => return index,
        }
    }
}

/// Takes digits of `high` until they are above `low`, then moves the last one toward `middle`.
/// Also returns the decimal place of that digit. The three have `point` bits after the point.
fn digits_between(low: u64, middle: u64, high: u64, point: u32) -> (u64, i32) {
    let (whole, one) = ((high >> point) as u32, 1 << point);
    let (mut room, mut excess) = (high - low, high - middle);
    // The most whole places that can be dropped, if that is possible at all.
    let dropping = |place| {
        let unit = 10u32.pow(place);
        let (digits, unit) = (u64::from(whole / unit), u64::from(unit) << point);
        (high - digits * unit <= room).then_some((digits, place as i32, high - digits * unit, unit))
    };
    let coarsest = (0..=whole.ilog10()).map_while(dropping).last();
    let (mut digits, mut place, mut rest, unit) = coarsest.unwrap_or((whole.into(), 0, high % one, one));
    while coarsest.is_none() && rest >= room {
        (rest, room, excess) = (rest * 10, room * 10, excess * 10);
        (digits, place, rest) = (digits * 10 + (rest >> point), place - 1, rest % one);
    }
    while rest < excess
        && room - rest >= unit
        && (rest + unit < excess || excess - rest > rest + unit - excess)
    {
        (digits, rest) = (digits - 1, rest + unit);
    }
    (digits, place)
}
