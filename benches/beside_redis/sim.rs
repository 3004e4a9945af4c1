//! Each `:sim` scenario at its default size, and at a hundred times that or as near as it allows.

use redlab::sim::scenario::SCENARIOS;

use crate::Outcome;
use crate::interface::{NAMES, OF_THE_LAB};
use crate::report::pairs;

pub fn sizes() -> Outcome {
    println!("\n| `:sim`: the default size / a larger one | {NAMES} |\n|---|--:|--:|--:|");
    for scenario in SCENARIOS {
        let size = &scenario.settings[0];
        let sizes = [size.default, size.limits[1].min(size.default * 100)].map(|value| size.with(value));
        pairs(&format!("`{} {}` / `{}`", scenario.name, sizes[0], sizes[1]), OF_THE_LAB, |open, larger| {
            open(&[])?.median([&format!(":sim {} {}", scenario.name, sizes[larger]); 3])
        })?;
    }
    Ok(())
}
