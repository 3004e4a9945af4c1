//! An error reply. Most are about the line, and go to `repair`; these are about the data or the moment.

use super::guess::Guess;
use super::repair::{self, joined};
use super::{
    Advice, Context, deadlines, grammar, in_case_of, keys, names, nodes, paste, roles, shown, spelling,
    spliced, split, tidy,
};
use crate::base::number;
use crate::engine::command::{Command, Flags};
use crate::engine::config::{SETTINGS, Setting};
use crate::engine::eviction::Policy;
use crate::engine::syntax::Word;
use crate::engine::{DATABASES, table};
use crate::limits;

/// `lab_names` are those of the `:commands`.
pub fn explain(context: Context, line: &str, error: &str, lab_names: &[&str]) -> Option<Advice> {
    let mut words = split(line).filter(|words| words.len() <= limits::COACH_WORDS)?;
    if words.len() > 1 && number::parse_int(words[0].as_bytes()).is_some() {
        words.remove(0);
    }
    // The lab's own refusals say all that there is to say.
    if error.contains(" redlab: ") {
        return None;
    }
    let sql = line.to_lowercase();
    if ["select * ", "insert into ", "delete from ", "create table ", "drop table "]
        .iter()
        .any(|start| sql.starts_with(start))
    {
        return Some(Advice::new(context.lang.coach_not_sql()).with_fix(vec!["keys".into(), "*".into()]));
    }
    if error.starts_with("WRONGTYPE") {
        words = tidy::bare_words(context, line).unwrap_or(words);
    }
    if let Some(advice) = nodes::explain(context, error) {
        return Some(advice);
    }
    let command = grammar::command_of(&words);
    let is_unknown = error.starts_with("ERR unknown command");
    // Only a real server can lack a command that the lab has.
    if let Some(command) = command.filter(|_| is_unknown && context.data.remote().is_some()) {
        return Some(Advice::new(match command.flags.contains(Flags::MODULE) {
            true => context.lang.server_lacks_module(command.title()),
            false => context.lang.server_lacks_command(command.title(), command.since),
        }));
    }
    let is_for_the_clock = command.is_some_and(|command| command.name == "time") && words.len() == 2;
    let mut advice = (command.and_then(|command| of_circumstance(context, command, &words, error)))
        // `time +10s`: Redis has a TIME too, which takes nothing.
        .or_else(|| {
            (is_unknown || is_for_the_clock)
                .then(|| not_for_redis(context, line, &words, lab_names))
                .flatten()
        })
        .or_else(|| {
            let advice = tidy::of_failure(context, line).or_else(|| repair::repair(context, &words));
            advice.filter(|advice| !advice.note.is_empty()).map(|advice| polished(context, advice))
        })
        .or_else(|| of_unknown(context, &words, is_unknown))?;
    if context.data.standing().in_transaction && (is_unknown || error.contains("wrong number")) {
        advice.note = context.lang.coach_and(advice.note, context.lang.coach_doomed());
    }
    Some(advice)
}

/// A fix must not walk into a silent mistake.
fn polished(context: Context, mut advice: Advice) -> Advice {
    let Some((fix, command)) =
        advice.fix.as_mut().and_then(|fix| grammar::command_of(fix).map(|command| (fix, command)))
    else {
        return advice;
    };
    let mut notes = vec![advice.note];
    if let Some(key) = fix
        .get_mut(1)
        .filter(|_| command.syntax.starts_with("key") && !command.flags.contains(Flags::DENYOOM))
        && let Some(twin) =
            keys::twins(context, key.as_bytes()).into_iter().find(|twin| twin.eq_ignore_ascii_case(key))
    {
        notes.push(context.lang.coach_key_case(shown(&twin)));
        *key = twin;
    }
    if let Some(later) = deadlines::in_future(context, command, fix) {
        notes.push(context.lang.coach_deadline_passed().into());
        *fix = later;
    }
    Advice { note: joined(context, &notes), ..advice }
}

fn not_for_redis(context: Context, line: &str, words: &[String], lab_names: &[&str]) -> Option<Advice> {
    let (lang, name) = (context.lang, words[0].to_lowercase());
    if lab_names.contains(&&*name) {
        return Some(Advice::new(lang.coach_needs_colon()).with_fix(spliced(
            words,
            0..1,
            &[format!(":{name}")],
        )));
    }
    if let [whole] = words
        && let Some(inner) = split(whole).filter(|inner| inner.len() > 1 && grammar::is_complete(inner))
    {
        return Some(Advice::new(lang.coach_all_in_quotes()).with_fix(inner));
    }
    if let Some(command) = whose_syntax(line) {
        return Some(Advice {
            usage: Some(command),
            ..Advice::new(lang.coach_name_missing(command.title()))
        });
    }
    let is_about_data = |word: &String| {
        table::find(word.as_bytes()).is_none()
            && word != "*"
            && context.data.type_of(word.as_bytes()).is_none()
    };
    if let Some(kind) =
        context.data.type_of(words[0].as_bytes()).filter(|_| words.get(1).is_none_or(is_about_data))
    {
        let fix = reader(context, &words[0], &words[0], kind).and_then(|advice| advice.fix);
        return Some(Advice { fix, ..Advice::new(lang.coach_key_first(shown(&words[0]))) });
    }
    let is_program = matches!(&*name, "redis-server" | "docker" | "sudo" | "systemctl" | "cd" | "vim");
    if is_program || name == "redis-cli" && words.get(1).is_none_or(|word| word.starts_with(['-', '#'])) {
        return Some(Advice::new(lang.coach_for_a_terminal(shown(&name))));
    }
    let is_quoted_word = words.len() == 1 && line.starts_with('"');
    (paste::looks_like_reply(line) || is_quoted_word).then(|| Advice::new(lang.coach_is_reply()))
}

/// The command whose line of syntax this is, copied without its name.
fn whose_syntax(line: &str) -> Option<&'static Command> {
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_copy = |command: &&Command| words(line).all(|word| words(command.syntax).any(|own| own == word));
    table::all().iter().find(is_copy).filter(|_| line.contains('['))
}

/// Nothing was near enough to suggest.
fn of_unknown(context: Context, words: &[String], is_unknown: bool) -> Option<Advice> {
    let lang = context.lang;
    match table::find(words[0].as_bytes()).filter(|container| !container.subcommands.is_empty()) {
        Some(container) if grammar::command_of(words).is_none() => {
            let names = table::subcommands(container)
                .iter()
                .map(|each| each.name[container.name.len() + 1..].to_uppercase());
            let names = names.take(10).collect::<Vec<_>>().join("|");
            Some(
                Advice::new(lang.coach_subcommands(container.title(), names))
                    .with_fix(vec![":help".into(), container.name.into()]),
            )
        }
        _ => is_unknown.then(|| Advice::new(lang.coach_no_such_command(shown(&words[0])))),
    }
}

fn of_circumstance(
    context: Context,
    command: &'static Command,
    words: &[String],
    error: &str,
) -> Option<Advice> {
    let lang = context.lang;
    let line = |text: &str| text.split(' ').map(|word| in_case_of(&words[0], word)).collect::<Vec<_>>();
    let says = |part: &str| error.contains(part);
    let key = words.get(grammar::first_argument(command)).map_or("", String::as_str);
    let is_complete = grammar::is_complete(words);
    Some(match error.split(' ').next()? {
        "WRONGTYPE" if says("HyperLogLog") => Advice::new(lang.coach_not_hyperloglog()),
        "WRONGTYPE" => wrong_type(context, command, words)?,
        "OOM" => Advice::new(lang.coach_out_of_memory()).with_fix(vec![":why".into()]),
        "EXECABORT" => Advice::new(lang.coach_aborted()).with_fix(line("multi")),
        "NOSCRIPT" => Advice::new(lang.coach_no_script()),
        "NOAUTH" => Advice::new(lang.coach_no_auth()).with_fix(line("auth")),
        "BUSYGROUP" => {
            Advice::new(lang.coach_group_exists()).with_fix([line("xinfo groups"), vec![key.into()]].concat())
        }
        "NOGROUP" => {
            let (key, group) = match command.name {
                "xreadgroup" => (
                    words.iter().skip_while(|word| !word.eq_ignore_ascii_case("streams")).nth(1)?,
                    words.get(2)?,
                ),
                _ => (
                    words.get(grammar::first_argument(command))?,
                    words.get(grammar::first_argument(command) + 1)?,
                ),
            };
            let fix = [line("xgroup create"), vec![key.clone(), group.clone()], line("0 mkstream")].concat();
            Advice::new(lang.coach_no_group(shown(group), shown(key))).with_fix(fix)
        }
        _ if command.name == "config|set" && words.len() > 2 => of_setting(context, words, error)?,
        _ if says("without MULTI") => Advice::new(lang.coach_no_multi()).with_fix(line("multi")),
        _ if says("can not be nested") => Advice::new(lang.coach_in_multi()).with_fix(line("exec")),
        _ if says("WATCH inside MULTI") => Advice::new(lang.coach_watch_first()).with_fix(line("discard")),
        _ if says("allowed in this context") => {
            Advice::new(lang.coach_subscribed()).with_fix(vec![":client".into(), "B".into()])
        }
        _ if says("DB index is out of range") => Advice::new(lang.coach_databases(DATABASES - 1)),
        _ if says("LFU maxmemory policy is not") => Advice::new(lang.coach_needs_lfu())
            .with_fix([line("config set"), vec!["maxmemory-policy".into(), "allkeys-lfu".into()]].concat()),
        _ if says("requires the key to exist") => {
            Advice::new(lang.coach_needs_stream()).with_fix([words, &line("mkstream")].concat())
        }
        _ if says("ID specified in XADD") => {
            let labels = grammar::read(command, words).unwrap_or_default();
            let id = labels.iter().position(|label| *label == Word::Placeholder("id"));
            let fix = id.map(|at| spliced(words, at + 1..at + 2, &["*"]));
            Advice { fix, ..Advice::new(lang.coach_ids_grow()) }
        }
        _ if says("no such key") => keys::missing(context, command, words, grammar::first_argument(command))
            .unwrap_or_else(|| Advice::new(lang.coach_needs_key(command.title(), shown(key)))),
        _ if says("index out of range") => Advice::new(
            lang.coach_index_range(shown(key), context.data.size_of(key.as_bytes())?.saturating_sub(1)),
        ),
        _ if !is_complete => return None,
        _ if says("invalid expire time") => Advice::new(lang.coach_positive_ttl()),
        _ if says("bit offset") => Advice::new(lang.coach_bit_offset()),
        _ if says("would overflow") => Advice::new(lang.coach_overflow()),
        _ if says("LIMIT is only supported") => Advice::new(lang.coach_limit_by_rank()).with_fix({
            let at = words.iter().rposition(|word| word.eq_ignore_ascii_case("limit"))?;
            let (offset, count) =
                (words.get(at + 1)?.parse::<i64>().ok()?, words.get(at + 2)?.parse::<i64>().ok()?);
            let ranks = [offset.to_string(), offset.saturating_add(count).saturating_sub(1).to_string()];
            spliced(&spliced::<&str>(words, at..at + 3, &[]), 2..4, &ranks)
        }),
        _ if command.name.contains("incr") || command.name.contains("decr") => {
            not_a_number(context, command, words)?
        }
        _ => return None,
    })
}

fn wrong_type(context: Context, command: &'static Command, words: &[String]) -> Option<Advice> {
    let (lang, wanted) = (context.lang, roles::type_for(command)?);
    let args: Vec<_> = words.iter().map(|word| word.as_bytes()).collect();
    let mut positions = command.key_positions(&args);
    // The destination of a STORE is overwritten whatever it holds.
    let stores = command.name.ends_with("store");
    positions.sort_by_key(|at| stores && *at == 1);
    let (key, held) = positions
        .into_iter()
        .find_map(|at| Some((&words[at], context.data.type_of(args[at]).filter(|held| *held != wanted)?)))?;
    let note =
        lang.coach_wrong_type(shown(key), roles::type_name(held), command.title(), roles::type_name(wanted));
    let adds = command.flags.contains(Flags::DENYOOM);
    let same_job = names::for_type(context, command, words, held);
    // SET or DEL would do the job, and destroy the string.
    let same_job = repair::search(context, same_job).filter(|advice| {
        advice
            .fix
            .as_ref()
            .and_then(|fix| grammar::command_of(fix).filter(|_| grammar::is_complete(fix)))
            .is_some_and(|fitting| {
                !matches!(fitting.name, "set" | "append" | "del")
                    && advice.fix.as_ref().is_some_and(|fix| fix.len() >= words.len() || !adds)
            })
    });
    let note = if adds { lang.coach_and(note, lang.coach_one_type_a_key()) } else { note };
    let fix = same_job.or_else(|| reader(context, &words[0], key, held)).and_then(|advice| advice.fix);
    Some(Advice { note, usage: None, fix })
}

/// The line that shows all of a key.
fn reader(context: Context, model: &str, key: &str, kind: crate::value::Type) -> Option<Advice> {
    let words = vec![in_case_of(model, roles::READ_ALL.commands(kind).next()?), key.to_owned()];
    repair::search(context, vec![Guess::new(words, 0, String::new())])
}

/// The line is right, and what is stored cannot be counted with.
fn not_a_number(context: Context, command: &Command, words: &[String]) -> Option<Advice> {
    let (lang, is_hash) = (context.lang, command.group == "hash");
    let place = &words[1..if is_hash { 3 } else { 2 }];
    let stored = context.data.short_value(words[1].as_bytes(), is_hash.then(|| words[2].as_bytes()));
    let stored = stored.map(|stored| String::from_utf8_lossy(&stored).into_owned());
    let Some(stored) = stored else {
        return context
            .data
            .type_of(words[1].as_bytes())
            .map(|_| Advice::new(lang.coach_holds_text(shown(place.join(" ")), "...")));
    };
    let name = |name: &str| vec![in_case_of(&words[0], name)];
    if stored.contains('.') && number::parse_double(stored.as_bytes()).is_some() {
        let amount = words.get(place.len() + 1).map_or("1", String::as_str);
        let amount = if command.name.starts_with("decr") {
            format!("-{amount}").replace("--", "")
        } else {
            amount.into()
        };
        let fix = [name(if is_hash { "hincrbyfloat" } else { "incrbyfloat" }), place.to_vec(), vec![amount]]
            .concat();
        return Some(
            Advice::new(lang.coach_holds_fraction(shown(place.join(" ")), shown(&stored))).with_fix(fix),
        );
    }
    let digits = stored.trim_matches(|c: char| !c.is_alphanumeric() && c != '-').parse::<i64>().ok();
    let fix = digits.map(|number| {
        [name(if is_hash { "hset" } else { "set" }), place.to_vec(), vec![number.to_string()]].concat()
    });
    Some(Advice { fix, ..Advice::new(lang.coach_holds_text(shown(place.join(" ")), shown(&stored))) })
}

fn of_setting(context: Context, words: &[String], error: &str) -> Option<Advice> {
    let lang = context.lang;
    if error.contains("protected config") || error.contains("immutable config") {
        return Some(Advice::new(lang.coach_set_at_start(shown(error.split('\'').nth(1)?))));
    }
    let Some(setting) = Setting::named(words[2].as_bytes()) else {
        // The name may have been typed as two words: `maxmemory policy`, `max memory`.
        return setting_near(context, words, 2)
            .filter(|_| words.len() > 4)
            .or_else(|| setting_near(context, words, 1))
            .or_else(|| {
                let listing = vec![words[0].clone(), in_case_of(&words[0], "get"), "*".into()];
                (!words[2].contains('='))
                    .then(|| Advice::new(lang.coach_no_setting(shown(&words[2]))).with_fix(listing))
            });
    };
    let value = words.get(3..).filter(|value| !value.is_empty())?;
    // A value that any other server would take failed on the disk, and the lab has said why.
    if error.contains("Check server logs") {
        return None;
    }
    let joined = value.concat().to_lowercase();
    let mut values =
        vec![joined.replace("ib", "b"), value.join("-"), value.join(" "), format!("allkeys-{joined}")];
    values.extend(spelling::nearest(&joined, Policy::ALL.iter().map(|policy| policy.name)).map(String::from));
    values.push(if matches!(&*joined, "true" | "on" | "1" | "y") { "yes" } else { "no" }.into());
    values.extend(
        error
            .split([' ', ','])
            .filter_map(|choice| spelling::nearest(&joined, [choice].into_iter()))
            .map(String::from),
    );
    let fixes = values.into_iter().map(|value| spliced(words, 3..words.len(), &[value]));
    let mut fixes = fixes.filter(|fix| {
        grammar::command_of(fix).is_some_and(|command| grammar::objection(command, fix, 0).is_none())
    });
    let advice = fixes
        .next()
        .map(|fix| Advice::new(lang.coach_setting_value(setting.name, shown(&fix[3]))).with_fix(fix));
    let as_two_words = || setting_near(context, words, 2).filter(|_| words.len() == 5);
    advice.or_else(as_two_words).or_else(|| {
        let fix = vec![words[0].clone(), in_case_of(&words[0], "get"), words[2].clone()];
        (value.len() == 1)
            .then(|| Advice::new(lang.coach_setting_refuses(setting.name, shown(&joined))).with_fix(fix))
    })
}

/// The setting that `count` words after `CONFIG GET` or `CONFIG SET` may have meant.
pub fn setting_near(context: Context, words: &[String], count: usize) -> Option<Advice> {
    let typed = words.get(2..2 + count)?.join(" ");
    let name = spelling::nearest(&typed, SETTINGS.iter().map(|setting| setting.name))?;
    Some(Advice::new(context.lang.coach_meant_setting(shown(typed), name)).with_fix(spliced(
        words,
        2..2 + count,
        &[name],
    )))
}
