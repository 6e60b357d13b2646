//! One moment of one episode, with all that a picture of it needs.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::places::FailurePlace;
use super::section::{Plane, SectionEdge};
use crate::locomotion::ConfiguredLocomotion;
use crate::model::{BodyShape, Error, LevelState, Result, Trace};
use crate::query::LoggedQuery;
use crate::query::sweep::Form;
use crate::score::{Cause, ErrorsByCause};
use crate::strategy::ConfiguredStrategy;
use crate::suite::{self, EpisodeId, Hotspots, Panics, Plan, TraceTruth};
use crate::truth::Truth;

/// Seconds shown on each side of the moment.
const SHOWN: f64 = 1.0;
/// Seconds judged on each side of a given moment: longer than any hop, and far shorter than a
/// long recording.
const CONTEXT: f64 = 60.0;
/// The terrain kept on each side of the body, in body heights.
const SECTION_REACH: f64 = 8.0;
/// How many of the worst places are listed.
const PLACES: usize = 10;

/// Which picture to draw.
#[derive(Debug, Clone)]
pub(crate) struct MomentRequest {
    pub id: EpisodeId,
    pub locomotion: ConfiguredLocomotion,
    pub strategy: String,
    pub truth: Truth,
    /// `None` for the middle of the longest wrong run.
    pub time: Option<f64>,
}

/// Positions are in the section's plane: metres along the path from the body, and height.
pub(crate) struct Moment {
    pub request: MomentRequest,
    pub section: Vec<SectionEdge>,
    pub ticks: Vec<ShownTick>,
    /// Which of the ticks is the moment.
    pub focus: usize,
    pub cause: Cause,
    pub state: &'static str,
    /// How far the body reaches to each side within the section.
    pub half_width: f64,
    /// The point that supports the body, and the ground's normal there.
    pub normal: Option<(DVec2, DVec2)>,
    pub queries: Vec<ShownQuery>,
    /// Over all the ticks that were judged.
    pub errors: ErrorsByCause,
    pub places: Vec<FailurePlace>,
}

pub(crate) struct ShownTick {
    pub time: f64,
    pub feet: DVec2,
    /// By truth.
    pub answers: [Option<bool>; 2],
    pub verdict: bool,
}

pub(crate) struct ShownQuery {
    pub from: DVec2,
    pub to: DVec2,
    pub radius: f64,
    /// Of a box or cylinder.
    pub half_height: Option<f64>,
    pub found: Option<DVec2>,
}

fn around(trace: &Trace, time: f64, seconds: f64) -> Range<usize> {
    trace.ticks.partition_point(|tick| tick.time < time - seconds)
        ..trace.ticks.partition_point(|tick| tick.time <= time + seconds)
}

fn tick_at(trace: &Trace, time: f64) -> Result<usize> {
    let (first, last) = (&trace.ticks[0], &trace.ticks[trace.ticks.len() - 1]);
    if !(first.time - f64::from(first.dt)..=last.time + f64::from(last.dt)).contains(&time) {
        return Err(Error::Input(format!(
            "`--time` cannot be {time}; this episode runs from {:.3} to {:.3} s",
            first.time, last.time
        )));
    }
    Ok(trace
        .ticks
        .windows(2)
        .position(|pair| time <= f64::midpoint(pair[0].time, pair[1].time))
        .unwrap_or(trace.ticks.len() - 1))
}

impl Moment {
    /// The plan's seed must be the episode's. `None` if the strategy panics.
    pub fn new(
        plan: &Plan,
        configured: &ConfiguredStrategy,
        request: MomentRequest,
        panics: &Panics,
    ) -> Result<Option<Self>> {
        let (id, settings, source) =
            (&request.id, &*request.locomotion.fit(&plan.settings), plan.source(&request.id)?);
        let mut episode = source.episode(&plan.settings, plan.engine, id.index)?;
        let shared = source.trace(&mut episode, &request.locomotion, settings)?;
        let whole =
            source.own_poses(id.index).filter(|_| configured.spec.recorded).unwrap_or(&shared);
        let asked_for = request.time.map(|time| tick_at(whole, time)).transpose()?;
        let context = asked_for
            .map_or(0..whole.ticks.len(), |at| around(whole, whole.ticks[at].time, CONTEXT));
        let trace = Trace {
            ticks: whole.ticks[context.clone()].to_vec(),
            feet: whole.feet[context.clone()].to_vec(),
        };
        let judged = TraceTruth::new(&episode.prepared, &trace, settings);

        let character = settings.character();
        let place = || format!("on the episode {id}");
        // The strategy starts from the first tick, whatever is shown, because it has a memory.
        let ask = || {
            suite::ask(
                configured,
                &character,
                &whole.ticks[..context.end],
                &mut episode.world,
                asked_for,
            )
        };
        let Some((verdicts, asked)) = panics.guard(&configured.label, place, ask) else {
            return Ok(None);
        };
        let verdicts = &verdicts[context.start..];
        let errors = ErrorsByCause::of(
            &judged.answers[request.truth as usize],
            verdicts,
            &judged.circumstances,
            &trace.ticks,
            id.index,
        );
        let answers = &judged.answers[request.truth as usize];
        let hotspots = Hotspots::of(
            answers,
            verdicts,
            &judged.circumstances,
            &trace,
            id.index,
            &settings.body,
        );
        let place = |hotspot| FailurePlace::new(hotspot, &episode.prepared, settings);
        let places = hotspots.worst(PLACES).into_iter().map(place).collect();
        let Some(focus) = asked_for.map(|at| at - context.start) else {
            let worst = errors.iter().max_by_key(|(.., tally)| tally.longest);
            let time = Some(
                worst.map_or(trace.ticks[trace.ticks.len() / 2].time, |(.., tally)| tally.time),
            );
            return Ok(Self::new(plan, configured, MomentRequest { time, ..request }, panics)?
                .map(|moment| Self { errors, places, ..moment }));
        };

        let (time, support) = (trace.ticks[focus].time, judged.readings[focus].support);
        let (shown, near) = (around(&trace, time, SHOWN), around(&trace, time, SHOWN / 4.0));
        // Along the path; when standing, towards the contact, or else down the slope.
        let mut headings = [trace.feet[near.end - 1] - trace.feet[near.start]]
            .into_iter()
            .chain(support.map(|s| s.direction))
            .chain([trace.feet[shown.end - 1] - trace.feet[shown.start]]);
        let along = headings
            .find(|heading| heading.xz().length() > 0.02)
            .map_or(DVec3::X, |heading| heading.with_y(0.0).normalize());
        let plane = Plane { through: trace.feet[focus], along };
        let probe = |&LoggedQuery { shape, point, .. }: &LoggedQuery| {
            let is_flat = shape.form != Form::Round;
            let from = if is_flat { shape.middle() } else { shape.centre };
            ShownQuery {
                from: plane.point(from),
                to: plane.point(from + shape.direction * shape.length),
                radius: shape.radius,
                half_height: is_flat.then_some(shape.axis.y / 2.0),
                found: point.map(|point| plane.point(point.as_dvec3())),
            }
        };
        let show = |at: usize| ShownTick {
            time: trace.ticks[at].time,
            feet: plane.point(trace.feet[at]),
            answers: [0, 1].map(|truth| judged.answers[truth][at]),
            verdict: verdicts[at],
        };
        Ok(Some(Self {
            section: plane.cut(
                &episode.prepared.level,
                LevelState::of(&trace.ticks[focus]),
                SECTION_REACH * settings.body.height,
            ),
            focus: focus - shown.start,
            ticks: shown.map(show).collect(),
            cause: judged.circumstances.0[focus],
            half_width: settings.body.radius
                * if settings.body.shape == BodyShape::Box {
                    along.abs().max_element().recip()
                } else {
                    1.0
                },
            state: judged.labels[focus].state.name(),
            normal: support
                .map(|support| (plane.point(support.point), plane.vector(support.normal))),
            queries: asked.iter().map(probe).collect(),
            errors,
            places,
            request,
        }))
    }
}
