//! A report's text as elements, written out as Markdown, as HTML or for the terminal.

use base64::Engine;
use unicode_width::UnicodeWidthStr;

use super::folder::Files;
use super::words;

const DOUBT: &str = "These scores may be wrong:";

pub(crate) struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// All text is plain, and is escaped on the way out.
pub(crate) enum Element {
    Heading(String),
    Subheading(String),
    Text(String),
    /// Something that may void the scores under it.
    Doubt(String),
    Table(Table),
    /// A file of the report, and what it shows.
    Picture(String, String),
    Command(String),
    /// A language as Markdown names it, and our own lines in it.
    Code(&'static str, String),
    /// A numbered list.
    Steps(Vec<String>),
}

impl Table {
    pub fn new<S: Into<String>>(
        headings: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            headings: headings.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    fn is_numeric(&self, column: usize) -> bool {
        column > 0
            && self.rows.iter().all(|row| {
                row[column] == words::MISSING
                    || row[column].starts_with(|c: char| c.is_ascii_digit() || c == '<')
            })
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once(&self.headings).chain(&self.rows) {
            writer
                .write_record(row.iter().map(|cell| words::spreadsheet(cell)))
                .expect("every row is as wide as the headings");
        }
        writer.into_inner().expect("memory takes any write")
    }

    /// A heading's words before a colon go on a line of their own, to keep columns narrow.
    pub fn to_terminal(&self) -> String {
        let (upper, lower): (Vec<String>, Vec<String>) = self
            .headings
            .iter()
            .map(|heading| heading.split_once(": ").unwrap_or(("", heading)))
            .map(|(a, b)| (a.into(), b.into()))
            .unzip();
        let lines: Vec<&Vec<String>> = [&upper, &lower]
            .into_iter()
            .filter(|line| line.iter().any(|cell| !cell.is_empty()))
            .chain(&self.rows)
            .collect();
        let columns: Vec<(usize, bool)> = (0..upper.len())
            .map(|at| {
                (
                    lines.iter().map(|line| words::one_line(&line[at]).width()).max().unwrap_or(0),
                    self.is_numeric(at),
                )
            })
            .collect();
        let pad = |(cell, &(width, is_numeric)): (&String, &(usize, bool))| {
            let cell = words::one_line(cell);
            let fill = " ".repeat(width - cell.width());
            if is_numeric { fill + &cell } else { cell + &fill }
        };
        lines
            .iter()
            .map(|line| {
                line.iter()
                    .zip(&columns)
                    .map(pad)
                    .collect::<Vec<_>>()
                    .join("  ")
                    .trim_end()
                    .to_owned()
            })
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn to_markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            format!(
                "| {} |",
                cells.iter().map(|cell| words::markdown(cell)).collect::<Vec<_>>().join(" | ")
            )
        };
        let rule: String = (0..self.headings.len())
            .map(|at| if self.is_numeric(at) { "--:|" } else { "---|" })
            .collect();
        [line(&self.headings), format!("|{rule}")]
            .into_iter()
            .chain(self.rows.iter().map(line))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn to_html(&self) -> String {
        let classes: Vec<&str> = (0..self.headings.len())
            .map(|at| if self.is_numeric(at) { " class=\"n\"" } else { "" })
            .collect();
        let heading = |(text, class): (&String, &&str)| {
            format!(
                "<th scope=\"col\"{class}><button type=\"button\">{}</button></th>",
                words::html(text)
            )
        };
        let cell =
            |(text, class): (&String, &&str)| format!("<td{class}>{}</td>", words::html(text));
        let head: String = self.headings.iter().zip(&classes).map(heading).collect();
        let rows: Vec<String> = self
            .rows
            .iter()
            .map(|row| {
                format!("<tr>{}</tr>", row.iter().zip(&classes).map(cell).collect::<String>())
            })
            .collect();
        format!(
            "<div class=\"scroll\"><table><thead><tr>{head}</tr></thead><tbody>\n{}\n</tbody></table></div>",
            rows.join("\n")
        )
    }
}

fn numbered(steps: &[String], write: fn(&str) -> String) -> String {
    let lines = steps.iter().zip(1..).map(|(step, number)| format!("{number}. {}", write(step)));
    lines.collect::<Vec<_>>().join("\n")
}

pub(crate) fn to_terminal(elements: &[Element]) -> String {
    let write = |element: &Element| match element {
        Element::Heading(text) | Element::Subheading(text) | Element::Text(text) => {
            Some(words::one_line(text))
        }
        Element::Doubt(text) => Some(format!("{DOUBT} {}", words::one_line(text))),
        Element::Table(table) => Some(table.to_terminal()),
        Element::Command(command) => Some(format!("    {}", words::one_line(command))),
        Element::Code(_, lines) => Some(lines.clone()),
        Element::Steps(steps) => Some(numbered(steps, words::one_line)),
        Element::Picture(..) => None,
    };
    elements.iter().filter_map(write).collect::<Vec<_>>().join("\n\n")
}

pub(crate) fn to_markdown<'a>(
    title: &str,
    elements: impl IntoIterator<Item = &'a Element>,
) -> String {
    let write = |element: &Element| match element {
        Element::Heading(text) => format!("## {}", words::markdown(text)),
        Element::Subheading(text) => format!("### {}", words::markdown(text)),
        Element::Text(text) => words::markdown_with_code(text),
        Element::Code(language, lines) => format!("```{language}\n{lines}\n```"),
        Element::Steps(steps) => numbered(steps, words::markdown_with_code),
        Element::Doubt(text) => format!("> **{DOUBT}** {}", words::markdown_with_code(text)),
        Element::Table(table) => table.to_markdown(),
        Element::Picture(file, about) => format!("![{}]({file})", words::markdown(about)),
        Element::Command(command) => {
            let fence = "`".repeat(3 + command.matches('`').count());
            format!("{fence}sh\n{}\n{fence}", words::one_line(command))
        }
    };
    format!(
        "# {}\n\n{}\n",
        words::markdown(title),
        elements.into_iter().map(write).collect::<Vec<_>>().join("\n\n")
    )
}

/// One page with its pictures, style and script inside it.
pub(crate) fn to_html(title: &str, elements: &[Element], files: &Files) -> String {
    let write = |(at, element): (usize, &Element)| match element {
        Element::Heading(text) => format!("<h2 id=\"s{at}\">{}</h2>", words::html(text)),
        Element::Subheading(text) => format!("<h3>{}</h3>", words::html(text)),
        Element::Text(text) => format!("<p>{}</p>", words::html_with_code(text)),
        Element::Doubt(text) => format!(
            "<p class=\"doubt\"><strong>{DOUBT}</strong> {}</p>",
            words::html_with_code(text)
        ),
        Element::Table(table) => table.to_html(),
        Element::Picture(file, about) => {
            let bytes =
                files.iter().find(|(name, _)| name == file).map_or(&[][..], |(_, bytes)| bytes);
            let data = base64::engine::general_purpose::STANDARD.encode(bytes);
            format!(
                "<div class=\"scroll\"><img alt=\"{}\" src=\"data:image/png;base64,{data}\"></div>",
                words::html(about)
            )
        }
        Element::Command(command) => format!("<pre><code>{}</code></pre>", words::html(command)),
        Element::Code(_, lines) => {
            format!(
                "<pre><code>{}</code></pre>",
                lines.lines().map(words::html).collect::<Vec<_>>().join("\n")
            )
        }
        Element::Steps(steps) => {
            let item = |step: &String| format!("<li>{}</li>", words::html_with_code(step));
            format!("<ol>{}</ol>", steps.iter().map(item).collect::<String>())
        }
    };
    let link = |(at, element): (usize, &Element)| match element {
        Element::Heading(text) => Some(format!("<a href=\"#s{at}\">{}</a>", words::html(text))),
        _ => None,
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{title}</h1>\n<nav>{}</nav>\n\
         <main>\n{}\n</main>\n<script>\n{}</script>\n</body>\n</html>\n",
        include_str!("page.css"),
        elements.iter().enumerate().filter_map(link).collect::<Vec<_>>().join(" "),
        elements.iter().enumerate().map(write).collect::<Vec<_>>().join("\n"),
        include_str!("sort.js"),
    )
}
