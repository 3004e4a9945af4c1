//! Sending a command as the current client, and showing what comes back, at once or later.

use ratatui::text::Span;

use super::{Block, Outcome, Output, Shell, Stop, Surface};
use crate::engine::Answer;
use crate::limits;
use crate::view::theme;

impl Shell {
    /// Sends a command to Redis as the current client.
    pub(super) fn send(&mut self, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        if self.backend.remote().is_some() {
            return self.send_to_server(args, out);
        }
        self.wait_out(out)?;
        if self.surface == Surface::Script {
            let answer = self.coached(args, |shell| shell.backend.execute(args));
            self.pass_on(answer, out);
        } else {
            self.send_at_prompt(args, out);
        }
        Ok(())
    }

    /// Somebody is watching, so the pane follows, and a client that now waits or listens says so.
    fn send_at_prompt(&mut self, args: &[&[u8]], out: &mut dyn Output) {
        let was_listening = self.backend.standing().is_listening();
        let answer = self.coached(args, |shell| shell.following(|shell| shell.backend.execute(args)));
        self.pass_on(answer, out);
        if !was_listening && self.backend.standing().is_listening() {
            out.push(Block::note(&self.lang().now_listening(self.other_client())));
        }
    }

    pub(super) fn pass_on(&mut self, answer: Answer, out: &mut dyn Output) {
        for redirect in self.backend.redirects_followed() {
            let line = self.lang().redirected(redirect.code(), redirect.slot, redirect.port);
            out.push(Block::Text(Span::styled(line, theme::FAINT).into()));
        }
        match answer {
            Answer::Reply(reply) => out.push(Block::Reply(reply, self.backend.standing().protocol)),
            Answer::Blocked if self.surface == Surface::Script => {}
            Answer::Blocked => out.push(Block::note(&self.lang().now_blocked(self.other_client()))),
        }
        self.deliver(out);
    }

    /// Makes sure that the current client can speak. A script skips the clock to its timeout.
    pub fn wait_out(&mut self, out: &mut dyn Output) -> Outcome {
        if self.backend.remote().is_some() {
            return self.wait_for_server(out);
        }
        let standing = self.backend.standing();
        if !standing.is_blocked {
            return Ok(());
        }
        if self.surface == Surface::Script && self.backend.wait_for_other_nodes() {
            self.deliver(out);
            return Ok(());
        }
        let (lang, name) = (self.lang(), self.backend.client_name(self.backend.current_client()));
        match (self.surface, standing.deadline.filter(|at| *at <= limits::LAST_INSTANT)) {
            (Surface::Script, Some(deadline)) => self.backend.advance_to(deadline),
            (Surface::Script, None) => return Err(Stop::Refused(lang.would_wait_for_ever(name))),
            _ => return Err(Stop::Refused(lang.still_blocked(name, self.other_client()))),
        }
        self.deliver(out);
        // The wait may go on, if another client took what this one woke up for.
        if self.backend.standing().deadline == standing.deadline { Ok(()) } else { self.wait_out(out) }
    }

    /// A client to suggest in place of one that waits or listens: a free one, or else a new one.
    pub(super) fn other_client(&self) -> &str {
        let backend = &self.backend;
        let is_free = |client: &usize| backend.standing_of(*client).marks().next().is_none();
        let is_new = |name: &&str| !backend.client_names().any(|known| known.eq_ignore_ascii_case(name));
        let free = (0..backend.client_names().len()).find(is_free).map(|client| backend.client_name(client));
        free.or_else(|| ["B", "C", "D", "E"].into_iter().find(is_new)).unwrap_or("NAME")
    }

    /// Shows what has arrived for the shell's clients, saying for whom if it could be doubted.
    pub fn deliver(&mut self, out: &mut dyn Output) {
        if self.backend.remote().is_some() {
            return self.hear_server(false, out);
        }
        let deliveries = self.backend.take_deliveries();
        if self.backend.engine().has_notices() {
            self.tell_notices(out);
        }
        for delivery in deliveries {
            if delivery.client != self.backend.current_client() || delivery.node.is_some() {
                let (lang, name) = (self.lang(), self.backend.client_name(delivery.client));
                let label = delivery
                    .node
                    .map_or_else(|| lang.client_receives(name), |port| lang.node_answers(port, name));
                out.push(Block::Note(Span::styled(label, theme::client(delivery.client)).into()));
            }
            out.push(Block::Reply(delivery.reply, delivery.protocol));
        }
    }

    /// Brings the lab up to the wall clock.
    pub fn catch_up(&mut self, out: &mut dyn Output) {
        self.backend.catch_up();
        self.advance_replay();
        self.deliver(out);
        self.watch_server();
    }

    /// Ctrl-C with nothing typed: stops waiting or listening.
    pub fn cancel(&mut self, out: &mut dyn Output) {
        let standing = self.backend.standing();
        if self.backend.remote().is_some() {
            self.cancel_on_server(out);
        } else if standing.is_blocked {
            self.backend.unblock();
            self.deliver(out);
        } else if standing.is_monitor {
            self.backend.execute(&[b"reset"]);
            out.push(Block::note(self.lang().stopped_monitoring()));
        } else if standing.is_subscribed && !standing.in_transaction {
            for command in ["unsubscribe", "punsubscribe", "sunsubscribe"] {
                self.backend.execute(&[command.as_bytes()]);
            }
            out.push(Block::note(self.lang().unsubscribed()));
        } else {
            out.push(Block::note(self.lang().how_to_quit()));
        }
    }
}
