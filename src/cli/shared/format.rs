//! The values of `--format`.

use std::fmt::Display;
use std::io::{self, Write};

use mastermind_lab::Table;
use mastermind_lab::front_end::for_terminal;

use super::terminal::tell;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
    Markdown,
    Latex,
}

impl Format {
    pub fn is_for_programs(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }

    /// Says something to the person, without spoiling output that is going into a file.
    pub fn remark(self, remark: impl Display, out: &mut dyn Write) -> io::Result<()> {
        if self == Self::Table {
            return writeln!(out, "{}", for_terminal(&remark.to_string()));
        }
        out.flush()?;
        tell(remark);
        Ok(())
    }

    /// Prints tables with a blank line between them. For programs, they have the same columns and are joined.
    pub fn print_tables(self, mut tables: Vec<Table>, out: &mut dyn Write) -> io::Result<()> {
        if self.is_for_programs() {
            tables = Vec::from_iter(tables.into_iter().reduce(Table::with_rows_of));
        }
        let render = match self {
            Self::Table => Table::to_string,
            Self::Csv => Table::to_csv,
            Self::Json => Table::to_json,
            Self::Markdown => Table::to_markdown,
            Self::Latex => Table::to_latex,
        };
        out.write_all(tables.iter().map(render).collect::<Vec<_>>().join("\n").as_bytes())
    }
}
