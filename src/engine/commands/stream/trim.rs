//! XTRIM, and the options that XADD shares with it.

use super::{REFERENCES, count_or_all, ids};
use crate::base::Bytes;
use crate::engine::errors::{self, Error};
use crate::engine::{Args, Call, Outcome};
use crate::resp::Reply;
use crate::value::Stream;
use crate::value::stream::{Keep, References, StreamId, Trim};

/// Unless LIMIT says otherwise, an approximate trim removes at most this many nodes' worth.
const DEFAULT_LIMIT_NODES: usize = 100;

#[derive(Default)]
pub struct TrimOptions {
    keep: Option<Keep>,
    /// Where `~` stands in the command.
    tilde_at: Option<usize>,
    limit: Option<i64>,
    references: Option<References>,
}

impl TrimOptions {
    /// Takes the next option, if it is one of these.
    pub fn take(&mut self, args: &mut Args) -> Result<bool, Error> {
        let by_length = args.keyword_with("maxlen", 1);
        if by_length || args.keyword_with("minid", 1) {
            if self.keep.is_some() {
                return Err(Error::fixed(
                    "ERR syntax error, MAXLEN and MINID options at the same time are not compatible",
                ));
            }
            let position = args.all().len() - args.len();
            if args.keyword_with("~", 1) {
                self.tilde_at = Some(position);
            } else {
                args.keyword_with("=", 1);
            }
            self.keep = Some(if by_length {
                let negative = Error::fixed("ERR The MAXLEN argument must be >= 0.");
                Keep::Newest(usize::try_from(args.int()?).or(Err(negative))?)
            } else {
                Keep::From(ids::exact(args.bytes()?)?)
            });
        } else if args.keyword_with("limit", 1) {
            self.limit = Some(args.int()?);
            if self.limit < Some(0) {
                return Err(Error::fixed("ERR The LIMIT argument must be >= 0."));
            }
        } else if self.references.is_none() {
            self.references = args.choice(REFERENCES);
            return Ok(self.references.is_some());
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The trim that the options add up to, if any.
    pub fn finish(&self, call: &Call) -> Result<Option<Trim>, Error> {
        if self.keep.is_none() && self.limit > Some(0) {
            return Err(Error::fixed(
                "ERR syntax error, LIMIT cannot be used without specifying a trimming strategy",
            ));
        }
        if self.keep.is_none() && call.command.name == "xtrim" {
            return Err(Error::fixed("ERR syntax error, XTRIM must be called with a trimming strategy"));
        }
        let approximate = self.tilde_at.is_some();
        let limit = match (self.limit, approximate) {
            // The log has an exact trim with the LIMIT of the approximate one that it stands for.
            (Some(_), false) if call.engine.is_replaying => usize::MAX,
            (Some(_), false) => {
                return Err(Error::fixed(
                    "ERR syntax error, LIMIT cannot be used without the special ~ option",
                ));
            }
            (Some(limit), true) => count_or_all(limit),
            (None, false) => usize::MAX,
            (None, true) => match call.thresholds().stream_node_entries.max {
                0 => 10_000,
                per_node => per_node.saturating_mul(DEFAULT_LIMIT_NODES).min(1_000_000),
            },
        };
        let references = self.references.unwrap_or(References::Keep);
        Ok(self.keep.map(|keep| Trim { keep, approximate, limit, references }))
    }

    /// Makes `~` exact for the log, since a replica's nodes may end elsewhere. The bound becomes
    /// the one that the trim came to. LIMIT stays, as in Redis, and a replay ignores it.
    pub fn make_exact(&self, mut logged: Vec<Bytes>, outcome: Outline) -> Vec<Bytes> {
        let Some(tilde_at) = self.tilde_at else { return logged };
        logged[tilde_at] = "=".into();
        logged[tilde_at + 1] = match self.keep {
            Some(Keep::From(_)) => outcome.oldest.into(),
            _ => Bytes::decimal(outcome.len),
        };
        logged
    }
}

/// What a trim has left.
#[derive(Clone, Copy)]
pub struct Outline {
    len: usize,
    oldest: StreamId,
}

impl Outline {
    pub fn of(stream: &Stream) -> Self {
        let entries = stream.entries();
        Self {
            len: entries.len(),
            oldest: if entries.is_empty() { StreamId::MAX } else { entries.first_id() },
        }
    }
}

pub fn xtrim(call: &mut Call, mut args: Args) -> Outcome {
    let (key, mut options) = (args.bytes()?, TrimOptions::default());
    while options.take(&mut args)? {}
    args.end()?;
    let trim = options.finish(call)?.ok_or(errors::SYNTAX)?;
    let Some(slot) = call.find_to_write::<Stream>(key)? else { return Ok(Reply::Int(0)) };
    let removed = call.edit(slot, |stream, env| stream.trim(trim, env));
    if removed > 0 {
        call.changed(slot, "xtrim", removed);
        let left = Outline::of(call.get(slot));
        call.log_as(|| options.make_exact(args.copy_of_all(), left));
    }
    Ok(Reply::count(removed))
}
