//! Drawing a key, or one side of the server.

use std::mem::discriminant;

use super::LabCommand;
use crate::inspect::KeyName;
use crate::shell::{Block, Outcome, Output, Shell, Surface};
use crate::view::pane::{Lens, Subject, why};

pub const COMMANDS: &[LabCommand] = &[
    LabCommand::new(
        "view",
        "[KEY [as <structure|entries|bytes|bits|dict|geo|operands|registers|histogram>]]",
        view,
    )
    .about("Draw a key, or else the key last used.", "画出一个键；不写键名则画最近用过的键。")
    .examples(&[":view cart", ":view cart as bytes", ":view greeting as bits", ":view"])
    .suits_real_server(),
    LabCommand::new("pane", "[keys [as dict]|ttl|evict|disk|clients|events|nodes|follow]", pane)
        .about(
            "Draw one side of the server, or else the next.",
            "画出服务器的一个侧面；不写名字则换到下一个。",
        )
        .examples(&[":pane ttl", ":pane keys as dict", ":pane evict", ":pane follow"])
        .suits_real_server(),
    LabCommand::new("why", "[KEY]", why)
        .about(
            "Tell what the last command did inside, or what happened to a key, even one that is gone.",
            "说明上一条命令在内部做了什么，或某个键经历了什么（键已不在也可以）。",
        )
        .examples(&[":why", ":why cart"]),
];

/// In the order in which F3 goes through them.
const SIDES: [(&str, Subject); 8] = [
    ("follow", Subject::Follow),
    ("keys", Subject::Keys(0)),
    ("ttl", Subject::Ttl),
    ("evict", Subject::Evict),
    ("disk", Subject::Disk),
    ("clients", Subject::Clients),
    ("events", Subject::Events),
    ("nodes", Subject::Nodes),
];

fn view(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let subject = args.first().map_or(Subject::Follow, |key| {
        let name = KeyName { db: shell.backend.standing().db, key: (*key).into() };
        Subject::Key(name, args.get(2).and_then(|word| Lens::named(word)))
    });
    show(shell, subject, out)
}

fn pane(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let mut sides = SIDES.iter();
    let place = match args {
        [word, ..] => sides.position(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes())).unwrap_or(0),
        _ => sides.position(|(_, side)| discriminant(side) == discriminant(shell.subject())).unwrap_or(0) + 1,
    };
    shell.look_at(SIDES[place % SIDES.len()].1.clone());
    // The dict lies one zoom in from the table of keys.
    shell.viewport.zoom = isize::from(args.len() > 1);
    print(shell, out)
}

fn why(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let backend = &shell.backend;
    let name = args.first().map(|key| KeyName { db: backend.standing().db, key: (*key).into() });
    out.push(Block::Page(why::explain(
        name.as_ref(),
        backend.engine(),
        backend.journal(),
        &shell.page_canvas(),
    )));
    Ok(())
}

/// Turns the pane, and prints its drawing where there is no pane to see.
pub(super) fn show(shell: &mut Shell, subject: Subject, out: &mut dyn Output) -> Outcome {
    show_at(shell, subject, None, out)
}

/// As [`show`], at one step of a drawing that has steps.
pub(super) fn show_at(
    shell: &mut Shell,
    subject: Subject,
    step: Option<usize>,
    out: &mut dyn Output,
) -> Outcome {
    shell.look_at(subject);
    shell.viewport.step = step;
    print(shell, out)
}

fn print(shell: &mut Shell, out: &mut dyn Output) -> Outcome {
    shell.look_at_server();
    if shell.surface() != Surface::Pane {
        let canvas = shell.canvas();
        let panels = shell.pane(&canvas).panels;
        out.push(Block::Drawing(panels.iter().flat_map(|panel| panel.framed(&canvas)).collect()));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::syntax::Word;

    #[test]
    fn the_syntax_offers_every_lens_and_side() {
        let offered = |command: usize, typed: &[&'static str]| {
            let syntax = COMMANDS[command].about.parsed().unwrap();
            let words = syntax.read(typed.iter().map(|word| word.as_bytes())).unwrap().next_words();
            let names = words.iter().map(|(Word::Token(name) | Word::Placeholder(name))| name.to_string());
            names.collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(offered(0, &["k", "as"]), Lens::NAMED.map(|(name, _)| name.into()).into());
        assert_eq!(offered(1, &[]), SIDES.map(|(name, _)| name.into()).into());
    }
}
