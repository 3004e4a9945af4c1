//! `redlab serve`: the server by itself, on the wall clock, until a signal stops it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::Server;

use crate::base::UnixMillis;
use crate::engine::Engine;

pub fn wall_clock() -> UnixMillis {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as UnixMillis)
}

impl Server {
    /// Serves until SIGINT or SIGTERM, and calls `ready` once those are caught. The engine's clock
    /// goes on from where it stands, at the pace of the wall clock.
    pub fn run(mut self, engine: &mut Engine, ready: impl FnOnce()) -> io::Result<()> {
        let stop = self.stop_on_signal()?;
        let offset = engine.now() - wall_clock();
        // An engine that was just started on the wall clock is not left lagging by its start-up.
        let offset = if (-1000..0).contains(&offset) { 0 } else { offset };
        ready();
        while !stop.load(Ordering::Relaxed) {
            let until_wake = engine.next_wake().map(|at| at.saturating_sub(engine.now()).max(1) as u64);
            self.sockets.borrow_mut().wait(until_wake.map(Duration::from_millis))?;
            engine.advance_to(wall_clock() + offset);
            self.run_commands(engine);
            self.flush(engine);
            self.for_others.clear();
        }
        Ok(())
    }

    fn stop_on_signal(&self) -> io::Result<Arc<AtomicBool>> {
        let stop = Arc::new(AtomicBool::new(false));
        let (flag, mut signals) = (stop.clone(), Signals::new([SIGINT, SIGTERM])?);
        let waker = self.waker()?;
        std::thread::spawn(move || {
            for _ in &mut signals {
                flag.store(true, Ordering::Relaxed);
                _ = waker.wake();
            }
        });
        Ok(stop)
    }
}
