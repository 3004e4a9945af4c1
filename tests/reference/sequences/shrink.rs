//! Cuts a failing sequence down to what it takes to fail: first whole steps, then arguments.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::difference::Difference;
use super::generate::Sequence;
use super::pair::Pair;
use crate::support::session::PATIENCE;

const TIME_ALLOWED: Duration = Duration::from_secs(15);

/// Each try at a hang costs this much. A false one only makes the report longer or shorter.
const PATIENCE_WITH_A_HANG: Duration = Duration::from_secs(1);

struct Shrinker<'a, 'b> {
    pair: &'a mut Pair,
    sequence: Sequence<'b>,
    difference: Difference,
    deadline: Instant,
}

pub fn shrink(pair: &mut Pair, sequence: Sequence, difference: Difference) -> Result<Difference, String> {
    let is_hang = difference.is_hang();
    if is_hang {
        pair.set_patience(PATIENCE_WITH_A_HANG)?;
    }
    let mut shrinker = Shrinker { pair, sequence, difference, deadline: Instant::now() + TIME_ALLOWED };
    shrinker.drop_steps()?;
    for index in 0..shrinker.sequence.steps.len() {
        shrinker.drop_arguments(index)?;
    }
    shrinker.drop_steps()?;
    if is_hang {
        shrinker.pair.set_patience(PATIENCE)?;
    }
    Ok(shrinker.difference)
}

impl<'b> Shrinker<'_, 'b> {
    fn drop_steps(&mut self) -> Result<(), String> {
        self.cut(0..self.sequence.steps.len(), |sequence, range| {
            sequence.steps.drain(range);
        })
    }

    fn drop_arguments(&mut self, index: usize) -> Result<(), String> {
        let step = &self.sequence.steps[index];
        if !step.is_mutable() {
            return Ok(());
        }
        // The name and the key or subcommand stay.
        self.cut(2..step.commands[0].args.len(), |sequence, range| {
            sequence.steps[index].commands[0].args.drain(range);
        })
    }

    /// Tries to `remove` ever smaller pieces of `whole`, from its end to its start.
    fn cut(
        &mut self,
        mut whole: Range<usize>,
        remove: impl Fn(&mut Sequence<'b>, Range<usize>),
    ) -> Result<(), String> {
        let mut size = whole.len().next_power_of_two();
        while size > 0 {
            let mut end = whole.end;
            while end >= whole.start + size && Instant::now() < self.deadline {
                let mut candidate = self.sequence.clone();
                remove(&mut candidate, end - size..end);
                if self.still_fails(candidate)? {
                    whole.end -= size;
                }
                end -= size;
            }
            size /= 2;
        }
        Ok(())
    }

    /// Adopts `candidate` if it shows the same difference.
    fn still_fails(&mut self, candidate: Sequence<'b>) -> Result<bool, String> {
        if candidate.steps.iter().any(|step| step.is_avoided()) {
            return Ok(false);
        }
        match self.pair.run(&candidate)? {
            Some(difference) if difference.resembles(&self.difference) => {
                (self.sequence, self.difference) = (candidate, difference);
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}
