//! Running a scenario, and stepping through the run. The lab's own data is never touched.

use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::text::Line;

use super::view::show_at;
use super::{LabCommand, nearest, shown};
use crate::limits;
use crate::shell::{Block, Outcome, Output, Shell, Stop, Surface};
use crate::sim::scenario::{Halt, Run, SCENARIOS, Scenario, Settings, Surroundings, Version};
use crate::text::Lang;
use crate::view::pane::Subject;
use crate::view::table::table;
use crate::view::{Panel, styled, theme};

pub const COMMANDS: &[LabCommand] =
    &[LabCommand::new("sim", "[SCENARIO [OPTION ...]|next|back|step N|end|play]", sim)
        .about(
            "Run a failure beside its repair, or list them.",
            "对比运行一种故障和它的修复方案，或列出所有场景。",
        )
        .examples(&[
            ":sim breakdown",
            ":sim",
            ":sim lock-stolen help",
            ":sim lock-stolen work=12s",
            ":sim back",
            ":sim delay-queue claim exact",
        ])
        .ignores_events()];

/// How long a replay dwells on a step of a plot, and on one of a timeline.
const PLOT_PACE: Duration = Duration::from_millis(80);
const TIMELINE_PACE: Duration = Duration::from_millis(700);
const LONGEST_REPLAY: Duration = Duration::from_secs(20);

/// The latest run, which can be stepped even after the pane has turned away.
#[derive(Clone)]
pub struct Simulation {
    run: Rc<Run>,
    /// When a replay began, and the step that it last showed.
    replay: Option<(Instant, usize)>,
}

impl Simulation {
    fn pace(&self) -> Duration {
        let pace = if self.run.has_plots() { PLOT_PACE } else { TIMELINE_PACE };
        pace.min(LONGEST_REPLAY / self.run.moments.len() as u32)
    }
}

impl Shell {
    /// Moves a replay on, unless the learner has since stepped or turned the pane. It follows the
    /// wall clock, so that it plays in a lesson too, where the lab's stands still.
    pub(in crate::shell) fn advance_replay(&mut self) {
        let Some(simulation) = &mut self.simulation else { return };
        let Some((began, shown)) = simulation.replay.take() else { return };
        if matches!(self.subject, Subject::Sim(_)) && self.viewport.step == Some(shown) {
            let step = began.elapsed().div_duration_f64(simulation.pace()) as usize;
            self.viewport.step = Some(step).filter(|step| *step < simulation.run.moments.len());
            simulation.replay = self.viewport.step.map(|step| (began, step));
        }
    }

    /// How soon a replay has its next step.
    pub(in crate::shell) fn next_replay_step(&self) -> Option<Duration> {
        let simulation = self.simulation.as_ref()?;
        let (began, shown) = simulation.replay?;
        Some((simulation.pace() * (shown as u32 + 1)).saturating_sub(began.elapsed()))
    }
}

fn sim(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let words: Vec<_> = args.iter().map(|word| shown(word).to_lowercase()).collect();
    let lang = shell.lang();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["help"] => out.push(Block::Page(listing(shell))),
        [verb @ ("next" | "back" | "step" | "end" | "play"), ref rest @ ..] => step(shell, verb, rest, out)?,
        [name, ref options @ ..] => {
            let scenario = Scenario::named(name).ok_or_else(|| unknown_scenario(lang, name))?;
            match options {
                ["help"] => out.push(Block::Page(manual(shell, scenario))),
                _ => start(shell, scenario, options, out)?,
            }
        }
    }
    Ok(())
}

fn unknown_scenario(lang: Lang, word: &str) -> Stop {
    let names = || SCENARIOS.iter().map(|scenario| scenario.name);
    let guess = nearest(word.as_bytes(), names()).or_else(|| names().find(|name| name.contains(word)));
    Stop::Refused(guess.map_or_else(|| lang.sim_unknown(word), |guess| lang.sim_unknown_near(word, guess)))
}

fn start(shell: &mut Shell, scenario: &'static Scenario, options: &[&str], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    let (versions, settings) = read_options(shell, scenario, options).map_err(Stop::Refused)?;
    let surroundings = Surroundings { now: shell.backend.now(), lang, interrupt: shell.interrupt().clone() };
    let run = scenario.run(&versions, settings, &surroundings).map_err(|halt| match halt {
        Halt::Interrupted => Stop::Refused(lang.sim_interrupted().into()),
        Halt::TooLong => Stop::Refused(lang.sim_too_long(limits::SIM_WAKES)),
    })?;
    for version in &versions {
        out.push(Block::text(&format!("`{}`: {}", version.name, version.about.in_lang(lang))));
    }
    let others =
        scenario.versions.iter().filter(|other| versions.iter().all(|shown| shown.name != other.name));
    let others = listed(others.map(|version| version.name.into()));
    if !others.is_empty() {
        out.push(faint(&lang.sim_other_versions(others)));
    }
    let settings: Vec<_> = run.settings.own().iter().map(|(setting, value)| setting.with(*value)).collect();
    out.push(faint(&lang.sim_settings_are(settings.join(" "))));
    let verb = if run.has_plots() { "play" } else { "end" };
    shell.simulation = Some(Simulation { run: run.into(), replay: None });
    step(shell, verb, &[], out)
}

fn read_options(
    shell: &Shell,
    scenario: &Scenario,
    options: &[&str],
) -> Result<(Vec<&'static Version>, Settings), String> {
    let (lang, mut settings) = (shell.lang(), Settings::defaults(scenario, shell.backend.origin().seed));
    let mut versions = Vec::new();
    for word in options {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        if let Some(version) = scenario.version(word) {
            versions.push(version);
        } else if let Some(&(setting, _)) = settings.all().iter().find(|(setting, _)| setting.name == name) {
            let refusal = || lang.sim_bad_value(word, setting.range(), setting.with(setting.default));
            settings.set(setting, setting.parse(value).ok_or_else(refusal)?);
        } else {
            let versions = listed(scenario.versions.iter().map(|version| version.name.into()));
            let settings = listed(settings.all().iter().map(|(setting, _)| format!("{}=", setting.name)));
            return Err(lang.sim_unknown_word(word, versions, settings));
        }
    }
    let broken = &scenario.versions[0];
    match versions[..] {
        [] => versions = vec![broken, &scenario.versions[1]],
        [repair] => versions = vec![broken, repair],
        [_, _] => {}
        _ => return Err(lang.sim_too_many_versions().into()),
    }
    versions.dedup_by_key(|version| version.name);
    Ok((versions, settings))
}

/// The steps go round: the finished run stands between the last step and the first.
fn step(shell: &mut Shell, verb: &str, rest: &[&str], out: &mut dyn Output) -> Outcome {
    let (lang, is_live) = (shell.lang(), shell.surface() == Surface::Pane);
    let simulation = shell.simulation.as_mut().ok_or_else(|| Stop::Refused(lang.sim_none_yet().into()))?;
    let (subject, steps) = (Subject::Sim(simulation.run.clone()), simulation.run.moments.len());
    let now = shell.viewport.step.filter(|_| shell.subject == subject).unwrap_or(steps);
    let step = match (verb, rest) {
        ("next", []) => (now + 1) % (steps + 1),
        ("back", []) => (now + steps) % (steps + 1),
        ("play", []) if is_live => 0,
        ("play" | "end", []) => steps,
        ("step", _) => match rest.join(" ").parse() {
            Ok(number @ 1..) if number <= steps => number - 1,
            _ => return Err(Stop::Refused(lang.sim_bad_step(steps))),
        },
        _ => return Err(Stop::Refused(lang.unexpected_word(rest.join(" "), format!(":sim {verb}")))),
    };
    simulation.replay = (verb == "play" && is_live).then(|| (Instant::now(), 0));
    show_at(shell, subject, Some(step).filter(|step| *step < steps), out)
}

fn listing(shell: &Shell) -> Panel {
    let lang = shell.lang();
    let rows = SCENARIOS.iter().map(|each| vec![each.name.into(), each.summary.in_lang(lang).into()]);
    let mut lines = vec![styled::marked(lang.sim_list_intro(), theme::PLAIN)];
    lines.extend(table(&shell.page_canvas(), &[lang.sim_column_scenario(), lang.sim_column_shows()], rows));
    lines.push(styled::marked(lang.sim_stepping(), theme::PLAIN));
    Panel::new(":sim", lines)
}

fn manual(shell: &Shell, scenario: &Scenario) -> Panel {
    let (lang, canvas) = (shell.lang(), shell.page_canvas());
    let mut lines = vec![scenario.story.in_lang(lang).into(), Line::default()];
    let versions =
        scenario.versions.iter().map(|each| vec![each.name.into(), each.about.in_lang(lang).into()]);
    lines.extend(table(&canvas, &[lang.sim_column_version(), lang.column_does()], versions));
    lines.push(Line::default());
    let settings = Settings::defaults(scenario, shell.backend.origin().seed);
    let rows = (settings.all().iter()).map(|(setting, value)| {
        vec![setting.with(*value), setting.range(), setting.meaning.in_lang(lang).into()]
    });
    let header = [lang.sim_column_setting(), lang.sim_column_range(), lang.sim_column_meaning()];
    lines.extend(table(&canvas, &header, rows));
    let (size, last) = (&scenario.settings[0], &scenario.versions[scenario.versions.len() - 1]);
    let example = format!(":sim {} {} {}", scenario.name, last.name, size.with(size.default * 2));
    lines.extend([Line::default(), styled::marked(&lang.sim_how_to_name(example), theme::PLAIN)]);
    lines.push(styled::marked(lang.sim_stepping(), theme::PLAIN));
    Panel::new(format!(":sim {}", scenario.name), lines)
}

/// What may follow these words of a `:sim` line.
pub fn completions(shell: &Shell, args: &[&[u8]]) -> Vec<String> {
    let Some(name) = args.get(1) else { return SCENARIOS.iter().map(|each| each.name.into()).collect() };
    let Some(scenario) = Scenario::named(&shown(name).to_lowercase()) else { return Vec::new() };
    let settings = Settings::defaults(scenario, shell.backend.origin().seed);
    let settings = settings.all().iter().flat_map(|(setting, value)| setting.suggestions(*value));
    let words =
        scenario.versions.iter().map(|version| version.name).chain((args.len() == 2).then_some("help"));
    words.map(String::from).chain(settings).collect()
}

fn listed(words: impl Iterator<Item = String>) -> String {
    words.map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

fn faint(message: &str) -> Block {
    Block::Text(styled::marked(message, theme::FAINT))
}
