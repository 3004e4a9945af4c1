//! A simulated client: it sends commands over the network, and writes its part of the timeline.

use super::{Activity, Micros, Tone, World};
use crate::resp::Reply;

#[derive(Clone, Copy)]
pub struct Client<'a> {
    world: &'a World<'a>,
    /// `None` for one of a crowd, which leaves no entries.
    actor: Option<usize>,
}

/// One journey to Redis and back.
pub struct Trip {
    pub replies: Vec<Reply>,
    /// When the commands reached Redis, when it began the first, and when it finished the last.
    pub arrived: Micros,
    pub began: Micros,
    pub ended: Micros,
}

impl<'a> Client<'a> {
    pub fn named(world: &'a World, name: impl Into<String>) -> Self {
        Self { world, actor: Some(world.actor(name)) }
    }

    /// A, B and so on to Z, then A2.
    pub fn lettered(world: &'a World, number: u64) -> Self {
        let letter = char::from(b'A' + (number % 26) as u8);
        Self::named(world, if number < 26 { letter.into() } else { format!("{letter}{}", number / 26 + 1) })
    }

    pub fn unnamed(world: &'a World) -> Self {
        Self { world, actor: None }
    }

    pub fn name(self) -> String {
        self.actor.map(|actor| self.world.record().actors[actor].name.clone()).unwrap_or_default()
    }

    /// Sends one command, whose words have a space between them, and waits for the reply.
    pub async fn call(self, command: impl AsRef<str>) -> Reply {
        self.send(&[command]).await.replies.remove(0)
    }

    /// As [`Self::call`], for whether the reply is anything but nil or 0.
    pub async fn succeeds(self, command: impl AsRef<str>) -> bool {
        !matches!(self.call(command).await, Reply::Nil | Reply::Int(0) | Reply::Bool(false))
    }

    /// Sends the commands together, and waits for all their replies.
    pub async fn send(self, commands: &[impl AsRef<str>]) -> Trip {
        let world = self.world;
        world.sleep(world.one_way()).await;
        let idle = world.occupy(0);
        let mut trip = Trip { replies: Vec::new(), arrived: world.now(), began: idle.start, ended: idle.end };
        for command in commands.iter().map(AsRef::as_ref) {
            let (reply, served) = world.serve(command);
            if let Some(actor) = self.actor {
                world.record().log(served.start, actor, command, Some(brief(&reply)));
            }
            trip.replies.push(reply);
            trip.ended = served.end;
        }
        world.sleep_until(trip.ended + world.one_way()).await;
        trip
    }

    /// Puts a remark in the log.
    pub fn say(self, tone: Tone, remark: impl AsRef<str>) {
        if let Some(actor) = self.actor {
            self.world.record().log(self.world.now(), actor, remark.as_ref(), None);
            self.stress(tone);
        }
    }

    /// Points out its latest command.
    pub fn stress(self, tone: Tone) {
        if let Some(actor) = self.actor {
            self.world.record().stress(actor, tone);
        }
    }

    pub fn paint(self, activity: Activity, during: std::ops::Range<Micros>) {
        if let Some(actor) = self.actor {
            self.world.paint(actor, activity, during);
        }
    }

    /// Paints its lane from then until now.
    pub fn has_been(self, activity: Activity, since: Micros) {
        self.paint(activity, since..self.world.now());
    }

    /// Spends time away from Redis.
    pub async fn spend(self, activity: Activity, time: Micros) {
        self.paint(activity, self.world.now()..self.world.now() + time);
        self.world.sleep(time).await;
    }
}

/// A reply in a word or so. Of a long array, only the length.
pub fn brief(reply: &Reply) -> String {
    match reply {
        Reply::Int(number) => number.to_string(),
        Reply::Status(text) | Reply::Bulk(text) => String::from_utf8_lossy(text).into(),
        Reply::Array(items) if items.len() > 2 => format!("({})", items.len()),
        Reply::Array(items) => format!("[{}]", items.iter().map(brief).collect::<Vec<_>>().join(" ")),
        _ => "nil".into(),
    }
}

/// The reply of a command that answers with an integer.
pub fn integer(reply: Reply) -> i64 {
    if let Reply::Int(number) = reply { number } else { 0 }
}
