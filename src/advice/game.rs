//! The user's game: what it has now, what its engine could run, and how a recipe is simulated.

use super::recipe::{Coyote, Recipe};
use crate::locomotion::ConfiguredLocomotion;
use crate::model::{Error, Result, Value};
use crate::ports::{Numbers, Port};
use crate::settings::Settings;
use crate::strategy::{ConfiguredStrategy, split_name};
use crate::suite::{Plan, configure};

pub(crate) const OWN_FLAG: &str = "own-flag";
/// The checks that there is code for. That code looks at every layer that the body collides with.
const CHECKS: [&str; 4] =
    [OWN_FLAG, "portable", "sphere-probe:layers=all", "overlap-sphere:layers=all"];
pub(super) const OURS: [&str; 2] = ["portable", "foothold"];
/// These need rapier's own world.
const RAPIER_CHECKS: [&str; 2] = ["foothold", "rapier-kcc"];

/// What keeps the character on the ground, and so which knobs it has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Mover {
    Unity,
    Godot,
    Rapier,
    /// Physics, or a controller that is not the engine's own. It is left as it is.
    Other,
}

/// A recipe as it is played.
pub(crate) struct Build {
    pub strategy: ConfiguredStrategy,
    pub locomotion: ConfiguredLocomotion,
    pub settings: Settings,
}

pub(crate) struct Game {
    pub plan: Plan,
    pub port: &'static Port,
    pub mover: Mover,
    pub mine: Recipe,
    /// The parameters of the user's own coyote time, as `KEY=VALUE`.
    own_coyote: Option<String>,
    /// The checks that it could change to.
    pub checks: Vec<String>,
}

/// The locomotions that are like an engine's own controller.
fn controllers_of(port: &Port) -> (Mover, &'static [&'static str]) {
    match port.engine {
        "unity" => (Mover::Unity, &["plain", "stick"]),
        "godot" => (Mover::Godot, &["snap"]),
        _ => (Mover::Rapier, &["rapier"]),
    }
}

/// Fills in what `--for` implies and the settings leave out: the locomotion and the present check.
pub(crate) fn complete(settings: &mut Settings) -> Result<()> {
    let port = Port::named(&settings.tune.target)?;
    port.check_body(&settings.body)?;
    if !settings.trace.files.is_empty() {
        return Err(Error::Input(
            "--for plays the game with each change, which a recording cannot do; leave out --trace, and keep --level".into(),
        ));
    }
    let (names, run) = (controllers_of(port).1, &mut settings.run);
    let usual = match settings.body.ride_height > 0.0 {
        true => "floating",
        false if !port.has_controller_for(&settings.body) => "rigid",
        false => names.iter().find(|name| **name == run.lead).unwrap_or(&names[0]),
    };
    let own = run.locomotions.iter().find(|label| names.contains(&split_name(label).0));
    run.locomotions = vec![own.or(run.locomotions.first()).map_or(usual, String::as_str).into()];
    if settings.tune.mine.is_empty() {
        settings.tune.mine = OWN_FLAG.into();
    }
    if run.strategies.is_empty() {
        let further = (port.engine == "rapier").then_some(RAPIER_CHECKS[0]);
        run.strategies = CHECKS.into_iter().chain(further).map(String::from).collect();
    }
    Ok(())
}

/// The check that it wraps, if it is `coyote`.
fn under_coyote(strategy: &ConfiguredStrategy) -> Option<&ConfiguredStrategy> {
    strategy.inner().filter(|_| strategy.spec.name == "coyote")
}

/// `coyote` with these parameters, round the check with this label.
fn wrapped(parameters: &str, check: &str) -> String {
    let (name, typed) = split_name(check);
    let inner: String = typed.split_terminator(',').map(|pair| format!(",inner.{pair}")).collect();
    format!("coyote:{parameters},inner={name}{inner}")
}

impl Game {
    /// `plan` is from settings that have been completed.
    pub fn new(mut plan: Plan) -> Result<Self> {
        let (settings, lead) = (&plan.settings, plan.lead());
        let port = Port::named(&settings.tune.target)?;
        let mine = configure(&plan.registry, settings, &settings.tune.mine)?;
        let is_rapiers =
            mine.any(|spec| RAPIER_CHECKS.contains(&spec.name.as_str())) && port.engine != "rapier";
        let unfit = is_rapiers.then(|| format!("needs rapier, so {} cannot run it", port.engine));
        if let Some(reason) = unfit.or(mine.unsuited_to(settings.body.shape)) {
            return Err(Error::Input(format!("--mine `{}` {reason}", mine.label)));
        }
        let (own, names) = controllers_of(port);
        let is_own = names.contains(&lead.name()) && port.has_controller_for(&settings.body);
        let mover = if is_own { own } else { Mover::Other };
        let wrapper = under_coyote(&mine);
        let text = |key: &str| {
            format!("{key}={}", mine.value(key).map(Value::to_string).unwrap_or_default())
        };
        let recipe = Recipe {
            check: wrapper.unwrap_or(&mine).full_label(),
            coyote: match wrapper.and(mine.value("time")) {
                Some(&Value::Number(seconds)) => Coyote {
                    seconds,
                    is_ours: mine.value("until_landing") == Some(&Value::Switch(true)),
                },
                _ => Coyote { seconds: 0.0, is_ours: false },
            },
            buffer: settings.movement.jump_buffer,
            snap: match mover {
                Mover::Godot if settings.snap.snap_down => settings.snap.snap_distance,
                _ => lead.number("snap"),
            },
            stick: lead.name() == "stick",
            slide: lead.number("slide"),
            min_move: settings.body.min_move,
        };
        let own_coyote =
            wrapper.map(|_| ["time", "clear_on_jump", "until_landing"].map(text).join(","));

        let others = plan.strategies.iter().map(|each| under_coyote(each).unwrap_or(each));
        let (mut checks, mut left_out) = (Vec::new(), Vec::new());
        for other in others.filter(|other| other.spec.name != recipe.family()) {
            let list =
                if (port.numbers)(other, settings).is_ok() { &mut checks } else { &mut left_out };
            // The code has no ground layer of its own.
            let all_layers =
                other.value("layers").map(|_| [("layers".to_owned(), "all".to_owned())]);
            let label = plan
                .registry
                .choose(&other.full_label(), all_layers.as_ref().map_or(&[], |it| it))?
                .full_label();
            if !list.contains(&label) {
                list.push(label);
            }
        }
        if !left_out.is_empty() {
            let names: Vec<&str> = left_out.iter().map(|label| split_name(label).0).collect();
            let note = format!(
                "these are not tried, as there is no code for them in {}: {}",
                port.engine,
                names.join(", ")
            );
            plan.notices.notes.push(note);
        }
        Ok(Self { plan, port, mover, mine: recipe, own_coyote, checks })
    }

    pub fn check_of(&self, recipe: &Recipe) -> Result<ConfiguredStrategy> {
        self.plan.registry.choose(&recipe.check, &[])
    }

    /// Whether our code decides the jump in it, and no longer the user's own.
    pub fn uses_our_jump(&self, recipe: &Recipe) -> bool {
        let is_new_check = recipe.family() != self.mine.family();
        let needs_code = recipe.is_forgiving() || (is_new_check && recipe.family() != OWN_FLAG);
        let is_changed =
            is_new_check || (recipe.coyote, recipe.buffer) != (self.mine.coyote, self.mine.buffer);
        needs_code && is_changed
    }

    /// The label that acts as the advised code does, with `check` as the recipe's check.
    fn label(&self, recipe: &Recipe, check: &str) -> String {
        match &self.own_coyote {
            _ if self.uses_our_jump(recipe) && recipe.is_forgiving() => {
                wrapped(&format!("time={},until_landing=true", recipe.coyote.seconds), check)
            }
            Some(own) if recipe.coyote == self.mine.coyote => wrapped(own, check),
            _ => check.into(),
        }
    }

    pub fn build(&self, recipe: &Recipe) -> Result<Build> {
        let mut settings = self.plan.settings.clone();
        (settings.movement.jump_buffer, settings.body.min_move) = (recipe.buffer, recipe.min_move);
        let locomotion = match self.mover {
            Mover::Unity => {
                let given = [("snap", recipe.snap), ("slide", recipe.slide)]
                    .into_iter()
                    .filter(|it| it.1 > 0.0);
                let pairs: Vec<String> =
                    given.map(|(key, value)| format!("{key}={value}")).collect();
                let name = if recipe.stick { "stick" } else { "plain" };
                format!("{name}:{}", pairs.join(",")).trim_end_matches(':').into()
            }
            Mover::Rapier => format!("rapier:snap={}", recipe.snap),
            Mover::Godot | Mover::Other => self.plan.lead().label.clone(),
        };
        if self.mover == Mover::Godot {
            (settings.snap.snap_down, settings.snap.snap_distance) =
                (recipe.snap > 0.0, recipe.snap);
        }
        let strategy = self.plan.registry.choose(&self.label(recipe, &recipe.check), &[])?;
        settings.run.strategies = vec![strategy.label.clone()];
        settings.run.locomotions = vec![locomotion.clone()];
        settings.tune.mine.clone_from(&strategy.label);
        let locomotion = ConfiguredLocomotion::parse(&self.plan.registry.locomotions, &locomotion)?;
        Ok(Build { strategy, locomotion, settings })
    }

    /// Whether the user's check stays, and is handed to our code.
    pub fn keeps_own_check(&self, recipe: &Recipe) -> bool {
        let family = recipe.family();
        family == self.mine.family() && family != OWN_FLAG && !OURS.contains(&family)
    }

    /// The numbers for the port, if the recipe needs any of its code.
    pub fn code_for(&self, recipe: &Recipe) -> Result<Option<Numbers>> {
        let is_settled = self.mover == Mover::Unity
            && (recipe.snap, recipe.slide) != (self.mine.snap, self.mine.slide);
        if !self.uses_our_jump(recipe) && !is_settled {
            return Ok(None);
        }
        let check = if self.keeps_own_check(recipe) { OWN_FLAG } else { &recipe.check };
        let label =
            if self.uses_our_jump(recipe) { self.label(recipe, check) } else { OWN_FLAG.into() };
        let strategy = self.plan.registry.choose(&label, &[])?;
        (self.port.numbers)(&strategy, &self.build(recipe)?.settings).map(Some)
    }
}
