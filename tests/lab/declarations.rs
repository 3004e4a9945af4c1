//! Each declaration is complete and its example runs, and the pages written from them are current.

use std::fmt::Write;

use redlab::engine::command::Command;
use redlab::engine::config::{Change, SETTINGS, Setting};
use redlab::engine::syntax::{Placeholders, Syntax};
use redlab::engine::{Answer, Config, Engine, left_out, table};
use redlab::resp::{Reply, Words};

use crate::generated::{assert_current, heading};

fn runnable() -> impl Iterator<Item = &'static Command> {
    table::all().iter().filter(|command| command.subcommands.is_empty())
}

#[test]
fn every_command_is_described() {
    let is_described = |command: &&Command| {
        let texts = [command.summary.en, command.summary.zh, command.since, command.complexity];
        Syntax::parse(command.syntax, Placeholders::Lower).is_some()
            && !texts.contains(&"")
            && !command.example.is_empty()
    };
    let lacking: Vec<_> = runnable().filter(|command| !is_described(command)).collect();
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn every_example_runs_in_an_empty_lab() {
    let mut failures = Vec::new();
    // Those that need other nodes are run by the tests of the nodes.
    for command in runnable().filter(|command| !command.example.iter().any(|line| line.starts_with(':'))) {
        let mut engine = Engine::new(1, 1_800_000_000_000);
        let client = engine.connect("A");
        for line in command.example {
            let words = Words::of(line.as_bytes()).unwrap();
            let answer = engine.execute(client, &words.iter().collect::<Vec<_>>());
            if answer == Answer::Blocked {
                engine.advance_to(engine.now() + 60_000);
            }
            let is_stuck = engine.state().clients.get(client).is_some_and(|client| client.blocked.is_some());
            if is_stuck || matches!(answer, Answer::Reply(Reply::Error(_))) {
                failures.push(format!("{}: {line} => {answer:?}", command.name));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn generated_pages_are_current() {
    assert_current("docs/commands.md", &commands_page());
    assert_current("docs/settings.md", &settings_page());
}

fn code_list(names: impl Iterator<Item = String>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn commands_page() -> String {
    let mut page = heading("Commands");
    let count = table::all().iter().filter(|command| !command.is_subcommand).count();
    _ = writeln!(page, "The lab has {count} commands. `:help COMMAND` adds the complexity and an example.");
    page += "[Those that it leaves out](#not-in-the-lab) are at the end.\n";
    let mut groups: Vec<&str> = Vec::new();
    for command in runnable() {
        groups.extend((!groups.contains(&command.group)).then_some(command.group));
    }
    for group in groups {
        _ = write!(page, "\n## {group}\n\n| Command | Does |\n|---|---|\n");
        let mut commands: Vec<_> = runnable().filter(|command| command.group == group).collect();
        commands.sort_by_key(|command| command.name);
        for command in commands {
            let usage = format!("{} {}", command.title(), command.syntax);
            let [usage, summary] =
                [usage.trim_end(), command.summary.en].map(|text| text.replace('|', "\\|"));
            _ = writeln!(page, "| `{usage}` | {summary} |");
        }
    }
    page += "\n## Not in the lab\n\nEach of these answers that it is real Redis, but not in the lab. ";
    page += "So do the subcommands of `DEBUG` that are not listed above.\n\n| Area | Commands |\n|---|---|\n";
    for (area, names) in left_out::LEFT_OUT {
        let absent = names.split(' ').filter(|name| table::find(name.as_bytes()).is_none());
        let absent = code_list(absent.map(|name| name.replace('|', " ").to_uppercase()));
        if !absent.is_empty() {
            _ = writeln!(page, "| {area} | {absent} |");
        }
    }
    page
}

fn settings_page() -> String {
    let mut page = heading("Settings");
    page += "`CONFIG GET` and `CONFIG SET` know the settings of Redis 8.8, under their old names too.\n";
    page += "\n## With effect\n\n| Setting | Old name | Default |\n|---|---|---|\n";
    for setting in SETTINGS.iter().filter(|setting| setting.has_effect() && setting.change == Change::Allowed)
    {
        let default = String::from_utf8_lossy(&Config::default().get(setting)).into_owned();
        let default = if default.is_empty() { "empty".into() } else { format!("`{default}`") };
        let alias = code_list(setting.alias.map(String::from).into_iter());
        _ = writeln!(page, "| `{}` | {alias} | {default} |", setting.name);
    }
    let names = |wanted: fn(&&Setting) -> bool| {
        textwrap::fill(
            &code_list(SETTINGS.iter().filter(wanted).map(|setting| setting.name.to_owned())),
            textwrap::Options::new(120)
                .word_separator(textwrap::WordSeparator::AsciiSpace)
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    page += "\n## Without effect\n\nThese are checked and remembered, and change nothing in the lab.\n\n";
    page += &names(|setting| !setting.has_effect() && setting.change == Change::Allowed);
    page += "\n\n## Read-only\n\n`CONFIG SET` refuses these.\n\n";
    page + &names(|setting| setting.change != Change::Allowed) + "\n"
}
