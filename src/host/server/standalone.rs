//! `redlab serve`: the server by itself, on the wall clock, until a signal or SHUTDOWN stops it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use super::crowd::Crowd;
use super::{Sentry, Server};
use crate::base::UnixMillis;
use crate::engine::Engine;
use crate::engine::disk::Notice;

/// How long a signal may go unnoticed during DEBUG SLEEP.
const LONGEST_NAP: Duration = Duration::from_millis(50);

pub fn wall_clock() -> UnixMillis {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as UnixMillis)
}

impl Server {
    /// Serves until SHUTDOWN or a signal, and calls `ready` once those are caught. The engine's clock
    /// goes on from where it stands, at the pace of the wall clock.
    pub fn run(
        mut self,
        engine: &mut Engine,
        ready: impl FnOnce(),
        mut tell: impl FnMut(Notice),
    ) -> io::Result<()> {
        let stop = self.stop_on_signal()?;
        let offset = engine.now() - wall_clock();
        // An engine that was just started on the wall clock is not left lagging by its start-up.
        let offset = if (-1000..0).contains(&offset) { 0 } else { offset };
        engine.own_process(std::process::id());
        self.sentry.borrow_mut().stop_with(stop.clone());
        engine.set_interrupt(Some(self.interrupt()));
        ready();
        let mut crowd = Crowd::default();
        while !stop.load(Ordering::Relaxed) && !engine.is_shut_down() {
            let until_wake = engine.next_wake().map(|at| at.saturating_sub(engine.now()).max(1) as u64);
            self.sockets.borrow_mut().wait(until_wake.map(Duration::from_millis))?;
            // The end of a pause can start a script that was held.
            Sentry::escort(&self.sentry, engine, &[], |engine| engine.advance_to(wall_clock() + offset));
            let before = engine.now();
            crowd.note_round(&self.sockets.borrow().active, before);
            self.run_commands(engine);
            // DEBUG SLEEP has moved the clock on. No reply leaves until the wall clock is there too.
            if engine.now() > before {
                let end = Instant::now() + Duration::from_millis((engine.now() - before) as u64);
                while Instant::now() < end && !stop.load(Ordering::Relaxed) {
                    std::thread::sleep(end.saturating_duration_since(Instant::now()).min(LONGEST_NAP));
                }
            }
            self.flush(engine);
            self.for_others.clear();
            engine.take_notices().into_iter().for_each(&mut tell);
            if let Some(nap) = crowd.nap().filter(|_| self.sockets.borrow().active.is_empty()) {
                std::thread::sleep(nap);
            }
        }
        Ok(())
    }

    #[cfg(unix)]
    fn stop_on_signal(&self) -> io::Result<Arc<AtomicBool>> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

        let stop = Arc::new(AtomicBool::new(false));
        let (flag, mut signals) =
            (stop.clone(), signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?);
        let waker = self.waker()?;
        std::thread::spawn(move || {
            for _ in &mut signals {
                flag.store(true, Ordering::Relaxed);
                _ = waker.wake();
            }
        });
        Ok(stop)
    }

    /// Here a signal can only set a flag, so a thread watches that.
    #[cfg(not(unix))]
    fn stop_on_signal(&self) -> io::Result<Arc<AtomicBool>> {
        let stop = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(signal_hook::consts::SIGINT, stop.clone())?;
        let (flag, waker) = (stop.clone(), self.waker()?);
        std::thread::spawn(move || {
            while !flag.load(Ordering::Relaxed) {
                std::thread::sleep(LONGEST_NAP);
            }
            _ = waker.wake();
        });
        Ok(stop)
    }
}
