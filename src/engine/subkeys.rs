//! Subkey notifications: keyspace notifications that name the fields of a hash.
//!
//! A command names its fields as it goes, and they are sent with its next notification. A field may
//! hold any byte, so a list of them gives each one's length first: `4:name,3:age`.

use super::config::Notify;
use super::{Call, Engine, Topic};
use crate::base::Bytes;

/// The fields named so far. One command can both find fields expired and change others.
#[derive(Default)]
pub(super) struct Subkeys {
    changed: Vec<Bytes>,
    expired: Vec<Bytes>,
}

impl Call<'_> {
    /// Says which fields the next notification about a hash is for.
    #[inline]
    pub fn name_fields<'a>(&mut self, names: impl IntoIterator<Item = &'a [u8]>) {
        if self.engine.wants_subkeys() {
            self.engine.subkeys.changed.extend(names.into_iter().map(Bytes::new));
        }
    }
}

impl Engine {
    #[inline]
    fn wants_subkeys(&self) -> bool {
        let wanted = self.state.config.notify;
        wanted.contains(Notify::HASH) && wanted.intersects(Notify::ANY_SUBKEY_CHANNEL)
    }

    pub(super) fn name_expired_field(&mut self, name: &[u8]) {
        if self.wants_subkeys() {
            self.subkeys.expired.push(name.into());
        }
    }

    pub(super) fn publish_subkeys(&mut self, db: usize, key: &[u8], action: &str) {
        let Subkeys { changed, expired } = &mut self.subkeys;
        let fields = std::mem::take(if action == "hexpired" { expired } else { changed });
        if fields.is_empty() {
            return;
        }
        let with_length = |text: &[u8]| [format!("{}:", text.len()).as_bytes(), text].concat();
        let list = fields.iter().map(|field| with_length(field)).collect::<Vec<_>>().join(&b',');
        let (wanted, action) = (self.state.config.notify, action.as_bytes());
        let mut send = |flag, kind: &str, name: &[&[u8]], message: &[&[u8]]| {
            if wanted.contains(flag) {
                let channel = [format!("__subkey{kind}@{db}__:").into_bytes(), name.concat()].concat();
                self.publish(Topic::Channel, &channel, &message.concat());
            }
        };
        send(Notify::SUBKEYSPACE, "space", &[key], &[action, b"|", &list]);
        send(Notify::SUBKEYEVENT, "event", &[action], &[&with_length(key), b"|", &list]);
        // A line end parts the key from the field here, so a key that holds one is left out.
        for field in fields.iter().filter(|_| !key.contains(&b'\n')) {
            send(Notify::SUBKEYSPACE_ITEM, "spaceitem", &[key, b"\n", field], &[action]);
        }
        send(Notify::SUBKEYSPACE_EVENT, "spaceevent", &[action, b"|", key], &[&list]);
    }
}
