//! The 80-bit floats in which Redis does INCRBYFLOAT and its kin.
//!
//! The eleven extra bits, and printing only 17 decimals, are why 0.1 + 0.2 gives 0.3 there but
//! 0.30000000000000004 in a sorted set.

use rustc_apfloat::ieee::X87DoubleExtended;
use rustc_apfloat::{Float, Round, Status};

pub type LongDouble = X87DoubleExtended;

/// Redis refuses a longer text unread.
const MAX_TEXT_BYTES: usize = 5 * 1024 - 1;
const DECIMALS: u32 = 17;

/// Reads what C's `strtold` reads. NaN, overflow and underflow to zero are refused.
pub fn parse(text: &[u8]) -> Option<LongDouble> {
    let mut text =
        str::from_utf8(text).ok().filter(|text| text.len() <= MAX_TEXT_BYTES)?.to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    if matches!(unsigned, "inf" | "infinity") {
        return Some(if text.starts_with('-') { -LongDouble::INFINITY } else { LongDouble::INFINITY });
    }
    if !unsigned.starts_with("0x") {
        // The float library would let a missing digit pass, as in `1e` or `.`.
        text.parse::<f64>().ok()?;
    } else if !unsigned.contains('p') {
        text.push_str("p0");
    }
    let parsed = LongDouble::from_str_r(&text, Round::NearestTiesToEven).ok()?;
    let vanished = parsed.status.contains(Status::UNDERFLOW) && parsed.value.is_zero();
    (parsed.value.is_finite() && !vanished).then_some(parsed.value)
}

/// Writes a finite number rounded to 17 decimals, with no exponent and no trailing zeros.
pub fn format(value: LongDouble) -> String {
    // The value is `mantissa` x 2^`exponent`.
    let bits = value.to_bits();
    let (mantissa, exponent) = (bits as u64, (bits >> 64 & 0x7FFF) as i32 - 16383 - 63);
    let digits = match u32::try_from(exponent) {
        Ok(doublings) => doubled(mantissa, doublings),
        Err(_) => halved(mantissa, exponent.unsigned_abs()),
    };
    if value.is_negative() && digits != "0" { format!("-{digits}") } else { digits }
}

fn halved(mantissa: u64, halvings: u32) -> String {
    let (one, halvings) = (10u128.pow(DECIMALS), halvings.min(127));
    let scaled = u128::from(mantissa) * one;
    // Adding the last kept bit sends an exact half to the even neighbour.
    let rounded = (scaled + (1 << (halvings - 1)) - 1 + (scaled >> halvings & 1)) >> halvings;
    let text = format!("{}.{:017}", rounded / one, rounded % one);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// The number can have thousands of digits, so it is worked on in decimal, lowest digit first.
fn doubled(mantissa: u64, mut doublings: u32) -> String {
    let mut digits: Vec<u8> = mantissa.to_string().bytes().rev().map(|digit| digit - b'0').collect();
    while doublings > 0 {
        let (shift, mut carry) = (doublings.min(56), 0u64);
        for digit in &mut digits {
            carry += u64::from(*digit) << shift;
            (*digit, carry) = ((carry % 10) as u8, carry / 10);
        }
        while carry > 0 {
            digits.push((carry % 10) as u8);
            carry /= 10;
        }
        doublings -= shift;
    }
    digits.iter().rev().map(|digit| char::from(b'0' + digit)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rustc_apfloat::FloatConvert;
    use rustc_apfloat::ieee::Double;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_double_prints_as_the_standard_library_prints_it(value in prop_oneof![0.001..1e6f64, 1e6..1e300f64]) {
            let long: LongDouble = Double::from_bits(value.to_bits().into()).convert(&mut false).value;
            let expected = format!("{value:.17}");
            prop_assert_eq!(format(long), expected.trim_end_matches('0').trim_end_matches('.'));
        }

        #[test]
        fn whatever_is_read_can_be_printed(text in "[-+]?(0x)?[0-9a.]{0,4}([ep][-+]?[0-9]{0,22})?") {
            if let Some(value) = parse(text.as_bytes()) {
                prop_assert!(parse(format(value).as_bytes()).is_some());
            }
        }
    }
}
