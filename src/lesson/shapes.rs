//! The parts of a lesson that can be written in more than one shape.
//!
//! serde's `untagged` would do this too, but its errors lose the line and the cause.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::text::Lang;

/// Words for the learner: one text for everybody, or one for each language.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(transform = or_scalar))]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Text {
    pub en: Option<String>,
    pub zh: Option<String>,
}

impl Text {
    /// In that language, or else in the one that there is.
    pub fn in_lang(&self, lang: Lang) -> &str {
        let (wanted, other) = match lang {
            Lang::En => (&self.en, &self.zh),
            Lang::Zh => (&self.zh, &self.en),
        };
        wanted.as_ref().or(other.as_ref()).map_or("", |text| text.trim())
    }

    pub fn in_each_lang(&self) -> impl Iterator<Item = &str> {
        self.en.iter().chain(&self.zh).map(String::as_str)
    }
}

/// One line, a block of lines, or a list of them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(transform = or_scalar))]
pub struct Lines(Vec<String>);

impl Lines {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.0.iter().map(|line| line.trim())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub(super) trait Shaped: Sized {
    const EXPECTING: &str;

    fn from_scalar(text: String) -> Self;

    fn from_map<'de, D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::invalid_type(Unexpected::Map, &Self::EXPECTING))
    }

    fn from_list<'de, D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::invalid_type(Unexpected::Seq, &Self::EXPECTING))
    }
}

impl Shaped for Text {
    const EXPECTING: &str = "a text, or `en:` and `zh:`";

    fn from_scalar(text: String) -> Self {
        Self { en: Some(text.clone()), zh: Some(text) }
    }

    fn from_map<'de, D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        Self::deserialize(map)
    }
}

impl Shaped for Lines {
    const EXPECTING: &str = "a line, or a list of lines";

    fn from_scalar(text: String) -> Self {
        Self(text.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect())
    }

    fn from_list<'de, D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).map(Self)
    }
}

struct ShapeOf<T>(PhantomData<T>);

pub(super) fn by_shape<'de, T: Shaped, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_any(ShapeOf(PhantomData))
}

impl<'de, T: Shaped> Visitor<'de> for ShapeOf<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(T::EXPECTING)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        Ok(T::from_scalar(text.to_owned()))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<T, E> {
        Ok(T::from_scalar(flag.to_string()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        Ok(T::from_scalar(number.to_string()))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        Ok(T::from_scalar(number.to_string()))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        Ok(T::from_scalar(number.to_string()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::from_map(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        T::from_list(SeqAccessDeserializer::new(list))
    }
}

macro_rules! deserialize_by_shape {
    ($($name:ty),+) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::lesson::shapes::by_shape(deserializer)
            }
        }
    )+};
}
pub(super) use deserialize_by_shape;

deserialize_by_shape!(Text, Lines);

/// Tells the schema that a bare value will do as well.
#[cfg(test)]
pub(super) fn or_scalar(schema: &mut schemars::Schema) {
    let description = schema.remove("description");
    *schema = schemars::json_schema!({
        "description": description,
        "anyOf": [{ "type": ["string", "number", "boolean"] }, schema],
    });
}
