//! A string read as a HyperLogLog, and when it turns from sparse to dense.

use super::string::Raw;
use super::{Cause, Env, Str, StrRef, ValueEvent};
use crate::encoding::hyperloglog::{
    self, Corrupt, DENSE_BYTES, Hit, HyperLogLog, Outgrown, REGISTERS, Registers, sparse,
};

/// A sparse string that runs out of room doubles it, but by no more than this.
const MAX_SPARE_BYTES: usize = 300;

/// Why a HyperLogLog became dense. It never turns back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DenseCause {
    /// Always [`Cause::TooLong`].
    Size(Cause),
    /// A register had to hold this, which is more than the sparse form can write.
    Value(u8),
    /// PFMERGE had a dense source.
    Merged,
    /// PFDEBUG asked for it.
    Asked,
}

impl<'a> StrRef<'a> {
    pub fn as_hyperloglog(self) -> Option<HyperLogLog<&'a [u8]>> {
        match self {
            Self::Int(_) => None,
            Self::Embstr(bytes) | Self::Raw { bytes, .. } => HyperLogLog::open(bytes),
        }
    }
}

/// A HyperLogLog that is open for changes.
pub struct Counter<'a>(&'a mut Raw);

impl<'a> Counter<'a> {
    /// The caller must have checked [`StrRef::as_hyperloglog`].
    pub fn open(string: &'a mut Str, env: &mut Env) -> Self {
        Self(string.make_raw(env))
    }

    pub fn read(&self) -> HyperLogLog<&[u8]> {
        HyperLogLog::open(&**self.0).expect("the header has been checked")
    }

    fn edit<R>(&mut self, edit: impl FnOnce(&mut HyperLogLog<&mut Vec<u8>>) -> R) -> R {
        self.0.edit(|bytes| edit(&mut HyperLogLog::open(bytes).expect("the header has been checked")))
    }

    /// Returns whether a register changed.
    pub fn add(&mut self, element: &[u8], env: &mut Env) -> Result<bool, Corrupt> {
        let hit = Hit::of(element);
        let before = self.raise(hit.register, hit.value, env)?;
        env.trace.note(|| ValueEvent::Hashed { element: element.into(), hit, before });
        Ok(before < hit.value)
    }

    /// Takes on the registers of a union that includes its own.
    pub fn merge(&mut self, union: &Registers, any_dense: bool, env: &mut Env) -> Result<(), Corrupt> {
        if any_dense {
            self.set_registers(union, DenseCause::Merged, env);
        } else {
            for (register, value) in union.iter().enumerate().filter(|(_, value)| **value > 0) {
                self.raise(register, *value, env)?;
            }
        }
        self.forget_count();
        Ok(())
    }

    pub fn forget_count(&mut self) {
        self.edit(|log| log.forget_count());
    }

    /// Returns whether it was sparse.
    pub fn make_dense(&mut self, env: &mut Env) -> Result<bool, Corrupt> {
        let was_sparse = !self.read().is_dense();
        self.set_registers(&self.read().registers()?, DenseCause::Asked, env);
        Ok(was_sparse)
    }

    /// Works the count out from the registers, and keeps it in the header.
    pub fn recount(&mut self, env: &mut Env) -> Result<u64, Corrupt> {
        env.meter.bytes(self.0.len());
        let count = hyperloglog::estimate(&self.read().histogram()?);
        self.edit(|log| log.cache_count(count));
        Ok(count)
    }

    fn raise(&mut self, register: usize, value: u8, env: &mut Env) -> Result<u8, Corrupt> {
        let limit = env.thresholds.hll_sparse_bytes;
        env.meter.elements(1);
        if !self.read().is_dense() {
            env.meter.bytes(self.0.len() * register / REGISTERS);
            let needed = self.0.len() + sparse::MAX_GROWTH;
            if !self.0.has_room(needed.min(limit.max)) {
                self.0.set_room((needed + needed.min(MAX_SPARE_BYTES)).min(limit.max));
            }
        }
        let (before, outgrown) = self.edit(|log| log.raise(register, value, limit.max))?;
        match outgrown {
            Some(Outgrown::Bytes(bytes)) => {
                self.became_dense(DenseCause::Size(Cause::TooLong { bytes, limit }), env)
            }
            Some(Outgrown::Value(value)) => self.became_dense(DenseCause::Value(value), env),
            None => {}
        }
        Ok(before)
    }

    fn set_registers(&mut self, registers: &Registers, cause: DenseCause, env: &mut Env) {
        let was_sparse = !self.read().is_dense();
        self.edit(|log| log.set_registers(registers));
        if was_sparse {
            self.became_dense(cause, env);
        }
    }

    fn became_dense(&mut self, cause: DenseCause, env: &mut Env) {
        self.0.set_room(DENSE_BYTES);
        env.meter.bytes(DENSE_BYTES);
        env.trace.note(|| ValueEvent::MadeDense(cause));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::TestEnv;

    #[test]
    fn the_element_that_does_not_fit_reports_the_limit_and_its_register() {
        let (mut lab, mut string) = (TestEnv::new(1), Str::raw(hyperloglog::empty()));
        lab.thresholds.hll_sparse_bytes.max = 20;
        lab.trace.listen(true);
        let env = &mut lab.env();
        assert_eq!(Counter::open(&mut string, env).add(b"a", env), Ok(true));

        let cause = Cause::TooLong { bytes: 21, limit: lab.thresholds.hll_sparse_bytes };
        let hashed = ValueEvent::Hashed { element: "a".into(), hit: Hit::of(b"a"), before: 0 };
        assert_eq!(lab.trace.take(), [ValueEvent::MadeDense(DenseCause::Size(cause)), hashed]);
    }
}
