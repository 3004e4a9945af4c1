//! Commands whose replies depend on chance or on hash order.
//!
//! They are checked against what the key holds. Where they leave the two servers with different
//! data, the key is deleted on both, so that the rest of the sequence is exact again.

use std::collections::BTreeSet;

use super::compare::is_among;
use super::pair::{Exchange, Outcome, Run, reply_in};
use crate::support::command::Command;
use crate::support::reply::Reply;
use crate::support::rules::Rule;
use crate::support::session::Session;

/// A scan that has not ended after this many calls never will.
const LONGEST_SCAN: usize = 100_000;

/// `command` with its `~order` turned into `~sorted`, if the order is a hashtable's.
pub fn settle_order(command: &Command, is_hashed: bool) -> Command {
    let width = command.rules.iter().find_map(|rule| match rule {
        Rule::Order(width) if is_hashed => Some(*width),
        _ => None,
    });
    match width {
        Some(width) => command.clone().with(Rule::Sorted(width)),
        None => command.clone(),
    }
}

impl Run<'_> {
    /// Sends one command of the sequence, with all the checks that its rules ask for.
    pub fn perform(&mut self, command: &Command) -> Outcome {
        let rules = &command.rules;
        let in_multi = self.pair.real.session.state(command.client).in_multi;
        let order_matters = rules.iter().any(|rule| {
            matches!(rule, Rule::Order(_) | Rule::Compact | Rule::Stores | Rule::Scan | Rule::Among)
        });
        // Nothing can be asked inside MULTI, so there any key may be a hashtable.
        let is_hashed = order_matters && (in_multi || self.has_hashed_key(command)?);

        if rules.has(&Rule::Compact) && is_hashed {
            return Ok(());
        } else if rules.has(&Rule::Among) && in_multi {
            self.send(&command.clone().with(Rule::Shape))?;
        } else if rules.has(&Rule::Among) || rules.has(&Rule::Pops) {
            self.pick(command, is_hashed)?;
        } else if rules.has(&Rule::Scan) && (is_hashed || command.name() == "scan") {
            self.scan(command)?;
        } else {
            let exchange = self.send(&settle_order(command, is_hashed))?;
            let is_shuffled = rules.has(&Rule::Stores) && is_hashed;
            if reply_in(&exchange.real).is_error() {
                // Nothing was written, which the encodings and the final state confirm.
            } else if is_shuffled {
                self.check(&about_key(command, b"SMEMBERS").with(Rule::Sorted(1)))?;
                self.send(&about_key(command, b"DEL"))?;
            } else if rules.has(&Rule::Drifts) {
                self.send(&about_key(command, b"DEL"))?;
            }
        }
        self.compare_effects(command)
    }

    fn has_hashed_key(&mut self, command: &Command) -> Outcome<bool> {
        // A skiplist is scanned through its hashtable, but read in order.
        let is_scan = command.rules.has(&Rule::Scan);
        let encodings = self.encodings(command)?;
        let mut encodings = encodings.iter();
        Ok(encodings.any(|it| it == "hashtable" || it == "skiplist" && is_scan))
    }

    fn pick(&mut self, command: &Command, is_hashed: bool) -> Outcome {
        let key = command.arg(1);
        let (reader, width): (&[&[u8]], _) = match command.name().as_str() {
            "randomkey" => (&[b"KEYS", b"*"], 1),
            "hrandfield" => (&[b"HGETALL", key], 2),
            "zrandmember" => (&[b"ZRANGE", key, b"0", b"-1", b"WITHSCORES"], 2),
            _ => (&[b"SMEMBERS", key], 1),
        };
        let reader = Command::new(command.client, reader).with(Rule::Jumbled);
        let pool = self.check(&reader)?;
        let pops = command.rules.has(&Rule::Pops);
        let count = String::from_utf8_lossy(command.arg(2)).parse::<usize>();
        let takes_all = count.is_ok_and(|count| count >= pool.leaves().len() / width);
        if takes_all && !is_hashed && !pops {
            return self.send(command).map(drop);
        }

        let exchange = self.send(&command.clone().with(Rule::Shape))?;
        let picked = reply_in(&exchange.lab);
        if picked.is_error() {
            return Ok(());
        }
        if !is_among(command, picked, &pool, width) {
            self.sent.pop();
            return Err(self.differs(&exchange, "not a fair pick from what there is"));
        }
        if pops {
            let left = self.exchange(&reader);
            let mut members = [reply_in(&left.lab).leaves(), picked.leaves()].concat();
            let mut before = pool.leaves();
            members.sort();
            before.sort();
            if members != before {
                return Err(self.differs(&left, "not the members that were left unpopped"));
            }
            self.send(&about_key(command, b"DEL"))?;
        }
        Ok(())
    }

    fn scan(&mut self, command: &Command) -> Outcome {
        let first = self.send(&command.clone().with(Rule::Except(vec!["#0".into(), "#1".into()])))?;
        let cursor_at = if command.name() == "scan" { 1 } else { 2 };
        if reply_in(&first.real).is_error() || command.arg(cursor_at) != b"0" {
            return Ok(());
        }
        let whole = |session| vec![(command.client, scan_to_end(session, command, cursor_at))];
        let exchange = Exchange {
            command: command.clone(),
            real: whole(&mut self.pair.real.session),
            lab: whole(&mut self.pair.lab.session),
        };
        if exchange.real != exchange.lab {
            self.sent.pop();
            return Err(self.differs(&exchange, "all pages together, sorted"));
        }
        Ok(())
    }
}

fn about_key(command: &Command, name: &[u8]) -> Command {
    Command::new(command.client, &[name, command.arg(1)])
}

fn scan_to_end(session: &mut Session, command: &Command, cursor_at: usize) -> Reply {
    let has_values = match command.name().as_str() {
        "hscan" => !command.has_option("NOVALUES"),
        name => name == "zscan",
    };
    let mut command = command.clone();
    let mut found = BTreeSet::new();
    for _ in 0..LONGEST_SCAN {
        let heard = session.perform(&command);
        let [cursor, page] = reply_in(&heard).items() else {
            return reply_in(&heard).clone();
        };
        found.extend(page.items().chunks(1 + usize::from(has_values)).map(<[Reply]>::to_vec));
        if cursor.bytes() == b"0" {
            return Reply::Aggregate(b'*', found.into_iter().flatten().collect());
        }
        command.args[cursor_at] = cursor.bytes().to_vec();
    }
    Reply::Note("the scan never ends")
}
