//! Tables, laid out by comfy-table.

use comfy_table::{ContentArrangement, Table, presets};
use ratatui::text::Line;

use super::{Canvas, theme};

/// A table at most [`Canvas::outer_width`] wide, whose cells wrap. Users' bytes must be escaped.
pub fn table(
    canvas: &Canvas,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Vec<Line<'static>> {
    let rule = canvas.glyph('─', '-');
    let style = presets::NOTHING.header_separator(comfy_table::LineStyle::none().fill(rule).junction(rule));
    let mut table = Table::new();
    table
        .load_style(style)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(u16::try_from(canvas.outer_width()).unwrap_or(u16::MAX))
        .set_header(header.to_vec())
        .add_rows(rows);
    let mut in_header = true;
    let styled = |text: String| {
        let style = match in_header {
            true if text.starts_with(rule) => {
                in_header = false;
                theme::FRAME
            }
            true => theme::TITLE,
            false => theme::PLAIN,
        };
        Line::styled(text.trim_end().to_owned(), style)
    };
    table.lines().map(styled).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Lang;

    #[test]
    fn chinese_cells_line_up() {
        let canvas = Canvas { width: 30, height: 9, lang: Lang::Zh, ascii: true };
        let rows = [["跳表", "1"], ["ab", "2"]].map(|row| row.map(String::from).to_vec());
        let lines = table(&canvas, &["键", "n"], rows);
        let lines: Vec<_> = lines.iter().map(Line::to_string).collect();
        assert_eq!(lines, [" 键     n", "----------", " 跳表   1", " ab     2"]);
    }
}
