//! The ways to look at one value.

use super::kit::{Scene, Viewport};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lens {
    /// The keys that the last command combined.
    Operands,
    /// A sorted set's members as places.
    Geo,
    /// How many registers of a HyperLogLog hold each value.
    Histogram,
    Registers,
    /// The structure of its encoding.
    Structure,
    /// The elements in order, one a line.
    Entries,
    /// The hash table beside a skiplist.
    Dict,
    Bytes,
    Bits,
}

impl Lens {
    /// The words for `:view KEY as WORD`.
    pub const NAMED: [(&str, Self); 9] = [
        ("operands", Self::Operands),
        ("geo", Self::Geo),
        ("histogram", Self::Histogram),
        ("registers", Self::Registers),
        ("structure", Self::Structure),
        ("entries", Self::Entries),
        ("dict", Self::Dict),
        ("bytes", Self::Bytes),
        ("bits", Self::Bits),
    ];

    pub fn named(word: &[u8]) -> Option<Self> {
        Self::NAMED.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes())).map(|(_, lens)| *lens)
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// The lens that the zoom reaches from this one, among `lenses` ordered from far to near.
    pub(super) fn zoomed(self, scene: &Scene, lenses: &[Self]) -> Self {
        let home = lenses.iter().position(|lens| *lens == self).unwrap_or(0);
        let reached = home.saturating_add_signed(scene.viewport.zoom).min(lenses.len() - 1);
        if scene.steered {
            let feedback = scene.feedback;
            feedback
                .viewport
                .set(Viewport { zoom: reached as isize - home as isize, ..feedback.viewport.get() });
            feedback.zooms.set(lenses.len() > 1);
        }
        lenses[reached]
    }
}
