//! Commented scripts with the replies that real Redis gave.
//!
//! ```text
//! # A comment.
//! B> BLPOP jobs 0          a command from client B
//! (blocked)
//! > RPUSH jobs mail        a command from client A
//! (integer) 1
//! B< 1) "jobs"             what it caused client B to get
//!    2) "mail"
//! ```
//!
//! Every line that is not a command, a comment or blank is a recorded reply.

use std::fs;
use std::path::{Path, PathBuf};

use super::command::{Command, FIRST_CLIENT};
use super::reply::{HUNG, hanging};
use super::server::Server;
use super::session::{PATIENCE, Session, describe};

const MISMATCHES_SHOWN: usize = 12;

pub struct Transcript {
    path: PathBuf,
    text: String,
}

/// The result of sending a transcript's commands to a server.
pub struct Playback {
    /// The transcript with this server's replies.
    text: String,
    mismatches: Vec<String>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts")
}

/// The names of the `.txt` files in `folder`, sorted, without that ending.
pub fn text_files(folder: &Path) -> Result<Vec<String>, String> {
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let files = entries.flatten().map(|entry| entry.file_name());
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".txt")?.to_owned())).collect();
    names.sort();
    Ok(names)
}

/// The text of a file, without a byte order mark.
pub fn read_text(path: &Path) -> Result<String, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

impl Transcript {
    pub fn names() -> Result<Vec<String>, String> {
        text_files(&folder())
    }

    pub fn load(name: &str) -> Result<Self, String> {
        let path = folder().join(format!("{name}.txt"));
        let text = read_text(&path)?;
        Ok(Self { path, text })
    }

    /// Plays every command on `server`, which must be fresh.
    pub fn play(&self, server: &Server) -> Result<Playback, String> {
        let mut session = Session::open(server.port, PATIENCE)?;
        let mut playback = Playback { text: String::new(), mismatches: Vec::new() };
        let mut lines = self.text.lines().zip(1..).peekable();
        while let Some((line, number)) = lines.next() {
            let place = format!("{}:{number}", self.path.display());
            playback.text += &format!("{line}\n");
            if is_remark(line) {
                continue;
            }
            let (client, typed) = split_prompt(line).ok_or(format!("{place}: no `> ` prompt"))?;
            let command = Command::parse(client, typed).map_err(|why| format!("{place}: {why}"))?;
            let is_reply = |line: &str| !is_remark(line) && split_prompt(line).is_none();
            let recorded = std::iter::from_fn(|| lines.next_if(|(line, _)| is_reply(line)));
            let recorded = recorded.map(|it| it.0).collect::<Vec<_>>().join("\n");
            if session.state(client).blocked {
                playback.mismatches.push(format!("{place}: {client} is still blocked"));
                break;
            }

            let mut heard = session.perform(&command);
            for (_, frame) in heard.iter_mut().filter(|(name, _)| *name == client) {
                *frame = command.rules.normalise(frame);
            }
            let answer = describe(&heard, client);
            playback.text.extend(answer.lines().map(|line| format!("{line}\n")));
            if answer != recorded {
                let recorded = hanging("  recorded: ", &recorded);
                let answer = hanging("  answered: ", &answer);
                playback.mismatches.push(format!("{place}\n{line}\n{recorded}\n{answer}"));
                let stderr = server.stderr();
                if heard.iter().any(|(_, frame)| *frame == HUNG) || stderr.contains("panicked") {
                    playback.mismatches.insert(0, format!("{place}: stopped here. {stderr}"));
                    break;
                }
            }
        }
        Ok(playback)
    }

    /// Replaces the recorded replies with those of `playback`.
    pub fn save(&self, playback: &Playback) -> Result<(), String> {
        let commands = |text: &str| text.lines().filter_map(split_prompt).count();
        if commands(&playback.text) != commands(&self.text) {
            let stop = playback.mismatches.last().cloned().unwrap_or_default();
            return Err(format!("not recorded, since it did not reach its end\n{stop}"));
        }
        fs::write(&self.path, &playback.text).map_err(|error| error.to_string())
    }
}

impl Playback {
    /// Fails with the first few replies that are not as recorded.
    pub fn verdict(&self) -> Result<(), String> {
        match self.mismatches.len() {
            0 => Ok(()),
            count => Err(format!(
                "{}\n\n{count} replies differ from the recording",
                self.mismatches[..count.min(MISMATCHES_SHOWN)].join("\n\n")
            )),
        }
    }
}

fn is_remark(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with('#')
}

fn split_prompt(line: &str) -> Option<(char, &str)> {
    match line.as_bytes() {
        [b'>', b' ', ..] => Some((FIRST_CLIENT, &line[2..])),
        [name @ b'A'..=b'Z', b'>', b' ', ..] => Some((char::from(*name), &line[3..])),
        _ => None,
    }
}
