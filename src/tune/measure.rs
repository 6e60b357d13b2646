//! Puts trials on each stage's episodes.

use super::stages::Stage;
use super::trials::{Trial, Tuning};
use crate::cost;
use crate::locomotion::ConfiguredLocomotion;
use crate::model::Result;
use crate::play::{self, Pairing};
use crate::progress::Progress;
use crate::score::{Counts, Score};
use crate::strategy::ConfiguredStrategy;
use crate::suite::{self, Plan, Scope, Scores, StrategyTally};
use crate::truth::Truth;

impl Tuning {
    fn plan_of(&self, stage: Stage, trials: &[usize]) -> Plan {
        let strategies = trials.iter().map(|&at| self.trials[at].configured.clone()).collect();
        Plan { strategies, ..stage.plan(&self.plan) }
    }

    /// Adds these as trials, scored on the search's episodes.
    pub(super) fn train(
        &mut self,
        strategies: Vec<ConfiguredStrategy>,
        is_start: bool,
    ) -> Result<()> {
        if strategies.is_empty() {
            return Ok(());
        }
        let plan = Plan { strategies, ..Stage::Search.plan(&self.plan) };
        let (tallies, keep) =
            (suite::tally(&plan, &self.panics, "Searching")?, Stage::Search.batches(&plan));
        for (configured, (_, cells)) in plan.strategies.into_iter().zip(tallies.cells) {
            let counts = |cell: &StrategyTally| {
                let batches = cell.truths[self.truth as usize].batches.iter().enumerate();
                batches.filter(|(batch, _)| keep(*batch)).map(|(_, counts)| *counts).sum::<Counts>()
            };
            let training = Score::without_intervals(cells[0].iter().map(counts));
            if !self.panics.has(&configured.label) {
                let (choosing, held_out, false_falls, felt, ns, is_best) = Default::default();
                self.trials.push(Trial {
                    configured,
                    is_start,
                    training,
                    choosing,
                    held_out,
                    false_falls,
                    felt,
                    ns,
                    is_best,
                });
            }
        }
        Ok(())
    }

    /// Scores trials on the episodes that choose, or on those that are reported.
    pub(super) fn score(&mut self, stage: Stage, trials: &[usize]) -> Result<()> {
        let plan = self.plan_of(stage, trials);
        let title = if stage == Stage::Choose { "Choosing" } else { "Checking" };
        let scores = Scores::new(&plan, suite::tally(&plan, &self.panics, title)?);
        for (&at, row) in trials.iter().zip(&scores.rows) {
            let (trial, is_sound) = (&mut self.trials[at], !self.panics.has(&row.strategy));
            let resampled =
                is_sound.then(|| scores.resample(row, self.truth, stage.batches(&plan)));
            if stage == Stage::Choose {
                trial.choosing = resampled;
            } else {
                let events = scores.events(row, Truth::Footing, Scope::All);
                (trial.held_out, trial.false_falls) =
                    (resampled, events.per_minute(events.false_falls));
            }
        }
        Ok(())
    }

    /// Times those of the trials that have no time yet.
    pub(super) fn time(&mut self, trials: &[usize]) -> Result<()> {
        let untimed: Vec<usize> =
            trials.iter().copied().filter(|&at| self.trials[at].ns.is_none()).collect();
        if untimed.is_empty() || !self.plan.settings.run.cost {
            return Ok(());
        }
        let plan = self.plan_of(Stage::Report, &untimed);
        let timed_part = Plan { episodes: plan.timed_episodes(), ..plan.clone() };
        let verdicts = suite::tally(&timed_part, &self.panics, "")?.timed_verdicts;
        let costs = cost::measure(&plan, &[plan.engine], &verdicts, &self.panics)?;
        self.plan.notices.warnings.extend(costs.warnings.iter().cloned());
        for at in untimed {
            self.trials[at].ns = costs.mean(plan.engine, &self.trials[at].configured.label);
        }
        Ok(())
    }

    /// Lets each of the trials run the game, on the same episodes of the reported seed.
    pub(super) fn play(&mut self, trials: &[usize]) -> Result<()> {
        let plan =
            Plan { episodes: play::episodes_of(&self.plan), ..self.plan_of(Stage::Report, trials) };
        let pairing = |strategy| Pairing {
            locomotion: plan.lead(),
            strategy,
            settings: &plan.settings,
            episodes: plan.episodes,
        };
        let pairings: Vec<Pairing> = plan.strategies.iter().map(pairing).collect();
        let progress = Progress::new("Playing", plan.sources.len() * plan.episodes as usize);
        let played = play::feel(&plan, &pairings, &self.panics, || progress.step())?;
        for (&at, felt) in trials.iter().zip(played) {
            let trial = &mut self.trials[at];
            trial.felt = Some(felt).filter(|_| !self.panics.has(&trial.configured.label));
        }
        Ok(())
    }

    pub(super) fn try_other_locomotions(&mut self) -> Result<()> {
        // A slow one would take longer than all the rest.
        let registered = &self.plan.registry.locomotions;
        let others = registered
            .iter()
            .filter_map(|spec| ConfiguredLocomotion::parse(registered, &spec.name).ok());
        let locomotions: Vec<_> =
            others.filter(|other| !other.slow && other.label != self.plan.lead().label).collect();
        let plan = Plan { locomotions, ..self.plan_of(Stage::Report, &[0]) };
        let scores = Scores::new(&plan, suite::tally(&plan, &self.panics, "Comparing")?);
        let errors = scores.rows.iter().filter_map(|row| {
            let error = scores.resample(row, self.truth, |_| true).weighted(self.weight())?;
            Some((row.locomotion.clone(), error))
        });
        self.other_locomotions = errors.collect();
        self.other_locomotions.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        Ok(())
    }
}
