//! Takes every measurement that a plan asks for.

use crate::cost::Costs;
use crate::explain::{
    self, Clip, CommonFailure, Located, MomentRequest, Press, commonest_failures,
};
use crate::model::Result;
use crate::play::{self, PlayResult};
use crate::study::{self, Studies};
use crate::suite::{self, Panics, Plan, Scores, TimedVerdicts};

/// Everything that a run measured. Measuring and drawing meet only here.
pub(crate) struct Results {
    /// With the strategies that finished.
    pub plan: Plan,
    pub scores: Scores,
    pub costs: Costs,
    pub play: Vec<PlayResult>,
    pub studies: Option<Studies>,
    /// Each strategy's commonest failures.
    pub common_failures: Vec<CommonFailure>,
    /// On the user's levels, the worst first.
    pub failure_places: Vec<Located>,
    /// The most wanted first.
    pub replays: Vec<(MomentRequest, Clip)>,
    /// In the user's recordings.
    pub presses: Vec<Press>,
    pub panics: Panics,
}

impl Results {
    /// Measures all that the plan asks for. `time` measures the costs.
    pub fn measure(
        mut plan: Plan,
        with_failures: bool,
        time: impl FnOnce(&Plan, &TimedVerdicts, &Panics) -> Result<Costs>,
    ) -> Result<Self> {
        let panics = Panics::default();
        let (pool, run) = (plan.thread_pool()?, plan.settings.run.clone());
        let scored = Plan { varies_truth: true, ..plan.clone() };
        let mut tallies = pool.install(|| suite::tally(&scored, &panics, "Scoring"))?;
        let (mut play, mut studies) = (Vec::new(), None);
        if run.studies && plan.recordings().is_none() {
            play = pool.install(|| play::play(&plan, &panics))?;
            studies = Some(pool.install(|| study::study(&plan, &tallies, &panics))?);
        }
        let mut costs = if run.cost {
            time(&plan, &tallies.timed_verdicts, &panics)?
        } else {
            Costs::default()
        };

        panics.check_scripts()?;
        // A strategy that panicked at any stage is left out of them all.
        tallies.retain(|label| !panics.has(label));
        plan.strategies.retain(|configured| !panics.has(&configured.label));
        play.retain(|played| !panics.has(&played.strategy));
        if let Some(studies) = &mut studies {
            studies.retain(|label| !panics.has(label));
        }
        costs.all.retain(|cost| !panics.has(&cost.subject));
        let scores = pool.install(|| Scores::new(&plan, tallies));
        let common_failures = if with_failures {
            pool.install(|| commonest_failures(&plan, &scores, &panics))?
        } else {
            Vec::new()
        };
        let (failure_places, presses) =
            pool.install(|| (explain::failure_places(&plan, &scores), explain::presses(&plan)));
        let replays = if with_failures {
            pool.install(|| {
                explain::replays(&plan, &scores, &common_failures, &failure_places, &panics)
            })?
        } else {
            Vec::new()
        };
        panics.check_scripts()?;
        Ok(Self {
            plan,
            scores,
            costs,
            play,
            studies,
            common_failures,
            failure_places,
            replays,
            presses,
            panics,
        })
    }
}
