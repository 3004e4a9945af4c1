//! A fingerprint of the data that is the same in every encoding, and equals Redis's DEBUG DIGEST.
//!
//! Parts whose order matters are mixed in one after another. Those whose order does not, such as
//! the members of a set, are combined with XOR.

use sha1_smol::Sha1;

use super::Db;
use crate::base::number::format_shortest;
use crate::base::{Interrupted, Meter};
use crate::encoding::arena::Id;
use crate::value::stream::StreamId;
use crate::value::{Type, ValueRef};

#[derive(Default, PartialEq, Eq)]
pub struct Digest([u8; 20]);

impl Digest {
    pub fn of_value(db: &Db, id: Id) -> Self {
        let mut digest = Self::default();
        digest.add_value(db, id);
        digest
    }

    pub fn of_everything(dbs: &[Db], meter: &Meter) -> Result<Self, Interrupted> {
        let mut digest = Self::default();
        for (index, db) in (0u32..).zip(dbs).filter(|(_, db)| !db.is_empty()) {
            digest.mix(&index.to_be_bytes());
            for (id, _) in db.objects().iter() {
                meter.poll(1 + db.value(id).size())?;
                digest.xor_with(|key| {
                    key.mix(db.key(id));
                    key.add_value(db, id);
                });
            }
        }
        Ok(digest)
    }

    pub fn to_hex(&self) -> String {
        self.0.map(|byte| format!("{byte:02x}")).concat()
    }

    fn xor(&mut self, bytes: &[u8]) {
        self.0.iter_mut().zip(Sha1::from(bytes).digest().bytes()).for_each(|(own, other)| *own ^= other);
    }

    fn mix(&mut self, bytes: &[u8]) {
        self.xor(bytes);
        self.0 = Sha1::from(self.0).digest().bytes();
    }

    /// Adds a part that has parts of its own, in no order among its like.
    fn xor_with(&mut self, fill: impl FnOnce(&mut Self)) {
        let mut part = Self::default();
        fill(&mut part);
        self.xor(&part.0);
    }

    fn add_value(&mut self, db: &Db, id: Id) {
        let value = db.value(id);
        self.mix(&type_number(value.kind()).to_be_bytes());
        match value {
            ValueRef::Str(string) => self.mix(&string.text()),
            ValueRef::List(list) => list.iter().for_each(|item| item.with_text(|text| self.mix(text))),
            ValueRef::Set(set) => set.iter().for_each(|member| member.with_text(|text| self.xor(text))),
            ValueRef::ZSet(zset) => zset.iter().for_each(|(member, score)| {
                self.xor_with(|entry| {
                    [member, format_shortest(score)].iter().for_each(|text| entry.mix(text))
                });
            }),
            ValueRef::Hash(hash) => hash.iter().for_each(|field| {
                self.xor_with(|entry| {
                    [field.name, field.value].iter().for_each(|part| part.with_text(|text| entry.mix(text)));
                    field.deadline.iter().for_each(|_| entry.xor(b"!!hexpire!!"));
                });
            }),
            // Their module gives Redis nothing to digest.
            ValueRef::Bloom(_) | ValueRef::Cuckoo(_) => {}
            ValueRef::Stream(stream) => {
                for entry in stream.entries().range(StreamId::MIN, StreamId::MAX) {
                    self.mix(format!("{}.{}", entry.id.ms, entry.id.seq).as_bytes());
                    let parts = entry.fields().flat_map(<[_; 2]>::from);
                    parts.for_each(|part| part.with_text(|text| self.mix(text)));
                }
            }
        }
        if db.deadline(id).is_some() {
            self.xor(b"!!expire!!");
        }
    }
}

fn type_number(kind: Type) -> u32 {
    match kind {
        Type::String => 0,
        Type::List => 1,
        Type::Set => 2,
        Type::ZSet => 3,
        Type::Hash => 4,
        Type::Bloom | Type::Cuckoo => 5,
        Type::Stream => 6,
    }
}
