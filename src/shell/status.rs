//! The status bar: the database, memory, the clock and the client.

use jiff::tz::TimeZone;
use jiff::{Timestamp, civil::DateTime};
use ratatui::text::{Line, Span};

use super::Shell;
use crate::view::pane::kit::Row;
use crate::view::{theme, units};

const GAP: usize = 3;
/// The clock stands at the right end.
const CLOCK_RANK: u8 = 1;
const GAUGE_CELLS: usize = 8;

impl Shell {
    /// The time of day is shown only while it stands still or the screen `is_moving` anyway, so
    /// that the bar never asks for a frame of its own.
    pub fn status(&self, width: usize, is_moving: bool) -> Line<'static> {
        if let Some(remote) = self.backend.remote() {
            return self.server_status(remote, width);
        }
        let name = Line::from(Span::styled(" redlab ", theme::BADGE));
        // Each part has a rank. Where they do not all fit, the highest ranks go.
        let mut parts = vec![(5, name), (0, self.database()), (2, self.memory())];
        let config = &self.backend.engine().state().config;
        if config.maxmemory > 0 {
            parts.push((3, Span::styled(config.policy.name, theme::ACCENT).into()));
        }
        if config.thresholds.is_6_2() {
            parts.push((2, Span::styled(self.lang().status_6_2(), theme::WARNING).into()));
        }
        if let Some(address) = self.backend.address() {
            parts.push((4, self.lang().status_port(address.port()).into()));
        }
        if self.backend.ports().len() > 1 {
            let (lang, is_replica) = (self.lang(), self.backend.engine().state().is_replica());
            let role = if is_replica { lang.role_replica() } else { lang.role_master() };
            parts.insert(
                1,
                (3, Span::styled(format!("{} {role}", self.backend.port()), theme::ACCENT).into()),
            );
        }
        if self.backend.client_names().len() > 1 {
            let client = self.backend.current_client();
            let label = self.lang().status_client(self.backend.client_name(client));
            parts.push((6, Span::styled(label, theme::client(client)).into()));
        }
        parts.push((CLOCK_RANK, self.clock(is_moving)));
        for rank in (1..=6).rev() {
            if parts.iter().map(|(_, part)| part.width() + GAP).sum::<usize>() > width + 1 {
                parts.retain(|(own, _)| *own != rank);
            }
        }
        let mut bar = Line::default();
        for (at, (rank, part)) in parts.into_iter().enumerate() {
            bar.push_span(" ".repeat(match (at, rank) {
                (0, 0) => 1,
                (0, _) => 0,
                (_, CLOCK_RANK) => width.saturating_sub(bar.width() + part.width() + 1),
                _ => GAP,
            }));
            bar.extend(part);
        }
        bar
    }

    fn database(&self) -> Line<'static> {
        let db = self.backend.standing().db;
        let keys = units::counted(self.backend.engine().state().dbs[db].len(), |n| self.lang().n_keys(n));
        let separator = Span::styled(self.canvas.separator(), theme::FAINT);
        Line::from(vec![Span::styled(format!("db{db}"), theme::STRONG), separator, keys.into()])
    }

    fn memory(&self) -> Line<'static> {
        let state = self.backend.engine().state();
        let (used, limit) = (state.used_memory(), state.config.maxmemory);
        if limit == 0 {
            return units::size(used).into();
        }
        let style = if used > limit { theme::ERROR } else { theme::ACCENT };
        let gauge = Row::new(self.canvas).bar(used as u64, limit as u64, GAUGE_CELLS, style);
        gauge.plain(format!(" {} / {}", units::size(used), units::size(limit))).into()
    }

    fn clock(&self, is_moving: bool) -> Line<'static> {
        let pace = self.backend.pace();
        let mut clock = Line::from(match is_moving || pace.is_paused() {
            true => self.local_time().strftime("%H:%M:%S ").to_string().into(),
            false => Span::styled(self.lang().status_clock(), theme::FAINT),
        });
        clock.push_span(match pace.speed() {
            _ if pace.is_paused() => Span::styled(self.lang().status_paused(), theme::WARNING),
            speed => {
                let style = if speed == 1.0 { theme::FAINT } else { theme::WARNING };
                Span::styled(format!("{} {speed}x", self.canvas.glyph("▶", ">")), style)
            }
        });
        clock
    }

    pub(super) fn local_time(&self) -> DateTime {
        let instant = Timestamp::from_millisecond(self.backend.now()).unwrap_or(Timestamp::MAX);
        self.zone.clone().unwrap_or_else(TimeZone::system).to_datetime(instant)
    }
}
