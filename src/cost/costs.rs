//! The times that were measured.

use crate::world::{ENGINES, EngineSpec};

#[derive(Debug, Clone)]
pub(crate) struct Cost {
    pub engine: EngineSpec,
    pub source: String,
    pub subject: String,
    /// For one tick.
    pub ns: f64,
    /// For one tick. The moves have none.
    pub queries: Option<f64>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Costs(pub Vec<Cost>);

impl Costs {
    pub fn of(&self, engine: EngineSpec, subject: &str) -> impl Iterator<Item = &Cost> {
        self.0.iter().filter(move |cost| cost.engine == engine && cost.subject == subject)
    }

    /// The geometric mean over the terrains that `keep` passes.
    pub fn mean_over(
        &self,
        engine: EngineSpec,
        subject: &str,
        keep: impl Fn(&str) -> bool,
    ) -> Option<f64> {
        let logs: Vec<f64> = self
            .of(engine, subject)
            .filter(|cost| keep(&cost.source))
            .map(|cost| cost.ns.ln())
            .collect();
        (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
    }

    pub fn mean(&self, engine: EngineSpec, subject: &str) -> Option<f64> {
        self.mean_over(engine, subject, |_| true)
    }

    pub fn queries(&self, engine: EngineSpec, subject: &str) -> Option<f64> {
        let counts: Vec<f64> = self.of(engine, subject).filter_map(|cost| cost.queries).collect();
        (!counts.is_empty()).then(|| counts.iter().sum::<f64>() / counts.len() as f64)
    }

    pub fn engines(&self) -> Vec<EngineSpec> {
        ENGINES
            .iter()
            .copied()
            .filter(|engine| self.0.iter().any(|cost| cost.engine == *engine))
            .collect()
    }
}
