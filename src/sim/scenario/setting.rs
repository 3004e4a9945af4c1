//! The numbers of a scenario that the learner can change, each with its limits.

use super::{Micros, Scenario, phrase, time};
use crate::text::Phrase;

/// Every scenario has this one too. Its default is the lab's seed.
pub const SEED: Setting = Setting::count("seed", 0, [0, u64::MAX])
    .about("fixes all chance; by default the lab's", "固定所有随机性；默认沿用实验室的种子");

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub meaning: Phrase,
    pub default: u64,
    /// The least and the most.
    pub limits: [u64; 2],
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Count,
    Time,
    /// The value is the place of one of these words.
    Choice(&'static [&'static str]),
}

impl Setting {
    pub(super) const fn count(name: &'static str, default: u64, limits: [u64; 2]) -> Self {
        Self { name, meaning: phrase("", ""), default, limits, kind: Kind::Count }
    }

    pub(super) const fn time(name: &'static str, default: Micros, limits: [Micros; 2]) -> Self {
        Self { kind: Kind::Time, ..Self::count(name, default, limits) }
    }

    pub(super) const fn choice(name: &'static str, words: &'static [&'static str]) -> Self {
        Self { kind: Kind::Choice(words), ..Self::count(name, 0, [0, words.len() as u64 - 1]) }
    }

    pub(super) const fn about(self, en: &'static str, zh: &'static str) -> Self {
        Self { meaning: phrase(en, zh), ..self }
    }

    pub(super) const fn by_default(self, default: u64) -> Self {
        Self { default, ..self }
    }

    /// `None` unless it is a value of this kind, within the limits.
    pub fn parse(&self, text: &str) -> Option<u64> {
        let value = match self.kind {
            Kind::Count => text.parse().ok()?,
            Kind::Time => time::parse(text)?,
            Kind::Choice(words) => words.iter().position(|word| *word == text)? as u64,
        };
        (self.limits[0]..=self.limits[1]).contains(&value).then_some(value)
    }

    fn shown(&self, value: u64) -> String {
        match self.kind {
            Kind::Count => value.to_string(),
            Kind::Time => time::typed(value),
            Kind::Choice(words) => words[value as usize].into(),
        }
    }

    /// `name=value`, as it is typed.
    pub fn with(&self, value: u64) -> String {
        format!("{}={}", self.name, self.shown(value))
    }

    /// `1..100`, or the words to choose from.
    pub fn range(&self) -> String {
        match self.kind {
            Kind::Choice(words) => words.join(", "),
            _ if self.limits[1] == u64::MAX => format!("{}..", self.limits[0]),
            _ => self.limits.map(|limit| self.shown(limit)).join(".."),
        }
    }

    /// What to complete to: every choice, or else `value`.
    pub fn suggestions(&self, value: u64) -> Vec<String> {
        match self.kind {
            Kind::Choice(_) => (0..=self.limits[1]).map(|choice| self.with(choice)).collect(),
            _ => vec![self.with(value)],
        }
    }
}

/// A value for each setting of a scenario, and for the seed.
#[derive(Clone, Debug)]
pub struct Settings(Vec<(&'static Setting, u64)>);

impl Settings {
    pub fn defaults(scenario: &Scenario, seed: u64) -> Self {
        let own = scenario.settings.iter().map(|setting| (setting, setting.default));
        Self(own.chain([(&SEED, seed)]).collect())
    }

    /// With the seed.
    pub fn all(&self) -> &[(&'static Setting, u64)] {
        &self.0
    }

    /// Without the seed.
    pub fn own(&self) -> &[(&'static Setting, u64)] {
        &self.0[..self.0.len() - 1]
    }

    /// The value must be one that [`Setting::parse`] could give.
    pub fn set(&mut self, setting: &Setting, value: u64) {
        let place = self.place(setting);
        self.0[place].1 = value;
    }

    pub(super) fn get(&self, setting: &Setting) -> u64 {
        self.0[self.place(setting)].1
    }

    fn place(&self, setting: &Setting) -> usize {
        let place = self.0.iter().position(|(known, _)| known.name == setting.name);
        place.expect("a scenario lists the settings that it uses")
    }
}
