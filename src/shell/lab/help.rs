//! Help, written from the declarations of Redis's commands and the lab's.

use ratatui::text::{Line, Span};

use super::{About, LabCommand, name_of, nearest, shown};
use crate::engine::command::Command;
use crate::engine::table;
use crate::lesson::{Catalogue, Entry, Text};
use crate::shell::{Block, Outcome, Output, Shell, Stop};
use crate::text::Phrase;
use crate::text::concepts::{CONCEPTS, GROUP_NAMES};
use crate::view::prose::plain;
use crate::view::table::table;
use crate::view::{Panel, styled, theme};

pub const COMMANDS: &[LabCommand] = &[LabCommand::new("help", "[WORD ...]", help)
    .about(
        "Explain a command, a group or an idea, or search.",
        "查看命令、分组或概念的说明，或按关键词搜索。",
    )
    .examples(&[
        ":help zadd",
        ":help object encoding",
        ":help sorted-set",
        ":help skiplist",
        ":help :fill",
        ":help rank",
    ])
    .ignores_events()
    .suits_real_server()];

fn group_names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for command in table::all() {
        if !names.contains(&command.group) {
            names.push(command.group);
        }
    }
    names
}

fn concept_names() -> impl Iterator<Item = &'static str> {
    CONCEPTS.iter().map(|concept| concept.names[0])
}

/// What `:help` knows besides commands.
pub fn topics() -> impl Iterator<Item = &'static str> {
    group_names().into_iter().chain(concept_names())
}

fn help(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    let topic = args.iter().map(|word| shown(word).to_lowercase()).collect::<Vec<_>>().join(" ");
    let lines = match args {
        [] => Some(overview(shell)),
        _ => explain(shell, args)
            .or_else(|| concept(shell, &topic))
            .or_else(|| group(shell, &topic))
            .or_else(|| search(shell, &topic)),
    };
    let Some(lines) = lines else {
        let names = table::all().iter().map(|command| command.name).chain(topics());
        return Err(Stop::Refused(match nearest(args[0], names) {
            Some(nearest) => lang.no_help_near(topic, nearest),
            None => lang.no_help(topic),
        }));
    };
    let separator = if topic.is_empty() { "" } else { shell.canvas().separator() };
    out.push(Block::Page(Panel::new(format!("{}{separator}{topic}", lang.help_title()), lines)));
    Ok(())
}

fn overview(shell: &Shell) -> Vec<Line<'static>> {
    let lang = shell.lang();
    let marked = |names: Vec<&str>| format!("`{}`", names.join("`, `"));
    let mut lines = vec![prose(lang.help_overview()), Line::default()];
    let commands = shell.lab_commands().map(|about| [short_usage(about), about.summary.in_lang(lang).into()]);
    lines.extend(two_columns(shell, lang.column_lab_command(), commands));
    lines.extend([Line::default(), prose(&lang.help_groups(marked(group_names()))), Line::default()]);
    lines.extend([prose(&lang.help_concepts(marked(concept_names().collect()))), Line::default()]);
    let keys = lang.help_keys().lines().filter_map(|line| line.split_once(": "));
    lines.extend(two_columns(
        shell,
        lang.column_keystroke(),
        keys.map(|(key, does)| [key.into(), does.into()]),
    ));
    lines
}

/// The usage, or an example in place of a long one.
fn short_usage(about: &About) -> String {
    const LONGEST: usize = 20;
    let usage = about.usage();
    if usage.len() <= LONGEST {
        return usage;
    }
    // An example may begin with lines that prepare for it.
    let name = format!(":{} ", about.name);
    let example = about.examples.iter().find(|line| line.starts_with(&name) && line.len() <= LONGEST);
    example.map_or(name + "...", |example| example.to_string())
}

/// The page of one command. Redis's wins a name that both have, unless it is asked with a colon.
fn explain(shell: &Shell, args: &[&[u8]]) -> Option<Vec<Line<'static>>> {
    let lang = shell.lang();
    let Ok(command) = table::resolve(args) else {
        let about = shell.lab_command(name_of(args[0]).unwrap_or(args[0]))?;
        let mut lines = heading(format!(":{}", about.name), about.syntax, about.summary.in_lang(lang));
        lines.extend(examples(shell, about.examples));
        return Some(lines);
    };
    let mut lines = heading(command.title(), command.syntax, command.summary.in_lang(lang));
    lines.push(Line::default());
    let facts = [
        (lang.help_complexity(), command.complexity),
        (lang.help_since(), command.since),
        (lang.help_replaced_by(), command.replaced_by),
        (lang.help_group(), command.group),
    ];
    for (label, fact) in facts.into_iter().filter(|(_, fact)| !fact.is_empty()) {
        lines.push(Line::from(vec![Span::styled(label, theme::FAINT), fact.into()]));
    }
    lines.extend(examples(shell, command.example));
    lines.extend(lessons(shell, |entry| entry.teaches(&command.title())));
    if !command.subcommands.is_empty() {
        lines.push(Line::default());
        lines.extend(listing(shell, table::subcommands(command).iter())?);
    }
    if shell.lab_command(args[0]).is_some() {
        lines.extend([Line::default(), prose(&lang.help_see_lab_command(command.name.split('|').next()?))]);
    } else if group_names().contains(&command.name) {
        lines.extend([Line::default(), prose(&lang.help_see_group(command.name))]);
    }
    Some(lines)
}

fn heading(name: String, syntax: &'static str, summary: &'static str) -> Vec<Line<'static>> {
    let usage = Line::from(vec![Span::styled(name, theme::COMMAND), " ".into(), syntax.into()]);
    vec![usage, Line::default(), summary.into()]
}

fn examples(shell: &Shell, examples: &'static [&'static str]) -> Vec<Line<'static>> {
    let label = [Line::default(), Line::styled(shell.lang().help_try(), theme::FAINT)];
    let lines = examples.iter().map(|example| Line::styled(format!("  {example}"), theme::ACCENT));
    label.into_iter().filter(|_| !examples.is_empty()).chain(lines).collect()
}

fn concept(shell: &Shell, topic: &str) -> Option<Vec<Line<'static>>> {
    let name = topic.replace([' ', '-'], "");
    let concept = CONCEPTS.iter().find(|concept| concept.names.contains(&&*name))?;
    let lessons = lessons(shell, |entry| concept.names.iter().any(|name| is_about(entry, name)));
    Some(
        [vec![concept.text.in_lang(shell.lang()).into()], examples(shell, concept.examples), lessons]
            .concat(),
    )
}

/// The built-in lessons that are wanted, in the order of the course. They are read on first use.
fn lessons(shell: &Shell, is_wanted: impl Fn(&Entry) -> bool) -> Vec<Line<'static>> {
    const WITH_TITLES: usize = 5;
    let lang = shell.lang();
    let found: Vec<_> = Catalogue::built_in()
        .entries
        .iter()
        .filter(|entry| is_wanted(entry))
        .map(|entry| &entry.lesson)
        .collect();
    let (first, rest) = found.split_at(found.len().min(WITH_TITLES));
    let Some(width) = first.iter().map(|lesson| lesson.id.len()).max() else { return Vec::new() };
    let mut lines = vec![Line::default(), Line::styled(lang.help_lessons(), theme::FAINT)];
    lines.extend(first.iter().map(|lesson| {
        let way_in = Span::styled(format!("  :lesson {:width$}  ", lesson.id), theme::ACCENT);
        Line::from(vec![way_in, plain(lesson.title.in_lang(lang)).into()])
    }));
    let ids: Vec<_> = rest.iter().map(|lesson| &*lesson.id).collect();
    lines.extend((!ids.is_empty()).then(|| format!("  {}", lang.help_more_lessons(ids.join(", "))).into()));
    lines
}

/// Whether a lesson's name, summary or recap has the topic, in either language.
fn is_about(entry: &Entry, topic: &str) -> bool {
    entry.lesson.outline().any(|text| mentions(text, topic))
}

/// Each word of the topic starts a word of the text. Chinese has no spaces, so there it may be anywhere.
fn mentions(text: &str, topic: &str) -> bool {
    let text = text.to_lowercase();
    let starts_word = |at: usize| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
    topic.split(' ').all(|word| text.match_indices(word).any(|(at, _)| !word.is_ascii() || starts_word(at)))
}

/// `sorted-set`, or as redis-cli has it, `@sorted_set`.
fn group(shell: &Shell, topic: &str) -> Option<Vec<Line<'static>>> {
    let name = topic.trim_start_matches('@').replace(['_', ' '], "-");
    let alias = GROUP_NAMES.iter().find(|(_, aliases)| aliases.contains(&&*name));
    let name = alias.map_or(&*name, |(group, _)| group);
    let commands = table::all().iter().filter(|command| command.group == name && !command.is_subcommand);
    let lessons = || lessons(shell, |entry| is_about(entry, topic) || is_about(entry, name));
    Some([listing(shell, commands)?, lessons()].concat())
}

/// The commands, ideas and lessons that mention the topic.
fn search(shell: &Shell, topic: &str) -> Option<Vec<Line<'static>>> {
    let lang = shell.lang();
    let is_in = |phrase: Phrase| mentions(phrase.en, topic) || mentions(phrase.zh, topic);
    let commands =
        table::all().iter().filter(|command| command.name.contains(topic) || is_in(command.summary));
    let ideas =
        CONCEPTS.iter().filter(|concept| is_in(concept.text)).map(|concept| concept.names[0].to_owned());
    let own =
        shell.lab_commands().filter(|about| is_in(about.summary)).map(|about| format!(":{}", about.name));
    let pages: Vec<_> = ideas.chain(own).map(|page| format!("`:help {page}`")).collect();
    let mut lines = listing(shell, commands).unwrap_or_default();
    if !pages.is_empty() {
        lines.extend([Line::default(), prose(&lang.help_see_also(pages.join(", ")))]);
    }
    let mut found = lessons(shell, |entry| is_about(entry, topic));
    if found.is_empty() && lines.is_empty() {
        found = lessons(shell, |entry| {
            let texts = entry.lesson.steps.iter().flat_map(|step| step.texts());
            texts.flat_map(Text::in_each_lang).any(|text| mentions(text, topic))
        });
    }
    let lines: Vec<_> = lines.into_iter().chain(found).skip_while(|line| line.width() == 0).collect();
    (!lines.is_empty()).then_some(lines)
}

/// `None` if there are no commands.
fn listing<'a>(shell: &Shell, commands: impl Iterator<Item = &'a Command>) -> Option<Vec<Line<'static>>> {
    let lang = shell.lang();
    let mut rows: Vec<_> = commands.map(|each| [each.title(), each.summary.in_lang(lang).into()]).collect();
    rows.sort();
    (!rows.is_empty()).then(|| two_columns(shell, lang.column_command(), rows.into_iter()))
}

fn two_columns(shell: &Shell, first: &str, rows: impl Iterator<Item = [String; 2]>) -> Vec<Line<'static>> {
    table(&shell.page_canvas(), &[first, shell.lang().column_does()], rows.map(Vec::from))
}

fn prose(message: &str) -> Line<'static> {
    styled::marked(message, theme::PLAIN)
}
