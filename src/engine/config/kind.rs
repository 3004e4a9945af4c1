//! What a setting accepts, and the one spelling in which it is kept.

use crate::base::{Bytes, number};

/// Why a value was refused, in Redis's words.
pub type Complaint = String;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    YesNo,
    Int(i64, i64),
    /// Bytes, which may be given with a unit: `4kb`.
    Memory(u64, u64),
    /// One of these words, which are separated by `, `.
    OneOf(&'static str),
    /// Any number of such words.
    SomeOf(&'static str),
    Text,
    Other(fn(&[u8]) -> Result<Bytes, Complaint>),
}

impl Kind {
    /// The value as CONFIG GET will show it.
    pub(super) fn normalise(self, text: &[u8]) -> Result<Bytes, Complaint> {
        let between = |min: i128, max: i128, number: i128| match (min..=max).contains(&number) {
            true => Ok(Bytes::decimal(number)),
            false => Err(format!("argument must be between {min} and {max} inclusive")),
        };
        match self {
            Self::YesNo => Ok(choose("yes, no", text).map_err(|_| "argument must be 'yes' or 'no'")?.into()),
            Self::Int(min, max) => {
                let number = number::parse_int(text).ok_or("argument couldn't be parsed into an integer")?;
                between(min.into(), max.into(), number.into())
            }
            Self::Memory(min, max) => {
                between(min.into(), max.into(), memory(text).ok_or("argument must be a memory value")?.into())
            }
            Self::OneOf(choices) => Ok(choose(choices, text)?.into()),
            Self::SomeOf(choices) => {
                let chosen = words(text).map(|word| choose(choices, word)).collect::<Result<Vec<_>, _>>()?;
                let in_order: Vec<_> = choices.split(", ").filter(|word| chosen.contains(word)).collect();
                Ok(in_order.join(" ").into())
            }
            Self::Text => Ok(text.into()),
            Self::Other(normalise) => normalise(text),
        }
    }
}

pub(super) fn choose(choices: &'static str, text: &[u8]) -> Result<&'static str, Complaint> {
    let found = choices.split(", ").find(|choice| text.eq_ignore_ascii_case(choice.as_bytes()));
    found.ok_or_else(|| format!("argument(s) must be one of the following: {choices}"))
}

pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| *byte == b' ')
}

/// Reads `100`, `1k` (1000) or `1kb` (1024), and likewise `m`, `mb`, `g` and `gb`.
pub fn memory(text: &[u8]) -> Option<u64> {
    let (digits, unit) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let unit: u64 = match &unit.to_ascii_lowercase()[..] {
        b"" | b"b" => 1,
        b"k" => 1000,
        b"kb" => 1 << 10,
        b"m" => 1_000_000,
        b"mb" => 1 << 20,
        b"g" => 1_000_000_000,
        b"gb" => 1 << 30,
        _ => return None,
    };
    let add_digit = |count: u64, digit: &u8| count.saturating_mul(10).saturating_add((digit - b'0').into());
    Some(digits.iter().fold(0, add_digit).saturating_mul(unit))
}

/// `save`: pairs of seconds and changes.
pub(super) fn save_points(text: &[u8]) -> Result<Bytes, Complaint> {
    let numbers: Option<Vec<i64>> = words(text).map(number::parse_int).collect();
    let is_point = |pair: &[i64]| matches!(pair, [(1..), (0..)]);
    let valid = text.is_empty() || numbers.is_some_and(|numbers| numbers.chunks(2).all(is_point));
    if valid { Ok(text.into()) } else { Err("Invalid save parameters".into()) }
}

pub(super) fn memory_or_percent(text: &[u8]) -> Result<Bytes, Complaint> {
    match text.strip_suffix(b"%").and_then(number::parse_int) {
        Some(0..=100) => Ok(text.into()),
        Some(101..) => Err("percentage argument must be less or equal to 100".into()),
        _ => Ok(Bytes::decimal(memory(text).ok_or("argument must be a memory or percent value")?)),
    }
}

/// A field of [`Config`](super::Config) that a setting is kept in.
pub(super) trait Stored {
    fn show(&self) -> Bytes;

    /// Takes a value that its setting's [`Kind`] has passed.
    fn store(&mut self, text: &[u8]) -> Result<(), Complaint>;
}

macro_rules! stored_numbers {
    ($($number:ty),*) => {$(
        impl Stored for $number {
            fn show(&self) -> Bytes {
                Bytes::decimal(*self)
            }

            fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
                *self = String::from_utf8_lossy(text).parse().unwrap_or(Self::MAX);
                Ok(())
            }
        }
    )*};
}
stored_numbers!(u16, u32, usize, i64);

impl Stored for bool {
    fn show(&self) -> Bytes {
        if *self { "yes" } else { "no" }.into()
    }

    fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
        *self = text == b"yes";
        Ok(())
    }
}

impl Stored for Bytes {
    fn show(&self) -> Bytes {
        self.clone()
    }

    fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
        *self = text.into();
        Ok(())
    }
}
