use proptest::prelude::*;

use super::*;
use crate::text::Lang;

fn fault(text: &str) -> String {
    Source::new("f", text).lesson(Lang::En).unwrap_err().to_string()
}

fn with_steps(steps: &str) -> String {
    format!("format: 1\nid: a\ntitle: A\nsteps:\n{steps}")
}

#[test]
fn the_generated_schema_is_that_of_the_types() {
    let schema = format!("{:#}\n", schemars::schema_for!(Lesson).as_value());
    if std::env::var_os("REDLAB_REGENERATE").is_some() {
        std::fs::write("lessons/lesson.schema.json", &schema).unwrap();
    } else {
        assert!(schema == SCHEMA.replace("\r\n", "\n"), "stale: run the tests with REDLAB_REGENERATE=1");
    }
}

#[test]
fn the_built_in_lessons_pass_the_screening_that_others_get() {
    let sources = Catalogue::built_in_sources().map(|source| Ok(Source { is_built_in: false, ..source }));
    let catalogue = Catalogue::of(sources, Lang::En).unwrap();
    for entry in &catalogue.entries {
        assert_eq!(entry.source.name, format!("lessons/{}.yaml", entry.lesson.id));
        assert!(entry.chapter.is_some(), "course.yaml does not list {}", entry.lesson.id);
    }
    assert_eq!(catalogue.entries[0].lesson.id, "tour");
}

#[test]
fn a_bom_and_crlf_change_nothing() {
    let read = |text: &str| format!("{:?}", Source::new("f", text).lesson(Lang::En).unwrap());
    assert_eq!(read(&format!("\u{feff}{}", STARTER.replace('\n', "\r\n"))), read(STARTER));
}

#[test]
fn each_slip_gets_its_line_and_its_fix() {
    for (steps, expected) in [
        ("  - say: x\n    shwo: [PING]\n", "f:6: `shwo` is unknown here. Did you mean `show`?"),
        ("  - say: x\n    view: a\n    say: y\n", "f:7: `say` is given twice"),
        ("  - say:\n      en: x\n      en: y\n", "f:7: `en` is given twice"),
        ("  - say: x\n\tview: a\n", "f:6: the indent has a tab"),
        ("  - say: x\n    show:\n      - BITFIELD k GET u8 #0\n", "f:7: ` #` starts a YAML comment"),
        ("  - say: x\n    show:\n      - run: SET a #1\n", "f:7: ` #` starts a YAML comment"),
        ("\u{a0}\u{a0}- say: x\n", "f:5: a no-break or full-width space, U+00A0"),
        ("  - say: x\n\u{3000}\u{3000}view: a\n", "f:6: a no-break or full-width space, U+3000"),
        ("  - say:\n      en:\u{a0}x\n", "f:6: a no-break"),
        ("  - say: x\n```\n", "f:6: this line is a Markdown code fence"),
        ("  - say: Note: this\n", "f:5: YAML reads `: `"),
        ("  - say: x\n    show:\n      - SET a: 1\n", "f:7: YAML reads `: `"),
        ("  - say: `GET` reads\n", "f:5: a value starts with a symbol"),
        ("  - say: x\n  - view: a\n", "f:6: this part needs a `say:`"),
        ("  - say: x\n    show:\n      - PING\n      - SET a \"b\n", "f:8: "),
        ("  - say: x\n    show:\n      - run: PING\n        reply:\n", "f:8: "),
        ("  - say: x\n    exercise:\n      goal: {}\n      solution: PING\n", "f:7: this asks for nothing"),
    ] {
        let fault = fault(&with_steps(steps));
        assert!(fault.starts_with(expected), "{fault}");
    }
    assert!(fault("format: 2\nnovelty: 1\n").starts_with("f:1: this redlab reads lessons of format 1"));
}

#[test]
fn a_hash_in_quotes_or_in_a_block_is_text() {
    let text = with_steps("  - say: |\n      a #1 hit\n    show:\n      - 'SET a #1' # fine\n");
    assert_eq!(Source::new("f", &text).lesson(Lang::En).unwrap().steps[0].show[0].run, "SET a #1");
}

#[test]
fn a_fence_or_an_odd_space_inside_a_text_is_text() {
    let text = with_steps("  - say: |\n      \u{3000}\u{3000}10\u{a0}ms\n      ```\n");
    assert!(Source::new("f", &text).lesson(Lang::En).is_ok());
}

#[test]
fn a_file_that_would_explode_is_refused() {
    let wide = with_steps(&format!("  - say: &a {}\n{}", "x".repeat(100_000), "  - say: *a\n".repeat(5000)));
    assert!(fault(&wide).contains("expands to more than"));
    let levels: String = (1..30).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    assert!(fault(&format!("k0: &a0 x\n{levels}")).starts_with("f:"));
    assert!(fault(&"[".repeat(100_000)).contains("brackets"));
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_mangled_lesson_loads_or_gets_a_printable_fault(at in 0..1400usize, cut in 0..30usize, noise in "[-:#&*!|>'\"\t\n\x1b \\[{a]{0,4}") {
        let mut text: Vec<char> = STARTER.chars().collect();
        text.splice(at..at + cut, noise.chars());
        if let Err(fault) = Source::new("f", &String::from_iter(text)).lesson(Lang::Zh) {
            prop_assert!(!fault.cause.is_empty() && !fault.cause.contains(char::is_control));
        }
    }
}
