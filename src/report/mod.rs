//! Tables, charts and the page, from results alone.

pub(crate) mod advice;
mod answer;
mod bodies;
mod cell;
mod charts;
pub(crate) mod code;
mod commands;
mod comparison;
mod copies;
mod data;
pub(crate) mod document;
mod draw;
mod floor_plan;
pub(crate) mod folder;
pub(crate) mod inputs;
mod outline;
pub(crate) mod page;
mod sentences;
mod settings_file;
mod tables;
pub(crate) mod tuning;
mod view;
pub(crate) mod words;

use std::path::Path;

use rayon::prelude::*;

use crate::explain::Moment;
use crate::model::Result;
use crate::progress::Progress;
use crate::results::Results;
use crate::settings::Settings;
use commands::Commands;
use document::Element;
use folder::{Edits, Files, Folder};

const MANIFEST: &str = "manifest.txt";
/// A build without PhysX cannot measure these files again, so it leaves them alone.
const WITH_PHYSX: &str = "cost-with-physx";
/// What every report holds. Any further file is checked when it is about to be written.
const ALWAYS: [&str; 7] = [
    "accuracy.csv",
    "summary.csv",
    "settings.toml",
    "summary.md",
    "index.html",
    "headline.png",
    "heatmap.png",
];

pub(crate) fn open(out: &Path) -> Result<Folder> {
    Folder::open(out, MANIFEST, &ALWAYS, Edits::MayBeLost)
}

/// Whether a report may come to hold this path, which is from its folder.
pub(crate) fn may_hold(name: &Path) -> bool {
    let names = ALWAYS.iter().chain(&data::FURTHER_FILES).chain(&[MANIFEST]);
    names.into_iter().any(|held| name.as_os_str().eq_ignore_ascii_case(held))
        || name.starts_with("inputs")
        || name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}

/// `program` is the name that the printed commands start with.
pub(crate) fn write(results: &Results, folder: &Folder, program: &str) -> Result<()> {
    let commands = Commands { program, plan: &results.plan };
    let outline = outline::outline(results, &commands);
    let progress = Progress::new("Drawing", outline.pictures.len());
    let draw = |(name, draw): &outline::Picture| {
        progress.step();
        Ok((name.clone(), draw().to_png()?))
    };
    let (mut files, pictures) = results.plan.thread_pool()?.install(|| {
        rayon::join(
            || data::all(results),
            || outline.pictures.par_iter().with_max_len(1).map(draw).collect::<Result<Files>>(),
        )
    });
    files.extend(pictures?);
    if !results.body_kinds().is_empty() {
        files.push(("bodies.csv".into(), bodies::file(results.body_kinds())));
    }
    if results.costs.engines().iter().any(|engine| engine.name == "physx") {
        files.push((format!("{WITH_PHYSX}.png"), charts::cost::by_engine(results).to_png()?));
        files.push((format!("{WITH_PHYSX}.csv"), data::costs(results)));
    }
    let (plan, copies) = (&results.plan, copies::of(&results.plan.settings));
    let names = copies.as_ref().map_or(&[][..], |copies| &copies.names);
    let opening =
        [inputs::faults(results), vec![Element::Heading("Which check should I use?".into())]]
            .into_iter()
            .chain(answer::answer(results, &commands))
            .chain([inputs::about_input(results)]);
    let opening: Vec<Element> = opening.flatten().collect();
    let summary = opening.iter().chain(&outline.elements).chain(&outline.failures);
    files.extend([
        ("summary.md".into(), document::to_markdown(&sentences::title(results), summary).into()),
        (
            "settings.toml".into(),
            settings_file::with_copies(&plan.settings, &plan.strategies, folder, names).into(),
        ),
    ]);
    let page = plan
        .thread_pool()?
        .install(|| page::report(results, &commands, &outline.elements, &files, copies.as_ref()));
    files.push(("index.html".into(), page.into()));
    files.extend(copies.into_iter().flat_map(|copies| copies.files));
    folder.write(files, |name| name.starts_with(WITH_PHYSX))
}

/// The ranked tables that end a run.
pub(crate) fn terminal(results: &Results) -> String {
    let (headline, others): (Vec<_>, Vec<_>) =
        results.entries(results.lead()).into_iter().partition(|entry| entry.is_headline);
    let has_subset = headline.iter().chain(&others).any(|entry| entry.is_subset);
    let mut elements = inputs::doubts(&results.plan);
    elements.extend([
        Element::Text(results.basis(results.lead())),
        Element::Table(tables::ranking(results, headline, false)),
    ]);
    if !others.is_empty() {
        elements.push(Element::Table(tables::ranking(results, others, false)));
    }
    let dagger = if has_subset { view::SUBSET_NOTE } else { "" };
    elements.push(Element::Text(format!(
        "FP: airborne ticks called grounded. FN: grounded ticks called airborne. {dagger}"
    )));
    let ratios = tables::ratios(results);
    if !ratios.rows.is_empty() {
        elements.extend([Element::Table(ratios), Element::Text(view::OURS_NOTE.into())]);
    }
    elements.extend(sentences::costs_of_other_verdicts(results).map(Element::Text));
    elements.extend(results.script_cost().map(Element::Text));
    elements.extend(sentences::cost_in_2d(results).map(Element::Text));
    elements.extend(inputs::findings(results));
    document::to_terminal(&elements)
}

pub(crate) fn moment_picture(moment: &Moment, settings: &Settings) -> Result<Vec<u8>> {
    charts::moment::picture(moment, settings).to_png()
}
