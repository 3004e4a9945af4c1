//! The shell with the course on top: free play, until a lesson takes its place for a while.

use std::path::Path;

use jiff::tz::TimeZone;

use super::progress::Progress;
use super::record::Recording;
use super::taking::{Manner, Taking};
use crate::host::Backend;
use crate::lesson::{Catalogue, Entry};
use crate::shell::{Block, History, Output, Shell, Surface};
use crate::view::pane::Subject;
use crate::view::prose;

pub struct Classroom {
    pub(super) shell: Shell,
    pub(super) taking: Option<Taking>,
    /// The lessons of a file or folder, once one has been opened.
    pub(super) own: Option<Catalogue>,
    pub progress: Progress,
    pub(super) recording: Recording,
    /// The learner's own lab, out of the lesson's reach until it ends.
    set_aside: Option<(Backend, History, Option<TimeZone>)>,
    /// The lesson that the command line asked for. There is then no free play to go back to.
    pub(super) asked_for: Option<(Entry, Manner)>,
}

impl Classroom {
    pub(super) fn around(shell: Shell, progress: Progress) -> Self {
        let recording = Recording::default();
        Self { shell, taking: None, own: None, progress, recording, set_aside: None, asked_for: None }
    }

    /// Makes the session begin with a lesson.
    pub fn begin_with(&mut self, name: &Path, manner: Manner) -> Result<&Entry, String> {
        let lang = self.shell.lang();
        let entry = self.find(name)?.ok_or_else(|| super::menu::not_found(&name.to_string_lossy(), lang))?;
        Ok(&self.asked_for.insert((entry, manner)).0)
    }

    /// The shell, with the learner's own lab in it.
    pub fn into_shell(mut self) -> Shell {
        self.leave();
        self.shell
    }

    pub(super) fn catalogue(&self) -> &Catalogue {
        self.own.as_ref().unwrap_or_else(|| Catalogue::built_in())
    }

    /// A lesson by its id, its number in the menu, or its path. Of a folder, the one to take next.
    pub(super) fn find(&mut self, name: &Path) -> Result<Option<Entry>, String> {
        let word = name.to_string_lossy();
        let by_number = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        if let Some(entry) =
            self.catalogue().position(&word).or(by_number).and_then(|at| self.catalogue().entries.get(at))
        {
            return Ok(Some(entry.clone()));
        }
        if let Some(at) = Catalogue::built_in().position(&word) {
            self.own = None;
            return Ok(Some(self.catalogue().entries[at].clone()));
        }
        // `bf.add` and `pub/sub` only look like paths.
        let is_word = name.extension().is_none() && name.components().count() == 1
            || self.catalogue().entries.iter().any(|entry| entry.is_about(&word));
        if is_word && !name.exists() {
            return Ok(None);
        }
        let own = self
            .own
            .insert(Catalogue::open(name, self.shell.lang()).map_err(|faults| faults[0].to_string())?);
        Ok(Some(own.entries[self.progress.load().next_in(own).unwrap_or(0)].clone()))
    }

    pub(super) fn start(&mut self, entry: Entry, manner: Manner, out: &mut dyn Output) {
        let lang = self.shell.lang();
        if self.set_aside.is_none() {
            let scratch = Backend::new(self.shell.backend.origin());
            let history = std::mem::take(&mut self.shell.history);
            self.set_aside = Some((self.shell.backend.replace(scratch), history, self.shell.zone.take()));
        }
        let resumed = if manner == Manner::Taken { self.progress.load().step_of(&entry) } else { 0 };
        let sequel = self.sequel_of(&entry).map(|next| prose::plain(next.lesson.title.in_lang(lang)));
        if self.shell.surface() == Surface::Pane {
            out.push(Block::Clear);
        }
        if resumed > 0 {
            out.push(Block::note(&lang.lesson_resumed(resumed + 1)));
        }
        self.taking.insert(Taking::new(entry, manner, sequel)).jump(resumed, &mut self.shell, out);
        self.save_progress(out);
    }

    pub(super) fn sequel_of(&self, entry: &Entry) -> Option<&Entry> {
        self.catalogue().entries.get(self.catalogue().position(&entry.lesson.id)? + 1)
    }

    /// Gives the learner's own lab back. False if the session was only for the lesson.
    pub(super) fn leave(&mut self) -> bool {
        (self.taking, self.shell.is_sandboxed) = (None, false);
        if let Some((backend, history, zone)) = self.set_aside.take() {
            self.shell.backend.replace(backend);
            (self.shell.history, self.shell.zone) = (history, zone);
            self.shell.look_at(Subject::Follow);
        }
        self.asked_for.is_none()
    }

    pub(super) fn save_progress(&mut self, out: &mut dyn Output) {
        if let Some(taking) = self.taking.as_mut().filter(|taking| taking.manner == Manner::Taken) {
            self.progress.note(&taking.entry, taking.at, std::mem::take(&mut taking.tally));
        }
        if let Some(trouble) = self.progress.take_trouble(self.shell.lang()) {
            out.push(Block::note(&trouble));
        }
    }
}
