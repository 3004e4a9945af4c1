//! Time in a scenario, which is finer than the engine's milliseconds.

/// Microseconds: a length of time, or an instant counted from the start of a run.
pub type Micros = u64;

pub const MILLI: Micros = 1000;
pub const SECOND: Micros = 1000 * MILLI;

/// To about three digits: `0.02 ms`, `201 ms`, `10.4 s`.
pub fn spoken(time: Micros) -> String {
    let (unit, name) = if time < SECOND { (MILLI, "ms") } else { (SECOND, "s") };
    let decimals = match time / unit {
        0 if time < 10 => 3,
        0 => 2,
        1..100 => 1,
        _ => 0,
    };
    let scale = 10f64.powi(decimals);
    format!("{} {name}", (time as f64 / unit as f64 * scale).round() / scale)
}

/// Exactly, and as it is typed: `200us`, `250ms`, `10s`.
pub(super) fn typed(time: Micros) -> String {
    match time {
        _ if time.is_multiple_of(SECOND) => format!("{}s", time / SECOND),
        _ if time.is_multiple_of(MILLI) => format!("{}ms", time / MILLI),
        _ => format!("{time}us"),
    }
}

pub(super) fn parse(text: &str) -> Option<Micros> {
    let text = if text == "0" { "0s" } else { text };
    text.parse::<jiff::SignedDuration>().ok()?.as_micros().try_into().ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn times_read_well() {
        let said = [0, 3, 20, 1240, 201_400, 10_000_000, 10_440_000].map(spoken);
        assert_eq!(said, ["0 ms", "0.003 ms", "0.02 ms", "1.2 ms", "201 ms", "10 s", "10.4 s"]);
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn a_time_can_be_typed_as_it_is_shown(count in 0..5000u64, scale in 0..3u32) {
            let time = count * 1000u64.pow(scale);
            prop_assert_eq!(parse(&typed(time)), Some(time));
        }
    }
}
