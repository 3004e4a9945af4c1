//! What all data types have in common.

use super::{Value, ValueRef};
use crate::encoding::packed::Packing;

/// What TYPE answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    String,
    List,
    Set,
    Hash,
    ZSet,
    Stream,
    Bloom,
    Cuckoo,
}

impl Type {
    pub const ALL: [Self; 8] = [
        Self::String,
        Self::List,
        Self::Set,
        Self::Hash,
        Self::ZSet,
        Self::Stream,
        Self::Bloom,
        Self::Cuckoo,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::String => "string",
            Self::List => "list",
            Self::Set => "set",
            Self::Hash => "hash",
            Self::ZSet => "zset",
            Self::Stream => "stream",
            Self::Bloom => "MBbloom--",
            Self::Cuckoo => "MBbloomCF",
        }
    }

    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| name.eq_ignore_ascii_case(kind.name().as_bytes()))
    }
}

/// What OBJECT ENCODING answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Int,
    Embstr,
    Raw,
    Listpack,
    ListpackEx,
    Ziplist,
    Quicklist,
    Intset,
    Hashtable,
    Skiplist,
    Stream,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Int => "int",
            Self::Embstr => "embstr",
            Self::Raw => "raw",
            Self::Listpack => "listpack",
            Self::ListpackEx => "listpackex",
            Self::Ziplist => "ziplist",
            Self::Quicklist => "quicklist",
            Self::Intset => "intset",
            Self::Hashtable => "hashtable",
            Self::Skiplist => "skiplist",
            Self::Stream => "stream",
        }
    }

    pub fn is_one_allocation(self) -> bool {
        matches!(self, Self::Raw | Self::Listpack | Self::ListpackEx | Self::Ziplist | Self::Intset)
    }
}

impl From<Packing> for Encoding {
    #[inline]
    fn from(packing: Packing) -> Self {
        match packing {
            Packing::Listpack => Self::Listpack,
            Packing::Ziplist => Self::Ziplist,
        }
    }
}

/// The facts that the keyspace needs of any value. Each takes constant time.
pub trait DataType {
    fn encoding(&self) -> Encoding;

    /// The number of elements, or of bytes in a string.
    fn size(&self) -> usize;

    /// Whether the key should go. A collection goes with its last element.
    fn is_spent(&self) -> bool {
        self.size() == 0
    }

    /// What MEMORY USAGE counts for the value, beyond the object that holds its key.
    fn memory_usage(&self) -> usize;
}

/// Lets a command ask for a value by its Rust type.
pub trait Variant: Into<Value> + 'static {
    const TYPE: Type;
    type Ref<'a>: Copy;

    fn from_ref(value: ValueRef<'_>) -> Option<Self::Ref<'_>>;
    fn to_value(view: Self::Ref<'_>) -> ValueRef<'_>;
    fn as_value(&self) -> ValueRef<'_>;
    fn from_mut(value: &mut Value) -> Option<&mut Self>;
}
