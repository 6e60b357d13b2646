//! Progress on standard error: a bar on a terminal, and a line for each long task elsewhere.

use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Seconds between lines in a log.
const LOG_EVERY: u64 = 5;
const LARGE: usize = 500_000;

pub(crate) struct Progress {
    bar: ProgressBar,
    /// When the next line is due, in seconds from the start.
    due: AtomicU64,
}

impl Progress {
    /// A task with no title is silent.
    pub fn new(title: &str, steps: usize) -> Self {
        let bar =
            if title.is_empty() { ProgressBar::hidden() } else { ProgressBar::new(steps as u64) };
        let style = ProgressStyle::with_template("{msg:12} {bar:40} {percent:>3}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = bar
            .with_style(style)
            .with_message(title.to_owned())
            .with_finish(ProgressFinish::AndClear);
        Self { bar, due: AtomicU64::new(if title.is_empty() { u64::MAX } else { LOG_EVERY }) }
    }

    /// For work on a user's file, which is silent unless there are very many triangles or rows.
    pub fn for_size(title: &str, size: usize) -> Self {
        if size < LARGE {
            return Self::new("", size);
        }
        // A log gets its first line at once, since one step may be most of the work.
        let progress = Self { due: AtomicU64::new(0), ..Self::new(title, size) };
        progress.advance(0);
        progress
    }

    /// Takes one of `steps` that together advance by `share`.
    #[cfg(feature = "cli")]
    pub fn part(&self, share: usize, steps: usize) -> impl Fn() + Sync {
        let taken = AtomicU64::new(0);
        move || {
            let before = taken.fetch_add(1, Ordering::Relaxed) as usize;
            self.advance((before + 1) * share / steps - before * share / steps);
        }
    }

    pub fn step(&self) {
        self.advance(1);
    }

    pub fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
        let now = self.bar.elapsed().as_secs();
        let is_due = |due: u64| (now >= due).then_some(now + LOG_EVERY);
        if self.bar.is_hidden()
            && self.due.fetch_update(Ordering::Relaxed, Ordering::Relaxed, is_due).is_ok()
        {
            eprintln!(
                "{}: {} of {}",
                self.bar.message(),
                self.bar.position(),
                self.bar.length().unwrap_or_default()
            );
        }
    }
}
