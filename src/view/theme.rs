//! Styles, named for what they mean.
//!
//! Only the terminal's own named colours are used, so its palette keeps them readable on a dark
//! or a light background. Yellow text is not readable on white, so yellow is only a background.
//! Drawings always use these styles; `NO_COLOR` is applied once, on the way out, by [`Ink`].

use ratatui::style::{Color, Modifier, Style};

const fn coloured(colour: Color) -> Style {
    Style::new().fg(colour)
}

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = PLAIN.add_modifier(Modifier::BOLD);
/// Labels, offsets, hints: what the eye may skip.
pub const FAINT: Style = coloured(Color::DarkGray);
pub const FRAME: Style = FAINT;
pub const TITLE: Style = STRONG;

/// The name of a key.
pub const KEY: Style = coloured(Color::Cyan).add_modifier(Modifier::BOLD);
/// A stored value or member.
pub const VALUE: Style = coloured(Color::Green);
/// A score, count or other number.
pub const NUMBER: Style = coloured(Color::Magenta);
/// An encoding, a setting, a filled bar: the thing being taught.
pub const ACCENT: Style = coloured(Color::Cyan);
/// Something to type.
pub const COMMAND: Style = ACCENT.add_modifier(Modifier::BOLD);

/// What the last command changed.
pub const CHANGED: Style = coloured(Color::Black).bg(Color::Yellow);
/// What the last command read or walked through.
pub const VISITED: Style = NUMBER.add_modifier(Modifier::BOLD);
/// The chosen one of several.
pub const SELECTED: Style = PLAIN.add_modifier(Modifier::REVERSED);
/// Expired, evicted or deleted.
pub const GONE: Style = coloured(Color::Red).add_modifier(Modifier::CROSSED_OUT);

pub const GOOD: Style = coloured(Color::Green).add_modifier(Modifier::BOLD);
/// Near a limit, or worth a second look.
pub const WARNING: Style = coloured(Color::Magenta).add_modifier(Modifier::BOLD);
pub const ERROR: Style = coloured(Color::Red);

/// The name of the lab, in the status bar.
pub const BADGE: Style = STRONG.fg(Color::White).bg(Color::Red);

/// The colour of the shell's client number `index`, counting from 0.
pub fn client(index: usize) -> Style {
    const COLOURS: [Color; 5] =
        [Color::LightBlue, Color::Magenta, Color::Green, Color::Cyan, Color::LightRed];
    STRONG.fg(COLOURS[index % COLOURS.len()])
}

/// How much styling the output takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Colour,
    /// Bold, dim and reverse only, as `NO_COLOR` asks.
    Monochrome,
    /// Bare text, for a pipe or a dumb terminal.
    None,
}

impl Ink {
    /// The style as this output shows it. Without colour, a highlight is still a highlight.
    pub fn apply(self, style: Style) -> Style {
        match self {
            Self::Colour => style,
            Self::None => PLAIN,
            Self::Monochrome => {
                let mut modifiers = style.add_modifier;
                if style.bg.is_some_and(|colour| colour != Color::Reset) {
                    modifiers |= Modifier::REVERSED;
                } else if style.fg == FAINT.fg {
                    modifiers |= Modifier::DIM;
                }
                PLAIN.add_modifier(modifiers)
            }
        }
    }
}
