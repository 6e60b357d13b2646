//! A CSV file as people really save one: any separator, a title above the header, blank rows.

use std::path::Path;

use csv::StringRecord;

use super::cells::{self, Numbers};
use crate::files::{self, excerpt};
use crate::model::Result;

const MOST_ROWS: usize = 10_000_000;
const MOST_COLUMNS: usize = 256;
/// Lines of title that may stand above the header.
const TITLE_LINES: usize = 100;

pub(crate) struct Sheet<'a> {
    path: &'a Path,
    /// Tidied by `cells::heading`.
    pub names: Vec<String>,
    delimiter: u8,
    pub header_line: usize,
    body: &'a str,
}

/// One row.
pub(crate) struct SheetRow<'a> {
    record: &'a StringRecord,
    names: &'a [String],
    numbers: &'a mut Numbers,
    pub line: Option<usize>,
}

impl SheetRow<'_> {
    /// A quote after a space is not CSV's own, so it is still there to trim.
    pub fn text(&self, at: usize) -> &str {
        self.record[at].trim().trim_matches('"')
    }

    pub fn number(&mut self, at: usize) -> std::result::Result<f64, String> {
        self.numbers.read(&self.names[at], self.record[at].trim().trim_matches('"'))
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn headings(line: &str, delimiter: u8) -> Vec<String> {
    let record = reader(line, delimiter)
        .records()
        .next()
        .and_then(std::result::Result::ok)
        .unwrap_or_default();
    let mut names: Vec<String> = record.iter().map(cells::heading).collect();
    while names.pop_if(|name| name.is_empty()).is_some() {}
    names
}

impl<'a> Sheet<'a> {
    /// The header is the first line that has the most of the `required` columns.
    pub fn open(path: &'a Path, text: &'a str, required: &[&str]) -> Result<Self> {
        let mut best = (0, 1, b',', Vec::new());
        for (number, line) in
            (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(TITLE_LINES)
        {
            for delimiter in *b",;\t|" {
                // No header is this long, and a file with no line ends would be slow to split.
                let names = headings(&line[..line.floor_char_boundary(1 << 16)], delimiter);
                let found = required
                    .iter()
                    .filter(|wanted| names.iter().any(|name| name == *wanted))
                    .count();
                if found > best.0 {
                    best = (found, number, delimiter, names);
                }
            }
        }
        let (found, header_line, delimiter, names) = best;
        if found == 0 {
            return Err(files::bad(
                path,
                None,
                format!(
                    "has no header; it needs the columns {}, separated by commas, semicolons or tabs",
                    required.join(", ")
                ),
            ));
        }
        let body = text.splitn(header_line + 1, '\n').nth(header_line).unwrap_or_default();
        let sheet = Self { path, names, delimiter, header_line, body };
        sheet.check_header(required).map_err(|cause| files::bad(path, Some(header_line), cause))?;
        if body.lines().nth(MOST_ROWS).is_some() {
            return Err(files::bad(
                path,
                None,
                format!("has over {MOST_ROWS} rows, which is the limit"),
            ));
        }
        Ok(sheet)
    }

    fn check_header(&self, required: &[&str]) -> std::result::Result<(), String> {
        let names = &self.names;
        if names.len() > MOST_COLUMNS {
            return Err(format!("has {} columns; the limit is {MOST_COLUMNS}", names.len()));
        }
        if let Some((_, name)) = names
            .iter()
            .enumerate()
            .find(|(at, name)| !name.is_empty() && names[..*at].contains(name))
        {
            return Err(format!("the column `{}` appears twice", excerpt(name)));
        }
        required.iter().try_for_each(|name| self.require(name).map(drop))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    pub fn require(&self, name: &str) -> std::result::Result<usize, String> {
        self.column(name).ok_or_else(|| format!("the header has no `{name}` column"))
    }

    fn check_width(&self, record: &StringRecord) -> std::result::Result<(), String> {
        let (found, wanted) = (record.len(), self.names.len());
        let counts = || format!("has {found} fields where the header has {wanted}");
        if record.iter().skip(wanted).any(|extra| !extra.trim().is_empty()) {
            let cause = "; decimal commas in a comma-separated file do that. Write numbers with a point (InvariantCulture in C#), or separate with semicolons";
            return Err(counts() + if self.delimiter == b',' { cause } else { "" });
        }
        if found < wanted {
            return Err(counts() + "; the file may be truncated");
        }
        Ok(())
    }

    /// Visits each row that is not blank. A cause that `each` returns gets the file and the line.
    pub fn for_each_row(
        &self,
        mut each: impl FnMut(&mut SheetRow) -> std::result::Result<(), String>,
    ) -> Result<()> {
        let (mut records, mut record) = (reader(self.body, self.delimiter), StringRecord::new());
        let (mut numbers, mut is_empty) = (Numbers::default(), true);
        while records
            .read_record(&mut record)
            .map_err(|error| files::bad(self.path, None, error))?
        {
            if record.iter().all(|field| field.trim().is_empty()) {
                continue;
            }
            // The reader's position is from before any empty lines that it skipped.
            let skipped = |from: u64| {
                self.body.bytes().skip(from as usize).take_while(|&byte| byte == b'\n').count()
            };
            let line = record
                .position()
                .map(|at| self.header_line + at.line() as usize + skipped(at.byte()));
            let mut cells =
                SheetRow { record: &record, names: &self.names, numbers: &mut numbers, line };
            self.check_width(&record)
                .and_then(|()| each(&mut cells))
                .map_err(|cause| files::bad(self.path, line, cause))?;
            is_empty = false;
        }
        if is_empty {
            Err(files::bad(self.path, Some(self.header_line), "has no rows under its header"))
        } else {
            Ok(())
        }
    }
}
