//! What was released keeps working. These tests are frozen: a release adds to them and changes none.

mod api;
mod flags;
mod format_1;
#[allow(dead_code, reason = "the product's tests use the rest")]
#[path = "../product/support.rs"]
mod support;
