//! Making sample data, and starting afresh.
//!
//! `:fill` sends ordinary commands, one for each element, so a value grows through the same
//! conversions, rehashes and evictions as it would if they had all been typed.

use super::{LabCommand, shown};
use crate::base::number;
use crate::engine::Answer;
use crate::limits::FILL_ELEMENTS;
use crate::resp::Reply;
use crate::shell::{Block, Outcome, Output, Shell, Stop};
use crate::view::pane::Subject;

pub const COMMANDS: &[LabCommand] = &[
    LabCommand::new("fill", "<string|list|hash|set|intset|zset|bitmap|stream|hll|geo> KEY N", fill)
        .about(
            "Add sample elements to a key, or make many strings.",
            "向一个键添加示例元素，或批量创建字符串键。",
        )
        .examples(&[":fill zset board 200", ":fill hash cart 513", ":fill string user 1000"])
        .ignores_events(),
    LabCommand::new("reset", "", reset)
        .about("Start afresh: no keys, and default settings.", "从头开始：清空所有键，恢复默认配置。")
        .ignores_events(),
];

/// Only the ends of a long fill are traced: the start holds the conversions, and the end is what
/// the pane shows as just done.
const TRACED_FIRST: usize = 2048;
const TRACED_LAST: usize = 128;
/// About a tenth of a second.
const BETWEEN_REPORTS: usize = 250_000;

/// One word of the command that adds element number `n`.
#[derive(Clone, Copy)]
enum Part {
    Text(&'static str),
    Key,
    /// `KEY:n`.
    NumberedKey,
    /// A prefix, and a function of `n`.
    Number(&'static str, fn(usize) -> usize),
    /// Scattered over one degree, east or north of `from`.
    Degrees {
        from: f64,
        stride: usize,
    },
}

const MEMBER: Part = Part::Number("m", |n| n);
const VALUE: Part = Part::Number("v", |n| n);
const FIELD: Part = Part::Number("f", |n| n);

#[rustfmt::skip]
const RECIPES: &[(&str, &[Part])] = &[
    ("string", &[Part::Text("SET"), Part::NumberedKey, VALUE]),
    ("list", &[Part::Text("RPUSH"), Part::Key, VALUE]),
    ("hash", &[Part::Text("HSET"), Part::Key, FIELD, VALUE]),
    ("set", &[Part::Text("SADD"), Part::Key, MEMBER]),
    ("intset", &[Part::Text("SADD"), Part::Key, Part::Number("", |n| n)]),
    ("zset", &[Part::Text("ZADD"), Part::Key, Part::Number("", |n| n * 10), MEMBER]),
    ("bitmap", &[Part::Text("SETBIT"), Part::Key, Part::Number("", |n| (n - 1) * 3), Part::Text("1")]),
    ("stream", &[Part::Text("XADD"), Part::Key, Part::Text("*"), Part::Text("f"), VALUE]),
    ("hll", &[Part::Text("PFADD"), Part::Key, MEMBER]),
    ("geo", &[
        Part::Text("GEOADD"), Part::Key,
        Part::Degrees { from: 116.0, stride: 75_487 }, Part::Degrees { from: 39.5, stride: 56_983 }, MEMBER,
    ]),
];

impl Part {
    fn write(self, word: &mut Vec<u8>, key: &[u8], n: usize) {
        let mut digits = itoa::Buffer::new();
        word.clear();
        let mut join = |parts: &[&[u8]]| parts.iter().for_each(|part| word.extend_from_slice(part));
        match self {
            Self::Text(text) => join(&[text.as_bytes()]),
            Self::Key => join(&[key]),
            Self::NumberedKey => join(&[key, b":", digits.format(n).as_bytes()]),
            Self::Number(prefix, of) => join(&[prefix.as_bytes(), digits.format(of(n)).as_bytes()]),
            Self::Degrees { from, stride } => {
                let fraction = (n % 100_000 * stride % 100_000) as f64 / 100_000.0;
                join(&[format!("{:.5}", from + fraction).as_bytes()]);
            }
        }
    }
}

fn fill(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (lang, kind, key) = (shell.lang(), args[0], args[1]);
    let count = number::parse_as::<usize>(args[2]);
    let Some(count @ 1..=FILL_ELEMENTS) = count else {
        return Err(Stop::Refused(lang.bad_fill_count(shown(args[2]), FILL_ELEMENTS)));
    };
    shell.wait_out(out)?;
    if shell.backend.standing().in_transaction {
        return Err(Stop::Refused(lang.fill_in_transaction().into()));
    }
    let recipes = RECIPES.iter().filter(|(name, _)| name.as_bytes().eq_ignore_ascii_case(kind));
    let recipe: Vec<Part> = recipes.flat_map(|(_, parts)| *parts).copied().collect();
    let mut words = vec![Vec::new(); recipe.len()];
    let was_tracing = shell.backend.is_tracing();
    let mut add = |shell: &mut Shell, n: usize| {
        if shell.interrupt().is_raised() {
            return Err((n - 1, None));
        }
        if n.is_multiple_of(BETWEEN_REPORTS) {
            shell.project_progress(n, count);
        }
        shell.backend.set_tracing(was_tracing && (n <= TRACED_FIRST || count - n < TRACED_LAST));
        recipe.iter().zip(&mut words).for_each(|(part, word)| part.write(word, key, n));
        match shell.backend.execute(&words.iter().map(Vec::as_slice).collect::<Vec<_>>()) {
            answer @ (Answer::Reply(Reply::Error(_)) | Answer::Blocked) => Err((n - 1, Some(answer))),
            _ => Ok(()),
        }
    };
    let filled = shell.following(|shell| (1..=count).try_for_each(|n| add(shell, n)));
    shell.backend.set_tracing(was_tracing);
    shell.end_projection();
    match filled {
        Ok(()) => {
            let last = words.iter().map(|word| shown(word)).collect::<Vec<_>>().join(" ");
            out.push(Block::text(&if count == 1 { lang.filled_one(last) } else { lang.filled(count, last) }));
        }
        // Redis's refusal is a reply, as it would have been to a typed command.
        Err((done, Some(Answer::Reply(error)))) => {
            out.push(Block::Reply(error, shell.backend.standing().protocol));
            out.push(Block::text(&lang.stopped_after(done)));
        }
        Err((_, Some(Answer::Blocked))) => out.push(Block::text(lang.fill_is_paused())),
        Err((done, None)) => return Err(Stop::Refused(lang.stopped_after(done))),
    }
    Ok(())
}

fn reset(shell: &mut Shell, _: &[&[u8]], out: &mut dyn Output) -> Outcome {
    shell.backend.reset();
    shell.look_at(Subject::Follow);
    out.push(Block::text(shell.lang().lab_was_reset()));
    Ok(())
}
