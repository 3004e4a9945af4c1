//! What the coach and completion ask about the data, put to the server. None waits for long.

use std::cell::{Cell, RefCell};
use std::sync::mpsc;
use std::time::Instant;

use super::link::Trouble;
use super::probe::Probe;
use super::{Remote, sight, words};
use crate::base::{Bytes, number};
use crate::limits;
use crate::value::Type;

/// What has been learnt since the last command, so that it is asked once.
#[derive(Default)]
pub(super) struct Answers {
    types: RefCell<Vec<(Bytes, Option<Type>)>>,
    key_count: Cell<Option<usize>>,
    keys: RefCell<Option<Vec<Bytes>>>,
}

impl Remote {
    /// Whether a question has gone unanswered since the last call. Advice built on it could be wrong.
    pub fn take_doubt(&mut self) -> bool {
        self.answers = Answers::default();
        self.is_in_doubt.take()
    }

    fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Probe) -> Result<T, Trouble> + Send + 'static,
    ) -> Option<T> {
        if self.is_in_doubt.get() {
            return None;
        }
        let ((sender, answer), began) = (mpsc::channel(), Instant::now());
        let patience = limits::QUESTION_TIME + 4 * self.round_trip();
        self.watcher.queue(self.client(), move |probe| {
            if began.elapsed() < patience {
                let _ = sender.send(question(probe));
            }
        });
        let answer = answer.recv_timeout(patience).ok().and_then(Result::ok);
        self.is_in_doubt.set(answer.is_none());
        answer
    }

    /// As [`Self::ask`], for a question that reads a value, which only some servers let pass unnoticed.
    fn read<T: Send + 'static>(
        &self,
        key: &[u8],
        question: impl FnOnce(&mut Probe, &Bytes) -> Result<Option<T>, Trouble> + Send + 'static,
    ) -> Option<T> {
        let key = Bytes::new(key);
        self.ask(move |probe| match probe.is_gentle(&key)? {
            true => question(probe, &key),
            false => Err(Trouble::Refused),
        })?
    }

    pub fn key_count(&self) -> usize {
        let count = &self.answers.key_count;
        count.set(count.get().or_else(|| self.ask(Probe::key_count)));
        count.get().unwrap_or(0)
    }

    pub fn type_of(&self, key: &[u8]) -> Option<Type> {
        if let Some((_, kind)) = self.answers.types.borrow().iter().find(|(known, _)| **known == *key) {
            return *kind;
        }
        let name = Bytes::new(key);
        let reply = self.ask(move |probe| probe.ask_one_about(&name, &[b"TYPE", &name]))?;
        let word = words::bytes(&reply).unwrap_or_default();
        let kind = Type::named(&word);
        self.is_in_doubt.set(kind.is_none() && *word != *b"none");
        self.answers.types.borrow_mut().push((key.into(), kind));
        kind
    }

    pub fn size_of(&self, key: &[u8]) -> Option<usize> {
        let command = sight::length_command(self.type_of(key)?.name())?;
        self.read(key, |probe, key| Ok(words::amount(&probe.ask_one_about(key, &[command, key])?)))
    }

    pub fn ttl_of(&self, key: &[u8]) -> Option<i64> {
        let key = Bytes::new(key);
        words::amount(&self.ask(move |probe| probe.ask_one_about(&key, &[b"PTTL", &key]))?)
            .map(|ttl| ttl as i64)
    }

    pub fn short_value(&self, key: &[u8], field: Option<&[u8]>, longest: usize) -> Option<Bytes> {
        self.type_of(key).filter(|kind| *kind == if field.is_some() { Type::Hash } else { Type::String })?;
        let field: Vec<Bytes> = field.map(Bytes::new).into_iter().collect();
        self.read(key, move |probe, key| {
            let [measure, fetch] = if field.is_empty() { ["STRLEN", "GET"] } else { ["HSTRLEN", "HGET"] };
            let mut call = |name: &str| {
                probe.ask_one_about(key, &[&[name.as_bytes(), key], &words::borrowed(&field)[..]].concat())
            };
            let is_short = words::amount(&call(measure)?).is_some_and(|length| length <= longest);
            Ok(if is_short { words::bytes(&call(fetch)?) } else { None })
        })
    }

    pub fn lowest_score(&self, key: &[u8]) -> Option<f64> {
        self.type_of(key).filter(|kind| *kind == Type::ZSet)?;
        number::parse_double(&self.elements(key)?.into_iter().next()?.1?)
    }

    pub fn some_members(&self, key: &[u8]) -> Vec<(Bytes, Option<f64>)> {
        let kind = self.type_of(key).filter(|kind| matches!(kind, Type::Hash | Type::Set | Type::ZSet));
        let score =
            |beside: Option<Bytes>| number::parse_double(&beside.filter(|_| kind == Some(Type::ZSet))?);
        let members = kind.and_then(|_| self.elements(key)).into_iter().flatten();
        members.map(|(name, beside)| (name, score(beside))).collect()
    }

    fn elements(&self, key: &[u8]) -> Option<Vec<(Bytes, Option<Bytes>)>> {
        self.read(key, |probe, key| Ok(sight::key(probe, key, false)?.and_then(|key| key.contents.ok())))
    }

    /// All keys if they are few, and otherwise none.
    pub fn few_keys(&self) -> Vec<Bytes> {
        let all = || (self.key_count() <= limits::COACH_NAMES).then(|| self.scan(b"*".into())).flatten();
        self.answers.keys.borrow_mut().get_or_insert_with(|| all().unwrap_or_default()).clone()
    }

    pub fn keys_starting(&self, prefix: &[u8]) -> Vec<Bytes> {
        let pattern = prefix.iter().flat_map(|byte| [b'\\', *byte]).chain(*b"*").collect();
        let was_in_doubt = self.is_in_doubt.take();
        let keys = self.scan(pattern).unwrap_or_default();
        self.is_in_doubt.set(was_in_doubt);
        keys
    }

    fn scan(&self, pattern: Vec<u8>) -> Option<Vec<Bytes>> {
        let found = self.ask(move |probe| probe.some_keys(&pattern, limits::COMPLETION_REMOTE_KEYS))?;
        Some(found.into_iter().flat_map(|(_, keys)| keys).collect())
    }
}
