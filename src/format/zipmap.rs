//! The zipmap, in which Redis kept small hashes before 2.6. It is only ever read.
//!
//! ```text
//! | count: u8 | length | field | length | spare: u8 | value | spare bytes | ... | FF |
//! ```

const END: u8 = 0xFF;
/// As a length, it says that a u32 follows. As the count, it means "walk and see".
const LARGE: u8 = 254;

/// The fields and values in turn, if the bytes are a zipmap.
pub fn texts(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let (count, mut rest) = bytes.strip_suffix(&[END])?.split_first()?;
    let mut texts = Vec::new();
    while !rest.is_empty() {
        let field = length(&mut rest)?;
        texts.push(rest.split_off(..field)?);
        let (value, spare) = (length(&mut rest)?, *rest.split_off_first()?);
        texts.push(rest.split_off(..value)?);
        rest.split_off(..usize::from(spare))?;
    }
    (*count == LARGE || usize::from(*count) == texts.len() / 2).then_some(texts)
}

fn length(rest: &mut &[u8]) -> Option<usize> {
    match *rest.split_off_first()? {
        END => None,
        LARGE => Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) as usize),
        short => Some(short.into()),
    }
}
