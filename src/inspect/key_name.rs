//! A key, with the database that it is in.

use crate::base::Bytes;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyName {
    pub db: usize,
    pub key: Bytes,
}
