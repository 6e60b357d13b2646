//! Searches each strategy's parameters for the least error.

mod choice;
mod measure;
mod search;
mod stages;
mod trials;

pub(crate) use choice::{holds, simplest};
pub(crate) use search::{Proposer, differences, typed, undoings};
pub(crate) use stages::Stage;
pub(crate) use trials::{Trial, Tuning};

use rand::RngExt;

use crate::model::{Error, Result, dice_for};
use crate::strategy::ConfiguredStrategy;
use crate::suite::{Panics, Plan, missing_for};
use crate::truth::Truth;

/// How widely each round after the first varies the best settings so far.
const SPREADS: [f64; 3] = [1.5, 0.7, 0.4];
/// The share of the trials that the first round has, to change one parameter at a time.
const FIRST_ROUND: f64 = 0.4;
/// How many of a strategy's best are blended in each round.
const BLENDED: usize = 5;
/// How many of its best, and how many points of its frontier, go on to the choice.
const FINALISTS: usize = 3;
const FRONTIER_POINTS: usize = 5;

impl Tuning {
    /// The first `most` of the labels that have not been tried, and that the ticks have enough for.
    fn untried(
        &self,
        labels: impl IntoIterator<Item = String>,
        most: usize,
    ) -> Result<Vec<ConfiguredStrategy>> {
        let mut found: Vec<ConfiguredStrategy> = Vec::new();
        for label in labels {
            let mut known = self.trials.iter().map(|trial| &trial.configured).chain(&found);
            if found.len() < most && known.all(|other| other.label != label) {
                let configured = self.plan.registry.choose(&label, &[])?;
                if missing_for(&configured, &self.plan.settings, &self.plan.lacks).is_empty() {
                    found.push(configured);
                }
            }
        }
        Ok(found)
    }

    /// After the blends, two in three are near the best so far, and the rest near the frontier.
    fn propose(&self, family: &[usize], round: usize) -> Result<Vec<ConfiguredStrategy>> {
        let (proposer, trials) = (Proposer::new(&self.plan), self.plan.settings.tune.trials as f64);
        let (best, configured) =
            (&self.trials[family[0]], |&at: &usize| &self.trials[at].configured);
        let Some(&spread) = round.checked_sub(1).and_then(|later| SPREADS.get(later)) else {
            return self
                .untried(proposer.singles(&best.configured), (FIRST_ROUND * trials) as usize);
        };
        let left = (trials as usize + 1).saturating_sub(family.len());
        let wanted = left.div_ceil(SPREADS.len() + 1 - round);
        let mut dice = dice_for(self.plan.settings.run.seed, best.family(), round as u64);
        let frontier = self.frontier(family);
        let neighbours = (0..20 * wanted).map(|attempt| {
            let parent = if attempt % 3 < 2 {
                family[0]
            } else {
                frontier[dice.random_range(0..frontier.len())]
            };
            proposer.neighbour(configured(&parent), spread, &mut dice)
        });
        let gainers = family.iter().take_while(|&&at| !self.trials[at].is_start).take(BLENDED);
        let blends = search::blends(&self.start_of(best).0.configured, gainers.map(configured));
        self.untried(blends.into_iter().chain(neighbours), wanted)
    }

    /// Each strategy's starts, its best, and points spread along its frontier.
    fn finalists(&self) -> Vec<usize> {
        let mut finalists = Vec::new();
        for family in self.families() {
            finalists.extend(family.iter().filter(|&&at| self.trials[at].is_start));
            if self.trials[family[0]].configured.any(|spec| spec.slow) {
                finalists.push(family[0]);
                continue;
            }
            let frontier = self.frontier(&family);
            let points = (0..FRONTIER_POINTS)
                .map(|point| point * (frontier.len() - 1) / (FRONTIER_POINTS - 1));
            finalists.extend(
                points.map(|point| frontier[point]).chain(family.into_iter().take(FINALISTS)),
            );
        }
        finalists.sort_unstable();
        finalists.dedup();
        finalists
    }

    /// Each strategy's choice among the trials that have been on the choosing episodes, within the budget.
    fn choices(&self) -> Vec<usize> {
        let budget = self.plan.settings.tune.budget;
        let is_candidate = |&at: &usize| {
            let Trial { choosing, ns, .. } = &self.trials[at];
            choosing.is_some() && (budget == 0.0 || ns.is_some_and(|ns| ns <= budget))
        };
        let families = self.families().into_iter();
        families
            .filter_map(|family| self.simplest_of(family.into_iter().filter(is_candidate)))
            .collect()
    }

    /// Chooses again until each change of each choice has been tried undone.
    fn choose(&mut self, mut candidates: Vec<usize>) -> Result<Vec<usize>> {
        while !candidates.is_empty() {
            self.score(Stage::Choose, &candidates)?;
            if self.plan.settings.tune.budget > 0.0 {
                self.time(&candidates)?;
            }
            let undo = |at: usize| {
                undoings(&self.trials[at].configured, &self.start_of(&self.trials[at]).0.configured)
            };
            let simpler: Vec<String> = self.choices().into_iter().flat_map(undo).collect();
            self.train(self.untried(simpler.clone(), usize::MAX)?, false)?;
            let is_due = |&at: &usize| {
                let Trial { configured, choosing, .. } = &self.trials[at];
                choosing.is_none()
                    && simpler.contains(&configured.label)
                    && !self.panics.has(&configured.label)
            };
            candidates = (0..self.trials.len()).filter(is_due).collect();
        }
        Ok(self.choices())
    }

    fn rank(&mut self, choices: &[usize]) {
        choices.iter().for_each(|&at| self.trials[at].is_best = true);
        let error = |at: &usize| Some((*at, self.choosing_error(&self.trials[*at])?));
        let mut ranking: Vec<(usize, f64)> = choices.iter().filter_map(error).collect();
        let first = self.simplest_of(ranking.iter().map(|(at, _)| *at));
        ranking.sort_by(|a, b| {
            (Some(a.0) != first).cmp(&(Some(b.0) != first)).then(a.1.total_cmp(&b.1))
        });
        self.ranking = ranking.into_iter().map(|(at, _)| at).collect();
    }

    fn run(&mut self, starts: Vec<ConfiguredStrategy>) -> Result<()> {
        self.train(starts, true)?;
        if self.trials.is_empty() {
            return self.panics.check();
        }
        for round in 0..=SPREADS.len() {
            let families = self
                .families()
                .into_iter()
                .filter(|family| !self.trials[family[0]].configured.spec.params.is_empty());
            let proposals =
                families.map(|family| self.propose(&family, round)).collect::<Result<Vec<_>>>()?;
            self.train(proposals.concat(), false)?;
        }
        let mut finalists = self.finalists();
        let choices = self.choose(finalists.clone())?;
        self.rank(&choices);
        finalists.extend(choices.iter().filter(|at| !finalists.contains(at)).collect::<Vec<_>>());
        self.score(Stage::Report, &finalists)?;
        finalists.retain(|&at| self.trials[at].is_start || self.trials[at].is_best);
        self.time(&finalists)?;
        if self.plan.recordings().is_none() {
            finalists.retain(|&at| at == 0 || self.trials[at].is_best);
            self.play(&finalists)?;
            self.try_other_locomotions()?;
        }
        self.panics.check_scripts()
    }
}

pub(crate) fn tune(plan: Plan) -> Result<Tuning> {
    if plan.settings.tune.budget > 0.0 && !plan.settings.run.cost {
        return Err(Error::Input(
            "a cost budget needs timing, so it cannot go with --no-cost".into(),
        ));
    }
    let (pool, truth) = (plan.thread_pool()?, Truth::named(&plan.settings.tune.truth)?);
    let mut starts: Vec<ConfiguredStrategy> = Vec::new();
    for configured in &plan.strategies {
        let mut start = configured.clone();
        start.label = configured.full_label();
        if starts.iter().all(|other| other.label != start.label) {
            // The user's present check goes first.
            let is_mine = configured.label == plan.settings.tune.mine;
            starts.insert(if is_mine { 0 } else { starts.len() }, start);
        }
    }
    let (trials, ranking, other_locomotions) = Default::default();
    let mut tuned =
        Tuning { plan, truth, trials, ranking, other_locomotions, panics: Panics::default() };
    pool.install(|| tuned.run(starts))?;
    Ok(tuned)
}
