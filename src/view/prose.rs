//! An author's text as styled rows.
//!
//! Only two marks count: `commands` between backticks and **stress** between double stars. Markdown
//! proper would eat the `*` of `KEYS *` and the `<token>` of a lock, and misses bold after `：`.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use super::{escape, styled, theme};

/// Rows of at most `width` columns, the first behind `lead` and the others indented to match.
pub fn rows(lead: &Span<'static>, text: &str, style: Style, width: usize) -> Vec<Line<'static>> {
    let room = width.saturating_sub(lead.width());
    let mut rows: Vec<_> = text.lines().flat_map(|line| styled::wrap(&marked(line, style), room)).collect();
    for (at, row) in rows.iter_mut().enumerate() {
        row.spans.insert(0, if at == 0 { lead.clone() } else { " ".repeat(lead.width()).into() });
    }
    rows
}

/// The text on one line, without its marks.
pub fn plain(text: &str) -> String {
    marked(&text.replace('\n', " "), theme::PLAIN).to_string()
}

fn marked(line: &str, mut style: Style) -> Line<'static> {
    let mut spans = Vec::new();
    for (at, part) in escape::text(line.replace('\t', " ").as_bytes()).split('`').enumerate() {
        if at % 2 == 1 {
            spans.push(Span::styled(part.to_owned(), theme::COMMAND));
            continue;
        }
        for (at, run) in unfolded(part).split("**").enumerate() {
            if at > 0 {
                style.add_modifier.toggle(Modifier::BOLD);
            }
            spans.push(Span::styled(run.to_owned(), style));
        }
    }
    spans.into()
}

/// YAML joins folded lines with a space, which does not belong between Chinese characters.
fn unfolded(line: &str) -> String {
    let chars: Vec<char> = line.chars().collect();
    let is_wide = |next: Option<&char>| next.is_some_and(|c| c.width() == Some(2));
    let is_no_mark = |c: &&char| **c != '*';
    let is_fold = |at: usize| {
        chars[at] == ' '
            && is_wide(chars[..at].iter().rfind(is_no_mark))
            && is_wide(chars[at + 1..].iter().find(is_no_mark))
    };
    (0..chars.len()).filter(|at| !is_fold(*at)).map(|at| chars[at]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_vanish_and_control_codes_are_spelt_out() {
        assert_eq!(plain("`SADD 标签 红色`"), "SADD 标签 红色");
        assert_eq!(plain("折行 **之后** 没有空格"), "折行之后没有空格");
        assert_eq!(plain("**粗体：**字 之间 `KEYS **` <a>\x1b[2J"), "粗体：字之间 KEYS ** <a>\\x1b[2J");
    }
}
