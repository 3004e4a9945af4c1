//! The shell on a real server: asking first, sending, waiting, and telling what went wrong.

mod screen;

use std::time::{Duration, Instant};

use ratatui::text::Span;

use super::{Block, Outcome, Output, Shell, Stop, Surface};
use crate::base::Bytes;
use crate::engine::Answer;
use crate::host::remote::{self, Danger, Fate, Loss, News, Trouble, is_any};
use crate::host::server::wall_clock;
use crate::limits;
use crate::resp::{Reply, secret};
use crate::view::{remote as told, theme};

/// How long the shell stands still for a reply. A later one is shown when it comes.
const REPLY_PATIENCE: Duration = Duration::from_secs(1);
const BLOCKING_PATIENCE: Duration = Duration::from_millis(150);
/// On a server further away than this, the coach looks only into errors.
const NEARBY: Duration = Duration::from_millis(50);
/// The most messages shown for a client before the keyboard has its turn.
const MESSAGES_AT_ONCE: usize = 256;

#[derive(Default)]
pub struct Caution {
    /// `--yes`
    pub asks_nothing: bool,
    /// The command that waits for a yes.
    held: Option<Vec<Bytes>>,
    /// Why a script must not go on.
    fault: Option<String>,
    commands_sent: usize,
}

impl Shell {
    /// Takes a line as the answer to the question before it. `None` if it is to be run as usual.
    #[cold]
    pub(super) fn take_answer(&mut self, args: &[&[u8]], out: &mut dyn Output) -> Option<Outcome> {
        let held = self.caution.held.take()?;
        if args.len() == 1 && is_any(args, "yes, 是") {
            self.coach.is_watching = false;
            return Some(self.send_unasked(&held.iter().map(|arg| &**arg).collect::<Vec<_>>(), out));
        }
        out.push(Block::note(&self.lang().not_confirmed(told::command(&held[0]))));
        (args.len() == 1 && is_any(args, "no, n, y, 否")).then(|| {
            self.coach.is_watching = false;
            Ok(())
        })
    }

    #[cold]
    pub(super) fn send_to_server(&mut self, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        let danger = Danger::of(args).filter(|_| !self.caution.asks_nothing);
        let Some((danger, remote)) = danger.zip(self.backend.remote()) else {
            return self.send_unasked(args, out);
        };
        let (lang, address) = (self.lang(), remote.client().address.clone());
        self.wait_for_server(out)?;
        self.coach.is_watching = false;
        let warning = told::danger(danger, args[0], &address, lang);
        if self.surface == Surface::Script {
            return Err(Stop::Refused(lang.confirm_in_script(warning)));
        }
        self.caution.held = Some(args.iter().map(|arg| Bytes::new(arg)).collect());
        Err(Stop::Refused(lang.confirm(warning)))
    }

    fn send_unasked(&mut self, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        self.wait_for_server(out)?;
        self.backend.advance_to(wall_clock());
        let (lang, is_script) = (self.lang(), self.surface == Surface::Script);
        let Some(remote) = self.backend.remote_mut() else { return Ok(()) };
        if remote.client().has_lost_transaction {
            self.coach.is_watching = false;
            let is_over = is_any(args, "discard, exec, unwatch, reset");
            remote.client_mut().has_lost_transaction = !is_over;
            let reason =
                if is_over { lang.lost_transaction_ended() } else { lang.lost_transaction_goes_on() };
            return Err(Stop::Refused(reason.into()));
        }
        remote.take_doubt();
        let was_listening = remote.client().standing().is_listening();
        self.caution.commands_sent += usize::from(is_script);
        let can_ask =
            remote.round_trip() < NEARBY && self.caution.commands_sent <= limits::COACH_SCRIPT_LINES;
        // The coach would quote a password in its corrected line, and ask the server about it as a key.
        self.coach.is_watching &= secret::places(args).is_empty();
        let mut has_failed = false;
        let mut exchange = |shell: &mut Self| shell.exchange(args, out, &mut has_failed);
        let answer =
            if can_ask { self.coached(args, exchange) } else { self.coached_on_error(&mut exchange) };
        if has_failed {
            self.hush_coach();
        }
        let standing = self.backend.standing();
        match answer {
            Answer::Reply(reply) => self.show_answer(reply, out),
            Answer::Blocked if is_script => {}
            Answer::Blocked if self.is_blocking() => {
                out.push(Block::note(&lang.now_blocked(self.other_client())))
            }
            Answer::Blocked => out.push(Block::note(lang.no_reply_yet())),
        }
        // In a script, what this command sets off for other clients belongs right after it.
        self.hear_server(is_script, out);
        if !is_script && !was_listening && standing.is_listening() {
            out.push(Block::note(&lang.now_listening(self.other_client())));
        }
        self.take_fault()
    }

    /// Sends the command, and waits a little for its reply.
    fn exchange(&mut self, args: &[&[u8]], out: &mut dyn Output, has_failed: &mut bool) -> Answer {
        let (client, began) = (self.backend.current_client(), Instant::now());
        let shown = self.look();
        if self.backend.remote_mut().is_some_and(|remote| remote.send(args)) {
            self.follow_server(&shown);
        }
        while self.backend.standing().is_blocked {
            let patience = match self.surface {
                _ if self.is_blocking() => BLOCKING_PATIENCE,
                Surface::Script => limits::SCRIPT_REPLY_TIME,
                _ => REPLY_PATIENCE,
            };
            let is_interrupted = self.interrupt().is_raised();
            let Some(remote) = self.backend.remote_mut() else { break };
            if is_interrupted || began.elapsed() > patience + 2 * remote.round_trip() {
                if self.surface == Surface::Script && !self.is_blocking() {
                    self.give_up(out);
                }
                return Answer::Blocked;
            }
            match remote.next(client, true) {
                Some(News::Answer(reply, _)) => return Answer::Reply(reply),
                Some(news) => self.tell(client, news, out),
                None => {}
            }
        }
        *has_failed = true;
        Answer::Reply(Reply::NONE)
    }

    fn show_answer(&self, reply: Reply, out: &mut dyn Output) {
        let client = self.backend.remote().map(|remote| remote.client());
        let is_stuck =
            client.is_some_and(|it| it.is_tied() && remote::redirection_in(&reply, &it.address).is_some());
        out.push(Block::Reply(reply, self.backend.standing().protocol));
        if is_stuck {
            out.push(Block::note(self.lang().redirection_not_followed()));
        }
    }

    fn is_blocking(&self) -> bool {
        self.backend.remote().is_some_and(|remote| remote.client().is_blocking())
    }

    /// Makes sure that the current client can speak. A script waits until it can.
    #[cold]
    pub(super) fn wait_for_server(&mut self, out: &mut dyn Output) -> Outcome {
        self.hear_server(false, out);
        while self.surface == Surface::Script
            && self.backend.standing().is_blocked
            && !self.interrupt().is_raised()
        {
            self.hear_server(true, out);
        }
        self.take_fault()?;
        if self.backend.standing().is_blocked {
            let name = self.backend.client_name(self.backend.current_client());
            return Err(Stop::Refused(self.lang().still_blocked(name, self.other_client())));
        }
        Ok(())
    }

    fn take_fault(&mut self) -> Outcome {
        self.caution.fault.take().map_or(Ok(()), |fault| Err(Stop::Refused(fault)))
    }

    /// Shows what has come. With `may_wait`, each client that waits or listens is given a moment.
    #[cold]
    pub(super) fn hear_server(&mut self, may_wait: bool, out: &mut dyn Output) {
        let clients = self.backend.client_names().len();
        for client in 0..clients {
            let standing = self.backend.standing_of(client);
            let may_wait = may_wait && (standing.is_blocked || standing.is_listening());
            for heard in 0..MESSAGES_AT_ONCE {
                let news =
                    self.backend.remote_mut().and_then(|remote| remote.next(client, may_wait && heard == 0));
                let Some(news) = news else { break };
                self.tell(client, news, out);
                if heard + 1 == MESSAGES_AT_ONCE {
                    self.backend.doorbell().ring();
                }
            }
        }
    }

    fn tell(&mut self, client: usize, news: News, out: &mut dyn Output) {
        let lang = self.lang();
        if client != self.backend.current_client() && !matches!(news, News::Opened { .. }) {
            let label = lang.client_receives(self.backend.client_name(client));
            out.push(Block::Note(Span::styled(label, theme::client(client)).into()));
        }
        match news {
            News::Opened { .. } => {}
            News::Answer(reply, protocol) | News::Message(reply, protocol) => {
                out.push(Block::Reply(reply, protocol))
            }
            News::Redirected { is_ask, slot, to } => {
                out.push(Block::note(&lang.redirected(if is_ask { "ASK" } else { "MOVED" }, slot, to)));
            }
            News::Lost(loss) => self.tell_loss(&loss, out),
        }
    }

    fn tell_loss(&mut self, loss: &Loss, out: &mut dyn Output) {
        let story = told::loss(loss, self.lang());
        let is_harmless = matches!(loss.fate, Fate::NoCommand | Fate::ShutDown) && !loss.had_transaction;
        match self.surface {
            _ if is_harmless && !loss.was_listening => out.push(Block::note(&story)),
            Surface::Script => self.caution.fault = Some(story),
            _ => out.push(Block::refusal(&story)),
        }
    }

    fn give_up(&mut self, out: &mut dyn Output) {
        if let Some(loss) =
            self.backend.remote_mut().map(|remote| remote.client_mut().hang_up(Trouble::TimedOut))
        {
            self.tell_loss(&loss, out);
        }
    }

    /// Ctrl-C with nothing typed. A server stops waiting or sending once its client has hung up.
    pub(super) fn cancel_on_server(&mut self, out: &mut dyn Output) {
        let lang = self.lang();
        if let Some(held) = self.caution.held.take() {
            return out.push(Block::note(&lang.not_confirmed(told::command(&held[0]))));
        }
        self.hear_server(false, out);
        let (standing, is_blocking) = (self.backend.standing(), self.is_blocking());
        let Some(remote) =
            self.backend.remote_mut().filter(|_| standing.is_blocked || standing.is_listening())
        else {
            return out.push(Block::note(lang.how_to_quit()));
        };
        let loss = remote.client_mut().hang_up(Trouble::Closed);
        out.push(Block::note(match loss.fate {
            Fate::NotSent => lang.gave_up_unsent(),
            Fate::Unknown if is_blocking => lang.gave_up_blocking(),
            Fate::Unknown => lang.gave_up_waiting(),
            _ => lang.stopped_listening(),
        }));
        if loss.had_transaction {
            out.push(Block::refusal(lang.lost_transaction()));
        }
    }
}
