//! How the shell looks on a real server: the greeting, the prompt, the status bar and the pane.

use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::host::remote::{Look, Remote};
use crate::host::server::wall_clock;
use crate::shell::{Block, Output, Shell, Surface};
use crate::view::pane::{Subject, Viewport};
use crate::view::units;
use crate::view::{escape, theme};

const GAP: &str = "   ";
const HOST_COLUMNS: usize = 22;

impl Shell {
    pub(in crate::shell) fn welcome_to_server(&self, remote: &Remote, out: &mut dyn Output) {
        let lang = self.lang();
        lang.welcome_to_server(&remote.client().address).lines().for_each(|line| out.push(Block::text(line)));
        if remote.wants_password {
            out.push(Block::text(lang.server_wants_password()));
        }
        out.push(Block::Text(Line::default()));
    }

    /// `REAL 127.0.0.1:6379> `, or as much as `REAL B@127.0.0.1:6379[2](TX)> `.
    pub(in crate::shell) fn server_prompt(&self, remote: &Remote) -> Line<'static> {
        let (client, mut standing) = (self.backend.current_client(), self.backend.standing());
        let mut prompt = match self.backend.client_names().len() {
            1 => String::from(" "),
            _ => format!(" {}@", self.backend.client_name(client)),
        };
        let address = remote.client().address.to_string();
        let (host, port) = address.split_at(address.rfind(':').unwrap_or(address.len()));
        prompt += &(escape::clipped(host.as_bytes(), HOST_COLUMNS, self.canvas.ellipsis()) + port);
        if standing.db != 0 {
            prompt += &format!("[{}]", standing.db);
        }
        let is_slow = standing.is_blocked && !remote.client().is_blocking();
        standing.is_blocked &= !is_slow;
        let marks = standing
            .marks()
            .chain(is_slow.then_some("waiting"))
            .chain(self.caution.held.as_ref().map(|_| "yes/no"));
        prompt.extend(marks.flat_map(|mark| ["(", mark, ")"]));
        let badge = Span::styled(self.lang().real_badge(), theme::BADGE);
        Line::from(vec![badge, Span::styled(prompt + ">", theme::client(client)), " ".into()])
    }

    pub(in crate::shell) fn server_status(&self, remote: &Remote, width: usize) -> Line<'static> {
        let (lang, db) = (self.lang(), self.backend.standing().db);
        let mut parts: Vec<Span> = Vec::new();
        if let Some(sight) = remote.sight() {
            let keys = sight.key_count(db).map(|count| units::counted(count, |count| lang.n_keys(count)));
            let place = if sight.members.is_empty() { format!("db{db}") } else { lang.this_node().into() };
            let limit = sight.amount("maxmemory").filter(|limit| *limit > 0).map(units::size);
            let memory = sight.amount("used_memory").map(|used| [units::size(used)].into_iter().chain(limit));
            parts.extend(
                sight.product().map(|name| Span::styled(escape::text(name.as_bytes()), theme::STRONG)),
            );
            parts.extend(keys.map(|keys| format!("{place}{}{keys}", self.canvas.separator()).into()));
            parts.extend(memory.map(|sizes| sizes.collect::<Vec<_>>().join(" / ").into()));
            parts.extend(
                (sight.field("role") == Some("slave"))
                    .then(|| Span::styled(lang.role_replica(), theme::WARNING)),
            );
        }
        parts.extend(remote.is_encrypted.then(|| Span::styled("TLS", theme::GOOD)));
        let mut bar = Line::from(Span::styled(format!(" {} ", lang.real_server()), theme::BADGE));
        for part in parts {
            if bar.width() + GAP.len() + part.width() < width {
                bar.extend([GAP.into(), part]);
            }
        }
        bar
    }

    /// What the pane needs to know.
    pub(super) fn look(&self) -> Look {
        let last_use = self.backend.remote().and_then(|remote| remote.last_use.as_ref());
        match (&self.subject, last_use) {
            (Subject::Key(name, _), _) => Look::Key(name.key.clone()),
            (Subject::Follow, Some(used)) => Look::Key(used.key.clone()),
            (Subject::Follow | Subject::Keys(_) | Subject::Ttl, _) => Look::Keys,
            _ => Look::Server,
        }
    }

    /// A command has named a key. A lens stays on for as long as the key is the same.
    pub(super) fn follow_server(&mut self, shown: &Look) {
        let used = self.backend.remote().and_then(|remote| remote.last_use.as_ref());
        match &self.subject {
            Subject::Key(..) | Subject::Follow
                if used.is_some_and(|used| *shown == Look::Key(used.key.clone())) =>
            {
                self.viewport = Viewport { zoom: self.viewport.zoom, ..Viewport::default() };
            }
            Subject::Key(..) | Subject::Follow => self.look_at(Subject::Follow),
            _ => {}
        }
    }

    /// Keeps the pane up to date. Where there is none, the server is left alone.
    pub(in crate::shell) fn watch_server(&mut self) {
        if self.surface == Surface::Pane && self.backend.remote().is_some() {
            let (look, now) = (self.look(), self.backend.now());
            self.backend.remote_mut().into_iter().for_each(|remote| remote.watch(look.clone(), now));
        }
    }

    pub(in crate::shell) fn next_look(&self) -> Option<Duration> {
        self.backend.remote().filter(|_| self.surface == Surface::Pane)?.next_look()
    }

    /// The user has asked for a drawing. One that is to be printed has to be waited for.
    pub(in crate::shell) fn look_at_server(&mut self) {
        let (look, interrupt, now) =
            (self.look(), self.interrupt().clone(), wall_clock().max(self.backend.now()));
        let Some(remote) = self.backend.remote_mut() else { return };
        remote.look_again();
        if self.surface != Surface::Pane {
            remote.look_now(look, now, &interrupt);
            self.backend.advance_to(now);
        }
    }
}
