//! The prompt, and how a typed line looks.

use std::fmt::Write;

use ratatui::text::{Line, Span};

use super::Shell;
use crate::resp::secret;
use crate::view::{escape, theme};

impl Shell {
    /// `redlab> `, or as much as `B@redlab:6380[2](TX)> `.
    pub fn prompt(&self) -> Line<'static> {
        if let Some(remote) = self.backend.remote() {
            return self.server_prompt(remote);
        }
        let (client, standing) = (self.backend.current_client(), self.backend.standing());
        let mut prompt = match self.backend.client_names().len() {
            1 => String::from("redlab"),
            _ => format!("{}@redlab", self.backend.client_name(client)),
        };
        if self.backend.ports().len() > 1 {
            let _ = write!(prompt, ":{}", self.backend.port());
        }
        if standing.db != 0 {
            let _ = write!(prompt, "[{}]", standing.db);
        }
        prompt.extend(standing.marks().flat_map(|mark| ["(", mark, ")"]));
        Line::from(vec![Span::styled(prompt + ">", theme::client(client)), " ".into()])
    }

    /// The line behind its prompt, for [`super::Block::Echo`].
    pub fn echo(&self, line: &str) -> Line<'static> {
        const LONGEST: usize = 4096;
        let shown = escape::fitting(line, LONGEST);
        let mut echo = self.prompt();
        echo.extend(highlight(shown));
        echo.extend((shown.len() < line.len()).then(|| self.canvas.ellipsis().into()));
        echo
    }
}

/// A typed line with its command in bold, and stars for its passwords.
pub fn highlight(line: &str) -> Line<'static> {
    let line = secret::starred(&visible(line));
    let indent = line.len() - line.trim_start().len();
    if line[indent..].starts_with('#') {
        return Span::styled(line, theme::FAINT).into();
    }
    let (command, rest) = line.split_at(line[indent..].find(' ').map_or(line.len(), |at| indent + at));
    let style = if line[indent..].starts_with(':') { theme::COMMAND } else { theme::STRONG };
    Line::from(vec![Span::styled(command.to_owned(), style), rest.to_owned().into()])
}

/// Typed or pasted text with a harmless stand-in for each control character.
pub fn visible(typed: &str) -> String {
    let shown = |c| match c {
        '\t' => ' ',
        _ if escape::is_unprintable(c) => '?',
        _ => c,
    };
    typed.chars().map(shown).collect()
}
