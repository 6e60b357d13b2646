//! Keeps one strategy's panic from costing the others their results.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};

use crate::model::{Error, Result};
use crate::strategy::SCRIPT_FAILED;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<String> = const { Cell::new(String::new()) };
}

/// A guarded panic is reported once, by name, and not by every thread that meets it.
fn quieten_guarded_panics() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if GUARDED.get() {
                let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
                let message = info.payload_as_str().unwrap_or("no message");
                let is_script = message.starts_with(SCRIPT_FAILED);
                LAST_PANIC.set(if is_script {
                    message.into()
                } else {
                    format!("{place}: {message}")
                });
            } else {
                previous(info);
            }
        }));
    });
}

/// Runs a user's code. If it panics, the error is where and why, as ` at FILE:LINE: MESSAGE`.
pub(super) fn catch<T>(run: impl FnOnce() -> T) -> std::result::Result<T, String> {
    quieten_guarded_panics();
    let outer = GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(run));
    GUARDED.set(outer);
    outcome.map_err(|_| LAST_PANIC.take())
}

/// Locks data that is only ever added to, so a panic elsewhere cannot have left it half written.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The strategies that have panicked, by label.
#[derive(Debug, Default)]
pub(crate) struct Panics {
    by_label: Mutex<BTreeMap<String, String>>,
    /// The first error of a script. It ends the command, since its author wants no report without it.
    script: OnceLock<String>,
}

impl Panics {
    /// Runs a strategy's code. `None` if it panics, now or earlier.
    pub fn guard<T>(
        &self,
        label: &str,
        place: impl FnOnce() -> String,
        run: impl FnOnce() -> T,
    ) -> Option<T> {
        if self.has(label) {
            return None;
        }
        let note = |cause: String| {
            if let Some(fault) = cause.strip_prefix(SCRIPT_FAILED) {
                _ = self.script.set(format!("{fault} (`{label}` {})", place()));
                return;
            }
            let message = format!("the strategy `{label}` panicked {}{cause}", place());
            lock(&self.by_label).entry(label.into()).or_insert(message);
        };
        catch(run).map_err(note).ok()
    }

    pub fn has(&self, label: &str) -> bool {
        self.script.get().is_some() || lock(&self.by_label).contains_key(label)
    }

    /// The error of a script, after which no further work is worth doing.
    pub fn check_scripts(&self) -> Result<()> {
        self.script.get().map_or(Ok(()), |fault| Err(Error::Failed(fault.clone())))
    }

    pub fn messages(&self) -> Vec<String> {
        lock(&self.by_label).values().cloned().collect()
    }

    /// An error that names every strategy that panicked.
    pub fn check(&self) -> Result<()> {
        self.check_scripts()?;
        let messages = self.messages();
        if messages.is_empty() { Ok(()) } else { Err(Error::Failed(messages.join("; "))) }
    }
}
