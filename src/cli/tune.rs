//! `groundbench tune`.

use std::path::PathBuf;

use clap::Args;

use super::options::{Selection, prefer_scripts_here, with};
use super::output::{say, tell, warn};
use crate::advice::{self, Game};
use crate::model::{Error, Result};
use crate::registry::Registry;
use crate::report::{self, tuning};
use crate::settings::{PRESETS, Settings};
use crate::suite::Plan;
use crate::tune::Stage;

#[derive(Args)]
pub(super) struct Tune {
    /// The folder for tune.csv, tune.png, tune.md and recommended.toml, or with --for the advice and its code
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// Get advice for a game in unity, godot or rapier: what to change so that players feel less go wrong
    #[arg(long = "for", value_name = "ENGINE", conflicts_with_all = ["truth", "fp_weight", "budget"])]
    target: Option<String>,
    /// The check that your game has now, as a label or a .rhai script. With --for, the default is the engine's own flag
    #[arg(long, value_name = "LABEL")]
    mine: Option<String>,
    /// With --for, what one of lost_jumps, extra_jumps, false_falls, trapped and hovering weighs; each is 1
    #[arg(long, value_name = "SYMPTOM=WEIGHT")]
    weight: Vec<String>,
    /// The truth that matters: footing (the default) or contact
    #[arg(long, value_name = "NAME")]
    truth: Option<String>,
    /// What a false positive weighs when a false negative weighs 1
    #[arg(long, value_name = "WEIGHT", allow_negative_numbers = true)]
    fp_weight: Option<String>,
    /// The most that a check may cost on the --engine, in nanoseconds a tick
    #[arg(long, value_name = "NS", allow_negative_numbers = true)]
    budget: Option<String>,
    /// Settings tried for each strategy
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    trials: Option<String>,
    #[command(flatten)]
    selection: Selection,
}

impl Tune {
    fn settings(&self) -> Result<Settings> {
        // An engine's usual character lies under whatever the user gives.
        let preset = self
            .target
            .as_ref()
            .filter(|name| PRESETS.iter().any(|it| it.name.eq_ignore_ascii_case(name)));
        let usual = with(Settings::default(), [("preset", &preset.cloned())])?;
        let flags = [
            ("tune.truth", &self.truth),
            ("tune.fp_weight", &self.fp_weight),
            ("tune.budget", &self.budget),
            ("tune.trials", &self.trials),
            ("tune.for", &self.target),
            ("tune.mine", &self.mine),
        ];
        let mut settings = with(self.selection.settings_over(usual)?, flags)?;
        self.mine.iter().for_each(|label| prefer_scripts_here(&mut settings, label));
        for weight in &self.weight {
            let (symptom, value) = weight.split_once('=').ok_or_else(|| {
                Error::Input(format!(
                    "--weight takes SYMPTOM=WEIGHT, such as lost_jumps=2, not `{weight}`"
                ))
            })?;
            settings =
                settings.set(&format!("weight.{}", symptom.trim().replace('-', "_")), value)?;
        }
        Ok(settings)
    }

    fn plan(registry: &Registry, settings: Settings) -> Result<Plan> {
        let mut plan = Plan::new(registry, settings)?;
        plan.notices.doubts.extend(Stage::doubt(&plan)?);
        Ok(plan)
    }

    fn advise(&self, registry: &Registry, mut settings: Settings, program: &str) -> Result<()> {
        advice::complete(&mut settings)?;
        let game = Game::new(Self::plan(registry, settings)?)?;
        let folder = tuning::open(&self.out)?;
        tell(&game.plan.notices);
        report::advice::write(&advice::advise(game)?, &folder, program, say)
    }

    pub fn run(self, registry: &Registry, program: &str) -> Result<()> {
        let mut settings = self.settings()?;
        if settings.tune.target != "none" {
            return self.advise(registry, settings, program);
        }
        if !self.weight.is_empty() {
            return Err(Error::Input("--weight needs --for; without it, take --fp-weight".into()));
        }
        let (labels, mine) = (&mut settings.run.strategies, &settings.tune.mine);
        if !mine.is_empty() {
            if labels.is_empty() {
                *labels = registry.default_labels();
            }
            labels.insert(0, mine.clone());
        }
        let plan = Self::plan(registry, settings)?;
        let folder = tuning::open(&self.out)?;
        tell(&plan.notices);
        let said = plan.notices.warnings.len();
        let tuned = crate::tune::tune(plan)?;
        warn(&tuned.plan.notices.warnings[said..]);
        say(&tuning::write(&tuned, &folder, program)?);
        tuned.panics.check()
    }
}
