//! Which drawing serves which value, through which lens.

use ratatui::text::Line;

use super::dict::{Entry, Table};
use super::held::Held;
use super::hyperloglog::Counter;
use super::kit::{Scene, Sheet};
use super::records::{Records, Shape};
use super::{
    Lens, bitop, bits, bloom, cuckoo, encoding, entries, geo, intset, listpack, listpack_bytes, overlap,
    quicklist, skiplist, stream, string, ziplist_bytes,
};
use crate::base::number;
use crate::encoding::arena::Id;
use crate::encoding::dict::Dict;
use crate::encoding::packed::{Packed, Packing};
use crate::inspect::combines;
use crate::inspect::operands::Operation;
use crate::value::zset::Layout;
use crate::value::{Encoding, Hash, List, Set, Spot, ValueRef};
use crate::view::theme;

/// The lenses that suit a value.
pub struct Views {
    /// From far to near.
    pub lenses: Vec<Lens>,
    pub usual: Lens,
    /// What to show below the usual one, given room.
    pub companion: Option<Lens>,
}

pub fn views(scene: &Scene, held: &Held, asked: Option<Lens>) -> Views {
    use Lens::*;
    let used_as = held.story.and_then(|story| story.used_as);
    let (lenses, usual, companion): (&[Lens], _, _) = match held.value {
        ValueRef::Str(text) if Counter::of(text).is_some() => {
            (&[Histogram, Registers, Structure, Bytes, Bits], Registers, Some(Histogram))
        }
        ValueRef::Str(_) if used_as == Some("bitmap") => (&[Structure, Bytes, Bits], Bits, Some(Structure)),
        ValueRef::Str(_) => (&[Structure, Bytes, Bits], Structure, Some(Bytes)),
        ValueRef::Hash(Hash::Table(_)) | ValueRef::Set(Set::Table(_)) => (&[Structure], Structure, None),
        ValueRef::Stream(_) | ValueRef::Bloom(_) | ValueRef::Cuckoo(_) => (&[Structure], Structure, None),
        ValueRef::Set(_) => (&[Structure, Bytes], Structure, Some(Bytes)),
        ValueRef::ZSet(zset) if matches!(zset.layout(), Layout::Skiplist(_)) => (
            &[Entries, Structure, Dict],
            if held.marks.scan.is_some() { Dict } else { Structure },
            Some(Dict),
        ),
        ValueRef::Hash(_) | ValueRef::List(_) | ValueRef::ZSet(_) => {
            (&[Entries, Structure, Bytes], Structure, Some(Bytes))
        }
    };
    // What the value was last used for comes before how it is stored.
    let is_geo = matches!(held.value, ValueRef::ZSet(_)) && (used_as == Some("geo") || asked == Some(Geo));
    let operands = Operation::involving(scene.state, scene.journal, held.name).map(|_| Operands);
    // A look at one member or one bit of a result is about that, and no longer about how it was made.
    let is_about_a_part = match held.marks.anchor() {
        Some(Spot::Bits(_)) => held.marks.anchor_bit().is_some(),
        spot => matches!(spot, Some(Spot::Member(_))) || held.marks.scan.is_some(),
    };
    let command = held.marks.command.as_ref();
    let has_moved_on = command.is_none_or(|(command, _)| is_about_a_part && !combines(command));
    match operands.or(is_geo.then_some(Geo)) {
        Some(Operands) if has_moved_on => {
            Views { lenses: [&[Operands], lenses].concat(), usual, companion: Some(Operands) }
        }
        Some(meaning) => {
            Views { lenses: [&[meaning], lenses].concat(), usual: meaning, companion: Some(usual) }
        }
        None => Views { lenses: lenses.into(), usual, companion: companion.filter(|lens| *lens != usual) },
    }
}

pub fn picture(scene: &Scene, held: &Held, lens: Lens, mut sheet: Sheet) -> Vec<Line<'static>> {
    let marks = held.marks;
    if let Some(operation) =
        Operation::involving(scene.state, scene.journal, held.name).filter(|_| lens == Lens::Operands)
    {
        return match held.value {
            ValueRef::Str(result) => bitop::draw(scene, held, &operation, &result.text(), sheet),
            _ => overlap::draw(scene, &operation, sheet),
        };
    }
    let packed = |packed: &Packed, shape, sheet| {
        let records = Records { packed, shape, marks };
        match (lens, held.value) {
            (Lens::Bytes, _) if packed.packing() == Packing::Ziplist => {
                ziplist_bytes::draw(scene, records, sheet)
            }
            (Lens::Bytes, _) => listpack_bytes::draw(scene, records, sheet),
            (Lens::Entries, ValueRef::Hash(hash)) => entries::draw_hash(scene, hash, records, sheet),
            _ => listpack::draw(scene, records, sheet),
        }
    };
    match (held.value, lens) {
        (ValueRef::Str(text), Lens::Bits) => bits::draw(scene, held, &text.text(), sheet),
        (ValueRef::Str(text), Lens::Bytes) => string::draw_bytes(scene, held, text, sheet),
        (ValueRef::Str(text), _) => match (Counter::of(text), lens) {
            (Some(counter), Lens::Registers) => counter.draw(scene, held, sheet),
            (Some(counter), Lens::Histogram) => counter.draw_histogram(scene, held, sheet),
            _ => string::draw(scene, held, text, sheet),
        },

        (ValueRef::Hash(Hash::Listpack(fields)), _) => packed(fields, Shape::Hash, sheet),
        (ValueRef::Hash(Hash::ListpackEx(fields)), _) => packed(fields, Shape::HashWithDeadlines, sheet),
        (ValueRef::Hash(Hash::Table(table)), _) => {
            if let Some((deadline, id)) = table.deadlines().earliest() {
                let name = scene.shown(&table.dict()[id].name, scene.width() / 3);
                sheet.keep(4);
                sheet.say(
                    &scene.lang.next_field_to_expire(table.deadlines().len(), name, scene.time_to(deadline)),
                    theme::ACCENT,
                );
            }
            let entry = |id| {
                let field = &table.dict()[id];
                let ttl = table.deadlines().get(id).map(|deadline| format!(" ({})", scene.time_to(deadline)));
                let detail = scene.shown(&field.value, scene.width() / 4) + &ttl.unwrap_or_default();
                Entry { name: &field.name, detail, mark: marks.member(&field.name) }
            };
            buckets(scene, held, table.dict(), &entry, sheet)
        }

        (ValueRef::List(list), Lens::Entries) => entries::draw_list(scene, held, list, sheet),
        (ValueRef::List(List::Listpack(items)), _) => packed(items, Shape::List(0), sheet),
        (ValueRef::List(List::Quicklist(chain)), Lens::Bytes) => {
            let (node, start) = quicklist::anchor(marks, chain);
            if chain.nodes()[node].is_plain() {
                sheet.say(scene.lang.about_plain_node(), theme::PLAIN);
                return sheet.finish(Vec::new());
            }
            let encoding = Encoding::from(chain.packing()).name();
            sheet.headline(scene.row().plain(scene.lang.packed_node(encoding, node)));
            packed(chain.nodes()[node].packed(), Shape::List(start), sheet)
        }
        (ValueRef::List(List::Quicklist(chain)), _) => quicklist::draw(scene, held, chain, sheet),

        (ValueRef::Set(Set::Intset(ints)), Lens::Bytes) => intset::draw_bytes(scene, held, ints, sheet),
        (ValueRef::Set(Set::Intset(ints)), _) => intset::draw(scene, held, ints, sheet),
        (ValueRef::Set(Set::Listpack(members)), _) => packed(members, Shape::Set, sheet),
        (ValueRef::Set(Set::Table(table)), _) => {
            let dict = table.dict();
            let entry = |id| Entry { name: &dict[id], detail: String::new(), mark: marks.member(&dict[id]) };
            buckets(scene, held, dict, &entry, sheet)
        }

        (ValueRef::Stream(log), _) => stream::draw(scene, held, log, sheet),
        (ValueRef::Bloom(filter), _) => bloom::draw(scene, held, filter, sheet),
        (ValueRef::Cuckoo(filter), _) => cuckoo::draw(scene, held, filter, sheet),

        (ValueRef::ZSet(zset), Lens::Geo) => geo::draw(scene, held, zset, sheet),
        (ValueRef::ZSet(zset), Lens::Entries) => entries::draw_zset(scene, held, zset, sheet),
        (ValueRef::ZSet(zset), _) => match zset.layout() {
            Layout::Listpack(members) => packed(members, Shape::ZSet, sheet),
            Layout::Skiplist(indexed) if lens == Lens::Dict => {
                let entry = |id| {
                    let node = &indexed.skiplist()[indexed.dict()[id]];
                    let detail = scene.shown(&number::format_double(node.score), 12);
                    Entry { name: &node.member, detail, mark: marks.member(&node.member) }
                };
                buckets(scene, held, indexed.dict(), &entry, sheet)
            }
            Layout::Skiplist(indexed) => skiplist::draw(scene, held, zset, indexed, sheet),
        },
    }
}

fn buckets<'a, T: Clone + Default>(
    scene: &Scene,
    held: &Held<'a>,
    dict: &'a Dict<T>,
    entry: &'a dyn Fn(Id) -> Entry<'a>,
    mut sheet: Sheet,
) -> Vec<Line<'static>> {
    let sought = if let Some(Spot::Member(member)) = held.marks.anchor() { Some(&**member) } else { None };
    sheet.keep(4);
    encoding::tell_removed(scene, held.marks, &mut sheet);
    Table { dict, sought, scan: held.marks.scan, entry }.draw(scene, sheet)
}
