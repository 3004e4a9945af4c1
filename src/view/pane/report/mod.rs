//! What a workload or a comparison found, or has found so far.

mod expiry;
mod policies;
mod survivors;
mod traffic;

use std::rc::Rc;

pub use traffic::Traffic;

use super::kit::Scene;
use crate::sim::cache::{self, Comparison};
use crate::view::Panel;

#[derive(Clone, Debug)]
pub struct Report(Rc<Findings>);

#[derive(Debug)]
pub enum Findings {
    Traffic(Traffic),
    Policies(Comparison),
    Survivors(Vec<cache::survivors::Survivors>),
    Expiry(Vec<cache::expiry::Outcome>),
}

impl From<Findings> for Report {
    fn from(findings: Findings) -> Self {
        Self(Rc::new(findings))
    }
}

impl Findings {
    pub fn json(&self) -> serde_json::Value {
        match self {
            Self::Traffic(traffic) => traffic.timeline.tally.json(traffic.policy.name),
            Self::Policies(comparison) => comparison.json(),
            Self::Survivors(maps) => maps.iter().map(|map| map.json()).collect(),
            Self::Expiry(outcomes) => outcomes.iter().map(|outcome| outcome.json()).collect(),
        }
    }
}

/// Two runs are two reports, whatever they found.
impl PartialEq for Report {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Report {}

pub(super) fn draw(scene: &Scene, report: &Report) -> Panel {
    match &*report.0 {
        Findings::Traffic(traffic) => traffic::draw(scene, traffic),
        Findings::Policies(comparison) => policies::draw(scene, comparison),
        Findings::Survivors(maps) => survivors::draw(scene, maps),
        Findings::Expiry(outcomes) => expiry::draw(scene, outcomes),
    }
}

pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

/// What a workload is like, in a sentence.
pub fn about_workload(name: &str, lang: crate::text::Lang) -> &'static str {
    match cache::Pattern::named(name.as_bytes()) {
        Some(cache::Pattern::Uniform) => lang.about_uniform(),
        Some(cache::Pattern::Zipf) => lang.about_zipf(),
        Some(cache::Pattern::Shift) => lang.about_shift(),
        Some(cache::Pattern::Scan) => lang.about_one_off_scan(),
        Some(cache::Pattern::Loop) => lang.about_loop(),
        Some(cache::Pattern::Ttl) => lang.about_mixed_ttls(),
        None => "",
    }
}
