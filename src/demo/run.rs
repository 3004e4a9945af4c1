//! One run of a plan: where it has got to, and what the next step does to the engine.

use std::rc::Rc;

use super::plan::{self, OPENING, Plan};
use crate::base::UnixMillis;
use crate::engine::eviction::Eviction;
use crate::engine::{Answer, State};
use crate::host::{Backend, Origin};
use crate::resp::Reply;
use crate::sim::cache::{Served, Tally};
use crate::text::Lang;
use crate::view::escape;
use crate::view::pane::evict::board::{Board, Spotlight};
use crate::view::pane::evict::story::{self, Stage};
use crate::view::pane::report;

/// The demo speaks as a client of its own, so the instructor's SELECT or MULTI does not upset it.
const CLIENT: &str = "app";

#[derive(Clone)]
pub struct Run {
    pub plan: Plan,
    requests: Rc<[String]>,
    pub tally: Tally,
    pub beat: Beat,
}

/// What the last step showed.
#[derive(Clone)]
pub enum Beat {
    Opening,
    Request(Served),
    /// The instructor typed this, or changed a setting.
    Aside(String),
    /// Until the stage of the victim, this is a rehearsal on a copy, and the engine is still `before`.
    Evicting {
        before: Rc<State>,
        eviction: Rc<Eviction>,
        stage: Stage,
        others: u64,
    },
    End,
}

impl Run {
    /// A lab with a dozen keys and room for no more.
    pub fn open(plan: Plan, origin: Origin) -> (Self, Backend) {
        let mut lab = Backend::new(origin);
        let samples = plan.samples.to_string();
        send(
            &mut lab,
            &["CONFIG", "SET", "maxmemory-policy", plan.policy.name, "maxmemory-samples", &samples],
        );
        for (key, wait, reads) in OPENING {
            lab.advance_to(lab.now() + 1000 * wait);
            send(&mut lab, &plan::storing(key));
            lab.set_tracing(false);
            (0..reads).for_each(|_| drop(send(&mut lab, &["GET", key])));
            lab.set_tracing(true);
        }
        lab.advance_to(lab.now() + 1000);
        let used = lab.engine().state().used_memory().to_string();
        send(&mut lab, &["CONFIG", "SET", "maxmemory", &used]);
        let requests = plan.script.requests(origin.seed).into();
        (Self { plan, requests, tally: Tally::default(), beat: Beat::Opening }, lab)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.beat, Beat::End)
    }

    pub fn step(&mut self, lab: &mut Backend) {
        if let Beat::Evicting { eviction, stage, .. } = &mut self.beat
            && let Some(next) = Stage::all(eviction.policy).iter().find(|next| **next > *stage)
        {
            *stage = *next;
            if *stage == Stage::Victim {
                send(lab, &["PING"]);
            }
            return;
        }
        // Any command makes room first. The same state and seed then give the same victim.
        let (before, mut rehearsal) = (lab.engine().snapshot(), lab.moment().revive());
        send(&mut rehearsal, &["PING"]);
        if self.notice_eviction(before, &rehearsal, Stage::Over) {
            return;
        }
        self.beat = match self.requests.get(self.tally.requests as usize) {
            Some(key) => Beat::Request(request(key, lab)),
            None => Beat::End,
        };
        if let Beat::Request(served) = &self.beat {
            self.tally.count(served);
        }
    }

    /// Turns to the first eviction that `lab` has made since it was `before`, if there is one.
    pub fn notice_eviction(&mut self, before: State, lab: &Backend, stage: Stage) -> bool {
        let evicted = lab.engine().state().stats.evicted.saturating_sub(before.stats.evicted);
        let first = evicted
            .checked_sub(1)
            .and_then(|others| Some((lab.journal().evictions().nth(others as usize)?.0, others)));
        let Some((eviction, others)) = first else { return false };
        self.beat =
            Beat::Evicting { before: before.into(), eviction: eviction.clone().into(), stage, others };
        true
    }

    pub fn last_key(&self) -> &str {
        self.requests.get((self.tally.requests as usize).wrapping_sub(1)).map_or("", String::as_str)
    }

    /// What the last step did, in a sentence or two.
    pub fn narration(&self, state: &State, lang: Lang) -> String {
        let key = self.last_key();
        match &self.beat {
            Beat::Opening => {
                let about = match report::about_workload(self.plan.script.name(), lang) {
                    "" => lang.demo_opening(),
                    about => about,
                };
                lang.demo_full(plan::ROOM, about)
            }
            Beat::Request(Served::Hit) => {
                lang.demo_hit(key, story::effect_of_a_read(state.config.policy, lang))
            }
            Beat::Request(Served::Stored)
                if state.config.maxmemory > 0 && state.used_memory() > state.config.maxmemory =>
            {
                lang.demo_miss(key) + lang.demo_overshoot()
            }
            Beat::Request(Served::Stored) => lang.demo_miss(key),
            Beat::Request(Served::Refused) => {
                lang.demo_refused(key, story::refusal(state.config.policy, lang))
            }
            Beat::Request(Served::Failed(error)) => {
                lang.demo_failed(key, escape::error_in_message(error.as_deref().unwrap_or(b"(blocked)"), 90))
            }
            Beat::Aside(said) => said.clone(),
            Beat::Evicting { eviction, stage: Stage::Exact, others: others @ 1.., .. } => {
                Stage::Exact.tell(eviction, lang) + &lang.demo_more_victims(others)
            }
            Beat::Evicting { eviction, stage, .. } => stage.tell(eviction, lang),
            Beat::End => lang.demo_end(self.tally.hits, self.tally.requests, self.tally.refused),
        }
    }

    /// One line for the transcript, after a step that changed the keys.
    pub fn log_line(&self, lang: Lang) -> Option<String> {
        let outcome = match &self.beat {
            Beat::Request(Served::Hit) => lang.demo_log_hit(),
            Beat::Request(Served::Stored) => lang.demo_log_stored(),
            Beat::Request(_) => lang.demo_log_refused(),
            _ => return None,
        };
        Some(lang.demo_log(self.tally.requests, self.last_key(), outcome))
    }

    pub fn board<'a>(&'a self, live: &'a State, lang: Lang) -> Board<'a> {
        let (state, spotlight) = match &self.beat {
            Beat::Evicting { before, eviction, stage, .. } => {
                (&**before, Spotlight::Eviction(eviction, *stage))
            }
            Beat::Request(Served::Hit) => (live, Spotlight::Read(self.last_key().as_bytes())),
            Beat::Request(Served::Stored) => (live, Spotlight::Written(self.last_key().as_bytes())),
            _ => (live, Spotlight::Nothing),
        };
        let Tally { requests, hits, .. } = self.tally;
        let progress = lang.demo_progress(requests, self.requests.len(), hits, requests - hits);
        Board { state, spotlight, progress, narration: self.narration(live, lang) }
    }
}

/// Cache-aside, a second after the last request.
fn request(key: &str, lab: &mut Backend) -> Served {
    const SECOND: UnixMillis = 1000;
    lab.advance_to(lab.now() + SECOND);
    match send(lab, &["GET", key]) {
        Answer::Reply(Reply::Nil) => Served::of(send(lab, &plan::storing(key)), Served::Stored),
        answer => Served::of(answer, Served::Hit),
    }
}

fn send(lab: &mut Backend, words: &[impl AsRef<str>]) -> Answer {
    let args: Vec<_> = words.iter().map(|word| word.as_ref().as_bytes()).collect();
    lab.with_engine(|engine| {
        let client = engine.connect(CLIENT);
        let answer = engine.execute(client, &args);
        engine.disconnect(client);
        answer
    })
}
