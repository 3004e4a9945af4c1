//! The manual's examples run, its links lead somewhere, and its list of lessons is current.

use std::fmt::Write;
use std::fs;

use redlab::lesson::{Catalogue, Text};
use redlab::resp::Reply;
use redlab::shell::Block;
use redlab::text::Lang;

use crate::course::redlab;
use crate::fixtures::shell_at;
use crate::generated::{assert_current, heading, in_repository, read};

fn pages() -> Vec<(String, String)> {
    let files = fs::read_dir(in_repository("docs")).unwrap();
    let docs = files.map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let names =
        docs.chain(["README.md".into(), "README.zh-CN.md".into()]).filter(|name| name.ends_with(".md"));
    names.map(|name| (read(&name), name)).map(|(text, name)| (name, text)).collect()
}

/// The fenced blocks in that language, each with the name of its page.
fn examples(language: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for (name, text) in pages() {
        let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        found.extend(blocks.filter(|(tag, _)| *tag == language).map(|(_, body)| (name.clone(), body.into())));
    }
    assert!(!found.is_empty());
    found
}

fn without_comment(line: &str) -> &str {
    line.split("  #").next().unwrap().trim()
}

#[test]
fn the_lines_to_type_in_the_lab_run() {
    for (page, example) in examples("redis") {
        let mut shell = shell_at(1, 0);
        for line in example.lines() {
            let mut out = Vec::new();
            assert_eq!(shell.run_line(without_comment(line).as_bytes(), &mut out), Ok(()), "{page}: {line}");
            let is_error = out.iter().any(|block| matches!(block, Block::Reply(Reply::Error(_), _)));
            assert_eq!(is_error, line.contains("# error"), "{page}: {line}");
        }
    }
}

#[test]
fn the_command_lines_run() {
    for (page, example) in examples("sh") {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("keys.txt"), "a\nb\na\n").unwrap();
        for args in example.lines().filter_map(|line| without_comment(line).strip_prefix("redlab ")) {
            let args = args.split(" > ").next().unwrap();
            // These would take a fixed port or reach for a server, so only their options are tried.
            let is_networked = ["serve", "--port", "--connect"].iter().any(|word| args.contains(word));
            let args = if is_networked { format!("{args} --help") } else { args.into() };
            let (status, _, errors) = redlab(home.path(), &args, "");
            assert_eq!(status, 0, "{page}: redlab {args}: {errors}");
        }
    }
}

#[test]
fn the_lessons_pass_their_check() {
    let home = tempfile::tempdir().unwrap();
    let whole = examples("yaml").into_iter().filter(|(_, yaml)| yaml.starts_with("format: 1"));
    let checked = whole.map(|(page, yaml)| {
        fs::write(home.path().join("example.yaml"), yaml).unwrap();
        let (status, _, errors) = redlab(home.path(), "lesson check example.yaml", "");
        assert_eq!(status, 0, "{page}: {errors}");
    });
    assert!(checked.count() > 0);
}

#[test]
fn every_link_leads_somewhere() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path = in_repository(&page);
            let path = if file.is_empty() { path } else { path.with_file_name(file) };
            assert!(path.exists(), "{page}: {target}");
            let headings = fs::read_to_string(path).unwrap_or_default();
            let mut anchors = headings.lines().filter(|line| line.starts_with('#')).map(anchor_of);
            assert!(anchor.is_empty() || anchors.any(|known| known == anchor), "{page}: {target}");
        }
    }
}

fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter)).collect()
}

#[test]
fn generated_course_page_is_current() {
    let entries = &Catalogue::built_in().entries;
    let mut page = heading("The course");
    _ = writeln!(
        page,
        "There are {} lessons, in English and Chinese. Each takes five to ten minutes.",
        entries.len()
    );
    page += "Start one with `redlab lesson start ID`, or with `:lesson ID` in the lab; [teaching.md](teaching.md) has the rest.\n";
    let said = |text: Option<&Text>, lang| text.map_or("", |text| text.in_lang(lang)).replace('|', "\\|");
    for chapter in entries
        .chunk_by(|one, next| said(one.chapter.as_ref(), Lang::En) == said(next.chapter.as_ref(), Lang::En))
    {
        let [english, chinese] = [Lang::En, Lang::Zh].map(|lang| said(chapter[0].chapter.as_ref(), lang));
        _ = write!(page, "\n## {english} · {chinese}\n\n| ID | Lesson | 课程 | About |\n|---|---|---|---|\n");
        for lesson in chapter.iter().map(|entry| &entry.lesson) {
            let [english, chinese] = [Lang::En, Lang::Zh].map(|lang| said(Some(&lesson.title), lang));
            let summary = said(lesson.summary.as_ref(), Lang::En);
            _ = writeln!(page, "| `{}` | {english} | {chinese} | {summary} |", lesson.id);
        }
    }
    assert_current("docs/course.md", &page);
}

/// `src/limits.rs` as a page: a `// Heading` starts a table, and a comment with its constants is a row.
#[test]
fn generated_limits_page_is_current() {
    let mut page = heading("Limits");
    page +=
        "Input past a limit is refused at once, with a message that names it. Long work stops on Ctrl-C.\n";
    for paragraph in read("src/limits.rs").split("\n\n") {
        if let Some(title) = paragraph.strip_prefix("// ") {
            _ = write!(page, "\n## {title}\n\n| What | Limit |\n|---|---|\n");
        } else if paragraph.contains("pub const") {
            let comment: Vec<_> = paragraph.lines().filter_map(|line| line.strip_prefix("/// ")).collect();
            let constants =
                paragraph.lines().filter_map(|line| line.strip_prefix("pub const ")?.split_once(" = "));
            let values: Vec<_> = constants.map(|(_, value)| readable(value)).collect();
            _ = writeln!(page, "| {} | {} |", comment.join(" "), values.join("; "));
        }
    }
    assert_current("docs/limits.md", &page);
}

fn readable(value: &str) -> String {
    for (call, unit) in [("Duration::from_secs(", "s"), ("Duration::from_millis(", "ms")] {
        if let Some(number) = value.strip_prefix(call) {
            return format!("{} {unit}", number.trim_end_matches([')', ';']));
        }
    }
    let spellings =
        [(" as u64", ""), ("* MIB", "MiB"), ("* KIB", "KiB"), ("..=", " to "), ("_", ","), (";", "")];
    spellings.iter().fold(value.to_owned(), |text, (code, words)| text.replace(code, words))
}
