//! The product as its users meet it: the command, and the library's public interface.

mod bodies;
mod controllers;
mod damaged;
mod diff;
mod explain;
mod fit;
mod flat_sweeps;
mod hotspots;
mod level_forms;
mod levels;
mod nothing_lost;
mod ours;
mod play;
mod plugging_in;
mod reach;
mod recordings;
mod reference;
mod rivals;
mod run;
mod scripts;
mod settings;
mod support;
mod sweeps;
mod traces;
mod tune;
mod two_d;
