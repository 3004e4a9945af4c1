//! The classroom as a mode of the shell: whom a typed line is for.

use super::classroom::Classroom;
use super::commands::COMMANDS;
use super::progress::Progress;
use super::taking::{Manner, Taking};
use crate::base::without_bom;
use crate::resp::Words;
use crate::shell::{Block, Hotkey, Outcome, Output, Session, Shell, Shortcut, Surface, lab};
use crate::view::{Canvas, Panel};

impl Classroom {
    pub fn new(mut shell: Shell, progress: Progress) -> Self {
        shell.announce(COMMANDS.iter().map(|command| command.about));
        Self::around(shell, progress)
    }

    /// Runs the line if it is one of the course's commands.
    fn run_own(&mut self, line: &[u8], out: &mut dyn Output) -> Option<Outcome> {
        // A colon, or the first byte of a full-width one or of a byte order mark.
        line.trim_ascii_start().first().filter(|first| matches!(first, b':' | 0xef))?;
        let words = Words::of(without_bom(line)).ok()?;
        let words: Vec<_> = words.iter().collect();
        let name = lab::name_of(words.first()?)?;
        let (command, lang) =
            (COMMANDS.iter().find(|command| command.about.is_named(name))?, self.shell.lang());
        Some(command.call(self, lang, &words[1..], out))
    }

    fn submit_in_lesson(&mut self, line: &[u8], out: &mut dyn Output) -> Outcome {
        let Some(taking) = &mut self.taking else { return Ok(()) };
        match line.trim_ascii() {
            [] if self.shell.surface() == Surface::Script => Ok(()),
            [] if taking.is_open() && taking.manner == Manner::Taken => {
                taking.announce(&self.shell, out);
                out.push(Block::note(self.shell.lang().step_is_open()));
                Ok(())
            }
            [] => super::commands::next(self, &[], out),
            _ => taking.submit(line, &mut self.shell, out),
        }
    }
}

impl Session for Classroom {
    fn shell(&self) -> &Shell {
        &self.shell
    }

    fn shell_mut(&mut self) -> &mut Shell {
        &mut self.shell
    }

    fn begin(&mut self, out: &mut dyn Output) {
        if let Some((entry, manner)) = self.asked_for.clone() {
            self.start(entry, manner, out);
        }
    }

    fn greet(&mut self, out: &mut dyn Output) {
        match self.asked_for {
            Some(_) => self.begin(out),
            None => self.shell.welcome(out),
        }
    }

    fn submit(&mut self, line: &[u8], out: &mut dyn Output) -> Outcome {
        let outcome = match self.run_own(line, out) {
            Some(outcome) => outcome,
            None if self.taking.is_some() => self.submit_in_lesson(line, out),
            None => return self.recording.run(&mut self.shell, line, out),
        };
        self.save_progress(out);
        outcome
    }

    fn takes_bulk(&self) -> bool {
        self.taking.is_none() && self.recording.is_full() && self.shell.is_in_bulk()
    }

    fn tick(&mut self, out: &mut dyn Output) {
        match &mut self.taking {
            Some(taking) => taking.tick(&mut self.shell, out),
            None => self.shell.catch_up(out),
        }
    }

    fn banner(&self, canvas: &Canvas) -> Option<Panel> {
        let taking = self.taking.as_ref()?;
        taking.banner_room.set(Some(*canvas));
        Some(taking.banner(canvas, true))
    }

    fn is_testing(&self) -> bool {
        self.taking.as_ref().is_some_and(Taking::is_testing)
    }

    fn shortcuts(&self) -> Vec<Shortcut> {
        let lang = self.shell.lang();
        let key = |key, label, line: &str| Shortcut { key, label, line: line.into() };
        let mut keys = self.shell.function_keys();
        keys.push(key(Hotkey::Function(4), lang.key_lessons(), ":lesson"));
        match &self.taking {
            Some(taking) if taking.manner == Manner::Played => keys.extend([
                key(Hotkey::Left, lang.key_back(), ":back"),
                key(Hotkey::Right, lang.key_next(), ":next"),
                key(Hotkey::Char(' '), "", ":next"),
            ]),
            Some(taking) if taking.is_open() => keys.extend([
                key(Hotkey::Function(5), lang.key_hint(), ":hint"),
                key(Hotkey::Function(6), lang.key_solution(), ":solution"),
            ]),
            _ => {}
        }
        keys
    }
}
