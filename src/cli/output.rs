//! What the commands print.

use std::io::Write;
use std::process::ExitCode;

use crate::model::{Error, Result};
use crate::report::words;

/// Prints a result. A reader that has gone away, such as `head`, is not a failure.
pub(super) fn say(text: &str) {
    _ = writeln!(std::io::stdout(), "{text}");
}

pub(crate) fn warn(warnings: &[String]) {
    for warning in warnings {
        _ = writeln!(std::io::stderr(), "warning: {}", words::one_line(warning));
    }
}

pub(crate) fn exit(outcome: Result<u8>) -> ExitCode {
    ExitCode::from(outcome.unwrap_or_else(|error| {
        _ = writeln!(std::io::stderr(), "error: {}", words::one_line(&error.to_string()));
        match error {
            Error::Input(_) => 2,
            Error::Failed(_) => 3,
        }
    }))
}
