//! What a lesson is made of. The comments here are also the descriptions in the JSON Schema.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::shapes::{self, Lines, Shaped, Text};

/// The version of the format that this redlab reads and writes.
pub const FORMAT: u64 = 1;

/// A redlab lesson.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The version of this format: 1.
    pub format: u64,
    /// Lower-case letters, digits and hyphens. Progress is kept under it.
    pub id: String,
    pub title: Text,
    /// One line for the menu.
    pub summary: Option<Text>,
    /// Fixes the lesson's randomness. The default is 1.
    pub seed: Option<u64>,
    /// The instant at which the clock starts. The default is 2030-01-01T12:00:00Z.
    pub clock: Option<String>,
    /// Lines that run unseen before the first step.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Lines>"))]
    pub setup: Lines,
    pub steps: Vec<Step>,
    /// A few lines to remember, shown at the end.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Vec<Text>>"))]
    pub recap: Vec<Text>,
}

/// One screen of a lesson. It has at most one of `exercise`, `challenge` and `choices`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// What the learner reads. `Commands` go between backticks, and **stress** between stars.
    pub say: Text,
    /// Lines that run unseen when the step begins.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Lines>"))]
    pub setup: Lines,
    /// The key to draw, as after `:view`.
    pub view: Option<String>,
    /// The side of the server to draw, as after `:pane`.
    pub pane: Option<String>,
    /// Whether the clock runs during this step. It is paused by default.
    pub time: Option<Ticking>,
    /// Lines that the lesson types: when the step begins, or once its question is answered.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Vec<Cue>>"))]
    pub show: Vec<Cue>,
    /// Makes `say` a question, with these answers to pick from.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Vec<Choice>>"))]
    pub choices: Vec<Choice>,
    pub exercise: Option<Exercise>,
    /// An exercise for which only the goal is given.
    pub challenge: Option<Exercise>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Ticking {
    Paused,
    Running,
}

/// A line to type: the bare line, or the line with what it must answer.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(transform = shapes::or_scalar))]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Cue {
    pub run: String,
    /// Its reply, or one that it causes another client to get. Without this, any but an error.
    #[serde(default, deserialize_with = "present")]
    pub reply: Option<Expected>,
    /// Texts that its output holds in English, such as a figure that the lesson quotes.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Lines>"))]
    pub prints: Lines,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: Text,
    #[serde(default)]
    pub right: bool,
    /// Why it is right, or why it is not.
    pub say: Text,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub goal: Goal,
    /// Lines that reach the goal.
    pub solution: Lines,
    /// From a nudge to nearly the answer.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Vec<Text>>"))]
    pub hints: Vec<Text>,
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Vec<Mistake>>"))]
    pub mistakes: Vec<Mistake>,
    /// What to say once the goal is reached.
    pub explain: Option<Text>,
}

/// What must hold after a line that the learner typed. All the parts that are given must hold.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// Lines that are run on a copy of the lab, by a new client, and must get these replies.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Vec<Cue>>"))]
    pub state: Vec<Cue>,
    /// The reply to the learner's line.
    #[serde(default, deserialize_with = "present")]
    pub reply: Option<Expected>,
    /// A key that the learner's line names.
    pub key: Option<String>,
    /// Patterns, as in KEYS, one of which the line matches. Case and spacing do not count.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Lines>"))]
    pub typed: Lines,
    /// Patterns that lines of this step have matched, in this order. An undone line does not count.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Lines>"))]
    pub after: Lines,
    /// Patterns that no line has matched since the first of those, or else since the step began.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Option<Lines>"))]
    pub without: Lines,
}

/// A likely wrong attempt, and the answer to it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    /// An example of the attempt, which `lesson check` tries.
    pub attempt: Lines,
    /// How to tell it. Without this, by the last line of `attempt` being typed.
    pub when: Option<Goal>,
    pub say: Text,
}

/// A reply: its bare value or as redis-cli prints it, a list of its elements, or a rule.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged, transform = shapes::or_scalar))]
pub enum Expected {
    Text(String),
    List(Vec<Expected>),
    Rule(Box<Rule>),
}

/// A looser description of a reply. All the parts that are given must hold.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Exactly these elements, in any order.
    pub any_order: Option<Vec<Expected>>,
    /// These elements, and perhaps others.
    pub includes: Option<Vec<Expected>>,
    /// This many elements.
    pub length: Option<usize>,
    /// A number from the first to the second.
    pub between: Option<[f64; 2]>,
    /// This text is somewhere in the reply.
    pub contains: Option<String>,
    pub one_of: Option<Vec<Expected>>,
    #[serde(default, deserialize_with = "present")]
    pub not: Option<Expected>,
    /// What this command would answer now.
    pub same_as: Option<String>,
}

impl Lesson {
    /// What says what it is about: its id, title, summary and recap, in both languages.
    pub fn outline(&self) -> impl Iterator<Item = &str> {
        let texts = [&self.title].into_iter().chain(&self.summary).chain(&self.recap);
        texts.flat_map(Text::in_each_lang).chain([&*self.id])
    }
}

impl Step {
    /// The exercise or the challenge.
    pub fn task(&self) -> Option<&Exercise> {
        self.exercise.as_ref().or(self.challenge.as_ref())
    }

    pub fn is_question(&self) -> bool {
        !self.choices.is_empty()
    }

    /// The line that points the pane.
    pub fn look(&self) -> Option<String> {
        let view = self.view.as_ref().map(|key| format!(":view {key}"));
        view.or_else(|| self.pane.as_ref().map(|side| format!(":pane {side}")))
    }

    /// Every line that the step types when it goes as written.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let shown = self.show.iter().map(|cue| &*cue.run);
        self.setup.iter().chain(shown).chain(self.task().into_iter().flat_map(|task| task.solution.iter()))
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let answers = self.choices.iter().flat_map(|choice| [&choice.text, &choice.say]);
        let coaching = self.task().into_iter().flat_map(|task| {
            task.hints.iter().chain(task.mistakes.iter().map(|mistake| &mistake.say)).chain(&task.explain)
        });
        [&self.say].into_iter().chain(answers).chain(coaching)
    }
}

impl Goal {
    /// It asks nothing of the line that was typed, so time alone may reach it.
    pub fn is_only_state(&self) -> bool {
        self.reply.is_none() && self.key.is_none() && self.typed.is_empty()
    }
}

impl Shaped for Cue {
    const EXPECTING: &str = "a line, or `run:` and `reply:`";

    fn from_scalar(run: String) -> Self {
        Self { run, ..Self::default() }
    }

    fn from_map<'de, D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        Self::deserialize(map)
    }
}

impl Shaped for Expected {
    const EXPECTING: &str = "a reply";

    fn from_scalar(text: String) -> Self {
        Self::Text(text)
    }

    fn from_map<'de, D: Deserializer<'de>>(map: D) -> Result<Self, D::Error> {
        match Rule::deserialize(map)? {
            rule if rule == Rule::default() => Err(Error::invalid_length(0, &Self::EXPECTING)),
            rule => Ok(Self::Rule(Box::new(rule))),
        }
    }

    fn from_list<'de, D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Vec::deserialize(list).map(Self::List)
    }
}

shapes::deserialize_by_shape!(Cue, Expected);

/// Refuses a `reply:` with nothing after it, which would otherwise check nothing.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Expected>, D::Error> {
    Expected::deserialize(deserializer).map(Some)
}
