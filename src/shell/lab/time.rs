//! Moving the one clock.

use jiff::{Span, SpanRelativeTo};

use super::{LabCommand, shown};
use crate::limits::{CLOCK_SPEEDS, LAST_INSTANT};
use crate::shell::{Block, Outcome, Output, Shell, Stop, Surface};

pub const COMMANDS: &[LabCommand] = &[LabCommand::new("time", "[+SPAN|pause|resume|SPEEDx]", time)
    .about("Skip ahead, stop the clock, or change its speed.", "快进、暂停时钟，或改变它的速度。")
    .examples(&[":time +10s", ":time +1h30m", ":time +7d", ":time pause", ":time resume", ":time 10x"])
    .ignores_events()];

#[derive(Debug, PartialEq)]
enum Move {
    Skip { millis: u64 },
    Pause,
    Resume,
    Speed(f64),
}

impl Move {
    fn parse(word: &[u8]) -> Option<Self> {
        let word = str::from_utf8(word).ok()?.to_ascii_lowercase();
        Some(match &*word {
            "pause" => Self::Pause,
            "resume" => Self::Resume,
            _ if word.ends_with('x') => Self::Speed(word[..word.len() - 1].parse().ok()?),
            _ => {
                let unit = if word.ends_with(char::is_numeric) { "s" } else { "" };
                let span: Span = (word + unit).parse().ok()?;
                let duration = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
                Self::Skip { millis: duration.as_millis().try_into().ok()? }
            }
        })
    }
}

/// A stretch of time, written as for `:time`.
pub(super) fn span_millis(word: &[u8]) -> Option<u64> {
    if let Move::Skip { millis } = Move::parse(word)? { Some(millis) } else { None }
}

fn time(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let (lang, in_script) = (shell.lang(), shell.surface() == Surface::Script);
    let backend = &mut shell.backend;
    for word in args {
        match Move::parse(word).ok_or_else(|| Stop::Refused(lang.bad_time(shown(word))))? {
            Move::Skip { millis } => match backend.now().saturating_add_unsigned(millis) {
                target @ ..=LAST_INSTANT => backend.advance_to(target),
                _ => return Err(Stop::Refused(lang.time_too_far().into())),
            },
            Move::Speed(speed) if !CLOCK_SPEEDS.contains(&speed) => {
                return Err(Stop::Refused(lang.bad_speed(CLOCK_SPEEDS.start(), CLOCK_SPEEDS.end())));
            }
            Move::Pause => backend.pause(),
            Move::Resume | Move::Speed(_) if in_script => {
                out.push(Block::note(lang.clock_stands_in_script()))
            }
            Move::Resume => backend.run_clock(backend.pace().speed()),
            Move::Speed(speed) => backend.run_clock(speed),
        }
    }
    // A script's output would otherwise change from run to run.
    if in_script && !args.is_empty() {
        return Ok(());
    }
    let (time, pace) = (shell.local_time(), shell.backend.pace());
    let time = time.strftime("%Y-%m-%d %H:%M:%S");
    out.push(Block::text(&if pace.is_paused() {
        lang.clock_paused(time)
    } else {
        lang.clock_running(time, pace.speed())
    }));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_take_any_unit_and_never_go_back() {
        let spans =
            [("+10s", 10_000), ("10", 10_000), ("+1.5S", 1500), ("+1h30m", 5_400_000), ("+250ms", 250)];
        for (word, millis) in spans.into_iter().chain([("+30d", 2_592_000_000)]) {
            assert_eq!(Move::parse(word.as_bytes()), Some(Move::Skip { millis }), "{word}");
        }
        for word in ["-1s", "+", "soon", "x", "+99999999999999999999s"] {
            assert_eq!(Move::parse(word.as_bytes()), None, "{word}");
        }
    }
}
