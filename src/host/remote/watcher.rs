//! Looking on a thread of its own, and keeping what it last saw for the pane.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::link::Trouble;
use super::mirror::Mirror;
use super::probe::Probe;
use super::sight::{Found, Look, Sight};
use super::target::Setup;
use super::{Client, Remote, Target};
use crate::base::UnixMillis;
use crate::host::Interrupt;
use crate::limits;

/// How often a wait looks up to see whether Ctrl-C was pressed.
pub(super) const GLANCE: Duration = Duration::from_millis(20);

type Job = Box<dyn FnOnce(&mut Probe) + Send>;

pub struct Seen {
    pub sight: Result<Sight, Trouble>,
    pub mirror: Option<Mirror>,
    /// On the lab's clock.
    pub at: UnixMillis,
}

pub(super) struct Watcher {
    jobs: Sender<Job>,
    own_names: Arc<Mutex<Vec<String>>>,
    pub seen: Option<Seen>,
    coming: Option<Receiver<Result<Sight, Trouble>>>,
    last: Option<(Look, Instant)>,
    /// A command has been answered since the last look began.
    pub is_stale: bool,
    /// The user has just asked to see it.
    may_touch: bool,
}

impl Watcher {
    /// It connects only once there is something to look at.
    pub fn start(target: Target) -> Self {
        let ((jobs, queue), own_names) = (mpsc::channel::<Job>(), Arc::default());
        let mut probe = Probe::new(target, Arc::clone(&own_names));
        std::thread::spawn(move || queue.into_iter().for_each(|job| job(&mut probe)));
        Self { jobs, own_names, seen: None, coming: None, last: None, is_stale: false, may_touch: false }
    }

    /// Queues some work, to be done as `client` would see things.
    pub fn queue(&self, client: &Client, work: impl FnOnce(&mut Probe) + Send + 'static) {
        let setup = Setup { login: client.setup.login.clone(), db: client.setup.db, ..Setup::default() };
        let home = client.address.clone();
        let _ = self.jobs.send(Box::new(move |probe| {
            probe.follow(home, setup);
            work(probe);
        }));
    }

    /// Whether a line of MONITOR reports the watcher's own looking.
    pub fn is_own(&self, line: &[u8]) -> bool {
        let source = line.split(|byte| *byte == b' ').nth(2).and_then(|word| word.strip_suffix(b"]"));
        let is_named = |source: &[u8]| {
            self.own_names.lock().is_ok_and(|names| names.iter().any(|name| name.as_bytes() == source))
        };
        source.is_some_and(is_named)
    }
}

impl Remote {
    pub fn seen(&self) -> Option<&Seen> {
        self.watcher.seen.as_ref()
    }

    pub fn sight(&self) -> Option<&Sight> {
        self.seen()?.sight.as_ref().ok()
    }

    /// Takes in a look that has ended, and starts another if it is time. It never waits.
    pub fn watch(&mut self, look: Look, now: UnixMillis) {
        self.take_in(Duration::ZERO, now);
        if let Some(Seen { mirror: Some(mirror), .. }) = &mut self.watcher.seen {
            mirror.advance_to(now);
        }
        let watcher = &self.watcher;
        let is_new = watcher.is_stale || watcher.last.as_ref().is_none_or(|(last, _)| *last != look);
        if watcher.coming.is_none() && (is_new || self.next_look() == Some(Duration::ZERO)) {
            self.begin(look);
        }
    }

    /// How long until it looks again unasked. It does not if that would keep a key from ever being idle.
    pub fn next_look(&self) -> Option<Duration> {
        let touches = matches!(self.sight(), Some(Sight { found: Found::Key(key), .. }) if !key.is_gentle);
        let (_, began) = self.watcher.last.as_ref().filter(|_| self.watcher.coming.is_none() && !touches)?;
        Some(limits::LOOK_INTERVAL.saturating_sub(began.elapsed()))
    }

    /// The next look is one that the user asked for.
    pub fn look_again(&mut self) {
        (self.watcher.is_stale, self.watcher.may_touch) = (true, true);
    }

    /// Looks, and waits until that has ended or Ctrl-C is pressed.
    pub fn look_now(&mut self, look: Look, now: UnixMillis, interrupt: &Interrupt) {
        self.watcher.seen = None;
        self.begin(look);
        while self.watcher.seen.is_none() && !interrupt.is_raised() {
            self.take_in(GLANCE, now);
        }
    }

    fn begin(&mut self, look: Look) {
        let ((sender, coming), doorbell) = (mpsc::channel(), self.doorbell.clone());
        let watcher = &mut self.watcher;
        (watcher.coming, watcher.last, watcher.is_stale) =
            (Some(coming), Some((look.clone(), Instant::now())), false);
        let may_touch = std::mem::take(&mut watcher.may_touch);
        watcher.queue(&self.clients[self.current], move |probe| {
            let _ = sender.send(Sight::take(probe, &look, may_touch));
            doorbell.ring();
        });
    }

    fn take_in(&mut self, patience: Duration, now: UnixMillis) {
        let Some(sight) = self.watcher.coming.as_ref().and_then(|coming| coming.recv_timeout(patience).ok())
        else {
            return;
        };
        let mirror = match &sight {
            Ok(sight @ Sight { found: Found::Key(key), .. }) => {
                let last_use = self.last_use.as_ref().filter(|used| used.key == key.facts.name);
                Mirror::of(key, sight, last_use.map_or(&[], |used| &used.args), now)
            }
            _ => None,
        };
        let members = sight.iter().flat_map(|sight| &sight.members);
        members.for_each(|member| self.meet(&member.address));
        (self.watcher.seen, self.watcher.coming) = (Some(Seen { sight, mirror, at: now }), None);
    }
}
