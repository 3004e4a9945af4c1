//! Starting a lesson file: from what has been typed, or from the starter.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write as _};
use std::path::Path;

use super::check::{self, SEEDS};
use super::judge;
use super::stage::Stage;
use crate::lesson::Source;
use crate::limits;
use crate::resp::{Protocol, Reply, secret};
use crate::shell::{Outcome, Output, Shell, Unseen, lab};
use crate::text::Lang;
use crate::view::escape;

const LINES_PER_STEP: usize = 3;
/// A longer reply would only clutter the file.
const LONGEST_REPLY: usize = 400;

/// The lines of free play since it began or was reset.
#[derive(Default)]
pub struct Recording {
    lines: Vec<String>,
    bytes: usize,
    /// The lab's clock after the last line, if anything was counting down.
    waiting_since: Option<i64>,
}

impl Recording {
    /// Runs a line of free play, and remembers it if it was carried out.
    #[inline]
    pub fn run(&mut self, shell: &mut Shell, line: &[u8], out: &mut dyn Output) -> Outcome {
        let began = shell.backend.now();
        shell.run_typed(line, out)?;
        if line.trim_ascii().eq_ignore_ascii_case(b":reset") {
            *self = Self::default();
        } else if !self.is_full() {
            let waited = self.waiting_since.map_or(0, |since| (began - since) / 1000);
            self.lines.extend((waited > 0).then(|| format!(":time +{waited}s")));
            let text = String::from_utf8_lossy(line.trim_ascii());
            let first = line.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
            if !text.is_empty()
                && !matches!(lab::name_of(first), Some(b"help" | b"clear"))
                && !secret::is_in(line)
            {
                self.bytes += text.len();
                self.lines.push(text.into_owned());
            }
            self.waiting_since = shell.backend.engine().next_wake().map(|_| shell.backend.now());
        }
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.lines.len() > limits::LESSON_STEPS || self.bytes > limits::LESSON_BYTES / 8
    }

    /// The lines as a lesson, with the replies that they get in an empty lab under every seed.
    pub fn lesson(&self, seed: u64, lang: Lang) -> Result<String, String> {
        if self.is_full() {
            return Err(lang.too_much_to_record(limits::LESSON_STEPS));
        }
        let commands = || self.lines.iter().filter(|line| !line.starts_with('#'));
        commands().next().ok_or(lang.nothing_to_record())?;
        let draft = Source::new("", &self.yaml(seed, lang, std::iter::repeat(None))).lesson(lang);
        let draft = draft.map_err(|fault| fault.cause)?;
        let runs: Vec<Vec<Option<String>>> = (0..SEEDS)
            .map(|more| {
                let mut shell = check::scratch_shell();
                let mut stage = Stage::new(&mut shell, &draft);
                stage.arrive_at(0, seed.wrapping_add(more));
                commands()
                    .map(|line| stage.type_line(line, "", &mut Unseen).replies.first().map(written))
                    .collect()
            })
            .collect();
        let steady = runs[0].iter().enumerate().map(|(at, reply)| {
            let is_steady = runs.iter().all(|run| run[at] == *reply);
            reply.clone().filter(|reply| is_steady && reply.len() <= LONGEST_REPLY)
        });
        Ok(self.yaml(seed, lang, steady))
    }

    /// A `# comment` that was typed starts a step, and is what it says.
    fn yaml(&self, seed: u64, lang: Lang, mut replies: impl Iterator<Item = Option<String>>) -> String {
        let mut yaml =
            format!("format: 1\nid: my-lesson\ntitle: {}\nseed: {seed}\nsteps:\n", lang.recorded_title());
        let mut shown = LINES_PER_STEP;
        for line in &self.lines {
            let comment = line.strip_prefix('#').map(str::trim);
            if comment.is_some() || shown == LINES_PER_STEP {
                let say = comment.filter(|text| !text.is_empty()).unwrap_or(lang.recorded_say());
                let _ = writeln!(yaml, "  - say: {}", Source::quote(say));
                shown = 0;
            }
            if comment.is_none() {
                let _ = writeln!(
                    yaml,
                    "{}      - run: {}",
                    if shown == 0 { "    show:\n" } else { "" },
                    Source::quote(line)
                );
                yaml.extend(replies.next().flatten().map(|reply| format!("        reply: {reply}\n")));
                shown += 1;
            }
        }
        yaml
    }
}

/// A reply as a lesson file writes it.
fn written(reply: &Reply) -> String {
    fn value(reply: &Reply) -> serde_json::Value {
        match reply {
            Reply::Array(items) => items.iter().map(value).collect(),
            Reply::Int(number) => (*number).into(),
            _ => match judge::bare(reply).map(String::from_utf8) {
                Some(Ok(text)) if !text.contains(escape::is_unprintable) => text.into(),
                _ => judge::printed(reply).trim_end().into(),
            },
        }
    }
    value(&reply.clone().seen_through(Protocol::Resp2)).to_string()
}

/// Writes a new lesson file, with an id made from its name, and says what to do next.
pub fn write_lesson(path: &Path, yaml: &str, lang: Lang) -> Result<String, String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let id: String = stem.chars().take(16).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let yaml = yaml.replacen("id: my-lesson", &format!("id: {}", Source::quote(&id)), 1);
    let shown = escape::path(path);
    match File::create_new(path).and_then(|mut file| file.write_all(yaml.as_bytes())) {
        Ok(()) => Ok(lang.lesson_written(shown)),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(lang.lesson_exists(shown)),
        Err(error) => Err(lang.lesson_not_written(shown, error)),
    }
}
