//! A table as text: for programs, for documents and for the terminal.

use std::fmt::{self, Display, Write};

use comfy_table::{CellAlignment, presets};
use serde_json::Value;

use super::Table;
use super::escape::{self, html};
use crate::support::cells::guard_cell;
use crate::support::text::joined;

impl Table {
    /// The table as a piece of HTML, with its title and notes.
    pub fn to_html(&self) -> String {
        let table = self.without_empty_columns();
        let row = |tag: &str, cells: Vec<String>| {
            let cell = |(text, &(_, is_figure)): (String, &(String, bool))| match is_figure {
                true if ["failed", "incomplete", "impossible"].contains(&&*text) => {
                    format!("<{tag} class=\"figure unfinished\">{text}</{tag}>")
                }
                true => format!("<{tag} class=\"figure\">{text}</{tag}>"),
                false => format!("<{tag}><span>{text}</span></{tag}>"),
            };
            format!("<tr>{}</tr>\n", cells.into_iter().zip(&table.columns).map(cell).collect::<String>())
        };
        let heading = if table.title.is_empty() { String::new() } else { format!("<h3>{}</h3>\n", html(&table.title)) };
        let header = row("th", table.headers().map(html).collect());
        let rows: String =
            table.cells(html, |cell| format!("<strong>{cell}</strong>")).map(|cells| row("td", cells)).collect();
        let notes: String = table.notes.iter().map(|note| format!("<p>{}</p>\n", html(note))).collect();
        format!("{heading}<div class=\"scroll\" tabindex=\"0\"><table>\n{header}{rows}</table></div>\n{notes}")
    }

    /// A row for each record. They all have the same fields, and fractions get six decimals.
    pub(crate) fn of_records<const N: usize>(records: impl Iterator<Item = [(&'static str, Value); N]>) -> Self {
        let records = Vec::from_iter(records);
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            number if number.is_f64() => format!("{:.6}", number.as_f64().unwrap_or_default()),
            other => other.to_string(),
        };
        let headers = records.first().into_iter().flatten().map(|&(header, _)| header).enumerate();
        headers.fold(Self::new(""), |table, (column, header)| {
            let values = records.iter().map(|record| &record[column].1);
            match values.clone().any(Value::is_string) {
                true => table.with_text(header, values.map(cell)),
                false => table.with_figures(header, values.map(cell)),
            }
        })
    }

    /// The header and the rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        // Nothing can fail in writing equally long rows to memory.
        let _ = writer.write_record(self.headers().map(|header| guard_cell(header).into_owned()));
        for row in &self.rows {
            let guard =
                |(cell, &(_, is_figure)): (&String, _)| if is_figure { cell.clone() } else { guard_cell(cell).into() };
            let _ = writer.write_record(row.iter().zip(&self.columns).map(guard));
        }
        String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
    }

    /// The rows as a JSON array of objects, with figures as numbers.
    pub fn to_json(&self) -> String {
        let field = |(cell, (header, is_figure)): (&String, &(String, bool))| {
            let value = match cell.parse() {
                Ok(number) if *is_figure => Value::Number(number),
                _ if *is_figure && cell.is_empty() => Value::Null,
                _ => Value::from(&**cell),
            };
            (header.clone(), value)
        };
        let rows = self.rows.iter().map(|row| Value::Object(row.iter().zip(&self.columns).map(field).collect()));
        format!("{:#}\n", Value::from_iter(rows))
    }

    /// The table in GitHub's Markdown.
    pub fn to_markdown(&self) -> String {
        let table = self.without_empty_columns();
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut text = format!("**{}**\n\n", escape::markdown(&table.title));
        if !table.rows.is_empty() {
            text += &line(table.headers().map(escape::markdown).collect());
            let _ = writeln!(text, "|{}|", joined(table.columns.iter().map(|c| if c.1 { "--:" } else { "---" }), "|"));
            text.extend(table.cells(escape::markdown, |cell| format!("**{cell}**")).map(line));
        }
        text.extend(table.notes.iter().map(|note| format!("\n{}\n", escape::markdown(note))));
        text
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.without_empty_columns();
        if !table.title.is_empty() {
            writeln!(f, "{}", table.title)?;
        }
        if !table.rows.is_empty() {
            let mut text = comfy_table::Table::new();
            let rows = table.cells(str::to_owned, |cell| format!("*{cell}"));
            text.load_style(presets::NOTHING).set_header(table.headers()).add_rows(rows);
            for (column, &(_, is_right)) in text.column_iter_mut().zip(&table.columns) {
                column.set_padding((2, 0));
                column.set_cell_alignment(if is_right { CellAlignment::Right } else { CellAlignment::Left });
            }
            writeln!(f, "{}", text.trim_fmt())?;
        }
        table.notes.iter().try_for_each(|note| writeln!(f, "  {note}"))
    }
}
