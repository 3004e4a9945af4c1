//! The declaration of one setting, and reading and writing through it.

use super::{Complaint, Config, Kind};
use crate::base::Bytes;

/// Whether CONFIG SET may change a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Allowed,
    Immutable,
    /// It says where the lab listens, so it takes only the value that it has.
    Listening,
    /// It names a file, which a client must not be able to choose.
    Protected,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Home {
    Field { show: fn(&Config) -> Bytes, store: fn(&mut Config, &[u8]) -> Result<(), Complaint> },
    Remembered { default: &'static str },
}

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    /// The name that older versions had for it.
    pub alias: Option<&'static str>,
    pub kind: Kind,
    pub change: Change,
    /// CONFIG GET finds it only by its full name.
    pub is_hidden: bool,
    home: Home,
}

impl Setting {
    pub(super) const fn new(name: &'static str, kind: Kind, home: Home) -> Self {
        Self { name, alias: None, kind, change: Change::Allowed, is_hidden: false, home }
    }

    pub(super) const fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub(super) const fn immutable(self) -> Self {
        Self { change: Change::Immutable, ..self }
    }

    pub(super) const fn listening(self) -> Self {
        Self { change: Change::Listening, ..self }
    }

    pub(super) const fn protected(self) -> Self {
        Self { change: Change::Protected, ..self }
    }

    pub(super) const fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.alias)
    }

    /// Whether it changes anything in the lab.
    pub fn has_effect(&self) -> bool {
        matches!(self.home, Home::Field { .. })
    }
}

impl Config {
    pub fn get(&self, setting: &Setting) -> Bytes {
        match setting.home {
            Home::Field { show, .. } => show(self),
            Home::Remembered { default } => {
                self.remembered.get(setting.name).cloned().unwrap_or(default.into())
            }
        }
    }

    /// Sets any setting, as a configuration file may. CONFIG SET checks [`Setting::change`] first.
    pub fn set(&mut self, setting: &Setting, text: &[u8]) -> Result<(), Complaint> {
        let value = setting.kind.normalise(text)?;
        match setting.home {
            Home::Field { store, .. } => store(self, &value)?,
            Home::Remembered { .. } => _ = self.remembered.insert(setting.name, value),
        }
        Ok(())
    }
}
