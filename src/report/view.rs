//! The results in the order and under the names that every table and chart uses.

use super::draw::Mark;
use super::words;
use crate::explain::MomentRequest;
use crate::model::BodyShape;
use crate::play::PlayResult;
use crate::results::Results;
use crate::strategy::{ConfiguredStrategy, split_name};
use crate::study::{BodyKind, Platformer};
use crate::suite::{Plan, StrategyScores};
use crate::terrain::TerrainGroup;
use crate::truth::Truth;
use crate::world::{EXACT, EngineSpec};

/// The five checks that tutorials teach. The headline chart has them.
const BASIC: [&str; 5] = ["last-move", "below-flag", "long-ray", "sphere-probe", "coyote"];

pub(super) const OWN_FLAG: &str = "own-flag";

/// One strategy under one locomotion.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub configured: &'a ConfiguredStrategy,
    pub row: &'a StrategyScores,
    /// Its label, with a dagger if it was scored on a subset.
    pub name: String,
    pub mark: Mark,
    pub is_headline: bool,
    pub is_subset: bool,
}

pub(super) fn mark_of(plan: &Plan, label: &str) -> Mark {
    let family = split_name(label).0;
    let place = plan
        .strategies
        .iter()
        .find(|configured| configured.label == label)
        .map(|configured| configured.place);
    let Some(place) = place.or_else(|| plan.registry.names().position(|name| name == family))
    else {
        return Mark::NEUTRAL;
    };
    let variants = plan
        .strategies
        .iter()
        .filter(|configured| configured.place == place && configured.label != family);
    Mark::new(
        place,
        if label == family {
            0
        } else {
            1 + variants.take_while(|configured| configured.label != label).count()
        },
    )
}

/// Missing values go last.
pub(super) fn ranked<'a>(
    mut entries: Vec<Entry<'a>>,
    key: impl Fn(&Entry) -> Option<f64>,
) -> Vec<Entry<'a>> {
    entries.sort_by(|a, b| {
        key(a).unwrap_or(f64::INFINITY).total_cmp(&key(b).unwrap_or(f64::INFINITY))
    });
    entries
}

pub(super) fn is_subset(plan: &Plan, configured: &ConfiguredStrategy) -> bool {
    configured.any(|spec| spec.slow) && plan.has_slow_subset()
}

pub(super) const SUBSET_NOTE: &str = "† Slow, so scored on about one episode in eight.";

pub(super) const OURS_NOTE: &str = "‡ That engine has no query for each nearby triangle's closest point, so this time is partly our routine's. Do not set it against an unmarked time there: compare on exact.";

/// A player's label, with a dagger if it played fewer episodes than another of `players`.
pub(super) fn player_name(played: &PlayResult, players: &[&PlayResult]) -> String {
    let is_fewer = players.iter().any(|other| other.episodes > played.episodes);
    format!("{}{}", played.strategy, if is_fewer { " †" } else { "" })
}

impl Results {
    /// The locomotion that leads the report.
    pub(super) fn lead(&self) -> &str {
        self.plan.lead().label.as_str()
    }

    /// Whether a locomotion ran on one episode in eight.
    pub(super) fn is_on_subset(&self, locomotion: &str) -> bool {
        let mut locomotions = self.plan.locomotions.iter();
        self.plan.has_slow_subset()
            && locomotions.any(|other| other.label == locomotion && self.plan.runs_on_subset(other))
    }

    /// A locomotion's label, with a dagger if it ran on a subset.
    pub(super) fn locomotion_name(&self, locomotion: &str) -> String {
        format!("{locomotion}{}", if self.is_on_subset(locomotion) { " †" } else { "" })
    }

    /// A timed subject's label, with a double dagger if its time on the engine is partly our code's.
    pub(super) fn cost_name(&self, engine: EngineSpec, label: &str) -> String {
        format!("{label}{}", if self.costs.is_partly_ours(engine, label) { " ‡" } else { "" })
    }

    /// How a script's cost is taken, if one was timed.
    pub(super) fn script_cost(&self) -> Option<String> {
        let scripts = self.plan.strategies.iter().filter(|configured| configured.is_scripted());
        let counts = scripts.filter_map(|script| {
            let queries = self.costs.queries(EXACT, &script.label)?;
            Some(format!("{} makes {} queries a tick", script.label, words::figure(Some(queries))))
        });
        let counts = counts.collect::<Vec<_>>().join(", and ");
        (!counts.is_empty()).then(|| {
            format!("{counts}. A script's time is that of its queries alone, without its own sums.")
        })
    }

    pub(super) fn platformer(&self) -> Option<&Platformer> {
        self.studies.as_ref()?.platformer.as_ref().filter(|study| !study.play.is_empty())
    }

    pub(super) fn body_kinds(&self) -> &[BodyKind] {
        self.studies.as_ref().map_or(&[], |studies| &studies.bodies)
    }

    /// Those that played under a locomotion.
    pub(super) fn players(&self, locomotion: &str) -> Vec<&PlayResult> {
        self.play.iter().filter(|played| played.locomotion == locomotion).collect()
    }

    pub(super) fn played(&self, locomotion: &str, strategy: &str) -> Option<&PlayResult> {
        self.players(locomotion).into_iter().find(|played| played.strategy == strategy)
    }

    /// The number of a moment's replay, if it has one.
    pub(super) fn replay_of(&self, moment: &MomentRequest) -> Option<usize> {
        let key = |it: &MomentRequest| (it.id.clone(), it.strategy.clone(), it.truth, it.time);
        self.replays.iter().position(|(request, _)| key(request) == key(moment))
    }

    /// The headline's strategies, then the others.
    pub(super) fn entries<'a>(&'a self, locomotion: &str) -> Vec<Entry<'a>> {
        let is_basic = |configured: &ConfiguredStrategy| {
            BASIC.contains(&configured.label.as_str()) || configured.spec.recorded
        };
        let has_basic = self.plan.strategies.iter().any(is_basic);
        let entry = |configured: &'a ConfiguredStrategy| {
            let is_subset = is_subset(&self.plan, configured) && !self.is_on_subset(locomotion);
            Some(Entry {
                configured,
                row: self.scores.row(locomotion, &configured.label).ok()?,
                name: format!("{}{}", configured.label, if is_subset { " †" } else { "" }),
                mark: mark_of(&self.plan, &configured.label),
                is_headline: is_basic(configured) || !has_basic,
                is_subset,
            })
        };
        let mut entries: Vec<Entry> = self.plan.strategies.iter().filter_map(entry).collect();
        entries.sort_by_key(|entry| !entry.is_headline);
        entries
    }

    pub(super) fn headline(&self) -> Vec<Entry<'_>> {
        self.entries(self.lead()).into_iter().filter(|entry| entry.is_headline).collect()
    }

    /// The headline's cost: on `exact`, where every query is the same quality of code.
    pub(super) fn headline_cost(&self, entry: &Entry) -> Option<f64> {
        self.costs.mean(EXACT, &entry.row.strategy)
    }

    pub(super) fn is_natural(&self, source: &str) -> bool {
        self.scores
            .sources
            .iter()
            .any(|(name, group)| name == source && *group == TerrainGroup::Natural)
    }

    /// Under one locomotion, each counted once, and those of them that are disputed for `truth`.
    pub(super) fn ticks(&self, locomotion: &str, truth: Truth) -> (u64, u64) {
        let counts = self.entries(locomotion).into_iter().map(|entry| entry.row.counts(truth));
        counts.map(|counts| (counts.ticks(), counts.disputed)).max().unwrap_or_default()
    }

    pub(super) fn places(&self) -> String {
        match self.scores.sources.as_slice() {
            [(name, _)] => name.clone(),
            sources => words::counted(sources.len(), "terrain"),
        }
    }

    /// What a chart under `locomotion` was measured on.
    pub(super) fn basis(&self, locomotion: &str) -> String {
        let ticks = words::grouped(self.ticks(locomotion, Truth::Contact).0);
        let body = match (self.plan.settings.body.is_2d(), self.plan.settings.body.shape) {
            (false, BodyShape::Capsule) => String::new(),
            (is_2d, shape) => {
                format!(", with a {}{}", if is_2d { "2D " } else { "" }, shape.name())
            }
        };
        if let Some(all) = self.plan.recordings() {
            let pooled = if all.len() > 1 {
                format!(", pooled from {} traces", all.len())
            } else {
                String::new()
            };
            return format!("{ticks} recorded ticks on {}{pooled}{body}.", self.places());
        }
        format!(
            "{ticks} ticks of {locomotion} locomotion on {}{}{body}, seed {}, simulated on {}.",
            self.places(),
            if self.is_on_subset(locomotion) { " (about one episode in eight)" } else { "" },
            self.plan.settings.run.seed,
            self.plan.engine.name
        )
    }

    /// The basis, with the dagger explained if any of the entries has one.
    pub(super) fn caption(&self, locomotion: &str, entries: &[Entry], note: &str) -> String {
        let dagger = if entries.iter().any(|entry| entry.is_subset) { SUBSET_NOTE } else { "" };
        format!("{} {note} {dagger}", self.basis(locomotion))
    }
}
