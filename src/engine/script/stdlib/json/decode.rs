//! `cjson.decode`.

use mlua::{Result, Value};

use super::{ARRAY_METATABLE, Settings, is_too_deep};
use crate::engine::script::native::Params;

pub fn decode(params: &Params, settings: Settings) -> Result<Value> {
    let text = params.string(1)?;
    let text = &text.as_bytes()[..];
    if let [0, _, ..] | [_, 0, ..] = text {
        return Err(params.error("JSON parser does not support UTF-16 or UTF-32"));
    }
    let mut decoder = Decoder { params, settings, text, at: 0, token_at: 0 };
    let first = decoder.token()?;
    let value = decoder.value(first, 1)?;
    match decoder.token()? {
        Token::Mark(END) => Ok(value),
        other => Err(decoder.expected("the end", &other)),
    }
}

/// The text is read as a C string.
const END: u8 = 0;

enum Token {
    Mark(u8),
    Value(Value),
    Invalid(&'static str),
}

struct Decoder<'a> {
    params: &'a Params<'a>,
    settings: Settings,
    text: &'a [u8],
    at: usize,
    token_at: usize,
}

impl Decoder<'_> {
    fn expected(&self, wanted: &str, token: &Token) -> mlua::Error {
        let found = match token {
            Token::Mark(b'{') => "T_OBJ_BEGIN",
            Token::Mark(b'}') => "T_OBJ_END",
            Token::Mark(b'[') => "T_ARR_BEGIN",
            Token::Mark(b']') => "T_ARR_END",
            Token::Mark(b':') => "T_COLON",
            Token::Mark(b',') => "T_COMMA",
            Token::Mark(_) => "T_END",
            Token::Value(Value::String(_)) => "T_STRING",
            Token::Value(Value::Number(_)) => "T_NUMBER",
            Token::Value(Value::Boolean(_)) => "T_BOOLEAN",
            Token::Value(_) => "T_NULL",
            Token::Invalid(why) => why,
        };
        self.params.error(format!("Expected {wanted} but found {found} at character {}", self.token_at + 1))
    }

    fn value(&mut self, token: Token, depth: usize) -> Result<Value> {
        self.params.step(0)?;
        let (close, after_item) = match token {
            Token::Value(value) => return Ok(value),
            Token::Mark(b'{') => (b'}', "comma or object end"),
            Token::Mark(b'[') => (b']', "comma or array end"),
            other => return Err(self.expected("value", &other)),
        };
        if is_too_deep(depth, self.settings.decode_depth) {
            let complaint =
                format!("Found too many nested data structures ({depth}) at character {}", self.at);
            return Err(self.params.error(complaint));
        }
        let table = self.new_table(close == b']')?;
        let mut token = self.token()?;
        if matches!(token, Token::Mark(mark) if mark == close) {
            return Ok(Value::Table(table));
        }
        for index in 1.. {
            let (key, first) = if close == b']' { (Value::Integer(index), token) } else { self.key(token)? };
            table.raw_set(key, self.value(first, depth + 1)?)?;
            token = match self.token()? {
                Token::Mark(b',') => self.token()?,
                Token::Mark(mark) if mark == close => break,
                other => return Err(self.expected(after_item, &other)),
            };
        }
        Ok(Value::Table(table))
    }

    fn new_table(&self, is_array: bool) -> Result<mlua::Table> {
        let (lua, table) = (self.params.lua, self.params.lua.create_table()?);
        if is_array && self.settings.mark_arrays == 1 {
            table.set_metatable(Some(lua.named_registry_value(ARRAY_METATABLE)?))?;
        }
        Ok(table)
    }

    /// The key that `token` starts, and the first token of its value.
    fn key(&mut self, token: Token) -> Result<(Value, Token)> {
        let Token::Value(key @ Value::String(_)) = token else {
            return Err(self.expected("object key string", &token));
        };
        match self.token()? {
            Token::Mark(b':') => Ok((key, self.token()?)),
            other => Err(self.expected("colon", &other)),
        }
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.text.get(self.at + ahead).copied().unwrap_or(END)
    }

    fn token(&mut self) -> Result<Token> {
        while matches!(self.peek(0), b' ' | b'\t' | b'\n' | b'\r') {
            self.at += 1;
        }
        self.token_at = self.at;
        let (length, token) = match &self.text[self.at..] {
            [] | [END, ..] => (0, Token::Mark(END)),
            [mark @ (b'{' | b'}' | b'[' | b']' | b':' | b','), ..] => (1, Token::Mark(*mark)),
            [b'"', ..] => return self.string(),
            rest if rest.starts_with(b"true") => (4, Token::Value(Value::Boolean(true))),
            rest if rest.starts_with(b"false") => (5, Token::Value(Value::Boolean(false))),
            rest if rest.starts_with(b"null") => (4, Token::Value(Value::NULL)),
            rest => {
                let is_lenient = self.settings.decode_invalid == 1;
                let (length, number) = number(rest).unzip();
                let is_json = match rest.strip_prefix(b"-").unwrap_or(rest) {
                    [b'0', b'0'..=b'9' | b'x' | b'X', ..] => false,
                    digits => digits.first().is_some_and(u8::is_ascii_digit),
                };
                let token = match (number, rest[0]) {
                    (Some(number), first) if first != b'.' && (is_json || is_lenient) => {
                        Token::Value(Value::Number(number))
                    }
                    (_, b'-' | b'0'..=b'9') => Token::Invalid("invalid number"),
                    (_, b'+') if is_lenient => Token::Invalid("invalid number"),
                    _ => Token::Invalid("invalid token"),
                };
                (length.unwrap_or(0), token)
            }
        };
        self.at += length;
        Ok(token)
    }

    fn string(&mut self) -> Result<Token> {
        let mut bytes = Vec::new();
        self.at += 1;
        let why = loop {
            let (length, byte) = match (self.peek(0), self.peek(1)) {
                (b'"', _) => {
                    self.at += 1;
                    return Ok(Token::Value(Value::String(self.params.lua.create_string(bytes)?)));
                }
                (END, _) => break "unexpected end of string",
                (b'\\', b'u') => {
                    let Some(letter) = self.unicode_escape() else { break "invalid unicode escape code" };
                    bytes.extend(letter.encode_utf8(&mut [0; 4]).as_bytes());
                    self.at += 6 * letter.len_utf16();
                    continue;
                }
                (b'\\', escaped) => match memchr::memchr(escaped, b"\"\\/btnfr") {
                    Some(which) => (2, b"\"\\/\x08\t\n\x0C\r"[which]),
                    None => break "invalid escape code",
                },
                (plain, _) => (1, plain),
            };
            bytes.push(byte);
            self.at += length;
        };
        self.token_at = self.at;
        Ok(Token::Invalid(why))
    }

    fn unicode_escape(&self) -> Option<char> {
        let unit = |at: usize| {
            let digits = self.text.get(at..at + 6)?.strip_prefix(b"\\u")?;
            digits.iter().try_fold(0, |unit, digit| Some(unit << 4 | char::from(*digit).to_digit(16)? as u16))
        };
        char::decode_utf16([self.at, self.at + 6].into_iter().map_while(unit)).next()?.ok()
    }
}

/// The number that `text` starts with, as C's `strtod` reads it, after its length.
fn number(text: &[u8]) -> Option<(usize, f64)> {
    let skip = |from: usize, is_wanted: fn(&u8) -> bool| {
        from + text[from..].iter().take_while(|b| is_wanted(b)).count()
    };
    let sign = |at: usize| at + usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let has = |at: usize, word: &str| {
        text.get(at..at + word.len()).is_some_and(|w| w.eq_ignore_ascii_case(word.as_bytes()))
    };
    let start = sign(0);
    if has(start, "0x") && text.get(start + 2).is_some_and(u8::is_ascii_hexdigit) {
        let end = skip(start + 2, u8::is_ascii_hexdigit);
        let digits = text[start + 2..end].iter().filter_map(|digit| char::from(*digit).to_digit(16));
        let magnitude = digits.fold(0.0, |sum, digit| sum * 16.0 + f64::from(digit));
        return Some((end, if text[0] == b'-' { -magnitude } else { magnitude }));
    }
    let mut end = skip(start, u8::is_ascii_digit);
    if has(end, ".") {
        end = skip(end + 1, u8::is_ascii_digit);
    }
    if has(end, "e") && text.get(sign(end + 1)).is_some_and(u8::is_ascii_digit) {
        end = skip(sign(end + 1), u8::is_ascii_digit);
    }
    let end = ["infinity", "inf", "nan"]
        .iter()
        .find(|word| has(start, word))
        .map_or(end, |word| start + word.len());
    Some((end, str::from_utf8(&text[..end]).ok()?.parse().ok()?))
}
