//! The README's pictures, taken from the real program in a pseudo-terminal.

use std::fmt::Write;

use vt100::{Cell, Color, Screen};

use crate::generated::{assert_current, read};
use crate::pty::{Pty, key};

const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 18;
const BACKGROUND: &str = "#16181d";
const FOREGROUND: &str = "#d8dee9";
const PALETTE: [&str; 16] = [
    "#16181d", "#ef596f", "#89ca78", "#e5c07b", "#61afef", "#d55fde", "#2bbac5", "#d8dee9", "#848b98",
    "#ff7b86", "#a5e075", "#f0d197", "#7fb7ff", "#e48bea", "#56d4dd", "#ffffff",
];

/// The screen once the keys have all been dealt with.
fn capture(options: &str, keys: &[&str]) -> Pty {
    let options: Vec<_> = options.split_whitespace().chain(["--clock", "2030-01-01T12:00:00Z"]).collect();
    let mut lab = Pty::redlab(&options);
    lab.expect("redlab>").send(&keys.concat()).send("§").expect("§").send(key::BACKSPACE).expect_gone("§");
    lab
}

fn skiplist(options: &str) -> Pty {
    let lines = [
        // The reset puts the clock back by however long the start took.
        ":time pause\r:reset\r",
        "config set zset-max-listpack-entries 0\r:clear\r",
        "zadd board 10 ann 20 bob\rzadd board 30 cat 40 dee\rzadd board 50 eve 60 fay\r",
        "expire board 90\rhvalues cart\rzrank board eve\r",
    ];
    capture(options, &lines)
}

#[test]
fn generated_captures_are_current() {
    let (readme, fence) = (read("README.md"), "```text\n");
    let start = readme.find(fence).unwrap() + fence.len();
    let end = start + readme[start..].find("```").unwrap();
    let screen: String = skiplist("").text().lines().map(|row| format!("{}\n", row.trim_end())).collect();
    assert_current("README.md", &[&readme[..start], &screen, &readme[end..]].concat());

    let steps = [key::RIGHT; 8];
    for (name, lab) in [
        ("skiplist.zh", skiplist("--lang zh")),
        ("lesson", capture("lesson start bitmap", &[key::ENTER])),
        ("lesson.zh", capture("--lang zh lesson start bitmap", &[key::ENTER])),
        ("eviction", capture("demo eviction", &steps)),
        ("eviction.zh", capture("--lang zh demo eviction", &steps)),
    ] {
        assert_current(&format!("docs/captures/{name}.svg"), &svg(lab.screen()));
    }
}

/// Each character is placed by itself, so the grid holds whatever the reader's font is.
fn svg(screen: &Screen) -> String {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = (usize::from(columns) * CELL_WIDTH, usize::from(rows) * CELL_HEIGHT);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{}' viewBox='-8 -8 {} {}' font-size='15' \
         font-family='DejaVu Sans Mono, Menlo, Consolas, monospace'>\n\
         <rect x='-8' y='-8' width='100%' height='100%' rx='6' fill='{BACKGROUND}'/>\n",
        width + 16,
        width + 16,
        height + 16
    );
    for row in 0..rows {
        let y = usize::from(row) * CELL_HEIGHT;
        let cells =
            (0..columns).map(|column| (usize::from(column) * CELL_WIDTH, screen.cell(row, column).unwrap()));
        let cells: Vec<_> = cells.filter(|(_, cell)| !cell.is_wide_continuation()).collect();
        for run in cells.chunk_by(|(_, one), (_, other)| look(one) == look(other)) {
            let ((left, first), (ink, paper, is_bold)) = (run[0], look(run[0].1));
            if paper != BACKGROUND {
                let (last_x, last) = run.last().copied().unwrap_or((left, first));
                let width = last_x - left + CELL_WIDTH * (1 + usize::from(last.is_wide()));
                _ = writeln!(
                    svg,
                    "<rect x='{left}' y='{y}' width='{width}' height='{CELL_HEIGHT}' fill='{paper}'/>"
                );
            }
            // Some viewers place only the first character of each text, so each word is one.
            for word in
                run.split(|(_, cell)| cell.contents().trim().is_empty()).filter(|word| !word.is_empty())
            {
                let places = word.iter().map(|(x, _)| x.to_string()).collect::<Vec<_>>().join(" ");
                let text: String = word.iter().map(|(_, cell)| cell.contents()).collect();
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                let (baseline, weight) = (y + 14, if is_bold { " font-weight='bold'" } else { "" });
                _ = writeln!(svg, "<text x='{places}' y='{baseline}' fill='{ink}'{weight}>{text}</text>");
            }
        }
    }
    svg + "</svg>\n"
}

/// The colours of its text and of its background, and whether it is bold.
fn look(cell: &Cell) -> (&'static str, &'static str, bool) {
    let named =
        |colour, default| if let Color::Idx(index) = colour { PALETTE[usize::from(index)] } else { default };
    let (ink, paper) = (named(cell.fgcolor(), FOREGROUND), named(cell.bgcolor(), BACKGROUND));
    if cell.inverse() { (paper, ink, cell.bold()) } else { (ink, paper, cell.bold()) }
}
