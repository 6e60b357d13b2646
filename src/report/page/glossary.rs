//! A sentence for each word, terrain, locomotion and engine. The words are those of `docs/words.md`.

use super::links::Links;
use super::writer::Writer;
use crate::report::words::{html, html_with_code, slug};
use crate::results::Results;
use crate::strategy::split_name;
use crate::suite::SourceKind;
use crate::world::ENGINES;

const WORDS: &str = include_str!("../../../docs/words.md");
const STATES: &str = include_str!("../../../docs/states.svg");
/// The terms that running text also uses in their everyday sense.
const EVERYDAY: [&str; 7] = ["check", "grounded", "steep", "air", "play", "query", "engine"];

struct Term {
    word: String,
    anchor: String,
    meaning: String,
    is_ordinary: bool,
}

/// The terms under their headings.
pub(super) struct Glossary(Vec<(&'static str, Vec<Term>)>);

fn documented() -> Vec<(&'static str, Vec<Term>)> {
    let term = |line: &str| {
        let (word, meaning) = line
            .strip_prefix("| ")?
            .strip_suffix(" |")?
            .split_once(" | ")
            .filter(|(word, _)| *word != "Word")?;
        let word = word.trim_matches('`');
        Some(Term {
            word: word.into(),
            anchor: format!("word-{}", slug(word)),
            meaning: meaning.into(),
            is_ordinary: EVERYDAY.contains(&word),
        })
    };
    let section = |text: &'static str| {
        (text.lines().next().unwrap_or_default(), text.lines().filter_map(term).collect())
    };
    WORDS.split("\n## ").skip(1).map(section).collect()
}

fn named(kind: &str, all: impl Iterator<Item = (String, String)>, is_ordinary: bool) -> Vec<Term> {
    let term = |(at, (word, meaning)): (usize, (String, String))| Term {
        anchor: format!("{kind}-{at}"),
        is_ordinary: is_ordinary && !word.contains('-'),
        word,
        meaning,
    };
    all.enumerate().map(term).collect()
}

impl Glossary {
    pub fn new(results: &Results) -> Self {
        let plan = &results.plan;
        let terrains = plan.sources.iter().map(|source| {
            let about = match source.kind {
                SourceKind::Generated(terrain) => {
                    format!("{}. It is {}.", terrain.about, terrain.group.name())
                }
                SourceKind::Level(..) => "Your level, walked by a simulated character.".into(),
                SourceKind::Recordings(_) => "Your recording, on your level.".into(),
            };
            (source.name.clone(), about)
        });
        // The text also names some that this run did not use.
        let mut labels: Vec<&str> =
            plan.locomotions.iter().map(|each| each.label.as_str()).collect();
        let unused = plan
            .registry
            .locomotions
            .iter()
            .filter(|spec| spec.is_in_build() && !labels.contains(&spec.name.as_str()));
        labels.extend(unused.map(|spec| spec.name.as_str()).collect::<Vec<_>>());
        let locomotions = labels.into_iter().map(|label| {
            let spec =
                plan.registry.locomotions.iter().find(|spec| spec.name == split_name(label).0);
            let about =
                spec.map_or("Whatever moved the character in your recording", |spec| &spec.about);
            let engine = ENGINES.iter().find(|engine| engine.name == label);
            let also = engine
                .map(|engine| format!(" As an engine, it is {}.", engine.about))
                .unwrap_or_default();
            (
                label.into(),
                format!("{}.{also}", if about.is_empty() { "Your own controller" } else { about }),
            )
        });
        let built = ENGINES.iter().filter(|engine| engine.is_in_build());
        let engines = built.map(|engine| (engine.name.into(), format!("It is {}.", engine.about)));
        let mut groups = documented();
        groups.extend([
            ("Locomotions", named("locomotion", locomotions, false)),
            ("Engines", named("engine", engines, false)),
            ("Terrains", named("terrain", terrains, true)),
        ]);
        Self(groups)
    }

    pub fn add_to(&self, links: &mut Links) {
        for term in self.0.iter().flat_map(|(_, terms)| terms) {
            links.add(&term.word, term.anchor.clone(), term.is_ordinary);
        }
    }

    pub fn write(&self, results: &Results, page: &mut Writer) {
        let rules = results.plan.settings.truth;
        page.section("words", "Words", "What do the words mean?");
        page.text(&format!(
            "In this run the tolerance is {} m, and the hop height {} m.",
            rules.tolerance, rules.hop_height
        ));
        for (heading, terms) in &self.0 {
            page.folded(&format!("words-{}", slug(heading)), &html(heading), |page| {
                if terms.iter().any(|term| term.anchor == "word-wedged") {
                    page.markup(&format!("<figure class=\"states\">{STATES}</figure>"));
                }
                let entry = |term: &Term| {
                    format!(
                        "<div id=\"{}\"><dt>{}</dt><dd>{}</dd></div>\n",
                        term.anchor,
                        html(&term.word),
                        html_with_code(&term.meaning)
                    )
                };
                page.markup(&format!("<dl>{}</dl>", terms.iter().map(entry).collect::<String>()));
            });
        }
    }
}
