//! The product as its users meet it: the command, and the library's public interface.

mod controllers;
mod damaged;
mod diff;
mod explain;
mod levels;
mod ours;
mod play;
mod plugging_in;
mod reference;
mod rivals;
mod run;
mod settings;
mod support;
mod sweeps;
mod traces;
mod tune;
