//! A key that exists, with what is known of it: all that the drawing of a value is given.

use super::kit::Scene;
use crate::inspect::{KeyName, Marks, Story};
use crate::value::{Type, ValueRef};
use crate::view::units;

pub struct Held<'a> {
    pub name: &'a KeyName,
    pub value: ValueRef<'a>,
    pub marks: &'a Marks,
    pub story: Option<&'a Story>,
    /// The time to its deadline, in words.
    pub time_left: Option<String>,
}

/// The columns for a key's name in a title, which leave room for its type and encoding.
pub fn name_columns(scene: &Scene) -> usize {
    scene.width().saturating_sub(22).max(scene.width() / 3)
}

/// `3 fields`, `12 bytes`.
pub fn size(scene: &Scene, value: ValueRef) -> String {
    length(scene, value.kind(), value.size())
}

pub fn length(scene: &Scene, kind: Type, length: usize) -> String {
    units::counted(length, |size| match kind {
        Type::String => scene.lang.n_bytes(size),
        Type::Hash => scene.lang.n_fields(size),
        Type::Set | Type::ZSet => scene.lang.n_members(size),
        Type::Stream => scene.lang.n_entries(size),
        Type::List | Type::Bloom | Type::Cuckoo => scene.lang.n_items(size),
    })
}
