//! Numbers as Redis reads and writes them.

use super::Bytes;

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

/// Reads a double. Infinity may be spelt out, but NaN, overflow and underflow are refused.
pub fn parse_double(text: &[u8]) -> Option<f64> {
    if let Some(whole) = parse_int(text) {
        return Some(whole as f64);
    }
    let value: f64 = str::from_utf8(text).ok()?.parse().ok()?;
    let mut mantissa = text.iter().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
    let out_of_range =
        (value.is_infinite() || value == 0.0) && mantissa.any(|byte| matches!(byte, b'1'..=b'9'));
    (!value.is_nan() && !out_of_range).then_some(value)
}

/// The double as an integer, if Redis would print and store it as one.
#[inline]
pub fn whole_double(value: f64) -> Option<i64> {
    let whole = value as i64;
    (value.abs() <= (i64::MAX / 2) as f64 && whole as f64 == value).then_some(whole)
}

/// Writes a double with the fewest digits that read back as the same number.
pub fn format_double(value: f64) -> Bytes {
    if value == 0.0 && value.is_sign_negative() {
        return "-0".into();
    }
    if let Some(whole) = whole_double(value) {
        return Bytes::decimal(whole);
    }
    if !value.is_finite() {
        return value.to_string().to_lowercase().into();
    }
    let scientific = format!("{value:e}");
    let (mantissa, exponent) = scientific.split_once('e').expect("`{:e}` writes an exponent");
    let exponent: i32 = exponent.parse().expect("the exponent is a number");
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).count() as i32;
    let decimals = digits - 1 - exponent;
    let plain = if decimals <= 0 { exponent < digits + 7 } else { decimals < 7 || exponent.abs() < 4 };
    if plain { value.to_string().into() } else { format!("{mantissa}e{exponent:+}").into() }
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
        fn a_double_survives_printing(value in any::<f64>()) {
            prop_assert_eq!(parse_double(&format_double(value)), Some(value));
        }
    }
}
