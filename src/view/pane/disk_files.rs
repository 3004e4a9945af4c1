//! The files that the next start would read: an RDB as annotated bytes, an AOF as commands.

use super::kit::{Row, Scene};
use crate::base::Bytes;
use crate::engine::State;
use crate::engine::disk::{AofStatus, File};
use crate::format::aof::{self, Commands};
use crate::format::file::MAGIC;
use crate::format::{self, Meaning, Note};
use crate::view::{theme, units};

/// No more than this of one file is listed.
const LISTED_COMMANDS: usize = 200;
const LISTED_WORDS: usize = 32;
/// The width of the tag before a command, which says where it is.
const TAG_COLUMNS: usize = 6;

enum Item<'a> {
    Heading(&'a str, &'a File),
    Bytes(&'a [u8], Note),
    Command {
        words: Vec<&'a [u8]>,
        is_cached: bool,
    },
    /// What was typed for the command above.
    Typed(&'a [Bytes]),
    Gap,
}

pub struct Listing<'a> {
    items: Vec<Item<'a>>,
    /// Where to look first, if not at the end.
    home: Option<usize>,
}

impl<'a> Listing<'a> {
    pub fn of(state: &'a State) -> Self {
        let (disk, names) = (&state.disk, &state.config.disk);
        let mut listing = Self { items: Vec::new(), home: None };
        if disk.aof.status != AofStatus::On {
            if let Some(dump) = state.dump_file() {
                listing.add(&names.rdb_name, dump, state, false);
                let is_data =
                    |item: &Item| matches!(item, Item::Bytes(_, Note { meaning: Meaning::Database(_), .. }));
                listing.home = Some(listing.items.iter().position(is_data).unwrap_or(0));
            }
            return listing;
        }
        for part in disk.aof.manifest.parts() {
            let path = names.aof_path(&part.name);
            if let Some(file) = disk.files.get(&path) {
                listing.add(&part.name, file, state, disk.aof.current == Some(path));
            }
        }
        listing
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    fn add(&mut self, name: &'a str, file: &'a File, state: &'a State, is_current: bool) {
        self.items.push(Item::Heading(name, file));
        let head = file.head().bytes();
        if head.starts_with(MAGIC) {
            let notes = format::annotate(head);
            let is_whole = notes.last().is_some_and(|note| note.bytes.end == head.len());
            self.items.extend(notes.into_iter().map(|note| Item::Bytes(&head[note.bytes.clone()], note)));
            self.items.extend((!is_whole).then_some(Item::Gap));
        } else if file.recent_head().is_empty() && file.piece_count() == 0 {
            let words: Vec<_> = commands(head).take(LISTED_COMMANDS + 1).collect();
            let gap = (words.len() > LISTED_COMMANDS).then_some(Item::Gap);
            self.items
                .extend(words.into_iter().map(|words| Item::Command { words, is_cached: false }).chain(gap));
        } else {
            self.add_end(file, state, is_current);
        }
    }

    /// Works backward from the last command, whose number among the writes is known.
    fn add_end(&mut self, file: &'a File, state: &'a State, is_current: bool) {
        let pieces = (0..file.piece_count()).rev().zip(file.pieces_from(0).rev());
        let pieces = pieces
            .map(|(index, bytes)| (bytes, index >= file.synced_pieces()))
            .chain([(file.recent_head(), false)]);
        let mut backward = pieces.flat_map(|(bytes, is_cached)| {
            commands(bytes).collect::<Vec<_>>().into_iter().rev().map(move |words| (words, is_cached))
        });
        let (start, mut number) = (self.items.len(), state.disk.aof.written);
        for (words, is_cached) in backward.by_ref().take(LISTED_COMMANDS) {
            if is_current && !aof::is_framing(words[0]) {
                let write = state.disk.history.find(number).filter(|write| *write.logged[0] == *words[0]);
                let typed =
                    write.and_then(|write| write.typed.as_deref().filter(|typed| *typed != write.logged));
                self.items.extend(typed.map(Item::Typed));
                number -= 1;
            }
            self.items.push(Item::Command { words, is_cached });
        }
        let has_more = backward.next().is_some() || file.recent_head().len() < file.head().bytes().len();
        self.items.extend(has_more.then_some(Item::Gap));
        self.items[start..].reverse();
    }

    pub fn draw(&self, scene: &Scene, room: usize) -> Vec<Row> {
        let last = self.len().saturating_sub(room);
        let start =
            scene.scrolled(self.home.map_or(last, |home| home.saturating_sub(1).min(last)), last, 1, room);
        // The top row always says which file this is.
        let heading = self.items.iter().take(start + 1).rfind(|item| matches!(item, Item::Heading(..)));
        let shown = heading.into_iter().chain(self.items.iter().skip(start + 1)).take(room);
        shown.map(|item| row(scene, item)).collect()
    }
}

fn commands(bytes: &[u8]) -> impl Iterator<Item = Vec<&[u8]>> {
    let (mut commands, mut words) = (Commands::new(bytes, 0), Vec::new());
    std::iter::from_fn(move || {
        (commands.read(&mut words) == Ok(true)).then(|| words[..words.len().min(LISTED_WORDS)].to_vec())
    })
}

fn row(scene: &Scene, item: &Item) -> Row {
    let (lang, row) = (scene.lang, scene.row());
    match item {
        Item::Heading(name, file) => {
            let size = format!(" {} ", units::size(file.size()));
            let row = row.data(name.as_bytes(), scene.width().saturating_sub(size.len()), theme::KEY);
            row.faint(size).rule_to(scene.width())
        }
        Item::Bytes(bytes, note) => {
            let most = (scene.width() / 11).clamp(3, 10);
            let is_data = matches!(note.meaning, Meaning::Key | Meaning::String | Meaning::Elements(_));
            let row =
                row.hex(bytes, most, if is_data { theme::NUMBER } else { theme::FAINT }).pad_to(most * 3);
            let row =
                row.text(note.meaning.describe(lang), if is_data { theme::PLAIN } else { theme::FAINT });
            let (room, style) =
                (row.room().saturating_sub(1), if is_data { theme::VALUE } else { theme::FAINT });
            match &note.text {
                Some(text) => row.gap(1).data(text, room, style),
                None => row,
            }
        }
        Item::Command { words, is_cached } => {
            let (tag, style) = if *is_cached {
                (lang.disk_tag_cache(), theme::WARNING)
            } else {
                (lang.disk_tag_disk(), theme::FAINT)
            };
            row.text(tag, style).pad_to(TAG_COLUMNS).words(words, [theme::COMMAND, theme::PLAIN])
        }
        Item::Typed(typed) => {
            let row = row.pad_to(TAG_COLUMNS).art("└ ", theme::FAINT).faint(lang.disk_typed());
            row.words(typed, [theme::FAINT; 2])
        }
        Item::Gap => row.art("…", theme::FAINT),
    }
}
