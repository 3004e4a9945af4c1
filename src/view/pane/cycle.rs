//! The latest rounds of the periodic expiry: what each sampled, and whether it went again.

use unicode_width::UnicodeWidthStr;

use super::kit::{Row, Scene};
use crate::inspect::Round;
use crate::view::{theme, units};

/// With this many columns to spare, a round names its keys.
const NAMES_COLUMNS: usize = 16;
const MOST_ROUNDS: usize = 12;

/// At most `room` rows, oldest round first.
pub fn rows(scene: &Scene, room: usize) -> Vec<Row> {
    let (lang, config) = (scene.lang, &scene.state.config);
    let has_rule = room > 4;
    let most = room.saturating_sub(1 + usize::from(has_rule)).min(MOST_ROUNDS);
    let mut rounds: Vec<_> = scene.journal.rounds().latest_first().take(most).collect();
    if rounds.is_empty() {
        return Vec::new();
    }
    rounds.reverse();
    // A cycle also stops when it runs out of keys. If only that was seen, the rule would look broken.
    let rule = config.acceptable_stale_percent();
    let is_stale = |round: &&Round| round.expired() * 100 > round.sample.len() * rule;
    let has_rule = has_rule && (rounds.iter().any(|round| round.repeats) || !rounds.iter().any(is_stale));
    let legend = scene.row().art(" ● ", theme::ACCENT).faint(lang.cycle_live());
    let legend = legend.art(" × ", theme::ERROR).faint(lang.cycle_expired());
    let heading = scene.row().text(lang.cycle_heading(config.hz), theme::STRONG);
    let mut rows = vec![if legend.width() <= heading.room() { heading.then(legend) } else { heading }];

    let labels: Vec<_> = rounds.iter().map(|round| label(scene, round)).collect();
    let column = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    let dots = rounds.iter().map(|round| round.sample.len()).max().unwrap_or(0);
    for (round, label) in rounds.into_iter().zip(labels) {
        rows.push(line(scene, scene.row().right(label, column, theme::FAINT).gap(1), round, dots));
    }
    rows.extend(has_rule.then(|| scene.row().faint(lang.cycle_rule(rule))));
    rows
}

/// A cycle's first round is named by its age, and the others by their place in it.
fn label(scene: &Scene, round: &Round) -> String {
    let place = if round.db == 0 { String::new() } else { format!("db{} ", round.db) };
    match round.number {
        1 => place + &scene.lang.time_ago(units::time_left(scene.state.now - round.at).0),
        number => format!("{place}#{number}"),
    }
}

fn line(scene: &Scene, mut row: Row, round: &Round, dots: usize) -> Row {
    let figures = scene.row().right(format!("{}/{}", round.expired(), round.sample.len()), 6, theme::NUMBER);
    let figures = match round.repeats {
        true => figures.gap(1).text(scene.lang.cycle_repeats(), theme::WARNING),
        false => figures.gap(1).faint(scene.lang.cycle_stops()),
    };
    let figures = figures.pad_to(12);
    let dots = dots.min(row.room().saturating_sub(figures.width()));
    let end = row.width() + dots;
    let style = |deadline: i64| if round.at > deadline { theme::ERROR } else { theme::ACCENT };
    for (_, deadline) in round.sample.iter().take(dots) {
        row = row.art(if round.at > *deadline { "×" } else { "●" }, style(*deadline));
    }
    let row = row.pad_to(end).then(figures);
    if row.room() < NAMES_COLUMNS {
        return row;
    }
    let names = round.sample.iter().map(|(key, deadline)| scene.row().data(key, 12, style(*deadline)));
    row.listed(names, round.sample.len())
}
