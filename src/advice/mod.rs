//! What to change in a game so that its player feels less go wrong: the snap, the check, coyote
//! time and the jump buffer, searched together.

mod game;
mod heat;
mod options;
mod recipe;

pub(crate) use game::{Game, Mover, OWN_FLAG, complete};
pub(crate) use heat::points;
pub(crate) use recipe::{Knob, Recipe};

use crate::model::{Error, Result};
use crate::play::{self, DROPS, Felt, Ledges};
use crate::progress::Progress;
use crate::suite::drills::Drill;
use crate::suite::{Panics, Plan};
use crate::tune::Stage;
use heat::{Harm, Heat};

/// The progress bar's shares for each round of the search and of the choice, and for the report.
const SEARCH_ROUNDS: [usize; 3] = [25, 15, 10];
const CHOICE_ROUNDS: [usize; 4] = [20, 10, 5, 5];
const REPORT_ROUND: usize = 10;
/// How many of the search's very best go on to the choice, beside its frontier.
const FINALISTS: usize = 6;
/// A slow locomotion searches and chooses on one in this many of the episodes.
const SLOW_SUBSET: u64 = 6;

/// One change, and how the game plays with it and those before it.
pub(crate) struct Change {
    pub knob: Knob,
    pub felt: Felt,
}

/// All of its figures are from the reported episodes.
pub(crate) struct Advice {
    pub game: Game,
    pub advised: Recipe,
    pub now: Felt,
    /// The one that gains most first. Empty if the user should keep what they have.
    pub changes: Vec<Change>,
    /// How late a press at a ledge may be, in milliseconds, now and as advised.
    pub late_ms: [Option<f64>; 2],
    /// How many recipes were tried.
    pub tried: usize,
    /// The seed and the number of episodes of the search, the choice and the report.
    pub stages: [(u64, u64); 3],
}

impl Advice {
    pub fn after(&self) -> &Felt {
        self.changes.last().map_or(&self.now, |change| &change.felt)
    }
}

fn stage_plan(game: &Game, stage: Stage) -> Plan {
    let plan = stage.plan(&game.plan);
    let spared = if plan.lead().slow { SLOW_SUBSET } else { 1 };
    let episodes = match stage {
        Stage::Search => plan.episodes.div_ceil(spared),
        Stage::Choose => (2 * plan.episodes).div_ceil(spared),
        Stage::Report => play::episodes_of(&plan),
    };
    Plan { episodes, ..plan }
}

/// From a coarse grid and each single change, it moves on from the best, from the best that keeps
/// the user's check, and from the least work that does as well.
fn search<'a>(game: &'a Game, progress: &Progress) -> Result<Heat<'a>> {
    let mut heat = Heat::new(game, stage_plan(game, Stage::Search));
    let numbers = game.plan.settings.tune.trials.div_ceil(6) as usize;
    let mut recipes = [game.grid(), game.neighbours(&game.mine, numbers)?].concat();
    for share in SEARCH_ROUNDS {
        heat.play(std::mem::take(&mut recipes), progress, share)?;
        let own = heat.best(|recipe| recipe.family() == game.mine.family()).take(1);
        for parent in heat.best(|_| true).take(1).chain(own).chain([heat.choice()]) {
            recipes.extend(game.neighbours(parent, numbers)?);
        }
    }
    Ok(heat)
}

/// Chooses among the search's best, and again after trying its choice with less work, or with more if
/// it does harm.
fn choose<'a>(game: &'a Game, searched: &Heat, progress: &Progress) -> Result<Heat<'a>> {
    let mut heat = Heat::new(game, stage_plan(game, Stage::Choose));
    let best = searched.best(|_| true).take(FINALISTS).chain([searched.choice()]);
    let mut recipes: Vec<Recipe> = best.cloned().chain(searched.frontier()).collect();
    for share in CHOICE_ROUNDS {
        heat.play(recipes, progress, share)?;
        let choice = heat.choice();
        recipes = if heat.harm(choice) == Harm::Clear {
            game.neighbours(choice, 0)?
        } else {
            game.simpler(choice)?
        };
    }
    Ok(heat)
}

/// Makes the changes one at a time, each time the one that gains most.
fn in_order_of_gain(
    game: &Game,
    advised: &Recipe,
    heat: &mut Heat,
    progress: &Progress,
) -> Result<Vec<Change>> {
    let (mut made, mut changes) = (game.mine.clone(), Vec::new());
    let share = REPORT_ROUND / advised.changes_from(&made).len().max(1);
    loop {
        let left = advised.changes_from(&made);
        let next = |&knob: &Knob| made.with(knob, advised);
        heat.play(
            left.iter().map(next).collect(),
            progress,
            if left.is_empty() { 0 } else { share },
        )?;
        let played = left
            .iter()
            .filter_map(|knob| Some(Change { knob: *knob, felt: heat.felt(&next(knob))?.clone() }));
        let score = |change: &Change| points(game, change.felt.symptoms);
        let Some(change) = played.min_by(|a, b| score(a).total_cmp(&score(b))) else {
            return Ok(changes);
        };
        made = next(&change.knob);
        changes.push(change);
    }
}

/// At the highest of the drill's ledges, where no check reaches the floor below.
fn late_ms(game: &Game, recipe: &Recipe) -> Result<Option<f64>> {
    let (build, panics) = (game.build(recipe)?, Panics::default());
    let drill = Drill {
        settings: &build.settings,
        engine: game.plan.engine,
        locomotion: &build.locomotion,
    };
    let place = || "playing at a ledge".into();
    let ledges =
        panics.guard(&build.strategy.label, place, || Ledges::play(&build.strategy, drill));
    panics.check()?;
    Ok(ledges.transpose()?.and_then(|ledges| ledges.window_ms(DROPS.len() - 1).value()))
}

pub(crate) fn advise(game: Game) -> Result<Advice> {
    if game.plan.settings.tune.weights == [0.0; 5] {
        return Err(Error::Input("every weight is 0, so there is nothing to improve".into()));
    }
    game.plan.thread_pool()?.install(|| {
        let progress = Progress::new(
            "Advising",
            SEARCH_ROUNDS.iter().chain(&CHOICE_ROUNDS).sum::<usize>() + REPORT_ROUND,
        );
        let searched = search(&game, &progress)?;
        let chosen = choose(&game, &searched, &progress)?;
        let advised = chosen.choice().clone();
        let mut reported = Heat::new(&game, stage_plan(&game, Stage::Report));
        let changes = in_order_of_gain(&game, &advised, &mut reported, &progress)?;
        let only_chosen =
            chosen.played.iter().filter(|(recipe, _)| searched.felt(recipe).is_none());
        Ok(Advice {
            tried: searched.played.len() + only_chosen.count(),
            stages: [&searched, &chosen, &reported].map(|Heat { plan, .. }| {
                (plan.settings.run.seed, plan.episodes * plan.sources.len() as u64)
            }),
            late_ms: [late_ms(&game, &game.mine)?, late_ms(&game, &advised)?],
            now: reported.played.swap_remove(0).1,
            changes,
            advised,
            game,
        })
    })
}
