//! The checks in other engines' languages, with a strategy's numbers filled in.

mod files;
mod numbers;

pub(crate) use files::Port;
pub(crate) use numbers::Numbers;
