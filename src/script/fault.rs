//! What went wrong in a script, in words for someone who is new to Rhai.

use std::path::Path;

use rhai::{EvalAltResult, ParseError};

use super::limits::{DEEPEST_CALL, MOST_ITEMS, MOST_STEPS};
use crate::files;
use crate::model::Error;
use crate::strategy::SCRIPT_FAILED;

/// What a function that a script calls gives back.
pub(super) type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub(super) struct Fault {
    pub line: Option<usize>,
    pub cause: String,
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        Self { line: error.position().line(), cause: error.err_type().to_string() }
    }
}

impl From<Box<EvalAltResult>> for Fault {
    fn from(mut error: Box<EvalAltResult>) -> Self {
        let mut line = error.take_position().line();
        while let EvalAltResult::ErrorInFunctionCall(.., inner, _) = *error {
            error = inner;
            line = error.take_position().line().or(line);
        }
        let cause = match &*error {
            EvalAltResult::ErrorTooManyOperations(_) => {
                format!("it took over {MOST_STEPS} steps at once; is there a loop with no end?")
            }
            EvalAltResult::ErrorDataTooLarge(..) => {
                format!("a list, map or text grew past {MOST_ITEMS} items")
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                format!("its functions call each other more than {DEEPEST_CALL} deep")
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => format!(
                "`{name}` is not known here; a function of your own sees only its arguments, unless it is called as `name!(...)`"
            ),
            EvalAltResult::ErrorMismatchDataType(wanted, found, _)
                if wanted == "bool" && found.ends_with("::Found") =>
            {
                "a hit is not true or false; test its `.found`".into()
            }
            EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
            other => other.to_string(),
        };
        Self { line, cause }
    }
}

impl Fault {
    /// For a script that cannot be loaded.
    pub fn refusal(self, path: &Path) -> Error {
        files::bad(path, self.line, self.cause)
    }

    /// A strategy has no other way to fail. The suite catches this, and ends the command.
    pub fn raise(self, path: &Path, when: &str) -> ! {
        let cause = format!("{when}: {}", self.cause);
        panic!("{SCRIPT_FAILED}{}", files::bad(path, self.line, cause))
    }
}
