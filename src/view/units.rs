//! Numbers as people read them.

const SECOND: i64 = 1000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

/// `1,234,567`. Four digits stay together, as they are typed.
pub fn count(number: impl itoa::Integer) -> String {
    let mut text = itoa::Buffer::new().format(number).to_owned();
    let first_digit = usize::from(text.starts_with('-'));
    if text.len() - first_digit > 4 {
        (first_digit + 1..text.len()).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    }
    text
}

/// A number of things, as `phrase` words it in the plural. Chinese has no plural to take off.
pub fn counted(number: usize, phrase: impl FnOnce(String) -> String) -> String {
    let plural = phrase(count(number));
    match plural.strip_suffix("ies") {
        _ if number != 1 => plural,
        Some(stem) => format!("{stem}y"),
        None => plural.trim_end_matches('s').to_owned(),
    }
}

pub fn digits(number: usize) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

/// `812 B`, `2.9 KiB`.
pub fn size(bytes: usize) -> String {
    let scale = (bytes.checked_ilog2().unwrap_or(0) / 10).min(3) as usize;
    let amount = format!("{:.1}", bytes as f64 / (1usize << (10 * scale)) as f64);
    format!("{} {}", amount.trim_end_matches(".0"), ["B", "KiB", "MiB", "GiB"][scale])
}

pub fn percent(fraction: f64) -> String {
    let percent = fraction * 100.0;
    if percent > 0.0 && percent < 0.0001 {
        return "< 0.0001%".into();
    }
    let decimals = if percent > 0.0 { (1.0 - percent.log10().floor()).clamp(0.0, 6.0) as usize } else { 0 };
    format!("{percent:.decimals$}%")
}

pub fn duration(millis: i64) -> String {
    if millis < SECOND { format!("{millis} ms") } else { time_left(millis).0 }
}

/// A time that is running out, rounded up, and for how many milliseconds the text will hold.
pub fn time_left(millis: i64) -> (String, i64) {
    let millis = millis.max(0);
    let grain = match millis {
        ..=10_000 => 100,
        _ if millis <= HOUR => SECOND,
        _ if millis <= 2 * DAY => MINUTE,
        _ => HOUR,
    };
    let grains = (millis as u64).div_ceil(grain as u64);
    let text = match grain {
        100 => format!("{}.{} s", grains / 10, grains % 10),
        SECOND if grains < 120 => format!("{grains} s"),
        SECOND => format!("{}m {:02}s", grains / 60, grains % 60),
        MINUTE => format!("{}h {:02}m", grains / 60, grains % 60),
        _ if grains < 2400 => format!("{}d {:02}h", grains / 24, grains % 24),
        _ => format!("{} d", grains / 24),
    };
    (text, if millis == 0 { 1 } else { (millis - 1) % grain + 1 })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([count(1000), count(12_345), count(1_000_000)], ["1000", "12,345", "1,000,000"]);
        assert_eq!([count(-1000), count(-123_456)], ["-1000", "-123,456"]);
        assert_eq!([size(0), size(1023), size(4096), size(3000)], ["0 B", "1023 B", "4 KiB", "2.9 KiB"]);
        assert_eq!([0.5, 0.0123, 1e-9, 0.0].map(percent), ["50%", "1.2%", "< 0.0001%", "0%"]);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_countdown_changes_when_it_says(bits in 1..33u32, millis in 1..99 * DAY) {
            let millis = millis % (1 << bits) + 1;
            let (text, holds_for) = time_left(millis);
            prop_assert_eq!(&time_left(millis - holds_for + 1).0, &text);
            prop_assert_ne!(&time_left(millis - holds_for).0, &text);
        }
    }
}
