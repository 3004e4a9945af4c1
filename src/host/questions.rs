//! The few things that the coach asks about the current database. Each answer takes bounded work,
//! and asking changes nothing.

use super::Backend;
use crate::base::Bytes;
use crate::encoding::arena::Id;
use crate::engine::Db;
use crate::limits;
use crate::value::{Type, ValueRef};

/// A longer value is not quoted.
const SHORT_VALUE: usize = 64;

impl Backend {
    #[inline]
    fn current_db(&self) -> &Db {
        &self.engine().state().dbs[self.standing().db]
    }

    #[inline]
    fn live(&self, key: &[u8]) -> Option<(&Db, Id)> {
        let db = self.current_db();
        db.peek(key).filter(|id| !db.is_expired(*id, self.now())).map(|id| (db, id))
    }

    pub fn key_count(&self) -> usize {
        if let Some(remote) = self.remote() {
            return remote.key_count();
        }
        self.current_db().len()
    }

    /// `None` if there is no such key.
    pub fn type_of(&self, key: &[u8]) -> Option<Type> {
        if let Some(remote) = self.remote() {
            return remote.type_of(key);
        }
        self.live(key).map(|(db, id)| db.value(id).kind())
    }

    /// The bytes of a string, or the elements of a collection.
    pub fn size_of(&self, key: &[u8]) -> Option<usize> {
        if let Some(remote) = self.remote() {
            return remote.size_of(key);
        }
        self.live(key).map(|(db, id)| db.value(id).size())
    }

    /// In milliseconds. `None` if the key has no TTL.
    #[inline]
    pub fn ttl_of(&self, key: &[u8]) -> Option<i64> {
        if let Some(remote) = self.remote() {
            return remote.ttl_of(key);
        }
        if self.current_db().deadlines().is_empty() {
            return None;
        }
        self.live(key).and_then(|(db, id)| db.deadline(id)).map(|deadline| deadline - self.now())
    }

    /// A string, or a field of a hash, if it is short.
    pub fn short_value(&self, key: &[u8], field: Option<&[u8]>) -> Option<Bytes> {
        if let Some(remote) = self.remote() {
            return remote.short_value(key, field, SHORT_VALUE);
        }
        let (db, id) = self.live(key)?;
        let short = |text: &[u8]| (text.len() <= SHORT_VALUE).then(|| Bytes::new(text));
        match (db.value(id), field) {
            (ValueRef::Str(string), None) => short(&string.text()),
            (ValueRef::Hash(hash), Some(field)) => {
                let mut fields = hash.iter().take(limits::COACH_NAMES);
                fields.find(|each| each.name.with_text(|name| name == field))?.value.with_text(short)
            }
            _ => None,
        }
    }

    pub fn lowest_score(&self, key: &[u8]) -> Option<f64> {
        if let Some(remote) = self.remote() {
            return remote.lowest_score(key);
        }
        let (db, id) = self.live(key)?;
        let ValueRef::ZSet(zset) = db.value(id) else { return None };
        zset.iter().next().map(|(_, score)| score)
    }

    /// Some fields of a hash, or some members of a set, or of a sorted set with their scores.
    pub fn some_members(&self, key: &[u8]) -> Vec<(Bytes, Option<f64>)> {
        if let Some(remote) = self.remote() {
            return remote.some_members(key);
        }
        let members: Box<dyn Iterator<Item = _>> = match self.live(key).map(|(db, id)| db.value(id)) {
            Some(ValueRef::Hash(hash)) => {
                Box::new(hash.iter().map(|field| (field.name.with_text(Bytes::new), None)))
            }
            Some(ValueRef::Set(set)) => {
                Box::new(set.iter().map(|member| (member.with_text(Bytes::new), None)))
            }
            Some(ValueRef::ZSet(zset)) => Box::new(zset.iter().map(|(member, score)| (member, Some(score)))),
            _ => return Vec::new(),
        };
        members.take(limits::COACH_NAMES).collect()
    }

    /// The keys that `is_like` accepts: of all keys if they are few, and else of these `guesses`.
    pub fn keys_like(
        &self,
        is_like: impl Fn(&[u8]) -> bool,
        guesses: impl Iterator<Item = Bytes>,
    ) -> Vec<Bytes> {
        if let Some(remote) = self.remote() {
            return remote.few_keys().into_iter().filter(|key| is_like(key)).collect();
        }
        let db = self.current_db();
        let ids: Vec<Id> = match db.len() <= limits::COACH_NAMES {
            true => db.objects().some(db.len(), |_| true).filter(|id| is_like(db.key(*id))).collect(),
            false => guesses
                .take(limits::COACH_NAMES)
                .filter_map(|key| db.peek(&key).filter(|_| is_like(&key)))
                .collect(),
        };
        ids.into_iter().filter(|id| !db.is_expired(*id, self.now())).map(|id| db.key(id).into()).collect()
    }
}
