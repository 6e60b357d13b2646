//! Headings, numbers and switches as people and spreadsheets spell them.

use crate::files::excerpt;

/// Lower case with `_` between words, and without a trailing `(m)` or `(s)`.
pub(super) fn heading(text: &str) -> String {
    let lower = text.trim().trim_matches('"').trim().to_lowercase();
    let bare = ["(m)", "(s)", "[m]", "[s]"]
        .iter()
        .find_map(|unit| lower.strip_suffix(unit))
        .unwrap_or(&lower);
    let name = bare.split_whitespace().collect::<Vec<_>>().join("_");
    match name.replace(['_', '-', '.'], "").as_str() {
        axis @ ("movex" | "movey" | "movez") => format!("move_{}", &axis[4..]),
        _ => name,
    }
}

pub(super) fn switch(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_any(["1", "true", "yes", "1.0", "1,0"]) {
        return Some(true);
    }
    is_any(["0", "false", "no", "0.0", "0,0"]).then_some(false)
}

/// Reads a file's numbers, holding them all to one decimal mark: where both appear, `1,234` could
/// mean either.
#[derive(Default)]
pub(super) struct Numbers {
    mark: Option<char>,
}

impl Numbers {
    pub fn read(&mut self, column: &str, text: &str) -> Result<f64, String> {
        let refuse = |cause: &str| Err(format!("`{column}` is `{}`, {cause}", excerpt(text)));
        if text.is_empty() {
            return Err(format!("`{column}` is empty"));
        }
        let mut marks = text.chars().filter(|c| matches!(c, '.' | ','));
        if let Some(mark) = marks.next() {
            if marks.next().is_some() {
                return refuse(
                    "which has thousands separators or is not a number; save plain numbers",
                );
            }
            if *self.mark.get_or_insert(mark) != mark {
                return refuse(
                    "but earlier numbers have the other decimal mark; use points or commas throughout",
                );
            }
        }
        match text.parse::<f64>().or_else(|_| text.replace(',', ".").replace('−', "-").parse()) {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => refuse("which is not finite"),
            Err(_) => refuse("which is not a number"),
        }
    }
}
