//! Bloom and cuckoo filters in RDB form, as values of the RedisBloom module.
//!
//! A module's value starts with 64 bits that spell its type's name and version. Each field then has
//! a length in front that says what kind it is, so that a server without the module can check it.
//!
//! The fields are those of a filter's SCANDUMP header in another order. So a filter is read by
//! putting that header together, and is checked in the one place where headers are.

use std::borrow::Cow;

use super::{Damage, Fault, Reader, Writer};
use crate::value::bloom::{self, DEFAULT_EXPANSION};
use crate::value::filter::Filter;
use crate::value::{Bloom, Cuckoo, DataType, Type, Value};

const NAME_ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const VERSION_BITS: u32 = 10;
const VERSION: u64 = 4;

/// The kinds of field.
const END: u64 = 0;
const UNSIGNED: u64 = 2;
const DOUBLE: u64 = 4;
const STRING: u64 = 5;

fn id_of(kind: Type) -> u64 {
    let digit = |letter| NAME_ALPHABET.iter().position(|known| *known == letter).unwrap_or(0) as u64;
    kind.name().bytes().fold(0, |id, letter| id << 6 | digit(letter)) << VERSION_BITS | VERSION
}

/// The refusal of a module type that the lab lacks, by name.
pub fn unknown_module(id: u64) -> Fault {
    let letter = |place: u32| char::from(NAME_ALPHABET[(id >> (VERSION_BITS + 6 * place)) as usize & 63]);
    Fault::Module((0..9).rev().map(letter).collect())
}

pub fn write_bloom(filter: &Bloom, out: &mut Writer) {
    out.length(id_of(Type::Bloom));
    let expansion = filter.expansion().unwrap_or(DEFAULT_EXPANSION);
    write_numbers(
        &[filter.size() as u64, filter.layers().len() as u64, filter.options().into(), expansion.into()],
        out,
    );
    for (layer, cells) in filter.layers().iter().zip(filter.layer_bytes()) {
        write_numbers(&[layer.capacity], out);
        write_double(layer.error, out);
        write_numbers(&[layer.hashes.into()], out);
        write_double(bloom::bits_per_item(layer.error), out);
        write_numbers(&[layer.bits(), 0], out);
        write_cells(&cells, out);
        write_numbers(&[layer.items], out);
    }
    out.length(END);
}

pub fn write_cuckoo(filter: &Cuckoo, out: &mut Writer) {
    out.length(id_of(Type::Cuckoo));
    // A chunk loaded over full cells empties them uncounted, and a count past the cells is not read back.
    let (shape, items) = (filter.shape(), filter.size().min(filter.cell_bytes()));
    write_numbers(&[filter.layer_count(), filter.bucket_count(0), items].map(|count| count as u64), out);
    write_numbers(
        &[filter.deletes(), shape.bucket_size.into(), shape.max_kicks.into(), shape.expansion.into()],
        out,
    );
    for (layer, cells) in filter.layer_bytes().enumerate() {
        write_numbers(&[filter.bucket_count(layer) as u64], out);
        write_cells(&cells, out);
    }
    out.length(END);
}

fn write_numbers(numbers: &[u64], out: &mut Writer) {
    numbers.iter().flat_map(|number| [UNSIGNED, *number]).for_each(|length| out.length(length));
}

fn write_double(number: f64, out: &mut Writer) {
    out.length(DOUBLE);
    out.raw(&number.to_le_bytes());
}

fn write_cells(cells: &[u8], out: &mut Writer) {
    out.length(STRING);
    out.string(cells);
}

pub fn read(input: &mut Reader) -> Result<Value, Damage> {
    let (at, id) = (input.offset(), input.length()?);
    let kind = [Type::Bloom, Type::Cuckoo].into_iter().find(|kind| id_of(*kind) == id);
    let kind = kind.ok_or_else(|| unknown_module(id).at(at))?;
    let mut fields = Fields { input, kind };
    let value = if kind == Type::Bloom {
        fields.bloom()?.map(Value::from)
    } else {
        fields.cuckoo()?.map(Value::from)
    };
    fields.expect(END)?;
    value.ok_or(Fault::Malformed(kind.name()).at(at))
}

struct Fields<'r, 'a> {
    input: &'r mut Reader<'a>,
    kind: Type,
}

impl<'a> Fields<'_, 'a> {
    fn bloom(&mut self) -> Result<Option<Bloom>, Damage> {
        let (items, count) = (self.number::<u64>()?, self.number::<u32>()?);
        let shape = [count, self.number()?, self.number()?].map(u32::to_le_bytes);
        let (mut header, mut layers) = ([&items.to_le_bytes(), shape.as_flattened()].concat(), Vec::new());
        for _ in 0..count {
            let (capacity, error) = (self.number::<u64>()?, self.double()?);
            let (hashes, bits_per_item) = (self.number::<u32>()?, self.double()?);
            let (bits, rounding, cells, items) =
                (self.number()?, self.number::<u8>()?, self.cells()?, self.number()?);
            header.extend([cells.len() as u64, bits, items].map(u64::to_le_bytes).as_flattened());
            header.extend(
                [&error[..], &bits_per_item, &hashes.to_le_bytes(), &capacity.to_le_bytes(), &[rounding]]
                    .concat(),
            );
            layers.push(cells);
        }
        Ok(Bloom::from_parts(&header, &layers))
    }

    fn cuckoo(&mut self) -> Result<Option<Cuckoo>, Damage> {
        let (count, buckets, items, deletes) =
            (self.number()?, self.number()?, self.number()?, self.number()?);
        let shape = [self.number()?, self.number()?, self.number()?].map(u16::to_le_bytes);
        let header =
            [[items, buckets, deletes, count].map(u64::to_le_bytes).as_flattened(), shape.as_flattened()]
                .concat();
        let layers: Vec<_> =
            (0..count).map(|_| self.number::<u64>().and_then(|_| self.cells())).collect::<Result<_, _>>()?;
        Ok(Cuckoo::from_parts(&header, &layers))
    }

    fn expect(&mut self, field: u64) -> Result<(), Damage> {
        let at = self.input.offset();
        (self.input.length()? == field).then_some(()).ok_or(Fault::Malformed(self.kind.name()).at(at))
    }

    fn number<T: TryFrom<u64>>(&mut self) -> Result<T, Damage> {
        self.expect(UNSIGNED)?;
        let at = self.input.offset();
        self.input.length()?.try_into().or(Err(Fault::Malformed(self.kind.name()).at(at)))
    }

    fn double(&mut self) -> Result<[u8; 8], Damage> {
        self.expect(DOUBLE)?;
        self.input.array()
    }

    fn cells(&mut self) -> Result<Cow<'a, [u8]>, Damage> {
        self.expect(STRING)?;
        self.input.string()
    }
}
