//! What `tune` writes and says.

use std::path::Path;

use super::data::{self, number};
use super::document::{self, Element, Table};
use super::folder::{Edits, Folder};
use super::settings_file::settings_file;
use super::words::{self, figure, figure_with_interval, percent, percent_with_interval};
use super::{charts, inputs, sentences};
use crate::model::Result;
use crate::play::{self, Symptom};
use crate::strategy::split_name;
use crate::tune::{Trial, Tuning};

const FILES: [&str; 5] = ["tune.csv", "tune.png", "tune.md", "tune.toml", "recommended.toml"];

pub(crate) fn open(out: &Path) -> Result<Folder> {
    Folder::open(out, "tune-manifest.txt", &FILES, Edits::MayBeLost)
}

fn figures(tuned: &Tuning, trial: &Trial) -> String {
    let score = trial.held_out.as_ref().map(|held_out| held_out.score()).unwrap_or_default();
    let cost = trial
        .ns
        .map(|ns| format!(", at {} ns a tick on {}", figure(Some(ns)), tuned.plan.engine.name))
        .unwrap_or_default();
    format!(
        "an error of {}, from {}% false positives and {}% false negatives{cost}",
        words::rate(tuned.error(trial)),
        percent(score.false_positives),
        percent(score.false_negatives)
    )
}

/// Where the check with the least error feels worse than the user's present one.
fn worse_in_play(tuned: &Tuning, best: &Trial) -> Option<String> {
    let present = tuned.trials.first()?;
    let (now, then) = present.felt.as_ref().zip(best.felt.as_ref())?;
    let describe = |symptom: Symptom| {
        let [then, now] = [then, now].map(|felt| figure(Some(felt.symptoms[symptom as usize])));
        format!("{} ({then} against {now} {})", symptom.name(), symptom.unit())
    };
    let worse: Vec<String> = then.worse_than(now).into_iter().map(describe).collect();
    (!worse.is_empty()).then(|| {
        format!(
            "In play it is clearly worse than {} on {}. To go by what players feel, add `--for` with your engine.",
            present.configured.label,
            worse.join(" and ")
        )
    })
}

fn gains_that_did_not_hold(tuned: &Tuning) -> Option<String> {
    let error = |trial: &Trial| tuned.error(trial).map(|error| error.value);
    let choices = tuned.ranking.iter().map(|&at| &tuned.trials[at]);
    let worse = choices.filter(|trial| {
        tuned.plan.settings.tune.budget == 0.0 && error(trial) > error(tuned.start_of(trial).0)
    });
    let names: Vec<&str> = worse.map(Trial::family).collect();
    (!names.is_empty()).then(|| {
        format!("The gain from tuning {} did not hold on the reported episodes, so keep the untuned numbers there.", names.join(" and "))
    })
}

/// The best check, and the locomotion: first if changing it does more than any check.
fn recommendation(tuned: &Tuning) -> Vec<String> {
    let mut ranking = tuned.ranking.iter().map(|&at| &tuned.trials[at]);
    let (best, mut sentences) = (ranking.next(), Vec::new());
    match best {
        Some(best) => sentences.push(format!(
            "Use {}. It has {}.",
            best.configured.label,
            figures(tuned, best)
        )),
        None if tuned.trials.iter().any(|trial| trial.is_best) => sentences.push(
            "Nothing can be recommended: the episodes lack either grounded or airborne ticks."
                .into(),
        ),
        None => sentences.push(format!(
            "Nothing can be recommended: no strategy fits the budget of {} ns a tick.",
            tuned.plan.settings.tune.budget
        )),
    }
    if let Some((best, next)) = best.zip(ranking.next()) {
        let doubt = match (tuned.clearly_beats(best, next), tuned.clearly_beats(next, best)) {
            (true, _) => "",
            (_, true) => {
                " It has less error here, but on the episodes that chose, its gain was too small or too uncertain."
            }
            _ => " These episodes cannot tell the two apart.",
        };
        sentences.push(format!(
            "The runner-up is {}, with {}.{doubt}",
            next.configured.label,
            figures(tuned, next)
        ));
    }
    sentences.extend(best.into_iter().flat_map(|best| worse_in_play(tuned, best)));
    sentences.extend(gains_that_did_not_hold(tuned));
    if best.is_some_and(|best| sentences::is_ours(best.family())) {
        sentences.push(sentences::OUR_BIAS.into());
    }
    if let (Some(present), Some(&(ref locomotion, error))) =
        (tuned.trials.first(), tuned.other_locomotions.first())
    {
        let (label, own) = (&present.configured.label, tuned.plan.lead().label.as_str());
        let effect = format!(
            "{label} has an error of {} under {own} and {} under {}",
            words::rate(tuned.error(present)),
            words::rate(Some(error)),
            locomotion
        );
        if best.and_then(|best| tuned.error(best)).is_some_and(|least| error.value < least.value) {
            sentences.insert(0, format!("Change the locomotion first: {effect}, which is less than any check reaches under {own}. If you keep {own}:"));
        } else if best.is_some() {
            sentences.push(format!(
                "Changing only the locomotion does not do better: {effect}, the best of the others."
            ));
        }
    }
    sentences
}

fn ranking(tuned: &Tuning) -> Table {
    let rows = tuned.ranking.iter().map(|&at| {
        let trial = &tuned.trials[at];
        let score = trial.held_out.as_ref().map(|held_out| held_out.score()).unwrap_or_default();
        let numbers = split_name(&trial.configured.label).1;
        vec![
            trial.family().into(),
            percent(tuned.error(tuned.start_of(trial).0)),
            percent_with_interval(tuned.error(trial)),
            percent(score.false_positives),
            percent(score.false_negatives),
            figure(trial.ns),
            if numbers.is_empty() { "its defaults" } else { numbers }.into(),
        ]
    });
    Table::new(
        [
            "strategy",
            "untuned: error %",
            "tuned: error %",
            "FP %",
            "FN %",
            &format!("{}: ns", tuned.plan.engine.name),
            "settings",
        ],
        rows,
    )
}

/// What a player feels with each strategy's choice, and with the user's present check.
fn in_play(tuned: &Tuning) -> [Element; 2] {
    let present = Some(0).filter(|at| !tuned.ranking.contains(at));
    let named = tuned.ranking.iter().copied().chain(present).map(|at| {
        let trial = &tuned.trials[at];
        (trial, format!("{}{}", trial.family(), if trial.is_best { "" } else { ", untuned" }))
    });
    if tuned.plan.recordings().is_some() {
        let rows = named.map(|(trial, name)| vec![name, figure(trial.false_falls)]);
        let text = "A recording cannot be played, so of what a player feels it gives only the false falls, over its whole length. For the jumps, tune on the --level alone.";
        return [
            Element::Text(text.into()),
            Element::Table(Table::new(["strategy", "false falls: a minute"], rows)),
        ];
    }
    let rows = named.filter_map(|(trial, name)| {
        Some(
            std::iter::once(name)
                .chain(trial.felt.as_ref()?.figures().map(figure_with_interval))
                .collect(),
        )
    });
    let headings = Symptom::ALL.map(|symptom| format!("{}: {}", symptom.name(), symptom.unit()));
    let episodes = play::episodes_of(&tuned.plan) as usize * tuned.plan.sources.len();
    [
        Element::Text(format!(
            "In play, with those settings, each check itself allows the jump and stops the fall, on the same {}:",
            words::counted(episodes, "episode")
        )),
        Element::Table(Table::new(std::iter::once("strategy".into()).chain(headings), rows)),
    ]
}

fn trials_csv(tuned: &Tuning) -> Vec<u8> {
    let rows = tuned.trials.iter().enumerate().map(|(at, trial)| {
        let flags = [trial.is_start, trial.is_best, tuned.ranking.first() == Some(&at)]
            .map(|flag| u8::from(flag).to_string());
        let training = [trial.training.false_positives, trial.training.false_negatives]
            .map(|rate| number(rate.map(|rate| rate.value)));
        let mut held_out =
            trial.held_out.as_ref().map(|held_out| held_out.score()).unwrap_or_default();
        held_out.error = tuned.error(trial);
        let names = [trial.family(), &trial.configured.label, tuned.truth.name()].map(String::from);
        let training_error = number(trial.training.weighted(tuned.plan.settings.tune.fp_weight));
        names
            .into_iter()
            .chain(flags)
            .chain(training)
            .chain([training_error])
            .chain(data::score_cells(held_out))
            .chain([number(trial.ns), number(tuned.choosing_error(trial))])
            .chain(
                trial
                    .felt
                    .as_ref()
                    .map_or([None; 5], |felt| felt.figures())
                    .map(|it| number(it.map(|it| it.value))),
            )
            .collect()
    });
    data::csv(
        &format!(
            "strategy,label,truth,start,best,recommended,train_fp_rate,train_fn_rate,train_error,{},ns,choose_error,lost_jumps_percent,extra_jumps_percent,false_falls_per_min,trapped_percent,hover_s_per_min",
            data::RATES
        ),
        rows,
    )
}

pub(super) fn run_recommended(folder: &Folder, program: &str) -> Element {
    let path = |name: &str| words::shell(&folder.path().join(name).to_string_lossy());
    Element::Command(format!(
        "{} run --config {} --out {}",
        words::shell(program),
        path("recommended.toml"),
        path("recommended")
    ))
}

/// Writes the files, and returns the text for the terminal, which ends with the recommendation.
pub(crate) fn write(tuned: &Tuning, folder: &Folder, program: &str) -> Result<String> {
    let [csv, png, markdown, own_settings, recommended] = FILES.map(String::from);
    let plan = &tuned.plan;
    let mut elements = inputs::doubts(plan);
    elements.extend([
        Element::Text(sentences::tuning_basis(tuned)),
        Element::Picture(png.clone(), "Each strategy's frontier".into()),
        Element::Table(ranking(tuned)),
    ]);
    elements.extend(in_play(tuned));
    elements.push(Element::Heading("Recommendation".into()));
    elements.extend(recommendation(tuned).into_iter().map(Element::Text));

    let mut files = vec![
        (csv, trials_csv(tuned)),
        (png, charts::tuning::frontiers(tuned).to_png()?),
        (own_settings, settings_file(&plan.settings, &plan.strategies, folder).into()),
    ];
    if let Some(best) = tuned.ranking.first().map(|&at| tuned.trials[at].configured.clone()) {
        let mut settings = plan.settings.clone();
        settings.run.strategies = vec![best.label.clone()];
        settings.run.locomotions.truncate(1);
        settings.tune.mine.clear();
        elements.push(run_recommended(folder, program));
        files.push((recommended, settings_file(&settings, &[best], folder).into()));
    }
    let saved =
        document::to_markdown("groundbench tune", elements.iter().chain(&inputs::stand_ins(plan)));
    files.push((markdown, saved.into()));
    folder.write(files, |_| false)?;
    Ok(document::to_terminal(&elements))
}
