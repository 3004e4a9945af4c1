//! A real server, as far as it reveals itself. Each drawing says what it cannot know.

mod key;
mod server;

use super::kit::{Scene, Sheet};
use super::{Drawing, Subject, Viewport, compose};
use crate::host::Backend;
use crate::host::remote::{Found, Remote};
use crate::view::{Canvas, Panel, remote as told, theme};

/// Draws the last look, and asks the server nothing.
pub fn draw_remote(
    subject: &Subject,
    viewport: Viewport,
    lab: &Backend,
    remote: &Remote,
    canvas: &Canvas,
) -> Drawing {
    compose(viewport, lab.engine(), lab.journal(), canvas, |scene| {
        let Some(seen) = remote.seen() else { return vec![message(scene, scene.lang.looking())] };
        let sight = match &seen.sight {
            Ok(sight) => sight,
            Err(trouble) => {
                return vec![message(scene, &scene.lang.cannot_look(told::trouble(trouble, scene.lang)))];
            }
        };
        let used = remote.last_use.as_ref();
        vec![match (&sight.found, subject) {
            (Found::Key(key), _) => {
                let asked = if let Subject::Key(_, lens) = subject { *lens } else { None };
                let used_as = used.filter(|used| used.key == key.facts.name).map(|used| used.group);
                key::draw(scene, key, (seen, sight), asked, used_as)
            }
            (Found::NoKey(name), _) => key::missing(scene, name, sight),
            (Found::Keys(keys, count), _) => {
                server::keys(scene, keys, *count, (lab.standing().db, seen.at), *subject == Subject::Ttl)
            }
            (_, Subject::Nodes) if !sight.members.is_empty() => {
                server::cluster(scene, sight, used.map(|used| &*used.key))
            }
            (Found::Nothing, subject) => server::side(scene, sight, subject),
        }]
    })
}

fn message(scene: &Scene, message: &str) -> Panel {
    let mut sheet = Sheet::new(scene, 0);
    sheet.say(message, theme::PLAIN);
    Panel::new(scene.lang.real_server(), sheet.finish(Vec::new()))
}
