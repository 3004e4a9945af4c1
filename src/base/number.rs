//! Numbers as Redis reads and writes them.

use std::num::FpCategory;

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Double;

use super::{Bytes, grisu};

/// Reads an integer only in its one canonical spelling: not `007`, `+1`, `-0` or ` 1`.
///
/// The strictness is what lets an encoding store the number and give back the very same text.
#[inline]
pub fn parse_int(text: &[u8]) -> Option<i64> {
    let (negative, digits) = match text {
        [b'0'] => return Some(0),
        [b'-', digits @ ..] => (true, digits),
        digits => (false, digits),
    };
    if !matches!(digits.first(), Some(b'1'..=b'9')) || digits.len() > 19 {
        return None;
    }
    let mut magnitude = 0u64;
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        magnitude = magnitude * 10 + u64::from(digit - b'0');
    }
    if negative { 0i64.checked_sub_unsigned(magnitude) } else { i64::try_from(magnitude).ok() }
}

/// As [`parse_int`], for a number that must also fit a `T`.
#[inline]
pub fn parse_as<T: TryFrom<i64>>(text: &[u8]) -> Option<T> {
    parse_int(text)?.try_into().ok()
}

/// Reads a double. Infinity may be spelt out, but NaN, overflow and underflow are refused.
#[inline]
pub fn parse_double(text: &[u8]) -> Option<f64> {
    if let Some(whole) = parse_int(text) {
        return Some(whole as f64);
    }
    let text = str::from_utf8(text).ok()?;
    let value = read_double(text)?;
    let out_of_range = match value.classify() {
        FpCategory::Infinite => !text.contains(['i', 'I']),
        FpCategory::Zero => {
            let exponent_marks = if text.contains(['x', 'X']) { ['p', 'P'] } else { ['e', 'E'] };
            text.split(exponent_marks)
                .next()?
                .contains(|digit: char| digit != '0' && digit.is_ascii_hexdigit())
        }
        _ => false,
    };
    (!out_of_range).then_some(value)
}

/// Reads the end of a range of scores, where Redis checks less: spaces may come first, nothing at
/// all is 0, and a number out of range becomes 0 or infinity.
pub fn parse_double_loosely(text: &[u8]) -> Option<f64> {
    match str::from_utf8(text).ok()? {
        "" => Some(0.0),
        text => read_double(text.trim_start_matches([' ', '\t', '\n', '\x0B', '\x0C', '\r'])),
    }
}

/// Reads what C's `strtod` reads, except NaN.
fn read_double(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| !value.is_nan()).or_else(|| read_hex_double(text))
}

/// `0x1.8p3` is 1.5 x 2^3.
fn read_hex_double(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let hex = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X"))?;
    let (mantissa, exponent) = hex.split_once(['p', 'P']).unwrap_or((hex, "0"));
    let magnitude =
        f64::from_bits(format!("0x{mantissa}p{exponent}").parse::<Double>().ok()?.to_bits() as u64);
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

/// Reads the low `bits` of `number` as a two's complement integer.
#[inline]
pub fn sign_extend(number: i64, bits: usize) -> i64 {
    number << (64 - bits) >> (64 - bits)
}

/// C's cast as an x86 processor does it: whatever does not fit becomes the lowest integer.
#[inline]
pub fn truncate(number: f64) -> i64 {
    if number < i64::MAX as f64 { number as i64 } else { i64::MIN }
}

/// The same for C's cast to an unsigned integer, which makes 0 of whatever is too large.
#[inline]
pub fn truncate_unsigned(number: f64) -> u64 {
    const HALF: f64 = (1u64 << 63) as f64;
    if number >= HALF { truncate(number - HALF) ^ i64::MIN } else { truncate(number) }.cast_unsigned()
}

/// The double as an integer, if Redis would print and store it as one.
#[inline]
pub fn whole_double(value: f64) -> Option<i64> {
    let whole = value as i64;
    (value.abs() <= (i64::MAX / 2) as f64 && whole as f64 == value).then_some(whole)
}

/// Writes a double with just enough digits to read back as the same number.
pub fn format_double(value: f64) -> Bytes {
    match whole_double(value) {
        Some(whole) if whole != 0 => Bytes::decimal(whole),
        _ => format_shortest(value),
    }
}

/// The same, but a large whole number is not written out in full.
pub fn format_shortest(value: f64) -> Bytes {
    if value == 0.0 || !value.is_finite() {
        return value.to_string().to_lowercase().into();
    }
    let (digits, last_place) = grisu::decimal(value);
    let mut buffer = itoa::Buffer::new();
    let (sign, digits) = (if value < 0.0 { "-" } else { "" }, buffer.format(digits));
    let first_place = last_place + digits.len() as i32 - 1;
    let zeros = |count: i32| &"0000000"[..count as usize];
    if (0..8).contains(&last_place) {
        join(&[sign, digits, zeros(last_place)])
    } else if last_place >= 0 || (last_place <= -7 && first_place.abs() >= 4) {
        let (first, others) = digits.split_at(1);
        let (point, e) = (if others.is_empty() { "" } else { "." }, if first_place < 0 { "e" } else { "e+" });
        join(&[sign, first, point, others, e, itoa::Buffer::new().format(first_place)])
    } else if first_place < 0 {
        join(&[sign, "0.", zeros(-first_place - 1), digits])
    } else {
        let (whole, decimals) = digits.split_at(first_place as usize + 1);
        join(&[sign, whole, ".", decimals])
    }
}

/// Joins the parts of a number without allocating.
#[inline]
fn join(parts: &[&str]) -> Bytes {
    let (mut text, mut len) = ([0; 32], 0);
    for part in parts {
        text[len..len + part.len()].copy_from_slice(part.as_bytes());
        len += part.len();
    }
    Bytes::new(&text[..len])
}

/// Writes a double as C's `%.17g` does, which shows that 0.1 is really 0.10000000000000001.
pub fn format_17_digits(value: f64) -> Bytes {
    let scientific = format!("{value:.16e}");
    let Some((mantissa, exponent)) = scientific.split_once('e') else { return scientific.into() };
    let trimmed = |digits: &str| digits.trim_end_matches('0').trim_end_matches('.').to_owned();
    match exponent.parse::<i32>().expect("the exponent is a number") {
        16 => format!("{value:.0}"),
        exponent @ -4..16 => trimmed(&format!("{value:.*}", (16 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trimmed(mantissa)),
    }
    .into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn an_integer_is_read_only_if_it_prints_back_the_same(text in "[-+ 0]?[0-9]{0,20}") {
            let canonical = text.parse::<i64>().ok().filter(|number| number.to_string() == text);
            prop_assert_eq!(parse_int(text.as_bytes()), canonical);
        }

        #[test]
        fn a_strict_double_is_also_a_loose_one(text in "[-+ ]?(0[xX])?[-0-9a.]{0,4}([epP][-+]?[0-9]{0,22})?") {
            let loose = parse_double_loosely(text.as_bytes());
            prop_assert!(parse_double(text.as_bytes()).is_none_or(|strict| loose == Some(strict)));
        }

        #[test]
        fn a_double_survives_printing(value in any::<f64>()) {
            prop_assert_eq!(parse_double(&format_double(value)), Some(value));
            prop_assert_eq!(parse_double(&format_17_digits(value)), Some(value));
        }
    }
}
