//! The catalogue: all that redlab itself says, with English and Chinese side by side.
//!
//! Each message is a method of [`Lang`], declared in the file of its topic:
//!
//! ```text
//! messages! {
//!     bye { en: "Bye.", zh: "再见。" }
//!     no_such_key(key) { en: "There is no key {key}.", zh: "没有键 {key}。" }
//! }
//! ```
//!
//! A message that lacks a language, or a placeholder in one of them, does not compile.

/// A language that redlab speaks. Redis's own replies are never translated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Lang {
    /// English
    #[default]
    En,
    /// 简体中文
    Zh,
}

/// A fixed text in both languages, for tables that carry their own wording.
#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    pub en: &'static str,
    pub zh: &'static str,
}

impl Phrase {
    pub fn in_lang(self, lang: Lang) -> &'static str {
        match lang {
            Lang::En => self.en,
            Lang::Zh => self.zh,
        }
    }
}

macro_rules! messages {
    ($($name:ident $(($($arg:ident),+))? { en: $en:literal, zh: $zh:literal $(,)? })*) => {
        impl $crate::text::Lang {
            $(messages!(@one $name $(($($arg),+))? $en $zh);)*
        }
    };
    (@one $name:ident $en:literal $zh:literal) => {
        pub fn $name(self) -> &'static str {
            $crate::text::Phrase { en: $en, zh: $zh }.in_lang(self)
        }
    };
    (@one $name:ident ($($arg:ident),+) $en:literal $zh:literal) => {
        pub fn $name(self, $($arg: impl std::fmt::Display),+) -> String {
            match self {
                Self::En => format!($en, $($arg = $arg),+),
                Self::Zh => format!($zh, $($arg = $arg),+),
            }
        }
    };
}

mod cache;
mod coach;
pub mod concepts;
mod course;
mod demo;
mod disk;
mod lesson;
mod nodes;
mod pane;
mod rdb;
mod remote;
mod server;
mod shell;
mod shell_commands;
mod sim;
