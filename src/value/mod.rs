//! The data types, built on the encodings, and the rules by which they convert.
//!
//! Each type hides which encoding it is in, so a command is written once for all of them.

pub mod bloom;
pub mod cuckoo;
mod draw;
mod env;
mod event;
pub mod filter;
pub mod hash;
pub mod hyperloglog;
mod kind;
pub mod list;
pub mod set;
pub mod stream;
pub mod string;
mod thresholds;
pub mod zset;

pub use bloom::Bloom;
pub use cuckoo::Cuckoo;
pub use draw::Draw;
pub use env::Env;
#[cfg(test)]
pub use env::TestEnv;
pub use event::{Cause, Spot, ValueEvent};
pub use hash::Hash;
pub use kind::{DataType, Encoding, Type, Variant};
pub use list::List;
pub use set::Set;
pub use stream::Stream;
pub use string::{Str, StrRef};
pub use thresholds::{Limit, Release, Thresholds};
pub use zset::ZSet;

use crate::encoding::packed::{Element, Packed, Position};

/// Declares [`Value`] and [`ValueRef`], with one variant for each type.
macro_rules! data_types {
    ($($variant:ident),* $(,)?) => {
        /// What a key holds.
        #[derive(Clone, Debug)]
        pub enum Value {
            Str(Str),
            $($variant($variant),)*
        }

        /// A view of what a key holds. A short string has no [`Value`] to point to, since it is
        /// stored inside its key's object.
        #[derive(Clone, Copy, Debug)]
        pub enum ValueRef<'a> {
            Str(StrRef<'a>),
            $($variant(&'a $variant),)*
        }

        impl Value {
            #[inline]
            pub fn view(&self) -> ValueRef<'_> {
                match self {
                    Self::Str(string) => ValueRef::Str(string.view()),
                    $(Self::$variant(value) => ValueRef::$variant(value),)*
                }
            }
        }

        impl ValueRef<'_> {
            #[inline]
            pub fn kind(self) -> Type {
                match self {
                    Self::Str(_) => Type::String,
                    $(Self::$variant(_) => $variant::TYPE,)*
                }
            }

            // Where the type is known, this leaves no match and no call through a pointer.
            #[inline(always)]
            fn facts(&self) -> &dyn DataType {
                match self {
                    Self::Str(string) => string,
                    $(Self::$variant(value) => *value,)*
                }
            }
        }

        $(data_types!(@variant $variant, &'a $variant, Type::$variant, std::convert::identity);)*
        data_types!(@variant Str, StrRef<'a>, Type::String, Str::view);
    };
    (@variant $variant:ident, $view:ty, $kind:expr, $lend:expr) => {
        #[allow(irrefutable_let_patterns)]
        impl Variant for $variant {
            const TYPE: Type = $kind;
            type Ref<'a> = $view;

            #[inline]
            fn from_ref(value: ValueRef<'_>) -> Option<Self::Ref<'_>> {
                if let ValueRef::$variant(inner) = value { Some(inner) } else { None }
            }

            #[inline]
            fn to_value(view: Self::Ref<'_>) -> ValueRef<'_> {
                ValueRef::$variant(view)
            }

            #[inline]
            fn as_value(&self) -> ValueRef<'_> {
                ValueRef::$variant($lend(self))
            }

            #[inline]
            fn from_mut(value: &mut Value) -> Option<&mut Self> {
                if let Value::$variant(inner) = value { Some(inner) } else { None }
            }
        }

        impl From<$variant> for Value {
            fn from(value: $variant) -> Self {
                Self::$variant(value)
            }
        }
    };
}

// A variant, its struct and its `Type` share one name.
#[rustfmt::skip]
data_types! {
    Hash,
    List,
    Set,
    ZSet,
    Stream,
    Bloom,
    Cuckoo,
}

impl ValueRef<'_> {
    #[inline(always)]
    pub fn encoding(self) -> Encoding {
        self.facts().encoding()
    }

    /// See [`DataType::size`].
    pub fn size(self) -> usize {
        self.facts().size()
    }

    /// See [`DataType::is_spent`].
    #[inline(always)]
    pub fn is_spent(self) -> bool {
        self.facts().is_spent()
    }

    /// See [`DataType::memory_usage`].
    #[inline(always)]
    pub fn memory_usage(self) -> usize {
        self.facts().memory_usage()
    }

    /// What the value counts for against `maxmemory`. MEMORY USAGE reports the bytes that a packed
    /// value uses, but the allocator has rounded them up.
    #[inline(always)]
    pub fn allocated(self) -> usize {
        let usage = self.memory_usage();
        if self.encoding().is_one_allocation() { crate::encoding::jemalloc::size_class(usage) } else { usage }
    }
}

/// Puts the same contents in another form in a value's place, and reports any change of encoding.
fn convert<T: DataType>(value: &mut T, converted: T, cause: Cause, env: &mut Env) {
    let (from, to) = (value.encoding(), converted.encoding());
    if from != to {
        env.trace.note(|| ValueEvent::Converted { from, to, cause });
    }
    *value = converted;
}

/// Reports a cascading update. One neighbour that grows is not yet one.
#[inline]
fn note_cascade(entries: usize, env: &mut Env) {
    if entries > 1 {
        env.meter.elements(entries);
        env.trace.note(|| ValueEvent::Cascaded { entries });
    }
}

/// Finds the record of `stride` entries that starts with `name`, and counts the walk as work.
#[inline]
fn find_record(packed: &Packed, name: &[u8], stride: usize, env: &Env) -> Option<Position> {
    let found = packed.find(Element::of(name), stride);
    env.meter.elements(found.map_or(packed.len() / stride, |(record, _)| record + 1));
    found.map(|(_, at)| at)
}
