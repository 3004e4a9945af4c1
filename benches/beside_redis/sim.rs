//! Each `:sim` scenario at its default size, and at ten times that.

use redlab::host::Interrupt;
use redlab::sim::scenario::{SCENARIOS, Settings, Surroundings};
use redlab::text::Lang;

use crate::Outcome;
use crate::report::{heading, in_turn, timed, times};

pub fn sizes() -> Outcome {
    heading("Scenario, broken and repaired", "default", "ten times", "ratio");
    let surroundings = Surroundings { now: 0, lang: Lang::En, interrupt: Interrupt::default() };
    for scenario in SCENARIOS {
        let (size, versions) = (&scenario.settings[0], [&scenario.versions[0], &scenario.versions[1]]);
        let figures = in_turn(7, |turn| {
            let mut settings = Settings::defaults(scenario, 1);
            settings.set(size, size.default * [1, 10][turn]);
            timed(|| match scenario.run(&versions, settings, &surroundings) {
                Ok(_) => Ok(()),
                Err(halt) => Err(format!("{}: {halt:?}", scenario.name).into()),
            })
        })?;
        times(&format!("`{} {}`", scenario.name, size.with(size.default)), figures);
    }
    Ok(())
}
