//! The exceptions to exact comparison, each asked for by name after a command: `KEYS * ~sorted`.
//!
//! No rule loosens the comparison of an error.

use std::str::FromStr;

use super::reply::Reply;

/// A rule's list names places in a reply: `idle` is the value after that name, and `#2` is the
/// third element of any aggregate.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// `~sorted`: elements in any order. `~sorted(2)` moves them in pairs.
    Sorted(usize),
    /// `~jumbled`: elements in any order, at every depth.
    Jumbled,
    /// `~shape`: the same types and lengths, with any content.
    Shape,
    /// `~kind`: the same outermost type.
    Kind,
    /// `~about`: integers to two significant digits, for a TTL in a transcript.
    About,
    /// `~except(id,#1)`: anything in these places.
    Except(Vec<String>),
    /// `~fields(db0,name)`: only these fields of a text such as INFO's or CLIENT INFO's.
    Fields(Vec<String>),
    /// `~silent`: no reply is due, after CLIENT REPLY.
    Silent,
    /// `~waits`: the command blocks, and its own short timeout is waited out.
    Waits,
    /// `~lapses`: the deadline of 1 ms that the command sets is waited out.
    Lapses,

    // The rest need real Redis at hand, so they are for templates only.
    /// `~ms`, `~s`: times may differ by as long as the sequence has run. With a list, only
    /// Unix times and the places listed may.
    Time { unit_ms: u64, places: Vec<String> },
    /// `~order`, `~order(2)`: exact, but sorted if one of the keys is a hashtable.
    Order(usize),
    /// `~compact`: not sent if one of the keys is a hashtable.
    Compact,
    /// `~among`: a random choice from the key's members, or from the keys.
    Among,
    /// `~pops`: `~among`, and just those members are gone. The key is then deleted.
    Pops,
    /// `~stores`: a set that was filled from a hashtable is compared sorted, then deleted.
    Stores,
    /// `~drifts`: the key is deleted afterwards, since the servers wrote different things.
    Drifts,
    /// `~scan`: exact on a compact encoding; otherwise the whole iteration, in any order.
    Scan,
    /// `~alone`: not sent inside MULTI, or while any client is blocked.
    Alone,
    /// `~fixed`: never mutated, and exempt from `avoid`.
    Fixed,
}

impl Rule {
    /// Whether `text` starts with a rule, and not with the `~` of XTRIM.
    pub fn starts(text: &str) -> bool {
        matches!(text.as_bytes(), [b'~', b'a'..=b'z', ..])
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let mut parts = word.trim_end_matches(')').split(['(', ',']);
        let name = parts.next().unwrap_or_default();
        let places: Vec<String> = parts.map(String::from).collect();
        let width = if places == ["2"] { 2 } else { 1 };
        let time = |unit_ms, places| Self::Time { unit_ms, places };
        Ok(match name {
            "~sorted" => Self::Sorted(width),
            "~jumbled" => Self::Jumbled,
            "~shape" => Self::Shape,
            "~kind" => Self::Kind,
            "~about" => Self::About,
            "~except" => Self::Except(places),
            "~fields" => Self::Fields(places),
            "~silent" => Self::Silent,
            "~waits" => Self::Waits,
            "~lapses" => Self::Lapses,
            "~ms" => time(1, places),
            "~s" => time(1000, places),
            "~order" => Self::Order(width),
            "~compact" => Self::Compact,
            "~among" => Self::Among,
            "~pops" => Self::Pops,
            "~stores" => Self::Stores,
            "~drifts" => Self::Drifts,
            "~scan" => Self::Scan,
            "~alone" => Self::Alone,
            "~fixed" => Self::Fixed,
            _ => return Err(format!("there is no rule {name}")),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rules(Vec<Rule>);

impl Rules {
    pub fn add(&mut self, rule: Rule) {
        self.0.push(rule);
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.0.contains(rule)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter()
    }

    /// The reply without all that these rules let differ.
    pub fn normalise(&self, reply: &Reply) -> Reply {
        let mut reply = reply.clone();
        if !reply.is_error() && !reply.is_status("QUEUED") {
            self.iter().for_each(|rule| apply(rule, &mut reply));
        }
        reply
    }
}

/// Whether `places` names the element of `items` at `index`.
pub fn is_place(places: &[String], items: &[Reply], index: usize) -> bool {
    places.iter().any(|place| match place.strip_prefix('#') {
        Some(position) => position.parse() == Ok(index),
        None => index % 2 == 1 && items[index - 1].bytes() == place.as_bytes(),
    })
}

fn apply(rule: &Rule, reply: &mut Reply) {
    match (rule, reply) {
        (Rule::Shape | Rule::Kind, Reply::Scalar(_, bytes)) => *bytes = b"...".to_vec(),
        (Rule::Kind, Reply::Aggregate(_, items)) => *items = vec![Reply::Note("anything")],
        (Rule::About, Reply::Scalar(b':', bytes)) => {
            if let Ok(number @ 100..) = String::from_utf8_lossy(bytes).parse::<u64>() {
                let step = 10_u64.pow(number.ilog10() - 1);
                *bytes = format!("about {}", (number + step / 2) / step * step).into_bytes();
            }
        }
        (Rule::Fields(names), Reply::Scalar(_, bytes)) => *bytes = pick_fields(bytes, names),
        (Rule::Sorted(width), Reply::Aggregate(_, items)) => sort(items, *width),
        (Rule::Jumbled, Reply::Aggregate(kind, items)) => {
            items.iter_mut().for_each(|item| apply(rule, item));
            sort(items, if *kind == b'%' { 2 } else { 1 });
        }
        (Rule::Except(places), Reply::Aggregate(_, items)) => {
            for index in 0..items.len() {
                let is_free = is_place(places, items, index);
                apply(if is_free { &Rule::Kind } else { rule }, &mut items[index]);
            }
        }
        (Rule::Shape | Rule::About, Reply::Aggregate(_, items)) => {
            items.iter_mut().for_each(|item| apply(rule, item));
        }
        _ => {}
    }
}

fn sort(items: &mut Vec<Reply>, width: usize) {
    let mut entries: Vec<&[Reply]> = items.chunks(width).collect();
    entries.sort();
    *items = entries.concat();
}

/// Keeps the named `name:value` and `name=value` fields, less their timings, in sorted order.
fn pick_fields(text: &[u8], names: &[String]) -> Vec<u8> {
    let text = String::from_utf8_lossy(text);
    let is_named = |field: &&str| {
        let name = field.split([':', '=']).next().unwrap_or_default();
        names.iter().any(|wanted| wanted == name)
    };
    let without_timings = |field: &str| {
        let is_timing = |part: &str| part.starts_with("usec") || part.starts_with("avg_ttl");
        let parts = field.split(',').filter(|part| !is_timing(part));
        parts.collect::<Vec<_>>().join(",")
    };
    let fields = text.trim_start_matches("txt:").split_whitespace();
    let mut fields: Vec<String> = fields.filter(is_named).map(without_timings).collect();
    fields.sort();
    fields.join(" ").into_bytes()
}
