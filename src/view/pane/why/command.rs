//! The last command, from the gate to the log.

use super::events::{self, Topic};
use super::{Account, typed, word};
use crate::base::Work;
use crate::engine::Event;
use crate::engine::command::Flags;
use crate::inspect::{Invocation, Step};
use crate::view::pane::held;
use crate::view::pane::kit::Scene;
use crate::view::{escape, units};

/// Under one label there are this many sentences at most, and then a count of the rest.
const SENTENCES_PER_TOPIC: usize = 6;

pub fn tell(scene: &Scene, account: &mut Account) {
    let lang = scene.lang;
    if let Some((args, error)) = scene.journal.not_run() {
        account.say(lang.why_command(), typed(scene, args));
        // The step of a command that was refused for lack of memory holds what was evicted for it.
        let was_oom = error.is_some_and(|error| error.text().starts_with(b"OOM"));
        match (scene.journal.last_command().filter(|_| was_oom), error) {
            (Some(step), _) => tell_events(scene, step, account),
            (None, Some(error)) => {
                let error = escape::error_in_message(error.text(), 120);
                account.say(lang.why_gate(), lang.why_refused(error.trim_end()));
            }
            (None, None) => account.say(lang.why_gate(), lang.why_queued()),
        }
        return;
    }
    // A push is followed by the commands of the clients that it woke.
    let commands = scene.journal.steps().rev().filter(|step| step.invocation().is_some());
    let woken: Vec<_> = commands.clone().take_while(|step| was_woken(step)).collect();
    let Some((step, invocation)) =
        commands.clone().nth(woken.len()).and_then(|step| Some((step, step.invocation()?)))
    else {
        return account.say("", lang.why_nothing_yet());
    };
    account.say(lang.why_command(), typed(scene, invocation.args));
    tell_events(scene, step, account);
    tell_cost(scene, step, invocation, account);
    let logged = step.events.iter().filter_map(|event| match event {
        Event::Propagated(logged) => Some(logged),
        _ => None,
    });
    match logged.clone().collect::<Vec<_>>()[..] {
        [] if invocation.command.flags.contains(Flags::WRITE) => {
            account.say(lang.why_logged(), lang.why_unchanged())
        }
        [] => account.say(lang.why_logged(), lang.why_not_a_write()),
        [only] if only.args == invocation.args => account.say(lang.why_logged(), lang.why_logged_as_typed()),
        _ => {
            say_some(scene, lang.why_logged(), logged.map(|logged| typed(scene, &logged.args)), account);
            account.say(lang.why_logged(), lang.why_logged_effects());
        }
    }
    let served = woken.iter().rev().filter_map(|step| step.invocation());
    let served =
        served.map(|woken| lang.why_woke(events::client(scene, woken.client), typed(scene, woken.args)));
    say_some(scene, lang.why_after(), served, account);
}

fn was_woken(step: &Step) -> bool {
    let sender = step.invocation().map(|invocation| invocation.client);
    step.events.iter().any(|event| matches!(event, Event::Unblocked { client } if Some(*client) == sender))
}

fn tell_events(scene: &Scene, step: &Step, account: &mut Account) {
    let sentences = events::of_step(scene, step, None);
    for topic in Topic::ALL {
        let of_topic = sentences.iter().filter(|(about, _)| *about == topic);
        say_some(scene, topic.label(scene.lang), of_topic.map(|(_, sentence)| sentence.clone()), account);
    }
}

fn say_some(scene: &Scene, label: &str, mut sentences: impl Iterator<Item = String>, account: &mut Account) {
    sentences.by_ref().take(SENTENCES_PER_TOPIC).for_each(|sentence| account.say(label, sentence));
    let more = sentences.count();
    if more > 0 {
        account.say(label, scene.lang.why_more(units::count(more)));
    }
}

/// The work against the command's complexity, and the change in memory.
fn tell_cost(
    scene: &Scene,
    step: &Step,
    Invocation { command, db, args, .. }: Invocation,
    account: &mut Account,
) {
    let lang = scene.lang;
    let outermost = step.events.iter().rfind(|event| matches!(event, Event::Finished { .. }));
    let Some(&Event::Finished { work, memory_before, memory_after }) = outermost else { return };
    let micros = units::count(work.modelled_micros());
    let elements = units::counted(work.elements as usize, |count| lang.why_elements(count));
    let bytes = units::counted(work.bytes as usize, |count| lang.n_bytes(count));
    account.say(
        lang.why_work(),
        match work {
            Work { elements: 0, bytes: 0 } => lang.why_no_work(micros),
            Work { bytes: 0, .. } => lang.why_visited(elements, micros),
            Work { elements: 0, .. } => lang.why_visited(bytes, micros),
            _ => lang.why_visited(lang.why_and(elements, bytes), micros),
        },
    );
    let keys = &scene.state.dbs[db];
    let words: Vec<&[u8]> = args.iter().map(|arg| &**arg).collect();
    let held = command.key_positions(&words).into_iter().filter_map(|at| keys.peek(words[at]));
    let scale = match held.max_by_key(|id| keys.value(*id).size()) {
        Some(id) => lang.why_key_holds(word(scene, keys.key(id)), held::size(scene, keys.value(id))),
        None if command.keys.is_empty() && command.group == "generic" => {
            lang.why_db_holds(units::counted(keys.len(), |count| lang.n_keys(count)))
        }
        None => String::new(),
    };
    // A script has no complexity of its own.
    if command.complexity.starts_with("O(") {
        account.say(lang.why_work(), lang.why_complexity(command.title(), command.complexity, scale));
    }
    let (before, after) = (units::count(memory_before), units::count(memory_after));
    let change = units::count(memory_after.abs_diff(memory_before));
    account.say(
        lang.why_memory(),
        match memory_after.cmp(&memory_before) {
            std::cmp::Ordering::Equal => lang.why_same_memory(after),
            std::cmp::Ordering::Greater => lang.why_memory_moved(format!("+{change}"), before, after),
            std::cmp::Ordering::Less => lang.why_memory_moved(format!("-{change}"), before, after),
        },
    );
}
